"""Positions, ages and the rulebook's way of writing a player: DF-I-10 (§2.1)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from united_xl.model.names import tidy


class Position(StrEnum):
    GK = "GK"
    SW = "SW"
    DF = "DF"
    MF = "MF"
    FW = "FW"


class Age(StrEnum):
    SA = "SA"
    A = "A"
    I = "I"  # noqa: E741
    II = "II"
    III = "III"
    IV = "IV"
    V = "V"

    @property
    def years(self) -> int:
        """0 for the youngest, so that ages can be ordered."""
        return AGES.index(self)


class Slot(StrEnum):
    """Which match of a session."""

    FIRST = "1"
    SECOND = "2"
    CUP = "Cup"
    REPLAY = "Replay"
    SUPER_CUP = "Super Cup"

    @property
    def is_league(self) -> bool:
        return self in (Slot.FIRST, Slot.SECOND)

    @property
    def label(self) -> str:
        return f"Match {self}" if self.is_league else self.value


GK, SW, DF, MF, FW = POSITIONS = tuple(Position)
OUTFIELD = (DF, MF, FW)
AGES = tuple(Age)

Positions = tuple[Position, ...]


@dataclass(frozen=True, slots=True)
class Details:
    """What the notation says of a player."""

    positions: Positions
    age: Age
    level: int

    def __str__(self) -> str:
        return f"{write_positions(self.positions)}-{self.age}-{self.level}"


def in_order(positions: Iterable[Position]) -> Positions:
    """From goal to attack, each once: the one spelling of a set of positions."""
    return tuple(sorted(set(positions), key=POSITIONS.index))


def write_positions(positions: Iterable[Position]) -> str:
    return "/".join(positions)


def parse_positions(text: str) -> Positions:
    """Read `DF` or `fw / df`. Like every parser here, raises ValueError with a plain cause."""
    words = re.findall(r"[^\s/,+&-]+", tidy(text).upper())
    if not words or not set(words) <= set(POSITIONS):
        raise ValueError(f"'{text}' is not a position such as GK, SW, DF, MF, FW or DF/MF")
    positions = in_order(map(Position, words))
    if GK in positions and len(positions) > 1 and SW not in positions:
        raise ValueError(f"'{text}' is not possible: a GK cannot play in the field")
    return positions


def parse_age(text: str) -> Age:
    word = tidy(text).upper()
    if word not in AGES:
        raise ValueError(f"'{text}' is not an age: write SA, A, I, II, III, IV or V")
    return Age(word)


def parse_details(text: str) -> Details:
    """Read `DF-I-7`, `df i 7` or `FW/DF-II-10`."""
    words = re.findall(r"[^\s\-\u2010-\u2015\u2212]+", tidy(text))
    if len(words) < 3 or not re.fullmatch(r"[0-9]{1,2}", words[-1]):
        raise ValueError(f"'{text}' is not a position, age and level such as DF-I-7")
    return Details(parse_positions(" ".join(words[:-2])), parse_age(words[-2]), int(words[-1]))
