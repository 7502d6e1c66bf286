"""Columns that many tabs have. Their widths leave room for what a later session brings."""

from dataclasses import replace

from united_xl.sheets import style
from united_xl.sheets.style import Look
from united_xl.sheets.table import Column, Mark

SPARE_ROWS = 8
EVERY_ROW = "=COUNTA($A2:$C2)>0"

DIVISION = Column(
    "Division",
    '"Division "0',
    width=11,
    look={"align": "left", "indent": 1, "font_color": style.PITCH},
)
"""The first column of a tab that lists one division after another."""
EVEN_DIVISIONS = "=AND(N($A2)>0,MOD(N($A2),2)=0)"
"""Such a tab's `bands`."""

GOALS: Look = {"bold": True, "font_color": style.PITCH}
PAST: Look = {"bg_color": "#EEF0F2", "font_color": style.MUTED}
"""For the rows about a session that has been played, under those about the coming one."""


def with_spare_rows(column: str = "A") -> str:
    """A table's `input_rows`, for a list that the GM adds to: always some more than are filled."""
    return f"=ROW()<=COUNTA(${column}:${column})+{SPARE_ROWS}"


def name(heading: str, width: int = 22) -> Column:
    """A column for the name of a club, a player or a manager."""
    return Column(heading, width=width)


def count(heading: str, *, bold: bool = False) -> Column:
    return Column(heading, "0", centred=True, bold=bold)


def tally(heading: str) -> Column:
    """A count that is mostly 0, which shows as a dot."""
    return Column(heading, '0;-0;"·"', centred=True)


def score(what: str, look: Look) -> tuple[Column, Column]:
    """The columns Home and Away of goals or shots, drawn together so that they read 2 – 1."""
    return (
        Column(f"Home {what}", '0" –"', look=look),
        Column(f"Away {what}", "0", look=look | {"align": "left", "indent": 0}),
    )


def sides(home_goals: str, away_goals: str) -> tuple[Column, Column]:
    """Home and Away, with the winner in bold. The arguments are the letters of the goals."""
    return (
        replace(name("Home"), marks=[Mark(f"=${home_goals}2>${away_goals}2", {"bold": True})]),
        replace(name("Away"), marks=[Mark(f"=${home_goals}2<${away_goals}2", {"bold": True})]),
    )


def quiet(column: Column) -> Column:
    """The column in grey, as one that is seldom needed."""
    return replace(column, look=column.look | style.QUIET)


def money(heading: str) -> Column:
    """Each `_)` leaves a little room at the right. LibreOffice garbles an indent there."""
    return Column(heading, "#,##0_)_)", width=10)


def word(heading: str, width: int = 0) -> Column:
    return Column(heading, width=width, centred=True)


def prose(heading: str, width: int) -> Column:
    return Column(heading, width=width, widest=width, wrap=True)


def entered(column: Column, hint: str, choices: tuple[str, ...] | str = ()) -> Column:
    """The column as one that the GM fills in."""
    return replace(column, is_input=True, hint=hint, choices=choices)


def mark(on: bool) -> str:
    return "Yes" if on else ""
