"""A team's figures in a few characters."""

from united_xl.model.notation import POSITIONS
from united_xl.model.team import Lines, Strength


def totals(strength: Strength) -> str:
    """5-0-18-10-22 from GK to FW, as the command `odds` takes them: o as SW is offside."""
    gk, sw, *outfield = strength.total
    return "-".join(map(str, (gk, "o" if strength.offside else sw, *outfield)))


def placed(points: Lines) -> str:
    """DF 3, FW 4"""
    return ", ".join(f"{at} {n}" for at, n in zip(POSITIONS, points, strict=True) if n)
