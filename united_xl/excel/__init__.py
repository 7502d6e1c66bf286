"""What the master's buttons run: the xlwings handlers and the LibreOffice bridge."""
