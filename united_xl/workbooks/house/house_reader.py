"""What the house workbooks share: an Options sheet and the reading of lists."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from united_xl.model.findings import Finding, Place, Refusal
from united_xl.model.names import name_key, suggestion
from united_xl.model.words import counted
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Book, Grid, Value
from united_xl.sheets.headings import Cell, Listing, Row, find_table, labelled
from united_xl.sheets.table import Column, Table, write_table
from united_xl.sheets.writer import Plain, Writer

T = TypeVar("T")

OPTIONS = "Options"
SEED = "Seed"
YES_NO = ("Yes", "No")


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: Plain
    meaning: str
    choices: Sequence[str] = ()


def seed_option(seed: str) -> Option:
    return Option(SEED, seed, "Same seed, same dice. Clear it if you roll every die yourself.")


def write_options(writer: Writer, options: Sequence[Option]) -> None:
    columns = (Column("Option"), Column("Value", width=24, is_input=True), Column("Meaning"))
    rows = [(option.label, option.value, option.meaning) for option in options]
    sheet = write_table(writer, Table(OPTIONS, columns, rows))
    for row, option in enumerate(options, 1):
        if option.choices:
            rule = {"validate": "list", "source": list(option.choices)}
            sheet.data_validation(row, 1, row, 1, rule)


class Reader:
    """Reads one house workbook, and collects every fault in it."""

    def __init__(self, book: Book, kind: str, sheets: Sequence[str]) -> None:
        """Refuses a book that lacks one of these sheets."""
        self.book = book
        self.findings: list[Finding] = []
        if missing := [name for name in sheets if book.sheet(name) is None]:
            raise Refusal(
                f"{book.file} is not a {kind} workbook. Name the one that you filled in, not its "
                "result; or, for a blank one, a file that does not exist yet.",
                (Finding(f"There is no sheet {name}.", place=Place(book.file)) for name in missing),
            )

    def table(
        self, sheet: str, required: Sequence[str], optional: Sequence[str] = ()
    ) -> Listing | None:
        grid = self.book.sheet(sheet)
        return find_table(grid, required, optional, findings=self.findings) if grid else None

    def rows(self, sheet: str, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
        return list(self.table(sheet, required, optional) or ())

    def option(self, label: str) -> Cell:
        """The option's value, which is blank where its row or the whole sheet was deleted."""
        grid = self.book.sheet(OPTIONS) or Grid(self.book.file, OPTIONS, ())
        found = labelled(grid, label, findings=self.findings)
        return found or Cell(label, None, grid.whole_sheet, self.findings)

    def need_rows(self, sheet: str, rows: Sequence[Row], noun: str) -> None:
        """Name an empty sheet, unless it is its headings that are at fault."""
        grid = self.book.sheet(sheet)
        if grid and not rows and all(f.place != grid.whole_sheet for f in self.findings):
            self.findings.append(Finding(f"No {noun} is filled in yet.", place=grid.whole_sheet))

    def refuse_if_faulty(self, more: Iterable[Finding] = ()) -> None:
        if faults := sorted([*self.findings, *more], key=self._reading_order):
            raise Refusal(
                f"{self.book.file} has {counted(len(faults), 'fault')}, so nothing was written.",
                faults,
            )

    def _reading_order(self, finding: Finding) -> tuple[int, int]:
        sheet, names = finding.place.sheet, self.book.names
        row = re.sub(r"\D", "", finding.place.cell or "0")
        return (names.index(sheet) if sheet in names else -1), int(row)


def new_name(row: Row, heading: str, taken: Mapping[str, object], twice: str) -> str | None:
    """A name whose `name_key` is not taken yet. `twice` ends the sentence for one that is."""
    name = row.need(heading, cells.name)
    if name and name_key(name) in taken:
        row.cell(heading).fault(f"{name} {twice}.")
        return None
    return name


def known(things: Mapping[str, T], sheet: str) -> Parser[T]:
    """A parser of the names that a sheet lists."""
    by_key = {name_key(name): thing for name, thing in things.items()}

    def parse(value: Value) -> T:
        name = cells.name(value)
        if name_key(name) not in by_key:
            raise ValueError(f"{name} is not on the sheet {sheet}{suggestion(name, things)}")
        return by_key[name_key(name)]

    return parse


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
