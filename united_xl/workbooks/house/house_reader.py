"""What is particular to reading a house workbook: its options, and dice rolled by hand."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from united_xl.model.findings import Finding, Place, Refusal
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Book, Grid, Value
from united_xl.sheets.headings import Cell, Row, labelled
from united_xl.sheets.reader import Reader
from united_xl.workbooks.house.options import OPTIONS

T = TypeVar("T")

NOTHING_WRITTEN = "nothing was written"


class HouseReader(Reader):
    def __init__(self, book: Book, kind: str, sheets: Sequence[str]) -> None:
        """Refuses a book that lacks one of these sheets."""
        super().__init__(book)
        if missing := [name for name in sheets if book.sheet(name) is None]:
            raise Refusal(
                f"{book.file} is not a {kind} workbook. Name the one that you filled in, not its "
                "result; or, for a blank one, a file that does not exist yet.",
                (Finding(f"There is no sheet {name}.", place=Place(book.file)) for name in missing),
            )

    def option(self, label: str) -> Cell:
        """The option's value, which is blank where its row or the whole sheet was deleted."""
        grid = self.sheet(OPTIONS) or Grid(self.book.file, OPTIONS, ())
        found = labelled(grid, label, findings=self.findings)
        return found or Cell(label, None, grid.whole_sheet, self.findings)

    def need_rows(self, sheet: str, rows: Sequence[Row], noun: str) -> None:
        """A fault for a sheet without rows, unless it has one for its headings."""
        if not rows and sheet not in self.unread and (grid := self.sheet(sheet)):
            self.fault(f"No {noun} is filled in yet.", grid.whole_sheet)


def known(things: Mapping[str, T], sheet: str) -> Parser[T]:
    """A parser of the names that a sheet lists."""
    return cells.named(things, f"{{name}} is not on the sheet {sheet}{{hint}}")


def rolls(least: int, most: int) -> Parser[tuple[int, ...]]:
    """A parser of several rolls in a cell: `3 5`, `3, 5`, or the 3.5 that Excel made of `3,5`."""

    def parse(value: Value) -> tuple[int, ...]:
        typed = cells.text(value)
        words = re.split(r"[\s,;./]+", typed.strip(",;. "))
        if not all(re.fullmatch("[0-9]{1,2}", w) and least <= int(w) <= most for w in words):
            raise ValueError(
                f"'{typed[:40]}' is not a list of rolls from {least} to {most}, with spaces between"
            )
        return tuple(map(int, words))

    return parse
