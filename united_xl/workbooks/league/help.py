"""The Help sheet of the league workbook."""

from collections.abc import Iterable

from united_xl.sheets import style
from united_xl.sheets.writer import Writer, put
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.sheets import Sheet

_WIDTH = 96  # characters
_LINE = 15  # points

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
    sheet = writer.sheet(layout.HELP, landscape=True)
    sheet.set_column(0, 0, 18)
    sheet.set_column(1, 1, _WIDTH)
    put(sheet, 0, 0, "The league workbook", writer.format(style.TITLE))
    row = 2
    for title, lines in (
        ("How to use it", (_SECRET, *_STEPS) if is_export else _STEPS),
        ("The sheets", [*((each.name, each.about) for each in sheets), _SETTINGS]),
    ):
        put(sheet, row, 0, title, writer.format(style.SUBTITLE))
        for label, words in lines:
            row += 1
            put(sheet, row, 0, label, writer.format(bold=True, valign="top"))
            put(sheet, row, 1, words, writer.format(text_wrap=True, valign="top"))
            height = sum(len(line) // _WIDTH + 1 for line in words.split("\n"))
            sheet.set_row(row, _LINE * height + 4)
        row += 2
