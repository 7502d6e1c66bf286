"""Taking over a league whose printed table has points deducted."""

from dataclasses import replace

import pytest

from tests.support.builders import after
from tests.support.zine_books import from_the_zine
from united_xl.rules.season.standings import tables

REAL = after(4)
TOP = tables(REAL)[1][0]


def printed(*deductions):
    """The leader is printed with 20 points fewer than its results give."""
    book = from_the_zine(REAL)
    [row] = book.rows("Table", Club=TOP.club)
    book.sheets["Deductions"] = [["Club", "Points", "Session"], *map(list, deductions)]
    return book, book.set("Table", row, "Points", TOP.points - 20)


def test_points_that_disagree_lead_to_the_sheet_that_explains_them():
    book, cell = printed()
    assert "If 20 were deducted, say so on the sheet Deductions" in book.faults()[cell]
    book, cell = printed((TOP.club, 2))
    assert "less 2 on the sheet Deductions" in book.faults()[cell]
    last = tables(printed((TOP.club, 20))[0].read().league)[1][-1]
    assert last == replace(TOP, place=6, points=TOP.points - 20, deducted=20)


@pytest.mark.parametrize(
    ("row", "cell", "words"), [((-20,), "B2", "without a sign"), ((20, 6), "C2", "session is 5")]
)
def test_a_deduction_that_cannot_be_is_refused(row, cell, words):
    assert words in printed((TOP.club, *row))[0].faults()[f"Deductions!{cell}"]
