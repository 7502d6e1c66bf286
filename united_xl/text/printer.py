"""Orders in words, in the language of typed orders. Receipts and club reports both print it."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any

from united_xl.model import orders as o
from united_xl.model.notation import POSITIONS, SW, Position, write_positions
from united_xl.model.orders import LINEUP_KINDS, OrderKind
from united_xl.text.conditions import write_conditions
from united_xl.text.syntax import EXTRAS, KEYWORDS, OFFSIDE, UNKNOWN, quoted, quoted_player

_MATCHES = {kind: slot.label for slot, kind in LINEUP_KINDS.items()}

Comments = Mapping[Position | None, str]
"""What to print after a line-up's heading (None) and after each position's players."""


def print_orders(orders: o.Orders, comments: Mapping[OrderKind, Comments] | None = None) -> str:
    """A whole set of orders. An empty line stands before and after each line-up."""
    paragraphs: list[list[str]] = [[]]
    for kind, given in groupby(orders.by_id().items(), lambda item: item[0].kind):
        alike = [order for _, order in given]
        if isinstance(alike[0], o.LineupOrder):
            paragraphs += [[*print_lineup(kind, alike[0], (comments or {}).get(kind, {}))], []]
        elif kind is OrderKind.PRESS:
            paragraphs.append([print_order(kind, alike[0])])
        elif kind in (OrderKind.BID, OrderKind.DEAL, OrderKind.OFFER):
            paragraphs[-1] += (print_order(kind, order) for order in alike)
        else:
            paragraphs[-1].append(_line(kind, *alike))
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def print_order(kind: OrderKind, order: o.Typed) -> str:
    """One line; for a line-up, its heading and a line for each position and extra.

    A piece has a line for each paragraph.
    """
    if isinstance(order, o.LineupOrder):
        return "\n".join(print_lineup(kind, order, {}))
    if isinstance(order, o.Piece):
        return "\n".join(f"{KEYWORDS[kind]}: {quoted(words)}" for words in order.text.splitlines())
    return _line(kind, order)


def print_lineup(kind: OrderKind, order: o.LineupOrder, comments: Comments) -> Iterator[str]:
    """A position without players has a line only if it has a comment."""
    yield f"{_MATCHES[kind]}  {comments.get(None, '')}".rstrip()
    for position in POSITIONS:
        names = [quoted_player(pick.player) for pick in order.picks if pick.position is position]
        if position is SW and order.offside:
            names.append(OFFSIDE)
        if names or position in comments:
            yield f"{position}: {', '.join(names)}  {comments.get(position, '')}".rstrip()
    for extra, keyword in EXTRAS.items():
        if points := [f"{b.position} {b.points}" for b in order.boosts if b.extra is extra]:
            yield f"{keyword}: {', '.join(points)}"


def _line(kind: OrderKind, *orders: o.Typed) -> str:
    return f"{KEYWORDS[kind]}: {', '.join(map(_WORDS[kind], orders))}"


def _named(order: o.Named) -> str:
    return quoted_player(order.player)


def _discovery(order: o.Discovery) -> str:
    return f"{quoted(order.name)} {write_positions(order.positions)}"


def _coaching(order: o.Coaching) -> str:
    name = quoted_player(order.player)
    return name if order.levels == 1 else f"{name} +{order.levels}"


def _scout(order: o.Scout) -> str:
    return f"{quoted(order.club)}, {order.slot.label.lower()}, {order.pay}"


def _deal(line: o.DealLine) -> str:
    direction, details, dp, coached, price = (
        UNKNOWN if value is None else str(value)
        for value in (line.direction, line.details, line.dp, line.coached, line.price)
    )
    player, club = quoted_player(line.player) or UNKNOWN, quoted(line.club) or UNKNOWN
    way = {o.Direction.BUY: "from", o.Direction.SELL: "to", None: "with"}[line.direction]
    terms = f"({details}, {dp} DP, coached {coached})"
    return f"{direction.lower()} {player} {terms} {way} {club} for {price}"


def _bid(bid: o.Bid) -> str:
    parts = [f"lot {bid.lot}", str(bid.amount)]
    if bid.name:
        parts.append(quoted(bid.name, always=" " in bid.name))  # or its end is lost if it wraps
    if bid.conditions:
        parts.append(f"if {write_conditions(bid.conditions)}")
    return ", ".join(parts)


def _wish(wish: o.Wish) -> str:
    player = quoted(wish.player)
    return f"{player} from {quoted(wish.club)}" if wish.club else player


def _asking(order: o.Asking) -> str:
    return f"{quoted_player(order.player)}, {order.price}"


# The function that words an order of each kind.
_WORDS: dict[OrderKind, Callable[[Any], str]] = {
    OrderKind.DISCOVERY: _discovery,
    OrderKind.COACHING: _coaching,
    OrderKind.SALE: _named,
    OrderKind.SCOUT: _scout,
    OrderKind.KICKER: _named,
    OrderKind.DEAL: _deal,
    OrderKind.BID: _bid,
    OrderKind.TOPSCORER: _named,
    OrderKind.KEEP: _named,
    OrderKind.WISH: _wish,
    OrderKind.OFFER: _asking,
    OrderKind.ADDRESS: lambda order: "Yes",
}
