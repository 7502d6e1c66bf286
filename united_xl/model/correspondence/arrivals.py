"""What has come in for the coming session."""

from dataclasses import dataclass
from enum import StrEnum

LONGEST_MESSAGE = 2000  # characters

_BETWEEN_MARKS = "/"


class Arrival(StrEnum):
    """How a club's orders for the coming session stand."""

    FAULTY = "Faulty"
    MISSING = "Missing"
    IN = "In"


class Status(StrEnum):
    """What becomes of one thing that came."""

    COUNTS = "Counts"
    HELD = "Held"  # until the GM decides
    KEPT = "Kept"  # for a later session
    REPLACED = "Replaced"
    NOT_USED = "Not used"


@dataclass(frozen=True, slots=True)
class Code:
    """Names a set of orders by its content, for the GM to accept it.

    A mark is a hash of the set's bytes. With the marks of the rivals that the GM had before him, a
    set that comes afterwards can be told from those that he passed over.
    """

    mark: str
    rivals: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Code":
        mark, *rivals = text.split(_BETWEEN_MARKS)
        return cls(mark, tuple(rivals))

    def __str__(self) -> str:
        return _BETWEEN_MARKS.join((self.mark, *self.rivals))


@dataclass(frozen=True, slots=True)
class Listed:
    """One thing that came, as the master shows it."""

    club: str | None
    file: str
    arrived: str  # in the league's time zone; empty for a file that came in no e-mail
    status: Status
    reason: str = ""
    code: Code | None = None  # if it holds orders that could be accepted
    overtaken: bool = False  # the GM accepted it, but newer orders have come since
    question: str = ""  # what the GM has to decide about it


@dataclass(frozen=True, slots=True)
class Message:
    """What somebody wrote to the GM, in an e-mail or on a form."""

    club: str | None
    arrived: str
    text: str
    where: str  # the file, and for a remark on a form its sheet and cell


@dataclass(frozen=True, slots=True)
class Filed:
    """What the record keeps of a session's inbox, besides the orders that were played."""

    messages: tuple[Message, ...] = ()
    kept: tuple[str, ...] = ()  # the marks of the orders that had come for later sessions
    came: tuple[Listed, ...] = ()  # what each club may be told of, should it dispute the session

    def __bool__(self) -> bool:
        return bool(self.messages or self.kept or self.came)
