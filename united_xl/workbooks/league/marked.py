"""A copy of the GM's league workbook with its faults marked, which he can mend and give back.

It is written from the values alone, each in its own cell, so it is the same for every file format.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, time

from xlsxwriter.utility import quote_sheetname, xl_cell_to_rowcol

from united_xl.model.dice import digest
from united_xl.model.findings import Finding
from united_xl.model.names import unique_name
from united_xl.sheets import cells, style
from united_xl.sheets.grid import (
    Book,
    Grid,
    Padded,
    Percentage,
    Unreadable,
    Value,
    address,
    label_key,
)
from united_xl.sheets.headings import labelled
from united_xl.sheets.page import Page
from united_xl.sheets.style import Look
from united_xl.sheets.table import Column, Table, write_table
from united_xl.sheets.writer import Writer, put, writing
from united_xl.workbooks.league import layout

_MADE_FROM = "Made from"
_COLUMNS = (
    Column("Sheet"),
    Column("Cell"),
    Column("Fault", width=70, wrap=True),
    Column("What to do", width=36, widest=36, wrap=True),
)
_ADVICE = (
    "This is a copy of your workbook's values. Each faulty cell is red, with a note.\n\n"
    "Mend it here, save, and try again. The red stays, and does no harm."
)
_HEADINGS = {
    label_key(heading)
    for heading in ("Key", "Value", *(f.heading for s in layout.SHEETS for f in s.fields))
}
_LONGEST_SHEET_NAME, _WIDEST = 31, 60


def marked_copy(book: Book, findings: Sequence[Finding], review: Table | None = None) -> bytes:
    """Raises Unusable if a sheet cannot be read, as the copy would lose it."""
    ours = {label_key(layout.TO_MEND), *([label_key(review.name)] if review else [])}
    grids = [grid for grid in book.grids() if label_key(grid.sheet) not in ours]
    names = _sheet_names([grid.sheet for grid in grids])
    notes: dict[tuple[str | None, str | None], list[str]] = defaultdict(list)
    for finding in findings:
        if finding.place.file == book.file:
            said = f"{finding.message} {finding.action}".rstrip()
            notes[finding.place.sheet, finding.place.cell].append(said)
    with writing("Marked league workbook") as writer:
        _write_list(writer, book, findings, names | {layout.SQUAD_SHEETS: layout.SQUAD_SHEETS})
        if review:
            sheet = write_table(writer, review)
            if all(finding.place.sheet == review.name for finding in findings):
                sheet.activate()
        for grid in grids:
            own = {cell: said for (sheet, cell), said in notes.items() if sheet == grid.sheet}
            _write_grid(writer, names[grid.sheet], grid, own)
    return writer.data


def fingerprint(book: Book) -> str:
    """The same for two workbooks with the same values. Raises Unusable."""
    values = (
        f"{grid.sheet}!{address(row, column)}={value!r}"
        for grid in book.grids()
        for row, line in enumerate(grid.rows)
        for column, value in enumerate(line)
        if not cells.is_blank(value)
    )
    return f"W{digest('', *values).hex()[:10]}"


def made_from(book: Book) -> list[str]:
    """Of a marked copy, the fingerprints of the workbooks that it descends from."""
    grid = book.sheet(layout.TO_MEND)
    cell = labelled(grid, _MADE_FROM, findings=[]) if grid else None
    return cell.get(cells.text, "").split() if cell else []


def _sheet_names(names: Sequence[str]) -> dict[str, str]:
    """Other formats allow names that an .xlsx does not."""
    safe: dict[str, str] = {}
    for name in names:
        plain = re.sub(r"[\[\]:*?/\\]", " ", name)[:_LONGEST_SHEET_NAME].strip("' ") or "Sheet"
        is_taken = plain.lower() in (other.lower() for other in safe.values())
        safe[name] = unique_name(plain[:-4] or plain, safe.values()) if is_taken else plain
    return safe


def _write_list(
    writer: Writer, book: Book, findings: Sequence[Finding], names: Mapping[str, str]
) -> None:
    rows = [
        (
            finding.place.sheet if finding.place.file in (book.file, None) else finding.place.file,
            finding.place.cell,
            f"{finding.message} (Rule {finding.rule}.)" if finding.rule else finding.message,
            finding.action,
        )
        for finding in findings
    ]
    sheet = write_table(writer, Table(layout.TO_MEND, _COLUMNS, rows, help=_ADVICE))
    link = writer.format({"font_color": "#0B57A4", "underline": 1, "valign": "top", "indent": 1})
    for row, place in enumerate((finding.place for finding in findings), 1):
        if place.file in (book.file, None) and place.sheet and place.sheet in names and place.cell:
            target = f"internal:{quote_sheetname(names[place.sheet])}!{place.cell}"
            sheet.write_url(row, 1, target, link, place.cell)
    small = writer.format(style.HINT, font_size=8)
    put(sheet, len(rows) + 2, 1, _MADE_FROM, small)
    put(sheet, len(rows) + 2, 2, " ".join([*made_from(book), fingerprint(book)]), small)


def _write_grid(
    writer: Writer, name: str, grid: Grid, notes: Mapping[str | None, list[str]]
) -> None:
    columns = max(map(len, grid.rows), default=0)
    page = Page(writer, name, landscape=True)
    page.sheet.hide_gridlines(1)
    for column in range(columns):
        texts = [value for line in grid.rows for value in line[column : column + 1]]
        width = max((len(text) for text in texts if isinstance(text, str)), default=0)
        # What is typed under names stays text, be it 007 or 12-7.
        is_text = sum(isinstance(text, str) for text in texts) > 1
        look = writer.format(style.TEXT if is_text else {})
        page.sheet.set_column(column, column, min(max(width + 3, 10), _WIDEST), look)
    for row, line in enumerate(grid.rows):
        is_heading = sum(isinstance(v, str) and label_key(v) in _HEADINGS for v in line) > 1
        for column, value in enumerate(line):
            if value is not None:
                _write_value(page, row, column, value, style.HEADING if is_heading else {})
    for cell, said in notes.items():
        page.sheet.set_tab_color(style.BAD["font_color"])
        if cell:
            row, column = xl_cell_to_rowcol(cell)
            _write_value(page, row, column, grid.at(row, column), style.BAD | {"border": 1})
            page.sheet.write_comment(row, column, "\n".join(said), {"x_scale": 2.5, "y_scale": 1.3})


def _write_value(page: Page, row: int, column: int, value: Value, look: Look) -> None:
    """So that it reads back as the same value, and a faulty one as faulty."""
    if isinstance(value, Unreadable):
        page.formula(row, column, "=NA()", "#N/A", look)
    elif isinstance(value, date | time):
        shown = "hh:mm" if isinstance(value, time) else "yyyy-mm-dd hh:mm"
        page.sheet.write_datetime(row, column, value, page.writer.format(look, num_format=shown))
    elif isinstance(value, bool):
        page.sheet.write_boolean(row, column, value, page.writer.format(look))
    elif isinstance(value, Percentage):
        page.text(row, column, value, look, {"num_format": "0.00%"})
    elif isinstance(value, Padded):
        page.text(row, column, value.shown, look, style.TEXT)
    else:
        page.text(row, column, value, look, style.TEXT if isinstance(value, str) else {})
