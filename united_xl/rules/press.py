"""A manager's piece for the zine, and his choice to show his address there."""

from collections.abc import Mapping
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.correspondence.press import LONGEST_PIECE, code_of
from united_xl.model.events import Published
from united_xl.model.findings import Finding, Severity, Topic
from united_xl.model.league import League
from united_xl.model.orders import OrderId, OrderKind, Orders
from united_xl.model.outcomes import Result
from united_xl.rules.log import Log

_CUT = " […]"


def piece_in(orders: Orders) -> str:
    """What the zine would print of these orders. A piece that is too long ends with a mark."""
    text = orders.press.text if orders.press else ""
    if len(text) <= LONGEST_PIECE:
        return text
    return text[: LONGEST_PIECE - len(_CUT)].rstrip() + _CUT


def send_to_press(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    if order := orders.press:
        key, text = OrderId(OrderKind.PRESS), piece_in(orders)
        log.events.append(Published(club.name, text))
        log.record(club.name, key, Result.DONE if text == order.text else Result.IN_PART)
        if text != order.text:
            message = f"The piece has {len(order.text):,} characters, of {LONGEST_PIECE:,} allowed."
            action = f"It is cut after '…{text.removesuffix(_CUT)[-30:]}'."
            log.warn(club, Topic.PRESS, None, message, action, order.place, key)
    return _with_address(club, orders, log) if orders.received else club


def _with_address(club: Club, orders: Orders, log: Log) -> Club:
    """It is shown for as long as his orders say so. An NMR changes nothing."""
    if order := orders.show_address:
        key = OrderId(OrderKind.ADDRESS)
        log.record(club.name, key, Result.DONE if club.email else Result.VOID)
        if not club.email:
            message = "The GM has no address of yours."
            log.warn(club, Topic.PRESS, None, message, "None is shown.", order.place, key)
    elif club.public_address:
        message = "These orders do not ask to show your address."
        log.warn(club, Topic.PRESS, None, message, "It is no longer shown.")
    return replace(club, shows_address=bool(order and club.email))


def overtaken_edits(league: League, orders: Mapping[str, Orders]) -> list[Finding]:
    """For the GM alone: a club whose piece he has edited or struck has sent another since."""
    edits = [edit for edit in league.edits if edit.session == league.session]
    edited = {(edit.club, edit.code) for edit in edits}
    pieces = {edit.club: piece_in(orders.get(edit.club, Orders())) for edit in edits}
    return [
        Finding(
            f"{club} has sent another piece than the one that you edited or struck.",
            "The new one is printed as it came, unless you change it on the Press tab.",
            severity=Severity.WARNING,
            topic=Topic.PRESS,
        )
        for club, text in pieces.items()
        if text and (club, code_of(text)) not in edited
    ]
