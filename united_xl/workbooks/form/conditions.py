"""The cell that holds a bid's condition."""

from united_xl.model.orders import Condition
from united_xl.sheets import cells
from united_xl.sheets.grid import Value
from united_xl.text.conditions import parse_conditions


def read_conditions(value: Value) -> tuple[Condition, ...]:
    typed = cells.text(value)
    return () if typed in ("", "-", "0") else parse_conditions(typed)
