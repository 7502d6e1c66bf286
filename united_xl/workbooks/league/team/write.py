"""Writing the starting-team sheet: blank, or made out to a club of a running league."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_rowcol_to_cell

from united_xl.model.club import Club
from united_xl.model.notation import OUTFIELD, POSITIONS, SW, Age
from united_xl.model.settings import Settings
from united_xl.rules.founding import starting_points
from united_xl.rules.lineup.balance import KEEPER_LINE
from united_xl.sheets import style
from united_xl.sheets.formulas import Block, Calculation
from united_xl.sheets.page import Page
from united_xl.sheets.style import CELL, CENTRE, Look
from united_xl.sheets.writer import writing
from united_xl.workbooks.league.team import checks, layout, lineups

_WIDTHS = (24, 10, 7, 7, 7, 43, 2, 11, 9, 9, 9)
_BANNER, _LABELS, _HEADINGS, _LINES = 1, 3, 8, 13  # rows
_POINTS, _CHECK, _PANEL = 4, 5, 7  # columns
_LAST = len(_WIDTHS) - 1

_INDENT: Look = {"indent": 1}
_FAULT: Look = _INDENT | {"font_color": style.BAD["font_color"]}
_HINTS = {
    layout.CLUB: "",
    layout.MANAGER: "Your own name.",
    layout.EMAIL: "Where your order forms should go.",
    layout.DIVISION: "Leave it empty, unless the GM gave you one.",
}


_KEY_HINT = "Secret: it proves that the team is yours."


def blank_team(settings: Settings, club: Club | None = None) -> bytes:
    with writing("Starting team") as writer:
        page = Page(writer, layout.SHEET, _WIDTHS, landscape=True)
        _write_top(page, settings, checks.no_players(settings) if club else checks.FIRST_STEP)
        _write_labels(page, club)
        _write_squad(page, settings)
        _write_points(page, settings)
        _write_lines(page, settings)
        _write_notes(page, settings)
        first = (_HEADINGS + 1, 0) if club else (_LABELS, 1)
        page.sheet.set_selection(*first, *first)
        page.sheet.freeze_panes(_BANNER + 1, 0)
        page.sheet.fit_to_pages(1, 1)
        page.protect()
        _write_checks(Page(writer, "Checks"), settings)
    return writer.data


def _write_top(page: Page, settings: Settings, first_step: str) -> None:
    page.text(0, 0, "Your starting team", style.TITLE)
    page.sheet.set_row(0, 24)
    banner: Look = style.BAD | {"bold": True, "text_wrap": True, "valign": "vcenter", "indent": 1}
    page.formula(_BANNER, 0, checks.verdict(settings), first_step, banner, columns=len(_WIDTHS))
    page.name("start_verdict", _BANNER, 0)
    page.sheet.set_row(_BANNER, 34)
    cell = xl_rowcol_to_cell(_BANNER, 0, True, True)
    starts = (
        (f"{checks.READY}:", style.GOOD),
        (checks.READY, style.CAUTION),
        (checks.UNSURE, style.CAUTION),
    )
    for start, look in starts:
        page.colour(_BANNER, 0, f'LEFT({cell},{len(start)})="{start}"', look)


def _write_labels(page: Page, club: Club | None) -> None:
    """What is made out to a club is locked."""
    known = (club.name, club.manager, club.email, str(club.division), club.key) if club else None
    labels = (*layout.LABELS, layout.KEY) if club else layout.LABELS
    hints = {layout.KEY: _KEY_HINT} if club else _HINTS
    for row, label in enumerate(labels, _LABELS):
        page.text(row, 0, label, {"bold": True})
        value, look = (known[row - _LABELS], CELL) if known else (None, style.INPUT)
        page.text(row, 1, value, look, style.TEXT, columns=_POINTS)
        page.text(row, _CHECK, hints.get(label, ""), style.HINT, _INDENT)
        page.name(f"start_{label.lower()}", row, 1)


def _write_squad(page: Page, settings: Settings) -> None:
    first, size = _HEADINGS + 1, settings.team_size
    choices = {layout.POSITION: POSITIONS, layout.AGE: (*starting_points(settings), Age.A)}
    check = xl_rowcol_to_cell(first, _CHECK, col_abs=True)
    for column, heading in enumerate(layout.HEADINGS):
        aligned = CENTRE if column else {}
        page.text(_HEADINGS, column, heading, style.HEADING, aligned)
        for row in range(first, first + size):
            page.text(row, column, None, style.INPUT, aligned or style.TEXT)
        page.name(f"start_{heading.lower()}", first, column, size)
        page.colour(first, column, f'LEFT({check},{len(heading)})="{heading}"', style.BAD, size)
        if heading in choices:
            page.dropdown(first, column, choices[heading], size)
    page.text(_HEADINGS, _POINTS, "Points", style.HEADING, CENTRE)
    page.text(_HEADINGS, _CHECK, "To mend", style.HEADING, _INDENT)
    for n, row in enumerate(range(first, first + size), 1):
        cost = f'IF(INDEX(p_used,{n})=0,"",INDEX(p_cost,{n}))'
        page.formula(row, _POINTS, cost, "", CELL, CENTRE)
        page.formula(row, _CHECK, f"INDEX(p_fault,{n})", "", CELL, _FAULT)
    page.name("start_points", first, _POINTS, size)
    page.name("start_faults", first, _CHECK, size)


def _write_panel_headings(page: Page, row: int, headings: Sequence[str]) -> None:
    for column, heading in enumerate(headings, _PANEL):
        page.text(row, column, heading, style.HEADING, CENTRE if column > _PANEL else {})


def _write_points(page: Page, settings: Settings) -> None:
    budgets = starting_points(settings)
    _write_panel_headings(page, _HEADINGS, ("Points for", "Budget", "Spent", "Left"))
    for row, (age, points) in enumerate(budgets.items(), _HEADINGS + 1):
        page.text(row, _PANEL, f"Age {age}", CELL)
        page.text(row, _PANEL + 1, points, CELL, CENTRE)
        page.formula(row, _PANEL + 2, f"spent_{age}", 0, CELL, CENTRE)
        page.formula(row, _LAST, f"{points}-spent_{age}", points, CELL, CENTRE, {"bold": True})
    page.name("start_spent", _HEADINGS + 1, _PANEL + 2, len(budgets))
    left = xl_rowcol_to_cell(_HEADINGS + 1, _LAST)
    for test, look in (("=0", style.GOOD), ("<0", style.BAD), (">0", style.CAUTION)):
        page.colour(_HEADINGS + 1, _LAST, left + test, look, len(budgets))


def _write_lines(page: Page, settings: Settings) -> None:
    """The totals with everybody in his own position, as 3:1 counts them."""
    least = checks.least_players(settings)
    _write_panel_headings(page, _LINES, ("Position", "At least", "Players", "Line total"))
    for row, (at, needed) in enumerate(least.items(), _LINES + 1):
        page.text(row, _PANEL, at, CELL)
        page.text(row, _PANEL + 1, needed, CELL, CENTRE)
        page.formula(row, _PANEL + 2, f"count_{at}", 0, CELL, CENTRE)
        page.formula(
            row, _LAST, f"line_{at if at in OUTFIELD else SW}", 0, CELL, CENTRE, {"bold": True}
        )
    page.name("start_lines", _LINES + 1, _LAST, len(least))
    needs, has = (xl_rowcol_to_cell(_LINES + 1, _PANEL + offset) for offset in (1, 2))
    page.colour(_LINES + 1, _PANEL + 2, f"{has}<{needs}", style.BAD, len(least))
    note = f"The first total is {KEEPER_LINE}: their levels × {settings.balance_gk_sw_weight}."
    page.text(_LINES + len(least) + 1, _PANEL, note, style.HINT, {"font_size": 9})


def _write_notes(page: Page, s: Settings) -> None:
    first = max(_HEADINGS + s.team_size, _LINES + len(POSITIONS)) + 2
    notes = (
        f"Make exactly {s.team_size} players, each with one position, and spend all the points "
        "of each age.",
        f"A level costs 1 point, or {s.start_cost_gk_sw} for a GK or SW. You need not have a SW.",
        f"Highest levels: {s.max_level} at age I, {s.start_level_ii} at age II (GK or SW "
        f"{s.start_level_ii_gk_sw}), {s.start_level_iii} at age III (GK or SW "
        f"{s.start_level_iii_gk_sw}).",
        "Out of points? Fill the other places with apprentices: age A, level 0. They count towards "
        f"this season's {s.max_discoveries} discoveries.",
        f"In a match no line may total more than {s.balance_ratio} times the weakest, so spread "
        "your levels.",
        "When the banner says OK, save this file and send it to the GM.",
    )
    page.text(first, 0, layout.NOTES, style.SUBTITLE)
    for row, note in enumerate(notes, first + 1):
        page.text(row, 0, note)


def _write_checks(page: Page, settings: Settings) -> None:
    """Results are stored empty here: LibreOffice would trust a 0, and add it up after an edit."""
    cells = checks.team_cells(settings) | lineups.team_cells(settings)
    for row, (name, formula) in enumerate(cells.items(), 1):
        page.text(row, 0, name)
        page.formula(row, 1, formula, "")
        page.name(name, row, 1)
    players = checks.player_columns(settings) | lineups.player_columns()
    moves = lineups.moves(settings)
    blocks = (
        Block("players", settings.team_size, players, corner=(1, 3)),
        Block("moves", len(moves), lineups.move_columns(settings), corner=(1, 4 + len(players))),
    )
    calculation = Calculation(page.sheet.name, blocks)
    for (_, name), span in calculation.spans.items():
        page.text(0, span.column, name, style.HEADING)
        page.writer.define_name(name, span)
    for row, (who, to) in enumerate(moves, 1):
        page.text(row, calculation.spans["moves", "m_who"].column, who)
        page.text(row, calculation.spans["moves", "m_to"].column, to)
    for row, column, formula in calculation.cells():
        page.formula(row, column, formula, "")
    page.sheet.protect()
    page.sheet.hide()
