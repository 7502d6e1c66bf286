"""The running order on the screen: group by group, in as many columns as the field needs."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from united_xl.cli.house.screen import FAINT, NOTICE, Screen, dealt, fitted, side_by_side
from united_xl.rules.house.laps_down import Driver, Race, Stack

_HEADINGS = {
    Stack.TOP: ("TOP", "bold green"),
    Stack.MIDDLE: ("MIDDLE", "bold"),
    Stack.LEAD_LAP: ("BOTTOM: LEAD LAP", "bold yellow"),
    Stack.LAPS_DOWN: ("BOTTOM: LAPS DOWN", "bold red"),
    None: ("RETIRED", FAINT),
}
_COLUMNS = 3
_NARROWEST = 18


def running_order(
    screen: Screen, height: int, race: Race, numbers: Mapping[Driver, str], next_up: Driver | None
) -> list[Text]:
    """No car is ever left out: a field that no columns can hold makes the screen scroll."""

    def groups(columns: int) -> list[list[Text]]:
        width = screen.column_width(columns)
        cars = {stack: race.stacks[stack] if stack else race.retired for stack in _HEADINGS}
        return [
            [Text(*_HEADINGS[stack]), *(_car(race, d, numbers, d == next_up, width) for d in some)]
            for stack, some in cars.items()
            if stack or some
        ]

    top, middle, lead_lap, *behind = groups(_COLUMNS)
    layouts = (
        (_stacked(top, middle), lead_lap, _stacked(*behind)),
        (top, middle, _stacked(lead_lap, *behind)),
    )
    for layout in layouts:
        lines = side_by_side(layout, screen.column_width(_COLUMNS))
        if len(lines) <= height:
            return lines
    for columns in range(_COLUMNS, screen.width // _NARROWEST + 1):
        flowing = [line for group in groups(columns) for line in group]
        lines = side_by_side(dealt(flowing, columns), screen.column_width(columns))
        if len(lines) <= height:
            break
    return lines


def challengers(
    width: int, when: str, drivers: Sequence[Driver], numbers: Mapping[Driver, str]
) -> Text:
    """As many as fit on one line."""
    names = [f"{numbers[driver]} {driver.name}" for driver in drivers] or ["nobody"]
    for shown in range(len(names), 0, -1):
        more = f" and {len(names) - shown} more" if shown < len(names) else ""
        line = Text(f"{when}: {', '.join(names[:shown])}{more}.", NOTICE)
        if line.cell_len <= width:
            return line
    return fitted(line, width)


def _stacked(*groups: list[Text]) -> list[Text]:
    return [line for group in groups for line in (Text(), *group)][1:]


def _car(
    race: Race, driver: Driver, numbers: Mapping[Driver, str], is_next: bool, width: int
) -> Text:
    """`> 62 Hoyt Gantry  D+*`: he challenges next, has one win and is the next Lucky Dog."""
    marks = ""
    if race.has_won(driver):
        marks += "+"
    if driver == race.lucky_dog:
        marks += "*"
    digits = max(map(len, numbers.values()))
    number = f"{'>' if is_next else ' '}{numbers[driver]:>{digits}} "
    crew = f" {driver.crew}{marks:<2}"
    name = fitted(Text(driver.name), width - len(number) - len(crew))
    line = Text.assemble((number, "bold"), name, crew)
    if is_next:
        line.stylize(NOTICE)
    elif driver in race.retired:
        line.stylize(FAINT)
    return line
