"""What can be wrong with a line-up: kinds with values, and no words.

`explanation.py` words them as findings, and the order form has shorter words of its own.
"""

from dataclasses import dataclass
from enum import Enum, auto

from united_xl.model.notation import Position
from united_xl.model.orders import Typed
from united_xl.model.team import Extra

EXTRA_RULE = {Extra.HARDNESS: "3.7", Extra.GPP: "3.8", Extra.HOME: "3.9"}


class Bar(Enum):
    """What keeps a pick from playing."""

    NOT_IN_SQUAD = auto()
    PICKED_TWICE = auto()
    SOLD = auto()
    RETIRED = auto()
    SUPER_APPRENTICE = auto()
    BANNED = auto()
    INJURED = auto()
    NOT_A_KEEPER = auto()
    ONLY_A_KEEPER = auto()
    BEGAN_IN_GOAL = auto()  # a GK/SW, in an earlier match of the session
    BEGAN_IN_THE_FIELD = auto()
    APPRENTICE_OUT_OF_POSITION = auto()
    APPRENTICE_BEGAN_ELSEWHERE = auto()


_BAR_RULE = {
    Bar.NOT_IN_SQUAD: "2.3",
    Bar.PICKED_TWICE: "2.3",
    Bar.SOLD: "5.4.1",
    Bar.RETIRED: "4.2",
    Bar.SUPER_APPRENTICE: "4.4",
    Bar.BANNED: "3.7",
    Bar.INJURED: "3.7",
}


@dataclass(frozen=True, slots=True)
class Ineligible(Typed):
    player: str
    bar: Bar
    ban: int = 0  # matches still to miss
    began_at: Position | None = None  # where an apprentice has played so far

    @property
    def rule(self) -> str:
        return _BAR_RULE.get(self.bar, "3.6")


@dataclass(frozen=True, slots=True)
class TooMany(Typed):
    """More than one GK, or more than one SW."""

    position: Position
    count: int
    rule = "2.3"


@dataclass(frozen=True, slots=True)
class NoKeeper(Typed):
    rule = "2.3"


@dataclass(frozen=True, slots=True)
class ThinLines(Typed):
    lines: tuple[Position, ...]
    minimum: int
    rule = "2.3"


@dataclass(frozen=True, slots=True)
class WrongSize(Typed):
    count: int
    size: int
    rule = "2.3"


@dataclass(frozen=True, slots=True)
class OffsideWithSweeper(Typed):
    rule = "3.5"


class Limit(Enum):
    """The limits on extras."""

    MATCH_TOTAL = auto()
    OUTFIELD_ONLY = auto()  # home points
    NEEDS_A_SWEEPER = auto()
    WHOLE_LEVELS = auto()  # a GK or SW takes points in pairs
    TOP_LEVEL = auto()


@dataclass(frozen=True, slots=True)
class Excess(Typed):
    """Extras that break a limit. Taking `points` off `position` is the first step to keeping it."""

    limit: Limit
    extra: Extra
    position: Position
    points: int
    found: int = 0  # the total, the points on the GK or SW, or the level that he would reach
    allowed: int = 0  # the highest total, the points for one level, or the top level
    barred: bool = False  # the match allows none of this extra: GPP in the Super Cup

    @property
    def rule(self) -> str:
        return "6.2" if self.barred else EXTRA_RULE[self.extra]


@dataclass(frozen=True, slots=True)
class Imbalance(Typed):
    """The strongest and the weakest line of a team that breaks 3:1, with their totals."""

    high: str
    most: int
    low: str
    least: int
    ratio: int
    with_extras: bool = False  # it is legal without them
    # It may only follow from another fault, so the manager is not told. It is an NTB all the same.
    follows: bool = False
    rule = "3.3"


@dataclass(frozen=True, slots=True)
class PointsWithoutTeam(Typed):
    """GPP or hardness on a match left blank."""

    extra: Extra
    rule = "7.2"


@dataclass(frozen=True, slots=True)
class UnplacedHomePoints(Typed):
    placed: int
    due: int
    rule = "3.9"


@dataclass(frozen=True, slots=True)
class BlankMatch(Typed):
    rule = "7.2"


ShapeFault = TooMany | NoKeeper | ThinLines | WrongSize | OffsideWithSweeper
Fault = (
    Ineligible
    | ShapeFault
    | Excess
    | Imbalance
    | PointsWithoutTeam
    | UnplacedHomePoints
    | BlankMatch
)


def is_error(fault: Fault) -> bool:
    """Unplaced home points and a blank match are legal, and only warned of."""
    return not isinstance(fault, UnplacedHomePoints | BlankMatch)
