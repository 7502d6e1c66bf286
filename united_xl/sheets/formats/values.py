"""What every format has in common: what a stored number means, and where a value may lie.

openpyxl is imported only when a date is met: it takes longer to load than a form takes to read.
"""

import re
from datetime import date, datetime, time
from functools import lru_cache
from typing import Protocol

from united_xl.sheets import limits
from united_xl.sheets.cells import is_blank
from united_xl.sheets.formats.faults import Fault, refuse_more
from united_xl.sheets.grid import Margins, Padded, Percentage, Rows, Unreadable, Value, address

NO_RESULT = Unreadable(
    "the formula has no stored result: open the file in a spreadsheet program and save it, "
    "or type the value"
)
BAD_DATE = Unreadable("the cell is formatted as a date or time, but holds none: type it again")

WINDOWS_EPOCH, MAC_EPOCH = datetime(1899, 12, 30), datetime(1904, 1, 1)

# Number formats that are built in, and so have no code on file.
_PERCENTAGES = (9, 10)
_DATES = frozenset((*range(14, 23), *range(45, 48)))
_ASIAN_DATES = frozenset((*range(27, 37), *range(50, 59)))
_QUOTED = re.compile(r'"[^"]*"|\[Red\]|_.')  # some of what a format code shows just as it is


class Source(Protocol):
    """A workbook in one format."""

    names: list[str]

    def rows(self, name: str) -> Rows: ...

    def margins(self, name: str) -> Margins: ...


def error(code: str) -> Unreadable:
    return Unreadable(f"the cell shows the error {code[:20]}".rstrip())


def built_in_date(format_id: int) -> str | None:
    """A stand-in for the code of a date format that depends on the country."""
    return "yyyy-mm-dd" if format_id in _ASIAN_DATES else None


def built_in(format_id: int) -> str:
    """A stand-in for the code of a built-in format, as far as it changes what a number means."""
    if format_id in _PERCENTAGES:
        return "0%"
    return "yyyy-mm-dd" if format_id in _DATES else built_in_date(format_id) or ""


def as_shown(number: float, code: str, epoch: datetime) -> Value:
    """A number under its number format, which can make it a date, a percentage or 007."""
    if _is_date(code):
        from openpyxl.utils.datetime import from_excel

        try:
            moment: datetime | date | time = from_excel(number, epoch)
        except (OverflowError, ValueError):
            return BAD_DATE
        return moment
    if "%" in code and "%" in re.sub(r'"[^"]*"|[\\_*].', "", code):
        return Percentage(number)
    if not float(number).is_integer() or abs(number) >= 1e15:
        return float(number)
    if code.startswith("00") and not code.strip("0"):
        return Padded(f"{int(number):0{len(code)}}")
    return int(number)


@lru_cache(maxsize=1024)
def _is_date(code: str) -> bool:
    if not re.search("[dmhys]", _QUOTED.sub("", code[:255]), re.IGNORECASE):
        return False
    from openpyxl.styles.numbers import is_date_format

    return is_date_format(code[:255])


class Window:
    """Places a workbook's values in rows, and refuses one that lies past the limits."""

    def __init__(self) -> None:
        self._cells = 0

    def put(self, rows: list[list[Value]], row: int, column: int, value: Value) -> None:
        if value is None or value == "":
            return
        is_next = 0 <= row == len(rows) - 1 and column == len(rows[row])
        if is_next and column < limits.COLUMNS and self._cells < limits.CELLS:  # as most are
            self._cells += 1
            rows[row].append(value)
        elif self.admits(row, column, value):
            self._place(rows, row, column, value)

    def _place(self, rows: list[list[Value]], row: int, column: int, value: Value) -> None:
        while len(rows) <= row:
            self._count(1)
            rows.append([])
        cells = rows[row]
        if column < len(cells):
            cells[column] = value
            return
        self._count(column + 1 - len(cells))
        cells += [None] * (column - len(cells))
        cells.append(value)

    @staticmethod
    def admits(row: int, column: int, value: Value) -> bool:
        """False for a stray space far away. Anything else out there is refused, not dropped."""
        if 0 <= row < limits.ROWS and 0 <= column < limits.COLUMNS:
            return True
        if is_blank(value):
            return False
        corner = address(limits.ROWS - 1, limits.COLUMNS - 1)
        message = f"This cell lies past the limit of what is read (A1 to {corner}): delete it."
        raise Fault(message, address(row, column))

    def _count(self, cells: int) -> None:
        self._cells += cells
        refuse_more(self._cells, limits.CELLS, "cells")
