"""DP, bans and injuries (§3.7e to §3.7h)."""

import pytest

from tests.support.builders import briefing, club, errors, events, lineup, orders, player, squad
from united_xl.model.events import Ban, Happening, Incident, Side
from united_xl.model.notation import Slot
from united_xl.model.settings import Settings
from united_xl.rules.lineup.matchday import field_teams
from united_xl.rules.log import Log
from united_xl.rules.match.discipline import ban, punish


def punished(x, *happenings, slot=Slot.FIRST):
    log = Log()
    sides = [(slot, Side(None, (Incident(1, what, "X"),))) for what in happenings]
    return punish(club(players=squad(X=x)), sides, Settings(), log), log


def appearances(x, cup=False):
    brief, log = briefing(club(players=squad(X=x)), cup=cup), Log()
    day = field_teams(brief.club, orders(*[lineup(F3=None, X="FW")] * (2 + cup)), brief, log)
    played = [any(on.name == "X" for on in sheet.players) for sheet in day.sheets.values()]
    return played, day.club.player("X"), errors(log).count("3.7")


@pytest.mark.parametrize(
    ("before", "after", "matches"), [(6, 10, 1), (8, 22, 3), (0, 20, 3), (12, 32, 5), (10, 18, 0)]
)
def test_3_7f_a_ban_is_the_sum_of_the_borders_crossed(before, after, matches):
    assert ban(before, after, Settings()) == matches


def test_3_7e_a_yellow_is_4_dp_and_a_red_10():
    own, log = punished(player("X", "FW-I-5", dp=8), Happening.YELLOW, Happening.RED)
    assert (own.player("X").dp, own.player("X").ban) == (22, 3)
    assert events(log, Ban) == [Ban("A", "X", 3)]


def test_3_7f_a_new_ban_adds_to_what_is_left_of_an_old_one():
    assert punished(player("X", "FW-I-5", ban=1), Happening.RED)[0].player("X").ban == 2


def test_3_7f_a_ban_runs_over_the_clubs_matches_in_order_cup_included():
    played, x, faults = appearances(player("X", "FW-I-5", ban=2, dp=20), cup=True)
    assert (played, x.ban, x.dp, faults) == ([False, False, True], 0, 20, 2)
    assert appearances(player("X", "FW-I-5", ban=3))[1].ban == 1


def test_3_7_an_injured_player_misses_the_first_match_only():
    own, _ = punished("FW-I-5", Happening.INJURY, Happening.INJURY)
    played, x, _ = appearances(own.player("X"))
    assert (played, x.injured) == ([False, True], False)


def test_3_7e_an_injury_heals_during_a_ban():
    assert appearances(player("X", "FW-I-5", ban=1, injured=True))[0] == [False, True]


@pytest.mark.parametrize(
    ("slot", "counted"), [(Slot.SECOND, 4), (Slot.CUP, 0), (Slot.SUPER_CUP, 0)]
)
def test_5_3_1_only_league_dp_count_for_fair_play(slot, counted):
    own, _ = punished("FW-I-5", Happening.YELLOW, slot=slot)
    assert (own.league_dp, own.player("X").dp) == (counted, 4)
