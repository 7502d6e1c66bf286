"""The transfer list: players whom their clubs offer for a deal (§5.4.2), with an asking price.

A set of orders names all whom the club offers. An NMR leaves its offers as they are.
"""

from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Player
from united_xl.model.findings import Topic
from united_xl.model.orders import Asking, OrderKind, Orders, numbered
from united_xl.model.outcomes import Result
from united_xl.model.words import listed
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market.deal_side import must_be_transferable
from united_xl.rules.squad import own_player

_RULE = "5.4.2"


def offer_players(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    """`club` is after the session's transfers: the list is for the next session's deals."""
    if not orders.received:
        return club
    prices: dict[str, int] = {}
    for key, order in numbered(OrderKind.OFFER, orders.offers):
        with log.voiding(club, key, order.place, "This offer is void."):
            if not briefing.offers_open:
                raise Illegal(_RULE, "An offer is for the next session's deals, and it has none.")
            if _has_left(order, club, briefing):
                log.record(club.name, key, Result.LEFT)
                continue
            player = own_player(club, order.player, _RULE)
            _check(order, player)
            if player.name in prices:
                raise Illegal(_RULE, f"{player.name} is offered twice, and the first price holds.")
            prices[player.name] = order.price
            log.record(club.name, key)
    dropped = [p.name for p in club.players if p.asking is not None and p.name not in prices]
    if dropped and briefing.offers_open:
        message = f"These orders no longer offer {listed(dropped)}."
        action = "Whoever is not offered again leaves the transfer list."
        log.warn(club, Topic.OFFERS, None, message, action)
    return club.with_players(*(replace(p, asking=prices.get(p.name)) for p in club.players))


def without_offers(club: Club) -> Club:
    offered = (player for player in club.players if player.asking is not None)
    return club.with_players(*(replace(player, asking=None) for player in offered))


def _has_left(order: Asking, club: Club, briefing: Briefing) -> bool:
    """Sold in this very session. A newcomer may have his name by now."""
    before = briefing.club.player(order.player)
    return before is not None and not any(
        (player.name, player.came) == (before.name, before.came) for player in club.players
    )


def _check(order: Asking, player: Player) -> None:
    must_be_transferable(player)
    if order.price < 0:
        raise Illegal(_RULE, "A price cannot be below 0.")
