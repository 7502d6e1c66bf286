"""The lists of lots that the engine proposes to the GM (§5.4.3, §2.2)."""

from collections.abc import Iterable

from united_xl.model.club import Coach
from united_xl.model.dice import Dice
from united_xl.model.league import League, Lot
from united_xl.model.notation import DF, FW, GK, MF, SW, Age, Details, Positions
from united_xl.model.settings import Settings

# How often each kind comes up, in 100.
_POSITIONS: dict[Positions, int] = {
    (GK,): 11,
    (SW,): 7,
    (GK, SW): 2,
    (DF,): 20,
    (MF,): 23,
    (FW,): 23,
    (DF, MF): 6,
    (MF, FW): 6,
    (DF, FW): 2,
}
_AGES = {Age.SA: 14, Age.A: 18, Age.I: 38, Age.II: 22, Age.III: 8}
_LEVELS = {
    Age.SA: range(3),
    Age.A: range(2, 6),
    Age.I: range(4, 10),
    Age.II: range(5, 10),
    Age.III: range(5, 9),
}
_COACHED_LINES: list[Positions] = [(GK,), (DF,), (MF,), (FW,), (DF, MF), (MF, FW), (DF, MF, FW)]


def new_lots(league: League, tied: Iterable[Lot] = ()) -> tuple[Lot, ...]:
    """The coming session's list: the tied lots, then new ones while the market is open."""
    settings, clubs = league.settings, len(league.clubs)
    dice = Dice(league.seed, "market", league.season, league.session)
    if league.is_close_season:
        coaches = range(1, max(1, clubs // settings.clubs_per_coach) + 1)
        return tuple(Lot(number, _coach(dice, settings)) for number in coaches)
    again = [Lot(number, lot.offer, tied=True) for number, lot in enumerate(tied, 1)]
    is_open = league.session <= settings.last_market_session
    fresh = range(1, max(1, clubs // settings.clubs_per_lot) + 1) if is_open else ()
    return (*again, *(Lot(len(again) + number, _player(dice, settings)) for number in fresh))


def _player(dice: Dice, settings: Settings) -> Details:
    positions = dice.choose(list(_POSITIONS), _POSITIONS.values())
    age = dice.choose(list(_AGES), _AGES.values())
    return Details(positions, age, min(settings.max_level, dice.choose(_LEVELS[age])))


def _coach(dice: Dice, settings: Settings) -> Coach:
    return Coach(dice.choose(_COACHED_LINES), settings.coach_level_cap, settings.coach_vp)
