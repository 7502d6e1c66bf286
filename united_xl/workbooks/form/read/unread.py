"""Orders that stand where they are not read, or are read where the manager may not see them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from united_xl.model.findings import Severity
from united_xl.model.orders import LineupOrder, Orders, Typed
from united_xl.model.words import listed
from united_xl.sheets.grid import NUMBERS_SUMMARY, Grid, Unusable, Value, label_key
from united_xl.sheets.headings import Listing
from united_xl.sheets.help import HELP
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.read.form_reader import FormReader, is_unused
from united_xl.workbooks.form.read.identity import headings, squad_on
from united_xl.workbooks.form.read.market import TABLES, first_table

_HIDDEN = (form.RULES, form.LISTS, form.CHECKS, form.STAMP, NUMBERS_SUMMARY)
_VISIBLE = (form.ORDERS, *TABLES, form.RECORD, form.REPORT, HELP, *form.GUIDES)
_SQUAD_INPUTS = (
    *form.MARKS,
    form.MATCHES[-1].pick._replace(heading=form.MATCHES[-1].slot(True).label),
    *form.EXTRAS.values(),
)
INPUT_HEADINGS = frozenset(
    headings((*_SQUAD_INPUTS, *form.BIDS, *form.DEALS, *form.SCOUTING, *form.CHOICES, *form.WISHES))
    + headings((*form.OFFERS, *form.WORDS))
)


def visible_sheets(reader: FormReader) -> Iterator[tuple[Grid, str | None]]:
    """Each sheet that a manager may type on, with its name on the form, or None if he added it."""
    book = reader.book
    hidden = {own for name in _HIDDEN for own in book.spellings(name)}
    written = (*_VISIBLE, *(reader.stamp.sheets if reader.stamp else ()))
    roles = {own: name for name in written for own in book.spellings(name)}
    roles = {table.grid.sheet: table.grid.sheet for table in reader.tables} | roles
    for name in book.names:
        if name not in hidden:
            with reader.about(None, None, "The sheet is not read."):
                grid = reader.sheet(name)
            if grid:
                yield grid, roles.get(name)


def order_tables(grid: Grid) -> Iterator[tuple[Listing, Sequence[Field], str]]:
    """The grid's tables that take orders, each with its inputs and the sheet where it belongs."""
    if squad := squad_on(grid):
        yield squad, _SQUAD_INPUTS, form.ORDERS
    for sheet, tables in TABLES.items():
        for fields in tables:
            if fields not in (form.THEIRS, form.FOR_SALE) and (
                table := first_table([grid], sheet, fields)
            ):
                yield table, fields, sheet


def report_unread_orders(reader: FormReader) -> None:
    for grid, role in visible_sheets(reader):
        if role not in (form.RECORD, form.REPORT, HELP, *form.GUIDES):
            read = [table for table in reader.tables if table.grid is grid]
            _report_tables(reader, _without(grid, read), role)
            for table in read:
                _report_second_columns(reader, table)


def _report_tables(reader: FormReader, rest: Grid, role: str | None) -> None:
    """One finding for all that the sheet holds. An exact copy of what was read loses nothing."""
    for table, fields, sheet in order_tables(rest):
        entries = _entries(table, fields)
        if not entries or any(entries == _entries(read, fields) for read in reader.tables):
            continue
        place, action = rest.whole_sheet, f"They are not used: orders count only on {sheet}."
        if role is None:
            message = f"The sheet {rest.sheet} holds orders, but it is not read."
        elif role == form.CLOSE_SEASON and not reader.briefing.is_close_season:
            message, action = "This sheet is for the close season.", "Its orders are not used."
        else:
            place = rest.place(table.heading_row, min(table.columns.values()))
            message = f"A second table headed {listed(list(table.columns)[:2])} holds orders."
            action = f"They are not used: orders count only in the form's own table on {sheet}."
        with reader.about(None, "7.4", action):
            reader.fault(message, place)
        reader.has_entries = True
        reader.unread.add(rest.sheet)
        return


def _report_second_columns(reader: FormReader, table: Listing) -> None:
    inputs = {label_key(h): h for h in table.columns if h in INPUT_HEADINGS}
    if table.grid.sheet in reader.unread:
        return
    for column, value in enumerate(table.grid.rows[table.heading_row]):
        heading = inputs.get(label_key(value)) if isinstance(value, str) else None
        if heading and column != table.columns[heading]:
            with reader.about(None, "7.4", "Only the first is read."):
                place = table.grid.place(table.heading_row, column)
                reader.fault(f"Two columns are headed {heading}.", place)
            reader.has_entries = True


def _entries(table: Listing, fields: Sequence[Field]) -> list[list[Value]]:
    named = (form.PLAYER, *fields)
    rows = (row for row in table if not is_unused(row, fields))
    return [[row.value(field.heading) for field in named] for row in rows]


def _without(grid: Grid, tables: Sequence[Listing]) -> Grid:
    """The grid with the cells of these tables emptied."""
    rows = [list(row) for row in grid.rows]
    for table in tables:
        for row in rows[table.heading_row : table.stop]:
            for column in table.columns.values():
                row[column : column + 1] = [None] if column < len(row) else []
    return replace(grid, rows=rows)


def report_hidden_orders(reader: FormReader, orders: Orders) -> None:
    """Hiding a row does not take its order back, and a manager may think that it does."""
    typed: list[Typed] = []
    for order in orders.by_id().values():
        typed += (*order.picks, *order.boosts) if isinstance(order, LineupOrder) else (order,)
    for sheet in dict.fromkeys(table.grid.sheet for table in reader.tables):
        try:
            hidden = reader.book.margins(sheet).hidden_rows
        except Unusable:  # reported with the sheet's remarks
            continue
        cells = (order.place.cell or "" for order in typed if order.place.sheet == sheet)
        rows = sorted(
            {int(re.sub(r"\D", "", cell)) for cell in cells if cell} & {n + 1 for n in hidden}
        )
        if rows:
            with reader.about(None, None, "They count: empty a cell to take its order back."):
                message = f"There are orders in a hidden row: {listed(map(str, rows))}."
                reader.fault(message, reader.place(sheet), severity=Severity.WARNING)
