"""A filled form as Orders. Only inputs are read: no verdict, total, age or level is trusted."""

from collections.abc import Iterator
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Place, Severity, Topic
from united_xl.model.orders import Coaching, Named, Orders
from united_xl.model.words import listed
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Unusable, Value
from united_xl.sheets.headings import Listing
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.read import market
from united_xl.workbooks.form.read.form_reader import FormReader
from united_xl.workbooks.form.read.identity import headings, identify, squad_table
from united_xl.workbooks.form.read.lineups import pick_field, read_lineups
from united_xl.workbooks.form.read.public import with_public_orders
from united_xl.workbooks.form.read.remarks import read_remarks
from united_xl.workbooks.form.read.roster import Roster, read_roster
from united_xl.workbooks.form.read.shown import Shown
from united_xl.workbooks.form.read.unread import report_hidden_orders, report_unread_orders
from united_xl.workbooks.form.read.unstamped import recovered
from united_xl.workbooks.form.read.untouched import is_untouched
from united_xl.workbooks.form.stamp import Stamp, read_stamp, stamp_of

_MOST_CHANGES = 12


def read_orders(book: Book, briefing: Briefing) -> Orders:
    """The orders as given. Raises Unusable only for a workbook that has no squad list."""
    table, stamp = squad_table(book), read_stamp(book)
    reader = FormReader(book, briefing, stamp, _shown(book, table, briefing, stamp))
    squad = reader.adopt(table)
    is_as_sent = _read_identity(reader)
    _report_changes(reader)
    orders = _inputs(reader, squad)
    report_unread_orders(reader)
    report_hidden_orders(reader, orders)
    remarks = read_remarks(reader, squad)
    return replace(
        orders,
        unreadable=tuple(reader.findings),
        untouched=is_as_sent and is_untouched(reader, squad),
        lots_shown=reader.shown.lots() if reader.shown else None,
        remarks=(*orders.remarks, *remarks),
    )


def read_inputs(book: Book, briefing: Briefing) -> Orders:
    """Only the tables' orders: enough for a form that is being made from this very briefing."""
    reader = FormReader(book, briefing, None, None)
    orders = _inputs(reader, reader.adopt(squad_table(book)))
    return replace(orders, unreadable=tuple(reader.findings))


def _inputs(reader: FormReader, squad: Listing) -> Orders:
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
    if reader.briefing.is_close_season:
        topscorer, keep = market.read_choices(reader)
        wishes = tuple(market.read_wishes(reader))
        orders = replace(orders, topscorer=topscorer, keep=keep, wishes=wishes)
    return with_public_orders(reader, orders)


def _shown(book: Book, squad: Listing, briefing: Briefing, stamp: Stamp | None) -> Shown | None:
    now = stamp_of(briefing)
    then = stamp or recovered(book, replace(squad, findings=[]), briefing, now)
    return Shown(briefing, then, now) if then and then.club else None


def _read_identity(reader: FormReader) -> bool:
    """Passes on the warnings about the identity row. Returns whether it is as it went out."""
    try:
        said = identify(reader.book)
    except Unusable:  # the caller knows whose form it is
        return False
    club = reader.briefing.club.name
    reader.findings += (replace(warning, club=club) for warning in said.warnings)
    stamp = reader.stamp
    if stamp and stamp.club and (said.season, said.session) != (stamp.season, stamp.session):
        return False
    return said.revision <= 1 and all(w.place != said.places["revision"] for w in said.warnings)


def _report_changes(reader: FormReader) -> None:
    if changes := reader.shown and reader.shown.changes():
        if len(changes) > _MOST_CHANGES:
            changes[_MOST_CHANGES - 1 :] = [f"and {len(changes) - _MOST_CHANGES + 1} more changes"]
        action = "Orders are judged as things are now. One that would change its meaning is void."
        with reader.about(None, None, action):
            message = f"Since this form was made, things have changed: {'; '.join(changes)}."
            reader.fault(message, Place(reader.book.file), severity=Severity.WARNING)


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
