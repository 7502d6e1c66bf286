"""A team as it takes the field."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from united_xl.model.notation import POSITIONS, Position


class Extra(StrEnum):
    GPP = "GPP"
    HARDNESS = "hardness"
    HOME = "home points"


class Lines(NamedTuple):
    """A number for each position: totals of levels, or points of one extra."""

    gk: int = 0
    sw: int = 0
    df: int = 0
    mf: int = 0
    fw: int = 0

    def at(self, position: Position) -> int:
        return self[POSITIONS.index(position)]

    def plus(self, position: Position, amount: int) -> "Lines":
        columns = zip(POSITIONS, self, strict=True)
        return Lines(*(n + amount if at is position else n for at, n in columns))


@dataclass(frozen=True, slots=True)
class Extras:
    """The points that a team adds to its lines (§3.7 to §3.9)."""

    gpp: Lines = field(default_factory=Lines)
    hardness: Lines = field(default_factory=Lines)
    home: Lines = field(default_factory=Lines)

    def of(self, extra: Extra) -> Lines:
        return {Extra.GPP: self.gpp, Extra.HARDNESS: self.hardness, Extra.HOME: self.home}[extra]

    def plus(self, extra: Extra, position: Position, points: int) -> "Extras":
        return Extras(*(self.of(e).plus(position, points if e is extra else 0) for e in Extra))


@dataclass(frozen=True, slots=True)
class Fielded:
    """A player in one match, at the level that he has there."""

    name: str
    position: Position
    level: int
    amateur: bool = False


@dataclass(frozen=True, slots=True)
class Strength:
    """A team without its names: what decides the shots, and what a scout sees (§7.1)."""

    bare: Lines
    total: Lines  # with extras, and capped where no balanced line-up was to be had
    extras: Extras = field(default_factory=Extras)
    offside: bool = False

    @property
    def hardness(self) -> int:
        return sum(self.extras.hardness)


@dataclass(frozen=True, slots=True)
class TeamSheet:
    club: str
    players: tuple[Fielded, ...]
    strength: Strength
    kicker: str = ""  # who takes the penalties; empty for the GK
    ntb: bool = False  # No Team Balance: the line-up as given broke 3:1 (§3.3)
    capped: bool = False  # strong lines count for less than their players, to keep 3:1
