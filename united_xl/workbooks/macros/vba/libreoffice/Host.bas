' How a button reaches the engine in LibreOffice: united_xl.excel.bridge reads the saved master and
' answers with a plain workbook, whose values are copied in here. bridge.py describes that answer.
'
' LibreOffice ignores #If. So its own functions stand inside #If False, and Excel too can compile
' this module, and say that these buttons are not for it.
Option Explicit
Option Private Module

Private Const CONTENTS As Long = 23    ' the CellFlags of numbers, dates, text and formulas
Private Const HIDDEN_WINDOW As Long = 0

Public Sub HandOver(ByVal job As String)
    Dim question As String, unattended As Boolean
    question = Exchange(job, unattended)
    If question = "" Then Exit Sub
    If Not Agrees(question, unattended) Then Exit Sub
    If job = "send" Then
        SayInPassing "Sending... There is a pause after each message, so this may take some minutes."
        Exchange "dispatch", unattended
    Else
        Exchange "force", unattended
    End If
End Sub

Public Sub SaveMaster()
    Auto_Open    ' which has not run if a script opened the workbook: see LostButtons
    If Master().isModified() Then Master().store
End Sub

Public Function RunsInBackground() As Boolean
    RunsInBackground = False
End Function

Public Function IsReadOnly() As Boolean
    IsReadOnly = Master().isReadonly()
End Function

Public Function HasPython(ByVal interpreter As String) As Boolean
    On Error Resume Next
    HasPython = Service("ucb.SimpleFileAccess").exists(UrlOf(interpreter))
End Function

Public Function HostObstacle() As String
    If Left(Master().URL, 5) <> "file:" Then HostObstacle = "This workbook is not in a folder on this computer."
End Function

' Has the job done and takes in the answer. Returns the engine's question, if it has one,
' and sets what the answer is where nobody can give one.
Private Function Exchange(ByVal job As String, ByRef unattended As Boolean) As String
    Dim scratch As Variant, replyUrl As String, reply As Variant, sheet As Variant, steps As Variant
    Set scratch = Service("io.TempFile")
    replyUrl = scratch.Uri & ".xlsx"
    RunEngine job & " " & AsWord(Master().URL) & " " & AsWord(replyUrl)
    If Not Service("ucb.SimpleFileAccess").exists(replyUrl) Then Exit Function

    Set reply = OpenHidden(replyUrl)
    On Error GoTo Failed
    Set sheet = reply.Sheets.getByIndex(0)
    steps = sheet.getCellRangeByPosition(0, 0, 6, LastRow(sheet)).getDataArray()
    TakeIn steps, reply.Sheets.getByIndex(1)
    On Error GoTo 0
    Discard reply
    Say steps(0)(0)
    SaveMaster
    Exchange = steps(0)(1)
    unattended = (CStr(steps(0)(2)) = "1")
    Exit Function
Failed:
    Dim cause As String
    cause = Err.Description
    Discard reply
    Say "The job is done, but this workbook could not be updated (" & cause & "). " & Remedy()
End Function

' No shell is involved, and each path travels as one word of a URL, so none can become a command.
' -E and -P keep LibreOffice's own Python settings and the current folder out of the engine.
Private Sub RunEngine(ByVal arguments As String)
#If False Then
    If Not IsOutOfSight() Then Wait 100    ' Shell freezes the window, so let it show the message first
    Shell AsWord(UrlOf(Setting("INTERPRETER"))), HIDDEN_WINDOW, "-E -P -m united_xl.excel.bridge " & arguments, True
#End If
End Sub

Private Sub TakeIn(ByVal steps As Variant, ByVal values As Variant)
    Dim position As Long, sheet As Variant, source As Variant
    Dim top As Long, first As Long, last As Long, height As Long, bottom As Long, taken As Long
    For position = 1 To UBound(steps)
        Set sheet = Master().Sheets.getByName(steps(position)(0))
        top = steps(position)(1)
        first = steps(position)(2)
        height = steps(position)(3)
        last = first + steps(position)(4) - 1
        If sheet.isProtected() Then Err.Raise 1004, , "the tab " & sheet.Name & " is protected"
        ShowFilteredRows sheet
        bottom = LastRow(sheet)
        If bottom < top + height Then bottom = top + height
        If steps(position)(5) = 1 Then sheet.getCellRangeByPosition(first, top, last, bottom).clearContents CONTENTS
        Set source = values.getCellRangeByPosition(0, taken, last - first, taken + height - 1)
        ' Unlike typing, this leaves 3-1, 007 and =x as text.
        sheet.getCellRangeByPosition(first, top, last, top + height - 1).setDataArray source.getDataArray()
        If steps(position)(6) = 1 Then sheet.getCellRangeByPosition(first, top + 1, last, bottom).Rows.OptimalHeight = True
        taken = taken + height
    Next position
End Sub

' A filter would go on hiding the rows that it hid before, whatever is in them now.
Private Sub ShowFilteredRows(ByVal sheet As Variant)
    Dim tables As Variant, table As Variant, conditions As Variant, noFilter As Variant
    Set tables = Master().getPropertyValue("UnnamedDatabaseRanges")
    If Not tables.hasByTable(sheet.RangeAddress.Sheet) Then Exit Sub
    Set table = tables.getByTable(sheet.RangeAddress.Sheet)
    conditions = table.getFilterDescriptor().getFilterFields()
    If UBound(conditions) < 0 Then Exit Sub
    Set noFilter = table.ReferredCells.createFilterDescriptor(True)
    noFilter.ContainsHeader = True
    table.ReferredCells.filter noFilter
End Sub

Private Function LastRow(ByVal sheet As Variant) As Long
    Dim cursor As Variant
    Set cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea False
    LastRow = cursor.RangeAddress.EndRow
End Function

Private Function OpenHidden(ByVal url As String) As Variant
#If False Then
    Dim options(0) As New com.sun.star.beans.PropertyValue
    options(0).Name = "Hidden"
    options(0).Value = True
    Set OpenHidden = StarDesktop.loadComponentFromURL(url, "_blank", 0, options())
#End If
End Function

Private Sub Discard(ByVal reply As Variant)
    Dim url As String
    url = reply.URL
    reply.close True
    Service("ucb.SimpleFileAccess").kill url
End Sub

Private Function AsWord(ByVal url As String) As String
    AsWord = Replace(Replace(Replace(url, " ", "%20"), "'", "%27"), """", "%22")
End Function

Private Function UrlOf(ByVal path As String) As String
#If False Then
    UrlOf = ConvertToURL(path)
#End If
End Function

Private Function Service(ByVal shortName As String) As Variant
#If False Then
    Set Service = CreateUnoService("com.sun.star." & shortName)
#End If
End Function

Private Function Master() As Variant
#If False Then
    Set Master = ThisComponent
#End If
End Function
