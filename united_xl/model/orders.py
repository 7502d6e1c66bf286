"""A club's orders for one session, as given: readable, but not necessarily legal.

Where an order was typed takes no part in comparisons, so two copies of a form are equal.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from united_xl.model.findings import NOWHERE, Finding, Place, Topic
from united_xl.model.league import Lot
from united_xl.model.notation import Details, Position, Positions, Slot
from united_xl.model.team import Extra

T = TypeVar("T")


class OrderKind(StrEnum):
    """The kinds of order, as they are listed in print."""

    DISCOVERY = "discovery"
    COACHING = "coaching"
    SALE = "sale"
    SCOUT = "scout"
    KICKER = "kicker"
    MATCH_1 = "match 1"
    MATCH_2 = "match 2"
    CUP = "cup"
    SUPER_CUP = "super cup"
    BID = "bid"
    DEAL = "deal"
    TOPSCORER = "topscorer"
    KEEP = "keep"
    WISH = "wish"
    OFFER = "offer"
    ADDRESS = "address"
    PRESS = "press"

    @property
    def topic(self) -> Topic:
        return _TOPICS[self]


_TOPICS = {
    OrderKind.DISCOVERY: Topic.APPRENTICES,
    OrderKind.COACHING: Topic.COACHING,
    OrderKind.SALE: Topic.SALES,
    OrderKind.SCOUT: Topic.SCOUT,
    OrderKind.KICKER: Topic.KICKER,
    OrderKind.MATCH_1: Topic.MATCH_1,
    OrderKind.MATCH_2: Topic.MATCH_2,
    OrderKind.CUP: Topic.CUP,
    OrderKind.SUPER_CUP: Topic.SUPER_CUP,
    OrderKind.BID: Topic.BIDS,
    OrderKind.DEAL: Topic.DEALS,
    OrderKind.TOPSCORER: Topic.TOPSCORER,
    OrderKind.KEEP: Topic.FREE_AGENCY,
    OrderKind.WISH: Topic.FREE_AGENCY,
    OrderKind.OFFER: Topic.OFFERS,
    OrderKind.ADDRESS: Topic.PRESS,
    OrderKind.PRESS: Topic.PRESS,
}
LINEUP_KINDS = {
    Slot.FIRST: OrderKind.MATCH_1,
    Slot.SECOND: OrderKind.MATCH_2,
    Slot.CUP: OrderKind.CUP,
    Slot.SUPER_CUP: OrderKind.SUPER_CUP,
}


@dataclass(frozen=True, slots=True)
class OrderId:
    """One of a club's orders in a session. Its place would not do: a line may hold several."""

    kind: OrderKind
    number: int = 0  # among the orders of its kind, from 0


def numbered(kind: OrderKind, orders: Iterable[T]) -> Iterator[tuple[OrderId, T]]:
    return ((OrderId(kind, number), order) for number, order in enumerate(orders))


@dataclass(frozen=True, slots=True)
class Typed:
    """Anything that somebody typed in a cell."""

    place: Place = field(default=NOWHERE, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Named(Typed):
    """An order that only names one of the club's players."""

    player: str


@dataclass(frozen=True, slots=True)
class Discovery(Typed):
    name: str
    positions: Positions


@dataclass(frozen=True, slots=True)
class Coaching(Typed):
    player: str
    levels: int = 1


class Currency(StrEnum):
    VP = "VP"
    KFL = "Kfl"


@dataclass(frozen=True, slots=True)
class Scout(Typed):
    club: str
    slot: Slot
    pay: Currency


@dataclass(frozen=True, slots=True)
class Pick(Typed):
    player: str
    position: Position


@dataclass(frozen=True, slots=True)
class Boost(Typed):
    """Points of GPP, hardness or home advantage on one position. More than 0."""

    extra: Extra
    position: Position
    points: int


@dataclass(frozen=True, slots=True)
class LineupOrder(Typed):
    """One match's orders. Its own place is where a fault of the whole line-up is reported."""

    picks: tuple[Pick, ...] = ()
    boosts: tuple[Boost, ...] = ()
    offside: bool = False
    offside_place: Place = field(default=NOWHERE, compare=False)


class Direction(StrEnum):
    BUY = "Buy"
    SELL = "Sell"


@dataclass(frozen=True, slots=True)
class DealLine(Typed):
    """One player of a deal. None is a field that is missing or unreadable: it voids the deal."""

    club: str
    direction: Direction | None
    player: str
    details: Details | None
    dp: int | None = 0
    coached: int | None = 0
    price: int | None = 0


class Clause(StrEnum):
    WON = "won"
    LOST = "lost"
    BOUGHT_AT_MOST = "bought at most"
    CASH_AT_LEAST = "cash at least"  # when the lot comes up

    @property
    def names_a_lot(self) -> bool:
        return self in (Clause.WON, Clause.LOST)


@dataclass(frozen=True, slots=True)
class Condition:
    clause: Clause
    number: int
    after_or: bool = False  # joined to the one before it by `or`, not by `and`

    def __str__(self) -> str:
        return f"{self.clause} {self.number}"


def alternatives(conditions: Iterable[Condition]) -> list[list[Condition]]:
    """A bid is made if all of any one list hold: `and` binds before `or`. There is always one."""
    groups: list[list[Condition]] = [[]]
    for condition in conditions:
        if condition.after_or and groups[-1]:
            groups.append([])
        groups[-1].append(condition)
    return groups


@dataclass(frozen=True, slots=True)
class Bid(Typed):
    lot: int
    amount: int
    name: str
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Wish(Typed):
    """Another club's free agent."""

    club: str
    player: str


@dataclass(frozen=True, slots=True)
class Asking(Typed):
    """Puts one of the club's players on the transfer list, or keeps him there."""

    player: str
    price: int


@dataclass(frozen=True, slots=True)
class ShowAddress(Typed):
    """Lets everyone see the manager's e-mail address."""


@dataclass(frozen=True, slots=True)
class Piece(Typed):
    """Words for the zine, a line for each paragraph."""

    text: str


@dataclass(frozen=True, slots=True)
class Remark(Typed):
    """Words that are no order, such as a note or a cell's comment. They go to the GM."""

    text: str


@dataclass(frozen=True, slots=True)
class Orders:
    """Every tuple is in the order of the form."""

    discoveries: tuple[Discovery, ...] = ()
    coaching: tuple[Coaching, ...] = ()
    sales: tuple[Named, ...] = ()
    scout: Scout | None = None
    lineups: dict[Slot, LineupOrder] = field(default_factory=dict)
    kickers: tuple[Named, ...] = ()
    deals: tuple[DealLine, ...] = ()
    bids: tuple[Bid, ...] = ()
    topscorer: Named | None = None  # close season: the choice among tied club-mates (§7.5)
    keep: Named | None = None  # close season: the free agent to keep
    wishes: tuple[Wish, ...] = ()  # close season: free agents, best first
    offers: tuple[Asking, ...] = ()  # all whom the club offers: any other is withdrawn
    show_address: ShowAddress | None = None
    press: Piece | None = None
    # What the form's reader found: cells that it could make nothing of.
    unreadable: tuple[Finding, ...] = field(default=(), compare=False)
    received: bool = True
    # The form came back just as it was sent out.
    untouched: bool = field(default=False, compare=False)
    # The lots that the manager had before him; None where that is not known.
    lots_shown: tuple[Lot, ...] | None = field(default=None, compare=False)
    remarks: tuple[Remark, ...] = field(default=(), compare=False)

    def by_id(self) -> dict[OrderId, Typed]:
        """Every order given, kind by kind. A match with nothing filled in is no order."""
        kinds: dict[OrderKind, Iterable[Typed | None]] = {
            OrderKind.DISCOVERY: self.discoveries,
            OrderKind.COACHING: self.coaching,
            OrderKind.SALE: self.sales,
            OrderKind.SCOUT: [self.scout],
            OrderKind.KICKER: self.kickers,
            **{kind: [self.lineups.get(slot)] for slot, kind in LINEUP_KINDS.items()},
            OrderKind.BID: self.bids,
            OrderKind.DEAL: self.deals,
            OrderKind.TOPSCORER: [self.topscorer],
            OrderKind.KEEP: [self.keep],
            OrderKind.WISH: self.wishes,
            OrderKind.OFFER: self.offers,
            OrderKind.ADDRESS: [self.show_address],
            OrderKind.PRESS: [self.press],
        }
        return {
            key: order
            for kind, given in kinds.items()
            for key, order in numbered(kind, given)
            if order and order != LineupOrder()
        }


NMR = Orders(received=False)
"""No Moves Received (§7.2): what a club that sent nothing is taken to have ordered."""
