"""No Moves Received: strikes, and the flag for the GM (§7.2)."""

from dataclasses import replace

from united_xl.model.club import Club
from united_xl.model.events import Nmr
from united_xl.model.findings import Finding, Severity
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings
from united_xl.rules.log import Log


def count_nmr(club: Club, orders: Orders, league: League, log: Log) -> Club:
    if orders.received:
        return replace(club, nmrs_in_a_row=0)
    if not club.manager:
        return club
    excused = club.name in league.excused
    log.events.append(Nmr(club.name, excused))
    action = "The last line-up plays, with home points placed and VP spent automatically."
    message = "No orders were received" + (", which the GM has excused." if excused else ".")
    log.findings.append(
        Finding(message, action, rule="7.2", severity=Severity.WARNING, club=club.name)
    )
    if excused:
        return club
    club = replace(club, nmrs=club.nmrs + 1, nmrs_in_a_row=club.nmrs_in_a_row + 1)
    return replace(club, flagged=club.flagged or deserves_sacking(club, league.settings))


def deserves_sacking(club: Club, settings: Settings) -> bool:
    """Two NMRs in a row, or three in a season."""
    return club.nmrs_in_a_row >= settings.nmrs_in_a_row or club.nmrs >= settings.nmrs_per_season
