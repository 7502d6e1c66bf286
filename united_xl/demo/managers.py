"""The demo's stand-ins for people. They use every kind of order, and a few slip up or are late.

They are also the yardstick for the computer managers of `strategy/`, so their play does not change.
"""

from dataclasses import replace

from united_xl.demo import tactics, trading, training
from united_xl.model.briefing import Briefing
from united_xl.model.dice import Dice
from united_xl.model.league import League
from united_xl.model.names import name_key
from united_xl.model.orders import Currency, DealLine, Named, Orders, Scout, Wish
from united_xl.rules.briefing import briefings

_ONE_IN = 20  # managers who send nothing, and as many who send an illegal line-up


def all_orders(league: League) -> dict[str, Orders]:
    """The coming session's orders, of the managers who send any."""
    address = _address(league)
    dice, briefs = Dice(*address), briefings(league)
    names = dice.shuffled(sorted((c.name for c in league.clubs if c.manager), key=name_key))
    few = max(1, len(names) // _ONE_IN)
    on_time = names[few:]
    deals = trading.arrange_deals([briefs[name] for name in on_time], dice)
    orders = {}
    for number, name in enumerate(on_time):
        own_dice = Dice(*address, name)
        own = _orders(league, briefs[name], deals.get(name, ()), own_dice)
        orders[name] = tactics.blunder(own, own_dice) if number < few else own
    return orders


def own_orders(league: League, briefing: Briefing) -> Orders:
    """One stand-in's orders, without a deal or a blunder."""
    return _orders(league, briefing, (), Dice(*_address(league), briefing.club.name))


def _address(league: League) -> tuple[str, str, int, int]:
    return league.seed, "demo orders", league.season, league.session


def _orders(league: League, briefing: Briefing, deals: tuple[DealLine, ...], dice: Dice) -> Orders:
    style = tactics.style(Dice(league.seed, "demo style", briefing.club.name))
    orders = Orders(
        discoveries=training.discoveries(briefing, style.sweeper, dice),
        scout=_scout(briefing, dice),
        deals=deals,
        topscorer=Named(briefing.topscorers[-1]) if len(briefing.topscorers) > 1 else None,
    )
    orders = replace(orders, sales=trading.sales(briefing, orders))
    orders = replace(orders, coaching=training.coaching(briefing, orders))
    orders = replace(orders, bids=trading.bids(briefing, orders, dice))
    return _with_free_agents(tactics.with_lineups(briefing, orders, style, dice), briefing, dice)


def _scout(briefing: Briefing, dice: Dice) -> Scout | None:
    club = briefing.club
    if briefing.is_close_season or not dice.chance(8):
        return None
    rivals = [fixture for fixture in briefing.fixtures if club.name not in fixture.clubs]
    fixture = dice.choose(rivals)
    has_cash = club.cash >= 4 * briefing.settings.scout_kfl and dice.chance(80)
    return Scout(fixture.home, fixture.slot, Currency.KFL if has_cash else Currency.VP)


def _with_free_agents(orders: Orders, briefing: Briefing, dice: Dice) -> Orders:
    club = briefing.club
    ours = {agent.player for agent in briefing.free_agents if agent.club == club.name}
    if not ours:
        return orders
    best = max((player for player in club.players if player.name in ours), key=training.worth)
    others = [agent for agent in briefing.free_agents if agent.club != club.name]
    wishes = (Wish(agent.club, agent.player) for agent in dice.shuffled(others)[:3])
    keep = Named(best.name) if training.worth(best) > 2 * best.level else None
    return replace(orders, keep=keep, wishes=tuple(wishes))
