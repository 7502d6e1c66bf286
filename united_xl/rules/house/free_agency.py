"""Free agency, after Jack Christensen: who is out of contract, and who signs him.

The step numbers are his. The caller brings the dice, and says when a team is full.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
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


@dataclass(frozen=True, slots=True)
class Turn:
    """A team's turn to sign. Without a player, it passed or was full."""

    stage: Stage
    team: str
    agent: Agent | None = None
    round: int = 0
    full: bool = False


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


def sign(agents: Iterable[Agent], order: Sequence[Choices], has_room: HasRoom) -> list[Turn]:
    """Steps 2 to 4, turn by turn. The last round, in which nobody signs, is left out."""
    market = _Market(agents, has_room)
    had_one = {agent.team for agent in market.free}
    turns = list(market.keeps(order))
    kept = {turn.team for turn in turns}
    turns += [market.pick(c, Stage.FIRST_PICK) for c in order if c.team in had_one - kept]
    turns += [market.pick(c, Stage.NEXT_PICK) for c in order if c.team not in had_one]
    for number in count(1):
        this_round = [market.pick(choices, Stage.ROUND, number) for choices in order]
        if not any(turn.agent for turn in this_round):
            break
        turns += this_round
    return turns


class _Market:
    def __init__(self, agents: Iterable[Agent], has_room: HasRoom) -> None:
        self.free = set(agents)
        self._has_room = has_room
        self._signings: list[Turn] = []

    def keeps(self, order: Sequence[Choices]) -> Iterator[Turn]:
        for choices in order:
            if choices.keep and choices.keep in self.free and choices.keep.team == choices.team:
                yield self._take(choices.keep, Stage.KEEP, choices.team)

    def pick(self, choices: Choices, stage: Stage, number: int = 0) -> Turn:
        """A first pick is from another team. In the rounds a team may take back its own."""
        team = choices.team
        if not self._has_room(team, self._signings):
            return Turn(stage, team, round=number, full=True)
        for wish in choices.wishes:
            if wish in self.free and (stage is Stage.ROUND or wish.team != team):
                return self._take(wish, stage, team, number)
        return Turn(stage, team, round=number)

    def _take(self, agent: Agent, stage: Stage, team: str, number: int = 0) -> Turn:
        self.free.remove(agent)
        self._signings.append(Turn(stage, team, agent, number))
        return self._signings[-1]
