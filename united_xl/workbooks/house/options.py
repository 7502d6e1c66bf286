"""The Options sheet of the house workbooks."""

from collections.abc import Sequence
from dataclasses import dataclass

from united_xl.sheets.table import Column, Table, write_table
from united_xl.sheets.writer import Plain, Writer

OPTIONS = "Options"
SEED = "Seed"


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: Plain
    meaning: str
    choices: Sequence[str] = ()


def seed_option(seed: str) -> Option:
    return Option(SEED, seed, "Same seed, same dice. Clear it if you roll every die yourself.")


def write_options(writer: Writer, options: Sequence[Option]) -> None:
    columns = (Column("Option"), Column("Value", width=24, is_input=True), Column("Meaning"))
    rows = [(option.label, option.value, option.meaning) for option in options]
    sheet = write_table(writer, Table(OPTIONS, columns, rows))
    for row, option in enumerate(options, 1):
        if option.choices:
            rule = {"validate": "list", "source": list(option.choices)}
            sheet.data_validation(row, 1, row, 1, rule)
