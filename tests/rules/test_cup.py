"""The cup (§6.1) and its income (§5.2)."""

from dataclasses import replace

import pytest

from tests.support.builders import (
    alphabet_wins,
    club,
    events,
    league,
    lineup,
    orders,
    player,
    squad,
    with_scores,
)
from united_xl.model.events import LedgerLine, Match
from united_xl.model.league import Fixture
from united_xl.model.notation import Slot
from united_xl.rules.founding import complete
from united_xl.rules.season import cup
from united_xl.rules.session import play_session


@pytest.mark.parametrize(
    ("divisions", "size", "first", "final", "entrants", "byes"),
    [(5, 12, 5, 10, 60, 4), (1, 6, 2, 4, 6, 2), (2, 6, 2, 4, 8, 0), (2, 8, 3, 6, 16, 0)],
)
def test_6_1_the_bracket_is_the_next_power_of_two(divisions, size, first, final, entrants, byes):
    plan = cup.plan(league(divisions=divisions, size=size))
    assert (plan.first, plan.final, plan.entrants, plan.byes) == (first, final, entrants, byes)


def test_6_1_the_highest_clubs_get_the_byes_and_join_the_winners():
    made = complete(with_scores(league(session=2), alphabet_wins))
    top = [standing for standing in "ABCDEF" if standing in cup.byes(made)]
    assert top == sorted(best_two(made))
    after = play_session(made, {}).league
    second_round = {name for tie in cup.ties(after, 3) for name in tie.clubs}
    assert second_round == {*top, *(tie.winner for tie in cup.ties(after, 2))}


def best_two(made):
    wins = [min(fixture.clubs) for fixture in made.fixtures if fixture.score]
    return sorted("ABCDEF", key=lambda name: (-wins.count(name), made.club(name).draw))[:2]


def test_6_1_in_a_short_season_only_the_highest_clubs_enter():
    made = complete(with_scores(league(divisions=2, session=2), alphabet_wins))
    entrants = {name for tie in cup.ties(made) for name in tie.clubs}
    assert len(entrants) == 8
    assert entrants > set("ABCDEF")


def tie(a, b, *clubs):
    made = league(*clubs, session=4)
    made = replace(made, fixtures=(*made.fixtures, Fixture(4, Slot.CUP, "A", "B")))
    return play_session(
        made, {"A": orders(lineup(), lineup(), a), "B": orders(lineup(), lineup(), b)}
    )


def cup_income(outcome, name):
    return [e.amount for e in events(outcome, LedgerLine) if e.club == name and e.rule == "5.2"]


# Lines of 14, 15, 15 and 15: two such teams have no shots, so they draw.
EVEN = squad(D4=player("D4", "DF-II-0"))


def test_5_2_a_cup_win_pays_40_kfl_and_1_vp():
    weak = squad(G="GK-A-0", D4="DF-II-0")
    outcome = tie(lineup(home={"FW": 4}), lineup(), club("A", EVEN), club("B", weak))
    assert (cup.winner(outcome.league), cup.losers(outcome.league, 4)) == ("A", ["B"])
    assert (cup_income(outcome, "A"), cup_income(outcome, "B")) == ([40, 1], [])


def test_5_2_a_drawn_tie_pays_both_for_a_draw_and_its_replay_nothing():
    outcome = tie(lineup(), lineup(), club("A", EVEN), club("B", EVEN))
    assert cup_income(outcome, "A") == cup_income(outcome, "B") == [20, 0.5]


def test_6_1_a_replay_has_the_same_players_and_offside_and_no_extras():
    team = lineup(D4="MF", offside=True, home={"MF": 4}, gpp={"MF": 2})
    outcome = tie(team, team, club("A", EVEN), club("B", EVEN))
    first, replay = (m for m in events(outcome, Match) if not m.fixture.slot.is_league)
    assert (replay.fixture.slot, replay.home.sheet.players) == (
        Slot.REPLAY,
        first.home.sheet.players,
    )
    assert (replay.home.sheet.strength.total.mf, replay.home.sheet.strength.offside) == (15, True)
    assert first.fixture.winner == replay.fixture.winner != ""
    own = outcome.league.club("A")
    assert (own.gpp, own.player("D4").practice) == (28, {"MF": 1})


def test_7_5_cup_goals_do_not_count_for_the_topscorer_list():
    weak = squad(G="GK-A-0", D4="DF-II-0")
    outcome = tie(lineup(home={"FW": 4}), lineup(), club("A", EVEN), club("B", weak))
    results = [
        f for f in outcome.league.fixtures if f.score and "A" in f.clubs and f.slot.is_league
    ]
    league_goals = sum(f.score[f.clubs.index("A")] for f in results)
    assert sum(p.goals for p in outcome.league.club("A").players) == league_goals
