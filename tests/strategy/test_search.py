"""The search against a brute force that knows nothing of it, and against the engine's judgement."""

from functools import cache
from itertools import product
from random import Random
from statistics import fmean

import pytest

from tests.support import builders as b
from united_xl.model.briefing import Appointment, Venue
from united_xl.model.club import Player
from united_xl.model.notation import POSITIONS, Age, Slot, parse_positions
from united_xl.model.orders import LineupOrder, Orders, Pick
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Lines, Strength
from united_xl.rules.lineup import repair
from united_xl.rules.lineup.extras import Allowance, boosted, excesses
from united_xl.rules.lineup.matchday import field_teams
from united_xl.rules.lineup.selection import selection
from united_xl.rules.lineup.verdict import Occasion, judge_lineup
from united_xl.rules.log import Log
from united_xl.rules.match.odds import exact_odds
from united_xl.strategy.lineup.opponents import ordinary_teams
from united_xl.strategy.lineup.search import Budget, best_lineup

KINDS = ("DF", "DF", "MF", "MF", "FW", "FW", "SW", "GK", "GK/SW", "DF/MF", "MF/FW", "GK/SW/DF")


def random_club(random, size, top=10):
    players = []
    for number in range(size):
        kind = "GK" if number == 0 and random.random() < 0.85 else random.choice(KINDS)
        is_new = kind in POSITIONS and random.random() < 0.12
        age, level = (Age.A, 0) if is_new else (Age.I, random.randint(1, top))
        ban = int(random.random() < 0.05)
        players.append(Player(f"P{number}", parse_positions(kind), age, level, ban=ban))
    return b.club(players=players)


def random_settings(random, **fixed):
    choices = {
        "balance_ratio": (2, 3, 3, 4),
        "balance_lines": ("all", "all", "outfield"),
        "balance_gk_sw_weight": (1, 2),
        "out_of_position_loss": (0, 1, 1, 3),
        "sweeper_divisor": (2, 3),
        "extras_per_level": (1, 2, 2),
        "max_level": (6, 10),
        "attack_per_shot": (1, 2),
        "midfield_per_shot": (1, 2),
        "defence_per_shot": (2, 4),
        "offside_attack_divisor": (2, 3),
        "offside_midfield_factor": (1, 2),
        "keeper_die": (8, 14),
        "penalty_percent": (0, 10, 40),
        "points_win": (2, 3),
    }
    return Settings(**{key: random.choice(values) for key, values in choices.items()}, **fixed)


def random_opponent(random, longest):
    sweeper = random.choice(("0", "o", random.randint(1, 8)))
    lines = "-".join(str(random.randint(1, longest)) for _ in range(3))
    return b.strength(f"{random.randint(0, 9)}-{sweeper}-{lines}", random.choice((0, 0, 3)))


def spreads(most):
    return [Lines(*each) for each in product(range(most + 1), repeat=5) if sum(each) <= most]


def brute_force(choice, opponents, budget, golden=(0, 0), must_play=()):
    """The most points of every placing of every player and every point, by the rules' own tests."""
    settings = choice.settings

    @cache
    def points(total, hardness, offside):
        team = Strength(total, total, Extras(hardness=Lines(fw=hardness)), offside)
        odds = [exact_odds(team, them, settings, golden) for them in opponents]
        return fmean(o.win * settings.points_win + o.draw * settings.points_draw for o in odds)

    bare_teams = set()
    for places in product(*([None, *options] for options in choice.pool.values())):
        lineup = {name: at for name, at in zip(choice.pool, places, strict=True) if at}
        is_full = len(lineup) == choice.size and set(must_play) <= set(lineup)
        if is_full and choice.is_whole(lineup) and not choice.excess(lineup):
            bare_teams.add((choice.lines(lineup), "SW" in places))
    placings = product(spreads(budget.gpp), spreads(budget.hardness), spreads(budget.home))
    all_extras = [Extras(*each) for each in placings if not any(each[2][:2])]
    found = []
    for (bare, has_sweeper), extras in product(bare_teams, all_extras):
        total = boosted(bare, extras, settings)
        if not choice.balance.excess(total) and not any(
            excesses(bare, extras, Allowance({}, has_sweeper, settings))
        ):
            traps = [False] if has_sweeper else [False, True]
            found += (points(total, sum(extras.hardness), offside) for offside in traps)
    return max(found, default=None)


def assert_accepted(club, plan, settings, budget):
    """The engine finds no error, and fields exactly that team."""
    settings = settings.changed(
        {"home_points": budget.home, "max_gpp": budget.gpp, "max_hardness": budget.hardness}
    )
    match = Appointment(Slot.FIRST, "B", Venue.HOME)
    briefing = b.briefing(club, settings=settings, matches=(match,))
    assert not judge_lineup(plan.order, Occasion(briefing, match, club)).errors
    orders = Orders(lineups={Slot.FIRST: plan.order})
    sheet = field_teams(club, orders, briefing, Log()).sheets[Slot.FIRST]
    assert sheet.strength == plan.strength
    assert {p.name: p.position for p in sheet.players if not p.amateur} == plan.lineup


SMALL_BUDGETS = [(0, 0, 0), (3, 0, 0), (0, 3, 0), (0, 0, 2), (1, 2, 0), (0, 1, 1), (1, 0, 2)]


@pytest.mark.parametrize("seed", range(70))
def test_it_equals_a_brute_force_on_small_squads(seed):
    random = Random(seed)
    settings = random_settings(random, team_size=random.randint(4, 6), line_minimum=1)
    club = random_club(random, random.randint(3, 7), top=random.choice((3, 7, 11)))
    choice, budget = selection(club, {}, settings), Budget(*SMALL_BUDGETS[seed % 7])
    opponents = [random_opponent(random, 12) for _ in range(random.randint(1, 3))]
    options = {
        "golden": random.choice(((0, 0), (0, 0), (0.25, 0), (0, 0.25))),
        "must_play": [name for name in choice.pool if seed % 3 == 0 and random.random() < 0.3],
    }
    plan = best_lineup(choice, opponents, budget, **options)
    expected = brute_force(choice, opponents, budget, **options)
    if expected is None:
        assert plan is None
    else:
        assert plan.points == pytest.approx(expected, abs=1e-9)
        assert set(options["must_play"]) <= set(plan.lineup)
        assert_accepted(club, plan, settings, budget)


@pytest.mark.parametrize("seed", range(4))
def test_it_equals_a_brute_force_with_two_in_a_line(seed):
    random = Random(seed)
    settings = Settings(team_size=8)
    kinds = ("GK", "SW", "DF", "DF", "MF", "MF", "FW", "FW")
    club = b.club(
        players=[b.player(f"P{n}", f"{at}-I-{random.randint(2, 9)}") for n, at in enumerate(kinds)]
    )
    choice, opponents = selection(club, {}, settings), [random_opponent(random, 20)]
    plan = best_lineup(choice, opponents, Budget(home=2))
    assert plan.points == pytest.approx(brute_force(choice, opponents, Budget(home=2)), abs=1e-9)


@pytest.mark.parametrize("seed", range(40))
def test_the_engine_accepts_what_it_proposes_and_it_finds_a_team_if_the_repair_does(seed):
    random = Random(seed)
    settings = random_settings(random) if seed % 2 else Settings()
    club = random_club(random, random.choice((0, 5, 9, 11, 12, 14, 20, 30)))
    choice = selection(club, {}, settings)
    budget = Budget(random.choice((0, 4, 7)), random.randint(0, 10), random.choice((0, 0, 3)))
    plan = best_lineup(choice, ordinary_teams(choice, 7 - budget.home), budget)
    assert bool(plan) == bool(repair.balanced(repair.made_whole({}, choice), choice))
    if plan:
        assert_accepted(club, plan, settings, budget)
        assert plan.win + plan.draw + plan.loss == pytest.approx(1)


def best(players, against, **budget):
    choice = selection(b.club(players=players), {}, Settings())
    return best_lineup(choice, [b.strength(against)], Budget(**budget))


def test_a_squad_that_cannot_keep_three_to_one_has_no_plan():
    # GK/SW is at most 2 × (1 + 3), and nine players of 9 or 10 do not fit under 3 × 24.
    players = [b.player("G", "GK-I-1"), *(b.player(f"M{n}", "MF-I-10") for n in range(29))]
    assert best(players, "7-0-20-20-20", gpp=10) is None


def test_a_club_without_a_keeper_plays_ten_and_an_amateur():
    plan = best(b.squad(G=None), "7-0-15-15-15")
    assert (len(plan.lineup), plan.strength.total.gk) == (10, 0)


def test_gpp_and_hardness_that_gain_nothing_are_kept():
    # No shot passes a GK of 14, and the usual eleven concede none to lines of 5.
    plan = best(b.squad(), "14-0-5-5-5", gpp=10, hardness=10)
    assert (plan.points, plan.strength.extras) == (1, Extras())


def test_an_order_names_the_players_from_goal_to_attack():
    order = best(b.squad(), "14-0-5-5-5").order
    assert isinstance(order, LineupOrder)
    assert order.picks[0] == Pick("G", "GK")
    places = [POSITIONS.index(pick.position) for pick in order.picks]
    assert places == sorted(places)


def test_ordinary_teams_are_as_strong_as_the_club_and_have_their_home_points():
    teams = ordinary_teams(selection(b.club(), {}, Settings()), 7)
    assert {sum(team.total) for team in teams} == {7 + 10 * 5 + 7}
    assert teams[1].total == (7, 5, 13, 13, 26)
