"""The short cuts through XlsxWriter give the XML that it would write itself."""

import re
from datetime import datetime
from io import BytesIO
from zipfile import ZipFile

import pytest
import xlsxwriter

from united_xl.demo.league import made_up_league
from united_xl.rules.briefing import briefings
from united_xl.sheets.page import EMPTY_TEXT
from united_xl.sheets.quick import QuickBook
from united_xl.workbooks.form.checks import checks_for
from united_xl.workbooks.form.write.workbook import contents


def every_kind_of_cell(book):
    sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
    sheet.set_column(1, 1, 20, book.add_format({"italic": True}))
    for column, look in ((0, bold), (1, None), (30, book.add_format({"bold": True}))):
        sheet.write_string(0, column, 'Fish & <chips> "\x01"', look)
        sheet.write_blank(1, column, None, look)
        sheet.write_boolean(2, column, True, look)
        for row, number in enumerate((7, -2.5, 1 / 3, 1e21), 3):
            sheet.write_number(row, column, number, look)
        for row, stored in enumerate((3, "a<b", "", EMPTY_TEXT), 20):
            sheet.write_formula(row, column, '=IF(A4<2,"a"&"b",3)', look, stored)
    sheet.write_rich_string(9, 0, "<", "r", ">", bold)
    sheet.merge_range(10, 0, 11, 2, "", bold)


def the_formulas_of_a_form(book):
    briefing = next(iter(briefings(made_up_league("quick", 1)).values()))
    checks, sheet = (
        checks_for(contents(briefing, briefing.standing_orders)[0]),
        book.add_worksheet(),
    )
    for row, column, formula in checks.helpers:
        sheet.write_formula(row, column, formula, None, "")
    for row, formulas in enumerate(checks.shown.values()):
        sheet.write_formula(row, 200, formulas[0], None, "")


@pytest.mark.parametrize("draw", [every_kind_of_cell, the_formulas_of_a_form])
def test_every_part_is_as_xlsxwriter_writes_it_but_for_the_spans_of_rows(draw):
    file = BytesIO()
    quick, usual = QuickBook(), xlsxwriter.Workbook(file, {"in_memory": True})
    for book in (quick, usual):
        book.set_properties({"created": datetime(2000, 1, 1)})
        draw(book)
        book.close()
    with ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert quick.parts == {n: re.sub(rb' spans="[\d:]+"', b"", xml) for n, xml in parts.items()}
