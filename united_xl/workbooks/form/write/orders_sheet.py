"""The Orders sheet: the squad, and beside it a panel for each match, on one screen and one page."""

from united_xl.model.briefing import Briefing, Venue
from united_xl.model.notation import OUTFIELD, POSITIONS, Age
from united_xl.model.team import Extra
from united_xl.reports.club.season import Calendar, gpp_of_use_later, last_chances
from united_xl.sheets import style
from united_xl.sheets.page import Page
from united_xl.sheets.style import CENTRE, WRAP, Look
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.wording import BLANK, READY, RETIRES, UNCHECKED
from united_xl.workbooks.form.layout import Match
from united_xl.workbooks.form.write.canvas import (
    CELL,
    IDLE,
    NAME,
    NOTE,
    SMALL,
    YES,
    Canvas,
    write_heading,
)

_SQUAD_WIDTHS = (3.6, 14, 8, 4, 5.2, 6, 4.3, 7.7, 7.6, 3.2, 7.6, 3.2, 7.6, 3.2, 8.6, 11.3, 27)
_PANEL_WIDTHS = (9, 5, 5, 4.7, 8.4, 6, 28)
_ROW_HEIGHT = 21  # two lines of a player's note, which shrunk to one could not be read
_BACK = len(POSITIONS) - len(OUTFIELD)  # the rows of GK and SW
_CHANGEABLE = (form.SEASON, form.SESSION, form.REVISION)
_HOLIDAY = (
    "Send this form as it stands. Then type a later session here, and send that copy too. "
    "It is kept until then. Otherwise leave this cell as it is."
)

_LABEL: Look = SMALL | {"font_color": style.MUTED, "align": "left"}
_TWO_LINES: Look = {"shrink": False, "text_wrap": True, "font_size": 8, "indent": 0}
_VALUE: Look = {"bold": True, "align": "left", "shrink": True}
_MUTED: Look = {"font_color": style.MUTED}
_BAND: Look = {"bg_color": "#CFE3D5", "font_color": style.PITCH, "valign": "vcenter"}
_POINTS: Look = CENTRE | {"num_format": "+0;-0;–"}
_UNJUDGED: Look = style.SHADED | {"font_color": style.INK}  # neutral: previews skip colour rules
_FAULT: Look = style.BAD | {"bold": True}


def draw_orders(canvas: Canvas, briefing: Briefing, calendar: Calendar | None) -> Page:
    page = canvas.page(form.ORDERS, (*_SQUAD_WIDTHS, *_PANEL_WIDTHS))
    page.sheet.set_column(
        form.TEAM_FLAGS.column, form.PANEL_FLAGS.column, None, None, {"hidden": True}
    )
    page.sheet.set_default_row(_ROW_HEIGHT)
    _banner(canvas, page, last_chances(briefing, calendar) if calendar else [])
    _labels(canvas, page, briefing)
    if calendar and not briefing.is_close_season:
        left, kept = canvas.beside(form.GPP_LEFT.name), gpp_of_use_later(briefing, calendar)
        canvas.colour(form.GPP_LEFT.name, f"N({left})>{kept}", style.CAUTION)
    _players(canvas, briefing)
    _player_orders(canvas, page, briefing)
    for field in form.PANEL:
        is_text = field in (form.LINE, form.VERDICT)
        write_heading(page, form.HEADING_ROW, field, {"indent": 1} if is_text else CENTRE)
    venues = {match.slot: match.venue for match in briefing.matches}
    for match in form.MATCHES:
        venue = venues.get(match.slot(briefing.is_close_season))
        _picks(canvas, match, venue is not None)
        _panel(canvas, page, match, venue)
    if briefing.is_close_season:  # nobody can be discovered (§6.2), so no spare row is of use
        spare = range(len(briefing.club.players), canvas.layout.team)
        for field in form.MARKS:
            canvas.fill(field.name, IDLE, CENTRE, part=spare)
    last_row = form.HEADING_ROW + max(canvas.layout.team, form.PANEL_ROWS * len(form.MATCHES))
    page.sheet.print_area(0, 0, last_row, form.VERDICT.column)
    page.sheet.fit_to_pages(1, 1)
    page.sheet.freeze_panes(form.HEADING_ROW + 1, 0)
    page.sheet.set_selection(*(form.HEADING_ROW + 1, form.COACH.column) * 2)
    page.sheet.set_zoom(70 if briefing.is_close_season else 75)  # for a screen of 1366 pixels
    return page


def _banner(canvas: Canvas, page: Page, notes: list[str]) -> None:
    """Last chances stand beside it, above the panels. They are no part of its verdict."""
    page.sheet.set_row(0, max(26, 14 * len(notes)))
    title = "Close season" if canvas.layout.is_close_season else "Order form"
    page.text(0, 0, title, style.TITLE, {"valign": "vcenter"})
    banner = {"bold": True, "font_size": 12, "valign": "vcenter", "indent": 1, "shrink": True}
    columns = form.BANNER.columns
    if notes:
        columns = form.LINE.column - form.BANNER.column
        look = style.CAUTION | WRAP | {"valign": "vcenter", "indent": 1, "font_size": 10}
        page.text(0, form.LINE.column, "\n".join(notes), look, columns=len(form.PANEL))
    canvas.fill(form.BANNER.name, _UNJUDGED, banner, columns=columns)
    text = canvas.beside(form.BANNER.name)
    canvas.colour(form.BANNER.name, f'LEFT({text},3)="Not"', style.BAD)
    canvas.colour(form.BANNER.name, f'ISNUMBER(FIND(":",{text}))', style.CAUTION)
    canvas.colour(form.BANNER.name, f'{text}="{READY}"', style.GOOD)


def _labels(canvas: Canvas, page: Page, briefing: Briefing) -> None:
    page.sheet.set_row(form.LABEL_ROW + 1, 20)
    for field in (*form.IDENTITY, form.DEADLINE, *form.BUDGETS):
        page.text(form.LABEL_ROW, field.column, field.heading, _LABEL, columns=field.columns)
        is_typed = field in _CHANGEABLE or (canvas.is_template and field in form.IDENTITY)
        is_text = field in (form.CLUB, form.LEAGUE, form.KEY)
        quiet = _LABEL | {"bold": False} if field is form.KEY else {}
        looks = _VALUE, quiet, style.TEXT if is_text else {}, style.INPUT if is_typed else {}
        canvas.fill(field.name, {"valign": "vcenter"}, *looks, columns=field.columns)
    club, session = (canvas.beside(field.name) for field in (form.CLUB, form.SESSION))
    canvas.colour(form.CLUB.name, f'TRIM({club})=""', _FAULT)
    canvas.colour(form.SESSION.name, f"IFERROR(VALUE({session}),0)<1", _FAULT)
    if not canvas.is_template:
        season = canvas.beside(form.SEASON.name)
        is_past = f"N({season})*100+N({session})<{briefing.season * 100 + briefing.session}"
        canvas.colour(form.SESSION.name, f"AND(COUNT({season},{session})=2,{is_past})", _FAULT)
        for field in (form.SEASON, form.SESSION):
            canvas.hint(field.name, "Going on holiday?", _HOLIDAY)
    canvas.hint(form.REVISION.name, "Revision", "Sending the form again? Raise this number.")
    for field in form.BUDGETS:
        canvas.colour(field.name, f"N({canvas.beside(field.name)})<0", style.BAD)


def _players(canvas: Canvas, briefing: Briefing) -> None:
    squad = len(briefing.club.players)
    spare = range(squad, canvas.layout.team)
    canvas.column(form.NUMBER, CELL, CENTRE, SMALL, _MUTED)
    canvas.column(form.PLAYER, canvas.given, NAME)
    canvas.column(form.POSITION, canvas.given, CENTRE, {"shrink": True})
    canvas.column(form.AGE, canvas.given, CENTRE)
    canvas.column(form.LEVEL, canvas.given, CENTRE, {"bold": True})
    entry = canvas.entry(not briefing.is_close_season)
    canvas.fill(form.PLAYER.name, entry, NAME, part=spare)
    canvas.fill(form.POSITION.name, entry, CENTRE, part=spare)
    canvas.dropdown(form.POSITION.name, (*POSITIONS, "GK/SW"), first=squad)
    if canvas.is_template:
        canvas.dropdown(form.AGE.name, tuple(Age))
    else:
        advice = "To discover an apprentice, type a name here and choose his position."
        canvas.hint(form.PLAYER.name, "Spare row", advice, first=squad)
    canvas.column(form.NEXT_SEASON, CELL, CENTRE, _MUTED)
    level = canvas.beside(form.NEXT_SEASON.name)
    canvas.colour(form.NEXT_SEASON.name, f'{level}="{RETIRES}"', style.CAUTION)
    canvas.column(form.NOTES, NOTE, _TWO_LINES, {"right": 1, "right_color": style.RULE})
    canvas.colour(form.NOTES.name, f'LEFT({canvas.beside(form.NOTES.name)},3)="OK,"', style.CAUTION)
    canvas.colour(form.NOTES.name, f'LEFT({canvas.beside(form.NOTES.name)},5)="Rule "', style.BAD)
    canvas.fill(form.TEAM_FLAGS.name)
    _red_if_flagged(canvas, form.PLAYER.name, form.PLAYER.name, form.TEAM_FLAGS.name, columns=4)


def _player_orders(canvas: Canvas, page: Page, briefing: Briefing) -> None:
    is_close_season = briefing.is_close_season
    several = is_close_season or briefing.settings.coaching_per_session > 1
    canvas.column(form.COACH, style.INPUT, CENTRE)
    canvas.dropdown(form.COACH.name, ("1", "2", "3", "4", "5") if several else YES)
    for field, applies in ((form.SELL, briefing.nl_open), (form.PENALTIES, bool(briefing.matches))):
        canvas.column(field, canvas.entry(applies), CENTRE)
        canvas.dropdown(field.name, YES)
    outlook = form.OUTLOOK._replace(heading="After ageing") if is_close_season else form.OUTLOOK
    canvas.column(outlook, CELL, CENTRE, {"bold": True} if is_close_season else _MUTED)
    if is_close_season:
        page.sheet.set_column(outlook.column, outlook.column, 14)
        page.sheet.set_column(form.MATCHES[-1].pick.column, form.MATCHES[-1].pick.column, 10)
    for field in (form.COACH, form.SELL, form.PENALTIES):
        _red_if_flagged(canvas, field.name, field.name, form.TEAM_FLAGS.name)


def _picks(canvas: Canvas, match: Match, is_played: bool) -> None:
    heading = match.slot(canvas.layout.is_close_season).label
    canvas.column(match.pick._replace(heading=heading), canvas.entry(is_played), CENTRE)
    canvas.column(match.level, CELL, CENTRE, _MUTED)
    canvas.dropdown(match.pick.name, POSITIONS)
    _red_if_flagged(canvas, match.pick.name, match.pick.name, form.TEAM_FLAGS.name)


def _panel(canvas: Canvas, page: Page, match: Match, venue: Venue | None) -> None:
    top = canvas.layout.panel_row(match)
    title = match.slot(canvas.layout.is_close_season).label
    page.text(top, form.LINE.column, title, _BAND, {"bold": True})
    canvas.fill(
        match.name("venue"), _BAND, CENTRE, style.INPUT if canvas.is_template else {}, columns=2
    )
    canvas.fill(match.name("opponent"), _BAND, NAME, {"bold": True}, columns=4)
    if canvas.is_template:
        canvas.dropdown(match.name("venue"), (*Venue, form.NO_MATCH))
    _totals(canvas, page, match, top)
    for extra in Extra:
        _extra(canvas, match, extra, venue)

    last = top + form.PANEL_ROWS - 1
    page.text(last, form.LINE.column, form.OFFSIDE, CELL)
    canvas.fill(match.name("offside"), canvas.entry(venue is not None), CENTRE, {"shrink": True})
    canvas.dropdown(match.name("offside"), YES)
    flags = match.name(form.PANEL_FLAGS)
    canvas.fill(flags)
    _red_if_flagged(canvas, match.name("offside"), "offside", flags)
    for field in form.EXTRAS.values():
        _red_if_flagged(canvas, match.name(field), field.name, flags)
    for field in (form.TOTAL, form.BARE):
        _red_if_flagged(canvas, match.name(field), field.name, flags, first=_BACK)
        sweeper = f'ISNUMBER(FIND("{field.name}",{canvas.beside(flags, _BACK - 1)}))'
        canvas.colour(match.name(f"back_{field.name}"), sweeper, _FAULT)
    page.text(last, form.BARE.column, "left:", CELL, SMALL, _MUTED, {"align": "right"})

    verdict, box = match.name(form.VERDICT), {"align": "left", "indent": 1, "font_size": 10.5}
    canvas.fill(verdict, WRAP, _UNJUDGED, box, rows=form.PANEL_ROWS - 2)
    canvas.fill(match.name("risk"), NOTE)
    words = canvas.beside(verdict)
    canvas.colour(verdict, f'{words}="{BLANK}"', style.CAUTION)
    canvas.colour(verdict, f'OR(LEFT({words},4)="Rule",{words}="{UNCHECKED}")', style.BAD)
    canvas.colour(verdict, f'LEFT({words},3)="OK,"', style.CAUTION)
    canvas.colour(verdict, f'LEFT({words},3)="OK."', style.GOOD)


def _totals(canvas: Canvas, page: Page, match: Match, top: int) -> None:
    """The scout's table (§7.1), with the GK and the SW shown apart under their common line."""
    back, field = range(_BACK), range(_BACK, len(POSITIONS))
    page.text(top + 1, form.LINE.column, "GK/SW", CELL, {"bold": True})
    for index, position in enumerate(POSITIONS):
        look = {"bold": True} if position in OUTFIELD else _MUTED | {"indent": 1}
        page.text(top + 2 + index, form.LINE.column, position, CELL, look)
    for column, look in ((form.TOTAL, {"bold": True}), (form.BARE, {})):
        canvas.fill(match.name(f"back_{column.name}"), CELL, CENTRE, look)
        canvas.fill(match.name(column), CELL, CENTRE, _MUTED, part=back)
        canvas.fill(match.name(column), CELL, CENTRE, look, part=field)


def _extra(canvas: Canvas, match: Match, extra: Extra, venue: Venue | None) -> None:
    field = form.EXTRAS[extra]
    applies = (
        venue is not None
        and {
            Extra.GPP: not canvas.layout.is_close_season,
            Extra.HARDNESS: True,
            Extra.HOME: venue is not Venue.AWAY,
        }[extra]
    )
    canvas.fill(match.name(f"back_{field.name}"), CELL, _POINTS, _MUTED)
    canvas.fill(match.name(field), canvas.entry(applies), CENTRE)
    if extra is Extra.HOME:
        canvas.fill(match.name(field), IDLE, CENTRE, part=range(_BACK))
    canvas.fill(match.name(f"{field.name}_left"), CELL, CENTRE, SMALL, _MUTED)


def _red_if_flagged(
    canvas: Canvas, name: str, flag: str, flags: str, columns: int = 1, first: int = 0
) -> None:
    """Turn the cells red where the hidden cell in their row holds the flag."""
    condition = f'ISNUMBER(FIND("{flag}",{canvas.beside(flags, first)}))'
    canvas.colour(name, condition, _FAULT, columns, first)
