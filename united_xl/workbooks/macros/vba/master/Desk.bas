' The few cells that the macros read and write themselves.
' LibreOffice loses the code name ThisWorkbook when it saves, so it is Application.ThisWorkbook here.
Option Explicit
Option Private Module

' The same numbers as in desk_layout.py. The height is in points.
Private Const LINE_LENGTH As Long = 175
Private Const FEWEST_LINES As Long = 2
Private Const MOST_LINES As Long = 15
Private Const LINE_HEIGHT As Long = 15
Private Const PADDING As Long = 6

Public Sub Say(ByVal message As String)
    SayInPassing message
    On Error Resume Next    ' the Desk may be protected
    MessageCell().RowHeight = LinesOf(message) * LINE_HEIGHT + PADDING
End Sub

' Leaves the row's height alone, so that the Desk does not jump while a job is at work.
Public Sub SayInPassing(ByVal message As String)
    On Error GoTo NoDesk
    MessageCell().Value = message
    Exit Sub
NoDesk:
    Tell message
End Sub

' For a button on another tab than the Desk.
Public Sub ShowMessage()
    On Error Resume Next
    MessageCell().Worksheet.Activate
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
    Remedy = "Save and close this workbook. " & InTheMenu("Open a league, then Refresh")
End Function

Public Function InTheMenu(ByVal choice As String) As String
    InTheMenu = "Double-click Start.cmd (Windows) or Start.command (Mac), and choose " & choice & "."
End Function

Private Function LinesOf(ByVal message As String) As Long
    Dim paragraph As Variant, total As Long
    For Each paragraph In Split(message, Chr(10))
        total = total + 1 + Len(paragraph) \ LINE_LENGTH
    Next paragraph
    If total < FEWEST_LINES Then total = FEWEST_LINES
    If total > MOST_LINES Then total = MOST_LINES
    LinesOf = total
End Function

Private Function MessageCell() As Range
    Set MessageCell = Application.ThisWorkbook.Names("desk_message").RefersToRange.Cells(1, 1)
End Function
