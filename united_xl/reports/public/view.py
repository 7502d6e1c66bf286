"""The public view: the facts of one issue.

The zine and results.xlsx are made from this alone. No field leads to a club, a player, a line-up
or an order, so neither can print a secret by mistake. A test holds the list of types allowed here.
"""

from dataclasses import dataclass
from enum import StrEnum

from united_xl.model.events import Incident, Moved, Route
from united_xl.model.history import Honour, Standing
from united_xl.model.league import Editorial, ForSale, FreeAgent
from united_xl.model.notation import Slot
from united_xl.reports.deductions import deducted
from united_xl.reports.luck import Luck, MatchOdds
from united_xl.reports.tables.bracket import Round

Pair = tuple[int, int]


class Edition(StrEnum):
    OPENING = "Opening issue"  # nothing has been played here yet
    SESSION = "Session"
    CLOSE_SEASON = "Close season"


@dataclass(frozen=True, slots=True)
class Team:
    """One club's part in a match."""

    club: str
    division: int
    incidents: tuple[Incident, ...] = ()
    ntb: bool = False
    nmr: bool = False
    golden_share: float = 0.0  # of the minutes, those in which its shots did not count


@dataclass(frozen=True, slots=True)
class Game:
    """A match, played or to come."""

    session: int
    slot: Slot
    home: Team
    away: Team
    score: Pair | None = None
    winner: str = ""  # of a cup tie
    shootout: Pair | None = None  # level where lots decided
    by_hand: bool = False
    odds: MatchOdds | None = None  # only with the setting publish_odds
    comment: str = ""  # the GM's

    @property
    def teams(self) -> tuple[Team, Team]:
        return self.home, self.away


@dataclass(frozen=True, slots=True)
class Present:
    """A club as it is today. After a close season, that is not as its final table has it."""

    club: str
    division: int | None  # None if it has left the league
    manager: str
    address: str  # only if he shows it


@dataclass(frozen=True, slots=True)
class Row:
    """A club's line in its table."""

    standing: Standing
    manager: str
    form: str  # W, D or L for each league match, oldest first
    places: tuple[int, ...]  # after each session so far, from its division's `places_from`
    heading_for: int | None  # next season's division, if it finishes here; None leads out
    dp: int  # for Fair Play
    now: Present

    @property
    def climb(self) -> int:
        return self.places[-2] - self.places[-1] if len(self.places) > 1 else 0


@dataclass(frozen=True, slots=True)
class Scorer:
    place: int
    player: str
    club: str
    goals: int


@dataclass(frozen=True, slots=True)
class Departed:
    """A player who scored in a division this season, and has left it and its list (§7.5)."""

    player: str
    club: str  # that he scored for
    goals: int
    now_at: str  # empty if he has left the league


@dataclass(frozen=True, slots=True)
class Absence:
    """A player who misses the start of the coming session."""

    club: str
    player: str
    ban: int
    injured: bool


@dataclass(frozen=True, slots=True)
class Division:
    """`absences` and `coming` are of the clubs that are in it now, after any promotions."""

    number: int
    table: tuple[Row, ...]
    games: tuple[Game, ...]  # this issue's
    scorers: tuple[Scorer, ...]
    departed: tuple[Departed, ...]
    absences: tuple[Absence, ...]
    coming: tuple[Game, ...]
    luck: tuple[Luck, ...]  # at the season's end, or with publish_odds
    places_from: int = 1  # the session of each row's first place; later after a takeover

    @property
    def footnote(self) -> str:
        return deducted(row.standing for row in self.table)


@dataclass(frozen=True, slots=True)
class CupTie:
    """A cup tie in full: the match and, after a draw, its replay."""

    game: Game
    replay: Game | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """A transfer. Only an auction's price is public."""

    session: int
    route: Route
    player: str
    seller: str
    buyer: str
    winning_bid: int | None


@dataclass(frozen=True, slots=True)
class Offer:
    """A lot, in the words of the list."""

    number: int
    description: str
    again: bool  # offered again after a tie


@dataclass(frozen=True, slots=True)
class Sale:
    """How a lot went. A lot that was neither bought nor tied had no bid."""

    session: int
    lot: Offer
    buyer: str
    name: str
    winning_bid: int | None
    tied: bool


@dataclass(frozen=True, slots=True)
class NmrRecord:
    """A manager's missed deadlines (§7.2)."""

    club: str
    manager: str
    sessions: tuple[int, ...]
    excused: tuple[int, ...]
    strikes: int
    in_a_row: int
    flagged: bool  # the GM has yet to decide on his sacking
    at_the_limit: bool  # these counts explain the flag; if not, earlier NMRs do


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    rule: str


@dataclass(frozen=True, slots=True)
class Article:
    """A manager's piece."""

    club: str
    text: str
    edited: bool


@dataclass(frozen=True, slots=True)
class Veteran:
    """A club's line in the all-time table."""

    place: int
    club: str
    seasons: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    points: int


@dataclass(frozen=True, slots=True)
class Retirement:
    player: str
    club: str
    goals: int  # in the league, over his whole career


@dataclass(frozen=True, slots=True)
class Review:
    """What only the close-season issue has."""

    honours: tuple[Honour, ...]  # of every season, this one's included
    moved: tuple[Moved, ...]
    retired: tuple[Retirement, ...]
    all_time: tuple[Veteran, ...]
    all_time_scorers: tuple[Scorer, ...]
    disbanded: tuple[str, ...] = ()  # the clubs that have left with a dropped division


@dataclass(frozen=True, slots=True)
class Coming:
    """The session for which orders are wanted."""

    season: int
    session: int
    is_close_season: bool
    deadline: str
    cup: tuple[Game, ...]  # its cup ties, or the Super Cup
    byes: tuple[str, ...]
    golden_minutes: bool
    lots: tuple[Offer, ...]
    free_agents: tuple[FreeAgent, ...]
    transfer_list: tuple[ForSale, ...]
    deals_open: bool
    nl_open: bool


@dataclass(frozen=True, slots=True)
class PublicView:
    league: str
    edition: Edition
    season: int
    session: int  # the last one played: 0 before the first
    last_session: int  # with league matches
    editorial: Editorial
    notices: tuple[Notice, ...]
    press: tuple[Article, ...]
    divisions: tuple[Division, ...]
    games: tuple[Game, ...]  # the whole season's, played or not
    cup: tuple[Round, ...]
    cup_ties: tuple[CupTie, ...]  # this issue's, or the Super Cup
    moves: tuple[Move, ...]  # the whole season's
    sales: tuple[Sale, ...]  # the whole season's
    nmrs: tuple[NmrRecord, ...]
    nmr_limits: Pair  # in a row, and in a season
    vacant: tuple[str, ...]  # clubs without a manager
    computers: tuple[str, ...]  # clubs that the computer manages
    coming: Coming
    review: Review | None
    # One that the close season has added. Its table is next season's, with nothing played.
    new_division: Division | None = None

    @property
    def every_division(self) -> tuple[Division, ...]:
        return (*self.divisions, *filter(None, [self.new_division]))

    @property
    def title(self) -> str:
        """Season 6, session 3."""
        part = (
            f"session {self.session}" if self.edition is Edition.SESSION else self.edition.lower()
        )
        return f"Season {self.season}, {part}"
