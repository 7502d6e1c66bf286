"""Orders in words, in the language of typed orders. Receipts and club reports both print it."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from united_xl.model import orders as o
from united_xl.model.notation import POSITIONS, SW, write_positions
from united_xl.model.orders import LINEUP_KINDS, OrderKind
from united_xl.model.team import Extra
from united_xl.text.conditions import write_conditions

OFFSIDE = "*OFFSIDE*"
UNKNOWN = "?"  # a part of a deal that was missing or unreadable on the form

_NEEDS_QUOTES = re.compile('[,;#"]')  # a semicolon is read as a comma
_EXTRAS = {Extra.GPP: "GPP", Extra.HARDNESS: "Hardness", Extra.HOME: "Home"}
_MATCHES = {kind: slot.label for slot, kind in LINEUP_KINDS.items()}


def print_orders(orders: o.Orders) -> str:
    """A whole set of orders. An empty line stands before and after each line-up."""
    paragraphs: list[list[str]] = [[]]
    for kind, given in groupby(orders.by_id().items(), lambda item: item[0].kind):
        alike = [order for _, order in given]
        if kind in _MATCHES:
            paragraphs += [[print_order(kind, *alike)], []]
        elif kind in (OrderKind.BID, OrderKind.DEAL):
            paragraphs[-1] += (print_order(kind, order) for order in alike)
        else:
            paragraphs[-1].append(_line(kind, *alike))
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def print_order(kind: OrderKind, order: o.Typed) -> str:
    """One line; for a line-up, its heading and a line for each position and extra."""
    if isinstance(order, o.LineupOrder):
        return "\n".join([_MATCHES[kind], *_lineup(order)])
    return _line(kind, order)


def quoted(name: str) -> str:
    """The name, in quotes if it holds punctuation of the language. A quote in it is doubled."""
    return '"' + name.replace('"', '""') + '"' if _NEEDS_QUOTES.search(name) else name


def _line(kind: OrderKind, *orders: o.Typed) -> str:
    keyword, words = _LINES[kind]
    return f"{keyword}: {', '.join(map(words, orders))}"


def _lineup(order: o.LineupOrder) -> Iterator[str]:
    for position in POSITIONS:
        names = [quoted(pick.player) for pick in order.picks if pick.position is position]
        if position is SW and order.offside:
            names.append(OFFSIDE)
        if names:
            yield f"{position}: {', '.join(names)}"
    for extra, keyword in _EXTRAS.items():
        if points := [f"{b.position} {b.points}" for b in order.boosts if b.extra is extra]:
            yield f"{keyword}: {', '.join(points)}"


def _named(order: o.Named) -> str:
    return quoted(order.player)


def _discovery(order: o.Discovery) -> str:
    return f"{quoted(order.name)} {write_positions(order.positions)}"


def _coaching(order: o.Coaching) -> str:
    name = quoted(order.player)
    return name if order.levels == 1 else f"{name} +{order.levels}"


def _scout(order: o.Scout) -> str:
    return f"{quoted(order.club)}, {order.slot.label.lower()}, {order.pay}"


def _deal(line: o.DealLine) -> str:
    direction, details, dp, coached, price = (
        UNKNOWN if value is None else str(value)
        for value in (line.direction, line.details, line.dp, line.coached, line.price)
    )
    player, club = (quoted(name) or UNKNOWN for name in (line.player, line.club))
    way = {o.Direction.BUY: "from", o.Direction.SELL: "to", None: "with"}[line.direction]
    terms = f"({details}, {dp} DP, coached {coached})"
    return f"{direction.lower()} {player} {terms} {way} {club} for {price}"


def _bid(bid: o.Bid) -> str:
    parts = [f"lot {bid.lot}", str(bid.amount)]
    if bid.name:
        parts.append(quoted(bid.name))
    if bid.conditions:
        parts.append(f"if {write_conditions(bid.conditions)}")
    return ", ".join(parts)


def _wish(wish: o.Wish) -> str:
    player = quoted(wish.player)
    return f"{player} from {quoted(wish.club)}" if wish.club else player


# Each kind's keyword, and the function that words an order of that kind.
_LINES: dict[OrderKind, tuple[str, Callable[[Any], str]]] = {
    OrderKind.DISCOVERY: ("Discover", _discovery),
    OrderKind.COACHING: ("Coach", _coaching),
    OrderKind.SALE: ("Sell", _named),
    OrderKind.SCOUT: ("Scout", _scout),
    OrderKind.KICKER: ("Penalties", _named),
    OrderKind.DEAL: ("Deal", _deal),
    OrderKind.BID: ("Bid", _bid),
    OrderKind.TOPSCORER: ("Topscorer", _named),
    OrderKind.KEEP: ("Keep", _named),
    OrderKind.WISH: ("Wish", _wish),
}
