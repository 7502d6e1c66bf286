"""Judging a club's orders as given, from that club's briefing alone.

This serves `check`, receipts and the order form's stored results, and it is what the form's
formulas are tested against.
"""

from dataclasses import dataclass, replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Coach
from united_xl.model.findings import Finding, Severity, Topic
from united_xl.model.notation import Slot
from united_xl.model.orders import Bid, Clause, Condition, OrderId, Orders, alternatives
from united_xl.rules.apprentices import discover
from united_xl.rules.close_season import reward_topscorer, turn_the_year
from united_xl.rules.coaching import coach, coach_as_ordered
from united_xl.rules.lineup.explanation import as_finding
from united_xl.rules.lineup.matchday import field_teams, verdicts
from united_xl.rules.lineup.verdict import TOPIC, Verdict
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market import auction, free_agents
from united_xl.rules.market.deal_side import Offer, check_prospects, offers
from united_xl.rules.market.non_league import sell
from united_xl.rules.market.transfer_list import offer_players
from united_xl.rules.press import send_to_press
from united_xl.rules.scouting import send_scout
from united_xl.rules.squad import check_squad
from united_xl.rules.turn import Step

NEVER_COUNTS = "The bid will not count."


@dataclass(frozen=True, slots=True)
class Judgement:
    findings: tuple[Finding, ...]
    club: Club  # as its orders leave it before the matches, with no VP spent on its behalf
    verdicts: dict[Slot, Verdict]


def judge(briefing: Briefing, orders: Orders) -> Judgement:
    club = as_ordered(briefing, orders)
    given = verdicts(club, orders, briefing)

    # What happens instead comes from a dry run of the club's own part of the session.
    log = Log(findings=list(orders.unreadable))
    ready = _before_the_matches(briefing, orders, coach, log)
    field_teams(ready, orders, briefing, log)
    deals = [offer for offer in offers(ready, orders, briefing, log) if offer.sound]
    check_prospects(ready, deals, briefing, log)
    _check_bids(ready, auction.valid_bids(ready, orders, briefing, log), deals, briefing, log)
    free_agents.check_choices(briefing, orders, log)
    offer_players(ready, orders, briefing, log)
    send_to_press(ready, orders, briefing, log)

    log.findings += _mended_by_chance(given, log.findings)
    return Judgement(tuple(log.findings), club, given)


def _mended_by_chance(given: dict[Slot, Verdict], foreseen: list[Finding]) -> list[Finding]:
    """The faults, as given, of line-ups that the dry run had no need to repair."""
    repaired = {finding.topic for finding in foreseen if finding.is_error}
    found, severity = [], Severity.ERROR
    action = "As things stand, the VP that you left unspent mend it."
    for slot, verdict in given.items():
        if TOPIC[slot] not in repaired:
            mended = (as_finding(fault, verdict, action) for fault in verdict.errors)
            found += [replace(finding, severity=severity) for finding in mended]
        elif verdict.errors:
            severity, action = Severity.WARNING, "The repair of an earlier match mends it."
    return found


def as_ordered(briefing: Briefing, orders: Orders) -> Club:
    """The club as its valid orders leave it when the matches begin."""
    return _before_the_matches(briefing, orders, coach_as_ordered, Log())


def _before_the_matches(briefing: Briefing, orders: Orders, coaching: Step[Club], log: Log) -> Club:
    club = replace(briefing.club, cash=briefing.club.cash + briefing.prizes)
    for step in (discover, reward_topscorer, coaching, sell):
        club = step(club, orders, briefing, log)
    club, _ = send_scout(club, orders, briefing, log)
    return turn_the_year(club, orders, briefing, log) if briefing.is_close_season else club


def _check_bids(
    club: Club, bids: dict[OrderId, Bid], deals: list[Offer], briefing: Briefing, log: Log
) -> None:
    """An error for a bid that cannot succeed, and a warning for one that may prove too dear."""
    plays_super_cup = briefing.is_close_season and briefing.matches
    super_cup = briefing.settings.prize_super_cup if plays_super_cup else 0
    at_best = club.cash + super_cup + sum(max(0, deal.income) for deal in deals)
    at_worst = club.cash + sum(min(0, deal.income) for deal in deals)
    coaches = {lot.number for lot in briefing.lots if isinstance(lot.offer, Coach)}
    spent: dict[int, int] = {}
    for key, bid in sorted(bids.items(), key=lambda item: item[1].lot):
        with log.voiding(club, key, bid.place, auction.VOID):
            what = f"The bid of {bid.amount} Kfl for lot {bid.lot}"
            if bid.amount > at_best:
                raise Illegal("5.4.3", f"{what} is more than the {at_best} that the club can have.")
            if bid.lot not in coaches and not any(deal.sells for deal in deals):
                check_squad(club, (), 1, briefing.settings)
            earlier = sum(kfl for lot, kfl in spent.items() if lot < bid.lot and lot not in coaches)
            causes = [_why_never(own, set(spent), at_best) for own in alternatives(bid.conditions)]
            if all(causes):
                cause = ", and ".join(dict.fromkeys(causes))
                message = f"The condition of the bid for lot {bid.lot} can never hold: {cause}."
                log.warn(club, Topic.BIDS, "5.4.3", message, NEVER_COUNTS, bid.place)
            elif bid.amount > at_worst - (0 if bid.conditions else earlier):
                action = "It is void if the club cannot pay when that lot comes up."
                log.warn(
                    club, Topic.BIDS, "5.4.3", f"{what} may prove too dear.", action, bid.place
                )
            spent[bid.lot] = max(spent.get(bid.lot, 0), bid.amount)


def _why_never(conditions: list[Condition], lots_bid_for: set[int], most_cash: int) -> str:
    """Why these hold together in no auction, or '' if they may (§5.4.3)."""
    won, lost, limits, cash = (
        {condition.number for condition in conditions if condition.clause is clause}
        for clause in (Clause.WON, Clause.LOST, Clause.BOUGHT_AT_MOST, Clause.CASH_AT_LEAST)
    )
    if both := won & lost:
        return f"lot {min(both)} cannot be both won and lost"
    if limits and len(won) > min(limits):
        return f"it asks to have won {len(won)} and to have bought at most {min(limits)}"
    if unbid := won - lots_bid_for:
        return f"the club has no valid bid for lot {min(unbid)}"
    if cash and max(cash) > most_cash:
        return f"the club can have {most_cash} Kfl at most"
    return ""
