"""The words in the Change column of Exceptions, and the present value that each is about."""

from united_xl.model.club import Club, Player
from united_xl.model.decisions import Adjustment, Balance, ClubValue, PlayerValue
from united_xl.model.league import League
from united_xl.model.settings import SettingValue
from united_xl.rules.gm.exceptions import club_value, player_value
from united_xl.rules.season.standings import tables

ADD, REMOVE, MOVE = "Add player", "Remove player", "Move player"
EXCUSE, EXCUSE_LAST, WITHDRAW = "Excuse coming NMR", "Excuse last NMR", "Withdraw excuse"

RELATIVE = {
    "Add to Cash": (Balance.CASH, 1),
    "Take from Cash": (Balance.CASH, -1),
    "Add to VP": (Balance.VP, 1),
    "Take from VP": (Balance.VP, -1),
    "Add to GPP": (Balance.GPP, 1),
    "Take from GPP": (Balance.GPP, -1),
    "Deduct points": (Balance.POINTS, -1),
    "Give back points": (Balance.POINTS, 1),
}
"""The changes that take an Amount, each with its balance and its sign."""

# A button rewrites the list, but an older master's dropdown keeps its length: add at the end.
CHANGES = (*ClubValue, *PlayerValue, ADD, REMOVE, EXCUSE, EXCUSE_LAST, WITHDRAW, *RELATIVE, MOVE)

DETAILS = "Details"
OF_CLUB = (*ClubValue, Balance.POINTS)
OF_PLAYER = (*PlayerValue, DETAILS)


def relative(what: str, sign: int) -> str | None:
    """The change that moves this value up or down, if there is one."""
    return next((change for change, does in RELATIVE.items() if does == (what, sign)), None)


def change_of(entry: Adjustment) -> str | None:
    return relative(entry.what, 1 if entry.amount > 0 else -1)


def subject(change: str) -> str:
    """Which of `OF_CLUB` or `OF_PLAYER` a change is about, if any."""
    if change in RELATIVE:
        return RELATIVE[change][0]
    return DETAILS if change in (MOVE, REMOVE) else change


def club_values(league: League) -> dict[str, dict[str, SettingValue]]:
    """Each club's values, in the order of `OF_CLUB`."""
    points = {line.club: line.points for table in tables(league).values() for line in table}
    return {club.name: _own(club) | {Balance.POINTS: points[club.name]} for club in league.clubs}


def _own(club: Club) -> dict[str, SettingValue]:
    values: dict[str, SettingValue] = {what: club_value(club, what) for what in ClubValue}
    return values | {ClubValue.KICKER: spoken(club.kicker)}


def player_values(player: Player) -> dict[str, str]:
    """In the order of `OF_PLAYER`, and as the GM would type them."""
    values = {str(what): spoken(player_value(player, what)) for what in PlayerValue}
    return values | {DETAILS: str(player.details)}


def spoken(value: SettingValue) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:.12g}" if isinstance(value, float) else str(value) or "none"
