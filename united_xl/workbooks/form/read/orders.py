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
from united_xl.workbooks.form.read import market
from united_xl.workbooks.form.read.form_reader import FormReader
from united_xl.workbooks.form.read.identity import headings, squad_table
from united_xl.workbooks.form.read.lineups import pick_field, read_lineups
from united_xl.workbooks.form.read.roster import Roster, read_roster


def read_orders(book: Book, briefing: Briefing) -> Orders:
    """The orders as given. Raises Unusable only for a workbook that `identify` refuses too."""
    reader = FormReader(book, briefing)
    squad = reader.adopt(squad_table(book))
    _report_lost_columns(reader, squad)
    roster = read_roster(reader, squad)
    orders = Orders(
        discoveries=tuple(roster.discoveries),
        coaching=tuple(_coaching(reader, roster)),
        sales=tuple(_marked(reader, roster, form.SELL, Topic.SALES, "5.4.1", "is not sold")),
        scout=market.read_scout(reader),
        lineups=read_lineups(reader, squad, roster),
        kickers=tuple(
            _marked(reader, roster, form.PENALTIES, Topic.KICKER, "3.10", "is not named as kicker")
        ),
        deals=tuple(market.read_deals(reader)),
        bids=tuple(market.read_bids(reader)),
    )
    if briefing.is_close_season:
        topscorer, keep = market.read_choices(reader)
        wishes = tuple(market.read_wishes(reader))
        orders = replace(orders, topscorer=topscorer, keep=keep, wishes=wishes)
    return replace(orders, unreadable=tuple(reader.findings))


def _report_lost_columns(reader: FormReader, squad: Listing) -> None:
    picks = (pick_field(match, squad) for match in form.MATCHES)
    fields = (form.COACH, form.SELL, *picks, form.PENALTIES, form.LINE, form.TOTAL)
    inputs = headings((*fields, *form.EXTRAS.values()))
    if lost := [heading for heading in inputs if heading not in squad.columns]:
        with reader.about(None, "7.4", "What belongs there is not read."):
            reader.fault(f"There is no column headed {listed(lost, 'or')}.", squad.grid.whole_sheet)


def _coaching(reader: FormReader, roster: Roster) -> Iterator[Coaching]:
    for name, row in roster.rows:
        with reader.about(Topic.COACHING, "4.1", f"{name} is not coached on this order."):
            levels = row.parse(form.COACH.heading, _levels, 0)
        if levels:
            yield Coaching(name, levels, place=row.place(form.COACH.heading))


def _levels(value: Value) -> int:
    """A number of levels. A mark such as x counts as one."""
    try:
        return int(cells.yes(value))
    except ValueError:
        return cells.whole(value)


def _marked(
    reader: FormReader, roster: Roster, field: Field, topic: Topic, rule: str, otherwise: str
) -> Iterator[Named]:
    for name, row in roster.rows:
        with reader.about(topic, rule, f"{name} {otherwise}."):
            is_marked = row.parse(field.heading, cells.yes, False)
        if is_marked:
            yield Named(name, place=row.place(field.heading))
