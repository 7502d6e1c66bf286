"""Any orders at all end in played matches and balanced books."""

from random import Random

import pytest

from tests.support.builders import after, events
from tests.support.invariants import check_outcomes, check_session
from united_xl.model import orders as o
from united_xl.model.events import Match, Route, Transfer
from united_xl.model.notation import POSITIONS, Slot, in_order
from united_xl.model.team import Extra
from united_xl.rules.briefing import briefings
from united_xl.rules.judge import judge
from united_xl.rules.lineup.verdict import TOPIC
from united_xl.rules.session import play_session

SLOTS = [Slot.FIRST, Slot.SECOND, Slot.CUP, Slot.SUPER_CUP]


def nonsense(club, league, random):
    pick = random.choice

    def some(make, most):
        return tuple(make() for _ in range(random.randint(0, most)))

    def name():
        return pick([*club.names, "Kid", "Nobody", ""])

    def number():
        return pick([1, 1, 2, 2, 3, 4, 7, 11, 500, 10**12])

    def lineup():
        picks = some(lambda: o.Pick(name(), pick(POSITIONS)), 16)
        boosts = some(lambda: o.Boost(pick(list(Extra)), pick(POSITIONS), number()), 5)
        return o.LineupOrder(picks, boosts, random.random() < 0.3)

    def condition():
        return o.Condition(pick(list(o.Clause)), number())

    other = pick(league.clubs)
    return o.Orders(
        discoveries=some(
            lambda: o.Discovery(
                name() or "Kid", in_order(random.sample(POSITIONS, pick((1, 1, 2))))
            ),
            3,
        ),
        coaching=some(lambda: o.Coaching(name(), number()), 5),
        sales=some(lambda: o.Named(name()), 4),
        scout=o.Scout(other.name, pick(SLOTS), pick(list(o.Currency))),
        lineups={slot: lineup() for slot in SLOTS if random.random() < 0.9},
        kickers=some(lambda: o.Named(name()), 2),
        deals=some(lambda: o.DealLine(other.name, pick([*o.Direction, None]), name(), None), 2),
        bids=some(lambda: o.Bid(number(), number(), name(), some(condition, 2)), 4),
        topscorer=o.Named(name()),
        keep=o.Named(name()),
        wishes=some(lambda: o.Wish(other.name, pick(other.names)), 2),
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_orders_end_in_a_played_match_and_check_foretells_the_run(seed):
    random, league = Random(seed), after(0, seed=str(seed), divisions=1, free_agency=seed == 1)
    for _ in range(14):
        given = {club.name: nonsense(club, league, random) for club in league.clubs[1:]}
        outcome = play_session(league, given)
        check_session(league, outcome)
        check_outcomes(given, outcome)
        for name, briefing in briefings(league).items():
            if name in given:
                foretold = judge(briefing, given[name]).findings
                repairs = [
                    f for f in outcome.findings if f.club == name and f.topic in TOPIC.values()
                ]
                assert set(repairs) <= set(foretold)
        if league.season == 1 and league.session == 1:
            # Every starting team has a legal line-up, so a club that keeps its players fields one.
            sellers = {sale.seller for sale in events(outcome, Transfer) if sale.route is Route.NL}
            sides = (side for match in events(outcome, Match) for side in (match.home, match.away))
            sheets = [side.sheet for side in sides if side.sheet.club not in sellers]
            assert sheets
            assert all(len(sheet.players) == 11 and not sheet.capped for sheet in sheets)
        league = outcome.league
