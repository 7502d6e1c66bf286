"""The GM's exceptions (§7.7). Each needs a reason, and goes in the ledger."""

from dataclasses import replace
from typing import Any

from united_xl.model.club import Came, Club, Player
from united_xl.model.decisions import (
    Addition,
    ClubChange,
    ClubValue,
    PlayerChange,
    PlayerValue,
    Removal,
)
from united_xl.model.events import Account, LedgerLine
from united_xl.model.league import League
from united_xl.model.names import name_key
from united_xl.model.notation import Position, parse_age, parse_positions, write_positions
from united_xl.model.settings import Settings, SettingValue
from united_xl.rules.gm.administration import known_club
from united_xl.rules.log import Illegal, Log
from united_xl.rules.season.nmr import deserves_sacking
from united_xl.rules.squad import join, leave_league, own_player

RULE = "7.7"
_HIGHEST_LEVEL = 30  # far beyond any game; it only catches a slip of the finger

_CLUB_FIELDS = {
    ClubValue.CASH: "cash",
    ClubValue.VP: "vp",
    ClubValue.GPP: "gpp",
    ClubValue.LEAGUE_DP: "league_dp",
    ClubValue.NL_SALES: "nl_sales",
    ClubValue.DISCOVERIES: "discoveries",
    ClubValue.NMRS: "nmrs",
    ClubValue.NMRS_IN_A_ROW: "nmrs_in_a_row",
    ClubValue.KICKER: "kicker",
}
_ACCOUNTS = {ClubValue.CASH: Account.KFL, ClubValue.VP: Account.VP, ClubValue.GPP: Account.GPP}
_PLAYER_FIELDS = {
    PlayerValue.AGE: "age",
    PlayerValue.CAME: "came",
    PlayerValue.INJURED: "injured",
    PlayerValue.LEVEL: "level",
    PlayerValue.GOALS: "goals",
    PlayerValue.DP: "dp",
    PlayerValue.BAN: "ban",
    PlayerValue.COACHED: "coached",
    PlayerValue.CAREER_GOALS: "career_goals",
}
_PRACTICE = {PlayerValue(f"Matches at {position}"): position for position in Position}


def because(what: str, reason: str) -> str:
    """An exception's line in the ledger."""
    if not reason.strip():
        raise Illegal(RULE, "An exception needs a reason.")
    return f"GM: {what} ({reason})"


def record(club: Club, line: str, log: Log, player: str = "") -> None:
    """For an exception that moves no balance."""
    log.events.append(LedgerLine(club.name, Account.OTHER, 0, line, RULE, player))


def club_value(club: Club, what: ClubValue) -> SettingValue:
    value: SettingValue = getattr(club, _CLUB_FIELDS[what])
    return value


def player_value(player: Player, what: PlayerValue) -> SettingValue:
    """In the form that an exception gives it."""
    if what is PlayerValue.POSITION:
        return write_positions(player.positions)
    if what in _PRACTICE:
        return player.practice.get(_PRACTICE[what], 0)
    value: SettingValue = getattr(player, _PLAYER_FIELDS[what])
    return value


def add_player(league: League, entry: Addition, log: Log) -> League:
    club, details = known_club(league, entry.club), entry.details
    if not entry.player:
        raise Illegal(RULE, "The new player needs a name.")
    player = Player(entry.player, details.positions, details.age, _level(details.level))
    return league.with_clubs([join(club, player, because("added", entry.reason), RULE, log)])


def remove_player(league: League, entry: Removal, log: Log) -> League:
    club = known_club(league, entry.club)
    player = own_player(club, entry.player, RULE)
    free = (a for a in league.free_agents if (a.club, a.player) != (club.name, player.name))
    club = leave_league(club, player, because("removed", entry.reason), RULE, log)
    return replace(league.with_clubs([club]), free_agents=tuple(free))


def change_player(league: League, entry: PlayerChange, log: Log) -> League:
    club = known_club(league, entry.club)
    player = own_player(club, entry.player, RULE)
    try:
        changed = replace(player, **_player_values(player, entry.what, entry.value))
    except ValueError as error:
        raise Illegal(RULE, f"{error}.") from None
    _check_practice(changed, entry.what, league.settings)
    shown = (
        write_positions(changed.positions) if entry.what is PlayerValue.POSITION else entry.value
    )
    line = because(f"{entry.what} set to {shown}", entry.reason)
    if changed.level != player.level:
        log.enter(club, Account.LEVELS, changed.level - player.level, line, RULE, player.name)
    else:
        record(club, line, log, player.name)
    if changed.is_unqualified != player.is_unqualified or changed.positions != player.positions:
        # Matches counted towards something that he has now, or can no longer get, lapse.
        kept = {at: n for at, n in changed.practice.items() if at not in changed.positions}
        changed = replace(changed, practice={} if changed.is_unqualified else kept)
    return league.with_clubs([club.with_players(changed)])


def _check_practice(player: Player, what: PlayerValue, settings: Settings) -> None:
    if what not in _PRACTICE:
        return
    needed, instead = settings.matches_to_learn, PlayerValue.POSITION
    if player.is_unqualified:
        needed, instead = settings.apprentice_matches, PlayerValue.LEVEL
    if player.practice.get(_PRACTICE[what], 0) >= needed:
        raise Illegal(RULE, f"{needed} matches would qualify him: change his {instead} instead.")


def _player_values(player: Player, what: PlayerValue, value: SettingValue) -> dict[str, Any]:
    match what:
        case PlayerValue.POSITION:
            return {"positions": parse_positions(str(value))}
        case PlayerValue.AGE:
            return {"age": parse_age(str(value))}
        case PlayerValue.CAME:
            return {"came": _came(str(value))}
        case PlayerValue.INJURED if isinstance(value, bool):
            return {"injured": value}
        case PlayerValue.INJURED:
            raise ValueError("Injured is Yes or No")
        case PlayerValue.LEVEL:
            return {"level": _level(value)}
        case PlayerValue.GOALS:
            goals = _count(value)
            return {
                "goals": goals,
                "career_goals": max(goals, player.career_goals + goals - player.goals),
            }
    if what in _PRACTICE:
        practice = player.practice | {_PRACTICE[what]: _count(value)}
        return {"practice": {at: matches for at, matches in practice.items() if matches}}
    return {_PLAYER_FIELDS[what]: _count(value)}


def change_club(league: League, entry: ClubChange, log: Log) -> League:
    club, field = known_club(league, entry.club), _CLUB_FIELDS[entry.what]
    value: Any
    if entry.what is ClubValue.KICKER:
        value = own_player(club, str(entry.value), RULE).name
    else:
        value = _halves(entry.value) if entry.what is ClubValue.VP else _count(entry.value)
    line = because(f"{entry.what} set to {value}", entry.reason)
    if entry.what in _ACCOUNTS and value != getattr(club, field):
        log.enter(club, _ACCOUNTS[entry.what], value - getattr(club, field), line, RULE)
    else:
        record(club, line, log)
    club = replace(club, **{field: value})
    if entry.what in (ClubValue.NMRS, ClubValue.NMRS_IN_A_ROW):
        club = replace(club, flagged=bool(club.manager) and deserves_sacking(club, league.settings))
    return league.with_clubs([club])


def _came(text: str) -> Came:
    for came in Came:
        if name_key(came) == name_key(text):
            return came
    raise ValueError(f"'{text}' is not Own, Deal or Auction")


def _halves(value: SettingValue) -> float:
    if isinstance(value, bool | str) or value < 0 or value % 0.5:
        raise Illegal(RULE, f"'{value}' is not a whole or half number from 0 up.")
    return float(value)


def _count(value: SettingValue) -> int:
    if isinstance(value, bool | str) or value < 0 or value % 1:
        raise Illegal(RULE, f"'{value}' is not a whole number from 0 up.")
    return int(value)


def _level(value: SettingValue) -> int:
    if (level := _count(value)) > _HIGHEST_LEVEL:
        raise Illegal(RULE, f"A level is at most {_HIGHEST_LEVEL}, not {level}.")
    return level
