"""§3.2, §3.4 and §3.5, and the exact odds that follow from them."""

import pytest

from tests.support.builders import strength
from united_xl.model.settings import Settings
from united_xl.rules.match import shots
from united_xl.rules.match.odds import exact_odds

RULES = Settings()
X, Y = strength("5-0-18-10-22"), strength("10-0-17-16-7")


def test_3_2a_forwards_get_their_surplus_over_the_defence():
    assert (shots.attack_shots(X, Y, RULES), shots.attack_shots(Y, X, RULES)) == (5, 0)


def test_3_2b_midfield_gets_half_its_surplus_rounded_up():
    assert (shots.midfield_shots(X, Y, RULES), shots.midfield_shots(Y, X, RULES)) == (0, 3)
    assert shots.midfield_shots(strength("5-0-9-15-9"), X, RULES) == 3


def test_3_2c_defence_gets_a_quarter_of_its_surplus_rounded_up():
    assert shots.defence_shots(X, Y, RULES) == 3
    assert shots.defence_shots(strength("5-0-8-9-9"), Y, RULES) == 1


def test_3_4_the_sweeper_joins_the_defence_against_forwards():
    assert shots.attack_shots(X, strength("10-4-17-16-7"), RULES) == 1


def test_3_4_the_sweeper_makes_no_shots_for_the_defence():
    assert shots.defence_shots(strength("5-9-7-10-22"), Y, RULES) == 0


def test_3_4ab_one_chance_in_six_passes_sweeper_10_and_keeper_7():
    assert shots.goal_chance(strength("7-10-9-9-9"), RULES) == pytest.approx(1 / 6)


def test_3_5_offside_halves_forward_shots_rounded_up():
    assert shots.attack_shots(X, strength("10-o-17-16-7"), RULES) == 3


def test_3_5_offside_doubles_the_rounded_midfield_shots():
    assert shots.midfield_shots(strength("5-0-9-15-9"), strength("5-o-18-10-22"), RULES) == 6


def test_3_7_keeper_9_stops_45_in_100_penalties():
    assert shots.penalty_percent(9, RULES) == 55


@pytest.mark.parametrize(
    ("a", "b", "hardness", "expected_shots", "chances"),
    [
        ("5-0-18-10-22", "10-0-17-16-7", 0, (8, 3), (0.445702, 0.255359, 0.298939)),
        ("5-0-18-10-22", "10-o-17-16-7", 0, (6, 3), (0.291986, 0.270757, 0.437258)),
        ("5-o-18-10-22", "10-0-17-16-7", 0, (8, 6), (0.118061, 0.143766, 0.738174)),
        ("7-5-20-15-30", "6-8-14-20-19", 0, (9, 3), (0.712533, 0.181448, 0.106018)),
        ("8-0-16-25-16", "8-o-16-20-16", 0, (6, 0), (0.965185, 0.034815, 0)),
        ("9-0-20-20-20", "9-0-20-20-20", 6, (0, 0), (0.287818, 0.712182, 0)),
    ],
)
def test_exact_odds_to_six_places(a, b, hardness, expected_shots, chances):
    odds = exact_odds(strength(a), strength(b, hardness), RULES)
    assert odds.shots == expected_shots
    assert tuple(round(p, 6) for p in (odds.win, odds.draw, odds.loss)) == chances


def test_expected_goals_are_shots_times_chance_plus_penalties():
    odds = exact_odds(X, strength("10-0-17-16-7", hardness=4), RULES)
    assert odds.goals == pytest.approx((8 * 4 / 14 + 0.4 * 0.5, 3 * 9 / 14))


def test_odds_of_an_absurdly_one_sided_match_still_add_up():
    odds = exact_odds(strength("5-0-500-500-500"), strength("13-o-0-0-0"), RULES)
    assert odds.win + odds.draw + odds.loss == pytest.approx(1)
