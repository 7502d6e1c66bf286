"""Phrases that the zine, the reports and the letters share."""

from collections import Counter

from united_xl.model.club import Coach
from united_xl.model.notation import POSITIONS, Details, write_positions
from united_xl.model.orders import Bid, DealLine, Direction, LineupOrder, Scout
from united_xl.model.team import Extra
from united_xl.model.words import counted, listed


def session_name(session: int, is_close_season: bool) -> str:
    return "close season" if is_close_season else f"session {session}"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def offer(lot: Details | Coach) -> str:
    """DF-I-7, or: Coach for DF/MF up to level 11."""
    if isinstance(lot, Details):
        return str(lot)
    vp = f", {lot.vp:g} VP a session" if lot.vp else ""
    return f"Coach for {write_positions(lot.lines)} up to level {lot.cap}{vp}"


def scouting(order: Scout) -> str:
    return f"{order.club} ({order.slot.label}), paid in {order.pay}"


def deal_line(line: DealLine) -> str:
    """Buy Visser (DF-I-7) from Ajax for 300 Kfl. What the form left out is left out."""
    way = {Direction.BUY: "from", Direction.SELL: "to", None: "with"}[line.direction]
    words = (
        line.direction,
        line.player,
        line.details and f"({line.details})",
        f"{way} {line.club}",
        None if line.price is None else f"for {line.price} Kfl",
    )
    return " ".join(word for word in words if word)


def bid(order: Bid) -> str:
    name = f" as {order.name}" if order.name else ""
    conditions = " and ".join(map(str, order.conditions))
    return f"{order.amount} Kfl for lot {order.lot}{name}" + (conditions and f", if {conditions}")


def lineup(order: LineupOrder) -> str:
    """11 players (1 GK, 4 DF, 3 MF and 3 FW), offside, home points 7."""
    players = counted(len(order.picks), "player")
    count = Counter(pick.position for pick in order.picks)
    shape = listed(f"{count[position]} {position}" for position in POSITIONS if count[position])
    parts = [f"{players} ({shape})" if shape else players]
    if order.offside:
        parts.append("offside")
    for extra in Extra:
        if points := sum(boost.points for boost in order.boosts if boost.extra is extra):
            parts.append(f"{extra} {points}")
    return ", ".join(parts)
