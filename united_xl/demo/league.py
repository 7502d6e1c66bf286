"""A made-up league in its first season, every club with a legal starting team (§2.4)."""

from dataclasses import replace

from united_xl.demo.names import manager_name
from united_xl.model.dice import Dice
from united_xl.model.league import Applicant, League
from united_xl.model.made_up import club_names
from united_xl.model.settings import Settings
from united_xl.rules import founding
from united_xl.rules.market.lots import new_lots

NAME = "Made-up League"
_WAITING = 3


def made_up_league(seed: str, divisions: int = 5, size: int = 12) -> League:
    dice, settings = Dice(seed, "demo league"), Settings()
    clubs = tuple(
        founding.new_club(
            name,
            number // size + 1,
            founding.drawn_team(dice, settings),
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
