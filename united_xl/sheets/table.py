"""A sheet that holds one table under a heading row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product

from xlsxwriter.utility import xl_col_to_name

from united_xl.sheets import style
from united_xl.sheets.masthead import (
    SCREEN,
    Heading,
    Masthead,
    draw_help_beside,
    help_fits_beside,
    pixels,
    zoom_to_fit,
)
from united_xl.sheets.page import Page
from united_xl.sheets.style import Look
from united_xl.sheets.wrapping import line_count, row_height
from united_xl.sheets.writer import Plain, Worksheet, Writer, put

LAST_ROW = 1_048_575

_WIDEST = 70
_PORTRAIT = 115  # characters that still read well across an upright page
_DIVIDER: Look = {"top": 1, "top_color": "#6F9A80"}
# These are whole columns' formats, as LibreOffice saves the lines of a mark in black.
_RULED: Look = {"top": 1, "top_color": style.HAIRLINE}
_BOXED: Look = {"border": 1, "border_color": "#E6E4D8"}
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
    look: Look = field(default_factory=dict, hash=False)  # more for all its cells
    follows_input: bool = False  # worked out from its row's input, so it may be emptied with it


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
    groups: Sequence[str] = ()  # headings, outermost first: a line is ruled where one changes
    bands: str = ""  # a formula like a mark's: these rows are tinted, behind any mark
    ruled: bool = True  # under a masthead: a faint line between all rows
    filters: bool = False
    frozen_columns: int = 0
    about: str = ""  # a line under the title: what a row is, and when there are none
    help: str = ""  # in a box beside the table, or where there is no room under the title


def write_table(writer: Writer, table: Table, *, home: str = "") -> Worksheet:
    """Add the table as a sheet. Rows written into it later take the same look.

    In a workbook that has a `home` sheet, it gets a masthead with its title and a link there.
    """
    widths = _widths_on_screen(table) if home else _widths(table)
    page = Page(writer, table.name, landscape=sum(widths) > _PORTRAIT or bool(table.help))
    sheet = page.sheet
    for index, column in enumerate(table.columns):
        look = _look(column)
        if home and table.ruled:
            look |= _BOXED if column.is_input else _RULED
        sheet.set_column(index, index, widths[index], writer.format(look))
        _write_cells(page, table, index, look)
        if column.is_input and (table.input_rows or table.rows or table.spare_rows):
            last_row = LAST_ROW if table.input_rows else len(table.rows) + table.spare_rows
            guide_input(sheet, column, index, 1, last_row)
    _write_marks(page, table, titled=bool(home))
    if table.filters:
        sheet.autofilter(0, 0, LAST_ROW, len(table.columns) - 1)
    across = sum(map(pixels, widths))
    help_above = table.help if home and not help_fits_beside(across) else ""
    if home:
        _write_masthead(page, table, widths, Masthead(table.name, table.about, home, help_above))
        sheet.set_zoom(zoom_to_fit(across))
    else:
        _write_headings(page, table)
    if table.help and not help_above:
        draw_help_beside(sheet, table.help, len(table.columns), across)
    _fit_rows(sheet, table, widths)
    sheet.freeze_panes(1, table.frozen_columns)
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


def _write_cells(page: Page, table: Table, index: int, look: Look) -> None:
    column, sheet = table.columns[index], page.sheet
    painted = column.is_input and not table.input_rows
    cell = page.writer.format(look, style.INPUT if painted else {})
    for row, values in enumerate(table.rows, 1):
        if painted or values[index] not in (None, ""):
            put(sheet, row, index, values[index], cell)
    for spare in range(table.spare_rows if painted else 0):
        put(sheet, len(table.rows) + 1 + spare, index, None, cell)


def _write_headings(page: Page, table: Table) -> None:
    above_arrow = {"valign": "top"} if table.filters else {}
    for index, column in enumerate(table.columns):
        page.text(0, index, column.heading, _look(column), style.HEADING, above_arrow)
    page.sheet.set_row(0, row_height(2, 2) if table.filters else row_height(1, 5))
    page.sheet.repeat_rows(0)


def _write_masthead(page: Page, table: Table, widths: Sequence[int], masthead: Masthead) -> None:
    """One tall row, with the headings at its foot.

    It is not repeated on each printed page: if any one sheet asks for that, LibreOffice draws
    page breaks across all of them, and in the wrong places.
    """
    lines = 1
    for index, (column, width) in enumerate(zip(table.columns, widths, strict=True)):
        heading = Heading(column.heading, table.filters)
        page.text(0, index, column.heading, heading.look(_look(column), width))
        lines = max(lines, heading.lines(width))
    page.sheet.set_row(0, masthead.row_height(lines), page.writer.format({"bg_color": style.PAPER}))
    # An input cell would open its hint over the table.
    start = next((at for at, c in enumerate(table.columns) if not c.is_input), len(widths))
    page.sheet.set_selection(1, start, 1, start)
    masthead.draw(page.sheet)


def _look(column: Column) -> Look:
    look: Look = {"valign": "top", "bold": column.bold}
    if column.number:
        look |= {"num_format": column.number, "align": "right"}
    else:
        look |= style.TEXT | {"align": "left", "indent": 1, "text_wrap": column.wrap}
    if column.centred:
        look |= {"align": "center", "indent": 0}
    return look | column.look


def _widths(table: Table) -> list[int]:
    return [
        max(column.width, min(column.widest, max(_longest(table, at), len(column.heading)) + 3))
        for at, column in enumerate(table.columns)
    ]


def _widths_on_screen(table: Table) -> list[int]:
    """With space around each heading if the screen has room for that, and else tight."""
    roomy, tight = [], []
    for at, column in enumerate(table.columns):
        values = min(column.widest, _longest(table, at) + (1 if column.centred else 2))
        heading, width = Heading(column.heading, table.filters), max(column.width, values)
        roomy.append(max(width, heading.roomy_width))
        tight.append(heading.widened(width))
    across = sum(map(pixels, roomy))
    return roomy if (help_fits_beside(across) if table.help else across <= SCREEN) else tight


def _longest(table: Table, index: int) -> int:
    values = {row[index] for row in table.rows} - {None}
    return max((len(f"{v:.2f}" if isinstance(v, float) else str(v)) for v in values), default=0)


def _fit_rows(sheet: Worksheet, table: Table, widths: Sequence[int]) -> None:
    wrapped = [(at, widths[at] - 2) for at, column in enumerate(table.columns) if column.wrap]
    for row, values in enumerate(table.rows if wrapped else (), 1):
        lines = max(line_count(str(values[at] or ""), room) for at, room in wrapped)
        if lines > 1:
            sheet.set_row(row, row_height(lines))


def _write_marks(page: Page, table: Table, *, titled: bool) -> None:
    """LibreOffice applies one rule a cell, so ranges never overlap and the first match wins."""
    first = 0
    for layers, run in groupby(_layers(table, column, titled=titled) for column in table.columns):
        columns = len(list(run))
        for mark in _combined(layers):
            page.colour(1, first, mark.formula.removeprefix("="), mark.look, LAST_ROW, columns)
        first += columns


def _layers(table: Table, column: Column, *, titled: bool) -> list[list[Mark]]:
    """From the back to the front. In each, the first mark that holds is used."""
    marks = [*column.marks, *table.marks]
    takes_input = column.is_input and bool(table.input_rows)
    if takes_input:
        look = {"bg_color": style.INPUT["bg_color"]} if titled and table.ruled else _INPUT_COLOURS
        marks = [*column.marks, Mark(table.input_rows, look)]
    bands = [Mark(table.bands, {"bg_color": style.PAPER})] if table.bands else []
    lines = [Mark(f"={_changes(table, table.groups)}", _DIVIDER)] if table.groups else []
    return [bands, _repeats(table, column) if titled and not takes_input else [], marks, lines]


def _repeats(table: Table, column: Column) -> list[Mark]:
    """A group's name stands out in its first row, and fades in the others."""
    if column.heading not in table.groups:
        return []
    outer = table.groups[: table.groups.index(column.heading) + 1]
    starts = _changes(table, outer)
    fades = Mark(f"=NOT({starts})", {"font_color": style.FAINT})
    return [fades, Mark(f"={starts}", {"bold": True})] if len(outer) == 1 else [fades]


def _changes(table: Table, headings: Sequence[str]) -> str:
    letters = [xl_col_to_name(i) for i, c in enumerate(table.columns) if c.heading in headings]
    return f"OR({','.join(f'${letter}2<>${letter}1' for letter in letters)})"


def _combined(layers: Sequence[Sequence[Mark]]) -> Iterator[Mark]:
    """A mark for each way in which the layers can hold together, the fullest first."""
    for choice in product(*([*layer, None] for layer in layers)):
        marks = [mark for mark in choice if mark]
        if len(marks) == 1:
            yield marks[0]
        elif marks:
            look = {key: value for mark in marks for key, value in mark.look.items()}
            yield Mark(f"=AND({','.join(mark.formula[1:] for mark in marks)})", look)
