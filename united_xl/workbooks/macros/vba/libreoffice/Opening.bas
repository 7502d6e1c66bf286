' The Desk's buttons, in the row above its message, for LostButtons to draw again.
Option Explicit

Public Sub Auto_Open()
    RestoreButtons "desk_message", 1, Array("Check orders", "Run session", "Undo", "Refresh", "Open outbox"), _
        "Buttons", Array("CheckOrders", "RunSession", "UndoSession", "RefreshMaster", "OpenOutbox")
End Sub
