"""Columns that many tabs have. Their widths leave room for what a later session brings."""

from dataclasses import replace

from united_xl.sheets.table import Column

YES_NO = ("Yes", "No")


def name(heading: str) -> Column:
    """Of a club, a player or a manager."""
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
