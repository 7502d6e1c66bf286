"""Free agency, after Jack Christensen: who is out of contract, and who signs him.

The step numbers are his. The caller brings the dice, and says when a team is full.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, groupby
from typing import Any

FREE_ON = 1
CAP_DICE = 3


@dataclass(frozen=True, slots=True)
class Agent:
    """A player, known by the team that he comes from. That is empty if he has none."""

    team: str
    name: str


@dataclass(frozen=True, slots=True)
class Choices:
    team: str
    keep: Agent | None = None  # one of its own
    wishes: tuple[Agent, ...] = ()  # best first


class Stage(StrEnum):
    KEEP = "Keep"  # step 2
    FIRST_PICK = "First pick"  # step 3: teams that had a free agent and kept none
    NEXT_PICK = "Next pick"  # teams that had none, so that every team has had one turn
    ROUND = "Round"  # step 4

    def named(self, round: int) -> str:
        return f"{self} {round}" if self is Stage.ROUND else self


@dataclass(frozen=True, slots=True)
class Turn:
    """A team's turn to sign. Without a player, it passed or was full."""

    stage: Stage
    team: str
    agent: Agent | None = None
    round: int = 0
    full: bool = False


@dataclass(frozen=True, slots=True)
class Go:
    """A team is to keep or sign somebody, and has at least one player to choose from."""

    stage: Stage
    team: str
    round: int
    free: frozenset[Agent]  # all who are left
    signings: tuple[Turn, ...]  # every keep and signing so far

    def allows(self, agent: Agent) -> bool:
        """It keeps one of its own, and first picks from others. In the rounds it takes anybody."""
        if agent not in self.free:
            return False
        is_own = agent.team == self.team
        return is_own if self.stage is Stage.KEEP else self.stage is Stage.ROUND or not is_own


# Whom the team takes, of those that its go allows. None passes.
Decide = Callable[[Go], Agent | None]

# Whether the team may sign one more, given every keep and signing so far.
HasRoom = Callable[[str, Sequence[Turn]], bool]


def is_free(die: int) -> bool:
    """Step 1: one die for each player."""
    return die == FREE_ON


def signing_order(
    teams: Iterable[str], standing: Callable[[str], Any], roll: Callable[[str], int]
) -> list[str]:
    """Lowest standing first. Teams that are level roll, as often as it takes: highest first."""
    order: list[str] = []
    for _, group in groupby(sorted(teams, key=standing), key=standing):
        level = list(group)
        order += cap_order(level, roll) if len(level) > 1 else level
    return order


def cap_order(teams: Iterable[str], roll: Callable[[str], int]) -> list[str]:
    """Most cap money first. `roll` gives a team's next total of three dice."""
    lowest_first = {team: -roll(team) for team in teams}
    return signing_order(lowest_first, lowest_first.__getitem__, roll)


def wished(choices: Choices, go: Go) -> Agent | None:
    """The team's keep, or the first player on its list whom it can sign."""
    wanted = (choices.keep,) if go.stage is Stage.KEEP else choices.wishes
    return next((agent for agent in wanted if agent and go.allows(agent)), None)


def sign(agents: Iterable[Agent], order: Sequence[Choices], has_room: HasRoom) -> list[Turn]:
    """Steps 2 to 4, where every team follows its wish list."""
    choices = {one.team: one for one in order}
    return take_turns(agents, list(choices), has_room, lambda go: wished(choices[go.team], go))


def take_turns(
    agents: Iterable[Agent], order: Sequence[str], has_room: HasRoom, decide: Decide
) -> list[Turn]:
    """Steps 2 to 4, turn by turn. The last round, in which nobody signs, is left out."""
    market = _Market(agents, has_room, decide)
    had_one = {agent.team for agent in market.free}
    keeps = [market.turn(team, Stage.KEEP) for team in order]
    turns = [turn for turn in keeps if turn.agent]
    kept = {turn.team for turn in turns}
    turns += [market.turn(team, Stage.FIRST_PICK) for team in order if team in had_one - kept]
    turns += [market.turn(team, Stage.NEXT_PICK) for team in order if team not in had_one]
    for number in count(1):
        this_round = [market.turn(team, Stage.ROUND, number) for team in order]
        if not any(turn.agent for turn in this_round):
            break
        turns += this_round
    return turns


class _Market:
    def __init__(self, agents: Iterable[Agent], has_room: HasRoom, decide: Decide) -> None:
        self.free = frozenset(agents)
        self._has_room, self._decide = has_room, decide
        self._signings: tuple[Turn, ...] = ()

    def turn(self, team: str, stage: Stage, number: int = 0) -> Turn:
        """A keep is allowed even where the team is full."""
        if stage is not Stage.KEEP and not self._has_room(team, self._signings):
            return Turn(stage, team, round=number, full=True)
        go = Go(stage, team, number, self.free, self._signings)
        agent = self._decide(go) if any(map(go.allows, self.free)) else None
        turn = Turn(stage, team, agent, number)
        if agent:
            self.free -= {agent}
            self._signings += (turn,)
        return turn
