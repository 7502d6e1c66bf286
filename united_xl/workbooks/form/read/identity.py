"""Whose form it is, and for which session."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import TypeVar

from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.names import same_name
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Book, Grid, Unusable, Value
from united_xl.sheets.headings import Listing, Row, find_table, table_on
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.stamp import Stamp, read_stamp

T = TypeVar("T")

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
    # Cells that could not be read, and what is taken instead. `read_orders` passes them on.
    warnings: tuple[Finding, ...] = field(default=(), compare=False)


def identify(book: Book) -> FormId:
    """Raises Unusable for a workbook that is no order form, or doesn't say whose it is."""
    faults: list[Finding] = []
    row = _identity_row(squad_table(book), faults)
    warnings: list[Finding] = []

    def mended(part: Field, parser: Parser[T], instead: T, is_needed: bool = False) -> T:
        cell = replace(row.cell(part.heading), findings=[])
        value = cell.need(parser) if is_needed else cell.get(parser, None)
        action = f"It is taken to be {instead}." if instead else "It is passed over."
        warnings.extend(replace(f, action=action, severity=Severity.WARNING) for f in cell.findings)
        return instead if value is None else value

    key = row.get(form.KEY.heading, cells.text, "")
    revision = mended(form.REVISION, cells.whole, _leading_number(row.value(form.REVISION.heading)))
    stamp = read_stamp(book)
    club: str | None
    session: int | None
    # The inbox holds the key against the club, so with one it is safe to make good the rest.
    if key and stamp and stamp.club:
        league = mended(form.LEAGUE, cells.text, stamp.league)
        club = mended(form.CLUB, partial(_club, stamp), stamp.club, is_needed=True)
        season: int | None = mended(form.SEASON, cells.whole, stamp.season)
        session = mended(form.SESSION, cells.whole, stamp.session, is_needed=True)
    else:
        league = (
            mended(form.LEAGUE, cells.text, "")
            if key
            else row.get(form.LEAGUE.heading, cells.text, "")
        )
        club = row.need(form.CLUB.heading, cells.name)
        season = row.get(form.SEASON.heading, cells.whole, None)
        session = row.need(form.SESSION.heading, cells.whole)
    if faults or club is None or session is None:
        message = " ".join(fault.message for fault in faults)
        raise Unusable(replace(faults[0], message=message, action=_NOT_USED))
    places = {part.heading.lower(): row.place(part.heading) for part in form.IDENTITY}
    return FormId(league, club, season, session, revision, key, places, tuple(warnings))


def _leading_number(value: Value) -> int:
    """Revision 2.1 or v2 is after 1 and before 3. Beside a 2, the later e-mail counts."""
    found = re.search("[0-9]{1,4}", str(value)) if isinstance(value, str | float) else None
    return max(1, int(found[0])) if found else 1


def _club(stamp: Stamp, value: Value) -> str:
    name = cells.name(value)
    if not any(same_name(name, club) for club in (stamp.club, *stamp.clubs)):
        raise ValueError(f"the league had no {name} when this form was made")
    return name


def squad_table(book: Book) -> Listing:
    """The squad list, and the match panels beside it, which share its heading row."""
    named = book.sheet(form.ORDERS)
    for grid in chain([named] if named else [], book.grids()):
        if table := squad_on(grid):
            return table
    message = "This is not an order form: it has no squad list headed Player, Position and Match 1."
    raise Unusable(Finding(message, _NOT_USED, Place(book.file)))


def squad_on(grid: Grid) -> Listing | None:
    required = headings((form.PLAYER, form.POSITION))
    optional = [*headings((*form.TEAM, *form.PANEL)), form.MATCHES[-1].slot(True).label]
    table = table_on(grid, required, optional)
    has_picks = table and any(match.pick.heading in table.columns for match in form.MATCHES)
    return table if has_picks else None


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
