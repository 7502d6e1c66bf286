"""The hidden Stamp tab, by which a master knows its state, its folder and its own contents.

Each tab has a checksum of what the engine wrote there, input columns aside. So the GM's own work
can be noticed with no second copy of the master to compare with.
"""

from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b

from united_xl.model.names import tidy
from united_xl.workbooks.grid import Book, Rows, Unusable, Value, label_key
from united_xl.workbooks.master.names import CONFIG, DESK, INPUT_TABS, LISTS, STAMP

STATE, FOLDER = "(state)", "(folder)"

# Where the Desk has cells that are not the league's: links, buttons, the message, the deadlines.
DESK_INDEX_COLUMN = 0
DESK_BUTTON_ROW, DESK_MESSAGE_ROW, DESK_DEADLINE_ROW = 1, 2, 6
DESK_LABEL_COLUMN = 2

_BETWEEN = "|"


def read_stamp(book: Book) -> str | None:
    """The `stamp` of the view that this master was made from; None if the book is no master."""
    row = _rows(book).get(STATE)
    return None if row is None else row[0]


def read_folder(book: Book) -> str:
    """The league's folder, when the master was last written."""
    return _rows(book).get(FOLDER, ("", ""))[0]


def own_work(book: Book) -> list[str]:
    """A sentence for each of the GM's sheets, and edited tabs, that a new master would lack."""
    stamps = {label_key(sheet): row for sheet, row in _rows(book).items()}
    hidden = {label_key(sheet) for sheet in (STAMP, LISTS, CONFIG)}
    remarks = (
        _remark(book, sheet, stamps.get(label_key(sheet)))
        for sheet in book.names
        if label_key(sheet) not in hidden
    )
    return [remark for remark in remarks if remark]


def stamp_row(sheet: str, rows: Rows, inputs: Sequence[str] = ()) -> tuple[str, str, str]:
    """A tab's line on the Stamp tab. `inputs` are the headings of its input columns."""
    return sheet, _checksum(sheet, rows, inputs), _BETWEEN.join(inputs)


def _rows(book: Book) -> dict[str, tuple[str, str]]:
    grid = book.sheet(STAMP)
    if grid is None:
        return {}
    texts = ([str(grid.at(row, at) or "") for at in range(3)] for row in range(len(grid.rows)))
    return {key: (value, inputs) for key, value, inputs in texts}


def _remark(book: Book, sheet: str, stamp: tuple[str, str] | None) -> str:
    if stamp is None:
        return f"The sheet '{sheet}' is your own."
    checksum, inputs = stamp
    try:
        grid = book.sheet(sheet)
    except Unusable:
        return f"The tab {sheet} could not be read, so it may hold edits of yours."
    if grid is None or _checksum(sheet, grid.rows, inputs.split(_BETWEEN)) == checksum:
        return ""
    where = " outside its input cells" if sheet in (DESK, *INPUT_TABS) else ""
    return f"The tab {sheet} was edited{where}."


def _checksum(sheet: str, rows: Rows, inputs: Collection[str]) -> str:
    """Equal for the same rows in any order, as sorting is no edit, whatever program saved them."""
    kept = _desk_values(rows) if sheet == DESK else _outside_inputs(rows, inputs)
    lines = ("\t".join(filter(None, map(_spelling, row))) for row in kept)
    text = "\n".join(sorted(filter(None, lines)))
    return "#" + blake2b(text.encode(), digest_size=8).hexdigest()


def _outside_inputs(rows: Rows, inputs: Collection[str]) -> Iterable[Sequence[Value]]:
    if not any(inputs):
        return rows
    for index, headings in enumerate(rows):
        if set(inputs) <= set(headings):
            skipped = {at for at, heading in enumerate(headings) if heading in inputs}
            below = ([v for at, v in enumerate(row) if at not in skipped] for row in rows[index:])
            return [*rows[:index], *below]
    return rows


def _desk_values(rows: Rows) -> Iterable[Sequence[Value]]:
    typed = {(DESK_DEADLINE_ROW + n, DESK_LABEL_COLUMN + 1) for n in (0, 1)}
    typed |= {(row, DESK_LABEL_COLUMN) for row in (DESK_BUTTON_ROW, DESK_MESSAGE_ROW)}
    for row, values in enumerate(rows):
        yield [
            v for at, v in enumerate(values) if at != DESK_INDEX_COLUMN and (row, at) not in typed
        ]


def _spelling(value: Value) -> str:
    """One spelling for 3, 3.0 and the text 3, and for line breaks of any kind."""
    if value is None:
        return ""
    if isinstance(value, str):
        return " ".join(value.split()) if value.isascii() and value.isprintable() else tidy(value)
    return f"{value:.12g}" if isinstance(value, float) else str(value)
