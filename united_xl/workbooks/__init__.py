"""Each kind of workbook: the order form, the master, the league workbook and the house rules'."""
