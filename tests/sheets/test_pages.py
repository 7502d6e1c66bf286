"""Free-form pages and the Help sheet, read back with openpyxl."""

from io import BytesIO

import openpyxl
import pytest

from united_xl.sheets import style
from united_xl.sheets.help import write_help
from united_xl.sheets.page import Flow, Page
from united_xl.sheets.writer import writing


def first_sheet(writer):
    return openpyxl.load_workbook(BytesIO(writer.data)).worksheets[0]


@pytest.mark.parametrize(
    ("text", "look", "points"),
    [
        ("fits in 10", "wrapped", 15),
        ("sixsix sixsix sixsix", "wrapped", 45),
        ("a\n\nb", "wrapped", 45),
        ("x" * 1000, "wrapped", 409),
        ("x" * 1000, "plain", 15),
    ],
    ids=["short", "whole words", "line breaks", "Excel's limit", "not wrapped"],
)
def test_a_row_is_as_tall_as_its_text_across_the_merged_columns(text, look, points):
    with writing("Test") as writer:
        flow = Flow(Page(writer, "Page", (4, 6)), {"wrapped": style.WRAP, "plain": {}})
        flow.text(text, look, padding=0)
    assert round(first_sheet(writer).row_dimensions[1].height or 15) == points


def test_merged_text_is_never_a_formula():
    with writing("Test") as writer:
        Page(writer, "Page").text(0, 0, "{=1+1}", columns=3)
    cell = first_sheet(writer)["A1"]
    assert (cell.value, cell.data_type) == ("{=1+1}", "s")


def test_only_a_section_with_a_heading_is_set_apart():
    with writing("Test") as writer:
        write_help(writer, "Title", {"": [("Topic", "Advice")], "More": ["Paragraph"]})
    assert list(first_sheet(writer).values) == [
        ("Title", None),
        ("Topic", "Advice"),
        (None, None),
        ("More", None),
        ("Paragraph", None),
    ]
