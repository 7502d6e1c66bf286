' Questions for the person at the screen. A script that drives LibreOffice cannot answer one.
Option Explicit
Option Private Module

Private Const DIALOG_TITLE As String = "United"
Private Const NO_ANSWER As Long = 0
Private Const X_WINDOW As Long = 6

' Yes or no, with No as the default button. Where there is no screen, the answer is unattended.
Public Function Agrees(ByVal question As String, ByVal unattended As Boolean) As Boolean
    Dim answer As Long
    Agrees = unattended
    If IsOutOfSight() Then Exit Function
    answer = MsgBox(question, vbYesNo + vbQuestion + vbDefaultButton2, DIALOG_TITLE)
    ' Headless LibreOffice gives no answer. But neither does a person who closes the box.
    If answer = NO_ANSWER Then
        If IsHeadless() Then Exit Function
    End If
    Agrees = (answer = vbYes)
End Function

Public Sub Tell(ByVal message As String)
    If Not IsOutOfSight() Then MsgBox message, vbInformation, DIALOG_TITLE
End Sub

' LibreOffice, unlike Excel, runs a button's macro while a cell is still being typed in.
Public Sub FinishTyping()
#If False Then
    CreateUnoService("com.sun.star.frame.DispatchHelper").executeDispatch ThisComponent.CurrentController.Frame, ".uno:AcceptFormula", "", 0, Array()
#End If
End Sub

Public Function InLibreOffice() As Boolean
    ' It calls itself Microsoft Excel, but gives itself away by ignoring #If.
#If False Then
    InLibreOffice = True
#End If
End Function

' True only in LibreOffice, for a workbook that was loaded with the option Hidden.
Public Function IsOutOfSight() As Boolean
#If False Then
    IsOutOfSight = Not ThisComponent.CurrentController.Frame.ContainerWindow.isVisible()
#End If
End Function

' True only on Linux and its kin, for a window that is on neither an X nor a Wayland display.
Private Function IsHeadless() As Boolean
#If False Then
    Dim handle As Variant
    handle = ThisComponent.CurrentController.Frame.ContainerWindow.getWindowHandle(Array(), X_WINDOW)
    If IsUnoStruct(handle) And Environ("WAYLAND_DISPLAY") = "" Then
        IsHeadless = (handle.DisplayPointer = 0 And handle.WindowHandle = 0)
    End If
#End If
End Function
