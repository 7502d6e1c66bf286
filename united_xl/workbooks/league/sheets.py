"""How a sheet of the league workbook is described, once, for its writer, its reader and Help."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any

from united_xl.model.notation import write_positions
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Value
from united_xl.sheets.writer import Plain

NAME_WIDTH = 20  # characters
YES_NO = ("Yes", "No")


class Blank(Enum):
    """What an empty cell means."""

    FAULT = auto()  # the value is required
    DEFAULT = auto()  # a start-of-season value is assumed, and the GM is told
    NONE = auto()  # there is none; he is told only if the whole column is empty
    SILENT = auto()  # there is none, and that needs no saying


@dataclass(frozen=True, slots=True)
class Field:
    """A column, or a row of the League sheet. `attribute` is the value's name in the model."""

    heading: str
    attribute: str
    parse: Parser[Any]
    hint: str = ""
    blank: Blank = Blank.FAULT
    default: str = ""  # in words; {start_cash} stands for that setting
    number: str = ""  # an Excel number format; empty for text
    choices: Sequence[str] | str = ()
    width: int = 0
    names_club: bool = False  # must be one of the clubs on the Clubs sheet


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    about: str
    fields: tuple[Field, ...]
    spare_rows: int = 0  # in the blank workbook, which leaves out a sheet that has none

    def heading(self, attribute: str) -> str:
        return next(field.heading for field in self.fields if field.attribute == attribute)

    def row(self, values: Mapping[str, object]) -> list[Plain]:
        """The cells for these values, which are named by attribute."""
        return [plain(values.get(field.attribute)) for field in self.fields]


def name_field(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT) -> Field:
    return Field(heading, attribute, cells.name, hint, blank, "none", width=NAME_WIDTH)


def club_field(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT) -> Field:
    named = name_field(heading, attribute, hint, blank)
    return replace(named, choices="=Clubs!$A$2:$A$1000", names_club=True)


def count_field(
    heading: str, attribute: str, hint: str = "", blank: Blank = Blank.DEFAULT
) -> Field:
    return Field(heading, attribute, cells.whole, hint, blank, "0", "0")


def ordinal_field(
    heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT
) -> Field:
    return Field(heading, attribute, partial(_ordinal, heading), hint, blank, "1", "0")


def _ordinal(noun: str, value: Value) -> int:
    """A number from 1, bare or as the zine and the master print it: `Division 2`."""
    named = re.fullmatch(rf"(?i){re.escape(noun)} ?([0-9]+)", cells.text(value))
    return cells.whole(named[1] if named else value, least=1)


def mark_field(heading: str, attribute: str, hint: str, blank: Blank = Blank.DEFAULT) -> Field:
    return Field(heading, attribute, cells.yes, hint, blank, "No", choices=YES_NO)


def words_field(heading: str, attribute: str, hint: str) -> Field:
    return Field(heading, attribute, cells.prose, hint, Blank.SILENT)


def plain(value: object) -> Plain:
    """A value of the model as a cell holds it. The only tuples that reach a cell are positions."""
    if isinstance(value, tuple):
        return write_positions(value)
    if isinstance(value, StrEnum):
        return value.value
    assert value is None or isinstance(value, str | int | float)
    return value
