"""What is particular to reading an order form: each fault belongs to one of a club's orders."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Place, Topic
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Value
from united_xl.sheets.headings import Listing, Row
from united_xl.sheets.reader import Reader
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.read.shown import Shown
from united_xl.workbooks.form.stamp import Stamp


class FormReader(Reader):
    """Reads the form of the club that `briefing` is for."""

    def __init__(
        self, book: Book, briefing: Briefing, stamp: Stamp | None, shown: Shown | None
    ) -> None:
        super().__init__(book)
        self.briefing, self.stamp = briefing, stamp
        self.shown = shown  # None for a form that was typed into the template
        self.tables: list[Listing] = []  # those that orders were read from
        self.has_entries = False  # whether anything is typed in a table besides the squad list

    @contextmanager
    def about(self, topic: Topic | None, rule: str | None, action: str) -> Iterator[None]:
        """Read one order. Each fault found meanwhile gets the club, topic, rule and action."""
        start = len(self.findings)
        yield
        self.findings[start:] = [
            replace(fault, club=self.briefing.club.name, topic=topic, rule=rule, action=action)
            for fault in self.findings[start:]
        ]

    def adopt(self, table: Listing) -> Listing:
        """A table that was found by searching, with its cells' faults going to this reader."""
        self.tables.append(table)
        return replace(table, findings=self.findings)

    def is_same_player(self, name: str, place: Place) -> bool:
        """False, with a finding, if the name has passed to another since the form was made."""
        if self.shown and self.shown.means_another_player(name):
            self.fault(f"{name} is now the name of another player than this form shows.", place)
            return False
        return True

    def is_same_club(self, name: str, place: Place) -> bool:
        if self.shown and self.shown.means_another_club(name):
            self.fault(f"{name} is now the name of another club than on this form.", place)
            return False
        return True

    def player(self, typed: str) -> str:
        """The present name of the club's own player; anything else as it was typed."""
        player = self.briefing.club.player(typed)
        return player.name if player else typed

    def club(self, typed: str) -> str:
        """The present name of a club, which the GM may have changed since the form went out."""
        return self.briefing.club_called(typed) or typed


def is_off(value: Value) -> bool:
    """Blank, or one of the ways of saying so: `No`, `-`, FALSE or 0."""
    try:
        return value is None or not cells.yes(value)
    except ValueError:
        return False


def is_unused(row: Row, fields: Sequence[Field]) -> bool:
    return all(is_off(row.value(field.heading)) for field in fields)
