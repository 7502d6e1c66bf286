"""An open workbook's cells, through xlwings: out as grids, and in as blocks."""

from collections.abc import Iterable
from decimal import Decimal
from functools import partial

import xlwings as xw

from united_xl.sheets import limits
from united_xl.sheets.formats.values import error
from united_xl.sheets.grid import Book, Percentage, Rows, Value
from united_xl.workbooks.master.names import INPUT_SHEETS
from united_xl.workbooks.master.view import Block, Shown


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
    if name in INPUT_SHEETS:
        _look_closer(cells, rows)
    return rows


def _plain(value: Value | Decimal) -> Value:
    """Excel gives a cell in a money format as Decimal, and every other number as float."""
    if isinstance(value, float | Decimal):
        return int(value) if value == int(value) else float(value)
    return value


def _look_closer(cells: xw.Range, rows: list[list[Value]]) -> None:
    """Ask again, cell by cell, where a bare value could hide what the GM typed.

    An error comes as an empty cell (on a Mac, `err_to_str` fails for a block), and 4% as 0.04.
    """
    for row, formulas in enumerate(cells.formula):
        for column, formula in enumerate(formulas):
            value = rows[row][column]
            if value is None and formula:
                code = cells[row, column].options(err_to_str=True).value
                rows[row][column] = error(code) if code else None
            elif isinstance(value, float) and "%" in cells[row, column].number_format:
                rows[row][column] = Percentage(value)


def refill(master: xw.Book, blocks: Iterable[Block]) -> None:
    for block in blocks:
        sheet = master.sheets[block.sheet]
        top, left = block.row + 1, block.column + 1
        bottom, right = block.row + len(block.rows), block.column + len(block.rows[0])
        sheet.range((top, left)).value = [list(map(_as_typed, row)) for row in block.rows]
        last = sheet.used_range.last_cell.row if block.grows else bottom
        if last > bottom:  # only the old rows: Excel drops a filter whose headings are cleared
            sheet.range((bottom + 1, left), (last, right)).clear_contents()
        if block.wraps and last > top:
            sheet.range((top + 1, left), (last, right)).rows.autofit()


def _as_typed(value: Shown) -> Shown:
    """Excel reads what is written as if it were typed. An apostrophe keeps 3-1 and =x text."""
    return f"'{value}" if isinstance(value, str) and value else value
