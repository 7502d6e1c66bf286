"""A ready sheet is, in any workbook, what it would have been if drawn there."""

from io import BytesIO

import openpyxl
import pytest

from united_xl.sheets import style
from united_xl.sheets.files import read_book
from united_xl.sheets.page import EMPTY_TEXT, Page
from united_xl.sheets.ready import Assembly, prepare
from united_xl.sheets.writer import writing, zipped


def draw(writer):
    page = Page(writer, "Ready", (30,))
    page.text(0, 0, "Fish & <chips>", style.HEADING)
    page.text(1, 0, None, style.INPUT)
    page.formula(2, 0, "A2", EMPTY_TEXT, style.CELL)
    page.colour(1, 0, "$A2=1", style.BAD)


def assembled(value):
    with writing("Test") as writer:
        other = Page(writer, "Other")
        other.colour(0, 0, "TRUE", style.GOOD)
        writer.format(style.TITLE)._get_xf_index()
        assembly = Assembly(writer)
        assembly.add(prepare(draw)[0]["Ready"], {(1, 0): value, (2, 0): value})
    return zipped(writer.book.parts | assembly.parts)


@pytest.mark.parametrize("value", [7, 2.5, "007", "=1+1", "<r>x</r> & </c>", "a\x01_x0041_b"])
def test_values_and_stored_results_come_back_as_they_were(value):
    grid = read_book("test.xlsx", assembled(value)).sheet("Ready")
    assert [grid.at(row, 0) for row in range(3)] == ["Fish & <chips>", value, value]


def test_formats_and_formulas_survive_among_other_formats():
    sheet = openpyxl.load_workbook(BytesIO(assembled("=1+1")))["Ready"]
    assert sheet["A1"].fill.fgColor.rgb.endswith(style.PITCH[1:])
    assert (sheet["A2"].data_type, sheet["A2"].protection.locked) == ("s", False)
    assert sheet["A3"].value == "=A2"
    ((rule,),) = (area.rules for area in sheet.conditional_formatting)
    assert rule.dxf.fill.bgColor.rgb.endswith(style.BAD["bg_color"][1:])
