"""Laps down and wave around, after Dennis Zimmerman: the bottom group as two stacks.

The base game decides trouble, repairs and challenges. A race is only told how they ended.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum


class Crew(StrEnum):
    A = "A"
    B = "B"
    C = "C"
    D = "D"
    E = "E"


class Stack(StrEnum):
    """In running order. The last two make up the bottom group."""

    TOP = "Top"
    MIDDLE = "Middle"
    LEAD_LAP = "Bottom"
    LAPS_DOWN = "Laps down"


# Crew E is in neither table: no challenge and no die gets it back on the lead lap.
WINS_NEEDED = {Crew.A: 1, Crew.B: 1, Crew.C: 1, Crew.D: 2}
WAVED_AROUND_ON = {Crew.A: 4, Crew.B: 3, Crew.C: 2, Crew.D: 1}
BEST_CREWS = (Crew.A, Crew.B)


@dataclass(frozen=True, slots=True)
class Driver:
    name: str
    crew: Crew
    start: Stack
    car: str = ""

    @property
    def limps(self) -> bool:
        return self.crew not in WINS_NEEDED


@dataclass(frozen=True, slots=True)
class Wave:
    """How a laps-down car fared under a yellow flag. The Lucky Dog and crew E roll no die."""

    driver: Driver
    back: bool
    die: int | None = None

    @property
    def is_lucky_dog(self) -> bool:
        return self.back and self.die is None


class Impossible(Exception):
    """That cannot have happened, and the race is as it was. The message is for the user."""

    def __init__(self, message: str, *, is_rivals_fault: bool = False) -> None:
        super().__init__(message)
        self.is_rivals_fault = is_rivals_fault


class Race:
    """The cards on the table. Each move returns what it came to, in a sentence or two."""

    def __init__(
        self,
        drivers: Iterable[Driver],
        *,
        best_crews_only: bool = False,
        any_lucky_dog: bool = False,
    ) -> None:
        self.stacks: dict[Stack, list[Driver]] = {stack: [] for stack in Stack}
        for driver in drivers:
            self.stacks[driver.start].append(driver)
        self.retired: list[Driver] = []  # the last to retire comes first
        self.best_crews_only = best_crews_only  # get a second challenge in a turn
        self.any_lucky_dog = any_lucky_dog  # crew E can be the Lucky Dog too
        self._wins: dict[Driver, int] = {}

    def stack_of(self, driver: Driver) -> Stack | None:
        return next((stack for stack, cars in self.stacks.items() if driver in cars), None)

    @property
    def running_order(self) -> list[Driver]:
        return [driver for cars in self.stacks.values() for driver in cars]

    @property
    def hopefuls(self) -> list[Driver]:
        """The laps-down cars that can win their lap back, in running order."""
        return [driver for driver in self.stacks[Stack.LAPS_DOWN] if not driver.limps]

    @property
    def challengers(self) -> list[Driver]:
        """The bottom group in the order of its challenges: the laps-down stack first."""
        return self.hopefuls + self.stacks[Stack.LEAD_LAP]

    @property
    def lucky_dog(self) -> Driver | None:
        """Who would get his lap back without a roll, if a yellow flag came out now."""
        cars = self.stacks[Stack.LAPS_DOWN] if self.any_lucky_dog else self.hopefuls
        return next(iter(cars), None)

    @property
    def rollers(self) -> list[Driver]:
        """Who would roll to be waved around, in running order."""
        return [driver for driver in self.hopefuls if driver != self.lucky_dog]

    def wins_to_go(self, driver: Driver) -> int:
        return WINS_NEEDED[driver.crew] - self._wins.get(driver, 0)

    def has_won(self, driver: Driver) -> bool:
        """Whether he is laps down with a win that did not yet get him out."""
        return driver in self._wins

    def challenges_again(self, driver: Driver) -> bool:
        """Whether he gets a second challenge in the turn that he wins his lap back."""
        return driver.crew in BEST_CREWS or not self.best_crews_only

    def repair(self, driver: Driver) -> str:
        """Trouble, then a successful repair. A car that was laps down starts its wins again."""
        self._place(driver, Stack.LAPS_DOWN)
        unless = ", except as the Lucky Dog" if self.any_lucky_dog else ""
        limping = f" Crew E cannot get him out of it{unless}." if driver.limps else ""
        return f"{driver.name} goes to the bottom of the laps-down stack.{limping}"

    def retire(self, driver: Driver) -> str:
        self._lift(driver)
        self.retired.insert(0, driver)
        return f"{driver.name} is out of the race."

    def move(self, driver: Driver, to: Stack, ahead_of: Driver | None = None) -> str:
        """Any other change of place that the base game calls for, among cars on the lead lap."""
        if self._running(driver) is Stack.LAPS_DOWN:
            raise Impossible(
                f"{driver.name} is laps down: only a challenge or a yellow flag gets him out."
            )
        if ahead_of and (ahead_of == driver or ahead_of not in self.stacks[to]):
            raise Impossible(
                f"{ahead_of.name} is not another driver in the {_called(to)}.", is_rivals_fault=True
            )
        self._place(driver, to, ahead_of)
        where = f"ahead of {ahead_of.name} in" if ahead_of else "to the bottom of"
        return f"{driver.name} moves {where} the {_called(to)}."

    def challenge(self, driver: Driver, rival: Driver | None, *, won: bool) -> str:
        """A winner on the lead lap changes places. One who is laps down displaces nobody."""
        stack = self._running(driver)
        if rival:
            self._check_rival(driver, stack, rival)
        if not won:
            return f"{driver.name} stays where he is."
        if stack is Stack.LAPS_DOWN:
            return self._win_laps_down(driver)
        if rival is None:
            raise Impossible(
                f"{driver.name} is on the lead lap, so name the driver whose place he takes.",
                is_rivals_fault=True,
            )
        ours, theirs = self.stacks[stack], self.stacks[self._running(rival)]
        here, there = ours.index(driver), theirs.index(rival)
        ours[here], theirs[there] = rival, driver
        return f"{driver.name} and {rival.name} change places."

    def yellow_flag(self, roll: Callable[[Driver], int]) -> list[Wave]:
        """The Lucky Dog returns first; the others roll in running order."""
        lucky_dog = self.lucky_dog
        waves = []
        for driver in list(self.stacks[Stack.LAPS_DOWN]):
            if driver.limps or driver == lucky_dog:
                wave = Wave(driver, back=driver == lucky_dog)
            else:
                die = roll(driver)
                wave = Wave(driver, die <= WAVED_AROUND_ON[driver.crew], die)
            if wave.back:
                self._place(driver, Stack.LEAD_LAP)
            waves.append(wave)
        return waves

    def _win_laps_down(self, driver: Driver) -> str:
        if driver.limps:
            back = "gets back only as the Lucky Dog" if self.any_lucky_dog else "never gets back"
            return f"{driver.name} stays laps down: crew E {back}."
        if self.wins_to_go(driver) > 1:
            self._wins[driver] = self._wins.get(driver, 0) + 1
            return f"{driver.name} stays laps down: crew {driver.crew} needs a second win."
        self._place(driver, Stack.LEAD_LAP)
        again = "may" if self.challenges_again(driver) else "may not"
        return (
            f"{driver.name} goes to the bottom of the lead-lap stack, "
            f"and {again} challenge again this turn."
        )

    def _check_rival(self, driver: Driver, stack: Stack, rival: Driver) -> None:
        rivals_stack, order = self.stack_of(rival), self.running_order
        if rival == driver:
            fault = f"{driver.name} cannot challenge himself."
        elif rivals_stack is None:
            fault = f"{rival.name} has retired."
        elif stack in (Stack.LEAD_LAP, Stack.LAPS_DOWN) and rivals_stack is not Stack.MIDDLE:
            fault = (
                f"The bottom group challenges the middle group, "
                f"but {rival.name} is in the {_called(rivals_stack)}."
            )
        elif order.index(rival) > order.index(driver):
            fault = f"{rival.name} is already behind {driver.name}."
        else:
            return
        raise Impossible(fault, is_rivals_fault=True)

    def _running(self, driver: Driver) -> Stack:
        if (stack := self.stack_of(driver)) is None:
            raise Impossible(f"{driver.name} has retired.")
        return stack

    def _lift(self, driver: Driver) -> None:
        self.stacks[self._running(driver)].remove(driver)
        self._wins.pop(driver, None)

    def _place(self, driver: Driver, stack: Stack, ahead_of: Driver | None = None) -> None:
        self._lift(driver)
        cars = self.stacks[stack]
        cars.insert(cars.index(ahead_of) if ahead_of else len(cars), driver)


def _called(stack: Stack) -> str:
    return {
        Stack.TOP: "top group",
        Stack.MIDDLE: "middle group",
        Stack.LEAD_LAP: "lead-lap stack",
        Stack.LAPS_DOWN: "laps-down stack",
    }[stack]
