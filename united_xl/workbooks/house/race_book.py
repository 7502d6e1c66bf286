"""The race workbook that the user fills in: Drivers, Log and Options."""

from united_xl.model.names import name_key
from united_xl.rules.house.laps_down import Crew, Driver, Stack
from united_xl.rules.house.own_dice import DIE
from united_xl.rules.house.race_log import MOVES, Entry, Event, Meeting, Replay
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Book, Value, label_key
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column, Table, write_table
from united_xl.sheets.writer import writing
from united_xl.workbooks.house import house_reader as sheets
from united_xl.workbooks.house.help import race_help
from united_xl.workbooks.house.house_reader import Option, Reader
from united_xl.workbooks.house.pages import written_rolls

_DRIVERS, _LOG = "Drivers", "Log"
_NAME, _BEST_CREWS = "Race", "Only A and B challenge again"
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


def write_race_book(meeting: Meeting) -> bytes:
    with writing("Laps down and wave around") as writer:
        write_table(writer, _drivers_table(meeting))
        write_table(writer, _log_table(meeting))
        second = "Yes: crews C and D get no second challenge in the turn that they regain the lap."
        options = (
            Option(_NAME, meeting.name, "Its name, for the top of the printed pages."),
            sheets.seed_option(meeting.seed),
            Option(_BEST_CREWS, meeting.best_crews_only, second, sheets.YES_NO),
        )
        sheets.write_options(writer, options)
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
    rows = [
        (entry.turn, entry.event, *entry.names, written_rolls(entry.dice)) for entry in meeting.log
    ]
    return Table(_LOG, columns, rows, spare_rows=_SPARE_LOG_ROWS)


def replay_race_book(book: Book) -> Replay:
    """The race as its log leaves it. Raises Refusal, with every fault."""
    reader = Reader(book, "race", (_DRIVERS, _LOG))
    drivers = _read_drivers(reader)
    is_field_sound = not reader.findings
    driver = sheets.known({driver.name: driver for driver in drivers}, _DRIVERS)
    rows = reader.rows(_LOG, ("Event", "Driver"), ("Turn", "Against", "Dice"))
    log = _read_log(rows, driver) if drivers else ()
    meeting = Meeting(
        drivers,
        log,
        reader.option(_NAME).get(cells.when, ""),
        reader.option(sheets.SEED).get(cells.when, ""),
        reader.option(_BEST_CREWS).get(cells.yes, False),
    )
    replay = Replay(meeting)
    # Where a driver's crew or group is in doubt, so is whatever the replay finds.
    reader.refuse_if_faulty(replay.findings if is_field_sound else ())
    return replay


def _read_drivers(reader: Reader) -> tuple[Driver, ...]:
    drivers: dict[str, Driver] = {}
    rows = reader.rows(_DRIVERS, ("Driver", "Pit crew", "Group"), ("Car",))
    reader.need_rows(_DRIVERS, rows, "driver")
    for row in rows:
        name = sheets.new_name(row, "Driver", drivers, "is listed twice")
        crew = row.need("Pit crew", cells.one_of(Crew)) or Crew.A
        group = row.need("Group", cells.one_of(_GROUPS)) or Stack.LEAD_LAP
        car = row.get("Car", cells.name, "")
        if name:
            drivers[name_key(name)] = Driver(name, crew, group, car)
    return tuple(drivers.values())


def _read_log(rows: list[Row], driver: Parser[Driver]) -> tuple[Entry, ...]:
    """A row with only a turn in it passes that turn on to the next."""
    log: list[Entry] = []
    turn: int | None = None
    for row in rows:
        earlier, turn = turn, row.get("Turn", cells.whole, turn)
        if earlier is not None and turn is not None and turn < earlier:
            row.cell("Turn").fault(f"Turn {turn} cannot follow turn {earlier}.")
        if all(cells.is_blank(row.value(h)) for h in row.table.columns if h != "Turn"):
            continue
        faults = len(row.table.findings)
        entry = _read_entry(row, turn, driver)
        if entry and len(row.table.findings) == faults:
            log.append(entry)
    return tuple(log)


def _read_entry(row: Row, turn: int | None, known: Parser[Driver]) -> Entry | None:
    event = row.need("Event", _event)
    # A yellow flag may name the driver who caused it, which changes nothing.
    is_his = event not in (None, Event.YELLOW)
    driver = row.need("Driver", known) if is_his else row.get("Driver", known, None)
    rival = row.get("Against", known, None)
    dice = row.get("Dice", sheets.rolls(1, DIE), ())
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
