"""A block as Orders: the same that the form would give, so that all rules serve both."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Finding, Severity
from united_xl.model.league import Lot
from united_xl.model.orders import Discovery, OrderKind, Orders, Typed
from united_xl.text import syntax
from united_xl.text.comments import lots_shown
from united_xl.text.read import lineups, market, press, squad
from united_xl.text.read.block_reader import About, BlockReader, Item
from united_xl.text.read.blocks import Block
from united_xl.text.read.statements import Statement


class _Reading(NamedTuple):
    parse: Callable[[BlockReader, str], Typed]
    rule: str | None
    action: str  # what follows from a fault
    is_list: bool = True  # commas part its orders, not the parts of one order
    is_single: bool = False  # a club has one such order
    close_season_only: bool = False


_NO_CHOICE = "No choice is made."
_READINGS = {
    OrderKind.DISCOVERY: _Reading(squad.discovery, "4.3", "He is not discovered."),
    OrderKind.COACHING: _Reading(squad.coaching, "4.1", "He is not coached on this order."),
    OrderKind.SALE: _Reading(squad.named, "5.4.1", "He is not sold."),
    OrderKind.SCOUT: _Reading(
        market.scout, "7.1", "This scout is not sent.", is_list=False, is_single=True
    ),
    OrderKind.KICKER: _Reading(squad.named, "3.10", "He is not named as kicker."),
    OrderKind.BID: _Reading(market.bid, "5.4.3", "The bid is void.", is_list=False),
    OrderKind.DEAL: _Reading(market.deal, "5.4.2", "The deal is void.", is_list=False),
    OrderKind.TOPSCORER: _Reading(
        squad.named, "7.5", _NO_CHOICE, is_single=True, close_season_only=True
    ),
    OrderKind.KEEP: _Reading(squad.named, None, _NO_CHOICE, is_single=True, close_season_only=True),
    OrderKind.WISH: _Reading(market.wish, None, "The wish is passed over.", close_season_only=True),
    OrderKind.OFFER: _Reading(market.offer, "5.4.2", "This offer is void.", is_list=False),
}
_KINDS = {keyword: kind for kind, keyword in syntax.KEYWORDS.items() if kind in _READINGS}
_FRAME = (syntax.SEASON, syntax.SESSION, syntax.KEY, syntax.CHECK, syntax.END)

_Given = dict[OrderKind, list[Any]]


def read_block(
    block: Block, briefing: Briefing, file: str = "", *, in_advance: bool = False
) -> Orders:
    """The orders as given. Whatever cannot be read is a finding in their `unreadable`.

    `in_advance` if the block was written before the manager had this briefing.
    """
    reader = BlockReader(block, briefing, file, in_advance)
    given: _Given = defaultdict(list)
    teams = lineups.Lineups(reader)
    _skip_what_follows_the_club(reader, block)
    # Discoveries come first, as any line may name them.
    for statement in sorted(block.statements[1:], key=lambda s: not _is_discovery(s)):
        if kind := _KINDS.get(statement.keyword):
            given[kind] += _read(reader, kind, statement, given)
        elif statement.keyword in lineups.KEYWORDS:
            teams.add(statement)
        elif statement.keyword not in (*_FRAME, *press.KEYWORDS):
            reader.skip(Item(statement.keyword + statement.value, statement.line))

    def in_form_order(kind: OrderKind) -> tuple[Any, ...]:
        rows = {name: row for row, name in enumerate(reader.names)}
        return tuple(sorted(given[kind], key=lambda order: rows[order.player]))

    orders = Orders(
        discoveries=tuple(given[OrderKind.DISCOVERY]),
        coaching=in_form_order(OrderKind.COACHING),
        sales=in_form_order(OrderKind.SALE),
        scout=next(iter(given[OrderKind.SCOUT]), None),
        lineups=teams.orders(),
        kickers=in_form_order(OrderKind.KICKER),
        deals=tuple(given[OrderKind.DEAL]),
        bids=tuple(given[OrderKind.BID]),
        topscorer=next(iter(given[OrderKind.TOPSCORER]), None),
        keep=next(iter(given[OrderKind.KEEP]), None),
        wishes=tuple(given[OrderKind.WISH]),
        offers=tuple(given[OrderKind.OFFER]),
        show_address=press.show_address(reader, block),
        press=press.piece(reader, block),
        remarks=tuple(press.notes(reader, block)),
        lots_shown=_lots_shown(block, briefing),
    )
    return replace(orders, unreadable=(*reader.findings, *_no_end(reader, block)))


def _is_discovery(statement: Statement) -> bool:
    return _KINDS.get(statement.keyword) is OrderKind.DISCOVERY


def _read(reader: BlockReader, kind: OrderKind, statement: Statement, given: _Given) -> list[Typed]:
    reading = _READINGS[kind]
    orders: list[Typed] = []

    def parse(words: str) -> Typed:
        if reading.close_season_only and not reader.briefing.is_close_season:
            raise ValueError("this is an order for the close season")
        if reading.is_single and (orders or given[kind]):
            raise ValueError("a club has one such order a session, and the first counts")
        return reading.parse(reader, words)

    read = reader.each if reading.is_list else reader.one
    for order in read(statement, parse, About(kind.topic, reading.rule, reading.action)):
        orders.append(squad.enrol(reader, order) if isinstance(order, Discovery) else order)
    if kind is OrderKind.DEAL and not orders:
        void = market.void_deal(reader, statement.value)
        return [replace(void, place=reader.place(statement.line))] if void else []
    return orders


def _skip_what_follows_the_club(reader: BlockReader, block: Block) -> None:
    """Lines under ORDERS that are neither the rest of the club's name nor an order."""
    heading = reader.whole(block.statements[0])
    lines = heading.words.split("\n")
    for count, name in enumerate(reversed(block.clubs), 1):
        if reader.briefing.club_called(name) == reader.briefing.club.name:
            reader.skip(Item("\n".join(lines[count:]), heading.line + count))
            return


def _lots_shown(block: Block, briefing: Briefing) -> tuple[Lot, ...] | None:
    """A lot whose comment is gone is taken to be the one on offer."""
    shown = {lot.number: lot for lot in lots_shown(block.comments)}
    lots = {lot.number: lot for lot in briefing.lots} | shown
    return tuple(lots[number] for number in sorted(lots)) if shown else None


def _no_end(reader: BlockReader, block: Block) -> Iterator[Finding]:
    if not block.has_end:
        last = block.source.line_at(block.statements[-1].end)
        yield Finding(
            "The block has no END.",
            "It is read as far as this line.",
            reader.place(last),
            severity=Severity.WARNING,
            club=reader.briefing.club.name,
        )
