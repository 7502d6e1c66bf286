"""The GM's master workbook: the league as values to show, and his entries read back."""
