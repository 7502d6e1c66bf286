"""Reading a workbook while collecting its faults, so that all can be reported at once."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from united_xl.model.findings import Finding, Place, Refusal, Severity
from united_xl.model.words import counted
from united_xl.sheets.grid import Book, Grid, Unusable
from united_xl.sheets.headings import Listing, Row, find_table

R = TypeVar("R")
T = TypeVar("T")


class Reader:
    """One workbook being read. Its tables, rows and cells add their faults to `findings`.

    Each kind of workbook has a subclass for what is particular to it, such as what a missing sheet
    means.
    """

    def __init__(self, book: Book) -> None:
        self.book = book
        self.findings: list[Finding] = []
        self.unread: set[str] = set()  # sheets that have a finding on why they give no rows

    def place(self, sheet: str) -> Place:
        return Place(self.book.file, sheet)

    def fault(
        self,
        message: str,
        place: Place,
        rule: str | None = None,
        *,
        action: str = "",
        severity: Severity = Severity.ERROR,
    ) -> None:
        self.findings.append(Finding(message, action, place, rule, severity))

    def sheet(self, name: str) -> Grid | None:
        """The sheet. None if it is absent, and also, with a finding, if it cannot be read."""
        try:
            return self.book.sheet(name)
        except Unusable as unusable:
            if name not in self.unread:
                self.findings.append(unusable.finding)
            self.unread.add(name)
            return None

    def table(
        self, sheet: str, required: Sequence[str], optional: Sequence[str] = ()
    ) -> Listing | None:
        """The sheet's table. None without the sheet, and with a finding if it lacks a heading."""
        if (grid := self.sheet(sheet)) is None:
            return None
        table = find_table(grid, required, optional, findings=self.findings)
        if table is None:
            self.unread.add(sheet)
        return table

    def rows(self, sheet: str, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
        return list(self.table(sheet, required, optional) or ())

    def each(self, rows: Iterable[R] | None, read: Callable[[R], T | None]) -> tuple[T, ...]:
        """What `read` makes of each row. A row with a fault is left out, as half could mislead."""
        values = []
        for row in rows or ():
            faults = len(self.findings)
            value = read(row)
            if value is not None and len(self.findings) == faults:
                values.append(value)
        return tuple(values)

    def refuse_if_faulty(self, consequence: str, more: Iterable[Finding] = ()) -> None:
        """Raises Refusal if there are findings, or `more`. They are sorted by sheet and row."""
        if faults := sorted([*self.findings, *more], key=self._position):
            count = counted(len(faults), "fault")
            raise Refusal(f"{self.book.file} has {count}, so {consequence}.", faults)

    def _position(self, finding: Finding) -> tuple[int, int]:
        sheet, names = finding.place.sheet, self.book.names
        row = re.sub(r"\D", "", finding.place.cell or "0")
        return (names.index(sheet) if sheet in names else -1), int(row)
