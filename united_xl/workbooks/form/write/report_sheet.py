"""The Report sheet of a club's workbook: what became of its orders, matches and money.

It holds no formulas, and none of the form's headings, so the reader never takes it for orders.
"""

from collections.abc import Sequence

from united_xl.model.events import ScoutReport
from united_xl.model.settings import Settings
from united_xl.model.team import Strength
from united_xl.reports import wording
from united_xl.reports.club.report import ClubReport, Fate, Played, Statement
from united_xl.reports.tables.scouting import SCOUTED_PLACES, scouted_lines
from united_xl.sheets import style
from united_xl.sheets.page import Flow, Page
from united_xl.sheets.style import Look
from united_xl.sheets.writer import Plain, Writer

SHEET = "Report"

_WIDTHS = (22, 9, 9, 9, 9, 10, 56)

_ROW: Look = style.CELL | style.WRAP
_NUMBER: Look = _ROW | style.CENTRE
_LOOKS: dict[str, Look] = {
    "title": style.TITLE | style.WRAP,
    "section": style.SUBTITLE | {"valign": "bottom"},
    "prose": style.WRAP,
    "lead": {"bold": True, "text_wrap": True, "valign": "bottom"},
    "hint": style.HINT | style.WRAP,
    "heading": style.HEADING | {"text_wrap": True},
    "column": style.HEADING | style.CENTRE,
    "text": _ROW,
    "label": _ROW | {"bold": True},
    "number": _NUMBER,
    "total": _NUMBER | {"bold": True},
    "signed": _NUMBER | {"num_format": '+General;-General;"-"'},
    Fate.DONE: _NUMBER | style.GOOD,
    Fate.CHANGED: _NUMBER | style.CAUTION,
    Fate.VOID: _NUMBER | style.BAD,
    Fate.MISSED: _NUMBER | {"bg_color": style.SHADED["bg_color"]},
    Fate.NOTE: _NUMBER,
}
_STRENGTH = ("Total", "Sub.", "GPP", "HN", "HA")


def write_report(writer: Writer, report: ClubReport) -> None:
    page = Page(writer, SHEET, _WIDTHS)
    page.sheet.set_tab_color(style.PITCH)
    page.sheet.ignore_errors({"number_stored_as_text": "A1:G9999"})
    flow = Flow(page, _LOOKS)
    flow.text(f"Private report for {report.club}", "title", scale=1.5)
    flow.text(f"{report.title}. {report.standing}" if report.title else report.standing, "prose")
    _answers(flow, report)
    _exceptions(flow, report)
    if report.matches:
        _section(flow, "Your line-ups as played")
        flow.text(_legend(report.settings), "hint")
    for match in report.matches:
        _match(flow, match, report.settings)
    for scouted in report.scouted:
        _scout(flow, scouted, report.settings)
    _section(flow, "Your accounts")
    for statement in report.statements:
        _statement(flow, statement)
    _squad(flow, report)


def _section(flow: Flow, title: str) -> None:
    flow.text(title, "section", padding=20)


def _answers(flow: Flow, report: ClubReport) -> None:
    if not report.answers:
        return
    _section(flow, "What became of your orders")
    flow.row(
        ("Subject", "heading", 1),
        ("Order", "heading", 4),
        ("Outcome", "column", 1),
        ("Why", "heading", 1),
    )
    last: Plain = None
    for answer in report.answers:
        topic = answer.topic or "General"
        flow.row(
            (topic if topic != last else None, "label", 1),
            (answer.order, "text", 4),
            (answer.fate, answer.fate, 1),
            (answer.why, "text", 1),
        )
        last = topic


def _exceptions(flow: Flow, report: ClubReport) -> None:
    if report.exceptions:
        _section(flow, "The GM's exceptions for your club (rule 7.7)")
    for player, what in report.exceptions:
        flow.row((player or report.club, "label", 1), (what, "text", len(_WIDTHS) - 1))


def _legend(settings: Settings) -> str:
    return f"Sub.: without extras. HN: hardness. HA: home points. {wording.gk_sw(settings)}"


def _match(flow: Flow, match: Played, settings: Settings) -> None:
    flow.text(match.summary, "lead", padding=8)
    players = [wording.fielded(match.sheet, places) for places in SCOUTED_PLACES]
    _strength(
        flow, match.slot.label, match.sheet.strength, settings, ["Who, at what level", *players]
    )
    if match.sheet.capped:
        flow.text(wording.CAPPED, "prose")
    if match.incidents:
        flow.text(match.incidents, "hint")


def _scout(flow: Flow, scouted: ScoutReport, settings: Settings) -> None:
    _section(flow, "Your scout's report")
    flow.text(_legend(settings), "hint")
    flow.text(f"{scouted.slot.label}: {scouted.home} against {scouted.away}", "lead")
    _strength(flow, scouted.home, scouted.home_strength, settings)
    _strength(flow, scouted.away, scouted.away_strength, settings)


def _strength(
    flow: Flow, title: str, strength: Strength, settings: Settings, beside: Sequence[str] = ()
) -> None:
    """A team in the layout of §7.1, perhaps with a column of text beside it."""
    rows = scouted_lines(strength, settings.balance_gk_sw_weight)
    flow.row(
        (title, "heading", 1),
        *((heading, "column", 1) for heading in _STRENGTH),
        *((text, "heading", 1) for text in beside[:1]),
    )
    for index, (line, (total, sub, *points)) in enumerate(rows.items(), 1):
        flow.row(
            (line, "label", 1),
            (total, "total", 1),
            (sub, "number", 1),
            *((amount, "signed", 1) for amount in points),
            *((text, "text", 1) for text in beside[index : index + 1]),
        )
    if strength.offside:
        flow.text(wording.OFFSIDE, "prose")


def _statement(flow: Flow, statement: Statement) -> None:
    account, balance = statement.account, statement.opening
    if not statement.entries:
        flow.row((f"{account} in hand", "label", 1), (balance, "total", 1))
        return
    flow.row(
        (account, "heading", 1),
        ("Change", "column", 1),
        ("Balance", "column", 1),
        ("Rule", "column", 1),
        ("For", "heading", 3),
    )
    flow.row(("Brought forward", "text", 2), (balance, "number", 1), (None, "text", 4))
    for entry in statement.entries:
        balance += entry.amount
        flow.row(
            (entry.player, "text", 1),
            (entry.amount, "signed", 1),
            (balance, "number", 1),
            (entry.rule, "number", 1),
            (entry.reason, "text", 3),
        )
    flow.row((f"{account} in hand", "label", 2), (statement.closing, "total", 1), (None, "text", 4))
    flow.row(padding=-7)


def _squad(flow: Flow, report: ClubReport) -> None:
    _section(flow, "Your players' progress")
    headings = (("Is now", "column", 2), *((h, "column", 1) for h in ("Change", "Goals", "DP")))
    flow.row(("Who", "heading", 1), *headings, ("Remarks", "heading", 1))
    for progress in report.squad:
        player = progress.player
        flow.row(
            (player.name, "label", 1),
            (str(player.details), "number", 2),
            (progress.change, "signed", 1),
            (player.goals or None, "number", 1),
            (player.dp or None, "number", 1),
            (progress.remarks, "text", 1),
        )
    for name, why in report.departures:
        flow.row((name, "text", 1), ("Has left", "number", 2), (None, "text", 3), (why, "text", 1))
