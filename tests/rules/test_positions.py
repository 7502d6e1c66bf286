"""Playing out of position (§3.6), and an apprentice's first matches (§4.3)."""

from dataclasses import replace

import pytest

from tests.support.builders import briefing, club, errors, lineup, orders, player, squad
from united_xl.model.notation import DF, FW, GK, MF, SW, Position
from united_xl.model.settings import Settings
from united_xl.rules.lineup.matchday import field_teams
from united_xl.rules.lineup.positions import after_playing, level_at, position_fault
from united_xl.rules.log import Log

RULES = Settings()


def level(details, position):
    return level_at(player("X", details), Position(position), RULES)


def session(x, *positions):
    """X plays in those positions instead of D4 or G. Returns his levels, him and the errors."""
    brief, log = briefing(club(players=squad(X=x)), cup=len(positions) == 3), Log()
    lineups = [lineup(**{"G" if at == "GK" else "D4": None}, X=at) for at in positions]
    day = field_teams(brief.club, orders(*lineups), brief, log)
    levels = [on.level for sheet in day.sheets.values() for on in sheet.players if on.name == "X"]
    return levels, day.club.player("X"), errors(log)


def test_3_6_out_of_position_costs_a_level_but_never_goes_below_0():
    assert [level("FW-I-7", "DF"), level("DF/FW-I-7", "DF"), level("FW-II-0", "MF")] == [6, 7, 0]


def test_3_6_a_sweeper_loses_nothing_in_defence():
    assert [level("SW-I-7", at) for at in ("SW", "DF", "MF", "FW")] == [7, 7, 6, 6]


def test_3_6_a_defender_at_sweeper_is_a_third_to_the_nearest():
    assert [level(f"DF-I-{n}", "SW") for n in range(1, 11)] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3]


def test_3_6_others_at_sweeper_lose_a_level_first():
    assert [level("MF-I-6", "SW"), level("MF-I-5", "SW"), level("FW-I-6", "SW")] == [2, 1, 2]


@pytest.mark.parametrize(("details", "position"), [("GK-I-7", DF), ("GK-I-7", SW), ("SW-I-7", GK)])
def test_3_6_keepers_and_field_players_do_not_change_places(details, position):
    assert position_fault(player("X", details), position)


def test_3_6_the_seventh_match_is_at_full_level_even_within_a_session():
    levels, x, _ = session(player("X", "FW-I-7", practice={DF: 4}), "DF", "DF", "DF")
    assert (levels, x.positions, x.practice) == ([6, 6, 7], (DF, FW), {})


def test_3_6_matches_are_counted_per_position():
    _, x, _ = session(player("X", "FW-I-7", practice={DF: 4}), "DF", "MF")
    assert (x.positions, x.practice) == ((FW,), {DF: 5, MF: 1})


@pytest.mark.parametrize(("details", "position"), [("DF-I-9", SW), ("SW-I-9", DF)])
def test_3_6_nobody_learns_sweeper_and_a_sweeper_does_not_learn_defence(details, position):
    x = player("X", details)
    assert after_playing(x, position, RULES) == x


def test_3_6_a_sweeper_can_learn_midfield():
    x = player("X", "SW-I-9", practice={MF: 5})
    assert after_playing(x, MF, RULES).positions == (SW, MF)


@pytest.mark.parametrize(
    ("first", "second", "legal"),
    [("GK", "SW", False), ("SW", "GK", False), ("SW", "SW", True), ("GK", "GK", True)],
)
def test_3_6_a_keeper_sweeper_keeps_his_function_for_the_session(first, second, legal):
    assert ("3.6" not in session("GK/SW-I-6", first, second)[2]) is legal


def test_3_6_a_keeper_sweeper_apprentice_stays_where_he_began():
    x = player("X", "GK/SW-A-0")
    assert [position_fault(x, at) for at in (GK, SW)] == [None, None]
    assert position_fault(replace(x, practice={SW: 1}), GK)


@pytest.mark.parametrize(("details", "position"), [("FW-A-0", MF), ("SW-A-0", DF)])
def test_3_6_an_unqualified_apprentice_may_not_play_out_of_position(details, position):
    assert position_fault(player("X", details), position)


def test_4_3_an_apprentice_is_level_2_from_his_fifth_match_even_within_a_session():
    levels, x, _ = session(player("X", "DF-A-0", practice={DF: 2}), "DF", "DF", "DF")
    assert (levels, x.level, x.practice) == ([0, 0, 2], 2, {})


@pytest.mark.parametrize(
    ("details", "places"), [("GK/SW-I-6", {GK, SW}), ("GK/SW/MF-I-6", {GK, SW, MF})]
)
def test_3_6_a_gk_sw_plays_only_there_and_in_a_line_that_he_has_learned(details, places):
    assert {at for at in Position if not position_fault(player("X", details), at)} == places


def test_3_6_a_gk_sw_cannot_play_sw_fw_and_df_in_one_session():
    brief, log = briefing(club(players=squad(X="GK/SW-I-6")), cup=True), Log()
    given = orders(*(lineup(D4=None, X=at) for at in ("SW", "FW", "DF")))
    sheets = field_teams(brief.club, given, brief, log).sheets.values()
    assert {on.position for sheet in sheets for on in sheet.players if on.name == "X"} == {SW}
    assert errors(log).count("3.6") == 2


def test_2_3_a_gk_sw_who_has_learned_one_line_fills_no_other():
    few = {"G": "GK-I-5", "D": "DF-I-5", **dict.fromkeys("UVWXY", "GK/SW/FW-I-5")}
    brief = briefing(club(players=squad(few)))
    sheet, _ = field_teams(brief.club, orders(), brief, Log()).sheets.values()
    assert sum(on.amateur for on in sheet.players) == 3  # of two DF and two MF, D is one
