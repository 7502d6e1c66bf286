"""An open workbook's cells, through xlwings: out as grids, and in as blocks."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial

import xlwings as xw

from united_xl.sheets import limits
from united_xl.sheets.formats.values import error
from united_xl.sheets.grid import Book, Percentage, Rows, Value
from united_xl.workbooks.master.desk_layout import LINK_COLUMN
from united_xl.workbooks.master.names import DESK, INPUT_SHEETS
from united_xl.workbooks.master.view import Block, Shown

# Excel passes a longer text only as the value of a single cell, or when values are read. Writing a
# block fails from about 8,200 characters in one cell, and so does `formula` (xlwings issue 887).
_LONGEST_IN_BULK = 8000


def as_book(master: xw.Book) -> Book:
    """The workbook as it is on the screen, saved or not. A sheet is fetched when it is needed."""
    return Book(master.name, [sheet.name for sheet in master.sheets], partial(_rows, master))


def _rows(master: xw.Book, name: str) -> Rows:
    sheet = master.sheets[name]
    end = sheet.used_range.last_cell
    # At least two by two, for which Excel gives rows of cells on every platform.
    size = max(2, min(end.row, limits.ROWS)), max(2, min(end.column, limits.COLUMNS))
    cells = sheet.range((1, 1), size)
    rows = [list(map(_plain, row)) for row in cells.value]
    if name in INPUT_SHEETS:  # the Desk's links are many formulas that show nothing
        _look_closer(cells, rows, skipped=LINK_COLUMN if name == DESK else None)
    return rows


def _plain(value: Value | Decimal) -> Value:
    """Excel gives a cell in a money format as Decimal, and every other number as float."""
    if isinstance(value, float | Decimal):
        return int(value) if value == int(value) else float(value)
    return value


def _look_closer(cells: xw.Range, rows: list[list[Value]], skipped: int | None) -> None:
    """Ask again, cell by cell, where a bare value could hide what the GM typed.

    An error comes as an empty cell (on a Mac, `err_to_str` fails for a block), and 4% as 0.04.
    """
    has_long_text = any(_is_long(value) for values in rows for value in values)
    formulas = None if has_long_text else cells.formula  # they tell which cells are truly empty
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if column == skipped:
                continue
            if value is None and (formulas is None or formulas[row][column]):
                code = cells[row, column].options(err_to_str=True).value
                rows[row][column] = error(code) if code else None
            elif isinstance(value, float) and "%" in cells[row, column].number_format:
                rows[row][column] = Percentage(value)


def refill(master: xw.Book, blocks: Iterable[Block]) -> None:
    for block in blocks:
        sheet = master.sheets[block.sheet]
        top, left = block.row + 1, block.column + 1
        bottom, right = block.row + len(block.rows), block.column + len(block.rows[0])
        _write(sheet, top, left, block.rows)
        last = sheet.used_range.last_cell.row if block.grows else bottom
        if last > bottom:  # only the old rows: Excel drops a filter whose headings are cleared
            sheet.range((bottom + 1, left), (last, right)).clear_contents()
        if block.wraps and last > top:
            sheet.range((top + 1, left), (last, right)).rows.autofit()


def _write(sheet: xw.Sheet, top: int, left: int, rows: Sequence[Sequence[Shown]]) -> None:
    sheet.range((top, left)).value = [
        [None if _is_long(value) else _as_typed(value) for value in values] for values in rows
    ]
    for row, values in enumerate(rows, top):
        for column, value in enumerate(values, left):
            if _is_long(value):
                sheet.range((row, column)).value = _as_typed(value)


def _is_long(value: object) -> bool:
    return isinstance(value, str) and len(value) > _LONGEST_IN_BULK


def _as_typed(value: Shown) -> Shown:
    """Excel reads what is written as if it were typed. An apostrophe keeps 3-1 and =x text."""
    return f"'{value}" if isinstance(value, str) and value else value
