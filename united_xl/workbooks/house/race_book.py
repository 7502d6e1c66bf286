"""The race workbook that the user fills in: Drivers, Log and Options."""

from functools import partial

from united_xl.model.names import name_key
from united_xl.rules.house.laps_down import Crew, Driver, Stack
from united_xl.rules.house.own_dice import DIE
from united_xl.rules.house.race_log import MOVES, Entry, Event, Meeting, Replay
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.grid import Book, Value, label_key
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column, Table, write_table
from united_xl.sheets.writer import writing
from united_xl.workbooks.house.help import race_help
from united_xl.workbooks.house.house_reader import NOTHING_WRITTEN, HouseReader, known, rolls
from united_xl.workbooks.house.options import SEED, Option, seed_option, write_options
from united_xl.workbooks.house.pages import written_rolls

_DRIVERS, _LOG = "Drivers", "Log"
_NAME, _BEST_CREWS = "Race", "Only A and B challenge again"
_LUCKY_DOG = "Crew E can be Lucky Dog"
_GROUPS = (Stack.TOP, Stack.MIDDLE, Stack.LEAD_LAP)
_FIELD = 45  # rows for drivers
_SPARE_LOG_ROWS = 300
_HEADINGS = {"driver": "Driver", "rival": "Against", "dice": "Dice"}
_SHORT_EVENTS = {
    "repaired": Event.REPAIRED,
    "repair": Event.REPAIRED,
    "won": Event.WON,
    "lost": Event.LOST,
    "yellow": Event.YELLOW,
}


def write_race_book(meeting: Meeting, title: str = "Laps down and wave around") -> bytes:
    with writing(title) as writer:
        write_table(writer, _drivers_table(meeting))
        write_table(writer, _log_table(meeting))
        second = "Yes: crews C and D get no second challenge in the turn that they regain the lap."
        lucky = "Yes: the first laps-down car is the Lucky Dog, even if its crew is E."
        options = (
            Option(_NAME, meeting.name, "Its name, for the top of the printed pages."),
            seed_option(meeting.seed),
            Option(_BEST_CREWS, meeting.best_crews_only, second, YES_NO),
            Option(_LUCKY_DOG, meeting.any_lucky_dog, lucky, YES_NO),
        )
        write_options(writer, options)
        race_help(writer)
    return writer.data


def _drivers_table(meeting: Meeting) -> Table:
    columns = (
        Column("Driver", width=28, is_input=True, hint="List each group in its starting order."),
        Column("Car", width=8, is_input=True, hint="Optional: the car's number."),
        Column("Pit crew", is_input=True, choices=tuple(Crew)),
        Column("Group", width=12, is_input=True, choices=_GROUPS),
    )
    rows = [(driver.name, driver.car, driver.crew, driver.start) for driver in meeting.drivers]
    return Table(_DRIVERS, columns, rows, spare_rows=max(0, _FIELD - len(rows)))


def _log_table(meeting: Meeting) -> Table:
    names = f"={_DRIVERS}!$A$2:$A${2 * _FIELD}"
    against = "The driver challenged. After a move: the driver that he goes just ahead of."
    dice = "Optional, for a yellow flag: your own wave-around rolls in running order, such as 3 5."
    columns = (
        Column("Turn", "0", is_input=True, hint="Optional. It holds until you type the next."),
        Column("Event", width=20, is_input=True, choices=tuple(Event)),
        Column("Driver", width=26, is_input=True, choices=names),
        Column("Against", width=26, is_input=True, choices=names, hint=against),
        Column("Dice", width=12, is_input=True, hint=dice),
    )
    rows = [(line.turn, line.event, *line.names, written_rolls(line.dice)) for line in meeting.log]
    return Table(_LOG, columns, rows, spare_rows=_SPARE_LOG_ROWS)


def replay_race_book(book: Book) -> Replay:
    """The race as its log leaves it. Raises Refusal, with every fault."""
    reader = HouseReader(book, "race", (_DRIVERS, _LOG))
    drivers = _read_drivers(reader)
    is_field_sound = not reader.findings
    driver = known({driver.name: driver for driver in drivers}, _DRIVERS)
    rows = reader.rows(_LOG, ("Event", "Driver"), ("Turn", "Against", "Dice"))
    log = _read_log(reader, rows, driver) if drivers else ()
    meeting = Meeting(
        drivers,
        log,
        reader.option(_NAME).get(cells.when, ""),
        reader.option(SEED).get(cells.when, ""),
        reader.option(_BEST_CREWS).get(cells.yes, False),
        reader.option(_LUCKY_DOG).get(cells.yes, False),
    )
    replay = Replay(meeting)
    # Where a driver's crew or group is in doubt, so is whatever the replay finds.
    reader.refuse_if_faulty(NOTHING_WRITTEN, replay.findings if is_field_sound else ())
    return replay


def _read_drivers(reader: HouseReader) -> tuple[Driver, ...]:
    drivers = []
    rows = reader.rows(_DRIVERS, ("Driver", "Pit crew", "Group"), ("Car",))
    reader.need_rows(_DRIVERS, rows, "driver")
    for row in rows:
        name = row.need("Driver", cells.name)
        crew = row.need("Pit crew", cells.one_of(Crew)) or Crew.A
        group = row.need("Group", cells.one_of(_GROUPS)) or Stack.LEAD_LAP
        car = row.get("Car", cells.name, "")
        if name and row.once("Driver", name_key(name), name):
            drivers.append(Driver(name, crew, group, car))
    return tuple(drivers)


def _read_log(reader: HouseReader, rows: list[Row], driver: Parser[Driver]) -> tuple[Entry, ...]:
    """A row with only a turn in it passes that turn on to the next."""
    log: list[Entry] = []
    turn: int | None = None
    for row in rows:
        earlier, turn = turn, row.get("Turn", cells.whole, turn)
        if earlier is not None and turn is not None and turn < earlier:
            row.cell("Turn").fault(f"Turn {turn} cannot follow turn {earlier}.")
        if all(cells.is_blank(row.value(h)) for h in row.table.columns if h != "Turn"):
            continue
        log += reader.each([row], partial(_read_event, turn=turn, listed=driver))
    return tuple(log)


def _read_event(row: Row, turn: int | None, listed: Parser[Driver]) -> Entry | None:
    event = row.need("Event", _event)
    # A yellow flag may name the driver who caused it, which changes nothing.
    is_his = event not in (None, Event.YELLOW)
    driver = row.need("Driver", listed) if is_his else row.get("Driver", listed, None)
    rival = row.get("Against", listed, None)
    dice = row.get("Dice", rolls(1, DIE), ())
    if event is None:
        return None
    if dice and event is not Event.YELLOW:
        row.cell("Dice").fault("Only a yellow flag takes dice.")
    if rival and event not in (Event.WON, Event.LOST, *MOVES):
        row.cell("Against").fault("Only a challenge or a move takes a second driver.")
    places = {part: row.place(heading) for part, heading in _HEADINGS.items()}
    return Entry(event, driver, rival, dice, turn, places)


def _event(value: Value) -> Event:
    return _SHORT_EVENTS.get(label_key(cells.text(value))) or cells.choice(value, Event)
