"""Free agency for any sport's league, as its owner typed it: teams, players and choices."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from united_xl.model.findings import NOWHERE, Place
from united_xl.model.orders import Named, Typed
from united_xl.rules.house.free_agency import Agent

UNSIGNED = "Unsigned"  # what a workbook gives as the team of a player who has none
RATING = "Rating"  # the one of the user's columns that says who is best


class OrderBy(StrEnum):
    RECORD = "Worst record"
    CAP = "Cap money"


@dataclass(frozen=True, slots=True)
class Team(Typed):
    """Its place is the cell for its dice."""

    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: float | None = None
    limit: int | None = None  # most players on its roster
    dice: tuple[int, ...] = ()  # totals of three dice: the first roll, then any after a tie

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def standing(self) -> float | Fraction:
        """Its points; without them, its share of games won, a draw counting half."""
        if self.points is not None:
            return self.points
        return Fraction(2 * self.won + self.drawn, 2 * self.games or 1)


@dataclass(frozen=True, slots=True)
class Card(Typed):
    """A player. His place is the cell for his die."""

    team: str  # empty for a rookie or anybody else without one, who is free without a roll
    name: str
    position: str = ""
    ratings: tuple[str | float, ...] = ()
    die: int | None = None
    strength: float | None = None  # his Rating, where that is a number

    @property
    def agent(self) -> Agent:
        return Agent(self.team, self.name)

    @property
    def full_name(self) -> str:
        """What tells him from a namesake: Smith (Boston)."""
        return f"{self.name} ({self.team or UNSIGNED})"


@dataclass(frozen=True, slots=True)
class Request:
    """A team's keep and wish list, as typed."""

    team: str
    keep: Named | None = None
    wishes: tuple[Named, ...] = ()


@dataclass(frozen=True, slots=True)
class Pick(Typed):
    """What a team did with one go, when picks were taken one at a time. No player is a pass."""

    team: str
    player: Named | None = None


@dataclass(frozen=True, slots=True)
class OffSeason:
    """All that a free-agency workbook holds. Without a seed, every die must be typed in."""

    teams: tuple[Team, ...] = ()
    cards: tuple[Card, ...] = ()
    requests: tuple[Request, ...] = ()
    rating_names: tuple[str, ...] = (RATING,)
    league: str = ""
    season: str = ""
    seed: str = ""
    order_by: OrderBy = OrderBy.RECORD
    blind: bool = False
    seed_place: Place = field(default=NOWHERE, compare=False)
    by_need: bool = False
    picks: tuple[Pick, ...] = ()  # they go before the requests, for as long as they last
