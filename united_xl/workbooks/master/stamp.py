"""The hidden Stamp tab: which state of the record a master shows, its folder, and checksums.

Each tab has a checksum of what the engine wrote there, input columns aside. So the GM's own work
can be noticed with no second copy of the master to compare with.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

from united_xl.model.names import tidy
from united_xl.sheets.grid import Book, Rows, Unreadable, Unusable, Value, label_key
from united_xl.workbooks.master import desk_layout
from united_xl.workbooks.master.links import ARROW
from united_xl.workbooks.master.names import (
    CONFIG,
    DESK,
    INPUT_TABS,
    LINKS,
    LISTS,
    LIVE_COLUMNS,
    STAMP,
)

STATE, FOLDER, QUESTION = "(state)", "(folder)", "(question)"

_BETWEEN = "|"


class Line(NamedTuple):
    """A row of the Stamp tab: the state, the folder, Run's question or one tab's checksum."""

    key: str
    value: str
    inputs: str = ""  # the headings of the tab's input columns
    width: str = ""  # how many columns the engine writes


def read_stamp(book: Book) -> str | None:
    """The `stamp` of the view that this master was made from; None if the book is no master."""
    line = _lines(book).get(STATE)
    return None if line is None else line.value


def read_folder(book: Book) -> str:
    """The league's folder, when the master was last written."""
    line = _lines(book).get(FOLDER)
    return "" if line is None else line.value


def asks_otherwise(book: Book, question: str) -> bool:
    """Whether this master's Run button has a question, and it is another than this one."""
    line = _lines(book).get(QUESTION)
    return line is not None and line.value.split() != question.split()


def was_written(book: Book, tab: str) -> bool:
    """Whether the master has or had that tab. One from an earlier version lacks the newer tabs."""
    return tab in book.names or tab in _lines(book)


def offered_inputs(book: Book, tab: str, headings: Iterable[str]) -> list[str]:
    """Those that were written as input columns. On an older master, a namesake is the GM's own."""
    line = _lines(book).get(tab)
    return [each for each in headings if line is None or each in line.inputs.split(_BETWEEN)]


def stamp_rows(book: Book) -> dict[str, int]:
    """The row of each key on the Stamp tab, which differs between the versions' masters."""
    rows = grid.rows if (grid := book.sheet(STAMP)) else ()
    return {str(values[0]): row for row, values in enumerate(rows) if values}


def own_work(book: Book, *, refilled: Mapping[str, int] | None = None) -> list[str]:
    """A sentence on each sheet that the GM added or edited, which the next master would lose.

    A master that is `refilled` in place, with so many columns on each tab, keeps added sheets and
    what is typed to the right of those columns.
    """
    lines = {label_key(key): line for key, line in _lines(book).items()}
    hidden = {label_key(sheet) for sheet in (STAMP, LISTS, LINKS, CONFIG)}
    remarks: list[str] = []
    for sheet in (name for name in book.names if label_key(name) not in hidden):
        if line := lines.get(label_key(sheet)):
            remarks += _remarks(book, sheet, line, refilled)
        elif refilled is None:
            remarks.append(f"The sheet '{sheet}' is your own.")
    return remarks


def checksum_line(sheet: str, rows: Rows, inputs: Sequence[str] = ()) -> Line:
    return Line(sheet, _checksum(sheet, rows, inputs), _BETWEEN.join(inputs), str(len(rows[0])))


def links_line(index_headings: Iterable[str]) -> Line:
    """Tells that the Desk has its next step and links, and which headings its index has."""
    return Line(LINKS, _BETWEEN.join(index_headings))


def _lines(book: Book) -> dict[str, Line]:
    if (grid := book.sheet(STAMP)) is None:
        return {}
    columns = range(len(Line._fields))
    lines = (
        Line(*(str(grid.at(row, at) or "") for at in columns)) for row in range(len(grid.rows))
    )
    return {line.key: line for line in lines}


def _remarks(
    book: Book, sheet: str, line: Line, refilled: Mapping[str, int] | None
) -> Iterator[str]:
    try:
        rows = grid.rows if (grid := book.sheet(sheet)) else ()
    except Unusable:
        yield f"The tab {sheet} could not be read, so it may hold edits of yours."
        return
    if line.key == DESK and was_written(book, LINKS):
        rows = [*_without_links(rows, _lines(book))]
    if refilled is not None and line.width.isdecimal():
        width = int(line.width)
        gained = slice(width, refilled.get(line.key, width))
        if any(_spelling(value) for row in rows for value in row[gained]):
            yield f"The tab {sheet} has new columns, in place of what you wrote beside its table."
        rows = [row[:width] for row in rows]
    if _checksum(line.key, rows, line.inputs.split(_BETWEEN)) != line.value:
        where = " outside its input cells" if line.key in (DESK, *INPUT_TABS) else ""
        yield f"The tab {sheet} was edited{where}."


def _checksum(sheet: str, rows: Rows, inputs: Collection[str]) -> str:
    """A hash that ignores input cells, the order of rows, and which program saved the file."""
    live = LIVE_COLUMNS.get(sheet, ())
    kept = _desk_values(rows) if sheet == DESK else _outside_inputs(rows, inputs, live)
    lines = ("\t".join(filter(None, map(_spelling, row))) for row in kept)
    text = "\n".join(sorted(filter(None, lines)))
    return "#" + blake2b(text.encode(), digest_size=8).hexdigest()


def _outside_inputs(
    rows: Rows, inputs: Collection[str], live: Collection[str]
) -> Iterable[Sequence[Value]]:
    if not any(inputs):
        return rows
    for index, headings in enumerate(rows):
        if set(inputs) <= set(headings):
            skipped = {at for at, heading in enumerate(headings) if heading in (*inputs, *live)}
            below = ([v for at, v in enumerate(row) if at not in skipped] for row in rows[index:])
            return [*rows[:index], *below]
    return rows


def _desk_values(rows: Rows) -> Iterable[Sequence[Value]]:
    """Less the deadlines, and the cells that are not the league's."""
    at = desk_layout
    skipped = {(at.DEADLINE_ROW + n, at.VALUE_COLUMN) for n in (0, 1)}
    skipped |= {(row, at.LABEL_COLUMN) for row in (at.BUTTON_ROW, at.MESSAGE_ROW, at.STEP_ROW)}
    for row, values in enumerate(rows):
        yield [
            value
            for column, value in enumerate(values)
            if column != at.FORMER_INDEX_COLUMN and (row, column) not in skipped
        ]


def _without_links(rows: Rows, lines: Mapping[str, Line]) -> Iterable[Sequence[Value]]:
    """The Desk less its index and what its formulas show. A note typed among them stays."""
    index = {*lines, *lines.get(LINKS, Line(LINKS, "")).value.split(_BETWEEN)}

    def is_link(column: int, value: Value) -> bool:
        if column == desk_layout.LINK_COLUMN:
            return isinstance(value, Unreadable) or str(value).startswith(ARROW)
        return column in desk_layout.INDEX_COLUMNS and value in index

    return ([None if is_link(*cell) else cell[1] for cell in enumerate(row)] for row in rows)


def _spelling(value: Value) -> str:
    """One spelling for 3, 3.0 and the text 3, and for line breaks of any kind."""
    if value is None:
        return ""
    if isinstance(value, str):
        return " ".join(value.split()) if value.isascii() and value.isprintable() else tidy(value)
    return f"{value:.12g}" if isinstance(value, float) else str(value)
