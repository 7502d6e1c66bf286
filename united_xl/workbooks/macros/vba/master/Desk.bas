' The few cells that the macros read and write themselves.
' LibreOffice loses the code name ThisWorkbook when it saves, so it is Application.ThisWorkbook here.
Option Explicit
Option Private Module

Public Sub Say(ByVal message As String)
    On Error GoTo NoDesk
    MessageCell().Value = message
    Exit Sub
NoDesk:
    Tell message
End Sub

Public Function Said() As String
    On Error Resume Next
    Said = MessageCell().Value
End Function

' Names the session, and what the last job found missing or undecided in the inbox.
Public Function RunQuestion() As String
    On Error Resume Next
    RunQuestion = Application.ThisWorkbook.Names("desk_question").RefersToRange.Cells(1, 1).Value
    If RunQuestion = "" Then RunQuestion = "Play the coming session, with the orders that are in the inbox now?"
End Function

' A value of the hidden sheet xlwings.conf, or nothing.
Public Function Setting(ByVal key As String) As String
    Dim position As Long
    On Error GoTo NoSheet
    With Application.ThisWorkbook.Worksheets("xlwings.conf")
        position = 1
        Do While CStr(.Cells(position, 1).Value) <> ""
            If .Cells(position, 1).Value = key Then Setting = .Cells(position, 2).Value
            position = position + 1
        Loop
    End With
NoSheet:
End Function

Public Function Remedy() As String
    Remedy = "Save and close this workbook, then run united-xl refresh on the league's folder in a terminal."
End Function

Private Function MessageCell() As Range
    Set MessageCell = Application.ThisWorkbook.Names("desk_message").RefersToRange.Cells(1, 1)
End Function
