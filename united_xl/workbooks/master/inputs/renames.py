"""The Renames tab (§7.6)."""

from dataclasses import replace
from functools import partial

from united_xl.model.decisions import Rename
from united_xl.sheets import cells
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Table
from united_xl.workbooks.master.columns import entered, mark, name, with_spare_rows, word
from united_xl.workbooks.master.inputs.lists import CLUB_LIST, PLAYER_LIST
from united_xl.workbooks.master.inputs.master_reader import MasterReader, player_of
from united_xl.workbooks.master.names import RENAMES
from united_xl.workbooks.master.view import MasterView

COLUMNS = (
    entered(name("Club"), "The club, by the name that it has now.", CLUB_LIST),
    entered(
        replace(name("Player"), strict=False), "Leave empty to rename the club itself.", PLAYER_LIST
    ),
    entered(name("New name"), "As it is to be printed."),
    entered(word("Override"), "Yes to rename even a name that has won honours.", YES_NO),
)

_ABOUT = (
    "Rename a club, or one of its players: a row for each. The row is emptied once Run or Refresh "
    "has taken it in."
)
_HELP = """A name that has won honours is protected (rule 7.6). To change it all the same, \
set Override to Yes.

Forms that are out already still count."""


def table(view: MasterView) -> Table:
    rows = [(r.club, r.player, r.new_name, mark(r.override)) for r in view.pending.renames]
    return Table(RENAMES, COLUMNS, rows, input_rows=with_spare_rows(), about=_ABOUT, help=_HELP)


def read(reader: MasterReader) -> tuple[Rename, ...]:
    return reader.each(reader.inputs(RENAMES, COLUMNS), partial(_rename, reader))


def _rename(reader: MasterReader, row: Row) -> Rename | None:
    club = row.need("Club", reader.club)
    player = row.get("Player", partial(player_of, club), None) if club else None
    new_name, override = row.need("New name", cells.name), row.get("Override", cells.yes, False)
    if club is None or new_name is None:
        return None
    if player or cells.is_blank(row.value("Player")):
        row.once("Club", (club.name, player), player or club.name)
    return Rename(club.name, new_name, player or "", override, place=row.place("New name"))
