"""Made-up surnames, put together from syllables. Any likeness to a real one is chance."""

from collections.abc import Iterable

from united_xl.model.dice import Dice
from united_xl.model.names import name_key

ROOTS = (
    "Ald Bram Bræk Cald Dorn Eld Fen Gald Holm Isk Jarn Kelv Lund Marl Norr Ost Pell Quen Rask Söl "
    "Tarn Ulv Vend Wick Yar Zell Brin Cors Drev Esk Frey Grim Harl Kors Lév Mord"
)
_FAMILIES = "ema ink ero sen ovic etti ard uis ek ano qvist ley"


def surname(taken: Iterable[str], dice: Dice) -> str:
    keys = set(map(name_key, taken))
    while True:
        name = dice.choose(ROOTS.split()) + dice.choose(_FAMILIES.split())
        if name_key(name) not in keys:
            return name
