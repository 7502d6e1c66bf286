"""What the house workbooks share in writing: tables of results, and the words for dice."""

from collections.abc import Iterable

from united_xl.sheets.table import Table, write_table
from united_xl.sheets.writer import Worksheet, Writer


def write_report(writer: Writer, table: Table, *title: str) -> Worksheet:
    """A table of results, with a title at the top of each printed page."""
    sheet = write_table(writer, table)
    words = " · ".join(part[:40] for part in (*title, table.name) if part)
    sheet.set_header(f'&L&14&"-,Bold"{words.replace("&", "&&")[:200].rstrip("&")}')
    sheet.set_margins(0.5, 0.5, 0.9, 0.7)
    return sheet


def written_rolls(totals: Iterable[int]) -> str:
    return " ".join(map(str, totals))


def rolled_by(typed: bool) -> str:
    return "You" if typed else "Seed"
