"""The Market tab: the coming session's players (§5.4.3) or the close season's coaches (§2.2)."""

from dataclasses import replace
from functools import partial

from united_xl.model.club import Coach
from united_xl.model.decisions import Market
from united_xl.model.league import League, Lot
from united_xl.model.names import same_name
from united_xl.model.notation import AGES, Age, Details, write_positions
from united_xl.sheets import cells
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import YES_NO, count, entered, name, word
from united_xl.workbooks.master.inputs.master_reader import (
    Reading,
    mark,
    must_be_empty,
    with_spare_rows,
)
from united_xl.workbooks.master.names import MARKET
from united_xl.workbooks.master.view import MasterView

_USUAL = ("GK", "SW", "DF", "MF", "FW", "GK/SW", "DF/MF", "DF/FW", "MF/FW", "DF/MF/FW")
_COACH = "Coach"
_LEVEL = cells.between(0, 20)

COLUMNS = (
    entered(count("Lot"), "Lots are sold in the order of their numbers."),
    entered(
        replace(word("Position", 14), strict=False),
        "A player's positions, or the lines that a coach trains.",
        _USUAL,
    ),
    entered(word("Age", 9), "A player's age, or the word Coach.", (*AGES, _COACH)),
    entered(count("Level"), "A player's level, or the highest to which a coach can lift one."),
    entered(word("Tied"), "Yes for a lot that is offered again after equal bids.", YES_NO),
    entered(Column("Coach VP", "0.0", centred=True), "For a coach only: extra VP a session."),
    entered(name("Coach name"), "For a coach only. It may stay empty."),
)

_HELP = """What is auctioned in the coming session: players, or in the close season coaches.

The list is a proposal. Change, add or empty rows as you like.

The lots are printed on the order forms. So Refresh after a change, and only then send the forms \
out."""


def table(view: MasterView) -> Table:
    lots = (view.pending.market or view.chronicle.league).lots
    rows = [_shown(lot) for lot in lots]
    return Table(MARKET, COLUMNS, rows, input_rows=with_spare_rows(), help=_HELP)


def _shown(lot: Lot) -> tuple[Plain, ...]:
    offer, tied = lot.offer, mark(lot.tied)
    if isinstance(offer, Coach):
        lines = write_positions(offer.lines)
        return lot.number, lines, _COACH, offer.cap, tied, offer.vp, offer.name
    positions = write_positions(offer.positions)
    return lot.number, positions, offer.age, offer.level, tied, None, None


def read(reading: Reading) -> Market | None:
    if (listing := reading.table(MARKET, COLUMNS)) is None:
        return None
    rows = list(listing)
    lots = reading.each(rows, partial(_lot, reading))
    offered = set(reading.league.lots)
    if len(lots) < len(rows) or set(lots) == offered:
        return None
    changed = (row.place("Lot") for row, lot in zip(rows, lots, strict=True) if lot not in offered)
    in_sequence = tuple(sorted(lots, key=lambda lot: lot.number))
    return Market(in_sequence, place=next(changed, listing.grid.whole_sheet))


def _lot(reading: Reading, row: Row) -> Lot | None:
    number = row.need("Lot", cells.between(1, 9999))
    if number is not None:
        reading.once(row, "Lot", number, f"Lot {number}")
    offer = _offer(reading.league, row)
    tied = row.get("Tied", cells.yes, False)
    return None if number is None or offer is None else Lot(number, offer, tied)


def _offer(league: League, row: Row) -> Details | Coach | None:
    age, level = row.need("Age", partial(_age, league)), row.need("Level", _LEVEL)
    positions = row.need("Position", cells.lines if league.is_close_season else cells.positions)
    if age is None or level is None or positions is None:
        return None
    if isinstance(age, Age):
        for heading in ("Coach VP", "Coach name"):
            must_be_empty(row, heading, "this lot is a player")
        return Details(positions, age, level)
    vp, called = row.get("Coach VP", cells.number, 0.0), row.get("Coach name", cells.name, "")
    return Coach(positions, level, vp, called)


def _age(league: League, value: Value) -> Age | str:
    is_coach = same_name(cells.text(value), _COACH)
    if is_coach != league.is_close_season:
        raise ValueError("the close season sells coaches, and any other session players")
    return _COACH if is_coach else cells.age(value)
