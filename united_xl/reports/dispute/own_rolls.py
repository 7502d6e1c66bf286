"""Which rolls of a match one of its clubs may see.

A roll is shown only if all of this follows from the public result and the club's own team: that it
was made, its die, its limits and its place in the list. Its value then tells nothing more. So
nothing is shown that was rolled against the other side's levels or hardness, and nothing that
failed where the number of tries is secret.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby

from united_xl.model.dice import Purpose, Roll
from united_xl.reports.dispute.view import OwnRoll

_Rolls = dict[Purpose | None, Roll]
"""Those of one episode."""


def own_rolls(rolls: Sequence[Roll], club: str, *, shots_are_public: bool) -> tuple[OwnRoll, ...]:
    """The club's share, by episode. Shots are rolled line by line, so that order is not kept."""
    episodes = (
        tuple(_shown({roll.purpose: roll for roll in own}, episode.club == club, shots_are_public))
        for episode, own in groupby(rolls, lambda roll: roll.episode)
    )
    return tuple(roll for shown in sorted(filter(None, episodes), key=_place) for roll in shown)


def _place(shown: Sequence[OwnRoll]) -> tuple[object, ...]:
    first = shown[0]
    return first.minute is None, first.minute or 0, first.player, [roll.value for roll in shown]


def _shown(rolls: _Rolls, ours: bool, shots_are_public: bool) -> Iterator[OwnRoll]:
    player = _player(rolls)
    timed = rolls.get(Purpose.MINUTE) if player else None
    for purpose, roll in rolls.items():
        if purpose and _may_see(roll, ours, bool(player), shots_are_public):
            yield OwnRoll(
                *(purpose, ours, roll.sides, roll.value, tuple(roll.limits), player),
                minute=timed.value if timed else None,
                among=roll.episode.players if purpose is Purpose.SCORER else (),
            )


def _may_see(roll: Roll, ours: bool, came_off: bool, shots_are_public: bool) -> bool:
    match roll.purpose:
        case Purpose.SCORER | Purpose.CARD:  # by the levels or the hardness of the player's side
            return ours
        case Purpose.SWEEPER | Purpose.KEEPER:  # the saves would count their shots
            return not ours and (came_off or shots_are_public)
        case Purpose.FOUL:  # one for each hardness point of the side that does not take the kick
            return not ours or came_off
        case Purpose.PENALTY:  # against the keeper; every penalty is public
            return not ours
        case Purpose.INJURY:  # by the other side's hardness; who played unhurt is secret
            return not ours and came_off
        case Purpose.KICK:  # their misses would count the rounds, and so ours against their keeper
            return not ours and _is_within(roll)
    return roll.purpose is Purpose.LOTS


def _player(rolls: _Rolls) -> str:
    """Who scored, took the penalty, was injured or ran the risk of a card; else nobody."""
    if draw := rolls.get(Purpose.SCORER):
        return draw.episode.players[bisect_left(draw.limits, draw.value)]
    for purpose, roll in rolls.items():
        hit = purpose in (Purpose.FOUL, Purpose.INJURY) and _is_within(roll)
        if hit or purpose is Purpose.CARD:
            return roll.episode.players[0]
    return ""


def _is_within(roll: Roll) -> bool:
    return roll.value <= roll.limits[-1]
