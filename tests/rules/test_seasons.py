"""Whole seasons, played by the computer managers (§1)."""

from collections import Counter
from statistics import mean

import pytest

from tests.support.builders import events, played
from tests.support.invariants import check_session
from united_xl.model.events import Match, Moved, Nmr, ScoutReport, Transfer
from united_xl.model.team import Extra


@pytest.fixture(scope="module")
def season():
    return played(12, "1", 5, 12)


def all_events(turns, kind):
    return [event for _, _, outcome in turns for event in events(outcome, kind)]


def test_6_1_and_7_3_a_season_of_60_clubs(season):
    fixtures = [match.fixture for match in all_events(season, Match)]
    assert sum(fixture.slot.is_league for fixture in fixtures) == 660
    ties = Counter(fixture.session for fixture in fixtures if fixture.slot == "Cup")
    assert ties == {5: 28, 6: 16, 7: 8, 8: 4, 9: 2, 10: 1}
    moves = all_events(season, Moved)
    leaving = Counter(move.old_division for move in moves)
    assert leaving == Counter(move.new_division for move in moves) == {1: 4, 2: 7, 3: 8, 4: 7, 5: 4}
    assert (season[-1][2].league.season, season[-1][2].league.session) == (2, 1)
    for before, _, outcome in season:
        check_session(before, outcome)


def test_a_season_is_a_believable_game(season):
    scores = [match.fixture.score for match in all_events(season, Match)]
    assert 2.5 < mean(map(sum, scores)) < 4.2
    assert 0.15 < mean(home == away for home, away in scores) < 0.4
    assert len(all_events(season, Nmr)) / (11 * 60) == pytest.approx(0.05)


def test_the_computer_managers_use_every_kind_of_order_and_few_are_illegal(season):
    given = [own for _, orders, _ in season for own in orders.values()]
    lineups = [lineup for own in given for lineup in own.lineups.values()]
    assert {boost.extra for lineup in lineups for boost in lineup.boosts} == set(Extra)
    assert any(lineup.offside for lineup in lineups)
    assert len({c.clause for own in given for bid in own.bids for c in bid.conditions}) == 3
    assert all(
        any(getattr(own, kind) for own in given) for kind in ("discoveries", "coaching", "kickers")
    )
    assert {transfer.route for transfer in all_events(season, Transfer)} == {
        "NL",
        "Deal",
        "Auction",
    }
    assert all_events(season, ScoutReport)
    for _, _, outcome in season[:-1]:
        assert 1 <= len({f.club for f in outcome.findings if f.is_error}) <= 6


@pytest.mark.parametrize(("divisions", "size", "seasons"), [(2, 6, 6), (1, 20, 1), (3, 8, 1)])
def test_1_the_game_goes_on_season_after_season(divisions, size, seasons):
    turns = played(size * seasons, "2", divisions, size)
    for before, _, outcome in turns:
        check_session(before, outcome)
    assert turns[-1][2].league.season == seasons + 1
