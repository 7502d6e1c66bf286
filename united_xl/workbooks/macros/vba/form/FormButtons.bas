' The order form's buttons. They know no rule: they read the form's own checks, by defined name.
Option Explicit

Private Const LONGEST_LIST As Long = 850    ' a message box shows about 1,000 characters

' Lists the faults and jumps to the first.
Public Sub CheckLineups()
    FinishTyping
    JumpToFirstFault
    Tell FaultList()
End Sub

' Copies the line-up in whose column the cursor is, or else the first, to the next match.
Public Sub CopyLineup()
    Dim source As String, target As String, question As String
    FinishTyping
    source = "match1"
    If HoldsCursor("team_match2") Then source = "match2"
    If HoldsCursor("team_cup") Then source = "cup"
    target = MatchAfter(source)
    If target = "" Then
        Tell "You have no match after " & Spoken(source) & " this session."
        Exit Sub
    End If
    question = "Copy the line-up of " & Spoken(source) & " over that of " & Spoken(target) & "?"
    If Not Agrees(question & " GPP, hardness and home points stay as they are.", True) Then Exit Sub
    CopyCells "team_" & source, "team_" & target
    CopyCells source & "_offside", target & "_offside"
    JumpTo Named("team_" & target).Cells(1, 1)    ' so that another click copies it on
End Sub

Public Sub Auto_Open()
    RestoreButtons "form_buttons", 0, Array("Check line-ups", "Copy line-up"), "FormButtons", Array("CheckLineups", "CopyLineup")
End Sub

' A half-done form may be saved, but not unawares.
Public Function MaySave() As Boolean
    MaySave = True
    If SavesByItself() Then Exit Function
    On Error GoTo Broken
    If Faults().Count = 0 Then Exit Function
    MaySave = Agrees(FaultList() & vbLf & vbLf & "Save it all the same?", True)
    If Not MaySave Then JumpToFirstFault
Broken:    ' a form whose checks were deleted can still be saved
End Function

' AutoSave saves after every entry, when a form is bound to be half done.
Private Function SavesByItself() As Boolean
    Dim book As Object    ' bound late: LibreOffice and older Excels lack the property
    On Error Resume Next
    Set book = Application.ThisWorkbook
    SavesByItself = book.AutoSaveOn
End Function

Public Function FaultList() As String
    Dim found As Collection, listed As Long, sentence As String
    Set found = Faults()
    If found.Count = 0 Then
        FaultList = Named("form_banner").Cells(1, 1).Text
        Exit Function
    End If
    FaultList = "This form is not ready to send."
    Do While listed < found.Count
        sentence = Named("fault_text").Cells(found(listed + 1), 1).Text
        If listed > 0 And Len(FaultList & sentence) > LONGEST_LIST Then Exit Do
        FaultList = FaultList & vbLf & vbLf & sentence
        listed = listed + 1
    Loop
    If listed < found.Count Then FaultList = FaultList & vbLf & vbLf & "And " & (found.Count - listed) & " more."
End Function

' The rows of the checks that fail.
Private Function Faults() As Collection
    Dim found As New Collection, texts As Variant, position As Long
    If Application.Calculation = xlCalculationManual Then Application.Calculate
    texts = Named("fault_text").Value
    For position = 1 To UBound(texts, 1)
        If IsError(texts(position, 1)) Then
            found.Add position
        ElseIf CStr(texts(position, 1)) <> "" Then
            found.Add position
        End If
    Next position
    Set Faults = found
End Function

Private Sub JumpToFirstFault()
    Dim found As Collection, inputs As Range, position As Long
    Set found = Faults()
    If found.Count = 0 Then Exit Sub
    On Error GoTo Nowhere
    Set inputs = Named(Named("fault_input").Cells(found(1), 1).Value)
    position = Named("fault_index").Cells(found(1), 1).Value
    JumpTo inputs.Cells(position, 1)
Nowhere:    ' the list is still worth showing
End Sub

Private Sub JumpTo(ByVal cell As Range)
    cell.Worksheet.Activate
    cell.Select
End Sub

Private Function HoldsCursor(ByVal rangeName As String) As Boolean
    On Error GoTo NoCursor    ' a workbook that a script opened unseen has none
    If ActiveSheet.Name = Named(rangeName).Worksheet.Name Then HoldsCursor = (ActiveCell.Column = Named(rangeName).Column)
NoCursor:
End Function

Private Function MatchAfter(ByVal source As String) As String
    If source <> "cup" And IsPlayed("cup") Then MatchAfter = "cup"
    If source = "match1" And IsPlayed("match2") Then MatchAfter = "match2"
End Function

Private Function IsPlayed(ByVal slot As String) As Boolean
    IsPlayed = (LCase(Named(slot & "_venue").Cells(1, 1).Text) <> "no match")
End Function

Private Function Spoken(ByVal slot As String) As String
    If slot = "cup" Then Spoken = "the cup match" Else Spoken = "match " & Right(slot, 1)
End Function

' Cell by cell, and values only: the cells keep their dropdowns and colours.
Private Sub CopyCells(ByVal source As String, ByVal target As String)
    Dim position As Long, mark As String
    For position = 1 To Named(source).Rows.Count
        mark = Named(source).Cells(position, 1).Text
        If mark Like "[-=+@]*" Then mark = "'" & mark    ' stays text
        If mark <> Named(target).Cells(position, 1).Text Then Named(target).Cells(position, 1).Value = mark
    Next position
End Sub

Private Function Named(ByVal rangeName As String) As Range
    ' LibreOffice loses the bare code name ThisWorkbook when it saves.
    Set Named = Application.ThisWorkbook.Names(rangeName).RefersToRange
End Function
