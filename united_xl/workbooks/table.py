"""A sheet that holds one table under a heading row."""

from collections.abc import Sequence
from dataclasses import dataclass

from united_xl.workbooks import style
from united_xl.workbooks.style import Look, Plain, Worksheet, Writer, put

_WIDEST = 70
_PORTRAIT = 95  # characters that fit across an upright page


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    number: str = ""  # an Excel number format such as 0 or 0.0%; empty for text
    width: int = 0  # at least this many characters; it grows to fit the rows
    is_input: bool = False
    choices: Sequence[str] | str = ()  # a dropdown's values, or a reference such as =Clubs!$A:$A
    hint: str = ""  # shown when an input cell is selected
    wrap: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """Colours the rows for which a formula holds. It is written for the first row: =$K2="Up"."""

    formula: str
    look: Look


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Plain]] = ()
    marks: Sequence[Mark] = ()
    spare_rows: int = 0  # empty rows of input cells under the filled ones


def write_table(writer: Writer, table: Table) -> Worksheet:
    """Add the table as a sheet. Rows written into it later take the same look."""
    widths = [_width(table, index) for index in range(len(table.columns))]
    sheet = writer.sheet(table.name, landscape=sum(widths) > _PORTRAIT)
    last_row = len(table.rows) + table.spare_rows
    for index, column in enumerate(table.columns):
        look = _look(column)
        sheet.set_column(index, index, widths[index], writer.format(look))
        put(sheet, 0, index, column.heading, writer.format(look, style.HEADING))
        cell = writer.format(look, style.INPUT if column.is_input else {})
        for row, values in enumerate(table.rows, 1):
            put(sheet, row, index, values[index], cell)
        if column.is_input and last_row:
            for row in range(len(table.rows) + 1, last_row + 1):
                put(sheet, row, index, None, cell)
            _guide_input(sheet, column, index, last_row)
    for mark in table.marks:
        rule = {"type": "formula", "criteria": mark.formula, "format": writer.format(mark.look)}
        sheet.conditional_format(1, 0, 1_048_575, len(table.columns) - 1, rule)
    sheet.set_row(0, 20)
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return sheet


def _look(column: Column) -> Look:
    if column.number:
        return {"num_format": column.number, "align": "right", "indent": 1, "valign": "top"}
    return style.TEXT | {"align": "left", "valign": "top", "text_wrap": column.wrap}


def _width(table: Table, index: int) -> int:
    column = table.columns[index]
    values = (row[index] for row in table.rows if row[index] is not None)
    longest = max((len(f"{v:.2f}" if isinstance(v, float) else str(v)) for v in values), default=0)
    return max(column.width, min(_WIDEST, max(longest, len(column.heading)) + 3))


def _guide_input(sheet: Worksheet, column: Column, index: int, last_row: int) -> None:
    rule: Look = {"validate": "any"}
    if column.choices:
        source = column.choices if isinstance(column.choices, str) else list(column.choices)
        rule = {"validate": "list", "source": source}
    if column.hint:
        rule |= {"input_title": column.heading[:32], "input_message": column.hint}
    if column.choices or column.hint:
        sheet.data_validation(1, index, last_row, index, rule)
