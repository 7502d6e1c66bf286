"""Apprentices (§4.3, §4.4), coaching (§4.1, §2.2) and the scout's fee (§7.1)."""

import pytest

from tests.support.builders import briefing, club, errors, lineup, orders, player, squad, warnings
from united_xl.model.club import Coach
from united_xl.model.league import Fixture
from united_xl.model.notation import DF, GK, Slot
from united_xl.model.orders import NMR, Currency, Scout
from united_xl.model.settings import Settings
from united_xl.rules.apprentices import discover
from united_xl.rules.coaching import coach
from united_xl.rules.log import Log

FORFEIT = Settings(unspent_vp="forfeit")


def trained(given, own, settings=FORFEIT, **values):
    """Who gained how many levels, the VP left, and the log."""
    log = Log()
    after = coach(own, given, briefing(own, settings=settings, **values), log)
    gains = {b.name: a.level - b.level for b, a in zip(own.players, after.players, strict=True)}
    return {name: gain for name, gain in gains.items() if gain}, after.vp, log


def with_x(x, vp=5, **values):
    return club(players=squad(X=x), vp=vp, **values)


def test_4_1_a_level_costs_1_vp_and_2_for_a_keeper_or_sweeper():
    gains, left, log = trained(orders(coach=["D1", "G", "X"]), with_x("SW-I-5", vp=5.5))
    assert (gains, left, log.findings) == ({"D1": 1, "G": 1, "X": 1}, 0.5, [])


def test_4_1_an_order_without_the_vp_is_void_and_later_ones_stand():
    gains, _, log = trained(orders(coach=["D1", "G", "D2"]), club(vp=2))
    assert (gains, errors(log)) == ({"D1": 1, "D2": 1}, ["4.1"])


@pytest.mark.parametrize("details", ["DF-I-5", "DF-A-5"])
def test_4_1a_one_level_a_session(details):
    gains, _, log = trained(orders(coach=[("X", 2), "X"]), with_x(details))
    assert (gains, errors(log)) == ({"X": 1}, ["4.1", "4.1"])


@pytest.mark.parametrize(("age", "gains"), [("I", {}), ("A", {"X": 1}), ("SA", {"X": 1})])
def test_4_1b_three_levels_a_season_except_for_youth(age, gains):
    assert trained(orders(coach=["X"]), with_x(player("X", f"DF-{age}-5", coached=3)))[0] == gains


def test_4_1c_no_coaching_above_10():
    gains, _, log = trained(orders(coach=["X"]), with_x("DF-A-10"))
    assert (gains, errors(log)) == ({}, ["4.1"])


@pytest.mark.parametrize(
    ("details", "gains"),
    [("DF-I-10", 1), ("GK-I-10", 1), ("DF-I-11", 0), ("FW-I-10", 0), ("GK/SW-I-10", 0)],
)
def test_2_2_a_coach_lifts_the_cap_of_his_lines_but_never_a_sweepers(details, gains):
    own = with_x(details, coach=Coach((GK, DF), 11))
    assert trained(orders(coach=["X"]), own)[0].get("X", 0) == gains


def test_4_3_an_apprentice_is_not_coached_before_he_has_qualified():
    gains, _, log = trained(orders(coach=["X"]), with_x("DF-A-0"))
    assert (gains, errors(log)) == ({}, ["4.3"])


def test_4_4_a_super_apprentice_can_be_coached_from_level_0():
    assert trained(orders(coach=["X"]), with_x("DF-SA-0"))[0] == {"X": 1}


def test_4_1_unspent_vp_go_to_the_youngest_then_the_stronger():
    own = club(players=squad(X="DF-A-3", Y="MF-A-4", Z="FW-SA-0"), vp=2.5)
    gains, left, log = trained(orders(), own, Settings())
    assert (gains, left, warnings(log)) == ({"Z": 1, "Y": 1}, 0.5, ["4.1"])


def test_4_1_unspent_vp_pass_over_a_keeper_whom_they_cannot_pay_for():
    assert trained(orders(), club(vp=1), Settings())[0] == {"D1": 1}


def test_4_1_unspent_vp_never_undo_an_order():
    own = club(
        players=squad(D1="DF-A-9", D2="DF-I-10", D3="DF-I-10", D4="DF-I-13", X="MF-A-2"), vp=2
    )
    given = orders(lineup(gpp={"GK": 6}), lineup(), sell=["X"])
    # D1 would make DF 43 against 14, X is leaving, and G could not take his 6 GPP.
    assert trained(given, own, Settings())[0] == {"F1": 1, "F2": 1}


def test_4_1_what_nobody_can_take_is_lost():
    own = club(players=squad({"G": "GK-I-10", "X": "DF-I-3"}), vp=3.5)
    assert trained(orders(), own, Settings())[:2] == ({"X": 1}, 0.5)


def test_4_1_the_forfeit_setting_loses_unspent_vp_but_not_an_nmrs():
    assert trained(orders(), club(vp=2.5))[:2] == ({}, 0.5)
    assert trained(NMR, club(vp=2.5))[:2] == ({"G": 1}, 0.5)


def test_7_1_vp_for_a_scout_are_set_aside_first():
    given = orders(coach=["D1", "D2"], scout=Scout("B", Slot.FIRST, Currency.VP))
    gains, left, log = trained(given, club(vp=2), fixtures=(Fixture(1, Slot.FIRST, "B", "C"),))
    assert (gains, left, errors(log)) == ({"D1": 1}, 1, ["4.1"])


def test_7_3_support_vp_waive_the_session_limit_and_no_other():
    own = with_x("DF-II-3", vp=1, support_vp=5)
    gains, _, log = trained(orders(coach=[("X", 4), ("G", 2)]), own, is_close_season=True)
    assert (gains, errors(log)) == ({"X": 3, "G": 1}, ["4.1", "4.1"])


def test_7_3_ordinary_vp_do_not_buy_a_second_level_in_the_close_season():
    own = with_x("DF-II-3", vp=5, support_vp=1)
    assert trained(orders(coach=[("X", 3)]), own, is_close_season=True)[0] == {"X": 2}


def discovered(own, **wanted):
    log = Log()
    after = discover(own, orders(discover=wanted), briefing(own), log)
    return {p.name: str(p.details) for p in after.players[len(own.players) :]}, log


def test_4_3_an_apprentice_has_one_position_or_is_a_keeper_sweeper():
    found, log = discovered(club(), X="FW", Y="GK/SW", Z="DF/MF")
    assert (found, errors(log)) == ({"X": "FW-A-0", "Y": "GK/SW-A-0"}, ["4.3"])


def test_4_3_seven_discoveries_a_season():
    found, log = discovered(club(discoveries=6), X="FW", Y="FW")
    assert (list(found), errors(log)) == (["X"], ["4.3"])


def test_2_3_no_discovery_beyond_30_players():
    own = club(players=squad(**{f"S{n}": "DF-SA-0" for n in range(19)}))
    found, log = discovered(own, X="FW")
    assert (found, errors(log)) == ({}, ["2.3"])


def test_2_3_a_squad_under_11_is_filled_even_past_the_seventh_discovery():
    found, _ = discovered(club(players=squad(G=None, F1=None), discoveries=7))
    assert found == {"Apprentice": "GK-A-0", "Apprentice 2": "FW-A-0"}


def test_2_1_a_newcomer_with_a_taken_name_gets_a_numeral():
    assert list(discovered(club(), d1="FW")[0]) == ["d1 2"]
