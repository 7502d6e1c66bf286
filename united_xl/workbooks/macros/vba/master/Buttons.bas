' The master's buttons. Each hands its job to the engine through module Host, of which there is one
' for Excel and one for LibreOffice.
Option Explicit

Private Const WORKING As String = "Working... If this stays for minutes, double-click Start.cmd or Start.command, and choose Mend the set-up."
Private Const PATIENCE As Double = 120    ' seconds for which a job in the background bars the next

Private pressed As Boolean
Private startedAt As Date

Public Sub FetchMail()
    Press "fetch", ""
End Sub

Public Sub CheckOrders()
    Press "check", ""
End Sub

Public Sub RunSession()
    Press "run", RunQuestion()
End Sub

Public Sub SendMail()
    Press "send", ""    ' the engine asks, as only it knows what will go
End Sub

Public Sub UndoSession()
    Press "undo", "Take back the last session? Its orders return to the inbox, and what it sent out goes to the archive."
End Sub

Public Sub RefreshMaster()
    Press "refresh", ""
End Sub

Public Sub OpenOutbox()
    Press "outbox", ""
End Sub

Public Sub DisputePage()
    Press "dispute", ""
    ShowMessage
End Sub

Public Sub AllRolls()
    Press "rolls", ""
    ShowMessage
End Sub

Private Sub Press(ByVal job As String, ByVal question As String)
    If pressed Or IsAtWork() Then Exit Sub    ' the second half of a double click
    pressed = True
    On Error GoTo Failed
    FinishTyping
    If Obstacle() <> "" Then
        Say Obstacle() & " Nothing was changed."
    ElseIf question = "" Then
        Perform job
    ElseIf Agrees(question, True) Then
        Perform job
    End If
    pressed = False
    Exit Sub
Failed:
    pressed = False
    Say "The button could not finish (" & Err.Description & "). The league's record is safe. " & Remedy()
End Sub

Private Sub Perform(ByVal job As String)
    SaveMaster    ' so that the copy in the archive has all that he typed
    startedAt = Now
    SayInPassing WORKING
    HandOver job
    If Said() = WORKING And Not RunsInBackground() Then
        Say "Python stopped without an answer. " & InTheMenu("Mend the set-up")
    End If
End Sub

Private Function IsAtWork() As Boolean
    If (CDbl(Now) - CDbl(startedAt)) * 86400 < PATIENCE Then IsAtWork = (Said() = WORKING)
End Function

' Why no button can work, or nothing.
Private Function Obstacle() As String
    If Setting("BUTTONS") = "" Then
        Obstacle = "The hidden sheet xlwings.conf, which the buttons need, is gone. " & Remedy()
    ElseIf Setting("BUTTONS") = "libreoffice" And Not InLibreOffice() Then
        Obstacle = "These buttons are for LibreOffice. For Excel, set buttons to excel on the Settings tab. " & Remedy()
    ElseIf Not HasPython(Setting("INTERPRETER")) Then
        Obstacle = "The Python that wrote this workbook is not on this computer. Install united-xl here. " & Remedy()
    ElseIf IsReadOnly() Then
        Obstacle = "This workbook is open read-only, so the results could not be saved. Close it everywhere and open it again."
    Else
        Obstacle = HostObstacle()
    End If
End Function
