"""A workbook as plain grids of values: all that the rest of the engine sees of a file."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from united_xl.model.findings import Finding, Place
from united_xl.model.names import name_key


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A cell that holds something, but no value: an error, or a formula without its result."""

    cause: str


Value = str | int | float | bool | datetime | date | time | Unreadable | None
Rows = Sequence[Sequence[Value]]


class Unusable(Exception):
    """A file, or one of its sheets, cannot be read at all."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(str(finding))
        self.finding = finding


def address(row: int, column: int) -> str:
    """K14 for row 13 and column 10."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return f"{letters}{row + 1}"


def label_key(label: str) -> str:
    """Equal for two spellings of a heading or a sheet's name: `Home goals`, `HOME_GOALS:`."""
    return re.sub(r"[_\-:*?]", "", name_key(label))


@dataclass(frozen=True, slots=True)
class Grid:
    """One sheet. `rows[0][0]` is cell A1; rows may differ in length."""

    file: str
    sheet: str
    rows: Rows

    def at(self, row: int, column: int) -> Value:
        """The value of a cell, counted from 0; None outside what was filled."""
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]):
            return self.rows[row][column]
        return None

    def place(self, row: int, column: int) -> Place:
        return Place(self.file, self.sheet, address(row, column))

    @property
    def whole_sheet(self) -> Place:
        return Place(self.file, self.sheet)


class Book:
    """The sheets of a workbook. Each is parsed when first asked for, which may raise Unusable."""

    def __init__(self, file: str, names: Sequence[str], load: Callable[[str], Rows]) -> None:
        self.file = file
        self.names = tuple(names)
        self._load = load
        self._grids: dict[str, Grid] = {}

    @classmethod
    def of(cls, file: str, sheets: Mapping[str, Rows]) -> "Book":
        """A book of values that are already at hand, such as those of the open master."""
        return cls(file, list(sheets), sheets.__getitem__)

    def sheet(self, name: str) -> Grid | None:
        """The sheet of that name in any case or spacing, or as Numbers exports it."""
        found = self._spellings(name)
        return self._grid(found[0]) if found else None

    def grids(self) -> Iterator[Grid]:
        """Every sheet in turn. Stop early, and the rest is never parsed."""
        return map(self._grid, self.names)

    def _spellings(self, name: str) -> list[str]:
        if name in self.names:
            return [name]
        key = label_key(name)
        return [own for own in self.names if label_key(own) == key] or [
            own for own in self.names if label_key(own.rpartition(" - ")[0]) == key
        ]

    def _grid(self, name: str) -> Grid:
        if name not in self._grids:
            self._grids[name] = Grid(self.file, name, self._load(name))
        return self._grids[name]
