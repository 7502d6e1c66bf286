"""Dice that are addressed, not drawn in sequence.

Every match, draw and list has a stream of its own, derived from the league's seed and an
address. So a change to one match cannot disturb another. Only `Random.random` is used, whose
sequence Python guarantees across versions.
"""

import hashlib
import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Purpose(Enum):
    """What a roll of a match decides."""

    MINUTE = auto()
    SWEEPER = auto()  # whether a shot passes him
    KEEPER = auto()
    SCORER = auto()
    FOUL = auto()  # whether a hardness point gives a penalty
    PENALTY = auto()
    CARD = auto()
    INJURY = auto()
    KICK = auto()  # in a shoot-out
    LOTS = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Episode:
    """One shot, foul or risk, which may take several rolls. Each is equal to itself alone."""

    club: str = ""  # whose goal, card or injury may come of it
    players: tuple[str, ...] = ()  # one of whom it would be


@dataclass(frozen=True, slots=True)
class Roll:
    why: str
    sides: int
    value: int
    purpose: Purpose | None
    limits: Sequence[int]  # the highest roll of each outcome, from the lowest up
    episode: Episode = field(compare=False)  # or no two plays of a match would roll the same


def digest(seed: str, *address: str | int) -> bytes:
    """A value that only the seed's keeper can work out, and that does not give the seed away."""
    return hashlib.sha256(json.dumps([seed, *address]).encode()).digest()


class Dice:
    """One stream of rolls. It remembers them, for a manager who disputes a result."""

    def __init__(self, seed: str, *address: str | int) -> None:
        self._random = Random(int.from_bytes(digest(seed, *address))).random
        self.rolls: list[Roll] = []
        self._episode = Episode()

    def turn_to(self, club: str, *players: str) -> None:
        """The next rolls belong to a new episode."""
        self._episode = Episode(club, players)

    def roll(
        self, sides: int, why: str = "", purpose: Purpose | None = None, limits: Sequence[int] = ()
    ) -> int:
        """A whole number from 1 to `sides`."""
        value = int(self._random() * sides) + 1
        self.rolls.append(Roll(why, sides, value, purpose, limits, self._episode))
        return value

    def chance(self, percent: float, why: str = "", purpose: Purpose | None = None) -> bool:
        """True that many times in 100, to a hundredth of a per cent."""
        highest = round(percent * 100)
        return self.roll(10_000, f"{why} up to {highest}", purpose, (highest,)) <= highest

    def choose(
        self,
        items: Sequence[T],
        weights: Iterable[int] = (),
        why: str = "",
        purpose: Purpose | None = None,
    ) -> T:
        """One of the items, in proportion to the weights; equally where there are none or all 0."""
        bounds = list(accumulate(weights))
        if not any(bounds):
            return items[self.roll(len(items), why, purpose, range(1, len(items) + 1)) - 1]
        return items[bisect_left(bounds, self.roll(bounds[-1], why, purpose, bounds))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        hat = list(items)
        return [hat.pop(self.roll(left) - 1) for left in range(len(hat), 0, -1)]
