"""Made-up managers' names. Any likeness to a real one is chance."""

from united_xl.model.dice import Dice
from united_xl.model.made_up import surname

_INITIALS = "ABCDEFGHJKLMNPRSTVW"


def manager_name(dice: Dice) -> str:
    return f"{dice.choose(_INITIALS)}. {surname((), dice)}"
