' When LibreOffice 7.4 saves an .xlsm, it loses the buttons, and the code name without which no
' event fires, not even Auto_Open. But it still works out a formula that calls a macro, as soon as
' the cell shows. So the first Auto_Open puts such a formula under the buttons, and whenever the
' workbook is opened again, that formula brings back the code name and the buttons.
'
' In Excel this module does nothing: only LibreOffice runs what is inside #If False.
Option Explicit

' In hundredths of a millimetre
Private Const BUTTON_WIDTH As Long = 3150
Private Const BUTTON_HEIGHT As Long = 850
Private Const GAP As Long = 150

Public Function KeepButtons() As String
    Auto_Open
End Function

' Sees to it that there is a row of buttons at the cell of that defined name, or so far above it.
Public Sub RestoreButtons(ByVal cellName As String, ByVal rowsAbove As Long, ByVal captions As Variant, ByVal moduleName As String, ByVal macros As Variant)
#If False Then
    Dim cell As Variant, page As Variant, position As Long, wasModified As Boolean
    On Error GoTo GiveUp    ' the macros are still in the Tools menu
    Set cell = ThisComponent.NamedRanges.getByName(cellName).ReferredCells
    Set cell = cell.Spreadsheet.getCellByPosition(cell.RangeAddress.StartColumn, cell.RangeAddress.StartRow - rowsAbove)
    Set page = cell.Spreadsheet.DrawPage
    wasModified = ThisComponent.isModified()
    If ThisComponent.CodeName = "" Then ThisComponent.CodeName = "ThisWorkbook"
    If cell.Formula = "" Then PlantFormula cell
    If Not HasButtons(page) And Not IsOutOfSight() Then
        For position = 0 To UBound(captions)
            AddButton page, cell.Position.X + position * (BUTTON_WIDTH + GAP), cell.Position.Y + GAP, captions(position), moduleName & "." & macros(position)
        Next position
        ThisComponent.CurrentController.setFormDesignMode False
    End If
    If Not wasModified And ThisComponent.isModified() Then ThisComponent.setModified False
GiveUp:
#End If
End Sub

#If False Then
Private Sub PlantFormula(ByVal cell As Variant)
    Dim wasProtected As Boolean
    wasProtected = cell.Spreadsheet.isProtected()
    If wasProtected Then cell.Spreadsheet.unprotect ""
    cell.NumberFormat = 0
    cell.Formula = "=IFERROR(KeepButtons();"""")"
    If wasProtected Then cell.Spreadsheet.protect ""
End Sub

Private Function HasButtons(ByVal page As Variant) As Boolean
    Dim position As Long
    For position = 0 To page.Count - 1
        If page.getByIndex(position).supportsService("com.sun.star.drawing.ControlShape") Then HasButtons = True
    Next position
End Function

Private Sub AddButton(ByVal page As Variant, ByVal x As Long, ByVal y As Long, ByVal caption As String, ByVal macro As String)
    Dim button As Variant, outline As Variant
    Dim corner As New com.sun.star.awt.Point, extent As New com.sun.star.awt.Size
    Dim click As New com.sun.star.script.ScriptEventDescriptor
    Set button = ThisComponent.createInstance("com.sun.star.form.component.CommandButton")
    button.Name = caption
    button.Label = caption
    button.Printable = False
    corner.X = x: corner.Y = y
    extent.Width = BUTTON_WIDTH: extent.Height = BUTTON_HEIGHT
    Set outline = ThisComponent.createInstance("com.sun.star.drawing.ControlShape")
    outline.setPosition corner
    outline.setSize extent
    outline.setControl button
    page.add outline
    click.ListenerType = "XActionListener"
    click.EventMethod = "actionPerformed"
    click.ScriptType = "Script"
    click.ScriptCode = "vnd.sun.star.script:VBAProject." & macro & "?language=Basic&location=document"
    button.Parent.registerScriptEvent button.Parent.Count - 1, click
End Sub
#End If
