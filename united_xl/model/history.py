"""What a league remembers of its past seasons."""

from dataclasses import dataclass
from enum import StrEnum

from united_xl.model.club import Goal


@dataclass(frozen=True, slots=True)
class Standing:
    """A club's line in a division's table."""

    season: int
    division: int
    place: int
    club: str
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    points: int  # less those deducted
    deducted: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class Title(StrEnum):
    CHAMPION = "Champion"
    SECOND = "Second"
    THIRD = "Third"
    CUP = "Cup winner"
    CUP_FINAL = "Cup finalist"
    CUP_SEMI_FINAL = "Cup semi-finalist"
    SUPER_CUP = "Super Cup winner"
    FAIR_PLAY = "Fair Play"
    TOPSCORER = "Topscorer"
    CHAMPIONS_LEAGUE = "Champions League"
    UEFA_CUP = "UEFA Cup"
    CUP_WINNERS_CUP = "Cup Winners Cup"


@dataclass(frozen=True, slots=True)
class Honour:
    season: int
    title: Title
    club: str
    division: int | None = None  # for the titles that every division has
    player: str = ""  # a topscorer
    goals: int = 0


@dataclass(frozen=True, slots=True)
class FormerScorer:
    """A player who has left the league, with the league goals of his whole career."""

    player: str
    club: str
    goals: int
    last_season: int
    scored: tuple[Goal, ...] = ()  # until that season is closed


@dataclass(frozen=True, slots=True)
class History:
    standings: tuple[Standing, ...] = ()  # the final tables
    honours: tuple[Honour, ...] = ()
    former_scorers: tuple[FormerScorer, ...] = ()

    @property
    def clubs(self) -> set[str]:
        """All that have a final place or an honour, whether or not they are still in the league."""
        return {line.club for line in self.standings} | {won.club for won in self.honours}
