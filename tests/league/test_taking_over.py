"""Taking over a league in mid-season. Eight clubs play a cup in sessions 4, 5 and 6."""

import pytest

from tests.support.builders import after
from tests.support.league_books import new_league, running_league
from united_xl.model.club import Came, Coach
from united_xl.model.notation import DF, FW, MF
from united_xl.rules.season import cup, standings
from united_xl.rules.session import play_session


def cup_rows(book, session):
    return book.rows("Fixtures", Session=session, Match="Cup")


def play_on(league):
    season = league.season
    while league.season == season:
        league = play_session(league, {}).league
    return league


@pytest.mark.parametrize("sessions", range(9))
def test_the_required_columns_are_enough_in_any_session(sessions):
    real, league = after(sessions, divisions=1, size=8), running_league(sessions).read().league
    assert [(f.clubs, f.score, f.winner) for f in cup.ties(league)] == [
        (f.clubs, f.score, f.winner) for f in cup.ties(real)
    ]
    points = [{s.club: s.points for s in standings.tables(x)[1]} for x in (league, real)]
    assert points[0] == points[1]
    assert play_session(league, {}).league.session == real.session % 8 + 1


def test_every_counter_is_taken():
    book = new_league(Season=6)
    club = {"League DP": 14, "Discoveries": 8, "NMRs in a row": 1, "Coach lines": "mf/df"}
    striker = {"Coached": 2, "Came": "deal", "Matches at DF": 5, "Injured": "x", "Goals": 3}
    for sheet, row, values in (("Clubs", 2, club | {"Kicker": "f1"}), ("Players", 3, striker)):
        for heading, value in values.items():
            book.set(sheet, row, heading, value)
    book.set("Players", 3, "Last line-up", "fw")
    book.sheets["Market"] = [["Lot", "Position", "Age", "Level", "Tied"], [1, "DF", "I", 5, "Yes"]]
    league = book.read().league
    alder, f1 = league.clubs[0], league.clubs[0].player("F1")
    assert (alder.league_dp, alder.discoveries, alder.nmrs_in_a_row) == (14, 8, 1)
    assert (alder.coach, alder.kicker, alder.last_lineup) == (Coach((DF, MF), 11), "F1", {"F1": FW})
    assert (f1.coached, f1.came, f1.practice, f1.injured) == (2, Came.DEAL, {DF: 5}, True)
    assert (f1.goals, f1.career_goals) == (3, 3)
    assert [lot.tied for lot in league.lots] == [True]


def test_what_the_rules_can_produce_is_never_refused():
    book = new_league(Season=2)
    book.set("Players", 13, "Level", 12)
    book.set("Players", 14, "Age", "SA")
    book.set("Players", 14, "Coached", 9)
    book.drop("Players", range(2, 12))
    founding = book.read()
    assert "Alder has 1 player, and will discover" in " ".join(founding.assumed)
    assert len(play_session(founding.league, {}).league.clubs[0].players) == 11


@pytest.mark.parametrize(
    ("sheet", "heading", "value", "words"),
    [
        ("Clubs", "NL sales", 1, "0 at most by now"),
        ("Clubs", "NMRs", 1, "more NMRs"),
        ("Players", "Coached", 4, "allows 3"),
        ("Players", "Matches at DF", 6, "would have qualified"),
        ("Players", "Matches at FW", 1, "no matches to count"),
        ("Players", "Matches at SW", 1, "never qualify"),
    ],
)
def test_an_impossible_counter_is_refused_unless_the_gm_insists(sheet, heading, value, words):
    book = new_league(Season=2)
    cell = book.set(sheet, 3, heading, value)
    assert words in book.faults()[cell]
    book.sheets["League"].append(["Check limits", "No"])
    assert book.read().league.season == 2


def test_results_are_needed_before_the_coming_session_and_refused_from_it():
    book = running_league(2)
    first, second, *_ = book.rows("Fixtures", Session=2)
    coming = book.rows("Fixtures", Session=3)[0]
    book.set("Fixtures", first, "Away goals", None)
    book.set("Fixtures", coming, "Away goals", 0)
    expected = {
        book.set("Fixtures", first, "Home goals", None): "needs its score",
        book.set("Fixtures", second, "Away goals", None): "not filled in",
        book.set("Fixtures", coming, "Home goals", 1): "still to come",
    }
    faults = book.faults()
    assert set(faults) == set(expected)
    assert all(words in faults[cell] for cell, words in expected.items())


def test_a_club_cannot_play_twice_in_a_slot():
    book = running_league(1)
    first, second, *_ = book.rows("Fixtures", Session=4, Match="1")
    cell = book.set("Fixtures", second, "Home", book.get("Fixtures", first, "Home"))
    assert list(book.faults()) == [cell]
    assert f"also in row {first}" in book.faults()[cell]


def test_a_missing_match_is_named_by_its_clubs():
    book = running_league(1)
    row = book.rows("Fixtures", Session=6, Match="2")[0]
    clubs = [book.get("Fixtures", row, side) for side in ("Home", "Away")]
    book.drop("Fixtures", [row, *book.rows("Fixtures", Session=7)])
    said = book.faults()["Fixtures"]
    assert all(words in said for words in (*clubs, "Session 6 has no Match 2", "in session 7"))


def test_fixtures_are_needed_once_the_season_has_begun():
    assert "needed from session 2" in new_league(Session=3).faults()["Fixtures"]
    assert "close season is session 6" in new_league(Session=7).faults()["League!B4"]


def swap_sides(book, row):
    home, away = (book.get("Fixtures", row, side) for side in ("Home", "Away"))
    book.set("Fixtures", row, "Away", home)
    book.set("Fixtures", row, "Home", away)


def test_a_gm_may_give_a_club_two_home_matches_in_a_session_but_each_pair_one_each():
    book = running_league(0)
    home, away = (book.get("Fixtures", 2, side) for side in ("Home", "Away"))
    (return_match,) = book.rows("Fixtures", Home=away, Away=home)
    swap_sides(book, 2)
    assert "twice: also in row 2" in book.faults()[book.cell("Fixtures", return_match, "Home")]
    swap_sides(book, return_match)
    assert [f.home for f in book.read().league.coming_fixtures].count(away) == 2


def test_league_matches_stay_within_a_division():
    book = running_league(0, size=6, divisions=2)
    first, *_, last = book.rows("Fixtures", Session=1, Match="1")
    one, other = (book.get("Fixtures", row, "Away") for row in (first, last))
    cells = [book.set("Fixtures", first, "Away", other), book.set("Fixtures", last, "Away", one)]
    assert list(book.faults()) == cells


def test_a_division_without_fixtures_gets_them_before_the_first_session():
    book = running_league(0, size=6, divisions=2)
    lower = [book.get("Clubs", row, "Club") for row in book.rows("Clubs", Division=2)]
    book.drop("Fixtures", [row for club in lower for row in book.rows("Fixtures", Home=club)])
    founding = book.read()
    assert len(founding.league.fixtures) == 60
    assert "Fixtures: generated for division 2." in founding.assumed


@pytest.mark.parametrize(("session", "ties"), [(4, 4), (5, 2)])
def test_a_cup_draw_that_is_due_is_made(session, ties):
    book = running_league(session - 1)
    book.drop("Fixtures", cup_rows(book, session))
    founding = book.read()
    assert len(cup.ties(founding.league, session)) == ties
    assert f"Fixtures: the cup ties are drawn for session {session}." in founding.assumed


def test_a_cup_that_was_never_started_is_not_played():
    book = running_league(4)
    book.drop("Fixtures", book.rows("Fixtures", Match="Cup"))
    founding = book.read()
    assert any("no cup this season" in line for line in founding.assumed)
    titles = {honour.title for honour in play_on(founding.league).history.honours}
    assert "Cup winner" not in titles
    assert "Super Cup winner" in titles


def test_the_early_rounds_may_be_left_out_but_not_a_later_one():
    book = running_league(4)
    book.drop("Fixtures", cup_rows(book, 4))
    assert "Cup winner" in {honour.title for honour in play_on(book.read().league).history.honours}
    book = running_league(6)
    book.drop("Fixtures", cup_rows(book, 5))
    assert "Session 5 has 0 cup ties, and the cup needs 2" in book.faults()["Fixtures"]


def test_a_loser_cannot_stay_in_the_cup():
    book = running_league(4)
    loser = cup.losers(after(4, divisions=1, size=8), 4)[0]
    cell = book.set("Fixtures", cup_rows(book, 5)[0], "Home", loser)
    assert list(book.faults()) == [cell]
    assert "went out of the cup in session 4" in book.faults()[cell]


def test_a_drawn_tie_needs_its_winner_or_a_replay_that_names_him():
    book = running_league(4)
    row, tie = cup_rows(book, 4)[0], cup.ties(after(4, divisions=1, size=8), 4)[0]
    loser = tie.opponent(tie.winner)
    book.set("Fixtures", row, "Home goals", 1)
    book.set("Fixtures", row, "Away goals", 1)
    cell = book.set("Fixtures", row, "Winner", None)
    assert book.faults() == {cell: "A drawn cup tie needs its Winner."}
    book.sheets["Fixtures"].append([4, "Replay", loser, tie.winner, 0, 2, None])
    assert cup.ties(book.read().league, 4)[0].winner == tie.winner
    book.set("Fixtures", row, "Winner", loser)
    assert "The replay" in book.faults()[cell]


def test_the_winner_must_fit_the_score():
    book = running_league(4)
    row = cup_rows(book, 4)[0]
    book.set("Fixtures", row, "Home goals", 2)
    book.set("Fixtures", row, "Away goals", 0)
    cell = book.set("Fixtures", row, "Winner", book.get("Fixtures", row, "Away"))
    assert "By the score" in book.faults()[cell]


@pytest.mark.parametrize(
    ("session", "slot", "words"),
    [
        (7, "Cup", "sessions 4 to 6"),
        (6, "Cup", "cannot be drawn before"),
        (5, "Replay", "needs a drawn cup tie"),
        (8, "Super Cup", "only when"),
        (8, "1", "end in session 7"),
    ],
)
def test_a_match_out_of_its_time_is_refused(session, slot, words):
    book = running_league(4)
    book.sheets["Fixtures"].append([session, slot, *book.sheets["Fixtures"][1][2:4], *[None] * 3])
    (said,) = book.faults().values()
    assert words in said


def test_coaches_are_the_lots_of_the_close_season_and_of_no_other():
    market = [["Lot", "Position", "Age", "Level"], [1, "DF", "coach", 12], [2, "DF", "I", 5]]
    for sessions, cell in ((6, "Market!C2"), (7, "Market!C3")):
        book = running_league(sessions)
        book.sheets["Market"] = market
        assert list(book.faults()) == [cell]


def test_2_2_no_coach_trains_a_sw_and_no_player_is_a_gk_and_a_df():
    book = new_league()
    book.sheets["Market"] = [["Lot", "Position", "Age", "Level"], [1, "GK/DF", "I", 5]]
    cell = book.set("Clubs", 2, "Coach lines", "SW")
    assert list(book.faults()) == [cell, "Market!B2"]
