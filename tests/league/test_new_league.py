"""A new league from a workbook that a GM typed."""

from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import variants
from tests.support.league_books import CLUBS, STARTERS, new_league, read_back, running_league
from united_xl.model.findings import Refusal
from united_xl.model.settings import Settings
from united_xl.rules.session import play_session
from united_xl.sheets.grid import Book, Unreadable
from united_xl.workbooks.league import blank_league, read_league


def names(count):
    return [f"Club {n}" for n in range(count)]


def test_the_required_columns_are_enough():
    founding = new_league().read()
    league = founding.league
    assert [(c.cash, c.vp, c.gpp) for c in league.clubs] == [(750, 1.5, 30)] * 6
    assert len(league.fixtures) == 6 * 5
    assert len(league.lots) == 1
    assert len({club.key for club in league.clubs}) == 6
    assert {"Clubs: Cash taken as 750.", "Fixtures: generated."} <= set(founding.assumed)
    assert play_session(league, {}).league.session == 2


def test_a_number_may_come_with_its_heading_but_with_no_other_word():
    book = new_league(Session="session 1")
    book.set("Clubs", 2, "Division", "Division 1")
    assert book.read().league == new_league().read().league
    cells = [book.set("Clubs", 3, "Division", "Session 1")]
    cells.append(book.set("Clubs", 4, "Division", "Division 0"))
    assert list(book.faults()) == cells


def test_an_assumption_is_a_line_for_a_column_not_for_a_cell():
    book = new_league()
    book.set("Clubs", 2, "Cash", 100)
    founding = book.read()
    assert [club.cash for club in founding.league.clubs] == [100, *[750] * 5]
    assert [line for line in founding.assumed if "Cash" in line] == [
        "Clubs: Cash taken as 750 in 5 rows without a value."
    ]


@pytest.mark.parametrize(("divisions", "size"), [(1, 6), (3, 8), (2, 20)])
def test_any_even_size_makes_a_double_round_robin(divisions, size):
    league = new_league(names(divisions * size), size).read().league
    assert len({fixture.clubs for fixture in league.fixtures}) == divisions * size * (size - 1)


@pytest.mark.parametrize(
    ("clubs", "size", "words"),
    [(4, 4, "even number from 6 to 20"), (7, 7, "even"), (22, 22, "even"), (14, 8, "the same")],
)
def test_divisions_must_be_even_and_equal(clubs, size, words):
    assert words in new_league(names(clubs), size).faults()[f"Clubs!B{clubs + 1}"]


def test_a_division_cannot_be_skipped():
    book = new_league(names(12))
    for row in range(8, 14):
        cell = book.set("Clubs", row, "Division", 3)
    assert "no division 2" in book.faults()[cell]


def test_all_faults_are_reported_together_each_at_its_cell_and_no_others():
    book = new_league()
    book.sheets["Settings"] = [["Key", "Value"], ["home_point", 5], ["keeper_die", 1]]
    book.sheets["Market"] = [["Lot", "Position", "Age", "Level"], *[[1, "DF", "I", 5]] * 2]
    expected = {
        book.set("Clubs", 2, "Cash", -5): "less than 0",
        book.set("Clubs", 3, "VP", 1.3): "whole or half",
        book.set("Clubs", 4, "GPP", 41): "40 at most",
        book.set("Clubs", 7, "Kicker", "Keper"): "did you mean Keeper?",
        book.set("Players", 2, "Position", "Goal"): "not a position",
        book.set("Players", 13, "Club", "Birsh"): "did you mean Birch?",
        book.set("Players", 25, "Player", "KEEPER"): "row 24 already",
        book.set("Players", 35, "Level", Unreadable("it shows #REF!")): "#REF!",
        book.set("Players", 46, "Age", None): "not filled in",
        "Settings!A2": "did you mean home_points?",
        "Settings!B3": "keeper_die should be",
        "Market!A3": "row 2 already",
    }
    faults = book.faults()
    assert set(faults) == set(expected)
    for cell, words in expected.items():
        assert words in faults[cell]


def test_a_club_cannot_be_listed_twice():
    book = new_league()
    cell = book.set("Clubs", 7, "Club", " al der")
    assert "row 2 already" in book.faults()[cell]


def test_2_4_holds_in_the_first_session_only():
    book = new_league()
    cell = book.set("Players", 5, "Level", 9)
    faults = book.faults()
    assert "level 8 at most" in faults[cell]
    assert "age II cost 27" in faults["Players!A2"]
    book.set("League", 3, "Value", 2)
    assert book.read().league.clubs[0].player("D1").level == 9


def test_2_4_starting_apprentices_count_as_discoveries():
    book = new_league()
    book.sheets["Players"][2:4] = [["Alder", "F1", "FW", "I", 5], ["Alder", "M1", "MF", "A", 0]]
    book.set("Players", 2, "Level", 10)
    assert [club.discoveries for club in book.read().league.clubs] == [1, 0, 0, 0, 0, 0]
    cell = book.set("Clubs", 2, "Discoveries", 0)
    assert list(book.faults()) == [cell]


def test_settings_apply_to_the_defaults_and_take_any_spelling():
    book = new_league()
    book.sheets["Settings"] = [
        ["Key", "Value"], ["Start cash", "1.200"], ["VP_SESSION", "2,5"], ["yellow_percent", "5%"],
        ["free_agency", "x"], ["balance_lines", " Outfield"], ["home_points", None],
    ]  # fmt: skip
    league = book.read().league
    assert (league.clubs[0].cash, league.clubs[0].vp) == (1200, 2.5)
    assert league.settings == Settings(
        start_cash=1200,
        vp_session=2.5,
        yellow_percent=5,
        free_agency=True,
        balance_lines="outfield",
    )


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [("movement", "1:6>2", "outside 1 divisions"), ("squad_minimum", 35, "more than")],
)
def test_a_setting_that_does_not_fit_is_named(key, value, words):
    book = new_league()
    book.sheets["Settings"] = [["Key", "Value"], [key, value]]
    assert words in book.faults()["Settings!B2"]


def test_what_is_not_read_is_mentioned_in_case_it_is_misspelt():
    book = new_league(GM="Somebody")
    book.set("Clubs", 2, "Cashh", 5)
    book.sheets["Fixture"] = [["Session"]]
    said = " ".join(book.read().assumed)
    for words in ("did you mean Cash?", "did you mean Fixtures?", "'GM'"):
        assert words in said
    assert "did you mean Session?" in new_league(Sesion=4).faults()["League!A5"]


def test_a_dash_is_an_empty_cell():
    book = new_league()
    for sheet, heading in (("Clubs", "Manager"), ("Clubs", "Kicker"), ("Players", "Ban")):
        book.set(sheet, 2, heading, "-")
    assert book.read().league == new_league().read().league


def test_without_a_seed_each_league_gets_its_own():
    assert new_league().read(None).league.seed != new_league().read(None).league.seed
    assert new_league(Seed=42).read(None).league == new_league().read("42").league


def test_a_missing_sheet_and_a_strangers_workbook_are_named():
    book = new_league()
    del book.sheets["Players"]
    assert book.faults() == {"": "The sheet Players is missing or empty."}
    with pytest.raises(Refusal, match="not a league workbook"):
        read_league(Book.of("shopping.xlsx", {"Sheet1": [["milk"]]}))


def test_the_blank_workbook_filled_in_makes_the_same_league():
    blank = openpyxl.load_workbook(BytesIO(blank_league()))
    blank["League"]["B2"] = "Woods"
    rows = {
        "Clubs": [(club, 1) for club in CLUBS],
        "Players": [(club, *player) for club in CLUBS for player in STARTERS],
    }
    for sheet, typed in rows.items():
        for row, values in enumerate(typed, 2):
            for column, value in enumerate(values, 1):
                blank[sheet].cell(row, column, value)
    assert read_back(variants.saved(blank), "1").league == new_league().read().league


JUNK = st.sampled_from(
    [None, "", "-", 0, 1, 2, 3, 7, 8, 99, -1, 2.5, 10**9, True, "Cup", "Replay", "Super Cup", "SA"]
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_a_spoiled_workbook_is_refused_or_makes_a_league_that_plays(data):
    book = running_league(data.draw(st.sampled_from([0, 3, 4, 7])))
    for _ in range(data.draw(st.integers(1, 3))):
        rows = data.draw(st.sampled_from(list(book.sheets.values())))
        row, other = (rows[data.draw(st.integers(0, len(rows) - 1))] for _ in range(2))
        column = data.draw(st.integers(0, len(row) - 1))
        row[column] = data.draw(JUNK | st.just(other[column]))
    try:
        league = book.read().league
    except Refusal as refusal:
        findings = refusal.findings
    else:
        assert play_session(league, {}).league.session != league.session
        return
    assert {finding.place.file for finding in findings} == {"league.xlsx"}
