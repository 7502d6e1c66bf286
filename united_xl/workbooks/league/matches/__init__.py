"""The matches of a league workbook: its sheets Fixtures and Table."""
