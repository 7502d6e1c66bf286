"""Dice for the stand-alone tools: those that the user typed in, then seeded ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from united_xl.model.dice import Dice

DIE = 6
_TICKETS = 10**9


@dataclass(frozen=True, slots=True)
class Throw:
    """The total of one or more dice, and who rolled them."""

    total: int
    typed: bool


def throw(seed: str, *address: str | int, typed: int | None = None, dice: int = 1) -> Throw:
    """Every throw has its own address, so typing one in or adding a row disturbs no other."""
    if typed is not None:
        return Throw(typed, typed=True)
    stream = Dice(seed, *address)
    return Throw(sum(stream.roll(DIE) for _ in range(dice)), typed=False)


def lot(seed: str, *address: str) -> int:
    """A ticket in a draw, which the highest wins."""
    return Dice(seed, "lot", *address).roll(_TICKETS)


def nth(typed: Sequence[int], index: int) -> int | None:
    """One of several rolls typed in a cell; None where fewer were typed."""
    return typed[index] if index < len(typed) else None
