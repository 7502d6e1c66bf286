"""The Editorial tab: the GM's own words in the zine.

Each text runs down a column, a paragraph a row, which is how a spreadsheet takes pasted text.
"""

from itertools import zip_longest

from united_xl.model.league import Editorial
from united_xl.sheets import cells
from united_xl.sheets.headings import Listing, Row
from united_xl.sheets.table import Table
from united_xl.workbooks.master.columns import entered, prose
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import EDITORIAL
from united_xl.workbooks.master.view import MasterView

COLUMNS = (
    entered(prose("Editorial", 58), "Opens the zine of the coming session."),
    entered(prose("Errata", 30), "Corrections to print in the zine of the coming session."),
    entered(prose("Last editorial", 42), "In the zine that is in the outbox now."),
    entered(prose("Last errata", 26), "In the zine that is in the outbox now."),
)

_ABOUT = "Your words in the zine. Type or paste them down a column, a paragraph a row."
_HELP = """Editorial and Errata go in the zine that Run writes next.

The two Last columns are in the zine that is in the outbox now. Change them and Refresh, and it \
is written again."""


def table(view: MasterView) -> Table:
    league, pending = view.chronicle.league, view.pending
    coming = pending.editorial or league.editorial
    last = pending.last_editorial or league.last_editorial
    texts = (coming.text, coming.errata, last.text, last.errata)
    rows = list(zip_longest(*(text.splitlines() for text in texts)))
    return Table(
        EDITORIAL, COLUMNS, rows, input_rows="=ROW()<=COUNTA($A:$D)+12", about=_ABOUT, help=_HELP
    )


def read(reader: MasterReader) -> tuple[Editorial | None, Editorial | None]:
    """The coming issue's words and the last one's, each None if unchanged."""
    if (listing := reader.inputs(EDITORIAL, COLUMNS)) is None:
        return None, None
    texts = [_column(listing, column.heading) for column in COLUMNS]
    return (
        _if_changed(Editorial(*texts[:2]), reader.league.editorial),
        _if_changed(Editorial(*texts[2:]), reader.league.last_editorial),
    )


def _column(listing: Listing, heading: str) -> str:
    rows = (Row(listing, index) for index in range(listing.heading_row + 1, listing.stop))
    return "\n".join(row.get(heading, cells.prose, "") for row in rows).strip()


def _if_changed(typed: Editorial, stored: Editorial) -> Editorial | None:
    return None if typed == Editorial(*map(cells.prose, (stored.text, stored.errata))) else typed
