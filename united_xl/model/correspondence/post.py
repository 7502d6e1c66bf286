"""The mail that goes out, as the GM sees it and as he steers it from the master."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

NOTICE_NOT_READY = "Your notice has not gone: when it is ready, set Send to Yes on the Notice tab."


@dataclass(frozen=True, slots=True)
class Notice:
    """The GM's own words to all managers."""

    subject: str = ""
    text: str = ""
    is_ready: bool = False  # until he says so, he may still be writing


class MailDecision(StrEnum):
    AGAIN = "Send again"
    DONE = "Done"  # he has sent it himself, or it need not go


@dataclass(frozen=True, slots=True)
class PostEntries:
    """What he has typed on the tabs Mail and Notice. None of it concerns the game."""

    decisions: Mapping[str, MailDecision] = field(default_factory=dict)  # by a row's reference
    notice: Notice = field(default_factory=Notice)


@dataclass(frozen=True, slots=True)
class MailRow:
    """A message, due or sent."""

    reference: str
    club: str
    kind: str
    to: str
    status: str
    sent: str = ""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class PostView:
    rows: Sequence[MailRow] = ()
    entries: PostEntries = field(default_factory=PostEntries)  # not yet acted on
    agenda: Sequence[str] = ()  # what needs the GM's decision
    concerns: Mapping[str, str] = field(default_factory=dict)  # such a sentence's row: a reference
    has_account: bool = False
    due: int = 0  # messages that Send mail would send
    forms_due: int = 0  # those of them that carry a form for the coming session
