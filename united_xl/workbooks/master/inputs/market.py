"""The Market tab: the GM's changes to the coming session's lots."""

from functools import partial

from united_xl.model.decisions import Market
from united_xl.model.league import League, Lot
from united_xl.model.notation import Details
from united_xl.sheets.fields import parse_row, row_of
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Table
from united_xl.workbooks.market_sheet import FIELDS, lot_values, read_lot
from united_xl.workbooks.master.columns import mark, with_spare_rows
from united_xl.workbooks.master.inputs.master_reader import MasterReader, must_be_empty
from united_xl.workbooks.master.names import MARKET
from united_xl.workbooks.master.view import MasterView

COLUMNS = tuple(field.column for field in FIELDS)

_HELP = """What is auctioned in the coming session: players, or in the close season coaches.

The list is a proposal. Change, add or empty rows as you like.

The lots are printed on the order forms. So Refresh after a change, and only then send the forms \
out."""


def table(view: MasterView) -> Table:
    lots = (view.pending.market or view.chronicle.league).lots
    rows = [row_of(FIELDS, lot_values(lot) | {"tied": mark(lot.tied)}) for lot in lots]
    return Table(MARKET, COLUMNS, rows, input_rows=with_spare_rows(), help=_HELP)


def read(reader: MasterReader) -> Market | None:
    """The whole new list; None if it is unchanged, or any row is faulty."""
    if (listing := reader.inputs(MARKET, COLUMNS)) is None:
        return None
    rows = list(listing)
    lots = reader.each(rows, partial(_lot, reader.league))
    offered = set(reader.league.lots)
    if len(lots) < len(rows) or set(lots) == offered:
        return None
    changed = (row.place("Lot") for row, lot in zip(rows, lots, strict=True) if lot not in offered)
    in_sequence = tuple(sorted(lots, key=lambda lot: lot.number))
    return Market(in_sequence, place=next(changed, listing.grid.whole_sheet))


def _lot(league: League, row: Row) -> Lot | None:
    lot = read_lot(parse_row(row, FIELDS, dash_is_text=True), league.is_close_season)
    if lot and isinstance(lot.offer, Details):
        for heading in ("Coach VP", "Coach name"):
            must_be_empty(row, heading, "this lot is a player")
    return lot
