"""All that a dispute page may show. It has no place for the other side's team or for the seed."""

from dataclasses import dataclass
from enum import Enum, auto

from united_xl.model.club import Player
from united_xl.model.correspondence.arrivals import Listed
from united_xl.model.dice import Purpose
from united_xl.model.notation import Slot
from united_xl.model.settings import Settings
from united_xl.model.team import TeamSheet
from united_xl.reports.club.report import Answer
from united_xl.reports.timeline import Moment
from united_xl.rules.match.odds import Odds


class Source(Enum):
    """Where the session's orders came from."""

    MANAGER = auto()
    UNTOUCHED = auto()  # the form came back as it was sent out
    NMR = auto()
    EXCUSED = auto()  # an NMR that is no strike
    VACANT = auto()
    COMPUTER = auto()


class Proof(Enum):
    """How the rolls of a match are known. They are not stored, but made again from its dice."""

    SAME_RULES = auto()
    SAME_OUTCOME = auto()  # another revision of the rules played it
    RULES_CHANGED = auto()  # today's rules make another match of it, so there are no rolls
    BY_HAND = auto()


@dataclass(frozen=True, slots=True)
class OwnRoll:
    """A roll that says nothing of the other side beyond what the zine printed.

    Unlike a `Roll` it has no reason in words, which would name the shot's line and number.
    """

    purpose: Purpose
    ours: bool  # the goal, card or injury at stake is the club's own
    sides: int
    value: int
    limits: tuple[int, ...]
    player: str = ""  # whom it came to, if anything came of it; for a card, whom it was for
    minute: int | None = None
    among: tuple[str, ...] = ()  # the club's own players from whom a scorer was drawn


@dataclass(frozen=True, slots=True)
class DisputedMatch:
    slot: Slot
    clubs: tuple[str, str]
    score: tuple[int, int]
    winner: str
    shootout: tuple[int, int] | None
    corrected: tuple[int, int] | None  # the score that the GM has set since
    answers: tuple[Answer, ...]
    sheet: TeamSheet  # the club's own
    out_of_position: tuple[Player, ...]  # those of its players who lost levels by it
    moments: tuple[Moment, ...]
    proof: Proof
    rolls: tuple[OwnRoll, ...]
    odds: Odds | None  # only with the setting publish_odds


@dataclass(frozen=True, slots=True)
class Dispute:
    """One club in one session. Clubs and players have the names that they had then."""

    league: str
    club: str
    title: str  # season 6, session 3
    settings: Settings
    deadline: str
    manager: str
    name_now: str
    handed_over: bool  # it has changed hands since
    source: Source
    came: tuple[Listed, ...]  # what was surely the club's own
    files: tuple[str, ...]  # that the orders name, for a session of which `came` was not kept
    exceptions: tuple[tuple[str, str], ...]  # the GM's (§7.7): (player or '', what and why)
    answers: tuple[Answer, ...]  # on all but its matches
    matches: tuple[DisputedMatch, ...]
