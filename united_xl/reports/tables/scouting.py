"""A team's strength in the layout of a scout's report (§7.1)."""

from united_xl.model.notation import GK, OUTFIELD, SW
from united_xl.model.team import Strength

SCOUTED_PLACES = ((GK, SW), *((line,) for line in OUTFIELD))  # the positions in each line


def scouted_lines(strength: Strength, gk_sw_weight: int) -> dict[str, list[int]]:
    """For each line: its total, its bare total, and its points of GPP, hardness and home advantage.

    Levels in goal and at SW are weighted as for 3:1. Points are as they were placed.
    """
    extras = strength.extras
    columns = (strength.total, strength.bare, extras.gpp, extras.hardness, extras.home)
    weights = (gk_sw_weight, gk_sw_weight, 1, 1, 1)
    back = [(lines.gk + lines.sw) * weight for lines, weight in zip(columns, weights, strict=True)]
    return {"GK/SW": back} | {line: [lines.at(line) for lines in columns] for line in OUTFIELD}
