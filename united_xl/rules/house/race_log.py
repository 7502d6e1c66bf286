"""A race replayed from its log. Nothing else is stored, so deleting a row undoes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from united_xl.model.findings import NOWHERE, Finding, Place
from united_xl.model.names import name_key
from united_xl.model.words import counted, listed
from united_xl.rules.house.laps_down import Driver, Impossible, Race, Stack, Wave
from united_xl.rules.house.own_dice import Throw, nth, throw


class Event(StrEnum):
    REPAIRED = "Trouble and repair"
    WON = "Challenge won"
    LOST = "Challenge lost"
    YELLOW = "Yellow flag"
    RETIRED = "Retired"
    TO_TOP = "Moved to top"
    TO_MIDDLE = "Moved to middle"
    TO_BOTTOM = "Moved to bottom"


MOVES = {Event.TO_TOP: Stack.TOP, Event.TO_MIDDLE: Stack.MIDDLE, Event.TO_BOTTOM: Stack.LEAD_LAP}


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of the log. Only a yellow flag needs no driver."""

    event: Event
    driver: Driver | None = None
    rival: Driver | None = None
    dice: tuple[int, ...] = ()  # wave-around rolls, in running order
    turn: int | None = None  # None: as the row above
    places: Mapping[str, Place] = field(default_factory=dict, compare=False)  # by field name

    @property
    def names(self) -> tuple[str, str]:
        """The driver's and the rival's; empty where there is none."""
        return (self.driver.name if self.driver else "", self.rival.name if self.rival else "")


@dataclass(frozen=True, slots=True)
class Meeting:
    """All that a race workbook holds. Without a seed, every die must be typed in."""

    drivers: tuple[Driver, ...] = ()
    log: tuple[Entry, ...] = ()
    name: str = ""
    seed: str = ""
    best_crews_only: bool = False
    any_lucky_dog: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    entry: Entry
    turn: int | None
    outcome: str


@dataclass(frozen=True, slots=True)
class Flag:
    number: int
    turn: int | None
    waves: tuple[Wave, ...]
    throws: Mapping[Driver, Throw]


class Replay:
    """The race after its log. An impossible row is left out, with a finding."""

    def __init__(self, meeting: Meeting) -> None:
        self.meeting = meeting
        self.race = Race(
            meeting.drivers,
            best_crews_only=meeting.best_crews_only,
            any_lucky_dog=meeting.any_lucky_dog,
        )
        self.turn: int | None = None
        self.steps: list[Step] = []
        self.flags: list[Flag] = []
        self.findings: list[Finding] = []
        self._done: set[Driver] = set()  # have had their go in this run of bottom challenges
        self._barred: set[Driver] = set()  # won their lap back this turn, and must stop there
        self._is_mid_run = self._lead_lap_began = False
        for entry in meeting.log:
            self._play(entry)

    @property
    def still_to_challenge(self) -> list[Driver]:
        """Who is left in a run of bottom challenges. Empty if none is under way."""
        if not self._is_mid_run:
            return []
        waiting = (
            self.race.stacks[Stack.LEAD_LAP] if self._lead_lap_began else self.race.challengers
        )
        return [driver for driver in waiting if driver not in self._done | self._barred]

    @property
    def next_challengers(self) -> list[Driver]:
        return self.still_to_challenge or self.race.challengers

    def _play(self, entry: Entry) -> None:
        self._start_turn(entry)
        try:
            self.steps.append(Step(entry, self.turn, self._apply(entry)))
        except Impossible as cause:
            self._fault(entry, "rival" if cause.is_rivals_fault else "driver", str(cause))

    def _start_turn(self, entry: Entry) -> None:
        if entry.turn is None or entry.turn == self.turn:
            return
        self.turn = entry.turn
        self._barred.clear()
        self._end_run()

    def _apply(self, entry: Entry) -> str:
        driver = entry.driver
        if driver and entry.event in (Event.WON, Event.LOST):
            return self._challenge(driver, entry.rival, won=entry.event is Event.WON)
        self._end_run()
        if driver is None or entry.event is Event.YELLOW:
            return self._yellow_flag(entry)
        if entry.event in MOVES:
            return self.race.move(driver, MOVES[entry.event], entry.rival)
        if entry.event is Event.REPAIRED:
            return self.race.repair(driver)
        return self.race.retire(driver)

    def _challenge(self, driver: Driver, rival: Driver | None, *, won: bool) -> str:
        stack = self.race.stack_of(driver)
        if stack not in (Stack.LEAD_LAP, Stack.LAPS_DOWN):
            self._end_run()
            return self.race.challenge(driver, rival, won=won)
        self._check_his_go(driver, stack)
        outcome = self.race.challenge(driver, rival, won=won)
        self._is_mid_run = True
        if stack is Stack.LEAD_LAP:
            self._lead_lap_began = True
            self._done |= {driver, rival} if rival and won else {driver}
        elif self.race.stack_of(driver) is Stack.LAPS_DOWN:
            self._done.add(driver)
        elif self.race.challenges_again(driver):
            self._done.discard(driver)
        else:
            self._barred.add(driver)
        return outcome

    def _check_his_go(self, driver: Driver, stack: Stack) -> None:
        """In a log without turns, a challenge out of order can only mean that a new one began."""
        is_late = stack is Stack.LAPS_DOWN and self._lead_lap_began
        if self.turn is None:
            if is_late or driver in self._done | self._barred:
                self._end_run()
        elif is_late:
            raise Impossible(
                f"{driver.name} is laps down, and that stack challenges before the lead-lap "
                "stack. Move this row up, or give it a later turn."
            )
        elif driver in self._barred:
            raise Impossible(
                f"{driver.name} has crew {driver.crew}, and by this race's option only crews A "
                "and B challenge again in the turn that they win their lap back."
            )

    def _end_run(self) -> None:
        self._done.clear()
        self._is_mid_run = self._lead_lap_began = False
        if self.turn is None:
            self._barred.clear()

    def _yellow_flag(self, entry: Entry) -> str:
        number = len(self.flags) + 1
        throws = self._throws(entry, number, self.race.rollers)
        waves = self.race.yellow_flag(lambda driver: throws[driver].total)
        self.flags.append(Flag(number, self.turn, tuple(waves), throws))
        return _flag_story(waves)

    def _throws(self, entry: Entry, flag: int, rollers: Sequence[Driver]) -> dict[Driver, Throw]:
        seed, typed = self.meeting.seed, entry.dice
        if len(typed) > len(rollers) or (not seed and len(typed) < len(rollers)):
            who = f" ({listed(driver.name for driver in rollers)})" if rollers else ""
            message = (
                f"This yellow flag takes {counted(len(rollers), 'die', 'dice')}{who}, "
                f"not {len(typed)}."
            )
            hint = "" if len(typed) > len(rollers) else "Type them in, or fill in Seed on Options."
            self._fault(entry, "dice", message, hint)
        return {
            driver: throw(seed, "wave", flag, name_key(driver.name), typed=nth(typed, index))
            for index, driver in enumerate(rollers)
        }

    def _fault(self, entry: Entry, part: str, message: str, action: str = "") -> None:
        self.findings.append(Finding(message, action, entry.places.get(part, NOWHERE)))


def _flag_story(waves: Sequence[Wave]) -> str:
    parts = {
        "Lucky Dog": [wave for wave in waves if wave.is_lucky_dog],
        "Waved around": [wave for wave in waves if wave.back and not wave.is_lucky_dog],
        "Still laps down": [wave for wave in waves if not wave.back],
    }
    told = [
        f"{label}: {listed(wave.driver.name for wave in some)}."
        for label, some in parts.items()
        if some
    ]
    return " ".join(told) or "Nobody is laps down."
