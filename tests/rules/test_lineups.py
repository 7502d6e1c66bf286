"""Which line-ups are legal as given (§2.3, §3.3, §3.5, §3.7 to §3.9), and what plays instead."""

import pytest

from tests.support.builders import (
    ELEVEN,
    briefing,
    club,
    errors,
    lineup,
    orders,
    player,
    squad,
    strength,
    warnings,
)
from united_xl.model.findings import Place
from united_xl.model.notation import FW, Slot
from united_xl.model.orders import LineupOrder, Pick
from united_xl.model.settings import Settings
from united_xl.model.team import Lines
from united_xl.rules.judge import judge
from united_xl.rules.lineup.balance import Balance
from united_xl.rules.lineup.matchday import field_teams
from united_xl.rules.log import Log


def away(order, own=None, **settings):
    """Match 2, with no home points in the way: the rules broken, and the team that plays."""
    brief = briefing(own, settings=Settings(**settings))
    brief = briefing(own, settings=brief.settings, matches=brief.matches[1:])
    given = orders(None, order)
    sheet = field_teams(brief.club, given, brief, Log()).sheets[Slot.SECOND]
    return errors(judge(brief, given)), sheet


def at_home(order, own=None):
    brief, given = briefing(own), orders(order, lineup())
    return judge(brief, given), field_teams(brief.club, given, brief, Log()).sheets[Slot.FIRST]


def places(sheet):
    return {on.name: on.position for on in sheet.players}


def having(**changes):
    return club(players=squad(**changes))


def test_2_3_eleven_in_their_places_are_legal():
    broken, sheet = away(lineup())
    assert (broken, sheet.strength.total, sheet.ntb) == ([], (7, 0, 20, 15, 15), False)


def test_2_3_a_twelfth_player_costs_the_weakest_his_place():
    broken, sheet = away(lineup(X="FW"), having(X="FW-I-6", M3="MF-II-2"))
    assert broken == ["2.3"]
    assert set(places(sheet)) == {*ELEVEN, "X"} - {"M3"}


def test_2_3_a_club_that_can_field_eleven_must_and_the_strongest_comes_in():
    broken, sheet = away(lineup(D4=None), having(X="MF-I-8"))
    assert broken == ["2.3"]
    assert places(sheet)["X"] == "MF"
    assert "D4" not in places(sheet)


def test_2_3_a_club_with_ten_eligible_players_plays_short():
    broken, sheet = away(lineup(D4=None), having(D4=player("D4", "DF-II-5", ban=1)))
    assert (broken, len(sheet.players)) == ([], 10)


def test_2_3_each_line_needs_two_and_a_sweeper_is_no_defender():
    broken, sheet = away(lineup(D1="SW", D2="MF", D3="MF"), having(D4="DF-I-10"))
    assert broken == ["2.3"]
    assert list(places(sheet).values()).count("DF") == 2


@pytest.mark.parametrize("position", ["GK", "SW"])
def test_2_3_of_two_keepers_or_sweepers_the_stronger_stays(position):
    own = having(X=f"{position}-I-8", Y="SW-I-3")
    broken, sheet = away(lineup(D4=None, D3=None, X=position, Y="SW"), own)
    assert "2.3" in broken
    assert [name for name, at in places(sheet).items() if at == position] == ["X"]


def test_2_3_a_line_up_without_a_keeper_gets_one():
    broken, sheet = away(lineup(G=None, X="FW"), having(X="FW-I-1"))
    assert "2.3" in broken
    assert set(places(sheet)) == set(ELEVEN)


def test_2_3_an_amateur_keeps_goal_for_a_club_with_no_eligible_keeper():
    broken, sheet = away(lineup(G=None), having(G=player("G", "GK-I-7", ban=1)))
    assert broken == []
    assert [(on.position, on.level) for on in sheet.players if on.amateur] == [("GK", 0)]


def test_2_3_amateurs_fill_the_minimums_that_cannot_be_met():
    own = club(players=squad({"G": "GK-I-1", **{f"K{n}": "DF-A-0" for n in range(10)}}))
    _, sheet = away(LineupOrder(), own)
    assert sorted(on.position for on in sheet.players if on.amateur) == ["FW", "FW", "MF", "MF"]
    assert len(sheet.players) == 11


def test_2_3_a_near_miss_gets_a_suggestion_and_no_guess():
    judgement, sheet = at_home(lineup(F3=None, Viser="FW"), having(Visser="FW-I-1"))
    assert "Viser (did you mean Visser?) is not in the squad." in judgement.findings[0].message
    assert "Visser" not in places(sheet)


@pytest.mark.parametrize(
    ("totals", "legal"),
    [
        ("7-0-42-14-14", True),
        ("10-0-17-16-7", True),
        ("10-10-15-15-40", True),
        ("7-0-43-15-15", False),
        ("10-10-15-14-43", False),
        ("10-10-13-20-20", False),
        ("0-0-14-14-42", False),
    ],
)
def test_3_3_no_line_may_exceed_three_times_the_weakest(totals, legal):
    assert (Balance(Settings()).excess(strength(totals).total) == 0) is legal


WEAK_GOAL = {"D1": "DF-II-4", "D2": "DF-II-4", "D3": "DF-II-3", "D4": "DF-II-3", "M3": "MF-II-4"}
STRIKERS = dict.fromkeys(("F1", "F2", "F3"), "FW-I-14")


def test_3_3_a_level_0_keeper_is_legal_only_where_the_club_has_no_better():
    assert away(lineup(), having(G="GK-A-0", **WEAK_GOAL, **STRIKERS))[0] == []
    assert away(lineup(), having(G="GK-A-0", X="GK-I-7", **WEAK_GOAL, **STRIKERS))[0] == ["3.3"]


def test_3_3_the_outfield_setting_leaves_the_keeper_out():
    own = having(G="GK-A-0", X="GK-I-7", **WEAK_GOAL, **STRIKERS)
    broken, sheet = away(lineup(), own, balance_lines="outfield")
    assert (broken, sheet.strength.total) == ([], (0, 0, 14, 14, 42))


TOP_HEAVY = {"D1": "DF-I-10", "D2": "DF-I-10", "D3": "DF-I-10", "D4": "DF-I-13"}


def test_3_3_one_change_mends_a_team_where_one_is_enough():
    broken, sheet = away(lineup(), having(**TOP_HEAVY))
    # A move out of DF loses one level whoever makes it, so it goes by name.
    assert (broken, sheet.ntb) == (["3.3"], True)
    assert places(sheet) == {pick.player: pick.position for pick in lineup(D1="MF").picks}


def test_3_3_the_finding_names_rule_cell_and_repair():
    order = LineupOrder(lineup().picks, place=Place("a.xlsx", "Orders", "K14"))
    finding = judge(briefing(having(**TOP_HEAVY)), orders(order, order)).findings[0]
    assert str(finding) == (
        "Match 1, a.xlsx, sheet Orders, cell K14: DF (43) is more than three times GK/SW (14), "
        "rule 3.3. Instead, D1 moves to MF."
    )


def test_3_3_holds_before_extras_even_if_they_would_mend_it():
    assert away(lineup(gpp={"GK": 2}), having(**TOP_HEAVY))[0] == ["3.3"]


def test_3_3_after_extras_home_points_move_to_the_weakest_line():
    judgement, sheet = at_home(lineup(home={"DF": 7}), having(**TOP_HEAVY | {"D4": "DF-I-10"}))
    assert errors(judgement) == ["3.3"]
    assert (sheet.strength.total.df, sum(sheet.strength.extras.home)) == (42, 7)


def test_3_3_after_extras_gpp_go_before_hardness():
    own = having(**TOP_HEAVY | {"D4": "DF-I-9"})
    _, sheet = away(lineup(gpp={"DF": 3}, hardness={"DF": 4}), own)
    assert (sheet.strength.extras.gpp.df, sheet.strength.extras.hardness.df) == (0, 3)


def test_3_3_with_no_legal_line_up_the_strong_lines_are_capped():
    own = club(
        players=squad(
            {name: f"{at[:2]}-I-1" for name, at in ELEVEN.items()}, G="GK-I-10", F3="SW-I-1"
        )
    )
    _, sheet = away(lineup(F3="SW"), own)
    # The weakest line is 2, so GK/SW counts for 6: the SW is cut, then the keeper.
    assert sheet.strength.total == (3, 0, 4, 3, 2)


def test_3_3_the_cap_setting_caps_instead_of_rearranging():
    broken, sheet = away(lineup(), having(**TOP_HEAVY), balance_repair="cap")
    assert (broken, sheet.strength.total, sheet.ntb) == (["3.3"], (7, 0, 42, 15, 15), True)


def test_3_3_the_cap_setting_still_rearranges_where_a_line_is_0():
    own = having(F1="FW-A-0", F2="FW-A-0", F3="FW-A-0")
    assert away(lineup(), own, balance_repair="cap")[1].strength.total.fw > 0


def test_3_5_offside_is_played_only_when_written():
    assert [away(lineup(offside=x))[1].strength.offside for x in (True, False)] == [True, False]


def test_3_5_with_a_sweeper_the_trap_is_off():
    broken, sheet = away(lineup(offside=True, D4="SW"))
    assert (broken, sheet.strength.offside, sheet.strength.total.sw) == (["3.5"], False, 2)


def test_3_7c_hardness_goes_to_the_line_and_not_to_its_players():
    broken, sheet = away(lineup(hardness={"MF": 7, "FW": 3}))
    assert (broken, sheet.strength.total) == ([], (7, 0, 20, 22, 18))
    assert {on.level for on in sheet.players} == {5, 7}


def test_3_7_hardness_over_10_is_trimmed_from_the_strongest_line():
    broken, sheet = away(lineup(hardness={"DF": 6, "FW": 6}))
    assert (broken, sheet.strength.extras.hardness) == (["3.7"], Lines(df=4, fw=6))


@pytest.mark.parametrize(("extra", "rule"), [("hardness", "3.7"), ("gpp", "3.8")])
class TestOnKeeperAndSweeper:
    def test_3_7_and_3_8_two_points_give_a_level(self, extra, rule):
        broken, sheet = away(lineup(D4="SW", **{extra: {"GK": 4, "SW": 2}}))
        assert (broken, sheet.strength.total[:2]) == ([], (9, 3))

    def test_3_8_an_odd_point_is_void(self, extra, rule):
        broken, sheet = away(lineup(**{extra: {"GK": 3}}))
        assert (broken, getattr(sheet.strength.extras, extra).gk) == ([rule], 2)

    def test_3_7b_no_level_above_10(self, extra, rule):
        broken, sheet = away(lineup(**{extra: {"GK": 8}}))
        assert (broken, sheet.strength.total.gk) == ([rule], 10)

    def test_3_4_no_points_for_an_absent_sweeper(self, extra, rule):
        broken, sheet = away(lineup(**{extra: {"SW": 2}}))
        assert (broken, sheet.strength.total.sw) == ([rule], 0)

    def test_7_5_a_keeper_above_10_keeps_his_level_and_takes_none(self, extra, rule):
        broken, sheet = away(lineup(**{extra: {"GK": 2}}), having(G="GK-I-11"))
        assert (broken, sheet.strength.total.gk) == ([rule], 11)


def test_3_8_one_gpp_and_one_hardness_do_not_make_a_pair():
    assert away(lineup(gpp={"GK": 1}, hardness={"GK": 1}))[0] == ["3.8", "3.7"]


def test_3_8_at_most_10_gpp_in_a_match():
    broken, sheet = away(lineup(gpp={"FW": 10**9}))
    assert ("3.8" in broken, sheet.strength.extras.gpp.fw) == (True, 10)


def test_3_8_gpp_are_spent_in_match_order_and_trimmed_points_cost_nothing():
    brief, both = briefing(club(gpp=12)), orders(lineup(gpp={"FW": 11}), lineup(gpp={"MF": 5}))
    day = field_teams(brief.club, both, brief, Log())
    assert [sum(sheet.strength.extras.gpp) for sheet in day.sheets.values()] == [10, 2]
    assert day.club.gpp == 0


def test_3_9_the_home_team_has_7_points_for_its_outfield_lines():
    judgement, sheet = at_home(lineup(home={"DF": 2, "FW": 5}))
    assert (judgement.findings, sheet.strength.total) == ((), (7, 0, 22, 15, 20))
    assert errors(at_home(lineup(home={"FW": 8}))[0]) == ["3.9"]
    assert errors(at_home(lineup(home={"GK": 2, "FW": 5}))[0]) == ["3.9"]
    assert away(lineup(home={"FW": 1}))[0] == ["3.9"]


def test_3_9_a_cup_team_has_4():
    def cup(points):
        return errors(
            judge(briefing(cup=True), orders(lineup(), lineup(), lineup(home={"FW": points})))
        )

    assert (cup(4), cup(5)) == ([], ["3.9"])


def test_3_9_unplaced_home_points_are_lost_with_a_warning():
    judgement, sheet = at_home(lineup(home={"FW": 3}))
    assert (errors(judgement), warnings(judgement)) == ([], ["3.9"])
    assert sum(sheet.strength.extras.home) == 3


def test_3_10_a_kicker_who_misses_a_match_leaves_all_penalties_to_the_keeper():
    brief, log = briefing(having(X="FW-I-5")), Log()
    day = field_teams(
        brief.club, orders(lineup(), lineup(F1=None, X="FW"), kicker=["F1"]), brief, log
    )
    assert [sheet.kicker for sheet in day.sheets.values()] == ["", ""]
    assert (day.club.kicker, "3.10" in warnings(log)) == ("F1", True)


def test_3_10_the_last_kicker_named_stays_in_charge():
    assert at_home(lineup(), club(kicker="M2"))[1].kicker == "M2"


def test_3_10_of_two_kickers_the_first_stands():
    brief, log = briefing(), Log()
    day = field_teams(brief.club, orders(lineup(), lineup(), kicker=["F2", "F1"]), brief, log)
    assert (day.club.kicker, errors(log)) == ("F2", ["3.10"])


def test_4_4_a_super_apprentice_cannot_play():
    broken, sheet = away(lineup(F3=None, X="FW"), having(X="FW-SA-9"))
    assert ("4.4" in broken, "X" in places(sheet)) == (True, False)


def test_all_faults_of_a_form_are_reported_together():
    twice = LineupOrder((*lineup().picks, Pick("D1", FW)))
    given = orders(lineup(D4="SW", offside=True, gpp={"GK": 1}), twice, coach=["G"], sell=["F1"])
    assert sorted(errors(judge(briefing(), given))) == ["2.3", "2.3", "3.5", "3.8", "4.1"]


def test_2_3_in_a_repair_a_sweeper_counts_for_his_level_and_no_more():
    assert "X" not in places(away(lineup(X="SW"), having(X="SW-I-3"))[1])
    assert "Y" in places(away(lineup(D4=None), having(X="SW-I-4", Y="DF-II-7"))[1])


@pytest.mark.parametrize(("offside", "position"), [(True, "DF"), (False, "SW")])
def test_3_5_a_sweeper_brought_in_does_not_spoil_the_trap(offside, position):
    _, sheet = away(lineup(D4=None, offside=offside), having(X="SW-I-8"))
    assert (places(sheet)["X"], sheet.strength.offside) == (position, offside)


def test_3_3_no_ntb_mark_where_only_the_filling_up_broke_the_balance():
    own = having(G="GK-I-3", D4="DF-II-3", M3=player("M3", "MF-II-5", ban=1), X="DF-II-7")
    broken, sheet = away(lineup(), own)
    assert ("3.3" in broken, sheet.ntb) == (False, False)


def test_a_fault_that_an_earlier_repair_mends_is_only_a_warning():
    given = orders(lineup(gpp={"FW": 15}, home={"MF": 7}), lineup(gpp={"FW": 10}))
    judgement = judge(briefing(club(gpp=20)), given)
    assert (errors(judgement), warnings(judgement)) == (["3.8"], ["3.8"])
