"""What is particular to reading the master: it has a league, and a lost tab is no error."""

from collections.abc import Sequence

from united_xl.model.club import Club
from united_xl.model.findings import Place, Severity
from united_xl.model.league import League
from united_xl.model.names import suggestion
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Grid, Value
from united_xl.sheets.headings import Listing, Row
from united_xl.sheets.reader import Reader
from united_xl.sheets.table import Column
from united_xl.workbooks.master.stamp import offered_inputs


class MasterReader(Reader):
    """Reads a master against `league`, the league as that master showed it."""

    def __init__(self, book: Book, league: League) -> None:
        super().__init__(book)
        self.league = league
        clubs = {club.name: club for club in league.clubs}
        self.club = cells.named(clubs, "there is no club '{name}'{hint}")

    def sheet(self, name: str) -> Grid | None:
        grid = super().sheet(name)
        if grid is None and name not in self.unread:
            self.missing(f"There is no tab {name}.", self.place(name))
        return grid

    def missing(self, message: str, place: Place) -> None:
        """Warn of a lost tab or label. An error would stop the refresh that brings it back."""
        action = "Nothing is taken from it. Refresh in the Start menu brings it back."
        self.fault(message, place, action=action, severity=Severity.WARNING)

    def inputs(
        self, tab: str, columns: Sequence[Column], key: str = "", optional: Sequence[Column] = ()
    ) -> Listing | None:
        """A tab's input columns, and the `key` column that says what each row is about."""
        required = [c.heading for c in columns if c.is_input or c.heading == key]
        newer = offered_inputs(self.book, tab, (column.heading for column in optional))
        return self.table(tab, required, newer)

    def club_of(self, row: Row, columns: Sequence[Column]) -> Club | None:
        """On a tab with a row for each club. The cleared row of one that is gone is no fault."""
        is_empty = all(cells.is_blank(row.value(c.heading)) for c in columns if c.is_input)
        if is_empty and not self.league.club(str(row.value("Club"))):
            return None
        return row.need("Club", self.club)


def player_of(club: Club, value: Value) -> str:
    """The name of one of the club's players, as the league spells it."""
    typed = cells.name(value)
    if player := club.player(typed):
        return player.name
    raise ValueError(f"{club.name} has no player '{typed}'{suggestion(typed, club.names)}")


def must_be_empty(row: Row, heading: str, why: str) -> None:
    """A fault if a cell is filled that this kind of entry does not use."""
    if not cells.is_blank(row.value(heading)):
        row.cell(heading).fault(f"{heading} should be empty: {why}.")
