"""The table of the last zine stands in for the season's scores."""

import html
from dataclasses import replace

import pytest

from tests.support.builders import after
from tests.support.gm import GM
from tests.support.league_books import read_back
from tests.support.zine_books import from_the_zine, lines_of, save
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.decisions import Decisions, HandScore, Rename
from united_xl.model.notation import Slot
from united_xl.reports.public.gather import public_view
from united_xl.reports.zine.chart import places_chart
from united_xl.reports.zine.page import zine
from united_xl.rules.decide import decide
from united_xl.rules.season import cup, standings
from united_xl.rules.session import play_session
from united_xl.sheets.files import open_book, read_book
from united_xl.workbooks.league import write_league
from united_xl.workbooks.results import results_workbook


def real(sessions):
    return after(sessions, divisions=1, size=8)


def lines(table):
    return {s.club: [s.won, s.drawn, s.lost, s.scored, s.conceded] for s in table}


def add_score(book, match):
    book.sheets["Fixtures"].append([match.session, str(match.slot), *match.clubs])
    width = len(book.sheets["Fixtures"][0])
    book.sheets["Fixtures"][-1] += [None] * (width - 4)
    for heading, goals in zip(("Home goals", "Away goals"), match.score, strict=True):
        book.set("Fixtures", len(book.sheets["Fixtures"]), heading, goals)


@pytest.mark.parametrize("sessions", range(1, 8))
def test_the_table_counts_until_the_close_season_uses_it_up(sessions):
    league = from_the_zine(real(sessions)).read().league
    printed = lines_of(real(sessions), sessions)
    assert lines(standings.tables(league)[1]) == printed
    while not league.is_close_season:
        assert read_back(write_league(league)).league == league
        league = play_session(league, {}).league
    assert read_back(write_league(league)).league == league
    since = lines_of(league, 7)
    final = {
        club: [a + b for a, b in zip(printed[club], since[club], strict=True)] for club in since
    }
    assert all(sum(line[:3]) == 14 for line in final.values())

    league = play_session(league, {}).league
    assert lines(league.history.standings) == final
    (champion,) = (honour.club for honour in league.history.honours if honour.title == "Champion")
    assert 2 * final[champion][0] + final[champion][1] == max(
        2 * w + d for w, d, *_ in final.values()
    )
    assert not any(map(any, lines(standings.tables(league)[1]).values()))
    assert league.carried_sessions == 0


def test_6_1_the_cup_is_seeded_by_the_carried_table():
    true = after(1)
    book = from_the_zine(true)
    book.drop(
        "Fixtures",
        range(book.rows("Fixtures", Match="Cup")[0], book.rows("Fixtures", Session=3)[0]),
    )
    order = standings.ranking(true)
    book.sheets["Table"][1:] = sorted(book.sheets["Table"][1:], key=lambda row: order.index(row[0]))
    entrants = {club for tie in cup.ties(book.read().league) for club in tie.clubs}
    assert entrants == set(order[:8])


def all_level():
    book = from_the_zine(real(1))
    for row in book.sheets["Table"][1:]:
        row[1:] = [1, 0, 1, 1, 1]
    return book


@pytest.mark.parametrize("seed", "123")
def test_7_3_level_clubs_keep_the_order_in_which_they_were_printed(seed):
    book = all_level()
    assert standings.ranking(book.read(seed).league) == [row[0] for row in book.sheets["Table"][1:]]


def test_7_3_a_score_on_record_splits_level_clubs_and_is_counted_once():
    book, match = all_level(), real(1).fixtures[0]
    add_score(book, replace(match, score=(0, 1)))
    table = standings.tables(book.read().league)[1]
    assert (table[0].club, table[-1].club) == (match.away, match.home)
    assert all(line == [1, 0, 1, 1, 1] for line in lines(table).values())


def test_a_corrected_score_and_a_new_name_reach_the_table_and_its_export():
    book, match = all_level(), real(1).fixtures[0]
    add_score(book, replace(match, score=(0, 1)))
    entries = Decisions(
        hand_scores=(HandScore(match.home, Slot.FIRST, (3, 0), "Misprint", session=1),)
    )
    league = decide(book.read().league, entries).league
    league = decide(league, Decisions(renames=(Rename(match.home, "Oak"),))).league
    assert lines(standings.tables(league)[1])["Oak"] == [2, 0, 0, 4, 0]
    assert read_back(write_league(league)).league == league


def test_the_table_may_be_headed_as_a_zine_has_it():
    book = from_the_zine(real(2))
    league = book.read().league
    book.sheets["Table"] = [["League 1"], ["", "Team", "P", "W", "D", "L", "Goals", "Pts"]] + [
        [place, club, 4, won, drawn, lost, f"{scored}–{conceded}", 2 * won + drawn]
        for place, (club, won, drawn, lost, scored, conceded) in enumerate(book.sheets["Table"][1:])
    ]
    assert book.read().league == league


@pytest.mark.parametrize(
    ("changes", "where", "words"),
    [
        ({"Won": 2, "Lost": 0, "For": 3}, "Table", "9 won and 7 lost"),
        ({"For": 2}, "Table", "9 goals for and 8 against"),
        ({"Drawn": 1}, "Table!B2", "3 matches, and most clubs 2"),
        ({"For": 0}, "Table!E2", "do not fit"),
        ({"Points": 3}, "Table!G2", "give 2 points"),
        ({"Played": 4}, "Table!G2", "add up to 2 matches"),
        ({"Lost": None}, "Table!D2", "not filled in"),
    ],
)
def test_a_table_that_makes_no_sense_is_refused(changes, where, words):
    book = all_level()
    for heading, value in changes.items():
        book.set("Table", 2, heading, value)
    assert list(book.faults()) == [where]
    assert words in book.faults()[where]


def test_a_zines_own_wrong_sum_can_be_kept_and_exported():
    book = all_level()
    book.set("Table", 2, "For", 2)
    book.sheets["League"].append(["Check limits", "No"])
    league = book.read().league
    assert read_back(write_league(league)).league == league


@pytest.mark.parametrize("session", [1, 2, 4])
def test_the_matches_played_must_fit_the_session(session):
    book = from_the_zine(real(2))
    book.set("League", 4, "Value", session)
    assert f"4 matches for each club, but before session {session}" in book.faults()["Table"]


def test_every_club_needs_a_line_that_fits_its_scores():
    book, match = all_level(), real(1).fixtures[0]
    add_score(book, replace(match, score=(5, 0)))
    assert sum("does not fit the scores" in said for said in book.faults().values()) == 2
    book = all_level()
    club = book.sheets["Table"].pop()[0]
    assert book.faults() == {"Table": f"The table has no row for {club}."}


def test_form_and_places_start_where_the_record_does():
    book = from_the_zine(real(3))
    add_score(book, real(3).fixtures[0])  # of session 1: no part of anybody's present form
    league = book.read().league
    outcome = play_session(league, {})
    chapter = Chapter(1, 4, True, outcome.events)
    public = public_view(Chronicle(outcome.league, outcome.league, league, (chapter,)))
    (division,) = public.divisions
    before = standings.ranking(league)
    for row in division.table:
        assert (row.standing.played, len(row.form)) == (8, 2)
        assert row.places == (before.index(row.standing.club) + 1, row.standing.place)
    assert [session for session, _ in places_chart(division).sessions] == [3, 4]
    results = read_book("results.xlsx", results_workbook(public))
    texts = {value for grid in results.grids() for row in grid.rows for value in row}
    assert {text for text in texts if str(text).startswith("After ")} == {"After 3", "After 4"}


def test_the_first_zine_shows_the_carried_table():
    league = from_the_zine(real(3)).read().league
    page = html.unescape(zine(public_view(Chronicle(league, league, league))))
    assert all(f"{line[3]}–{line[4]}" in page for line in lines_of(real(3), 3).values())


def test_a_league_is_taken_over_in_its_close_season_from_the_final_table_alone(tmp_path):
    ended, gm = after(5, divisions=1), GM(tmp_path / "league")
    book = from_the_zine(ended)
    del book.sheets["Fixtures"]
    gm.does("new", "--from", save(book, tmp_path / "league.xlsx"))
    (master,) = gm.folder.root.glob("master.*")
    headings, *rows = open_book(master).sheet("Tables").rows
    shown = {row[headings.index("Club")]: row[headings.index("Won")] for row in rows}
    assert shown == {club: line[0] for club, line in lines_of(ended, 5).items()}
    assert [match.slot for match in gm.league.fixtures] == ["Super Cup"]
    gm.does("run", "--force")
    assert lines(gm.league.history.standings) == lines_of(ended, 5)
    gm.does("undo")
    assert lines(standings.tables(gm.league)[1]) == lines_of(ended, 5)
