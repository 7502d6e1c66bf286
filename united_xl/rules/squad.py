"""Players joining, leaving and changing level, within the squad limits (§2.3)."""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.club import Club, Player
from united_xl.model.events import Account, Farewell
from united_xl.model.names import suggestion, unique_name
from united_xl.model.notation import GK, Age
from united_xl.model.settings import Settings
from united_xl.rules.lineup.positions import position_fault
from united_xl.rules.log import Illegal, Log


def own_player(club: Club, name: str, rule: str) -> Player:
    if (player := club.player(name)) is None:
        raise Illegal(rule, not_in_squad(name, club))
    return player


def not_in_squad(name: str, club: Club) -> str:
    return f"{name}{suggestion(name, club.names)} is not in the squad."


def check_squad(club: Club, leaving: Sequence[Player], joining: int, settings: Settings) -> None:
    """A move may not take a squad outside its limits, or further outside them (§2.3)."""
    change = joining - len(leaving)
    size = len(club.players) + change
    if change < 0 and size < settings.squad_minimum:
        raise Illegal("2.3", f"The squad would have fewer than {settings.squad_minimum} players.")
    if change > 0 and size > settings.squad_maximum:
        raise Illegal("2.3", f"The squad would have more than {settings.squad_maximum} players.")


def check_keeper(club: Club, leaving: Sequence[Player], joining: Sequence[Player] = ()) -> None:
    """A club keeps a GK who may play in goal (§2.3)."""
    gone = {player.name for player in leaving}
    after = [*(player for player in club.players if player.name not in gone), *joining]
    if any(map(can_keep_goal, leaving)) and not any(map(can_keep_goal, after)):
        raise Illegal("2.3", "The club would lose its last GK.")


def can_keep_goal(player: Player) -> bool:
    return player.age is not Age.SA and not position_fault(player, GK)


def join(club: Club, player: Player, reason: str, rule: str, log: Log) -> Club:
    """The club with the newcomer last in its squad. A name that is taken gets a numeral."""
    name = unique_name(player.name, club.names)
    if name != player.name:
        reason += f"; called {name}, as the name {player.name} is taken"
    log.enter(club, Account.PLAYERS, 1, reason, rule, name)
    log.enter(club, Account.LEVELS, player.level, reason, rule, name)
    return club.plus(replace(player, name=name, former_name="", asking=None))


def leave(club: Club, player: Player, reason: str, rule: str, log: Log) -> Club:
    log.enter(club, Account.PLAYERS, -1, reason, rule, player.name)
    log.enter(club, Account.LEVELS, -player.level, reason, rule, player.name)
    return club.without(player.name)


def leave_league(
    club: Club, player: Player, reason: str, rule: str, log: Log, *, retired: bool = False
) -> Club:
    log.events.append(Farewell(club.name, player.name, player.career_goals, retired, player.scored))
    return leave(club, player, reason, rule, log)


def change_level(club: Club, player: Player, levels: int, reason: str, rule: str, log: Log) -> Club:
    log.enter(club, Account.LEVELS, levels, reason, rule, player.name)
    return club.with_players(replace(player, level=player.level + levels))
