"""What the readers of the form's tables share: every cell gives a value or a finding."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Finding, Place, Severity, Topic
from united_xl.model.names import same_name
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.workbooks.form.layout import Field

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Reading:
    """One form being read."""

    briefing: Briefing
    findings: list[Finding] = field(default_factory=list)

    @contextmanager
    def about(self, topic: Topic | None, rule: str | None, action: str) -> Iterator["Order"]:
        """Read one order. Each fault found meanwhile gets this topic, rule and action."""
        order = Order()
        yield order
        club = self.briefing.club.name
        for fault in order.faults:
            self.findings.append(replace(fault, club=club, topic=topic, rule=rule, action=action))

    def player(self, typed: str) -> str:
        """The present name of the club's own player; anything else as it was typed."""
        player = self.briefing.club.player(typed)
        return player.name if player else typed

    def club(self, typed: str) -> str:
        """The present name of a club, which the GM may have changed since the form went out."""
        known = (*((name, name) for name in self.briefing.clubs), *self.briefing.former_names)
        return next((new for old, new in known if same_name(old, typed)), typed)


@dataclass(frozen=True, slots=True)
class Order:
    """The cells of one order, and what is wrong with them."""

    faults: list[Finding] = field(default_factory=list)

    def get(self, row: Row, field: Field, parser: Parser[T], blank: T, label: str = "") -> T | None:
        """The cell's value, `blank` if it is empty, or None if it is unreadable."""
        cell = replace(row.cell(field.heading), label=label or field.heading, findings=self.faults)
        return blank if cells.is_blank(cell.value) else cell.get(parser, None)

    def need(self, row: Row, field: Field, parser: Parser[T]) -> T | None:
        return replace(row.cell(field.heading), findings=self.faults).need(parser)

    def fault(self, message: str, place: Place, severity: Severity = Severity.ERROR) -> None:
        self.faults.append(Finding(message, place=place, severity=severity))


def is_off(value: Value) -> bool:
    """Blank, or one of the ways of saying so: `No`, `-`, FALSE or 0."""
    try:
        return value is None or not cells.yes(value)
    except ValueError:
        return False


def is_unused(row: Row, fields: Sequence[Field]) -> bool:
    return all(is_off(row.value(field.heading)) for field in fields)
