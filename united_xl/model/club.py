"""Players, coaches and clubs (§2)."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from united_xl.model.names import name_key
from united_xl.model.notation import GK, SW, Age, Details, Position, Positions, Slot
from united_xl.model.tally import Tally

COMPUTER = "Computer"


class Came(StrEnum):
    """How a player came to his club this season, which limits where he may go (§5.4)."""

    OWN = "Own"  # there since the season began, or discovered
    DEAL = "Deal"
    AUCTION = "Auction"


@dataclass(frozen=True, slots=True)
class Goal:
    """One of a player's league goals of this season. A corrected score takes it back (§7.7)."""

    session: int
    slot: Slot
    club: str  # that he scored it for


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    positions: Positions
    age: Age
    level: int
    dp: int = 0
    ban: int = 0  # matches still to miss
    injured: bool = False  # misses the first match of the coming session
    coached: int = 0  # levels this season
    goals: int = 0  # league goals that count for this season's topscorer list
    career_goals: int = 0  # league goals at any club, this season's included
    # Matches this season towards qualifying: out of position, or as a level-0 apprentice.
    practice: dict[Position, int] = field(default_factory=dict)
    came: Came = Came.OWN
    former_name: str = ""  # still on the forms that went out before the GM renamed him
    scored: tuple[Goal, ...] = ()  # lacks the goals that were typed in, or that format 1 stored
    asking: int | None = None  # Kfl, while he is on the transfer list

    @property
    def details(self) -> Details:
        return Details(self.positions, self.age, self.level)

    @property
    def is_gk_or_sw(self) -> bool:
        return GK in self.positions or SW in self.positions

    @property
    def is_youth(self) -> bool:
        """An apprentice or a Super Apprentice."""
        return self.age in (Age.SA, Age.A)

    @property
    def is_unqualified(self) -> bool:
        """An apprentice who has not yet played the matches that give him a level (§4.3)."""
        return self.age is Age.A and self.level == 0


@dataclass(frozen=True, slots=True)
class Coach:
    """A special coach (§2.2): he lifts the level cap of some lines, and may bring extra VP."""

    lines: Positions
    cap: int
    vp: float = 0.0
    name: str = ""


@dataclass(frozen=True, slots=True)
class Deduction:
    """League points that the GM takes off (§7.7). Below 0, he gives them back."""

    session: int  # that was coming
    points: int


@dataclass(frozen=True, slots=True)
class Club:
    name: str
    division: int
    players: tuple[Player, ...]
    manager: str = ""  # empty for a club without one
    email: str = ""
    key: str = ""  # the secret on its order forms
    cash: int = 0
    vp: float = 0.0
    gpp: int = 0
    support_vp: int = 0  # granted by the GM for the close season (§7.3)
    coach: Coach | None = None
    kicker: str = ""  # the last penalty kicker named (§3.10)
    # As its manager last ordered it, before any repair (§7.2). Format 1 stored it as played.
    last_lineup: dict[str, Position] = field(default_factory=dict)
    last_offside: bool = False
    nl_sales: int = 0  # this season
    discoveries: int = 0  # this season
    league_dp: int = 0  # incurred in this season's league matches (§5.3.1)
    nmrs: int = 0  # this season
    nmrs_in_a_row: int = 0
    flagged: bool = False  # for sacking, until the GM decides (§7.2)
    draw: int = 0  # the last tie-break: the lower number is placed higher (§7.3)
    former_name: str = ""
    # This season's league matches that are known only from the table of a takeover.
    carried: Tally = field(default_factory=Tally)
    shows_address: bool = False  # its manager lets everyone see it
    computer: bool = False  # the computer gives its orders; it then has no manager or address
    deductions: tuple[Deduction, ...] = ()  # this season's
    own_team: bool = False  # its manager may still replace the squad by a starting team (§2.4)

    @property
    def deducted(self) -> int:
        return sum(deduction.points for deduction in self.deductions)

    @property
    def managed_by(self) -> str:
        """As lists of clubs name the manager. Empty for a vacant club."""
        return COMPUTER if self.computer else self.manager

    @property
    def public_address(self) -> str:
        return self.email if self.shows_address else ""

    def player(self, name: str) -> Player | None:
        """The player of that name, however it is cased or spaced."""
        key = name_key(name)
        return next((p for p in self.players if name_key(p.name) == key), None) or next(
            (p for p in self.players if p.former_name and name_key(p.former_name) == key), None
        )

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def with_players(self, *changed: Player) -> "Club":
        """The club with these players in place of their namesakes."""
        by_name = {player.name: player for player in changed}
        return replace(self, players=tuple(by_name.get(p.name, p) for p in self.players))

    def plus(self, player: Player) -> "Club":
        return replace(self, players=(*self.players, player))

    def without(self, name: str) -> "Club":
        return replace(
            self,
            players=tuple(player for player in self.players if player.name != name),
            kicker="" if self.kicker == name else self.kicker,
            last_lineup={who: at for who, at in self.last_lineup.items() if who != name},
        )
