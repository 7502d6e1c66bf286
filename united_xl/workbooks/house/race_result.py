"""What a race's log comes to: the running order, the next challenges and the yellow flags."""

from united_xl.model.words import counted
from united_xl.rules.house.laps_down import WAVED_AROUND_ON, Driver, Race, Stack, Wave
from united_xl.rules.house.race_log import Replay
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain, writing
from united_xl.workbooks.house.help import race_help
from united_xl.workbooks.house.pages import rolled_by, write_report

_GROUPS = {
    Stack.TOP: "Top",
    Stack.MIDDLE: "Middle",
    Stack.LEAD_LAP: "Bottom, lead lap",
    Stack.LAPS_DOWN: "Bottom, laps down",
}
_RETIRED = "Retired"

_LUCKY_DOG, _WAVED = "Lucky Dog", "Waved around"


def write_race_result(replay: Replay) -> bytes:
    with writing("Laps down and wave around: result") as writer:
        for table in (_order(replay.race), _challenges(replay), _flags(replay), _story(replay)):
            write_report(writer, table, replay.meeting.name)
        race_help(writer)
    return writer.data


def groups(race: Race) -> dict[str, list[Driver]]:
    """The whole field in running order, under the names that the user sees."""
    running = {_GROUPS[stack]: cars for stack, cars in race.stacks.items()}
    return running | {_RETIRED: race.retired}


def _order(race: Race) -> Table:
    field = [(group, driver) for group, cars in groups(race).items() for driver in cars]
    rows = [
        (place, group, driver.name, driver.car, driver.crew, _way_back(race, driver))
        for place, (group, driver) in enumerate(field, 1)
    ]
    columns = (Column("Place", "0"), *map(Column, ("Group", "Driver", "Car", "Pit crew", "Note")))
    looks = {
        _GROUPS[Stack.TOP]: style.GOOD,
        _GROUPS[Stack.LEAD_LAP]: style.CAUTION,
        _GROUPS[Stack.LAPS_DOWN]: style.BAD,
        _RETIRED: style.SHADED,
    }
    marks = [Mark(f'=$B2="{group}"', look) for group, look in looks.items()]
    return Table("Running order", columns, rows, marks)


def _way_back(race: Race, driver: Driver) -> str:
    if race.stack_of(driver) is not Stack.LAPS_DOWN:
        return ""
    lucky = "; next Lucky Dog" if driver == race.lucky_dog else ""
    if driver.limps and race.any_lucky_dog:
        return f"Gets back only as the Lucky Dog{lucky}"
    if driver.limps:
        return "Cannot get back on the lead lap"
    return f"Needs {counted(race.wins_to_go(driver), 'win')}{lucky}"


def _challenges(replay: Replay) -> Table:
    race = replay.race
    rows: list[tuple[Plain, ...]] = []
    turns = {"This turn": replay.still_to_challenge, "Next time": race.challengers}
    for when, drivers in turns.items():
        for number, driver in enumerate(drivers, 1):
            stack = Stack.LAPS_DOWN if driver in race.hopefuls else Stack.LEAD_LAP
            rows.append((when, number, driver.name, _GROUPS[stack], _prize(race, driver)))
    columns = (
        Column("When"),
        Column("Order", "0"),
        *map(Column, ("Driver", "Group", "If he wins")),
    )
    return Table("Next challenges", columns, rows, [Mark("=ROW()=2", style.GOOD)])


def _prize(race: Race, driver: Driver) -> str:
    if driver not in race.hopefuls:
        return "Takes his rival's place"
    if race.wins_to_go(driver) > 1:
        return "Needs one more win"
    return "Lead lap" + (", and a second challenge" if race.challenges_again(driver) else "")


def _flags(replay: Replay) -> Table:
    rows: list[tuple[Plain, ...]] = []
    for flag in replay.flags:
        for wave in flag.waves:
            driver = wave.driver
            dice: tuple[Plain, ...] = (None, None, None)
            if thrown := flag.throws.get(driver):
                dice = (WAVED_AROUND_ON[driver.crew], thrown.total, rolled_by(thrown.typed))
            fate = _fate(replay.race, wave)
            rows.append((flag.number, flag.turn, driver.name, driver.crew, *dice, fate))
    columns = (
        Column("Flag", "0"),
        Column("Turn", "0"),
        Column("Driver"),
        Column("Pit crew"),
        Column("Needs at most", "0"),
        Column("Die", "0"),
        Column("Rolled by"),
        Column("Result"),
    )
    back = Mark(f'=OR($H2="{_LUCKY_DOG}",$H2="{_WAVED}")', style.GOOD)
    return Table("Yellow flags", columns, rows, [back])


def _fate(race: Race, wave: Wave) -> str:
    if wave.back:
        return _LUCKY_DOG if wave.is_lucky_dog else _WAVED
    return "Cannot return" if wave.driver.limps and not race.any_lucky_dog else "Stays laps down"


def _story(replay: Replay) -> Table:
    rows = [(step.turn, step.entry.event, *step.entry.names, step.outcome) for step in replay.steps]
    columns = (
        Column("Turn", "0"),
        *map(Column, ("Event", "Driver", "Against")),
        Column("Result", wrap=True),
    )
    return Table("Race story", columns, rows, [Mark('=$B2="Yellow flag"', style.CAUTION)])
