"""The whole state of a league between two sessions."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product

from united_xl.model.club import Club, Coach
from united_xl.model.correspondence.arrivals import Code
from united_xl.model.correspondence.deadline import in_words
from united_xl.model.correspondence.press import Comment, Edit
from united_xl.model.division_plan import DivisionPlan, Resize
from united_xl.model.history import History
from united_xl.model.movement import Movement, movement_table
from united_xl.model.names import name_key
from united_xl.model.notation import Details, Positions, Slot
from united_xl.model.settings import Settings


@dataclass(frozen=True, slots=True)
class Fixture:
    """A match, played or to come. A drawn cup tie and its replay both name the winner."""

    session: int
    slot: Slot
    home: str
    away: str
    score: tuple[int, int] | None = None
    shots: tuple[int, int] | None = None  # unknown for a match that the engine did not play
    winner: str = ""  # of a cup tie

    @property
    def clubs(self) -> tuple[str, str]:
        return self.home, self.away

    def opponent(self, club: str) -> str:
        return self.away if club == self.home else self.home


@dataclass(frozen=True, slots=True)
class Lot:
    """A player on the GM's market (§5.4.3), or in the close season a coach (§2.2)."""

    number: int
    offer: Details | Coach
    tied: bool = False  # offered again after equal highest bids


@dataclass(frozen=True, slots=True)
class FreeAgent:
    """A player out of contract. Every club sees this, so it has no age or level."""

    club: str
    player: str
    positions: Positions


@dataclass(frozen=True, slots=True)
class ForSale:
    """A player on the transfer list. Every club sees this: all that a deal must say (§5.4.2)."""

    club: str
    player: str
    details: Details
    dp: int
    coached: int
    asking: int
    address: str = ""  # his manager's, if he shows it

    @property
    def terms(self) -> str:
        """As a deal states them: DF-I-7, 4 DP, coached 1."""
        return f"{self.details}, {self.dp} DP, coached {self.coached}"


@dataclass(frozen=True, slots=True)
class Excused:
    """A session in which a club's NMR is no strike (§7.2)."""

    club: str
    season: int
    session: int


@dataclass(frozen=True, slots=True)
class Applicant:
    """Somebody on the waiting list (§7.2)."""

    name: str
    email: str = ""
    zine: bool = True  # he gets each session's
    waits_for: str = ""  # the one club that he is to get; empty for whichever is free first


@dataclass(frozen=True, slots=True)
class Editorial:
    """The GM's own words in one issue of the zine."""

    text: str = ""
    errata: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    """The GM's Yes or No to a set of orders that came."""

    code: Code
    accepted: bool


@dataclass(frozen=True, slots=True)
class VetoReason:
    """What the two managers are told of a veto (§5.4.2)."""

    clubs: tuple[str, str]  # in order of name
    text: str


@dataclass(frozen=True, slots=True)
class League:
    name: str
    seed: str
    clubs: tuple[Club, ...]
    season: int = 1
    session: int = 1  # the coming one
    settings: Settings = field(default_factory=Settings)
    fixtures: tuple[Fixture, ...] = ()  # this season's
    lots: tuple[Lot, ...] = ()  # the coming session's
    free_agents: tuple[FreeAgent, ...] = ()
    waiting_list: tuple[Applicant, ...] = ()
    history: History = field(default_factory=History)
    deadline: str = ""  # of the coming session
    last_editorial: Editorial = field(default_factory=Editorial)  # in the zine that is out
    # Random, and the source of the form keys. Without one, as in the demo, they come from the seed.
    key_secret: str = field(default="", compare=False, repr=False)

    # What the GM has laid down for the coming session. Playing it uses these up.
    next_deadline: str = ""  # of the session after
    editorial: Editorial = field(default_factory=Editorial)
    vetoes: tuple[tuple[str, str], ...] = ()  # pairs of clubs, each pair in order of name
    excused: tuple[str, ...] = ()  # clubs whose NMR is no strike
    hand_scores: tuple[Fixture, ...] = ()  # matches that he rolled himself
    answers: tuple[Answer, ...] = ()  # to orders that came

    excused_later: tuple[Excused, ...] = ()  # in sessions after the coming one
    # For the coming session's zine, and for the one that is out.
    edits: tuple[Edit, ...] = ()
    comments: tuple[Comment, ...] = ()

    # Sessions of this season that came with a takeover as a table. See `Club.carried`.
    carried_sessions: int = 0

    veto_reasons: tuple[VetoReason, ...] = ()  # of those `vetoes` that have one
    division_plan: DivisionPlan | None = None  # for this season's close season

    leaving: tuple[str, ...] = ()  # clubs whose manager goes once the coming session is played

    @property
    def divisions(self) -> int:
        return max(club.division for club in self.clubs)

    @property
    def division_size(self) -> int:
        return len(self.clubs) // self.divisions

    @property
    def last_session(self) -> int:
        """The last session with league matches. The close season has the next number."""
        return self.division_size - 1

    @property
    def is_close_season(self) -> bool:
        return self.session > self.last_session

    @property
    def deadline_in_words(self) -> str:
        return in_words(self.deadline, self.settings.time_zone)

    @property
    def coming_fixtures(self) -> list[Fixture]:
        """In the order of play."""
        coming = (fixture for fixture in self.fixtures if fixture.session == self.session)
        return sorted(coming, key=lambda fixture: list(Slot).index(fixture.slot))

    def has_deals(self, session: int) -> bool:
        """Whether clubs may deal in that session of a season (§5.6)."""
        return session <= min(self.settings.last_deal_session, self.last_session)

    @property
    def transfer_list(self) -> tuple[ForSale, ...]:
        """By club and name: a squad's own order could hint at its other players."""
        offered = (
            ForSale(club.name, p.name, p.details, p.dp, p.coached, p.asking, club.public_address)
            for club in self.clubs
            for p in club.players
            if p.asking is not None and self.has_deals(self.session)
        )
        return tuple(sorted(offered, key=lambda one: (name_key(one.club), name_key(one.player))))

    @property
    def excuses(self) -> list[Excused]:
        """For the coming session and for later ones."""
        coming = (Excused(club, self.season, self.session) for club in self.excused)
        return [*coming, *self.excused_later]

    def with_excuses(self, excuses: Iterable[Excused]) -> "League":
        """The league with these and no others. Those for past sessions lapse."""
        now, each = (self.season, self.session), dict.fromkeys(excuses)
        return replace(
            self,
            excused=tuple(e.club for e in each if (e.season, e.session) == now),
            excused_later=tuple(e for e in each if (e.season, e.session) > now),
        )

    def veto_reason(self, clubs: tuple[str, str]) -> str:
        return next((reason.text for reason in self.veto_reasons if reason.clubs == clubs), "")

    def movement(self) -> Movement:
        """Promotion and relegation. Raises ValueError if the setting does not fit this league."""
        return movement_table(self.settings.movement, self.divisions, self.division_size)

    @property
    def dropped_division(self) -> int | None:
        """The division that next season will lack, if the GM plans that."""
        plan = self.division_plan
        return self.divisions if plan and plan.change is Resize.DROP else None

    @property
    def just_left(self) -> set[str]:
        """Last season's clubs that are gone, while the close season's zine is out."""
        if self.session > 1:
            return set()
        last = {line.club for line in self.history.standings if line.season == self.season - 1}
        return last - {club.name for club in self.clubs}

    def destinations(self) -> dict[tuple[int, int], int | None]:
        """For every division and place, next season's division. None leads out of the league."""
        moves, dropped = self.movement(), self.dropped_division
        places = product(range(1, self.divisions + 1), range(1, self.division_size + 1))
        return {at: None if (to := moves.get(at, at[0])) == dropped else to for at in places}

    def club(self, name: str) -> Club | None:
        """The club of that name, however it is cased or spaced."""
        key = name_key(name)
        return next((c for c in self.clubs if name_key(c.name) == key), None) or next(
            (c for c in self.clubs if c.former_name and name_key(c.former_name) == key), None
        )

    def with_clubs(self, changed: Iterable[Club]) -> "League":
        """The league with these clubs in place of their namesakes."""
        by_name = {club.name: club for club in changed}
        return replace(self, clubs=tuple(by_name.get(club.name, club) for club in self.clubs))
