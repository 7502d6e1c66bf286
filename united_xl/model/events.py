"""What happened in a session or by the GM's decision. Most of it is secret: see docs/secrecy.md."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from united_xl.model.club import Goal
from united_xl.model.findings import Finding, Topic
from united_xl.model.history import Honour
from united_xl.model.league import Fixture, League, Lot
from united_xl.model.notation import Details, Slot
from united_xl.model.outcomes import OrderOutcome
from united_xl.model.team import Strength, TeamSheet


class Account(StrEnum):
    KFL = "Kfl"
    VP = "VP"
    SUPPORT_VP = "Support VP"
    GPP = "GPP"
    LEVELS = "Levels"  # the sum of the squad's levels
    PLAYERS = "Players"
    OTHER = "Other"  # a GM's exception that changes none of these


@dataclass(frozen=True, slots=True)
class LedgerLine:
    """A line of the ledger. A club's entries add up to the change in each of its accounts."""

    club: str
    account: Account
    amount: float
    reason: str
    rule: str
    player: str = ""
    kind: Literal["entry"] = "entry"


@dataclass(frozen=True, slots=True)
class Note:
    """Something for the club alone to know, that is neither a fault nor in the ledger."""

    club: str
    topic: Topic
    text: str
    rule: str
    kind: Literal["note"] = "note"


@dataclass(frozen=True, slots=True)
class Announcement:
    """Something for the zine to print: a rule change, a new manager, a corrected score."""

    text: str
    rule: str
    kind: Literal["announcement"] = "announcement"


@dataclass(frozen=True, slots=True)
class Published:
    """A manager's piece for the zine, before any edit of the GM's."""

    club: str
    text: str
    kind: Literal["published"] = "published"


class Happening(StrEnum):
    GOAL = "goal"
    PENALTY_GOAL = "penalty"
    PENALTY_MISSED = "penalty missed"
    YELLOW = "yellow card"
    RED = "red card"
    INJURY = "injury"


@dataclass(frozen=True, slots=True)
class Incident:
    minute: int
    what: Happening
    player: str


@dataclass(frozen=True, slots=True)
class Chances:
    """A side's tries at a goal, and the chance that each becomes one. The odds follow from it."""

    shots: int
    per_shot: float
    fouls: int  # the other side's hardness points, each of which may give a penalty
    per_foul: float


@dataclass(frozen=True, slots=True)
class Side:
    """One club's part in a match. The incidents are its own players', in order of time."""

    sheet: TeamSheet
    incidents: tuple[Incident, ...] = ()
    # Of its open-play shots, the share that falls on a golden minute and is lost, as a fraction.
    golden: tuple[int, int] = (0, 1)
    # By the rules that played the match. None where it had no dice, or format 1 stored it.
    chances: Chances | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Match:
    fixture: Fixture  # with its score, shots and winner
    home: Side
    away: Side
    shootout: tuple[int, int] | None = None  # after a drawn replay; level if lots decided
    by_hand: bool = False  # the GM set the score
    # A hash of its rolls, the minutes aside, to tell whether a replay makes the same ones.
    dice: str = field(default="", compare=False)
    kind: Literal["match"] = "match"


@dataclass(frozen=True, slots=True)
class ScoutReport:
    club: str  # who sent the scout
    slot: Slot
    home: str
    away: str
    home_strength: Strength
    away_strength: Strength
    kind: Literal["scout"] = "scout"


@dataclass(frozen=True, slots=True)
class Ban:
    club: str
    player: str
    matches: int
    kind: Literal["ban"] = "ban"


class Route(StrEnum):
    NL = "NL"
    DEAL = "Deal"
    AUCTION = "Auction"
    FREE_AGENCY = "Free agency"
    GM = "Moved by GM"


@dataclass(frozen=True, slots=True)
class Transfer:
    """The party that is no club is `NL` or `GM`. A coach has no details."""

    route: Route
    player: str
    seller: str
    buyer: str
    price: int
    details: Details | None
    kind: Literal["transfer"] = "transfer"


@dataclass(frozen=True, slots=True)
class Hammer:
    """How a lot went: sold, tied, or withdrawn for want of a bid."""

    lot: Lot
    bids: tuple[tuple[str, int], ...]  # the valid ones, as (club, Kfl), highest first
    buyer: str = ""
    name: str = ""
    kind: Literal["hammer"] = "hammer"

    @property
    def tied(self) -> bool:
        return bool(self.bids) and not self.buyer


@dataclass(frozen=True, slots=True)
class Nmr:
    """No Moves Received from a club that has a manager (§7.2)."""

    club: str
    excused: bool = False
    kind: Literal["nmr"] = "nmr"


@dataclass(frozen=True, slots=True)
class HandedOver:
    """A club changes hands (§7.2). The name and address are of the one who goes."""

    club: str
    manager: str
    email: str
    sacked: bool = False
    kind: Literal["handed over"] = "handed over"
    after_session: bool = False  # at the end of the session that it is logged with, not before it
    farewell: bool = False  # is due to him. A version that wrote none left that to the GM


@dataclass(frozen=True, slots=True)
class Farewell:
    """A player leaves the league: he retires, is sold to the NL or is removed by the GM."""

    club: str
    player: str
    career_goals: int
    retired: bool
    scored: tuple[Goal, ...] = ()
    kind: Literal["farewell"] = "farewell"


@dataclass(frozen=True, slots=True)
class Honoured:
    honour: Honour
    kind: Literal["honoured"] = "honoured"


@dataclass(frozen=True, slots=True)
class Moved:
    """Promotion or relegation (§7.3)."""

    club: str
    old_division: int
    new_division: int
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class Founded:
    """A club joins the league with a new division (§7.3). Its accounts open at nothing."""

    club: str
    division: int
    kind: Literal["founded"] = "founded"


@dataclass(frozen=True, slots=True)
class Disbanded:
    """A club leaves the league with a dropped division (§7.3)."""

    club: str
    instead: str = ""  # the vacant club that its manager takes over
    waits: bool = False  # he heads the waiting list
    kind: Literal["disbanded"] = "disbanded"


@dataclass(frozen=True, slots=True)
class Renamed:
    """A club, or with `player_of` one of that club's players. Earlier events keep the old name."""

    old: str
    new: str
    player_of: str = ""
    kind: Literal["renamed"] = "renamed"


Event = Annotated[
    LedgerLine
    | Note
    | Announcement
    | Published
    | Match
    | ScoutReport
    | Ban
    | Transfer
    | Hammer
    | Nmr
    | HandedOver
    | Farewell
    | Honoured
    | Moved
    | Founded
    | Disbanded
    | Renamed
    | OrderOutcome,
    Field(discriminator="kind"),
]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a session, or a set of the GM's decisions, comes to."""

    league: League
    events: tuple[Event, ...] = ()
    findings: tuple[Finding, ...] = ()
