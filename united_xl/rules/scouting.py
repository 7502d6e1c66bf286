"""Step 4: scouting (§7.1)."""

from collections.abc import Iterable

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.events import Match, ScoutReport
from united_xl.model.league import Fixture
from united_xl.model.orders import Currency, OrderId, OrderKind, Orders, Scout
from united_xl.rules.briefing import club_named
from united_xl.rules.log import Illegal, Log

Watching = dict[str, Fixture]
"""The match that each club's scout goes to."""


def vp_to_set_aside(club: Club, orders: Orders, briefing: Briefing) -> int:
    """Coaching comes first in a session, but may not use up the scout's fee."""
    return int(club.vp - send_scout(club, orders, briefing, Log())[0].vp)


def send_scout(
    club: Club, orders: Orders, briefing: Briefing, log: Log
) -> tuple[Club, Fixture | None]:
    """The club after paying, and the match that its scout will watch."""
    if order := orders.scout:
        key = OrderId(OrderKind.SCOUT)
        with log.voiding(club, key, order.place, "No scout is sent, and nothing is paid."):
            fixture = _match_to_watch(order, briefing)
            club = _pay(club, order, f"Scout at {fixture.home} v {fixture.away}", briefing, log)
            log.record(club.name, key)
            return club, fixture
    return club, None


def report(watching: Watching, matches: Iterable[Match], log: Log) -> None:
    played = {(match.fixture.slot, match.fixture.home): match for match in matches}
    for club, fixture in watching.items():
        match = played[fixture.slot, fixture.home]
        strengths = match.home.sheet.strength, match.away.sheet.strength
        log.events.append(ScoutReport(club, fixture.slot, *fixture.clubs, *strengths))


def _match_to_watch(order: Scout, briefing: Briefing) -> Fixture:
    if briefing.is_close_season:
        raise Illegal("7.1", "There is no scouting in the close season.")
    name = club_named(order.club, briefing, "7.1")
    for fixture in briefing.fixtures:
        if fixture.slot is order.slot and name in fixture.clubs:
            return fixture
    raise Illegal("7.1", f"{name} has no {order.slot.label} fixture this session.")


def _pay(club: Club, order: Scout, reason: str, briefing: Briefing, log: Log) -> Club:
    in_vp = order.pay is Currency.VP
    fee = briefing.settings.scout_vp if in_vp else briefing.settings.scout_kfl
    if fee > (has := club.vp if in_vp else club.cash):
        raise Illegal("7.1", f"A scout costs {fee} {order.pay}, and the club has {has:g}.")
    return log.vp(club, -fee, reason, "7.1") if in_vp else log.kfl(club, -fee, reason, "7.1")
