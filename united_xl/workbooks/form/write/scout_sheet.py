"""The Scout sheet: the scout's order, What if?, and the reports that it can start from."""

from collections.abc import Iterator

from united_xl.model.briefing import Briefing
from united_xl.model.notation import POSITIONS
from united_xl.model.orders import Currency
from united_xl.model.team import Extra, Strength
from united_xl.reports.club.season import ClubSeason
from united_xl.reports.tables.scouting import scouted_lines
from united_xl.sheets import style
from united_xl.sheets.page import Page
from united_xl.sheets.style import CENTRE, Look
from united_xl.sheets.writer import Plain
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.write.canvas import CELL, NAME, SMALL, Canvas, Values, caption
from united_xl.workbooks.form.write.content import by_column

_WIDTHS = (1, 25, *(7,) * 5, 7.5, 9, 8.5, *(8,) * 7, 22)
_TWO_LINES = 31


def draw_scout(canvas: Canvas, briefing: Briefing) -> None:
    page = canvas.page(form.SCOUT, _WIDTHS, titled=True)
    page.sheet.set_zoom(90)
    settings = briefing.settings
    advice = (
        f"For {settings.scout_vp} VP or {settings.scout_kfl} Kfl your scout watches any one match "
        "of this session. His report comes with the results."
    )
    caption(page, form.FIRST_ROW - 1, "Send a scout", advice)
    entry = canvas.entry(not briefing.is_close_season)
    for field in form.SCOUTING:
        canvas.column(field, entry, NAME if field is form.SCOUT_CLUB else CENTRE)
    canvas.checked(form.SCOUT_CHECK, form.SCOUTING)
    if not canvas.is_template:
        canvas.dropdown(form.SCOUT_CLUB.name, f"={form.CLUBS.name}")
    canvas.dropdown(form.SCOUT_MATCH.name, [match.slot(False) for match in form.MATCHES])
    canvas.dropdown(form.SCOUT_PAY.name, tuple(Currency))
    _theirs(canvas, page)
    _ours(canvas, page)
    if not canvas.is_template:
        _reports(canvas, page, settings.balance_gk_sw_weight)


def _matches(canvas: Canvas, page: Page, first_row: int, heading: str) -> None:
    page.sheet.set_row(first_row - 1, _TWO_LINES)
    page.text(first_row - 1, 1, heading, style.HEADING)
    for row, match in enumerate(form.MATCHES, first_row):
        page.text(row, 1, match.slot(canvas.layout.is_close_season).label, CELL)


def _theirs(canvas: Canvas, page: Page) -> None:
    advice = (
        "Type the totals that you expect from your opponent, extras included, with GK and SW not "
        "doubled. Or choose a report, and type only what differs. This is no order."
    )
    caption(page, form.WHAT_IF_ROW - 1, "What if?", advice)
    _matches(canvas, page, form.WHAT_IF_ROW, "Line-up")
    for field in (*form.THEIRS, form.THEIR_OFFSIDE, form.THEIR_HARDNESS):
        canvas.column(field, style.INPUT, CENTRE)
    canvas.dropdown(form.THEIR_OFFSIDE.name, ("Yes", "No"))
    canvas.column(form.THEIR_GOLDEN, canvas.given, CENTRE, wrapped=True)
    canvas.column(form.THEIR_REPORT, style.SHADED if canvas.is_template else style.INPUT, NAME)
    canvas.checked(form.WHAT_IF_CHECK, form.THEIRS)


def _ours(canvas: Canvas, page: Page) -> None:
    _matches(canvas, page, form.FORECAST_ROW, "As on Orders")
    for field in (*form.OURS, form.OUR_OFFSIDE, form.OUR_HARDNESS):
        canvas.column(field, CELL, CENTRE, wrapped=True)
    canvas.column(form.OUR_GOLDEN, canvas.given, CENTRE, wrapped=True)
    for field in form.FORECAST:
        look: Look = {"num_format": "0.00" if field.name.endswith("goals") else "0"}
        if field in form.CHANCES:
            look = {"num_format": "0.0%", "bold": True}
        canvas.column(field, CELL, CENTRE, look, wrapped=True)
    legend = (
        "Goals are the average to expect. They and the chances count the penalties that hardness "
        "gives away, and the shots lost in golden minutes. A drawn cup tie is replayed."
    )
    page.text(form.FORECAST_ROW + len(form.MATCHES), 1, legend, style.HINT, SMALL)


def _reports(canvas: Canvas, page: Page, weight: int) -> None:
    advice = (
        f"This season's, the latest first. GK/SW is {weight} times the two levels together: "
        "a scout cannot tell them apart, so type the GK under What if? if you know better."
    )
    caption(page, form.SCOUTED_ROW - 1, "Your scout's reports", advice)
    for field in form.SCOUTED:
        is_text = field in (form.SCOUTED_TEAM, form.SCOUTED_MATCH, form.SCOUTED_EXTRAS)
        canvas.column(field, NAME if is_text else CENTRE)
    canvas.dropdown(form.THEIR_REPORT.name, f"={form.SCOUTED_TEAM.name}")


def scout_facts(briefing: Briefing, season: ClubSeason | None) -> Values:
    """Each side's golden minutes, and the reports."""
    golden = {match.slot: match.golden_minutes for match in briefing.matches}
    minutes = (golden.get(match.slot(briefing.is_close_season), (0, 0)) for match in form.MATCHES)
    rows = [(ours or None, theirs or None) for ours, theirs in minutes]
    reports = list(_report_rows(season, briefing.settings.balance_gk_sw_weight)) if season else []
    return by_column((form.OUR_GOLDEN, form.THEIR_GOLDEN), rows) | by_column(form.SCOUTED, reports)


def _report_rows(season: ClubSeason, weight: int) -> Iterator[tuple[Plain, ...]]:
    for session, report in season.scouted:
        home = "at home to" if report.slot.is_league else "in the cup against"
        away = "away to" if report.slot.is_league else home
        for club, strength, match in (
            (report.home, report.home_strength, f"{home} {report.away}"),
            (report.away, report.away_strength, f"{away} {report.home}"),
        ):
            totals = (line[0] for line in scouted_lines(strength, weight).values())
            offside = "Yes" if strength.offside else "No"
            extras = _extras(strength, weight)
            yield f"{club}, session {session}", *totals, offside, strength.hardness, match, extras


def _extras(strength: Strength, weight: int) -> str:
    """Bare 14-18-18-18; GPP FW +2; home points DF +2, FW +5."""
    lines = scouted_lines(strength, weight)
    parts = ["Bare " + "-".join(str(bare) for _, bare, *_ in lines.values())]
    for column, extra in enumerate(Extra, 2):
        if placed := [f"{line} +{row[column]}" for line, row in lines.items() if row[column]]:
            parts.append(f"{extra} {', '.join(placed)}")
    return "; ".join(parts)


def own_totals(strengths: list[Strength | None]) -> Values:
    """The stored results beside What if?, from each match's line-up."""
    fields = (*form.OURS, form.OUR_OFFSIDE, form.OUR_HARDNESS)
    unplayed = (None,) * (len(POSITIONS) + 2)
    rows = [
        (*s.total, "Yes" if s.offside else None, s.hardness) if s else unplayed for s in strengths
    ]
    return by_column(fields, rows)
