"""The Support VP tab: help for a club that goes down too weak (§7.3)."""

from dataclasses import replace
from functools import partial

from united_xl.model.decisions import Support
from united_xl.sheets import cells, style
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import (
    DIVISION,
    EVEN_DIVISIONS,
    EVERY_ROW,
    count,
    entered,
    name,
    word,
)
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import SUPPORT
from united_xl.workbooks.master.places import DOWN, levels, placed, strangers
from united_xl.workbooks.master.view import MasterView

COLUMNS = (
    DIVISION,
    count("Place"),
    name("Club"),
    replace(word("Moves", 14), marks=[Mark(f'=LEFT($D2,{len(DOWN)})="{DOWN}"', style.BAD)]),
    count("Squad levels"),
    entered(count("Support VP"), "Whole VP, to spend in the close season."),
)

_ABOUT = "You may give support VP to a relegated club that has become too weak (rule 7.3)."
_HELP = """They are spent in the close season, and may lift a player by more than one level.

They are printed on the close-season form. So enter them after the last matches, Refresh, and \
only then send the forms out."""


def table(view: MasterView) -> Table:
    league = view.chronicle.league
    vp = {club.name: club.support_vp for club in league.clubs}
    vp |= {support.club: support.vp for support in view.pending.support}
    strength = {club.name: levels(club) for club in league.clubs}
    rows: list[tuple[Plain, ...]] = []
    for line, moves in placed(league):
        # Before its first match a club's place is only the draw that splits level clubs.
        place, leads = (line.place, moves) if line.played else (None, None)
        club = line.club
        rows.append((line.division, place, club, leads, strength[club], vp[club] or None))
    rows += [(None, None, club, None, None, vp[club]) for club in strangers(league, vp)]
    return Table(
        SUPPORT,
        COLUMNS,
        rows,
        input_rows=EVERY_ROW,
        groups=["Division"],
        bands=EVEN_DIVISIONS,
        about=_ABOUT,
        help=_HELP,
    )


def read(reader: MasterReader) -> tuple[Support, ...]:
    return reader.each(reader.inputs(SUPPORT, COLUMNS, key="Club"), partial(_support, reader))


def _support(reader: MasterReader, row: Row) -> Support | None:
    if (club := reader.club_of(row, COLUMNS)) is None:
        return None
    row.once("Club", club.name, club.name)
    vp = row.get("Support VP", cells.whole, 0)
    return None if vp == club.support_vp else Support(club.name, vp, place=row.place("Support VP"))
