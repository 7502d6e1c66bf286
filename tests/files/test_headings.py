"""Tables are found by their headings, and faults are collected with their true addresses."""

import pytest

from united_xl.model.findings import Place
from united_xl.sheets import cells
from united_xl.sheets.grid import Grid, Unreadable, address
from united_xl.sheets.headings import find_table, labelled


def read(rows, **options):
    findings = []
    grid = Grid("a.xlsx", "Clubs", rows)
    table = find_table(grid, ["Club", "Division"], ["Home goals"], findings=findings, **options)
    found = [
        (
            row.need("Club", cells.name),
            row.need("Division", cells.whole),
            row.get("Home goals", cells.whole, 0),
        )
        for row in table or ()
    ]
    return found, [(finding.place.cell, finding.message) for finding in findings]


def test_titles_gaps_and_the_order_of_columns_change_nothing():
    headings = [None, "HOME_GOALS", "Notes", " division:", "Club"]
    rows = [["Club"], [], headings, [], [None, 3, "", "1", "Ajax"], [None, " ", "note"], headings]
    assert read([*rows, [None, None, None, 2, 9]]) == ([("Ajax", 1, 3), ("9", 2, 0)], [])


def test_all_faults_are_collected():
    rows = [[], ["Club", "Division", "Home goals"], [None, "one"], ["Ajax", 1, Unreadable("#REF!")]]
    assert read(rows)[1] == [
        ("A3", "Club is not filled in."),
        ("B3", "Division: 'one' is not a number."),
        ("C4", "Home goals: #REF!."),
    ]


def test_a_missing_heading_is_named():
    assert read([["Club", "Cash"]]) == ([], [(None, "There is no column headed Division.")])


def test_a_misspelt_heading_is_pointed_at_but_not_taken():
    found, [(cell, message)] = read([["Title"], ["Club", "Divison"], ["Ajax", 1]])
    assert (found, cell) == ([], "B2")
    assert "'Divison' (did you mean Division?)" in message


def test_a_heading_that_is_there_twice():
    faults = read([["Club", "Division", "club"]])[1]
    assert faults == [("C1", "Two columns are headed Club: keep one of them.")]


def test_an_unreadable_heading_counts_only_if_it_may_be_a_missing_one():
    headings = ["Club", "Division", Unreadable("#REF!")]
    assert read([headings])[1] == [("C1", "A heading cannot be read: #REF!.")]
    assert read([[*headings, "Home goals"]])[1] == []


def test_unknown_columns_are_warned_of_on_request():
    [(cell, message)] = read([["Club", "Division", "Home gaols"]], warn_unknown=True)[1]
    assert cell == "C1"
    assert "did you mean Home goals?" in message


def test_one_of_several_tables():
    rows = [["Club", "Division"], ["A", 1], ["Division", "Club"], [2, "B"], [3, "C"]]
    assert read(rows, start=2, stop=4) == ([("B", 2, 0)], [])


def test_a_labelled_value():
    grid = Grid("a.xlsx", "Team", [[], [None, "Club:", "Ajax"]])
    cell = labelled(grid, "club", findings=[])
    assert (cell.need(cells.name), cell.place) == ("Ajax", Place("a.xlsx", "Team", "C2"))
    assert labelled(grid, "Manager", findings=[]) is None


def test_a_value_is_found_past_an_inserted_column_but_a_hint_is_not_taken_for_it():
    grid = Grid("a.xlsx", "Team", [["Club", None, "Ajax"], ["Manager", None, None, "Your name"]])
    assert [labelled(grid, x, findings=[]).value for x in ("Club", "Manager")] == ["Ajax", None]


@pytest.mark.parametrize(("column", "cell"), [(0, "A1"), (25, "Z1"), (26, "AA1"), (16383, "XFD1")])
def test_addresses(column, cell):
    assert address(0, column) == cell
