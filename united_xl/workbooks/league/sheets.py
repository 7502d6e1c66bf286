"""How a sheet of the league workbook is described, once, for its writer, its reader and Help."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from united_xl.sheets.fields import Field


@dataclass(frozen=True, slots=True)
class Joined:
    """A column that may stand in for several. Its parser gives their values by attribute."""

    field: Field
    parts: tuple[str, ...]
    is_needed: bool = True  # in a row that has none of its parts


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    about: str
    fields: tuple[Field, ...]
    spare_rows: int = 0  # in the blank workbook, which leaves out a sheet that has none

    # What lets it be typed as a zine prints it.
    repeated: tuple[str, ...] = ()  # attributes whose empty cell means the one above
    joined: Joined | None = None
    has_captions: bool = False  # rows such as League 1
    name_column: str = ""  # the heading under which a club's name may stand above its rows
    short_headings: Mapping[str, str] = field(default_factory=dict)
