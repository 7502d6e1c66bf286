"""Which apprentices a computer manager discovers, and whom he coaches."""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Player
from united_xl.model.dice import Dice
from united_xl.model.made_up import surname
from united_xl.model.notation import GK, OUTFIELD, SW, Age, Positions
from united_xl.model.orders import Coaching, Discovery, Orders
from united_xl.rules.close_season import reward_topscorer
from united_xl.rules.coaching import coach_as_ordered, cost
from united_xl.rules.log import Log
from united_xl.strategy.manager.outlook import Outlook

_LEARNING_AT_ONCE = 3
_YOUTH = 4  # apprentices at the club: about as many as a season's VP can bring on
_RESERVES = 2
_GOOD_AT_THE_BACK = 0.6  # of the highest level


def discoveries(briefing: Briefing, outlook: Outlook, dice: Dice) -> tuple[Discovery, ...]:
    """Early in the season, so that they can be coached for most of it."""
    club, settings = briefing.club, briefing.settings
    found: list[Discovery] = []
    room = min(
        settings.max_discoveries - club.discoveries, settings.squad_maximum - len(club.players)
    )
    while len(found) < room and not briefing.is_close_season:
        if (positions := _wanted(club, outlook)) is None:
            break
        found.append(Discovery(surname(club.names, dice), positions))
        club = club.plus(Player(found[-1].name, positions, Age.A, 0))
    return tuple(found)


def _wanted(club: Club, outlook: Outlook) -> Positions | None:
    settings = outlook.settings
    playing = [player for player in club.players if player.age is not Age.SA]
    learning = [player for player in playing if player.is_unqualified]
    if not any(GK in player.positions for player in playing):
        return (GK,)
    if len(club.players) < settings.squad_minimum:
        return _thinnest_line(playing)
    can_qualify = 2 * outlook.sessions_left >= settings.apprentice_matches
    if len(learning) >= _LEARNING_AT_ONCE or not can_qualify:
        return None
    if not any(p.is_gk_or_sw and p.age is Age.A for p in playing) and _lacks_a_back(club, outlook):
        return (GK, SW)  # he can learn as a SW, with a better man in goal
    is_thin = len(playing) < settings.team_size + _RESERVES
    if is_thin or sum(player.is_youth for player in club.players) < _YOUTH:
        return _thinnest_line(playing)
    return None


def _lacks_a_back(club: Club, outlook: Outlook) -> bool:
    """Whether next season's team is without a good GK, or the good SW that he would like."""
    good = _GOOD_AT_THE_BACK * outlook.settings.max_level
    backs = {p.back for p in outlook.places(club.players) if p.season == 1 and p.level >= good}
    return GK not in backs or (outlook.likes_sweeper and SW not in backs)


def _thinnest_line(players: Sequence[Player]) -> Positions:
    """The one with the fewest young players; the furthest forward among equals."""
    young = [player for player in players if player.age.years <= Age.II.years]
    return (min(reversed(OUTFIELD), key=lambda line: sum(line in p.positions for p in young)),)


def coaching(briefing: Briefing, orders: Orders, outlook: Outlook) -> tuple[Coaching, ...]:
    """VP go where a level will be in the team for longest. An SA must be coached once to stay."""
    sold = {sale.player for sale in orders.sales}
    staying = [player for player in briefing.club.players if player.name not in sold]
    gains = outlook.gains(staying)

    def urgency(player: Player) -> tuple[bool, float, int]:
        must = player.age is Age.SA and not player.coached
        return must, gains[player.name] / cost(player, briefing.settings), player.level

    queue = sorted(staying, key=urgency, reverse=True)
    return affordable(briefing, orders, queue, briefing.settings.coaching_per_session)


def affordable(
    briefing: Briefing, orders: Orders, queue: Sequence[Player], levels: int
) -> tuple[Coaching, ...]:
    """As much of that coaching for each in turn as the rules and the VP allow."""
    if briefing.is_close_season:
        levels += briefing.club.support_vp
    wishes = replace(orders, coaching=tuple(Coaching(player.name, levels) for player in queue))
    club = reward_topscorer(briefing.club, orders, briefing, Log())
    after = coach_as_ordered(club, wishes, briefing, Log())
    coached = {player.name: player.coached for player in after.players}
    gains = ((player.name, coached[player.name] - player.coached) for player in queue)
    return tuple(Coaching(name, gain) for name, gain in gains if gain)
