"""Made-up names, put together from syllables. Any likeness to a real one is chance."""

from collections.abc import Iterable

from united_xl.model.dice import Dice
from united_xl.model.names import name_key

_ROOTS = (
    "Ald Bram Bræk Cald Dorn Eld Fen Gald Holm Isk Jarn Kelv Lund Marl Norr Ost Pell Quen Rask Söl "
    "Tarn Ulv Vend Wick Yar Zell Brin Cors Drev Esk Frey Grim Harl Kors Lév Mord"
)
_FAMILIES = "ema ink ero sen ovic etti ard uis ek ano qvist ley"
_PLACES = "avik erby ingen ovia stead emoor aheim enport ermere udal iston ebrook"
_STYLES = "{} United,{} Rovers,FC {},{} Athletic,Sporting {},{} Town,Dynamo {},{} Wanderers,Real {}"


def surname(taken: Iterable[str], dice: Dice) -> str:
    keys = set(map(name_key, taken))
    while True:
        name = dice.choose(_ROOTS.split()) + dice.choose(_FAMILIES.split())
        if name_key(name) not in keys:
            return name


def club_names(count: int, dice: Dice) -> list[str]:
    """Every club has a town of its own for as long as there are towns."""
    towns = dice.shuffled(root + place for root in _ROOTS.split() for place in _PLACES.split())
    styles = _STYLES.split(",")
    return [
        styles[(n % len(towns) + n // len(towns)) % len(styles)].format(towns[n % len(towns)])
        for n in range(count)
    ]
