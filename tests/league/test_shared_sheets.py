"""Market and Settings mean the same in a league workbook and in the master."""

import pytest

from tests.support.league_books import new_league
from tests.support.master import Tabs, view_of
from united_xl.model.decisions import Decisions
from united_xl.model.league import Lot
from united_xl.model.notation import DF, Age, Details

MARKET = ["Lot", "Position", "Age", "Level", "Tied", "Coach VP", "Coach name"]
SETTINGS = ["Key", "Value"]


def typed_in_both(sheet, *rows):
    book = new_league()
    tabs = Tabs(view_of(book.read().league))
    book.sheets[sheet] = tabs.sheets[sheet] = list(rows)
    return book, tabs


def test_a_lot_that_a_league_workbook_may_have_is_no_fault_in_the_master():
    book, tabs = typed_in_both("Market", MARKET, ["Lot 10000", "df", "I", 99, "x"])
    league = book.read().league
    assert (
        league.lots == tabs.entries().market.lots == (Lot(10000, Details((DF,), Age.I, 99), True),)
    )
    assert Tabs(view_of(league)).entries() == Decisions()


@pytest.mark.parametrize(
    ("sheet", "rows", "cells"),
    [
        ("Market", [MARKET, [1, "DF", "I", 100]], ["D2"]),
        ("Market", [MARKET, [1, "GK/DF", "I", 5], [1, "DF", "Coach", 5]], ["A3", "B2", "C3"]),
        ("Settings", [SETTINGS, ["My notes"], ["max_gp", 5], ["buttons", "x"]], ["A3", "B4"]),
        ("Settings", [SETTINGS, ["max_gpp", 10], ["Max GPP", 6]], ["A3"]),
        ("Settings", [SETTINGS, ["squad_minimum", 20], ["squad_maximum", 15]], ["B2", "B3"]),
        (
            "Settings",
            [SETTINGS, ["team_size", 11], ["line_minimum", 4], ["vp_win", 0.3]],
            ["B3", "B4"],
        ),
    ],
)
def test_a_fault_has_the_same_cell_and_words_in_both(sheet, rows, cells):
    book, tabs = typed_in_both(sheet, *rows)
    decisions, findings = tabs.read()
    assert (decisions, sorted(f.place.cell for f in findings)) == (Decisions(), cells)
    assert book.faults() == {f"{sheet}!{f.place.cell}": f.message for f in findings}
