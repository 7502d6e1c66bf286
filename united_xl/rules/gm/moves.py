"""The GM moves players between clubs (§7.7).

That is no deal: no money is paid, the level stays, and it is not the player's one change of club
in the season. The GM gives whichever of those he wants as exceptions of their own.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from united_xl.model.club import Club, Player
from united_xl.model.decisions import PlayerChange, PlayerMove, Rename
from united_xl.model.events import Announcement, Route, Transfer
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.model.names import name_key
from united_xl.rules.gm.administration import known_club
from united_xl.rules.gm.exceptions import RULE, because
from united_xl.rules.gm.goals import goals_after_move
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import check_keeper, check_squad, join, leave, own_player

About = TypeVar("About", PlayerChange, Rename)
Who = tuple[str, str]


class _Move(NamedTuple):
    entry: PlayerMove
    player: Player
    old: Club
    new: Club
    leaves: str  # the two clubs' lines in the ledger
    joins: str


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Each moved player's new club, and his name there."""

    now: dict[Who, Who] = field(default_factory=dict)

    def follow(self, entry: About) -> About:
        """The GM names a player with the club that he had, and the entry goes with him."""
        club, player = self.now.get(_who(entry), (entry.club, entry.player))
        return replace(entry, club=club, player=player)


def is_moved(change: PlayerChange, entries: Sequence[PlayerMove]) -> bool:
    return _who(change) in map(_who, entries)


def _who(entry: PlayerMove | PlayerChange | Rename) -> Who:
    return name_key(entry.club), name_key(entry.player)


def move_players(
    league: League, entries: Sequence[PlayerMove], log: Log
) -> tuple[League, Whereabouts]:
    """All at once, as in a deal: a swap frees the names, and keeps both squads in their limits."""
    moves: dict[Who, _Move] = {}
    for entry in entries:
        with _judging(entry, log):
            move = _move(league, entry)
            if moves.setdefault((move.old.name, move.player.name), move) is not move:
                raise Illegal(RULE, f"{move.player.name} can move to one club only.")
    sound = list(moves.values())
    for move in sound:
        with _judging(move.entry, log):
            _check_limits(move.old, sound, league)
            _check_limits(move.new, sound, league)
    return _make(league, sound, log)


@contextmanager
def _judging(entry: PlayerMove, log: Log) -> Iterator[None]:
    try:
        yield
    except Illegal as fault:
        log.findings.append(Finding(str(fault), place=entry.place, rule=fault.rule))


def _move(league: League, entry: PlayerMove) -> _Move:
    old, new = known_club(league, entry.club), known_club(league, entry.to)
    player = own_player(old, entry.player, RULE)
    if old is new:
        raise Illegal(RULE, f"{player.name} is at {old.name} already.")
    leaves = because(f"moved to {new.name}", entry.reason)
    return _Move(entry, player, old, new, leaves, because(f"moved from {old.name}", entry.reason))


def _check_limits(club: Club, moves: Sequence[_Move], league: League) -> None:
    leaving = [move.player for move in moves if move.old is club]
    joining = [move.player for move in moves if move.new is club]
    try:
        check_squad(club, leaving, len(joining), league.settings)
        check_keeper(club, leaving, joining)
    except Illegal as fault:
        raise Illegal(fault.rule, f"{club.name}: {fault}") from None


def _make(league: League, moves: Sequence[_Move], log: Log) -> tuple[League, Whereabouts]:
    clubs, whereabouts = {club.name: club for club in league.clubs}, Whereabouts()
    for _, player, old, new, leaves, _ in moves:
        clubs[old.name] = leave(clubs[old.name], player, leaves, RULE, log)
        log.events += [
            Transfer(Route.GM, player.name, old.name, new.name, 0, player.details),
            Announcement(f"The GM moves {player.name} from {old.name} to {new.name}.", RULE),
        ]
    for entry, player, old, new, _, joins in moves:
        newcomer = replace(player, goals=goals_after_move(league, player, old, new))
        clubs[new.name] = join(clubs[new.name], newcomer, joins, RULE, log)
        whereabouts.now[_who(entry)] = new.name, clubs[new.name].players[-1].name
    gone = {(move.old.name, move.player.name) for move in moves}
    free = tuple(agent for agent in league.free_agents if (agent.club, agent.player) not in gone)
    return replace(league.with_clubs(clubs.values()), free_agents=free), whereabouts
