"""How one of the demo's stand-ins brings on players: apprentices and coaching."""

from united_xl.model.briefing import Briefing
from united_xl.model.club import Player
from united_xl.model.dice import Dice
from united_xl.model.made_up import surname
from united_xl.model.notation import GK, OUTFIELD, SW, Age, Details, Positions
from united_xl.model.orders import Coaching, Discovery, Orders
from united_xl.strategy.manager.training import affordable

_LEARNING_AT_ONCE = 2
_A_SEASON = 6
_LAST_SESSION = 8
_LARGEST_SQUAD = 20
_SEASONS_LEFT = {Age.SA: 3.0, Age.A: 3.5, Age.I: 2.5, Age.II: 1.6, Age.III: 1.0}


def worth(player: Player | Details) -> float:
    """Roughly the levels that he has to give over the rest of his career."""
    promise = 2 if player.age in (Age.SA, Age.A) else 0
    return (player.level + promise) * _SEASONS_LEFT.get(player.age, 0.8)


def discoveries(briefing: Briefing, wants_sweeper: bool, dice: Dice) -> tuple[Discovery, ...]:
    """Two at a time, while there are matches enough to qualify them; more to fill the squad."""
    club, settings = briefing.club, briefing.settings
    if briefing.is_close_season or briefing.session > _LAST_SESSION:
        return ()
    learning = sum(player.is_unqualified for player in club.players)
    wanted = min(_LEARNING_AT_ONCE - learning, _A_SEASON - club.discoveries)
    wanted = min(wanted, _LARGEST_SQUAD - len(club.players))
    wanted = max(wanted, settings.squad_minimum - len(club.players))
    found = []
    for _ in range(min(wanted, settings.max_discoveries - club.discoveries)):
        found.append(Discovery(surname(club.names, dice), _need(club.players, wants_sweeper)))
        club = club.plus(Player(found[-1].name, found[-1].positions, Age.A, 0))
    return tuple(found)


def _need(players: tuple[Player, ...], wants_sweeper: bool) -> Positions:
    young = [player for player in players if player.age.years <= Age.I.years]
    if not any(GK in player.positions for player in young):
        return (GK, SW)  # he can learn as a SW, with a better man in goal
    if wants_sweeper and sum(player.is_gk_or_sw for player in young) < 2:
        return (SW,)
    return (min(OUTFIELD, key=lambda at: sum(worth(p) for p in players if at in p.positions)),)


def coaching(briefing: Briefing, orders: Orders) -> tuple[Coaching, ...]:
    """Offer every player a place in the queue, and keep the orders that the VP stretch to."""
    sold = {sale.player for sale in orders.sales}
    queue = sorted((p for p in briefing.club.players if p.name not in sold), key=_urgency)
    return affordable(briefing, orders, queue, 1)


def _urgency(player: Player) -> tuple[bool, int, int]:
    """An SA must be coached once to stay; then a young keeper; then the young and strong."""
    keeper = GK in player.positions and player.level < 8 and player.age.years <= Age.I.years
    must = (player.age is Age.SA and not player.coached) or keeper
    return not must, max(player.age.years, Age.A.years), -player.level
