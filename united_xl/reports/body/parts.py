"""What a body is made of. All of it is text: only `html.py` knows of markup."""

from dataclasses import dataclass
from enum import Enum, auto


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()  # a legend, or detail
    ALERT = auto()  # not to be missed
    GOOD = auto()
    CAUTION = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str  # its line breaks are kept
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Subheading:
    text: str


@dataclass(frozen=True, slots=True)
class Item:
    """A line of a list: a thing, a few characters beside it, and perhaps a note below."""

    label: str
    value: str = ""
    note: str = ""
    tone: Tone | None = None  # makes the value a verdict on the label


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of a name and a few short figures. In plain text each row is a line of words."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    line: str  # the format of that line, with a numbered field for each cell
    marked: int | None = None  # the index of the reader's own row


Part = Paragraph | Subheading | Item | Table


@dataclass(frozen=True, slots=True)
class Section:
    """One without parts is left out."""

    title: str
    parts: tuple[Part, ...]
    also_in: str = ""  # the attachment that stands in for it, if the mail would be too long
