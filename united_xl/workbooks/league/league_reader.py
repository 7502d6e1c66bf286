"""What is particular to reading a league workbook: optional columns, and what is assumed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from united_xl.model.findings import Place
from united_xl.model.names import name_key, suggestion
from united_xl.model.settings import Settings
from united_xl.model.words import counted, listed
from united_xl.sheets import cells
from united_xl.sheets.fields import Blank, ParsedRow
from united_xl.sheets.grid import Book, Grid
from united_xl.sheets.headings import Listing, find_table
from united_xl.sheets.reader import Reader
from united_xl.workbooks.league import printed
from united_xl.workbooks.league.sheets import Sheet


class LeagueReader(Reader):
    """Beside the faults, it collects in `assumed` a sentence on each default that was taken."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.assumed: list[str] = []
        self.settings = Settings()
        self.clubs: dict[str, str] = {}  # by name_key, once they are known
        self.is_export = False
        self.repeating: set[str] = set()  # sheets on which an empty cell meant the one above

    def sheet(self, name: str) -> Grid | None:
        """An empty sheet counts as absent."""
        grid = super().sheet(name)
        if grid is None or all(cells.is_blank(value) for row in grid.rows for value in row):
            return None
        return grid

    def parsed(self, sheet: Sheet, *, say_defaults: bool = True) -> list[ParsedRow]:
        """The sheet's rows, faulty ones included."""
        if (table := self._listing(sheet)) is None:
            return []
        names = {name: name for name in self.clubs.values()}
        club = cells.named(names, "there is no {name}{hint} on the sheet Clubs")
        fields = [replace(f, parse=club) if f.names_club and names else f for f in sheet.fields]
        listing = printed.PrintedList(sheet, fields, self._is_club, dash_is_text=self.is_export)
        rows = list(listing.rows(table))
        if listing.repeats:
            self.repeating.add(sheet.name)
        self._note_unknown_columns(sheet, table)
        if say_defaults:
            self.note_defaults(sheet, rows)
        return rows

    def demand(self, sheet: str, has_rows: bool, action: str = "") -> None:
        """A finding if a required sheet is absent or empty."""
        if not has_rows and sheet not in self.unread:
            self.unread.add(sheet)
            self.fault(
                f"The sheet {sheet} is missing or empty.", Place(self.book.file), action=action
            )

    def _listing(self, sheet: Sheet) -> Listing | None:
        if (grid := self.sheet(sheet.name)) is None:
            return None
        grid = printed.with_full_headings(grid, sheet)
        required = printed.required_headings(grid, sheet, self._is_club)
        optional = [field.heading for field in sheet.fields if field.heading not in required]
        if (table := find_table(grid, required, optional, findings=self.findings)) is None:
            self.unread.add(sheet.name)
        return table

    def _is_club(self, name: str) -> bool:
        return name_key(name) in self.clubs

    def _note_unknown_columns(self, sheet: Sheet, table: Listing) -> None:
        """Mention the columns that are not read, in case one is a misspelt heading."""
        absent = [f.heading for f in sheet.fields if f.heading not in table.columns]
        unknown = [
            f"'{cells.text(heading)}'{suggestion(heading, absent)}"
            for index, heading in enumerate(table.grid.rows[table.heading_row])
            if isinstance(heading, str) and cells.text(heading)
            if index not in table.columns.values()
        ]
        if unknown:
            self.assumed.append(f"{sheet.name}: nothing is read under {listed(unknown)}.")

    def note_defaults(self, sheet: Sheet, rows: Sequence[ParsedRow]) -> None:
        """Say which defaults were taken: one sentence for columns that would read the same."""
        groups = defaultdict(list)
        for column in sheet.fields:
            empty = sum(column.attribute not in row.values for row in rows)
            unsaid = column.blank is Blank.NONE and empty == len(rows) and not self.is_export
            if empty and (unsaid or column.blank is Blank.DEFAULT):
                default = column.default.format_map(vars(self.settings))
                groups[default, empty].append(column.heading)
        for (default, empty), headings in groups.items():
            where = "" if empty == len(rows) else f" in {counted(empty, 'row')} without a value"
            self.assumed.append(f"{sheet.name}: {listed(headings)} taken as {default}{where}.")


def distinct(
    rows: Iterable[ParsedRow], attribute: str, key: Callable[[dict[str, Any]], Hashable]
) -> list[ParsedRow]:
    """The rows that have this value, less those that repeat an earlier `key`: they are faults."""
    return [row for row in rows if attribute in row.values and row.once(attribute, key(row.values))]
