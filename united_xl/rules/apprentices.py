"""Step 1: discovering apprentices (§4.3)."""

from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Player
from united_xl.model.findings import Topic
from united_xl.model.names import unique_name
from united_xl.model.notation import GK, OUTFIELD, SW, Age, Position, write_positions
from united_xl.model.orders import Discovery, OrderKind, Orders, numbered
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import can_keep_goal, check_squad, join


def discover(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    """The apprentices ordered, then as many more as bring the squad up to its minimum (§2.3)."""
    for key, order in numbered(OrderKind.DISCOVERY, orders.discoveries):
        with log.voiding(club, key, order.place, f"{order.name} is not discovered."):
            _check(club, order, briefing)
            club = _enrol(club, order, log)
            log.record(club.name, key, player=club.players[-1].name)
    minimum = briefing.settings.squad_minimum
    while len(club.players) < minimum and not briefing.is_close_season:
        order = Discovery(unique_name("Apprentice", club.names), (_greatest_need(club),))
        message = f"The squad has {len(club.players)} players and needs {minimum}."
        action = f"A {order.positions[0]} called {order.name} is discovered."
        log.warn(club, Topic.APPRENTICES, "2.3", message, action)
        club = _enrol(club, order, log)
    return club


def _check(club: Club, order: Discovery, briefing: Briefing) -> None:
    limit = briefing.settings.max_discoveries
    if briefing.is_close_season:
        raise Illegal("6.2", "Apprentices cannot be discovered in the close season.")
    if len(order.positions) > 1 and order.positions != (GK, SW):
        written = write_positions(order.positions)
        raise Illegal("4.3", f"An apprentice has one position or is a GK/SW, not {written}.")
    if club.discoveries >= limit:
        raise Illegal("4.3", f"The club has had this season's {limit} apprentices.")
    check_squad(club, (), 1, briefing.settings)


def _enrol(club: Club, order: Discovery, log: Log) -> Club:
    apprentice = Player(order.name, order.positions, Age.A, 0)
    club = join(club, apprentice, "Discovered as an apprentice", "4.3", log)
    return replace(club, discoveries=club.discoveries + 1)


def _greatest_need(club: Club) -> Position:
    """A GK if there is none; else the line with the fewest players, from the back."""
    if not any(map(can_keep_goal, club.players)):
        return GK
    playing = [player for player in club.players if player.age is not Age.SA]
    return min(OUTFIELD, key=lambda line: sum(line in player.positions for player in playing))
