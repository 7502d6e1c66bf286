"""The match sheet: what it stores for a preview, and what its formulas make of a typed ratio."""

from fractions import Fraction
from io import BytesIO
from random import Random

import openpyxl
import pytest

from united_xl.rules.house.golden_minutes import golden_minutes, parse_ratio, summary
from united_xl.workbooks.house.match_sheet import write_match_sheet

SUMMARY = "'Match sheet'!A3"


@pytest.fixture
def sheet(office, tmp_path):
    (tmp_path / "sheet.xlsx").write_bytes(write_match_sheet(Fraction(11, 12), 96))
    with office.open(tmp_path / "sheet.xlsx") as book:
        yield book


def listed(book):
    return tuple(minute for minute in book.cells("golden_minutes") if minute != "")


def marked(book):
    rows = book.rows("'Match sheet'!A9:F56")
    return tuple(row[at] for at in (0, 4) for row in rows if row[at + 1] == "Golden")


def ratios():
    """Exact borders, ratios a hair to either side of one, and every way of writing."""
    yield from (f"{p}/{q}" for q in range(1, 21) for p in range(q + 1))
    yield from (f"{percent}%" for percent in range(0, 101, 3))
    yield from (
        "0.9",
        "0,9",
        ".9",
        " 90 % ",
        "4.5 / 5",
        "5.5/6",
        "1.",
        "87.5%",
        "0.8\u00a0",
        "95/96",
    )
    for digits in range(1, 18):
        yield from (
            f"0.9{'0' * (digits - 1)}1",
            f"0.8{'9' * digits}",
            f"0.9{'1' + '6' * (digits - 1)}",
        )
    yield from ("0.916666666666666667", "999999999999999998/999999999999999999")
    random = Random(1)
    for _ in range(40):
        q, scale = random.randint(2, 96), random.randrange(10**15)
        p = random.randint(1, q - 1)
        yield f"{p * scale}{random.choice(('', '.000000000000000001'))}/{q * scale}"
        yield f"{p * scale}/{q * scale}.000000000000000001"


@pytest.mark.parametrize(("length", "last"), [(96, 96), (95, 84), (121, 120), (1, 0)])
def test_a_preview_has_every_minute_and_the_golden_ones(length, last):
    data = write_match_sheet(Fraction(11, 12), length)
    sheet = openpyxl.load_workbook(BytesIO(data), data_only=True)["Match sheet"]
    minutes = [c for letter in "AE" for c in sheet[letter] if type(c.value) is int]
    assert [cell.value for cell in minutes] == list(range(1, length + 1))
    in_words = [cell.value for cell in minutes if cell.offset(0, 1).value == "Golden"]
    in_list = [cell.value for cell in sheet["I"][8:] if cell.value]
    assert in_words == in_list == list(range(12, last + 1, 12))
    assert sheet["A3"].value.startswith(f"A ratio of 11/12 gives {last // 12} golden minutes")


def test_a_row_is_highlighted_when_it_has_the_word():
    sheet = openpyxl.load_workbook(BytesIO(write_match_sheet(Fraction(1), 96)))["Match sheet"]
    rules = {str(area.sqref): area.rules[0].formula for area in sheet.conditional_formatting}
    assert (rules["A9:C56"], rules["E9:G56"]) == (['$B9<>""'], ['$F9<>""'])


def test_the_formulas_agree_with_the_command(sheet):
    for typed in ratios():
        sheet.type("ratio", typed)
        ratio = parse_ratio(typed)
        assert listed(sheet) == marked(sheet) == golden_minutes(ratio), typed
        assert sheet.get(SUMMARY) == summary(ratio, 96, " ".join(typed.split())), typed


def test_eleven_twelfths_does_not_turn_into_a_date(sheet):
    sheet.type("ratio", "1/2")
    sheet.type("ratio", "11/12")
    assert sheet.get("ratio") == "11/12"
    assert listed(sheet) == (12, 24, 36, 48, 60, 72, 84, 96)


def test_a_number_counts_as_the_fraction_that_it_shows(sheet):
    for ratio in map(Fraction, ("11/12", "0.9", "5/6", "0", "1", "17/20", "0.9001", "0.89999999")):
        sheet.set("ratio", float(ratio))
        assert listed(sheet) == golden_minutes(ratio), ratio


def test_what_is_no_ratio_gets_its_cause_and_no_minutes(sheet):
    wrong = (
        "-0.5",
        "1e-9",
        "1/2/3",
        "1/2%",
        "1 1/2",
        "0.9.1",
        ".",
        "/2",
        "1/",
        "x",
        "0." + "1" * 19,
    )
    causes = {
        **dict.fromkeys((*wrong, -0.5), "not a ratio"),
        **dict.fromkeys(("12/11", "101%", "1.000000000000000001", 90), "above 1"),
        "1/0": "divides by zero",
        None: "Type a ratio",
        46338: "turned into a date",  # 12 November 2026
    }
    for typed, cause in causes.items():
        sheet.set("ratio", typed)
        assert cause in sheet.get(SUMMARY), typed
        assert listed(sheet) == marked(sheet) == ()


def test_the_longest_match(office, tmp_path):
    (tmp_path / "long.xlsx").write_bytes(write_match_sheet(Fraction(1), 1000))
    with office.open(tmp_path / "long.xlsx") as book:
        book.type("ratio", "0.9")
        assert listed(book) == tuple(range(10, 1001, 10))
