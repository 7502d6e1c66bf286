"""The reading of one league workbook: its rows as values, with all that was wrong or assumed."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from united_xl.model.findings import Finding, Place
from united_xl.model.league import League
from united_xl.model.names import name_key, suggestion
from united_xl.model.settings import Settings
from united_xl.model.words import counted, listed
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Unusable, Value
from united_xl.sheets.headings import Listing, Row, find_table
from united_xl.workbooks.league.sheets import Blank, Field, Sheet


@dataclass(frozen=True, slots=True)
class Founding:
    """A league that is ready to play, and a sentence on each thing that its files left open."""

    league: League
    assumed: tuple[str, ...] = ()


def random_seed() -> str:
    return secrets.token_hex(16)


@dataclass(slots=True)
class Entry:
    """A row, by attribute. It is `sound` if it has its required cells and all could be read."""

    sheet: Sheet
    row: Row
    filled: set[str]
    values: dict[str, Any]  # of the filled cells that could be read
    sound: bool

    @property
    def number(self) -> int:
        return self.row.index + 1

    def place(self, attribute: str) -> Place:
        return self.row.place(self.sheet.heading(attribute))

    def fault(self, attribute: str, message: str, rule: str | None = None) -> None:
        self.row.table.findings.append(Finding(message, place=self.place(attribute), rule=rule))


@dataclass(slots=True)
class Reading:
    """Goes on past every fault, so that the GM hears of them all at once."""

    book: Book
    findings: list[Finding] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    clubs: dict[str, str] = field(default_factory=dict)  # by name_key, once they are known
    is_export: bool = False
    unread: set[str] = field(default_factory=set)  # sheets that are there, but could not be read

    def fault(self, message: str, place: Place, rule: str | None = None) -> None:
        self.findings.append(Finding(message, place=place, rule=rule))

    def place(self, sheet: str) -> Place:
        return Place(self.book.file, sheet)

    def table(
        self, name: str, required: Sequence[str], optional: Sequence[str] = ()
    ) -> Listing | None:
        """The sheet's table. None where the sheet is absent or empty, or has a finding."""
        try:
            grid = self.book.sheet(name)
        except Unusable as unusable:
            self.findings.append(unusable.finding)
            self.unread.add(name)
            return None
        if grid is None or all(cells.is_blank(value) for row in grid.rows for value in row):
            return None
        table = find_table(grid, required, optional, findings=self.findings)
        if table is None:
            self.unread.add(name)
        return table

    def entries(self, sheet: Sheet) -> list[Entry]:
        required = [f.heading for f in sheet.fields if f.blank is Blank.FAULT]
        optional = [f.heading for f in sheet.fields if f.blank is not Blank.FAULT]
        if (table := self.table(sheet.name, required, optional)) is None:
            return []
        entries = [self._entry(sheet, row) for row in table]
        self._note_unknown_columns(sheet, table)
        self._note_defaults(sheet, entries)
        return entries

    def demand(self, sheet: str, has_rows: bool) -> None:
        """A finding if a required sheet is absent or empty."""
        if not has_rows and sheet not in self.unread:
            self.unread.add(sheet)
            self.fault(f"The sheet {sheet} is missing or empty.", Place(self.book.file))

    def _entry(self, sheet: Sheet, row: Row) -> Entry:
        faults = len(self.findings)
        filled, values = set(), {}
        for column in sheet.fields:
            if column.blank is not Blank.FAULT and self._is_empty(row, column):
                continue
            filled.add(column.attribute)
            value = row.need(column.heading, self._club if column.names_club else column.parse)
            if value is not None:
                values[column.attribute] = value
        return Entry(sheet, row, filled, values, sound=len(self.findings) == faults)

    def _is_empty(self, row: Row, column: Field) -> bool:
        """People put a dash for 'nothing here'. In an export's text it is somebody's name."""
        value = row.value(column.heading)
        if isinstance(value, str) and value.strip() in ("-", "–", "—"):
            return bool(column.number) or not self.is_export
        return cells.is_blank(value)

    def _club(self, value: Value) -> str:
        name = cells.name(value)
        if self.clubs and name_key(name) not in self.clubs:
            hint = suggestion(name, self.clubs.values())
            raise ValueError(f"there is no {name}{hint} on the sheet Clubs")
        return self.clubs.get(name_key(name), name)

    def _note_unknown_columns(self, sheet: Sheet, table: Listing) -> None:
        """A GM's own columns do no harm, but one of them may be ours, misspelt."""
        absent = [f.heading for f in sheet.fields if f.heading not in table.columns]
        unknown = [
            f"'{cells.text(heading)}'{suggestion(heading, absent)}"
            for index, heading in enumerate(table.grid.rows[table.heading_row])
            if isinstance(heading, str) and cells.text(heading)
            if index not in table.columns.values()
        ]
        if unknown:
            self.assumed.append(f"{sheet.name}: nothing is read under {listed(unknown)}.")

    def _note_defaults(self, sheet: Sheet, entries: Sequence[Entry]) -> None:
        """A line for the columns that share a default and are empty in as many rows."""
        groups = defaultdict(list)
        for column in sheet.fields:
            empty = sum(column.attribute not in entry.values for entry in entries)
            unsaid = column.blank is Blank.NONE and empty == len(entries) and not self.is_export
            if empty and (unsaid or column.blank is Blank.DEFAULT):
                default = column.default.format_map(vars(self.settings))
                groups[default, empty].append(column.heading)
        for (default, empty), headings in groups.items():
            rows = "" if empty == len(entries) else f" in {counted(empty, 'row')} without a value"
            self.assumed.append(f"{sheet.name}: {listed(headings)} taken as {default}{rows}.")


def distinct(
    entries: Iterable[Entry], attribute: str, identity: Callable[[Entry], Hashable]
) -> list[Entry]:
    """The entries that have this value, less each repeat, which gets a finding."""
    firsts: dict[Hashable, Entry] = {}
    for entry in entries:
        if attribute not in entry.values:
            continue
        first = firsts.setdefault(identity(entry), entry)
        if first is not entry:
            what = f"{entry.sheet.heading(attribute)} {entry.values[attribute]}"
            entry.fault(attribute, f"{what} is in row {first.number} already.")
    return list(firsts.values())
