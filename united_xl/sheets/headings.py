"""Finding values by the words beside and above them, wherever rows and columns have moved.

Nothing here raises for a faulty cell: each fault is added to a list, to be reported together.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.names import LONGEST_NAME, suggestion
from united_xl.model.words import listed
from united_xl.sheets.cells import Parser, is_blank, text
from united_xl.sheets.grid import Grid, Unreadable, Value, label_key

T = TypeVar("T")
Default = TypeVar("Default")


@dataclass(frozen=True, slots=True)
class Cell:
    """A value, with the heading or label that says what it is."""

    label: str
    value: Value
    place: Place
    findings: list[Finding]

    def get(self, parser: Parser[T], default: Default) -> T | Default:
        """The value; the default if the cell is blank, and also, with a finding, if faulty."""
        if is_blank(self.value):
            return default
        try:
            return parser(self.value)
        except ValueError as cause:
            self.fault(f"{self.label}: {cause}.")
            return default

    def parse(self, parser: Parser[T], blank: T) -> T | None:
        """Like `get`, but tells the two apart: `blank` if the cell is blank, None if faulty."""
        return blank if is_blank(self.value) else self.get(parser, None)

    def need(self, parser: Parser[T]) -> T | None:
        """The value; None, with a finding, if the cell is blank or faulty."""
        if is_blank(self.value):
            self.fault(f"{self.label} is not filled in.")
        return self.get(parser, None)

    def fault(self, message: str) -> None:
        self.findings.append(Finding(message, place=self.place))


@dataclass(frozen=True, slots=True)
class Listing:
    """A table as found on a sheet. Iterating gives the rows that hold something."""

    grid: Grid
    heading_row: int
    columns: dict[str, int]  # of the headings asked for, those that are there
    stop: int
    findings: list[Finding]
    first_rows: dict[Hashable, int] = field(default_factory=dict, compare=False)  # for `Row.once`

    def __iter__(self) -> Iterator["Row"]:
        for index in range(self.heading_row + 1, self.stop):
            is_empty = all(is_blank(self.grid.at(index, at)) for at in self.columns.values())
            if not is_empty and not self._repeats_headings(index):
                yield Row(self, index)

    def _repeats_headings(self, index: int) -> bool:
        """Whether the row is a copy of the headings, as when a list is pasted under another."""
        return len(self.columns) > 1 and all(
            self.grid.at(index, at) == self.grid.at(self.heading_row, at)
            for at in self.columns.values()
        )


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a table. Under a heading that the table lacks, it is blank."""

    table: Listing
    index: int

    def value(self, heading: str) -> Value:
        return self.table.grid.at(self.index, self.table.columns.get(heading, -1))

    def place(self, heading: str) -> Place:
        """The cell under the heading; the row's first where there is no such column."""
        columns = self.table.columns
        column = columns[heading] if heading in columns else min(columns.values())
        return self.table.grid.place(self.index, column)

    def cell(self, heading: str) -> Cell:
        return Cell(heading, self.value(heading), self.place(heading), self.table.findings)

    def get(self, heading: str, parser: Parser[T], default: Default) -> T | Default:
        return self.cell(heading).get(parser, default)

    def parse(self, heading: str, parser: Parser[T], blank: T) -> T | None:
        return self.cell(heading).parse(parser, blank)

    def need(self, heading: str, parser: Parser[T]) -> T | None:
        return self.cell(heading).need(parser)

    def once(self, heading: str, key: Hashable, what: str) -> bool:
        """Whether this is the first row with that key. A later one gets a finding about `what`."""
        first = self.table.first_rows.setdefault((heading, key), self.index)
        if first != self.index:
            self.cell(heading).fault(f"{what} is in row {first + 1} already.")
        return first == self.index


def find_table(
    grid: Grid,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    findings: list[Finding],
    start: int = 0,
    stop: int | None = None,
    warn_unknown: bool = False,
) -> Listing | None:
    """The table under the first row with all the required headings; else None and a finding.

    `start` and `stop` bound the rows, on a sheet that has several tables. A heading that is there
    twice gets a finding, and with `warn_unknown` one that was not asked for gets a warning.
    """
    stop = len(grid.rows) if stop is None else min(stop, len(grid.rows))
    wanted = {label_key(heading): heading for heading in (*required, *optional)}
    closest, missing = start, list(required)
    for index in range(start, stop):
        columns = _columns(grid.rows[index], wanted)
        absent = [heading for heading in required if heading not in columns]
        if columns and not absent:
            table = Listing(grid, index, columns, stop, findings)
            findings.extend(_passed_over(table, wanted, warn_unknown))
            return table
        if len(absent) < len(missing):
            closest, missing = index, absent
    findings.append(_not_found(grid, closest, missing, wanted))
    return None


def table_on(
    grid: Grid, required: Sequence[str], optional: Sequence[str] = (), *, start: int = 0
) -> Listing | None:
    """As `find_table`, for a table that need not be there. Its findings go nowhere."""
    rows = _rows_with(grid, required, start)
    if not rows:
        return None
    wanted = {label_key(heading): heading for heading in (*required, *optional)}
    return Listing(grid, rows[0], _columns(grid.rows[rows[0]], wanted), len(grid.rows), [])


def find_label(grid: Grid, label: str, start: int = 0) -> tuple[int, int] | None:
    """The row and column of the first cell, from row `start` on, that holds just this label."""
    table = table_on(grid, [label], start=start)
    return (table.heading_row, table.columns[label]) if table else None


def labelled(grid: Grid, label: str, *, findings: list[Finding], start: int = 0) -> Cell | None:
    """The cell to the right of a label; None, and no finding, if the label is not there."""
    if (found := find_label(grid, label, start)) is None:
        return None
    at = beside(grid, *found)
    return Cell(label, grid.at(*at), grid.place(*at), findings)


def beside(grid: Grid, row: int, column: int) -> tuple[int, int]:
    """The next cell to the right, past any inserted column that is empty from top to bottom."""
    further = range(column + 1, len(grid.rows[row]))
    rows = range(len(grid.rows))
    used = (at for at in further if not all(is_blank(grid.at(index, at)) for index in rows))
    return row, next(used, column + 1)


def values_by_key(table: Listing, keys: Iterable[str]) -> tuple[dict[str, Cell], dict[Place, str]]:
    """Of a table headed Key and Value: the value cell of each known key, and the unknown keys.

    An unknown key without a value is a subheading or a remark, and is passed over.
    """
    spellings = {label_key(key): key for key in keys}
    found, unknown = {}, {}
    for row in table:
        if (typed := row.need("Key", text)) is None:
            continue
        if key := spellings.get(label_key(typed)):
            if row.once("Key", key, key):
                found[key] = replace(row.cell("Value"), label=key)
        elif not is_blank(row.value("Value")):
            unknown[row.place("Key")] = typed
    return found, unknown


def _rows_with(grid: Grid, labels: Sequence[str], start: int) -> list[int]:
    """The rows from `start` on that have all these labels, in order."""
    rows = grid.label_rows.get(label_key(labels[0]), set())
    for label in labels[1:]:
        rows = rows and rows.intersection(grid.label_rows.get(label_key(label), ()))
    return sorted(row for row in rows if row >= start)


def _labels(row: Iterable[Value]) -> Iterator[tuple[int, str]]:
    return ((at, label_key(value)) for at, value in enumerate(row) if isinstance(value, str))


def _columns(row: Iterable[Value], wanted: Mapping[str, str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, key in _labels(row):
        if key in wanted:
            columns.setdefault(wanted[key], column)
    return columns


def _passed_over(table: Listing, wanted: Mapping[str, str], warn: bool) -> Iterator[Finding]:
    """Findings on the headings that are unreadable or repeated and, with `warn`, unknown."""
    headings = table.grid.rows[table.heading_row]
    absent = [heading for heading in wanted.values() if heading not in table.columns]
    for column, value in enumerate(headings):
        if absent and isinstance(value, Unreadable):
            place = table.grid.place(table.heading_row, column)
            yield Finding(f"A heading cannot be read: {value.cause}.", place=place)
    for column, key in _labels(headings):
        place = table.grid.place(table.heading_row, column)
        if key in wanted and table.columns[wanted[key]] != column:
            yield Finding(f"Two columns are headed {wanted[key]}: keep one of them.", place=place)
        elif warn and key and key not in wanted:
            typed = text(headings[column])[:LONGEST_NAME]
            message = f"'{typed}' is not a heading of this table{suggestion(typed, absent)}."
            yield Finding(message, "The column is not read.", place, severity=Severity.WARNING)


def _not_found(grid: Grid, row: int, missing: Sequence[str], wanted: Mapping[str, str]) -> Finding:
    """The finding on missing headings. It points at a misspelt one in `row`, if there is one."""
    message = f"There is no column headed {listed(missing, 'or')}"
    for column, key in _labels(grid.rows[row] if row < len(grid.rows) else ()):
        if key not in wanted and (hint := suggestion(key[:LONGEST_NAME], missing)):
            typed = text(grid.at(row, column))
            return Finding(f"{message}, but there is '{typed}'{hint}.", "", grid.place(row, column))
    return Finding(f"{message}.", place=grid.whole_sheet)
