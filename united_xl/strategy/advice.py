"""The best line-up for one of a club's coming matches, from its briefing alone."""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.briefing import Briefing, Venue
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.model.team import Extra, Strength
from united_xl.rules.house.golden_minutes import MATCH_LENGTH
from united_xl.rules.judge import as_ordered
from united_xl.rules.lineup.matchday import verdicts
from united_xl.rules.lineup.verdict import Verdict
from united_xl.strategy.lineup.opponents import ordinary_teams
from united_xl.strategy.lineup.search import Budget, Plan, best_lineup

_THEIR_VENUE = {Venue.HOME: Venue.AWAY, Venue.AWAY: Venue.HOME, Venue.NEUTRAL: Venue.NEUTRAL}


def suggestions(briefing: Briefing) -> dict[Slot, Plan]:
    """A line-up for each match, against ordinary teams, with home points as its only extras.

    They are legal together, for the squad as it stands. A match that has no legal line-up is left
    out.
    """
    plans: dict[Slot, Plan] = {}
    for match in briefing.matches:
        orders = Orders(lineups={slot: plan.order for slot, plan in plans.items()})
        if plan := advise(before_match(briefing, orders, match.slot)):
            plans[match.slot] = plan
    return plans


def before_match(briefing: Briefing, orders: Orders, slot: Slot) -> Verdict:
    """Who can play and what can be spent, after the coaching, the sales and the earlier matches."""
    others = {at: order for at, order in orders.lineups.items() if at is not slot}
    orders = replace(orders, lineups=others)
    return verdicts(as_ordered(briefing, orders), orders, briefing)[slot]


def advise(
    match: Verdict, against: Sequence[Strength] = (), gpp: int = 0, hardness: int = 0
) -> Plan | None:
    """Against ordinary teams if none is given. It spends no more than the rules allow."""
    opponents = against or ordinary_teams(match.choice, their_home_points(match))
    ours, theirs = (minutes / MATCH_LENGTH for minutes in match.occasion.match.golden_minutes)
    return best_lineup(match.choice, opponents, budget(match, gpp, hardness), golden=(ours, theirs))


def budget(match: Verdict, gpp: int, hardness: int) -> Budget:
    limits = match.allowance.limits
    return Budget(
        limits[Extra.HOME], min(gpp, limits[Extra.GPP]), min(hardness, limits[Extra.HARDNESS])
    )


def their_home_points(match: Verdict) -> int:
    return match.occasion.briefing.home_points(_THEIR_VENUE[match.occasion.match.venue])
