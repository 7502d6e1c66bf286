"""A filled form as Orders. Only inputs are read: no verdict, total, age or level is trusted."""

from collections.abc import Iterator
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Topic
from united_xl.model.orders import Coaching, Named, Orders
from united_xl.model.words import listed
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Value
from united_xl.sheets.headings import Listing
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.read import market as market
from united_xl.workbooks.form.read.form_reader import Reading
from united_xl.workbooks.form.read.identity import headings, squad_table
from united_xl.workbooks.form.read.lineups import pick_field, read_lineups
from united_xl.workbooks.form.read.roster import Roster, read_roster


def read_orders(book: Book, briefing: Briefing) -> Orders:
    """The orders as given. Raises Unusable only for a workbook that `identify` refuses too."""
    reading = Reading(briefing)
    squad = squad_table(book)
    _report_lost_columns(reading, squad)
    roster = read_roster(reading, squad)
    orders = Orders(
        discoveries=tuple(roster.discoveries),
        coaching=tuple(_coaching(reading, roster)),
        sales=tuple(_marked(reading, roster, form.SELL, Topic.SALES, "5.4.1", "is not sold")),
        scout=market.read_scout(reading, book),
        lineups=read_lineups(reading, squad, roster),
        kickers=tuple(
            _marked(reading, roster, form.PENALTIES, Topic.KICKER, "3.10", "is not named as kicker")
        ),
        deals=tuple(market.read_deals(reading, book)),
        bids=tuple(market.read_bids(reading, book)),
    )
    if briefing.is_close_season:
        topscorer, keep = market.read_choices(reading, book)
        wishes = tuple(market.read_wishes(reading, book))
        orders = replace(orders, topscorer=topscorer, keep=keep, wishes=wishes)
    return replace(orders, unreadable=tuple(reading.findings))


def _report_lost_columns(reading: Reading, squad: Listing) -> None:
    picks = (pick_field(match, squad) for match in form.MATCHES)
    fields = (form.COACH, form.SELL, *picks, form.PENALTIES, form.LINE, form.TOTAL)
    inputs = headings((*fields, *form.EXTRAS.values()))
    if lost := [heading for heading in inputs if heading not in squad.columns]:
        with reading.about(None, "7.4", "What belongs there is not read.") as order:
            order.fault(f"There is no column headed {listed(lost, 'or')}.", squad.grid.whole_sheet)


def _coaching(reading: Reading, roster: Roster) -> Iterator[Coaching]:
    for name, row in roster.rows:
        with reading.about(Topic.COACHING, "4.1", f"{name} is not coached on this order.") as order:
            levels = order.get(row, form.COACH, _levels, 0)
        if levels:
            yield Coaching(name, levels, place=row.place(form.COACH.heading))


def _levels(value: Value) -> int:
    """A mark is one level."""
    try:
        return int(cells.yes(value))
    except ValueError:
        return cells.whole(value)


def _marked(
    reading: Reading, roster: Roster, field: Field, topic: Topic, rule: str, otherwise: str
) -> Iterator[Named]:
    for name, row in roster.rows:
        with reading.about(topic, rule, f"{name} {otherwise}.") as order:
            is_marked = order.get(row, field, cells.yes, False)
        if is_marked:
            yield Named(name, place=row.place(field.heading))
