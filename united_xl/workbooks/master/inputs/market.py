"""The Market tab: the GM's changes to the coming session's lots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from united_xl.model.club import Player
from united_xl.model.decisions import Market
from united_xl.model.league import League, Lot
from united_xl.model.notation import Age, Details
from united_xl.model.settings import Settings
from united_xl.rules.market import non_league
from united_xl.sheets import style
from united_xl.sheets.fields import Blank, parse_row, row_of
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks import market_sheet
from united_xl.workbooks.market_sheet import lot_values, read_lot, read_offer
from united_xl.workbooks.master.columns import mark, money, quiet, with_spare_rows, word
from united_xl.workbooks.master.inputs.master_reader import MasterReader, must_be_empty
from united_xl.workbooks.master.names import MARKET
from united_xl.workbooks.master.view import MasterView

_UNNUMBERED = 0
_NUMBER, *_OFFER = market_sheet.FIELDS
_FIELDS = (
    replace(
        _NUMBER,
        blank=Blank.SILENT,
        width=6,
        hint=f"{_NUMBER.hint} Leave it empty for the next one.",
    ),
    *_OFFER,
)
# The price is a value, as all that a button writes. So it names the player whom it is for, and is
# struck out as soon as the row shows another.
_OUTDATED = Mark('=$I2<>$B2&"-"&$C2&"-"&$D2', {"font_strikeout": True, "font_color": style.FAINT})
COLUMNS = (
    *(field.column for field in _FIELDS),
    *(
        replace(column, marks=[_OUTDATED], follows_input=True)
        for column in (money("NL value"), quiet(word("Valued as", 15)))
    ),
)

_ABOUT = (
    "What is auctioned in the coming session: players, or in the close season coaches. Empty "
    "while the market is closed."
)
_HELP = """The list is a proposal. Change, add or empty rows as you like. A lot without a number \
is given the next one.

NL value is a guide: what the non-league would pay. It is struck out when you change the player, \
until you Refresh.

The lots are printed on the order forms. So Refresh after a change, and only then send the forms \
out."""


def table(view: MasterView) -> Table:
    league = view.chronicle.league
    rows = [
        [
            *row_of(_FIELDS, lot_values(lot) | {"tied": mark(lot.tied)}),
            *_guide(lot, league.settings),
        ]
        for lot in (view.pending.market or league).lots
    ]
    return Table(MARKET, COLUMNS, rows, input_rows=with_spare_rows("B"), about=_ABOUT, help=_HELP)


def _guide(lot: Lot, settings: Settings) -> tuple[Plain, Plain]:
    """The non-league buys no coach and no Super Apprentice (§5.4.1)."""
    if not isinstance(offer := lot.offer, Details) or offer.age is Age.SA:
        return None, None
    player = Player("", offer.positions, offer.age, offer.level)
    return non_league.price(player, settings), str(offer)


def read(reader: MasterReader) -> Market | None:
    """The whole new list; None if it is unchanged, or any row is faulty."""
    if (listing := reader.inputs(MARKET, COLUMNS)) is None:
        return None
    rows = list(listing)
    typed = reader.each(rows, partial(_lot, reader.league))
    lots = list(_numbered(typed, reader.league.lots))
    offered = set(reader.league.lots)
    if len(lots) < len(rows) or set(lots) == offered:
        return None
    changed = (row.place("Lot") for row, lot in zip(rows, lots, strict=True) if lot not in offered)
    in_sequence = tuple(sorted(lots, key=lambda lot: lot.number))
    return Market(in_sequence, place=next(changed, listing.grid.whole_sheet))


def _lot(league: League, row: Row) -> Lot | None:
    parsed = parse_row(row, _FIELDS, dash_is_text=True)
    if "number" in parsed.filled:
        lot = read_lot(parsed, league.is_close_season)
    else:
        offer = read_offer(parsed, league.is_close_season)
        lot = Lot(_UNNUMBERED, offer, parsed.values.get("tied", False)) if offer else None
    if lot and isinstance(lot.offer, Details):
        for heading in ("Coach VP", "Coach name"):
            must_be_empty(row, heading, "this lot is a player")
    return lot


def _numbered(typed: Sequence[Lot], offered: Sequence[Lot]) -> Iterator[Lot]:
    """A lot that is on the forms gets its own number back, and a new one none of theirs."""
    taken = {lot.number for lot in typed}
    fresh = count(max((lot.number for lot in (*typed, *offered)), default=0) + 1)
    for lot in typed:
        number = lot.number
        if number == _UNNUMBERED:
            own = (old.number for old in offered if old.offer == lot.offer)
            number = min(set(own) - taken, default=0) or next(fresh)
            taken.add(number)
        yield replace(lot, number=number)
