' The Desk's buttons, in the row above its message, and the Dispute tab's, for LostButtons to draw again.
Option Explicit

Public Sub Auto_Open()
    RestoreButtons "desk_message", 1, _
        Array("Fetch mail", "Check orders", "Run session", "Send mail", "Undo", "Refresh", "Open outbox"), _
        "Buttons", Array("FetchMail", "CheckOrders", "RunSession", "SendMail", "UndoSession", "RefreshMaster", "OpenOutbox")
    RestoreButtons "dispute_buttons", 0, Array("Manager's page", "All rolls"), "Buttons", Array("DisputePage", "AllRolls")
End Sub
