"""The GM's routine powers: lots, vetoes, managers and support VP."""

from collections import Counter
from dataclasses import replace

from united_xl.model.club import Club, Coach
from united_xl.model.decisions import ManagerChange, Market, Sacking, Support, Veto
from united_xl.model.events import Announcement, HandedOver
from united_xl.model.league import Applicant, League, Lot
from united_xl.model.names import suggestion
from united_xl.model.notation import SW
from united_xl.rules.founding import new_key
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market.deals import pair
from united_xl.rules.market.transfer_list import without_offers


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
    return replace(league, vetoes=(*others, clubs) if entry.forbidden else others)


def change_manager(league: League, entry: ManagerChange, log: Log) -> League:
    club = known_club(league, entry.club)
    if entry.computer and (entry.manager or entry.email):
        raise Illegal(None, f"{club.name} can have a manager or the computer, but not both.")
    if entry.takeover or bool(entry.manager) != bool(club.manager):
        league = _hand_over(league, club, Applicant(entry.manager, entry.email), log)
    if entry.computer != club.computer and not entry.manager:
        does = "takes over" if entry.computer else "no longer manages"
        log.events.append(Announcement(f"The computer {does} {club.name}.", "7.2"))
    club = replace(known_club(league, club.name), manager=entry.manager, email=entry.email)
    return league.with_clubs([replace(club, computer=entry.computer)])


def sack(league: League, entry: Sacking, log: Log) -> League:
    """The first on the waiting list takes over (§7.2); if it is empty, nobody does."""
    club = known_club(league, entry.club)
    if not entry.confirmed:
        return league.with_clubs([replace(club, flagged=False)])
    if not club.manager:
        raise Illegal("7.2", f"{club.name} has no manager to sack.")
    successor, *waiting = league.waiting_list or [Applicant("")]
    return _hand_over(
        replace(league, waiting_list=tuple(waiting)), club, successor, log, sacked=True
    )


def _hand_over(
    league: League, club: Club, successor: Applicant, log: Log, *, sacked: bool = False
) -> League:
    """A clean record, none of the last manager's choices, and a key that he does not know.

    The newcomer may have had no form for the coming session, so an NMR in it is no strike.
    """
    league = replace(
        league, excused_later=tuple(e for e in league.excused_later if e.club != club.name)
    )
    if successor.name and club.name not in league.excused:
        league = replace(league, excused=(*league.excused, club.name))
    news = []
    if club.manager:
        news.append(f"{club.manager} leaves {club.name}.")
    if successor.name:
        news.append(f"{successor.name} takes over {club.name}.")
    if news:
        log.events.append(Announcement(" ".join(news), "7.2"))
        log.events.append(HandedOver(club.name, club.manager, club.email, sacked))
    key = new_key(league, club, successor.name) if club.manager else club.key
    club = replace(club, manager=successor.name, email=successor.email, key=key)
    club = replace(without_offers(club), last_lineup={}, last_offside=False, shows_address=False)
    return league.with_clubs([replace(club, nmrs=0, nmrs_in_a_row=0, flagged=False)])


def support(league: League, entry: Support, log: Log) -> League:
    """VP for the close season's coaching, which waive the limit of a level a session (§7.3)."""
    club = known_club(league, entry.club)
    if entry.vp < 0:
        raise Illegal("7.3", "Support VP cannot be below 0.")
    return league.with_clubs([log.support_vp(club, entry.vp - club.support_vp, "Set by the GM")])
