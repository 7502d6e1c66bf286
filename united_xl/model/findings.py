"""What is wrong with an order or a file, where it is, and what happens instead."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"  # an unusable file, or an order that is void or repaired
    WARNING = "warning"


class Topic(StrEnum):
    """The part of a club's orders that a finding or a note is about."""

    APPRENTICES = "Apprentices"
    COACHING = "Coaching"
    SALES = "NL sales"
    SCOUT = "Scout"
    MATCH_1 = "Match 1"
    MATCH_2 = "Match 2"
    CUP = "Cup"
    SUPER_CUP = "Super Cup"
    KICKER = "Penalty kicker"
    DEALS = "Deals"
    BIDS = "Bids"
    TOPSCORER = "Topscorer"
    FREE_AGENCY = "Free agency"
    OFFERS = "Transfer list"
    PRESS = "Press"


@dataclass(frozen=True, slots=True)
class Place:
    """Where something was typed. The rules only pass it on."""

    file: str | None = None
    sheet: str | None = None
    cell: str | None = None  # B7; or in a text, which has no sheets, `line 12`

    @classmethod
    def at_line(cls, file: str, number: int) -> "Place":
        return cls(file, cell=f"line {number}")

    def is_in_row_of(self, other: "Place") -> bool:
        """Whether both are in one row of a sheet, or in one line of a text."""
        if not (self.cell and other.cell) or (self.file, self.sheet) != (other.file, other.sheet):
            return False
        return re.sub("^[A-Z]+", "", self.cell) == re.sub("^[A-Z]+", "", other.cell)

    def __str__(self) -> str:
        cell = f"cell {self.cell}" if self.cell and not self.cell.startswith("line ") else self.cell
        parts = (self.file, self.sheet and f"sheet {self.sheet}", cell)
        return ", ".join(part for part in parts if part)


NOWHERE = Place()


@dataclass(frozen=True, slots=True)
class Finding:
    """`message` and `action` are whole sentences; `rule` is a section without its letter."""

    message: str
    action: str = ""
    place: Place = NOWHERE
    rule: str | None = None
    severity: Severity = Severity.ERROR
    club: str | None = None
    topic: Topic | None = None
    # For a bug report: the error that a reader met in the file. Not part of the sentence.
    cause: str | None = field(default=None, compare=False)

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.topic, str(self.place)) if part)
        fault = (
            f"{self.message.removesuffix('.')}, rule {self.rule}." if self.rule else self.message
        )
        return f"{where + ': ' if where else ''}{fault} {self.action}".rstrip()


class Refusal(Exception):
    """A job was not done and nothing has changed. The message is for the user."""

    def __init__(self, message: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = tuple(findings)
