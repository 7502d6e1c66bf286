"""Whose form it is, and for which session."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from united_xl.model.findings import Finding, Place
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Unusable
from united_xl.sheets.headings import Listing, Row, find_table
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field

_NOT_USED = "The file is not used."


@dataclass(frozen=True, slots=True)
class FormId:
    """What a form says of itself. One typed into the template may lack league, season and key."""

    league: str
    club: str
    season: int | None
    session: int
    revision: int = 1
    key: str = ""
    # The cell of each of the fields above, by the field's name.
    places: dict[str, Place] = field(default_factory=dict, compare=False)


def identify(book: Book) -> FormId:
    """Raises Unusable for a workbook that is no order form, or doesn't say whose it is."""
    faults: list[Finding] = []
    row = _identity_row(squad_table(book), faults)
    league = row.get(form.LEAGUE.heading, cells.text, "")
    club = row.need(form.CLUB.heading, cells.name)
    season = row.get(form.SEASON.heading, cells.whole, None)
    session = row.need(form.SESSION.heading, cells.whole)
    revision = row.get(form.REVISION.heading, cells.whole, 1)
    key = row.get(form.KEY.heading, cells.text, "")
    if faults or club is None or session is None:
        message = " ".join(fault.message for fault in faults)
        raise Unusable(replace(faults[0], message=message, action=_NOT_USED))
    places = {part.heading.lower(): row.place(part.heading) for part in form.IDENTITY}
    return FormId(league, club, season, session, revision, key, places)


def squad_table(book: Book) -> Listing:
    """The squad list, and the match panels beside it, which share its heading row."""
    named = book.sheet(form.ORDERS)
    required = headings((form.PLAYER, form.POSITION))
    optional = [*headings((*form.TEAM, *form.PANEL)), form.MATCHES[-1].slot(True).label]
    for grid in chain([named] if named else [], book.grids()):
        table = find_table(grid, required, optional, findings=[])
        if table and any(match.pick.heading in table.columns for match in form.MATCHES):
            return table
    message = "This is not an order form: it has no squad list headed Player, Position and Match 1."
    raise Unusable(Finding(message, _NOT_USED, Place(book.file)))


def headings(fields: Sequence[Field]) -> list[str]:
    return [field.heading for field in fields]


def _identity_row(squad: Listing, faults: list[Finding]) -> Row:
    table = find_table(
        squad.grid,
        headings((form.CLUB, form.SESSION)),
        headings(form.IDENTITY),
        findings=faults,
        stop=squad.heading_row,
    )
    if table is None:
        message = "The headings Club and Session above the squad are gone: whose form is this?"
        raise Unusable(Finding(message, _NOT_USED, squad.grid.whole_sheet))
    # A remark in an inserted row fills fewer of the cells than the real values do.
    rows = [Row(table, index) for index in range(table.heading_row + 1, table.stop)]
    return max(rows, key=_filled, default=Row(table, len(table.grid.rows)))


def _filled(row: Row) -> int:
    return sum(not cells.is_blank(row.value(heading)) for heading in row.table.columns)
