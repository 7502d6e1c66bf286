"""The Help sheet of the league workbook."""

from collections.abc import Iterable

from united_xl.sheets import help as help_sheet
from united_xl.sheets.writer import Writer
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.sheets import Sheet

_STEPS = (
    ("A new league", "Give it a name on the sheet League, then fill in Clubs and Players."),
    (
        "Taking one over",
        "Also set Season and Session, and list the whole season in Fixtures: the matches played "
        "with their scores, and those to come. Give the counters that you know; the rest start as "
        "at the beginning of a season.",
    ),
    (
        "Then",
        "Save, and run:  united-xl new my-league --from FILE\n"
        "It lists every fault by its cell, or makes the league and lists what it assumed.",
    ),
    (
        "Columns",
        "A dark heading is required, a light one optional. Select a cell for a hint. You may "
        "move columns, leave optional ones out, and add title rows or sheets of your own.",
    ),
)
_SECRET = (
    "Keep it secret",
    "This export holds the seed, the form keys and every squad. Send it to no manager.",
)
_SETTINGS = (
    layout.SETTINGS,
    "Every number of the rules. An empty or absent row keeps its default.",
)


def write_help(writer: Writer, sheets: Iterable[Sheet], *, is_export: bool) -> None:
    sections = {
        "How to use it": (_SECRET, *_STEPS) if is_export else _STEPS,
        "The sheets": [*((each.name, each.about) for each in sheets), _SETTINGS],
    }
    help_sheet.write_help(writer, "The league workbook", sections)
