"""How one of the demo's stand-ins sells, bids and deals."""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.demo.training import worth
from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Coach, Player
from united_xl.model.dice import Dice
from united_xl.model.league import Lot
from united_xl.model.made_up import surname
from united_xl.model.notation import GK, Age
from united_xl.model.orders import Bid, Clause, Condition, DealLine, Direction, Named, Orders
from united_xl.rules.judge import as_ordered
from united_xl.rules.market.non_league import price
from united_xl.strategy.manager.market import allowed_sales

_KEPT = 14  # players who can play, before any is spare
_WORTH_ALL_THE_CASH = 20
_CLUBS_A_DEAL = 12


def _spare(briefing: Briefing) -> list[Player]:
    """The players whom the club can best do without, the least valuable first."""
    playing = [p for p in briefing.club.players if p.level and p.age is not Age.SA]
    outfield = sorted((p for p in playing if GK not in p.positions), key=worth)
    return outfield[: max(0, len(playing) - _KEPT + 1)]


def sales(briefing: Briefing, orders: Orders) -> tuple[Named, ...]:
    dealt = {line.player for line in orders.deals}
    offered = [Named(player.name) for player in _spare(briefing) if player.name not in dealt]
    if any(line.direction is Direction.SELL for line in orders.deals):
        return ()
    return allowed_sales(briefing, offered)


def bids(briefing: Briefing, orders: Orders, dice: Dice) -> tuple[Bid, ...]:
    """For up to three lots; for the later ones only if the club has bought nothing yet."""
    club = as_ordered(briefing, orders)
    cash = club.cash - sum(
        line.price or 0 for line in orders.deals if line.direction is Direction.BUY
    )
    offers = {lot.number: _offer(lot, cash, dice) for lot in dice.shuffled(briefing.lots)[:3]}
    made: list[Bid] = []
    for lot, kfl in sorted(offers.items()):
        if kfl > 0:
            name = surname([*club.names, *(bid.name for bid in made)], dice)
            made += _rows(Bid(lot, kfl, name), made, cash, briefing)
    return tuple(made)


def _offer(lot: Lot, cash: int, dice: Dice) -> int:
    if isinstance(lot.offer, Coach):
        return min(cash, 20 + dice.roll(200))
    share = worth(lot.offer) / _WORTH_ALL_THE_CASH * (1.5 if GK in lot.offer.positions else 1)
    return min(cash, int(cash * share * (60 + dice.roll(60)) / 100))


def _rows(bid: Bid, earlier: list[Bid], cash: int, briefing: Briefing) -> list[Bid]:
    if not earlier:
        return [bid]
    first = earlier[0]
    if len(earlier) > 1:
        return [replace(bid, conditions=(Condition(Clause.BOUGHT_AT_MOST, 0),))]
    rows = [replace(bid, conditions=(Condition(Clause.LOST, first.lot),))]
    if (left := min(bid.amount, cash - first.amount)) > 0 and not briefing.is_close_season:
        rows.append(replace(bid, amount=left, conditions=(Condition(Clause.WON, first.lot),)))
    return rows


def arrange_deals(briefings: Sequence[Briefing], dice: Dice) -> dict[str, tuple[DealLine, ...]]:
    """Managers who have a spare player talk to one who has the money, and both write it down."""
    deals: dict[str, tuple[DealLine, ...]] = {}
    talking = dice.shuffled(briefing for briefing in briefings if briefing.deals_open)
    for seller, buyer in zip(talking[::2], talking[1::2], strict=False):
        player = _for_sale(seller, buyer)
        if player and len(deals) <= len(briefings) // _CLUBS_A_DEAL:
            kfl = price(player, seller.settings) * 11 // 10
            terms = player.name, player.details, player.dp, player.coached, kfl
            deals[seller.club.name] = (DealLine(buyer.club.name, Direction.SELL, *terms),)
            deals[buyer.club.name] = (DealLine(seller.club.name, Direction.BUY, *terms),)
    return deals


def _for_sale(seller: Briefing, buyer: Briefing) -> Player | None:
    """A spare player, or else the old hand whom an apprentice is about to replace."""
    players = _spare(seller) or sorted(seller.club.players, key=worth)[:1]
    affordable = (p for p in players if 2 * price(p, seller.settings) <= buyer.club.cash)
    movable = (p for p in affordable if p.came is Came.OWN and p.level > 1 and not p.is_gk_or_sw)
    has_enough = len(seller.club.players) > seller.settings.squad_minimum or seller.session == 1
    return next(movable, None) if has_enough else None
