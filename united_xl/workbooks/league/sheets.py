"""How a sheet of the league workbook is described, once, for its writer, its reader and Help."""

from dataclasses import dataclass

from united_xl.sheets.fields import Field


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    about: str
    fields: tuple[Field, ...]
    spare_rows: int = 0  # in the blank workbook, which leaves out a sheet that has none
