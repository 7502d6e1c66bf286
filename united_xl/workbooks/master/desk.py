"""The Desk tab: where the league stands, what waits for the GM, and his buttons."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence

from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from united_xl.model.chronicle import Chronicle
from united_xl.model.club import COMPUTER
from united_xl.model.correspondence.arrivals import Arrival
from united_xl.reports.chapters import season_is_over
from united_xl.sheets import style
from united_xl.sheets.page import Page
from united_xl.sheets.style import Look
from united_xl.sheets.table import LAST_ROW
from united_xl.sheets.writer import Worksheet, Writer
from united_xl.workbooks.master.agenda import MEND, agenda
from united_xl.workbooks.master.names import DEADLINE, DESK, NEXT_DEADLINE
from united_xl.workbooks.master.places import by_division
from united_xl.workbooks.master.stamp import (
    DESK_BUTTON_ROW,
    DESK_DEADLINE_ROW,
    DESK_INDEX_COLUMN,
    DESK_LABEL_COLUMN,
    DESK_MESSAGE_ROW,
)
from united_xl.workbooks.master.view import Block, Button, MasterView, Shown
from united_xl.workbooks.master.waiting import described_entries, in_force

_LEFT = DESK_LABEL_COLUMN
_VALUES = _LEFT + 1
_ORDERS_COLUMN = _LEFT + 3
_AGENDA_COLUMN = _LEFT + 5
_FACTS_ROW = DESK_DEADLINE_ROW - 2
_TALLY_ROW = DESK_DEADLINE_ROW + 2
_CLUBS_ROW = _TALLY_ROW + 2
_WIDTHS = (17, 2, 26, 26, 9, 12, 2, 74)
_LINE = 84  # characters that fit the agenda's column
_LONGEST_MESSAGE = 2000

_NO_MANAGER = "No manager"
_DECIDE = "Needs your decision"
_WAITING = "Your entries, waiting for Run or Refresh"
_IN_FORCE = "Laid down for this session"
_BULLET, _INDENT = "•  ", "    "

_COMMANDS = (
    "This master has no buttons. Save and close it, then type: "
    "united-xl check, run, undo or refresh, followed by the league's folder."
)
_DEADLINE_HINTS = {
    DEADLINE: "For the coming session. A date such as 2027-01-08 20:00 is enforced; other words "
    "are only a label. Refresh puts it on the forms.",
    NEXT_DEADLINE: "For the session after. Run puts it on the forms that it writes. Leave it "
    "empty to follow the setting days_between_sessions.",
}
_TEXT: Look = style.TEXT | {"align": "left", "valign": "vcenter"}


def blocks(view: MasterView) -> list[Block]:
    """All the Desk's values but the deadlines."""
    league = view.chronicle.league
    clubs = _clubs(view)
    facts: list[list[Shown]] = [["Season", league.season], ["Session", league.session]]
    return [
        Block(DESK, 0, _LEFT, [[league.name]], grows=False),
        Block(DESK, 0, _AGENDA_COLUMN, [[_stage(view.chronicle)]], grows=False),
        Block(DESK, DESK_MESSAGE_ROW, _LEFT, [[_message(view.message)]], grows=False),
        Block(DESK, _FACTS_ROW, _LEFT, facts, grows=False),
        Block(DESK, DESK_DEADLINE_ROW, _LEFT, [[DEADLINE], [NEXT_DEADLINE]], grows=False),
        Block(DESK, _TALLY_ROW, _LEFT, [["Orders", _tally(clubs)]], grows=False),
        Block(DESK, _CLUBS_ROW, _LEFT, [["Club", "Manager", "Division", "Orders"], *clubs]),
        Block(DESK, _FACTS_ROW, _AGENDA_COLUMN, [[line] for line in _notices(view)]),
    ]


def deadlines(view: MasterView) -> Block:
    coming, following = view.deadlines
    return Block(DESK, DESK_DEADLINE_ROW, _VALUES, [[coming or None], [following or None]], False)


def _stage(chronicle: Chronicle) -> str:
    league = chronicle.league
    if league.is_close_season:
        return f"Coming up: the close season of season {league.season}"
    coming = f"Coming up: session {league.session} of {league.last_session}"
    if season_is_over(chronicle):
        return f"{coming}. The results are still those of season {chronicle.season.season}."
    return coming


def _message(text: str) -> str | None:
    return (f"{text[:_LONGEST_MESSAGE]}…" if len(text) > _LONGEST_MESSAGE else text) or None


def _clubs(view: MasterView) -> list[list[Shown]]:
    """A row for each club, with those whose orders need attention first."""
    rows: dict[str, list[list[Shown]]] = {state: [] for state in (*Arrival, _NO_MANAGER, COMPUTER)}
    for club in by_division(view.chronicle.league):
        state = view.inbox.get(club.name, Arrival.MISSING).value
        if state == Arrival.MISSING and not club.manager:
            state = COMPUTER if club.computer else _NO_MANAGER
        rows[state].append([club.name, club.managed_by or None, club.division, state])
    return [row for group in rows.values() for row in group]


def _tally(clubs: Sequence[Sequence[Shown]]) -> str:
    states = Counter(row[-1] for row in clubs)
    order = (Arrival.IN, Arrival.FAULTY, Arrival.MISSING)
    tally = ", ".join(f"{states[state]} {state.lower()}" for state in order)
    return f"{tally}, {states[COMPUTER]} by the computer" if states[COMPUTER] else tally


def _notices(view: MasterView) -> list[str | None]:
    """The agenda, a row a line: a wrapped cell would stretch the list of clubs beside it."""
    league = view.chronicle.league
    sections = {
        _DECIDE: [matter.text for matter in agenda(view)] or ["Nothing."],
        _WAITING: described_entries(view.pending, league),
        _IN_FORCE: in_force(league),
    }
    lines: list[str | None] = []
    for heading, sentences in sections.items():
        if sentences:
            lines += [heading, *(line for text in sentences for line in _bulleted(text)), None]
    return lines[:-1]


def _bulleted(text: str) -> list[str]:
    return textwrap.wrap(text, _LINE, initial_indent=_BULLET, subsequent_indent=_INDENT)


def write_desk(
    writer: Writer,
    values: Sequence[Block],
    index: Mapping[str, Sequence[str]],
    buttons: Sequence[Button],
) -> Worksheet:
    """`index` has the names of the other tabs, under their headings."""
    page = Page(writer, DESK, landscape=True)
    sheet = page.sheet
    for column, width in enumerate(_WIDTHS):
        sheet.set_column(column, column, width, writer.format(_look(LAST_ROW, column)))
    for row, height in enumerate((28, 34, 77, 6)):
        sheet.set_row(row, height)
    box = _look(DESK_MESSAGE_ROW, _LEFT)
    page.text(DESK_MESSAGE_ROW, _LEFT, None, box, columns=_AGENDA_COLUMN - _LEFT + 1)
    for row, (label, hint) in enumerate(_DEADLINE_HINTS.items(), DESK_DEADLINE_ROW):
        page.text(row, _VALUES, None, _look(row, _VALUES), columns=_ORDERS_COLUMN - _VALUES + 1)
        page.hint(row, _VALUES, label, hint)
    for block in values:
        for row, line in enumerate(block.rows, block.row):
            for column, value in enumerate(line, block.column):
                page.text(row, column, value, _look(row, column))
    _write_buttons(page, buttons)
    _write_index(page, index)
    _write_marks(page)
    page.name("desk_message", DESK_MESSAGE_ROW, _LEFT)
    sheet.freeze_panes(_FACTS_ROW, 0)
    sheet.set_zoom(90)  # so that the decisions fit a screen of 1366 pixels
    sheet.ignore_errors({"number_stored_as_text": "A1:H20"})
    return sheet


def _look(row: int, column: int) -> Look:
    """A cell's look depends only on its place, so it suits values that Excel writes later."""
    if row == 0:
        return _TEXT | (style.SUBTITLE if column == _AGENDA_COLUMN else style.TITLE)
    if column == _AGENDA_COLUMN or row >= _CLUBS_ROW:
        look = _TEXT | ({"align": "center"} if _VALUES < column <= _ORDERS_COLUMN else {})
        look |= {"num_format": "0"} if column == _VALUES + 1 else {}
        return look | style.HEADING if row == _CLUBS_ROW and column <= _ORDERS_COLUMN else look
    if row == DESK_MESSAGE_ROW:
        box = {"bg_color": "#F3F7F4", "border": 1, "border_color": style.RULE}
        return _TEXT | box | {"text_wrap": True, "valign": "top", "indent": 1}
    if column == _LEFT:
        return _TEXT | {"font_color": style.MUTED}
    if row < DESK_DEADLINE_ROW:
        return _TEXT | {"bold": True, "num_format": "0"}
    return _TEXT | {"bold": True} | (style.INPUT if DESK_DEADLINE_ROW <= row < _TALLY_ROW else {})


def _write_buttons(page: Page, buttons: Sequence[Button]) -> None:
    if not buttons:
        page.text(DESK_BUTTON_ROW, _LEFT, _COMMANDS, _TEXT, style.HINT)
    for number, button in enumerate(buttons):
        box = {"width": 124, "height": 34, "x_offset": 134 * number, "y_offset": 5}
        words = {"macro": button.macro, "caption": button.caption, "description": button.caption}
        page.sheet.insert_button(DESK_BUTTON_ROW, _LEFT, box | words)


def _write_index(page: Page, index: Mapping[str, Sequence[str]]) -> None:
    row = _FACTS_ROW
    link = page.writer.format(_TEXT, font_color="#1D4E89", underline=1, indent=1)
    for heading, tabs in index.items():
        page.text(row, DESK_INDEX_COLUMN, heading, _TEXT, style.GOOD, {"bold": True})
        for line, tab in enumerate(tabs, row + 1):
            target = f"internal:{quote_sheetname(tab)}!A1"
            page.sheet.write_url(line, DESK_INDEX_COLUMN, target, link, tab)
        row += len(tabs) + 1


def _write_marks(page: Page) -> None:
    heading = {key: style.HEADING[key] for key in ("bold", "font_color", "bg_color")}
    states = {Arrival.FAULTY: style.BAD, Arrival.MISSING: style.CAUTION, Arrival.IN: style.GOOD}
    marks = [
        *((_CLUBS_ROW + 1, _ORDERS_COLUMN, word, look) for word, look in states.items()),
        *((_FACTS_ROW, _AGENDA_COLUMN, word, heading) for word in (_DECIDE, _WAITING, _IN_FORCE)),
        (_FACTS_ROW, _AGENDA_COLUMN, f"{_BULLET}{MEND} ", style.BAD),
    ]
    for row, column, word, look in marks:
        condition = f'LEFT({xl_rowcol_to_cell(row, column)},{len(word)})="{word}"'
        page.colour(row, column, condition, look, rows=LAST_ROW - row + 1)
