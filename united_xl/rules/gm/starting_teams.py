"""A starting team (§2.4) of a manager's own, in place of the squad that he has inherited.

The offer ends when he uses it, when his orders are played without it, or when the GM withdraws it.
"""

from dataclasses import replace

from united_xl.model.club import Club
from united_xl.model.decisions import Decisions, OwnTeam, PlayerChange, PlayerMove, Removal, Rename
from united_xl.model.events import Announcement
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.rules.founding import starting_team_faults, with_starting_team
from united_xl.rules.gm.administration import known_club
from united_xl.rules.log import Illegal, Log

RULE = "2.4"

NOT_YET = "A starting team must wait for the new season: in the close season it would age at once."


def may_send_team(club: Club, is_close_season: bool) -> bool:
    """An offer waits while the club has no manager, and through the close season."""
    return club.own_team and bool(club.manager) and not is_close_season


def own_team(league: League, entry: OwnTeam, log: Log) -> League:
    """Make the offer or withdraw it; or, with players, take in the team."""
    club = known_club(league, entry.club)
    if not entry.players:
        return league.with_clubs([replace(club, own_team=entry.allowed)])
    if league.is_close_season:
        raise Illegal(RULE, NOT_YET)
    if faults := starting_team_faults(entry.players, league.settings):
        raise Illegal(RULE, " ".join(fault.message for fault in faults))
    text = f"{club.name} start afresh, with a new team in place of their squad."
    log.events.append(Announcement(text, RULE))
    club = with_starting_team(club, entry.players, league.settings, log)
    return league.with_clubs([replace(club, own_team=False)])


def explained(fault: Finding, decisions: Decisions) -> Finding:
    """The master still shows the old squad, so a fault on one of its players needs its cause."""
    afresh = {entry.club for entry in decisions.own_teams if entry.players}
    entries: list[PlayerChange | Removal | PlayerMove | Rename] = [
        *decisions.player_changes,
        *decisions.removals,
        *decisions.moves,
        *(rename for rename in decisions.renames if rename.player),
    ]
    for club in (e.club for e in entries if e.place == fault.place and e.club in afresh):
        return replace(fault, action=f"The starting team of {club} replaces its squad first.")
    return fault


def lapse_offer(club: Club, orders: Orders) -> Club:
    """Nobody may try the old squad first, or trade it away, and then start afresh."""
    return replace(club, own_team=False) if club.manager and orders.received else club
