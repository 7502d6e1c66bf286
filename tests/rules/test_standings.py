"""Fixtures, tables and movement between divisions (§3.11, §7.3)."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from tests.support.builders import league
from united_xl.model.league import Fixture
from united_xl.model.movement import movement_table
from united_xl.model.notation import Slot
from united_xl.rules.season.standings import tables


def table(*results, draw="ABCDEF"):
    made = league()
    fixtures = (Fixture(1, Slot.FIRST, r[0], r[1], (int(r[3]), int(r[5]))) for r in results)
    made = made.with_clubs(replace(c, draw=draw.index(c.name) + 1) for c in made.clubs)
    return tables(replace(made, fixtures=tuple(fixtures)))[1]


def order(*results, **values):
    return "".join(row.club for row in table(*results, **values))


@pytest.mark.parametrize("size", range(6, 21, 2))
def test_3_1_a_double_round_robin_with_a_home_and_an_away_match_each_session(size):
    made = league(size=size)
    names = [club.name for club in made.clubs]
    assert sorted(f.clubs for f in made.fixtures) == sorted(permutations(names, 2))
    for session in range(1, size):
        own = [f for f in made.fixtures if f.session == session]
        assert sorted(f.home for f in own) == sorted(f.away for f in own) == names
        assert sorted(c for f in own if f.slot is Slot.FIRST for c in f.clubs) == names


def test_3_11_two_points_for_a_win_and_one_for_a_draw():
    top = table("FA 3-1", "BF 2-2", "FC 0-1", "FD 1-0")[0]
    assert (top.club, top.played, top.won, top.drawn, top.lost) == ("F", 4, 2, 1, 1)
    assert (top.scored, top.conceded, top.points) == (6, 4, 5)


def test_7_3_level_clubs_go_by_difference_then_goals():
    assert order("AD 1-0", "BE 3-2", "CF 2-0")[:3] == "CBA"


def test_7_3_then_by_their_own_matches():
    assert order("BA 1-0", "AC 1-0", "DB 1-0")[1:3] == "BA"


def test_7_3_then_by_the_stored_draw():
    assert order("AB 1-1", draw="FEDCBA") == "BAFEDC"


def test_7_3_the_rulebooks_promotion_and_relegation():
    moves = movement_table("standard", 5, 12)
    places = {d: [moves.get((d, place), d) for place in range(1, 13)] for d in range(1, 6)}
    assert places == {
        1: [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3],
        2: [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4],
        3: [1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5],
        4: [2, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 5],
        5: [3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5],
    }


@pytest.mark.parametrize(("size", "moving"), [(6, 1), (8, 2), (10, 2), (12, 3), (20, 3)])
def test_7_3_other_shapes_move_three_or_a_quarter(size, moving):
    assert Counter(movement_table("standard", 2, size).values()) == {1: moving, 2: moving}


@pytest.mark.parametrize("text", ["1:6>2", "1:7>2 2:1>1", "1:6>3 3:1>1", "up", "1:6>2 1:6>2"])
def test_7_3_a_movement_table_must_keep_the_sizes(text):
    with pytest.raises(ValueError, match=r"would leave|outside|should be|twice"):
        movement_table(text, 2, 6)
