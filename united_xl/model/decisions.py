"""What the GM decides between sessions. Only changes are listed: None leaves a thing as it is."""

from dataclasses import dataclass, field
from enum import StrEnum

from united_xl.model.club import Player
from united_xl.model.correspondence.arrivals import Code
from united_xl.model.correspondence.press import Comment, Edit
from united_xl.model.division_plan import DivisionPlan
from united_xl.model.findings import Place
from united_xl.model.league import Applicant, Editorial, Lot
from united_xl.model.notation import Details, Slot
from united_xl.model.orders import Typed
from united_xl.model.settings import SettingValue


@dataclass(frozen=True, slots=True)
class SettingChange(Typed):
    key: str
    value: SettingValue


@dataclass(frozen=True, slots=True)
class Market(Typed):
    """The coming session's whole list of lots."""

    lots: tuple[Lot, ...]


@dataclass(frozen=True, slots=True)
class Veto(Typed):
    """Forbids the deal between two clubs in the coming session (§5.4.2), or allows it again."""

    club: str
    other: str
    forbidden: bool = True
    reason: str = ""  # for the two managers


@dataclass(frozen=True, slots=True)
class Acceptance(Typed):
    """Makes a set of orders count in the coming session, or turns it down."""

    code: Code
    accepted: bool | None = True  # None takes the GM's answer back
    # Only to describe the entry: the code alone says which orders are meant.
    club: str = field(default="", compare=False)
    file: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class PressEdit(Typed):
    """One that changes nothing takes the GM's earlier edit back."""

    edit: Edit


@dataclass(frozen=True, slots=True)
class MatchComment(Typed):
    """One without words takes the GM's earlier comment back."""

    comment: Comment


@dataclass(frozen=True, slots=True)
class ManagerChange(Typed):
    """A corrected name or address. A takeover also gives a new key and a clean record."""

    club: str
    manager: str
    email: str
    takeover: bool = False
    computer: bool = False  # in place of a manager


@dataclass(frozen=True, slots=True)
class Sacking(Typed):
    """The answer to a flag (§7.2): the first on the waiting list takes over, or he stays."""

    club: str
    confirmed: bool


@dataclass(frozen=True, slots=True)
class Leaving(Typed):
    """The club's manager plays the coming session, and then goes. Or he stays after all."""

    club: str
    leaves: bool = True


@dataclass(frozen=True, slots=True)
class Rename(Typed):
    """Renames a club, or one of its players. A name with honours needs `override` (§7.6)."""

    club: str
    new_name: str
    player: str = ""
    override: bool = False


@dataclass(frozen=True, slots=True)
class Support(Typed):
    """Sets the support VP that a club has for the close season (§7.3)."""

    club: str
    vp: int


@dataclass(frozen=True, slots=True)
class OwnTeam(Typed):
    """Lets a manager make a starting team (§2.4), or no longer. With `players`, this is it."""

    club: str
    allowed: bool = True
    players: tuple[Player, ...] = ()


@dataclass(frozen=True, slots=True)
class DivisionChange(Typed):
    """The plan for the close season (§7.3), in place of an earlier one. None withdraws that."""

    plan: DivisionPlan | None
    # Only to say where a fault is.
    club_cells: dict[str, Place] = field(default_factory=dict, compare=False)
    movement_cell: Place | None = field(default=None, compare=False)


class ClubValue(StrEnum):
    CASH = "Cash"
    VP = "VP"
    GPP = "GPP"
    LEAGUE_DP = "League DP"
    NL_SALES = "NL sales"
    DISCOVERIES = "Discoveries"
    NMRS = "NMRs"
    NMRS_IN_A_ROW = "NMRs in a row"
    KICKER = "Kicker"  # a name; VP is in halves; the rest are whole numbers


class PlayerValue(StrEnum):
    POSITION = "Position"  # text, such as DF/MF
    AGE = "Age"  # text, such as II
    CAME = "Came"  # text: Own, Deal or Auction
    INJURED = "Injured"  # true or false; the rest are whole numbers
    LEVEL = "Level"
    DP = "DP"
    BAN = "Ban"
    COACHED = "Coached"
    GOALS = "Goals"
    CAREER_GOALS = "Career goals"
    MATCHES_GK = "Matches at GK"
    MATCHES_SW = "Matches at SW"
    MATCHES_DF = "Matches at DF"
    MATCHES_MF = "Matches at MF"
    MATCHES_FW = "Matches at FW"


@dataclass(frozen=True, slots=True)
class ClubChange(Typed):
    club: str
    what: ClubValue
    value: SettingValue
    reason: str


class Balance(StrEnum):
    CASH = "Cash"
    VP = "VP"
    GPP = "GPP"
    POINTS = "Points"  # in this season's table


@dataclass(frozen=True, slots=True)
class Adjustment(Typed):
    """Adds to a balance or, below 0, takes from it."""

    club: str
    what: Balance
    amount: float
    reason: str
    # How many rows above it say just the same. Entries are told apart by value, and each counts.
    repeat: int = 0


@dataclass(frozen=True, slots=True)
class PlayerChange(Typed):
    club: str
    player: str
    what: PlayerValue
    value: SettingValue
    reason: str


@dataclass(frozen=True, slots=True)
class Addition(Typed):
    club: str
    player: str
    details: Details
    reason: str


@dataclass(frozen=True, slots=True)
class Removal(Typed):
    club: str
    player: str
    reason: str


@dataclass(frozen=True, slots=True)
class PlayerMove(Typed):
    club: str
    player: str
    to: str
    reason: str


@dataclass(frozen=True, slots=True)
class Excuse(Typed):
    """An NMR is no strike: in sessions to come, or with `past` the club's latest one."""

    club: str
    reason: str
    past: bool = False
    withdrawn: bool = False  # takes back the club's excuses for sessions to come
    sessions: int = 1  # how many, from the coming one on
    span: tuple[int, int] | None = None  # instead: the numbers of the first and the last


@dataclass(frozen=True, slots=True)
class HandScore(Typed):
    """The score, home side first, of a club's match that the GM rolled himself.

    `session` is None for the coming one, or an earlier session to correct a league match.
    """

    club: str
    slot: Slot
    score: tuple[int, int] | None  # None takes back a score set for the coming session
    reason: str
    winner: str = ""  # of a drawn cup tie
    session: int | None = None


@dataclass(frozen=True, slots=True)
class Decisions:
    """Taken in this order. Every entry uses the names that held before any rename in it."""

    settings: tuple[SettingChange, ...] = ()
    deadline: str | None = None
    next_deadline: str | None = None
    editorial: Editorial | None = None
    last_editorial: Editorial | None = None
    waiting_list: tuple[Applicant, ...] | None = None
    market: Market | None = None
    vetoes: tuple[Veto, ...] = ()
    acceptances: tuple[Acceptance, ...] = ()
    press_edits: tuple[PressEdit, ...] = ()
    comments: tuple[MatchComment, ...] = ()
    managers: tuple[ManagerChange, ...] = ()
    sackings: tuple[Sacking, ...] = ()
    leavings: tuple[Leaving, ...] = ()
    support: tuple[Support, ...] = ()
    # Exceptions (§7.7)
    additions: tuple[Addition, ...] = ()
    player_changes: tuple[PlayerChange, ...] = ()
    removals: tuple[Removal, ...] = ()
    moves: tuple[PlayerMove, ...] = ()  # a moved player's changes come after his move
    club_changes: tuple[ClubChange, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    excuses: tuple[Excuse, ...] = ()
    hand_scores: tuple[HandScore, ...] = ()
    renames: tuple[Rename, ...] = ()
    divisions: DivisionChange | None = None
    own_teams: tuple[OwnTeam, ...] = ()  # taken after the managers, before the exceptions

    def __bool__(self) -> bool:
        return self != Decisions()
