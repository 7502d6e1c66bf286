"""A verdict's faults are kinds with values. The usual eleven has lines of 14, 20, 15 and 15."""

import pytest

from tests.support.builders import briefing, club, lineup, orders, player, squad
from united_xl.model.notation import FW, GK, MF, SW, Slot
from united_xl.model.team import Extra
from united_xl.rules.judge import judge
from united_xl.rules.lineup import faults as f

SQUAD = squad(Out=player("Out", "FW-II-5", ban=2), Both="GK/SW-I-7")


def faults(*lineups, slot=Slot.SECOND):
    """Match 2 is away, so it has no home points to place."""
    return judge(briefing(club(players=SQUAD)), orders(*lineups)).verdicts[slot].faults


@pytest.mark.parametrize(
    ("team", "expected"),
    [
        (lineup(), []),
        (None, [f.BlankMatch()]),
        (lineup(F3=None, Out="FW"), [f.Ineligible("Out", f.Bar.BANNED, 1)]),
        (lineup(F3=None), [f.WrongSize(10, 11)]),
        (lineup(D4=None, Both="GK"), [f.TooMany(GK, 2)]),
        (lineup(D4="SW", offside=True), [f.OffsideWithSweeper()]),
        (
            lineup(M1="DF", M2="FW"),
            [f.ThinLines((MF,), 2), f.Imbalance("DF", 24, "MF", 5, 3, follows=True)],
        ),
        (lineup(M1="DF", gpp={"DF": 7}), [f.Imbalance("DF", 31, "MF", 10, 3, with_extras=True)]),
        (lineup(gpp={"FW": 11}), [f.Excess(f.Limit.MATCH_TOTAL, Extra.GPP, FW, 1, 11, 10)]),
        (lineup(gpp={"GK": 3}), [f.Excess(f.Limit.WHOLE_LEVELS, Extra.GPP, GK, 1, 3, 2)]),
        (lineup(gpp={"GK": 8}), [f.Excess(f.Limit.TOP_LEVEL, Extra.GPP, GK, 2, 11, 10)]),
        (lineup(gpp={"SW": 2}), [f.Excess(f.Limit.NEEDS_A_SWEEPER, Extra.GPP, SW, 2)]),
    ],
)
def test_each_fault_has_its_kind_and_values(team, expected):
    assert faults(lineup(), team) == tuple(expected)


def test_a_gk_sw_who_began_in_goal_is_barred_from_the_field():
    first, *_ = faults(lineup(G=None, Both="GK"), lineup(D4=None, Both="SW"))
    assert (first, first.rule) == (f.Ineligible("Both", f.Bar.BEGAN_IN_GOAL), "3.6")


def test_unplaced_home_points_are_no_error():
    (fault,) = faults(lineup(home={"DF": 3}), slot=Slot.FIRST)
    assert (fault, f.is_error(fault)) == (f.UnplacedHomePoints(3, 7), False)
