"""A made-up league in its first season, every club with a legal starting team (§2.4)."""

from dataclasses import replace

from united_xl.demo.names import club_names, manager_name
from united_xl.model.club import Player
from united_xl.model.dice import Dice
from united_xl.model.league import Applicant, League
from united_xl.model.notation import DF, FW, GK, MF, POSITIONS, SW, Age
from united_xl.model.settings import Settings
from united_xl.rules import founding
from united_xl.rules.market.lots import new_lots
from united_xl.strategy.manager.names import surname

NAME = "Made-up League"
_WAITING = 3
_AT_LEAST = {GK: 7, SW: 4}


def made_up_league(seed: str, divisions: int = 5, size: int = 12) -> League:
    dice, settings = Dice(seed, "demo league"), Settings()
    clubs = tuple(
        founding.new_club(
            name,
            number // size + 1,
            _starting_team(dice, settings),
            settings,
            manager_name(dice),
            f"manager{number + 1}@example.org",
        )
        for number, name in enumerate(club_names(divisions * size, dice))
    )
    waiting = (
        Applicant(manager_name(dice), f"waiting{n + 1}@example.org") for n in range(_WAITING)
    )
    league = founding.complete(League(NAME, seed, clubs, waiting_list=tuple(waiting)))
    return replace(league, lots=new_lots(league))


def _starting_team(dice: Dice, settings: Settings) -> list[Player]:
    """Spread each age's points at random, until that gives a legal team."""
    while True:
        others = [DF, DF, DF, MF, MF, MF, FW, FW, dice.choose((SW, SW, DF)), dice.choose((DF, FW))]
        places = [GK, *dice.shuffled(others)]
        groups = {Age.I: places[:3], Age.II: places[3:7], Age.III: places[7:]}
        team: list[Player] = []
        for age, points in founding.starting_points(settings).items():
            for position in groups[age]:
                name = surname((player.name for player in team), dice)
                team.append(Player(name, (position,), age, _AT_LEAST.get(position, 2)))
            size = len(groups[age])
            team[-size:] = _spread(team[-size:], points, dice, settings)
        if not founding.starting_team_faults(team, settings):
            return sorted(team, key=lambda player: POSITIONS.index(player.positions[0]))


def _spread(group: list[Player], points: int, dice: Dice, settings: Settings) -> list[Player]:
    while sum(founding.starting_cost(player, settings) for player in group) < points:
        index = dice.roll(len(group)) - 1
        group[index] = replace(group[index], level=group[index].level + 1)
    return group
