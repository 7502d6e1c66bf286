"""A race's events in a few keys: a car's number, a letter and perhaps another car."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from united_xl.model.names import name_key
from united_xl.model.words import counted, listed
from united_xl.rules.house.laps_down import Driver
from united_xl.rules.house.own_dice import DIE
from united_xl.rules.house.race_log import MOVES, Entry, Event

LETTERS = {
    "t": Event.REPAIRED,
    "w": Event.WON,
    "l": Event.LOST,
    "o": Event.RETIRED,
    "mt": Event.TO_TOP,
    "mm": Event.TO_MIDDLE,
    "mb": Event.TO_BOTTOM,
}
_WITH_RIVAL = (Event.WON, Event.LOST, *MOVES)
_LETTERS_ARE = "t trouble, w won, l lost, o out, or mt, mm, mb for a move"
_NUMBER = re.compile("[0-9][0-9a-z]{0,3}")


class Cars:
    """The number that is typed for each car. One that has none of its own gets a free one."""

    def __init__(self, drivers: Sequence[Driver]) -> None:
        given = {driver: name_key(driver.car).removeprefix("#") for driver in drivers}
        times = Counter(given.values())
        taken = {number.lstrip("0") for number in times}
        free = (str(number) for number in count(1) if str(number) not in taken)
        self.numbers = {
            driver: number if _NUMBER.fullmatch(number) and times[number] == 1 else next(free)
            for driver, number in given.items()
        }
        exact = {number: driver for driver, number in self.numbers.items()}
        # 9 will do for car 09, unless there is a car 9.
        self._drivers = {number.lstrip("0") or "0": d for number, d in exact.items()} | exact
        lettered = [number for number in self._drivers if not number.isdigit()]
        car = "|".join((*sorted(lettered, key=len, reverse=True), "[0-9]+"))
        self._event = re.compile(rf"#?({car}) ?([a-z]*) ?#?({car})?")

    def event(self, answer: str) -> Entry:
        """Read `4t`, `4 w 33` or `51mt`. Raises ValueError with a hint."""
        found = self._event.fullmatch(" ".join(answer.casefold().split()))
        if not found:
            example = next(iter(self.numbers.values()))
            raise ValueError(
                f"Type a car's number and a letter, such as {example}t, or ? for help."
            )
        number, letter, other = found.groups()
        driver = self._driver(number)
        if letter not in LETTERS:
            raise ValueError(f"After {number} type {_LETTERS_ARE}.")
        if other and LETTERS[letter] not in _WITH_RIVAL:
            raise ValueError(
                f"Only a challenge or a move takes a second car: type {number}{letter}."
            )
        return Entry(LETTERS[letter], driver, self._driver(other) if other else None)

    def _driver(self, number: str) -> Driver:
        if number not in self._drivers:
            raise ValueError(
                f"There is no car {number}. Each car's number is in front of its name."
            )
        return self._drivers[number]


def dice(answer: str, rollers: Sequence[Driver]) -> tuple[int, ...]:
    """One die for each of these drivers: `3 5`, `3,5` or `35`. Raises ValueError with a hint."""
    if not rollers:
        raise ValueError("Nobody rolls at this yellow flag: type y alone.")
    faces = re.sub(r"[\s,;]", "", answer)
    if not re.fullmatch(f"[1-{DIE}]{{{len(rollers)}}}", faces):
        who = listed(driver.name for driver in rollers)
        raise ValueError(f"Type {counted(len(rollers), 'die', 'dice')} from 1 to {DIE}, for {who}.")
    return tuple(map(int, faces))
