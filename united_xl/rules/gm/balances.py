"""The GM adds to a balance or takes from it, and deducts points or gives them back (§7.7)."""

from collections.abc import Iterable
from dataclasses import replace

from united_xl.model.club import Club, Deduction
from united_xl.model.decisions import Adjustment, Balance
from united_xl.model.events import Account, Announcement
from united_xl.model.league import League
from united_xl.model.words import counted
from united_xl.rules.gm.administration import known_club
from united_xl.rules.gm.exceptions import RULE, because, record
from united_xl.rules.gm.scores import with_super_cup_afresh
from united_xl.rules.log import Illegal, Log


def in_order(entries: Iterable[Adjustment]) -> list[Adjustment]:
    """What could overstep a limit comes last, so that only the sum of the rows must fit."""
    return sorted(entries, key=lambda entry: (entry.amount > 0) == (entry.what is Balance.POINTS))


def adjust(league: League, entry: Adjustment, log: Log) -> League:
    club = known_club(league, entry.club)
    unit, kind = (0.5, "whole or half") if entry.what is Balance.VP else (1, "whole")
    if not entry.amount or entry.amount % unit:
        raise Illegal(RULE, f"'{abs(entry.amount):.12g}' is not a {kind} number above 0.")
    if entry.what is Balance.POINTS:
        return _deduct(league, club, -int(entry.amount), entry.reason, log)
    return league.with_clubs([_pay(club, entry, log)])


def _pay(club: Club, entry: Adjustment, log: Log) -> Club:
    """There is no debt."""
    match entry.what:
        case Balance.CASH:
            account, had = Account.KFL, float(club.cash)
            after = replace(club, cash=club.cash + int(entry.amount))
        case Balance.GPP:
            account, had = Account.GPP, club.gpp
            after = replace(club, gpp=club.gpp + int(entry.amount))
        case _:
            account, had = Account.VP, club.vp
            after = replace(club, vp=club.vp + entry.amount)
    amount = f"{abs(entry.amount):.12g} {account}"
    if had + entry.amount < 0:
        has = f"{club.name} has {had:.12g} {account} left"
        raise Illegal(RULE, f"{has}, so {amount} cannot be taken: there is no debt.")
    line = because(f"{amount} {'added' if entry.amount > 0 else 'taken'}", entry.reason)
    log.enter(club, account, entry.amount, line, RULE)
    return after


def _deduct(league: League, club: Club, points: int, reason: str, log: Log) -> League:
    """Everybody sees it in the table, so it is announced. The reason is the club's alone."""
    amount = counted(abs(points), "point")
    if club.deducted + points < 0:
        has = f"{club.name} has {counted(club.deducted, 'point')} deducted this season"
        raise Illegal(RULE, f"{has}, so {amount} cannot be given back.")
    what = f"{amount} {'deducted' if points > 0 else 'given back'}"
    record(club, because(what, reason), log)
    log.events.append(Announcement(f"{club.name}: {what} in season {league.season}.", RULE))
    club = replace(club, deductions=(*club.deductions, Deduction(league.session, points)))
    return with_super_cup_afresh(league.with_clubs([club]))
