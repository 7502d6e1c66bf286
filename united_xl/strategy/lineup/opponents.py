"""The model of ordinary teams: whom to expect where nothing is known of the opponent.

They are as strong as the club itself, since a division gathers clubs of a kind, and they come in
the shapes below. docs/strategy.md states the model for managers.
"""

from typing import NamedTuple

from united_xl.model.notation import GK, OUTFIELD, SW
from united_xl.model.settings import Settings
from united_xl.model.team import Lines, Strength
from united_xl.rules.lineup.selection import Selection


class Shape(NamedTuple):
    shares: tuple[int, int, int]  # of DF, MF and FW
    sweeper: bool = False
    offside: bool = False


SHAPES = (
    Shape((1, 1, 1), sweeper=True),
    Shape((1, 1, 2), sweeper=True),
    Shape((2, 2, 5), sweeper=True),
    Shape((1, 2, 1), sweeper=True),
    Shape((2, 1, 2), sweeper=True),
    Shape((1, 1, 1)),
    Shape((2, 2, 5)),
    Shape((2, 3, 2), offside=True),
)


def ordinary_teams(choice: Selection, home_points: int) -> list[Strength]:
    """One of each shape, with the home points that the opponent has, and no other extras."""
    settings = choice.settings
    keeper = max((own[GK] for own in choice.pool.values() if GK in own), default=0)
    others = [max(own.values()) for own in choice.pool.values() if GK not in own]
    levels = keeper + sum(sorted(others, reverse=True)[: settings.team_size - 1])
    return [_team(shape, levels, home_points, settings) for shape in SHAPES]


def _team(shape: Shape, levels: int, home_points: int, settings: Settings) -> Strength:
    """The GK is two levels above the team's mean, and a SW is at the mean."""
    mean = round(levels / settings.team_size)
    lines = Lines(gk=min(settings.max_level, mean + 2))
    if shape.sweeper:
        lines = lines.plus(SW, min(settings.max_level, mean))
    outfield = max(0, levels - sum(lines)) + home_points
    shared = 0
    for number, line in enumerate(OUTFIELD, 1):
        so_far = round(outfield * sum(shape.shares[:number]) / sum(shape.shares))
        lines, shared = lines.plus(line, so_far - shared), so_far
    return Strength(lines, lines, offside=shape.offside)
