"""What a manager makes public: his offers, his piece for the zine and his address. And his note.

A form that has no cells for them, as those of release 1.0.0, withdraws nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.correspondence.press import paragraphs
from united_xl.model.findings import Topic
from united_xl.model.names import name_key
from united_xl.model.orders import Asking, Orders, Piece, Remark, ShowAddress
from united_xl.sheets import cells
from united_xl.sheets.headings import Row
from united_xl.text.keys import without_keys
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.read.form_reader import FormReader, is_off
from united_xl.workbooks.form.read.market import first_table, rows_in_use


def with_public_orders(reader: FormReader, orders: Orders) -> Orders:
    standing = reader.briefing.standing_orders
    orders = replace(orders, offers=standing.offers, show_address=standing.show_address)
    if (rows := _rows(reader, form.MARKET, form.OFFERS, Topic.OFFERS)) is not None:
        orders = replace(orders, offers=_offers(reader, rows))
    if (rows := _rows(reader, form.PRESS, form.WORDS, Topic.PRESS)) is not None:
        note = _words(reader, rows, form.NOTE)
        orders = replace(
            orders,
            show_address=_show_address(reader, rows),
            press=_piece(reader, rows),
            remarks=(note,) if note else (),
        )
    return orders


def _rows(
    reader: FormReader, sheet: str, fields: Sequence[Field], topic: Topic
) -> list[Row] | None:
    """None if there is no such table. Only a form that had it is at fault for that."""
    if not (reader.stamp and form.PRESS in reader.stamp.sheets):
        grid = None if sheet in reader.unread else reader.sheet(sheet)
        if grid is None or first_table([grid], sheet, fields) is None:
            return None
    return rows_in_use(reader, sheet, fields, topic)


def _offers(reader: FormReader, rows: Sequence[Row]) -> tuple[Asking, ...]:
    offers, typed = [], {}
    for row in rows:
        place = row.place(form.OFFER_PLAYER.heading)
        with reader.about(Topic.OFFERS, "5.4.2", "This offer is void."):
            name = row.need(form.OFFER_PLAYER.heading, cells.name)
            price = row.need(form.OFFER_PRICE.heading, cells.whole)
            typed[name_key(name or "")] = price
            if name and price is not None and reader.is_same_player(name, place):
                offers.append(Asking(reader.player(name), price, place=place))
    sent = reader.shown.then.offers if reader.shown else {}
    reader.has_entries |= typed != {name_key(name): price for name, price in sent.items()}
    return tuple(offers)


def _show_address(reader: FormReader, rows: Sequence[Row]) -> ShowAddress | None:
    heading = form.SHOW_ADDRESS.heading
    row = next((row for row in rows if not is_off(row.value(heading))), None)
    reader.has_entries |= (row is not None) != bool(reader.shown and reader.shown.then.address)
    with reader.about(Topic.PRESS, None, "Your address is not shown."):
        is_wanted = row is not None and row.get(heading, cells.yes, False)
    return ShowAddress(place=row.place(heading)) if row and is_wanted else None


def _piece(reader: FormReader, rows: Sequence[Row]) -> Piece | None:
    words = _words(reader, rows, form.PIECE)
    reader.has_entries |= words is not None
    return Piece(words.text, place=words.place) if words else None


def _words(reader: FormReader, rows: Sequence[Row], field: Field) -> Remark | None:
    """Pasted paragraphs may run down the column."""
    filled = [row for row in rows if not is_off(row.value(field.heading))]
    with reader.about(Topic.PRESS, None, "These words are not passed on."):
        typed = "\n".join(row.get(field.heading, cells.prose, "") for row in filled)
    text = paragraphs(without_keys(typed, reader.briefing.club.key))
    return Remark(text, place=filled[0].place(field.heading)) if text else None
