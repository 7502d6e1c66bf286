"""Buttons and macros: the xlwings handlers and the VBA sources."""
