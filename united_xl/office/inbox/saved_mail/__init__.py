"""Saved e-mail, in whichever way a mail program wrote it down."""
