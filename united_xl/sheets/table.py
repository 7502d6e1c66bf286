"""A sheet that holds one table under a heading row."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from xlsxwriter.utility import xl_col_to_name

from united_xl.sheets import style
from united_xl.sheets.page import Page
from united_xl.sheets.style import Look
from united_xl.sheets.wrapping import line_count, row_height
from united_xl.sheets.writer import Plain, Worksheet, Writer, put

LAST_ROW = 1_048_575

_WIDEST = 70
_PORTRAIT = 115  # characters that still read well across an upright page
_HELP_LINE = 40  # characters that surely fit across the help box
_DIVIDER: Look = {"top": 1, "top_color": style.PITCH}
_INPUT_COLOURS: Look = {key: style.INPUT[key] for key in ("bg_color", "border", "border_color")}


@dataclass(frozen=True, slots=True)
class Mark:
    """Colours the rows for which a formula holds. It is written for the first row: =$K2="Up"."""

    formula: str
    look: Look


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    number: str = ""  # an Excel number format such as 0 or 0.0%; empty for text
    width: int = 0  # at least this many characters; it grows to fit the rows
    is_input: bool = False
    choices: Sequence[str] | str = ()  # a dropdown's values, or a reference such as =Clubs!$A:$A
    hint: str = ""  # shown when an input cell is selected
    wrap: bool = False
    widest: int = _WIDEST  # it grows no further
    centred: bool = False
    bold: bool = False
    strict: bool = True  # whether the dropdown refuses other values
    marks: Sequence[Mark] = ()  # for this column alone; they go before the table's


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Plain]] = ()
    marks: Sequence[Mark] = ()  # the first that holds is used
    spare_rows: int = 0  # empty rows of input cells under the filled ones
    # For a table whose rows are replaced in place, instead of `spare_rows`: a formula like a
    # mark's that says which rows take input. Its dropdowns then reach to the foot of the sheet.
    input_rows: str = ""
    groups: Sequence[str] = ()  # headings: a line is ruled where one of these columns changes
    filters: bool = False
    frozen_columns: int = 0
    about: str = ""  # a line under the title: what a row is, and when there are none
    help: str = ""  # shown in a box beside the table, which is no part of its values


def write_table(writer: Writer, table: Table) -> Worksheet:
    """Add the table as a sheet. Rows written into it later take the same look."""
    widths = [_width(table, index) for index in range(len(table.columns))]
    page = Page(writer, table.name, landscape=sum(widths) > _PORTRAIT or bool(table.help))
    sheet = page.sheet
    for index, column in enumerate(table.columns):
        _write_column(writer, sheet, table, index, widths[index])
        if column.is_input and (table.input_rows or table.rows or table.spare_rows):
            last_row = LAST_ROW if table.input_rows else len(table.rows) + table.spare_rows
            guide_input(sheet, column, index, 1, last_row)
    _write_marks(page, table)
    if table.filters:
        sheet.autofilter(0, 0, LAST_ROW, len(table.columns) - 1)
    if table.help:
        _write_help(sheet, table)
    _fit_rows(sheet, table, widths)
    sheet.freeze_panes(1, table.frozen_columns)
    sheet.repeat_rows(0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return sheet


def guide_input(sheet: Worksheet, column: Column, index: int, first: int, last: int) -> None:
    """Give these rows of a column its dropdown and its hint."""
    rule: Look = {"validate": "any"}
    if column.choices:
        source = column.choices if isinstance(column.choices, str) else list(column.choices)
        rule = {"validate": "list", "source": source, "show_error": column.strict}
    if column.hint:
        rule |= {"input_title": column.heading[:32], "input_message": column.hint}
    if column.choices or column.hint:
        sheet.data_validation(first, index, last, index, rule)


def _write_column(writer: Writer, sheet: Worksheet, table: Table, index: int, width: int) -> None:
    column = table.columns[index]
    look = _look(column)
    sheet.set_column(index, index, width, writer.format(look))
    above_arrow = {"valign": "top"} if table.filters else {}
    put(sheet, 0, index, column.heading, writer.format(look, style.HEADING, above_arrow))
    painted = column.is_input and not table.input_rows
    cell = writer.format(look, style.INPUT if painted else {})
    for row, values in enumerate(table.rows, 1):
        if painted or values[index] not in (None, ""):
            put(sheet, row, index, values[index], cell)
    for spare in range(table.spare_rows if painted else 0):
        put(sheet, len(table.rows) + 1 + spare, index, None, cell)


def _look(column: Column) -> Look:
    look: Look = {"valign": "top", "bold": column.bold}
    if column.number:
        look |= {"num_format": column.number, "align": "right"}
    else:
        look |= style.TEXT | {"align": "left", "indent": 1, "text_wrap": column.wrap}
    return look | {"align": "center", "indent": 0} if column.centred else look


def _width(table: Table, index: int) -> int:
    column = table.columns[index]
    values = {row[index] for row in table.rows} - {None}
    longest = max((len(f"{v:.2f}" if isinstance(v, float) else str(v)) for v in values), default=0)
    return max(column.width, min(column.widest, max(longest, len(column.heading)) + 3))


def _fit_rows(sheet: Worksheet, table: Table, widths: Sequence[int]) -> None:
    sheet.set_row(0, row_height(2, 2) if table.filters else row_height(1, 5))
    wrapped = [(at, widths[at] - 2) for at, column in enumerate(table.columns) if column.wrap]
    for row, values in enumerate(table.rows if wrapped else (), 1):
        lines = max(line_count(str(values[at] or ""), room) for at, room in wrapped)
        if lines > 1:
            sheet.set_row(row, row_height(lines))


def _write_marks(page: Page, table: Table) -> None:
    """LibreOffice applies one rule a cell, so ranges never overlap and the first match wins."""
    first = 0
    for marks, run in groupby(_marks(table, column) for column in table.columns):
        columns = len(list(run))
        for mark in marks:
            page.colour(1, first, mark.formula.removeprefix("="), mark.look, LAST_ROW, columns)
        first += columns


def _marks(table: Table, column: Column) -> list[Mark]:
    marks = [*column.marks, *table.marks]
    if column.is_input and table.input_rows:
        marks = [*column.marks, Mark(table.input_rows, _INPUT_COLOURS)]
    if not table.groups:
        return marks
    letters = [xl_col_to_name(i) for i, c in enumerate(table.columns) if c.heading in table.groups]
    changes = f"OR({','.join(f'${letter}2<>${letter}1' for letter in letters)})"
    ruled = [Mark(f"=AND({changes},{m.formula[1:]})", m.look | _DIVIDER) for m in marks]
    return [*ruled, Mark(f"={changes}", _DIVIDER), *marks]


def _write_help(sheet: Worksheet, table: Table) -> None:
    box = {
        "width": 280,
        "height": 17 * line_count(table.help, _HELP_LINE) + 14,
        "x_offset": 14,
        "y_offset": 8,
        "object_position": 3,  # stays put when rows are deleted
        "font": {"size": 10, "color": style.INK},
        "fill": {"color": "#F3F7F4"},
        "line": {"color": style.RULE},
    }
    sheet.insert_textbox(1, len(table.columns), table.help, box)
