"""Columns that many tabs have. Their widths leave room for what a later session brings."""

from dataclasses import replace

from united_xl.sheets.table import Column

SPARE_ROWS = 8
EVERY_ROW = "=COUNTA($A2:$C2)>0"


def with_spare_rows(column: str = "A") -> str:
    """A table's `input_rows`, for a list that the GM adds to: always some more than are filled."""
    return f"=ROW()<=COUNTA(${column}:${column})+{SPARE_ROWS}"


def name(heading: str) -> Column:
    """A column for the name of a club, a player or a manager."""
    return Column(heading, width=22)


def count(heading: str, *, bold: bool = False) -> Column:
    return Column(heading, "0", centred=True, bold=bold)


def money(heading: str) -> Column:
    return Column(heading, "#,##0", width=10)


def word(heading: str, width: int = 0) -> Column:
    return Column(heading, width=width, centred=True)


def prose(heading: str, width: int) -> Column:
    return Column(heading, width=width, widest=width, wrap=True)


def entered(column: Column, hint: str, choices: tuple[str, ...] | str = ()) -> Column:
    """The column as one that the GM fills in."""
    return replace(column, is_input=True, hint=hint, choices=choices)


def mark(on: bool) -> str:
    return "Yes" if on else ""
