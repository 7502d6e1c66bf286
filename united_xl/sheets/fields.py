"""Describing a column once, for both writing it and reading it back."""

import dataclasses
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any

from united_xl.model.findings import Finding, Place
from united_xl.model.notation import write_positions
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column
from united_xl.sheets.writer import Plain

NAME_WIDTH = 20  # characters
YES_NO = ("Yes", "No")


class Blank(Enum):
    """What an empty cell means."""

    FAULT = auto()  # the value is required
    DEFAULT = auto()  # a start-of-season value is assumed, and the GM is told
    NONE = auto()  # no value; the GM is told only if the whole column is empty
    SILENT = auto()  # no value, and the GM is not told


@dataclass(frozen=True, slots=True)
class Field:
    """A column, or a row of a sheet of keys. `attribute` is the value's name in the model."""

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
    strict: bool = True  # whether the dropdown refuses other values

    @property
    def column(self) -> Column:
        """Numbers and codes are centred; names are not."""
        return Column(
            self.heading,
            self.number,
            self.width,
            is_input=True,
            choices=self.choices,
            hint=self.hint,
            centred=bool(self.number or self.choices) and self.width < NAME_WIDTH,
            strict=self.strict,
        )


@dataclass(slots=True)
class ParsedRow:
    """A row's values by attribute. It is `sound` if no cell is faulty or wrongly blank."""

    source: Row
    headings: dict[str, str]
    filled: set[str]
    values: dict[str, Any]  # of the filled cells that could be read
    sound: bool
    elsewhere: Mapping[str, Place] = dataclasses.field(default_factory=dict)  # from another row

    @property
    def number(self) -> int:
        return self.source.index + 1

    def place(self, attribute: str) -> Place:
        return self.elsewhere.get(attribute) or self.source.place(self.headings[attribute])

    def fault(self, attribute: str, message: str, rule: str | None = None) -> None:
        self.source.table.findings.append(Finding(message, place=self.place(attribute), rule=rule))

    def once(self, attribute: str, key: Hashable) -> bool:
        """Whether this is the first row with that key. A later one gets a finding."""
        heading = self.headings[attribute]
        return self.source.once(heading, key, f"{heading} {self.values[attribute]}")


def parse_row(row: Row, fields: Sequence[Field], *, dash_is_text: bool) -> ParsedRow:
    """A dash in an optional cell means 'nothing here', unless it is text and `dash_is_text`."""
    faults = len(row.table.findings)
    filled, values = set(), {}
    for field in fields:
        typed = row.value(field.heading)
        is_dash = isinstance(typed, str) and typed.strip() in ("-", "–", "—")
        is_empty = cells.is_blank(typed) or (is_dash and (field.number or not dash_is_text))
        if field.blank is Blank.FAULT or not is_empty:
            filled.add(field.attribute)
            if (value := row.need(field.heading, field.parse)) is not None:
                values[field.attribute] = value
    headings = {field.attribute: field.heading for field in fields}
    return ParsedRow(row, headings, filled, values, sound=len(row.table.findings) == faults)


def row_of(fields: Iterable[Field], values: Mapping[str, object]) -> list[Plain]:
    """The cells to write for these values, which are named by attribute."""
    return [_plain(values.get(field.attribute)) for field in fields]


def name_field(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT) -> Field:
    return Field(heading, attribute, cells.name, hint, blank, "none", width=NAME_WIDTH)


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


def _plain(value: object) -> Plain:
    """A value of the model as a cell holds it. The only tuples that reach a cell are positions."""
    if isinstance(value, tuple):
        return write_positions(value)
    if isinstance(value, StrEnum):
        return value.value
    assert value is None or isinstance(value, str | int | float)
    return value
