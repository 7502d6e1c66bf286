"""The orders beside the squad list: scout, bids, deals and the close season's choices."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from united_xl.model.findings import Severity, Topic
from united_xl.model.notation import Slot
from united_xl.model.orders import Bid, Condition, Currency, DealLine, Direction, Named, Scout, Wish
from united_xl.model.words import listed
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Grid, Unusable, Value
from united_xl.sheets.headings import Listing, Row, table_on
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.conditions import read_conditions
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.read.form_reader import FormReader, is_off, is_unused
from united_xl.workbooks.form.read.identity import headings

# The tables of each sheet. One ends where another's headings begin.
TABLES: dict[str, tuple[Sequence[Field], ...]] = {
    form.MARKET: (form.BIDS, form.DEALS, form.OFFERS, form.FOR_SALE),
    form.SCOUT: (form.SCOUTING, form.THEIRS),
    form.PRESS: (form.WORDS,),
    form.CLOSE_SEASON: (form.CHOICES, form.WISHES),
}
_ALWAYS: tuple[Condition, ...] = ()


def read_scout(reader: FormReader) -> Scout | None:
    rows = _rows(reader, form.SCOUT, form.SCOUTING, Topic.SCOUT)
    if not rows:
        return None
    with reader.about(Topic.SCOUT, "7.1", "Only the first row counts."):
        for row in rows[1:]:
            reader.fault("A club has one scout a session.", row.place(form.SCOUT_CLUB.heading))
    with reader.about(Topic.SCOUT, "7.1", "No scout is sent."):
        club = rows[0].need(form.SCOUT_CLUB.heading, cells.name)
        slot = rows[0].need(form.SCOUT_MATCH.heading, cells.slot)
        pay = rows[0].need(form.SCOUT_PAY.heading, cells.one_of(Currency))
        if club and not reader.is_same_club(club, rows[0].place(form.SCOUT_CLUB.heading)):
            return None
    if club is None or slot is None or pay is None:
        return None
    if reader.briefing.is_close_season and slot is Slot.CUP:
        slot = Slot.SUPER_CUP
    return Scout(reader.club(club), slot, pay, place=rows[0].place(form.SCOUT_CLUB.heading))


def read_bids(reader: FormReader) -> Iterator[Bid]:
    for row in _rows(reader, form.MARKET, form.BIDS, Topic.BIDS):
        with reader.about(Topic.BIDS, "5.4.3", "The bid is void."):
            lot = row.need(form.BID_LOT.heading, cells.whole)
            amount = row.need(form.BID_AMOUNT.heading, cells.whole)
            name = row.parse(form.BID_NAME.heading, cells.name, "")
            conditions = row.parse(form.BID_CONDITION.heading, read_conditions, _ALWAYS)
        if lot is not None and amount is not None and name is not None and conditions is not None:
            yield Bid(lot, amount, name, conditions, place=row.place(form.BID_LOT.heading))


def read_deals(reader: FormReader) -> Iterator[DealLine]:
    """A row with a faulty cell is kept, so that it voids its whole deal and not just itself."""
    for row in _rows(reader, form.MARKET, form.DEALS, Topic.DEALS):
        with reader.about(Topic.DEALS, "5.4.2", "The deal is void."):
            club = row.parse(form.DEAL_CLUB.heading, cells.name, "")
            direction = row.parse(form.DEAL_DIRECTION.heading, cells.one_of(Direction), None)
            player = row.parse(form.DEAL_PLAYER.heading, cells.name, "") or ""
            details = row.parse(form.DEAL_DETAILS.heading, cells.details, None)
            dp, coached, price = (
                row.parse(field.heading, _count, 0)
                for field in (form.DEAL_DP, form.DEAL_COACHED, form.DEAL_PRICE)
            )
            place = row.place(form.DEAL_PLAYER.heading)
            if (club and not reader.is_same_club(club, row.place(form.DEAL_CLUB.heading))) or (
                direction is Direction.SELL and not reader.is_same_player(player, place)
            ):
                details = None
        if club is not None:
            player = reader.player(player) if direction is Direction.SELL else player
            yield DealLine(
                reader.club(club), direction, player, details, dp, coached, price, place=place
            )


def read_choices(reader: FormReader) -> tuple[Named | None, Named | None]:
    """The topscorer who gets the level (§7.5), and the free agent to keep."""
    rows = _rows(reader, form.CLOSE_SEASON, form.CHOICES, Topic.TOPSCORER)
    return (
        _choice(reader, rows, form.TOPSCORER, Topic.TOPSCORER, "7.5"),
        _choice(reader, rows, form.KEEP, Topic.FREE_AGENCY, None),
    )


def read_wishes(reader: FormReader) -> Iterator[Wish]:
    for row in _rows(reader, form.CLOSE_SEASON, form.WISHES, Topic.FREE_AGENCY):
        place = row.place(form.WISH_PLAYER.heading)
        with reader.about(Topic.FREE_AGENCY, None, "The wish is passed over."):
            player = row.need(form.WISH_PLAYER.heading, cells.name)
            club = row.parse(form.WISH_CLUB.heading, cells.name, "")
            if player is None or club is None or not reader.is_same_club(club, place):
                continue
            agents = reader.briefing.agents_called(player)
            clubs = [club] if club else [agent.club for agent in agents]
            if len(clubs) > 1:
                reader.fault(
                    f"{listed(clubs)} each have a free agent {player}: name the club.", place
                )
                continue
        yield Wish(reader.club(clubs[0]) if clubs else "", player, place=place)


def _choice(
    reader: FormReader, rows: list[Row], field: Field, topic: Topic, rule: str | None
) -> Named | None:
    row = next((row for row in rows if not is_off(row.value(field.heading))), None)
    if row is None:
        return None
    with reader.about(topic, rule, "No choice is made."):
        name = row.need(field.heading, cells.name)
        if name and not reader.is_same_player(name, row.place(field.heading)):
            return None
    return Named(reader.player(name), place=row.place(field.heading)) if name else None


def _count(value: Value) -> int:
    return 0 if is_off(value) else cells.whole(value)


def _rows(reader: FormReader, sheet: str, fields: Sequence[Field], topic: Topic) -> list[Row]:
    """Of a table that goes out empty, so that any row in use is the manager's."""
    rows = rows_in_use(reader, sheet, fields, topic) or []
    reader.has_entries |= bool(rows)
    return rows


def rows_in_use(
    reader: FormReader, sheet: str, fields: Sequence[Field], topic: Topic
) -> list[Row] | None:
    """None, with a finding, if the table is gone."""
    with reader.about(topic, None, "No such orders are read."):
        try:
            table = _table(reader.book, sheet, fields)
        except Unusable as unusable:
            reader.findings.append(unusable.finding)
            return None
        if table is None:
            # A whole sheet is deleted on purpose; a heading is lost by accident.
            severity = Severity.ERROR if reader.book.sheet(sheet) else Severity.WARNING
            message = f"The form has no table headed {listed(headings(fields))}."
            reader.fault(message, reader.place(sheet), severity=severity)
            return None
    return [row for row in reader.adopt(table) if not is_unused(row, fields)]


def _table(book: Book, sheet: str, fields: Sequence[Field]) -> Listing | None:
    named = book.sheet(sheet)
    return first_table([named] if named else book.grids(), sheet, fields)


def first_table(grids: Iterable[Grid], sheet: str, fields: Sequence[Field]) -> Listing | None:
    """One of the tables that belong on `sheet`, wherever among the grids it is."""
    for grid in grids:
        if table := table_on(grid, headings(fields)):
            below = (
                table_on(grid, headings(other), start=table.heading_row + 1)
                for other in TABLES[sheet]
                if other is not fields
            )
            stop = min((other.heading_row for other in below if other), default=table.stop)
            return replace(table, stop=stop)
    return None
