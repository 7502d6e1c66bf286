"""What the house workbooks share in writing: the Help sheet and the tables of results."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence

from united_xl.sheets import style
from united_xl.sheets.table import Table, write_table
from united_xl.sheets.writer import Worksheet, Writer, put

_HELP_WIDTH = 95
_WRAPPED_WIDTH = 70
_LINE_HEIGHT = 15


def write_help(writer: Writer, title: str, sections: Mapping[str, Sequence[str]]) -> None:
    sheet = writer.sheet("Help")
    sheet.set_column(0, 0, _HELP_WIDTH)
    put(sheet, 0, 0, title, writer.format(style.TITLE))
    row = 0
    for heading, paragraphs in sections.items():
        row += 2
        put(sheet, row, 0, heading, writer.format(style.SUBTITLE))
        for paragraph in paragraphs:
            row += 1
            sheet.set_row(row, _height(paragraph, _HELP_WIDTH))
            put(sheet, row, 0, paragraph, writer.format(text_wrap=True, valign="top"))


def _height(paragraph: str, width: int) -> int:
    """The row height, in points, that shows wrapped text in so many characters across."""
    return _LINE_HEIGHT * max(1, len(textwrap.wrap(paragraph, width))) + 3


def write_report(writer: Writer, table: Table, *title: str) -> Worksheet:
    """A table of results, with a title at the top of each printed page."""
    sheet = write_table(writer, table)
    for index, column in enumerate(table.columns):
        for row, values in enumerate(table.rows if column.wrap else (), 1):
            sheet.set_row(row, _height(str(values[index]), _WRAPPED_WIDTH))
    words = " · ".join(part[:40] for part in (*title, table.name) if part)
    sheet.set_header(f'&L&14&"-,Bold"{words.replace("&", "&&")[:200].rstrip("&")}')
    sheet.set_margins(0.5, 0.5, 0.9, 0.7)
    return sheet


def written_rolls(totals: Iterable[int]) -> str:
    return " ".join(map(str, totals))


def rolled_by(typed: bool) -> str:
    return "You" if typed else "Seed"
