"""Dice that are addressed, not drawn in sequence.

Every match, draw and list has a stream of its own, derived from the league's seed and an
address. So a change to one match cannot disturb another. Only `Random.random` is used, whose
sequence Python guarantees across versions.
"""

import hashlib
import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Roll:
    why: str
    sides: int
    value: int


def digest(seed: str, *address: str | int) -> bytes:
    """A value that only the seed's keeper can work out, and that does not give the seed away."""
    return hashlib.sha256(json.dumps([seed, *address]).encode()).digest()


class Dice:
    """One stream of rolls. It remembers them, for a manager who disputes a result."""

    def __init__(self, seed: str, *address: str | int) -> None:
        self._random = Random(int.from_bytes(digest(seed, *address))).random
        self.rolls: list[Roll] = []

    def roll(self, sides: int, why: str = "") -> int:
        """A whole number from 1 to `sides`."""
        value = int(self._random() * sides) + 1
        self.rolls.append(Roll(why, sides, value))
        return value

    def chance(self, percent: float, why: str = "") -> bool:
        """True that many times in 100, to a hundredth of a per cent."""
        highest = round(percent * 100)
        return self.roll(10_000, f"{why} up to {highest}") <= highest

    def choose(self, items: Sequence[T], weights: Iterable[int] = (), why: str = "") -> T:
        """One of the items, in proportion to the weights; equally where there are none or all 0."""
        bounds = list(accumulate(weights))
        if not any(bounds):
            return items[self.roll(len(items), why) - 1]
        return items[bisect_left(bounds, self.roll(bounds[-1], why))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        hat = list(items)
        return [hat.pop(self.roll(left) - 1) for left in range(len(hat), 0, -1)]
