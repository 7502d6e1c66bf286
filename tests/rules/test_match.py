"""What the dice do in a match, at the rulebook's rates, each within four standard errors."""

from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

from tests.support.builders import club, league, strength
from united_xl.model.events import Happening
from united_xl.model.league import Fixture
from united_xl.model.notation import DF, FW, GK, MF, SW, Slot
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Fielded, Lines, TeamSheet
from united_xl.rules.match.odds import match_odds
from united_xl.rules.match.play import play_match, rolls_of

MATCHES = 3000
PLACES = [GK, SW, DF, DF, DF, MF, MF, MF, FW, FW, FW]


def sheet(name, totals, hardness=0, forwards=(1, 3, 6), **values):
    levels = [5] * 8 + list(forwards)
    players = (Fielded(f"{at}{n}", at, levels[n]) for n, at in enumerate(PLACES))
    return TeamSheet(name, tuple(players), strength(totals, hardness), **values)


def many(home, away, slot=Slot.FIRST, count=MATCHES, base=None):
    base, fixture = base or league(), Fixture(1, slot, home.club, away.club)
    return [play_match(replace(base, seed=str(n)), fixture, home, away) for n in range(count)]


def tally(matches, side, what):
    incidents = (i for match in matches for i in getattr(match, side).incidents)
    return Counter(incident.player for incident in incidents if incident.what is what)


def assert_rate(hits, tries, chance):
    assert hits / tries == pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / tries))


@pytest.fixture(scope="module")
def attacks():
    return many(sheet("A", "5-0-10-10-26"), sheet("B", "7-10-10-10-10"))


@pytest.fixture(scope="module")
def brawls():
    return many(sheet("A", "9-0-20-20-20", kicker="MF5"), sheet("B", "9-0-20-20-20", hardness=6))


def test_3_4_one_shot_in_six_beats_sweeper_10_and_keeper_7(attacks):
    assert {match.fixture.shots for match in attacks} == {(6, 0)}
    assert_rate(sum(match.fixture.score[0] for match in attacks), 6 * MATCHES, 1 / 6)


def test_3_2_a_shot_must_roll_higher_than_the_keeper_on_14():
    matches = many(sheet("A", "5-0-10-10-20"), sheet("B", "10-0-10-10-10"), count=1000)
    assert_rate(sum(match.fixture.score[0] for match in matches), 10 * 1000, 4 / 14)


def test_3_2_scorers_come_from_the_shooting_line_in_proportion_to_level(attacks):
    goals = tally(attacks, "home", Happening.GOAL)
    assert set(goals) == {"FW8", "FW9", "FW10"}
    for name, share in (("FW8", 0.1), ("FW9", 0.3), ("FW10", 0.6)):
        assert_rate(goals[name], goals.total(), share)


@pytest.mark.parametrize(("levels", "scorers"), [((0, 0, 0), 3), ((0, 0, 1), 1)])
def test_3_2_a_level_0_player_scores_only_in_a_line_of_his_like(levels, scorers):
    matches = many(sheet("A", "5-0-0-0-9", forwards=levels), sheet("B", "0-0-0-0-0"), count=20)
    assert len(tally(matches, "home", Happening.GOAL)) == scorers


def test_3_2_incidents_have_minutes_in_order(attacks):
    minutes = [[incident.minute for incident in match.home.incidents] for match in attacks]
    assert all(own == sorted(own) for own in minutes)
    assert {minute for own in minutes for minute in own} == set(range(1, 91))


def test_3_7d_hardness_6_gives_24_in_100_yellow_and_6_red(brawls):
    assert_rate(tally(brawls, "away", Happening.YELLOW).total(), 10 * MATCHES, 0.24)
    assert_rate(tally(brawls, "away", Happening.RED).total(), 10 * MATCHES, 0.06)
    assert not tally(brawls, "home", Happening.YELLOW)


def test_3_7_hardness_6_injures_3_in_100_opponents(brawls):
    assert_rate(tally(brawls, "home", Happening.INJURY).total(), 10 * MATCHES, 0.03)
    assert not tally(brawls, "away", Happening.INJURY)


def test_3_7_each_hardness_point_is_a_tenth_of_a_penalty(brawls):
    scored = tally(brawls, "home", Happening.PENALTY_GOAL).total()
    taken = scored + tally(brawls, "home", Happening.PENALTY_MISSED).total()
    assert_rate(taken, 6 * MATCHES, 0.1)
    assert_rate(scored, taken, 0.55)
    assert max(match.fixture.score[0] for match in brawls) > 1


def test_3_7a_a_keeper_is_never_injured_and_without_hardness_never_booked(brawls):
    assert "GK0" not in tally(brawls, "home", Happening.INJURY)
    assert "GK0" not in tally(brawls, "away", Happening.YELLOW) + tally(
        brawls, "away", Happening.RED
    )


def test_3_7a_a_keeper_with_hardness_runs_the_whole_teams_risk():
    hard = replace(strength("9-0-20-20-20"), extras=Extras(hardness=Lines(gk=2, mf=4)))
    matches = many(
        sheet("A", "9-0-20-20-20"), replace(sheet("B", "0-0-0-0-0"), strength=hard), count=800
    )
    assert_rate(tally(matches, "away", Happening.YELLOW)["GK0"], 800, 0.24)


def test_3_10_the_kicker_takes_the_penalties_or_else_the_keeper(brawls):
    assert set(tally(brawls, "home", Happening.PENALTY_GOAL)) == {"MF5"}
    matches = many(sheet("A", "9-0-9-9-9"), sheet("B", "9-9-9-9-9", hardness=10), count=30)
    assert set(tally(matches, "home", Happening.PENALTY_GOAL)) == {"GK0"}


def assert_as_the_odds_say(matches, settings):
    odds, scores = match_odds(matches[0], settings), [match.fixture.score for match in matches]
    assert_rate(sum(a > b for a, b in scores), len(scores), odds.win)
    assert_rate(sum(a == b for a, b in scores), len(scores), odds.draw)
    assert_rate(sum(a < b for a, b in scores), len(scores), odds.loss)


def test_results_come_as_often_as_the_exact_odds_say():
    matches = many(sheet("A", "7-5-20-15-30", hardness=5), sheet("B", "6-o-24-20-29", hardness=2))
    assert_as_the_odds_say(matches, Settings())


def test_golden_minutes_cost_the_lower_club_its_share_of_shots_and_the_odds_know_it():
    settings = Settings(golden_minutes=True, golden_minutes_divisor=4)
    base = league(divisions=2, settings=settings)
    matches = many(sheet("G", "7-0-10-10-14"), sheet("A", "7-0-10-10-13"), Slot.CUP, base=base)
    assert_rate(sum(match.fixture.score[0] for match in matches), 4 * MATCHES, 0.5 * 0.75)
    assert_rate(sum(match.fixture.score[1] for match in matches), 3 * MATCHES, 0.5)
    assert all(i.minute % 4 for match in matches for i in match.home.incidents)
    assert_as_the_odds_say(matches, settings)


def test_6_1_a_drawn_replay_goes_to_five_kicks_each_and_then_sudden_death():
    matches = many(sheet("A", "8-0-9-9-9"), sheet("B", "8-0-9-9-9"), Slot.REPLAY, count=300)
    for match in matches:
        home, away = match.shootout
        assert match.fixture.winner == ("A" if home > away else "B")
        assert match.fixture.score == (0, 0)
        assert max(home, away) <= 5 or abs(home - away) == 1
    assert any(max(match.shootout) > 5 for match in matches)


def test_6_1_between_two_level_0_keepers_lots_are_drawn():
    matches = many(sheet("A", "0-0-9-9-9"), sheet("B", "0-0-9-9-9"), Slot.REPLAY, count=20)
    assert {match.fixture.winner for match in matches} == {"A", "B"}


def test_the_rolls_of_a_match_account_for_its_score():
    base, fixture = league(club("A")), Fixture(1, Slot.FIRST, "A", "B")
    match = play_match(base, fixture, sheet("A", "5-0-10-10-30"), sheet("B", "7-0-10-10-10"))
    shots = [roll for roll in rolls_of(base, match) if roll.sides == 14]
    assert len(shots) == 20
    assert sum(roll.value > 7 for roll in shots) == match.fixture.score[0]
