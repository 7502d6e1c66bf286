"""What a computer manager sells and bids for. He makes no deals."""

from collections.abc import Iterable
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Coach, Player
from united_xl.model.dice import Dice
from united_xl.model.league import Lot
from united_xl.model.made_up import surname
from united_xl.model.notation import Age
from united_xl.model.orders import Bid, Clause, Condition, Named, Orders
from united_xl.rules.ageing import aged
from united_xl.rules.judge import as_ordered
from united_xl.rules.log import Log
from united_xl.rules.market.non_league import price, sell
from united_xl.strategy.manager.outlook import Outlook

# All in the worth that `Outlook` counts.
_HARDLY_MISSED = 0.6
_WORTH_ALL_THE_CASH = 7
_A_COACHED_LINE = 0.4
_A_VP_A_SESSION = 25

_LOTS = 4  # the most that he bids for in a session


def sales(briefing: Briefing, outlook: Outlook) -> tuple[Named, ...]:
    """In the NL's last two sessions, those whom the team will hardly miss: ageing would take most
    of their price. Those who would retire go first, and he keeps a reserve."""
    settings = briefing.settings
    last_chance = min(settings.last_nl_session, briefing.session + outlook.sessions_left - 1)
    if not briefing.nl_open or briefing.session < last_chance - 1:
        return ()
    squad = list(briefing.club.players)
    offered = []
    by_price = sorted(squad, key=lambda player: -price(player, settings))
    for player in sorted(by_price, key=lambda player: aged(player, settings) is not None):
        rest = [other for other in squad if other is not player]
        has_a_reserve = sum(other.age is not Age.SA for other in rest) > settings.team_size
        missed = outlook.worth(squad) - outlook.worth(rest)
        if not player.is_youth and has_a_reserve and missed <= _HARDLY_MISSED:
            offered.append(Named(player.name))
            squad = rest
    return allowed_sales(briefing, offered)


def allowed_sales(briefing: Briefing, offered: Iterable[Named]) -> tuple[Named, ...]:
    """Those of them that the rules will let stand."""
    orders = Orders(sales=tuple(offered))
    staying = sell(briefing.club, orders, briefing, Log()).names
    return tuple(sale for sale in orders.sales if sale.player not in staying)


def bids(briefing: Briefing, orders: Orders, outlook: Outlook, dice: Dice) -> tuple[Bid, ...]:
    """A share of his cash that follows what the lot adds to his teams, for one lot at most.

    Cash buys nothing else but scouts, so there is no use in saving it for long.
    """
    club = as_ordered(briefing, orders)
    if len(club.players) >= briefing.settings.squad_maximum and not briefing.is_close_season:
        return ()
    worth = {lot.number: _worth(lot, club, outlook) for lot in briefing.lots}
    best = sorted(worth, key=lambda number: -worth[number])[:_LOTS]
    made: list[Bid] = []
    for number in sorted(best):
        share = min(1, worth[number] / _WORTH_ALL_THE_CASH) * (85 + dice.roll(15)) / 100
        if (kfl := int(club.cash * share)) > 0:
            name = surname([*club.names, *(bid.name for bid in made)], dice)
            conditions = (Condition(Clause.BOUGHT_AT_MOST, 0),) if made else ()
            made.append(Bid(number, kfl, name, conditions))
    return tuple(made)


def _worth(lot: Lot, club: Club, outlook: Outlook) -> float:
    offer = lot.offer
    if isinstance(offer, Coach):
        higher = max(0, offer.cap - outlook.settings.max_level)
        return _A_COACHED_LINE * len(offer.lines) * higher + _A_VP_A_SESSION * offer.vp
    newcomer = Player("", offer.positions, offer.age, offer.level)
    return outlook.worth([*club.players, newcomer]) - outlook.worth(club.players)


def with_free_agency(briefing: Briefing, orders: Orders) -> Orders:
    """He keeps the best of his own who will still be playing. He names no wishes, for the list has
    no levels, and a club without wishes signs the strongest."""
    listed = {agent.player for agent in briefing.free_agents if agent.club == briefing.club.name}
    own = (aged(p, briefing.settings) for p in briefing.club.players if p.name in listed)
    best = max(filter(None, own), key=lambda p: (p.level, -p.age.years), default=None)
    return replace(orders, keep=Named(best.name)) if best else orders
