"""The GM's routine powers: lots, vetoes and support VP."""

from collections import Counter
from dataclasses import replace

from united_xl.model.club import Club, Coach
from united_xl.model.decisions import Market, Support, Veto
from united_xl.model.league import League, Lot, VetoReason
from united_xl.model.names import suggestion
from united_xl.model.notation import SW
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market.deals import pair


def known_club(league: League, name: str) -> Club:
    if club := league.club(name):
        return club
    close = suggestion(name, (club.name for club in league.clubs))
    raise Illegal(None, f"There is no club called {name}{close}.")


def set_market(league: League, entry: Market, log: Log) -> League:
    for number, times in Counter(lot.number for lot in entry.lots).items():
        if times > 1 or number < 1:
            raise Illegal("5.4.3", f"Lot {number} needs a number of its own, from 1 up.")
    for lot in entry.lots:
        _check_lot(lot, league)
    return replace(league, lots=tuple(sorted(entry.lots, key=lambda lot: lot.number)))


def _check_lot(lot: Lot, league: League) -> None:
    if isinstance(lot.offer, Coach):
        if not league.is_close_season:
            raise Illegal("2.2", f"Lot {lot.number} is a coach: those are for the close season.")
        if SW in lot.offer.lines:
            raise Illegal("3.4", f"The coach of lot {lot.number} cannot train a SW.")
        if lot.offer.vp < 0 or lot.offer.vp % 0.5:
            raise Illegal("2.2", f"The VP of lot {lot.number} must be whole or half, from 0 up.")
    elif league.is_close_season:
        raise Illegal("5.6", f"Lot {lot.number} is a player: the close season has only coaches.")
    elif lot.offer.level < 0:
        raise Illegal("2.1", f"The level of lot {lot.number} cannot be below 0.")


def veto(league: League, entry: Veto, log: Log) -> League:
    """Forbid the coming session's deal between two clubs (§5.4.2), or allow it again."""
    clubs = pair(known_club(league, entry.club).name, known_club(league, entry.other).name)
    if clubs[0] == clubs[1]:
        raise Illegal("5.4.2", "A deal is between two different clubs.")
    others = tuple(other for other in league.vetoes if other != clubs)
    reasons = tuple(reason for reason in league.veto_reasons if reason.clubs != clubs)
    if not entry.forbidden:
        return replace(league, vetoes=others, veto_reasons=reasons)
    given = (VetoReason(clubs, entry.reason),) if entry.reason else ()
    return replace(league, vetoes=(*others, clubs), veto_reasons=(*reasons, *given))


def support(league: League, entry: Support, log: Log) -> League:
    """VP for the close season's coaching, which waive the limit of a level a session (§7.3)."""
    club = known_club(league, entry.club)
    if entry.vp < 0:
        raise Illegal("7.3", "Support VP cannot be below 0.")
    return league.with_clubs([log.support_vp(club, entry.vp - club.support_vp, "Set by the GM")])
