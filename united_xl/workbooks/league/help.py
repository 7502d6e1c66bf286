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
        "Also set Season and Session, copy the last zine's tables to Table, and list the matches "
        "to come in Fixtures, or else those played. Give the counters that you know; the rest "
        "start as at the beginning of a season.",
    ),
    (
        "Let the managers type",
        "Leave Players empty, and save. In the Start menu, under Take over a league, choose Mail "
        "each manager a squad sheet, and later Fetch the answers.",
    ),
    (
        "Then",
        "Save, and choose Make the league in that menu. It marks every fault in a copy of this "
        "workbook, or makes the league and lists what it assumed.",
    ),
    (
        "Or by command",
        "united-xl template to-send --squads FILE  writes the squad sheets.\n"
        "united-xl new my-league --from FILE  makes the league. With squad sheets, give the folder "
        "that holds them and this workbook.",
    ),
    (
        "Columns",
        "A dark heading is required, a light one optional. Details, such as GK-II-7, stands in for "
        "Position, Age and Level. Select a cell for a hint. You may move columns, leave optional "
        "ones out, and add title rows or sheets of your own.",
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
