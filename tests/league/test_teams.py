"""Founding a league from starting-team sheets."""

from collections import Counter
from functools import cache

import pytest

from tests.support import variants
from tests.support.league_books import STARTERS, new_league, read_back
from united_xl.model.findings import Refusal
from united_xl.model.settings import Settings
from united_xl.rules.founding import starting_team_faults
from united_xl.rules.session import play_session
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Book
from united_xl.workbooks.league import blank_team, is_team_sheet, read_teams, write_league


@cache
def blank():
    return variants.values(blank_team(Settings()))["Starting team"]


def filled(club, division=None, players=STARTERS):
    rows = [list(row) for row in blank()]
    for row, value in enumerate((club, f"Manager of {club}", "m@example.org", division), 3):
        rows[row][1] = value
    for row, player in enumerate(players, 9):
        rows[row][:4] = player
    return {"Starting team": rows}


def team(club, division=None, players=STARTERS, file=None):
    return Book.of(file or f"{club}.xlsx", filled(club, division, players))


def teams(*divisions):
    return [team(f"Club {n}", division) for n, division in enumerate(divisions)]


def refusal(books):
    with pytest.raises(Refusal) as refused:
        read_teams(books, "Woods", "1")
    return {(f.place.file, f.place.cell): f.message for f in refused.value.findings}


def test_six_sheets_make_a_league_that_plays_and_exports():
    league = read_teams(teams(*[None] * 6), "Woods", "1").league
    club = league.club("Club 3")
    assert (club.manager, club.email, club.cash) == ("Manager of Club 3", "m@example.org", 750)
    assert league.lots
    assert play_session(league, {}).league.session == 2
    assert read_back(write_league(league)).league == league


@pytest.mark.parametrize(
    ("count", "divisions", "size"),
    [(1, 1, 6), (7, 1, 8), (12, 1, 12), (18, 1, 18), (22, 2, 12), (30, 3, 10), (59, 5, 12)],
)
def test_empty_places_go_to_clubs_without_a_manager_at_the_bottom(count, divisions, size):
    founding = read_teams(teams(*[None] * count), "Woods", "1")
    clubs = founding.league.clubs
    assert Counter(club.division for club in clubs) == dict.fromkeys(range(1, divisions + 1), size)
    vacant = [club for club in clubs if not club.manager]
    assert len(vacant) == divisions * size - count
    for club in vacant:
        assert (club.division, starting_team_faults(club.players, Settings())) == (divisions, [])
        assert club.name in " ".join(founding.assumed)


def test_a_named_division_is_kept():
    league = read_teams(teams(2, 2, 1, *[None] * 9), "Woods", "1").league
    assert [league.club(f"Club {n}").division for n in range(3)] == [2, 2, 1]
    assert (league.divisions, league.division_size) == (2, 6)
    assert read_teams(teams(*[1] * 14, 2), "Woods", "1").league.division_size == 14


def test_a_division_out_of_reach_or_overfull_is_refused():
    assert "no team would be in division 2" in refusal(teams(*[None] * 6, 9))["Club 6.xlsx", "B7"]
    assert "Over 20 teams" in refusal(teams(*[1] * 21)).popitem()[1]


def test_the_order_of_the_files_and_a_second_copy_change_nothing():
    books = teams(*[None] * 24)
    others = [*reversed(books), team("Club 1", file="again.xlsx")]
    assert read_teams(others, "Woods", "1") == read_teams(books, "Woods", "1")


def test_every_files_faults_are_reported_together():
    faults = refusal(
        [
            team("Alder", players=[("Keeper", "GK", "I", 11), *STARTERS[1:]]),
            team("Birch", players=[*STARTERS[:-1], ("f3", "FW", "III", 5)]),
            team("Cedar", players=[*STARTERS[:-1], ("F4", "Striker", "III", 5)]),
            team("Damson", players=STARTERS[:-1]),
            team("DAMSON", file="rival.xlsx"),
            team(None, file="nameless.xlsx"),
            Book.of("shopping.xlsx", {"Sheet1": [["milk"]]}),
        ]
    )
    assert set(faults) == {
        ("Alder.xlsx", "D10"), ("Alder.xlsx", "A9"), ("Birch.xlsx", "A20"), ("Cedar.xlsx", "B20"),
        ("Damson.xlsx", "A9"), ("rival.xlsx", "B4"), ("nameless.xlsx", "B4"),
        ("shopping.xlsx", None),
    }  # fmt: skip


def test_a_renamed_sheet_is_still_a_starting_team():
    book = Book.of("Alder.xlsx", {"My lads": filled("Alder")["Starting team"]})
    assert read_teams([book], "Woods", "1") == read_teams([team("Alder")], "Woods", "1")
    assert is_team_sheet(book)
    assert not is_team_sheet(Book.of("league.xlsx", new_league().sheets))


def test_an_apprentice_needs_no_level_and_counts_as_discovered():
    players = [("Keeper", "GK", "I", 10), ("F1", "FW", "I", 5), ("M1", "MF", "A", None)]
    league = read_teams([team("Division", players=[*players, *STARTERS[3:]])], "Woods", "1").league
    assert league.club("Division").discoveries == 1


@pytest.mark.parametrize("change", [*variants.RETYPED, *variants.MOVED])
def test_other_spellings_and_layouts_change_nothing(change):
    data = change(variants.workbook(filled("Ærø", 1)))
    assert read_teams([read_book("a.xlsx", data)], "W", "1") == read_teams(
        [team("Ærø", 1)], "W", "1"
    )
