"""A workbook as plain grids of values: all that the rest of the engine sees of a file."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property, lru_cache
from typing import Self

from united_xl.model.findings import Finding, Place
from united_xl.model.names import name_key
from united_xl.model.words import listed

# Numbers exports each table as a sheet, and calls it `Players - Table 1` in the user's language.
_TABLE_SUFFIX = re.compile(r"\s[-–]\s(?:T[aá][bu]\w*|Таблица|表格?)\s?[\d-]*$", re.IGNORECASE)
_ANY_SUFFIX = re.compile(r"\s[-–]\s.*")
NUMBERS_SUMMARY = "Export Summary"
_DECORATION = re.compile(r"_x000[ad]_|_|(?<=[^\W\d])-|[:*]+$|^\*+")


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A cell that holds something, but no value: an error, or a formula without its result."""

    cause: str


class Percentage(float):
    """What a spreadsheet makes of 4%: 0.04, which must not be taken for what was typed."""


class Padded(int):
    """A whole number that is shown with zeros in front: 7 as an amount, 007 as a name."""

    shown: str

    def __new__(cls, shown: str) -> Self:
        number = super().__new__(cls, shown)
        number.shown = str(shown)
        return number


Value = str | int | float | bool | datetime | date | time | Unreadable | None
Rows = Sequence[Sequence[Value]]


class Unusable(Exception):
    """A file, or one of its sheets, cannot be read at all."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(str(finding))
        self.finding = finding


def address(row: int, column: int) -> str:
    """K14 for row 13 and column 10."""
    return f"{_letters(column)}{row + 1}"


@lru_cache(maxsize=1024)
def _letters(column: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return letters


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """Equal for two spellings of a heading or a sheet's name: `Home goals`, `HOME_GOALS:`."""
    return _DECORATION.sub("", name_key(label))


@dataclass(frozen=True)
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

    @cached_property
    def label_rows(self) -> Mapping[str, set[int]]:
        """The rows in which each text stands, by `label_key`: a sheet is searched for many."""
        found: dict[str, set[int]] = {}
        for index, row in enumerate(self.rows):
            for value in row:
                if isinstance(value, str):
                    found.setdefault(label_key(value), set()).add(index)
        return found

    def place(self, row: int, column: int) -> Place:
        return Place(self.file, self.sheet, address(row, column))

    @property
    def whole_sheet(self) -> Place:
        return Place(self.file, self.sheet)


@dataclass(frozen=True, slots=True)
class Margins:
    """What a sheet holds besides its values."""

    # Comments by the address of their cell, and text boxes, which have none.
    notes: tuple[tuple[str | None, str], ...] = ()
    hidden_rows: frozenset[int] = frozenset()


class Book:
    """The sheets of a workbook. Each is parsed when first asked for, which may raise Unusable."""

    def __init__(
        self,
        file: str,
        names: Sequence[str],
        load: Callable[[str], Rows],
        margins: Callable[[str], Margins] = lambda _: Margins(),
    ) -> None:
        self.file = file
        self.names = tuple(names)
        self.margins = margins  # of the sheet with exactly that name
        self._load = load
        self._grids: dict[str, Grid] = {}

    @classmethod
    def of(cls, file: str, sheets: Mapping[str, Rows]) -> "Book":
        """A book of values that are already at hand, such as those of the open master."""
        return cls(file, list(sheets), sheets.__getitem__)

    def sheet(self, name: str) -> Grid | None:
        """The sheet of that name in any case or spacing, or as Numbers exports it."""
        found = self.spellings(name)
        if len(found) > 1:
            message = f"The sheets {listed(found)} could each be {name}: keep one of them."
            raise Unusable(Finding(message, "It is not used.", Place(self.file)))
        return self._grid(found[0]) if found else None

    def grids(self) -> Iterator[Grid]:
        """Every sheet in turn. Stop early, and the rest is never parsed."""
        return map(self._grid, self.names)

    def spellings(self, name: str) -> list[str]:
        """The sheets that could be the one of that name. None is parsed."""
        if name in self.names:
            return [name]
        key = label_key(name)
        suffix = _ANY_SUFFIX if NUMBERS_SUMMARY in self.names else _TABLE_SUFFIX
        return [own for own in self.names if label_key(own) == key] or [
            own for own in self.names if label_key(suffix.sub("", own)) == key
        ]

    def _grid(self, name: str) -> Grid:
        if name not in self._grids:
            self._grids[name] = Grid(self.file, name, self._load(name))
        return self._grids[name]
