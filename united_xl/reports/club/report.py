"""What one club is told about a session. Of other clubs' secrets it has only its scout's notes."""

from dataclasses import dataclass
from enum import StrEnum

from united_xl.model.briefing import Appointment
from united_xl.model.club import Player
from united_xl.model.events import Account, LedgerLine, ScoutReport
from united_xl.model.findings import Topic
from united_xl.model.notation import Slot
from united_xl.model.settings import Settings
from united_xl.model.team import TeamSheet


class Fate(StrEnum):
    DONE = "Done"
    CHANGED = "Changed"  # repaired, or carried out in part
    VOID = "Void"
    MISSED = "Missed"  # a valid order that lost out, such as a bid that was beaten
    NOTE = "Note"  # no order: something that the club should know


@dataclass(frozen=True, slots=True)
class Answer:
    """What became of one order."""

    topic: Topic | None
    order: str
    fate: Fate
    why: str


@dataclass(frozen=True, slots=True)
class Played:
    """One of the club's matches, with its own team sheet alone."""

    slot: Slot
    summary: str  # Won 2–1 at home to Ajax
    sheet: TeamSheet
    incidents: str


@dataclass(frozen=True, slots=True)
class Statement:
    """An account line by line. The opening balance and the entries add up to the closing one."""

    account: Account
    opening: float
    entries: tuple[LedgerLine, ...]
    closing: float


@dataclass(frozen=True, slots=True)
class Progress:
    """A player as he is now, and how he got there."""

    player: Player
    change: int  # in his level, while at the club
    remarks: str


@dataclass(frozen=True, slots=True)
class ClubReport:
    club: str
    title: str  # Season 6, session 3; empty before the first session played
    standing: str  # one sentence
    settings: Settings
    news: tuple[str, ...] = ()  # for the mail: honours, an NMR, the danger of the sack
    answers: tuple[Answer, ...] = ()
    exceptions: tuple[tuple[str, str], ...] = ()  # the GM's (§7.7): (player or '', what and why)
    matches: tuple[Played, ...] = ()
    scouted: tuple[ScoutReport, ...] = ()
    statements: tuple[Statement, ...] = ()
    squad: tuple[Progress, ...] = ()
    departures: tuple[tuple[str, str], ...] = ()  # (player, why)
    # For the mail: (session, its matches), after the coming one.
    later_fixtures: tuple[tuple[int, tuple[Appointment, ...]], ...] = ()

    @property
    def faults(self) -> int:
        return sum(answer.fate in (Fate.VOID, Fate.CHANGED) for answer in self.answers)
