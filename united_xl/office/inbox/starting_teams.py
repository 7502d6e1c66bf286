"""Starting-team sheets in the inbox (§2.4): whose each is, and which of a club's counts.

A legal team counts by itself: the GM has allowed it already, and the rule leaves nothing to judge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from united_xl.model.club import Club, Player
from united_xl.model.correspondence.arrivals import Status
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.model.names import name_key, suggestion
from united_xl.office.inbox.forms import NOT_USED
from united_xl.office.inbox.items import Item
from united_xl.office.inbox.postmarks import Fetched
from united_xl.office.inbox.unpack import ReceivedFile
from united_xl.reports.chapters import grouped
from united_xl.reports.mail import addresses
from united_xl.rules.gm.starting_teams import NOT_YET, RULE, may_send_team
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.league.team.read import Team, is_team_sheet, read_team
from united_xl.workbooks.master.names import STARTING_TEAMS

_COUNTS = "This starting team is legal, and takes the place of the squad."
_ALLOW = f"The GM can allow one on the master's tab {STARTING_TEAMS}."


@dataclass(frozen=True, slots=True)
class SentTeam:
    file: ReceivedFile
    team: Team | None  # None if it does not say whose it is
    faults: tuple[Finding, ...]
    fetched: Fetched | None = None

    @property
    def arrived(self) -> datetime | None:
        return self.fetched.arrived if self.fetched else self.file.sent

    @property
    def players(self) -> tuple[Player, ...]:
        return self.team.players if self.team else ()

    @property
    def key(self) -> str:
        return name_key(self.team.key) if self.team else ""


def open_team(file: ReceivedFile, league: League) -> SentTeam | None:
    """None for any other kind of file."""
    try:
        if not is_team_sheet(book := read_book(file.name, file.data)):
            return None
    except Unusable:
        return None
    faults: list[Finding] = []
    team = read_team(book, league.settings, faults)
    return SentTeam(file, team, tuple(faults))


def team_items(sheets: Sequence[SentTeam], league: League) -> Iterator[Item]:
    """An item for each sheet. One that counts has its `team`, unless the club has that already."""
    for name, own in grouped(sheets, lambda sheet: _claimed(sheet, league)).items():
        if (club := league.club(name)) is None:
            yield from (_ownerless(sheet, league) for sheet in own)
            continue
        yield from (_unproven(sheet, club) for sheet in own if not _is_trusted(sheet, club))
        yield from _ranked([sheet for sheet in own if _is_trusted(sheet, club)], club, league)


def _claimed(sheet: SentTeam, league: League) -> str:
    """The club whose key it has, which may have been renamed since; else the one that it names."""
    keyed = (club for club in league.clubs if sheet.key and name_key(club.key) == sheet.key)
    club = next(keyed, None) or (league.club(sheet.team.club) if sheet.team else None)
    return club.name if club else ""


def _is_trusted(sheet: SentTeam, club: Club) -> bool:
    """As with orders, what the GM puts in the inbox himself needs no key."""
    return sheet.key == name_key(club.key) if sheet.key else sheet.fetched is None


def _ownerless(sheet: SentTeam, league: League) -> Item:
    message = "This is a starting team, but it does not say for which club."
    if sheet.team:
        near = suggestion(sheet.team.club, (club.name for club in league.clubs))
        message = f"This is a starting team, but there is no club {sheet.team.club}{near}."
    finding = Finding(message, NOT_USED, Place(sheet.file.name), RULE)
    return Item(sheet.file.name, None, sheet.arrived, Status.NOT_USED, finding, is_team=True)


def _unproven(sheet: SentTeam, club: Club) -> Item:
    message = f"This starting team lacks the key of {club.name}, so anybody could have sent it."
    action = f"{NOT_USED} Only the sheet that came with the club's mail has its key."
    sender = sheet.file.letter.sender if sheet.file.letter else ""
    item = _not_used(sheet, club, message, action)
    return replace(item, is_own=sender in (address.lower() for address in addresses(club.email)))


def _ranked(sheets: Sequence[SentTeam], club: Club, league: League) -> Iterator[Item]:
    """The last legal team counts. Once a team is in, it stays."""
    is_open = may_send_team(club, league.is_close_season)
    legal = [sheet for sheet in sheets if not sheet.faults]
    if not is_open:
        legal = [sheet for sheet in legal if _is_the_squad(sheet.players, club)]
    latest = [sheet for sheet in legal if not any(_is_before(sheet, other) for other in legal)]
    best = latest[0] if len({_told(sheet.players) for sheet in latest}) == 1 else None
    for sheet in sheets:
        if sheet is best:
            team = sheet.players if is_open else ()
            yield replace(_item(sheet, club, Status.COUNTS), note=_COUNTS, team=team)
        elif best and (_is_before(sheet, best) or _told(sheet.players) == _told(best.players)):
            note = f"The starting team in {best.file.name} counts."
            yield replace(_item(sheet, club, Status.REPLACED), note=note)
        elif not is_open:
            yield _not_used(sheet, club, *_why_closed(club, league))
        elif sheet.faults:
            yield _faulty(sheet, club)
        else:
            message = f"{club.name} has sent different starting teams, and none is surely the last."
            yield _not_used(sheet, club, message, "None counts until the GM keeps only one.")


def _is_before(sheet: SentTeam, other: SentTeam) -> bool:
    return bool(sheet.arrived and other.arrived and sheet.arrived < other.arrived)


def _told(players: Sequence[Player]) -> frozenset[tuple[str, str]]:
    return frozenset((player.name, str(player.details)) for player in players)


def _is_the_squad(players: Sequence[Player], club: Club) -> bool:
    """Whatever the GM has renamed since."""
    squad = (replace(player, name=player.former_name or player.name) for player in club.players)
    return _told(players) == _told(list(squad))


def _why_closed(club: Club, league: League) -> tuple[str, str]:
    if not club.own_team:
        message = f"This is a starting team, but {club.name} has no offer of one, or has used it."
        return message, f"{NOT_USED} {_ALLOW}"
    if league.is_close_season:
        return NOT_YET, "Send it again once the close season is played."
    return f"This is a starting team, but {club.name} has no manager.", NOT_USED


def _faulty(sheet: SentTeam, club: Club) -> Item:
    """One finding, at the first fault's cell, that names them all."""
    first, *others = sheet.faults
    more = (f"{f.place.cell}: {f.message}" if f.place.cell else f.message for f in others)
    message = " ".join((f"This starting team is not legal. {first.message}", *more))
    action = "It is not used. Mend it and send it again."
    finding = Finding(message, action, first.place, RULE, Severity.ERROR, club.name)
    return replace(_item(sheet, club, Status.NOT_USED), finding=finding)


def _not_used(sheet: SentTeam, club: Club, message: str, action: str) -> Item:
    finding = Finding(message, action, Place(sheet.file.name), RULE, club=club.name)
    return replace(_item(sheet, club, Status.NOT_USED), finding=finding)


def _item(sheet: SentTeam, club: Club, status: Status) -> Item:
    return Item(sheet.file.name, club.name, sheet.arrived, status, is_own=True, is_team=True)
