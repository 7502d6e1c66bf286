' How a button reaches the engine in Excel: xlwings runs united_xl.excel.handlers, which reads
' this workbook, updates it and saves it.
Option Explicit
Option Private Module

Public Sub HandOver(ByVal job As String)
    If job <> "outbox" Then ShowFilteredRows
    RunPython "import united_xl.excel.handlers as handlers; handlers." & job & "()"
End Sub

Public Sub SaveMaster()
    If Not ThisWorkbook.Saved Then ThisWorkbook.Save
End Sub

Public Function RunsInBackground() As Boolean
    RunsInBackground = OnMac()
End Function

Public Function IsReadOnly() As Boolean
    IsReadOnly = ThisWorkbook.ReadOnly
End Function

Public Function HasPython(ByVal interpreter As String) As Boolean
    If OnMac() Then
        HasPython = (Left(interpreter, 1) = "/")    ' Excel's sandbox may not look at the file
    Else
        HasPython = FileExists(interpreter)    ' xlwings' own test
    End If
End Function

' xlwings pastes paths into a command line, where some characters would be taken for commands.
Public Function HostObstacle() As String
    Dim risky As String
    If OnMac() Then risky = """$`\|;" Else risky = """^;"
    If Not OnMac() And InStr(ThisWorkbook.FullName, "://") = 0 Then risky = risky & "%"
    If FirstOf(risky, ThisWorkbook.FullName) <> "" Then
        HostObstacle = "The buttons cannot work with " & FirstOf(risky, ThisWorkbook.FullName) & " in the workbook's path. Close it, and rename the folder."
    ElseIf InStr(ThisWorkbook.Name, "=") > 0 Then
        HostObstacle = "The buttons cannot work with = in the workbook's name. Close it, and rename it."
    ElseIf OnMac() And FirstOf(risky & " '&()<>", Setting("INTERPRETER")) <> "" Then
        HostObstacle = "On a Mac, Python's path must be free of spaces and signs. " & InTheMenu("Mend the set-up")
    End If
End Function

Private Function FirstOf(ByVal characters As String, ByVal within As String) As String
    Dim position As Long
    For position = Len(characters) To 1 Step -1
        If InStr(within, Mid(characters, position, 1)) > 0 Then FirstOf = Mid(characters, position, 1)
    Next position
End Function

' Excel garbles a block of values that is written over rows which a filter hides.
Private Sub ShowFilteredRows()
    Dim sheet As Worksheet
    For Each sheet In ThisWorkbook.Worksheets
        If sheet.FilterMode And Not sheet.ProtectContents Then sheet.ShowAllData
    Next sheet
End Sub

Private Function OnMac() As Boolean
#If Mac Then
    OnMac = True
#End If
End Function
