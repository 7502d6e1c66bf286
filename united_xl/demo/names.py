"""Made-up names, put together from syllables. Any likeness to a real one is chance."""

from united_xl.model.dice import Dice
from united_xl.strategy.manager.names import ROOTS, surname

_PLACES = "avik erby ingen ovia stead emoor aheim enport ermere udal iston ebrook"
_STYLES = "{} United,{} Rovers,FC {},{} Athletic,Sporting {},{} Town,Dynamo {},{} Wanderers,Real {}"
_INITIALS = "ABCDEFGHJKLMNPRSTVW"


def club_names(count: int, dice: Dice) -> list[str]:
    """Every club has a town of its own for as long as there are towns."""
    towns = dice.shuffled(root + place for root in ROOTS.split() for place in _PLACES.split())
    styles = _STYLES.split(",")
    return [
        styles[(n % len(towns) + n // len(towns)) % len(styles)].format(towns[n % len(towns)])
        for n in range(count)
    ]


def manager_name(dice: Dice) -> str:
    return f"{dice.choose(_INITIALS)}. {surname((), dice)}"
