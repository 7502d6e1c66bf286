"""No Moves Received: strikes, and the flag for the GM (§7.2)."""

from dataclasses import replace

from united_xl.model.club import Club
from united_xl.model.events import Nmr
from united_xl.model.findings import Finding, Severity
from united_xl.model.league import League
from united_xl.model.orders import NMR, Orders
from united_xl.model.settings import Settings
from united_xl.rules.log import Log


def as_played(orders: Orders) -> Orders:
    """A form that came back untouched orders nothing: it plays as an NMR would."""
    if not orders.untouched:
        return orders
    return replace(NMR, untouched=True, unreadable=orders.unreadable, remarks=orders.remarks)


def form_came(orders: Orders) -> bool:
    """Touched or not, it is no strike, and it ends a run of NMRs."""
    return orders.received or orders.untouched


def untouched_notice(club: Club, is_close_season: bool) -> Finding:
    message = "The form came back just as it was sent out, so it orders nothing."
    instead = "VP are spent automatically." if is_close_season else _instead(club)
    return _warning(club, message, f"{instead} It is no strike.")


def _instead(club: Club) -> str:
    lineup = "last line-up ordered" if club.manager and club.last_lineup else "best legal line-up"
    return f"The {lineup} plays, with home points placed and VP spent automatically."


def _warning(club: Club, message: str, action: str) -> Finding:
    return Finding(message, action, rule="7.2", severity=Severity.WARNING, club=club.name)


def count_nmr(club: Club, orders: Orders, league: League, log: Log) -> Club:
    if form_came(orders):
        return replace(club, nmrs_in_a_row=0)
    if not club.manager:
        return club
    excused = club.name in league.excused
    log.events.append(Nmr(club.name, excused))
    message = "No orders were received" + (", which the GM has excused." if excused else ".")
    log.findings.append(_warning(club, message, _instead(club)))
    if excused:
        return club
    club = _struck(club)
    return replace(club, flagged=club.flagged or deserves_sacking(club, league.settings))


def deserves_sacking(club: Club, settings: Settings) -> bool:
    """Two NMRs in a row, or three in a season."""
    return club.nmrs_in_a_row >= settings.nmrs_in_a_row or club.nmrs >= settings.nmrs_per_season


def one_from_the_sack(club: Club, settings: Settings) -> bool:
    return deserves_sacking(_struck(club), settings)


def _struck(club: Club) -> Club:
    return replace(club, nmrs=club.nmrs + 1, nmrs_in_a_row=club.nmrs_in_a_row + 1)
