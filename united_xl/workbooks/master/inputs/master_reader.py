"""What the readers of all input tabs share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from united_xl.model.club import Club
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.model.names import name_key, suggestion
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Grid, Unusable, Value
from united_xl.sheets.headings import Listing, Row, find_table
from united_xl.sheets.table import Column
from united_xl.workbooks.master.view import MasterView

R = TypeVar("R")
T = TypeVar("T")

SPARE_ROWS = 8
EVERY_ROW = "=COUNTA($A2:$C2)>0"


def with_spare_rows(column: str = "A") -> str:
    """A table's `input_rows`, for a list that the GM adds to: always some more than are filled."""
    return f"=ROW()<=COUNTA(${column}:${column})+{SPARE_ROWS}"


class Reading:
    """One reading of a master, against the league that it showed. Faults go to `findings`."""

    def __init__(self, book: Book, league: League) -> None:
        self.league = league
        self.findings: list[Finding] = []
        self._book = book
        self._clubs = {name_key(club.name): club for club in league.clubs}
        self._seen: dict[tuple[str, Hashable], int] = {}

    def sheet(self, name: str) -> Grid | None:
        try:
            grid = self._book.sheet(name)
        except Unusable as unusable:
            self.findings.append(unusable.finding)
            return None
        if grid is None:
            self.missing(f"There is no tab {name}.", Place(self._book.file, name))
        return grid

    def fault(self, message: str, place: Place) -> None:
        self.findings.append(Finding(message, place=place))

    def missing(self, message: str, place: Place) -> None:
        """Only a warning, or a master that lost a tab could never be written again."""
        action = "Nothing is taken from it. The refresh command brings it back."
        self.findings.append(Finding(message, action, place, severity=Severity.WARNING))

    def table(self, name: str, columns: Sequence[Column], key: str = "") -> Listing | None:
        """A tab's input columns, and the `key` column that says what each row is about."""
        if (grid := self.sheet(name)) is None:
            return None
        headings = [c.heading for c in columns if c.is_input or c.heading == key]
        return find_table(grid, headings, findings=self.findings)

    def each(self, rows: Iterable[R] | None, read: Callable[[R], T | None]) -> tuple[T, ...]:
        """What the rows say. One with a fault says nothing, as half an entry could mislead."""
        entries = []
        for row in rows or ():
            faults = len(self.findings)
            entry = read(row)
            if entry is not None and len(self.findings) == faults:
                entries.append(entry)
        return tuple(entries)

    def once(self, row: Row, heading: str, key: Hashable, what: str) -> None:
        """Two rows about the same thing are a fault: neither is the obvious one to follow."""
        first = self._seen.setdefault((row.table.grid.sheet, key), row.index)
        if first != row.index:
            row.cell(heading).fault(f"{what} is already in row {first + 1}.")

    def club(self, value: Value) -> Club:
        """A cell parser."""
        typed = cells.name(value)
        if club := self._clubs.get(name_key(typed)):
            return club
        names = (club.name for club in self.league.clubs)
        raise ValueError(f"there is no club '{typed}'{suggestion(typed, names)}")


def player_of(club: Club, value: Value) -> str:
    """The name of one of the club's players, as the league spells it."""
    typed = cells.name(value)
    if player := club.player(typed):
        return player.name
    raise ValueError(f"{club.name} has no player '{typed}'{suggestion(typed, club.names)}")


def must_be_empty(row: Row, heading: str, why: str) -> None:
    """A filled cell that would be passed over shows that the row is not what its writer meant."""
    if not cells.is_blank(row.value(heading)):
        row.cell(heading).fault(f"{heading} should be empty: {why}.")


def strangers(view: MasterView, clubs: Iterable[str]) -> list[str]:
    """Those that the league doesn't have, as can happen to entries that Undo brought back.

    They are given rows all the same, to be mended rather than lost.
    """
    known = {club.name for club in view.chronicle.league.clubs}
    return [club for club in dict.fromkeys(clubs) if club not in known]


def mark(on: bool) -> str:
    return "Yes" if on else ""
