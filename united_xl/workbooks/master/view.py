"""What a master is made from, and the blocks of values that a button writes into an open one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from united_xl.model.chronicle import Chronicle
from united_xl.model.correspondence.arrivals import Arrival, Listed, Message
from united_xl.model.correspondence.post import PostView
from united_xl.model.decisions import Decisions
from united_xl.model.findings import Finding
from united_xl.reports.wording import session_name
from united_xl.rules.market.deals import PendingDeal

Shown = str | int | float | None


@dataclass(frozen=True, slots=True)
class MasterView:
    """All that a master shows."""

    chronicle: Chronicle
    stamp: str = ""  # which state of the record this is; `read_stamp` gives it back
    folder: str = ""  # the league's, for when Excel knows the workbook only by a web address
    inbox: Mapping[str, Arrival] = field(default_factory=dict)  # a club not listed is missing
    findings: Sequence[Finding] = ()  # on the inbox; the last session's are in the chronicle
    deals: Sequence[PendingDeal] = ()
    pending: Decisions = field(default_factory=Decisions)  # entered, but not yet taken in
    entry_findings: Sequence[Finding] = ()  # on the GM's own entries
    message: str = ""
    post: PostView = field(default_factory=PostView)
    listed: Sequence[Listed] = ()  # all that is in the inbox
    undecided: Sequence[str] = ()  # a sentence on each thing there that needs the GM's decision
    question: str = ""  # what the Run button asks before it plays
    messages: Sequence[Message] = ()  # in the inbox
    last_messages: Sequence[Message] = ()  # that came for the last session
    pieces: Mapping[str, str] = field(default_factory=dict)  # for the coming zine, by club
    forms_are_new: bool = False  # no orders have come in answer to them, though some came early
    outbox_is_held: bool = False
    deadline_has_passed: bool = False  # when the view was made
    is_taken_back: bool = False  # the coming session was played with this deadline, and undone
    has_entries_behind: bool = False  # that Undo brought back, and that show after a Refresh
    new_teams: Sequence[str] = ()  # clubs whose starting team is in the inbox, not yet taken in

    @property
    def deadlines(self) -> tuple[str, str]:
        """The coming session's and the next one's: as entered, or else as on record."""
        league, pending = self.chronicle.league, self.pending
        coming = league.deadline if pending.deadline is None else pending.deadline
        following = league.next_deadline if pending.next_deadline is None else pending.next_deadline
        return coming, following

    @property
    def last_played_label(self) -> str:
        """`Played session 3`, for the rows about the last session. Empty before the first."""
        played = self.chronicle.last_played
        if played is None:
            return ""
        was_close_season = played.session > self.chronicle.season.last_session
        return f"Played {session_name(played.session, was_close_season)}"


@dataclass(frozen=True, slots=True)
class Block:
    """A rectangle of values whose top left cell is at `row` and `column`, counted from 0.

    One that `grows` owns its columns down to the foot of the sheet: what is there must be cleared.
    """

    sheet: str
    row: int
    column: int
    rows: Sequence[Sequence[Shown]]
    grows: bool = True
    wraps: bool = False  # has wrapped text, so the rows under its first need fitting again


@dataclass(frozen=True, slots=True)
class Button:
    caption: str
    macro: str


@dataclass(frozen=True, slots=True)
class Macros:
    """What makes the master an .xlsm."""

    project: bytes  # vbaProject.bin
    buttons: Sequence[Button]
    config: Sequence[tuple[str, str]] = ()  # the keys and values of the hidden xlwings.conf
