"""A small workbook of our own in each format, with which the reader can be tested at any time.

specimen.ods and specimen.xls are `xlsx()` as LibreOffice saves it.
"""

from datetime import datetime
from functools import cache
from importlib.resources import files
from io import BytesIO

import xlsxwriter

from united_xl.sheets.grid import Rows

SHEET = "Orders"
_DATE = datetime(2030, 3, 1, 18, 30)
ROWS: Rows = [["Club", None, None, "Łódź & <Bodø>"], [], [], [None, 7, 1.5, 14, _DATE]]


@cache
def specimen(suffix: str) -> bytes:
    if suffix == ".xlsx":
        return xlsx()
    return files("united_xl.sheets.formats").joinpath(f"specimen{suffix}").read_bytes()


def xlsx() -> bytes:
    """Texts, numbers, a formula and a date, among cells and rows that are only formatted."""
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, shaded = book.add_worksheet(SHEET), book.add_format({"bg_color": "yellow"})
        sheet.set_row(2, 30)
        for row in (0, 1, 3, 4):
            sheet.write_row(row, 0, [None] * 7, shaded)
        for row in (0, 3):
            sheet.write_row(row, 0, ROWS[row], shaded)
        sheet.write_formula(3, 3, "=B4*2", shaded, 14)
        sheet.write_datetime(3, 4, _DATE, book.add_format({"num_format": "yyyy-mm-dd hh:mm"}))
    return file.getvalue()
