"""How the Desk looks. Only a new file is drawn, so the looks must suit any later values."""

from collections.abc import Mapping, Sequence

from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from united_xl.model.correspondence.arrivals import Arrival
from united_xl.sheets import style
from united_xl.sheets.page import EMPTY_TEXT, Page
from united_xl.sheets.style import Look
from united_xl.sheets.table import LAST_ROW
from united_xl.sheets.writer import Worksheet, Writer
from united_xl.workbooks.master import desk, links
from united_xl.workbooks.master import desk_layout as at
from united_xl.workbooks.master.agenda import MEND
from united_xl.workbooks.master.names import DEADLINE, DESK, NEXT_DEADLINE
from united_xl.workbooks.master.view import Block, Button

_ZOOM = 90  # at which these widths fit a screen of 1366 pixels
_WIDTHS = (0.5, 0.5, 21, 17, 8, 11, 1.5, 61, 13, 1, 11.5, 11.5, 13)
_HEIGHTS = {at.TITLE_ROW: 27, at.BUTTON_ROW: 34, at.STEP_ROW: 38, at.FACTS_ROW: 22}
_WHOLE_WIDTH = at.INDEX_COLUMNS.stop - at.LABEL_COLUMN

_NO_BUTTONS = (
    "This master has no buttons. Save and close it, and use the Start menu: Start.cmd, "
    "Start.command or united-xl start. Refresh brings this Desk up to date.\n"
    "Or type united-xl check, run, undo or refresh, followed by the league's folder."
)
_DEADLINE_HINTS = {
    DEADLINE: "For the coming session. A date such as 2027-01-08 20:00 is enforced; other words "
    "are only a label. Refresh puts it on the forms.",
    NEXT_DEADLINE: "For the session after. Run puts it on the forms that it writes. Leave it "
    "empty to follow the setting days_between_sessions.",
}
_LINK_HINT = (
    "To follow a link in LibreOffice",
    "Hold Ctrl and click.",
)  # shows after a plain click
_TEXT: Look = style.TEXT | {"align": "left", "valign": "vcenter"}
_LINK: Look = {"font_color": "#1D4E89", "valign": "vcenter"}
_STEP: Look = style.HEADING | {"font_size": 13, "text_wrap": True, "indent": 1}
_SECTION: Look = {"bold": True, "font_color": style.PITCH, "bottom": 1, "bottom_color": style.PITCH}


def write_desk(
    writer: Writer,
    values: desk.Desk,
    deadlines: Block,
    index: Mapping[str, Sequence[str]],
    buttons: Sequence[Button],
) -> Worksheet:
    """`index` has the names of the other tabs, under their headings."""
    page = Page(writer, DESK, landscape=True)
    sheet = page.sheet
    for column, width in enumerate(_WIDTHS):
        sheet.set_column(column, column, width, writer.format(_look(LAST_ROW, column)))
    for row, height in (_HEIGHTS | {at.MESSAGE_ROW: at.message_height(values.message)}).items():
        sheet.set_row(row, height)
    _merge(page)
    for block in (*values.blocks, deadlines):
        for row, line in enumerate(block.rows, block.row):
            for column, value in enumerate(line, block.column):
                page.text(row, column, value, _look(row, column))
    _write_buttons(page, buttons)
    _write_links(page, values.links)
    _write_index(page, index)
    _write_marks(page)
    page.name("desk_message", at.MESSAGE_ROW, at.LABEL_COLUMN)
    page.name("desk_next", at.STEP_ROW, at.LABEL_COLUMN)
    sheet.freeze_panes(at.FACTS_ROW, 0)
    sheet.set_zoom(_ZOOM)
    sheet.ignore_errors({"number_stored_as_text": "A1:H20"})
    return sheet


def _merge(page: Page) -> None:
    def across(row: int, first: int, last: int) -> None:
        page.text(row, first, None, _look(row, first), columns=last - first + 1)

    across(at.MESSAGE_ROW, at.LABEL_COLUMN, at.INDEX_COLUMNS[-1])
    across(at.STEP_ROW, at.LABEL_COLUMN, at.AGENDA_COLUMN)
    across(at.STEP_ROW, at.LINK_COLUMN + 1, at.INDEX_COLUMNS[-1])
    across(at.TALLY_ROW, at.VALUE_COLUMN, at.ORDERS_COLUMN)
    for row, (label, hint) in enumerate(_DEADLINE_HINTS.items(), at.DEADLINE_ROW):
        across(row, at.VALUE_COLUMN, at.ORDERS_COLUMN)
        page.hint(row, at.VALUE_COLUMN, label, hint)


def _look(row: int, column: int) -> Look:
    """A cell's look depends only on its place, so it suits values that Excel writes later."""
    if row == at.TITLE_ROW:
        return _TEXT | (style.SUBTITLE if column == at.AGENDA_COLUMN else style.TITLE)
    if row == at.MESSAGE_ROW:
        return _TEXT | style.WRAP | {"font_color": style.INK}
    if row == at.STEP_ROW:
        return _TEXT | _STEP
    foot = {"valign": "bottom"} if row == at.FACTS_ROW else {}
    if column >= at.AGENDA_COLUMN:
        return _TEXT | foot
    if row >= at.CLUBS_ROW:
        look = _TEXT | {"shrink": True}
        look |= {"align": "center"} if column in (at.DIVISION_COLUMN, at.ORDERS_COLUMN) else {}
        look |= {"num_format": "0"} if column == at.DIVISION_COLUMN else {}
        return look | _SECTION if row == at.CLUBS_ROW else look
    if column == at.LABEL_COLUMN:
        return _TEXT | foot | {"font_color": style.MUTED}
    if row < at.DEADLINE_ROW:
        return _TEXT | foot | {"bold": True, "num_format": "0"}
    return _TEXT | {"bold": True, "shrink": True} | (style.INPUT if row < at.TALLY_ROW else {})


def _write_buttons(page: Page, buttons: Sequence[Button]) -> None:
    if not buttons:
        looks = _TEXT, style.HINT, {"text_wrap": True}
        page.text(at.BUTTON_ROW, at.LABEL_COLUMN, _NO_BUTTONS, *looks, columns=_WHOLE_WIDTH)
    for number, button in enumerate(buttons):
        box = {"width": 112, "height": 34, "x_offset": 120 * number, "y_offset": 5}
        words = {"macro": button.macro, "caption": button.caption, "description": button.caption}
        page.sheet.insert_button(at.BUTTON_ROW, at.LABEL_COLUMN, box | words)


def _write_links(page: Page, stored: Sequence[links.Link]) -> None:
    looks = {at.STEP_ROW: style.HEADING | {"underline": 1}}
    for row in range(at.STEP_ROW, links.LINKED_ROWS):
        words = stored[row].words if row < len(stored) else None
        look = looks.get(row, {"underline": 1})
        page.formula(row, at.LINK_COLUMN, links.formula(row), words or EMPTY_TEXT, _LINK, look)
    page.hint(at.STEP_ROW, at.LINK_COLUMN, *_LINK_HINT, rows=links.LINKED_ROWS - at.STEP_ROW)


def _write_index(page: Page, index: Mapping[str, Sequence[str]]) -> None:
    """A column for each section. The last takes those that are left."""
    link = page.writer.format(_TEXT, _LINK, font_size=10, shrink=True)
    rows = dict.fromkeys(at.INDEX_COLUMNS, at.FACTS_ROW)
    for number, (heading, tabs) in enumerate(index.items()):
        column = min(at.INDEX_COLUMNS.start + number, at.INDEX_COLUMNS[-1])
        page.text(rows[column], column, heading, _look(rows[column], column), _SECTION)
        for row, tab in enumerate(tabs, rows[column] + 1):
            page.sheet.write_url(row, column, f"internal:{quote_sheetname(tab)}!A1", link, tab)
        page.hint(rows[column] + 1, column, *_LINK_HINT, rows=len(tabs))
        rows[column] += len(tabs) + 2


def _write_marks(page: Page) -> None:
    def starts(row: int, column: int, words: str) -> str:
        return f'LEFT({xl_rowcol_to_cell(row, column, col_abs=True)},{len(words)})="{words}"'

    row, column = at.CLUBS_ROW + 1, at.ORDERS_COLUMN
    states = {Arrival.FAULTY: style.BAD, Arrival.MISSING: style.CAUTION, Arrival.IN: style.GOOD}
    for state, look in states.items():
        page.colour(row, column, starts(row, column, state), look, LAST_ROW - row + 1)

    tally = xl_rowcol_to_cell(at.TALLY_ROW, at.VALUE_COLUMN)
    for state in (Arrival.MISSING, Arrival.FAULTY):
        has_some = f'ISERROR(FIND(" 0 {state.lower()}",{tally}))'
        page.colour(at.TALLY_ROW, at.VALUE_COLUMN, has_some, states[state])
    page.colour(at.TALLY_ROW, at.VALUE_COLUMN, f'{tally}<>""', style.GOOD)

    row, column = at.FACTS_ROW, at.AGENDA_COLUMN
    notices = dict.fromkeys(desk.HEADINGS, _SECTION) | {f"{desk.BULLET}{MEND} ": style.BAD}
    for words, look in notices.items():
        page.colour(row, column, starts(row, column, words), look, LAST_ROW - row + 1, columns=2)
