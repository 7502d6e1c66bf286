"""The Report sheet of a club's workbook: values only, under headings that no order form has."""

from collections.abc import Sequence
from math import ceil

from united_xl.model.events import ScoutReport
from united_xl.model.notation import GK, OUTFIELD, SW, Position
from united_xl.model.settings import Settings
from united_xl.model.team import Strength
from united_xl.reports.club.report import ClubReport, Fate, Played, Statement
from united_xl.reports.tables.scouting import scouted_lines
from united_xl.sheets import style
from united_xl.sheets.style import Look
from united_xl.sheets.writer import Plain, Writer, put

SHEET = "Report"

_WIDTHS = (22, 9, 9, 9, 9, 10, 56)
_WHOLE_ROW = len(_WIDTHS)
_LINE_HEIGHT = 15
_TALLEST = 409  # Excel's limit

# A look for each kind of cell, so that sixty reports spend no time on merging looks.
_ROW: Look = {"valign": "top", "text_wrap": True, "bottom": 1, "bottom_color": style.RULE}
_NUMBER: Look = _ROW | {"align": "center"}
_LOOKS: dict[str, Look] = {
    "title": style.TITLE | {"text_wrap": True, "valign": "top"},
    "section": style.SUBTITLE | {"valign": "bottom"},
    "prose": {"text_wrap": True, "valign": "top"},
    "lead": {"bold": True, "text_wrap": True, "valign": "bottom"},
    "hint": style.HINT | {"text_wrap": True, "valign": "top"},
    "heading": style.HEADING | {"text_wrap": True},
    "column": style.HEADING | {"align": "center"},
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

Cell = tuple[Plain, str, int]
"""A value, the name of its look, and the number of columns that it spans."""


class _Page:
    """A sheet that is filled from the top down."""

    def __init__(self, writer: Writer) -> None:
        self._sheet = writer.sheet(SHEET)
        self._sheet.set_tab_color(style.PITCH)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:G9999"})
        self._looks = {name: writer.format(look) for name, look in _LOOKS.items()}
        self._row = 0
        for column, width in enumerate(_WIDTHS):
            self._sheet.set_column(column, column, width)

    def row(self, *cells: Cell, space: int = 1, scale: float = 1) -> None:
        """Merged cells do not grow to fit their text, so the row's height is worked out here."""
        column, lines = 0, 1
        for value, name, span in cells:
            look = self._looks[name]
            if span > 1:
                self._sheet.merge_range(self._row, column, self._row, column + span - 1, "", look)
            put(self._sheet, self._row, column, value, look)
            if isinstance(value, str):
                lines = max(lines, _lines(value, sum(_WIDTHS[column : column + span]) / scale))
            column += span
        self._sheet.set_row(self._row, min(_TALLEST, lines * _LINE_HEIGHT * scale + space))
        self._row += 1

    def text(self, text: str, look: str = "prose", space: int = 1) -> None:
        self.row((text, look, _WHOLE_ROW), space=space)

    def section(self, title: str) -> None:
        self.text(title, "section", space=20)


def _lines(text: str, width: float) -> int:
    """A fair guess, which allows for the room lost at the end of each line."""
    if len(text) <= width and "\n" not in text:
        return 1
    return sum(max(1, ceil(len(line) / (width * 0.97))) for line in text.split("\n"))


def write_report(writer: Writer, report: ClubReport) -> None:
    page = _Page(writer)
    page.row((f"Private report for {report.club}", "title", _WHOLE_ROW), scale=1.5)
    page.text(f"{report.title}. {report.standing}" if report.title else report.standing)
    _answers(page, report)
    _exceptions(page, report)
    if report.matches:
        page.section("Your line-ups as played")
        page.text(_key(report.settings), "hint")
    for match in report.matches:
        _match(page, match, report.settings)
    for scouted in report.scouted:
        _scout(page, scouted, report.settings)
    page.section("Your accounts")
    for statement in report.statements:
        _statement(page, statement)
    _squad(page, report)


def _answers(page: _Page, report: ClubReport) -> None:
    if not report.answers:
        return
    page.section("What became of your orders")
    page.row(
        ("Subject", "heading", 1),
        ("Order", "heading", 4),
        ("Outcome", "column", 1),
        ("Why", "heading", 1),
    )
    last: Plain = None
    for answer in report.answers:
        topic = answer.topic or "General"
        page.row(
            (topic if topic != last else None, "label", 1),
            (answer.order, "text", 4),
            (answer.fate, answer.fate, 1),
            (answer.why, "text", 1),
        )
        last = topic


def _exceptions(page: _Page, report: ClubReport) -> None:
    if report.exceptions:
        page.section("The GM's exceptions for your club (rule 7.7)")
    for player, what in report.exceptions:
        page.row((player or report.club, "label", 1), (what, "text", _WHOLE_ROW - 1))


def _key(settings: Settings) -> str:
    weight = settings.balance_gk_sw_weight
    counts = "double" if weight == 2 else f"{weight} times"
    return f"Sub.: without extras. HN: hardness. HA: home points. GK/SW counts {counts}."


def _match(page: _Page, match: Played, settings: Settings) -> None:
    def named(positions: Sequence[Position]) -> str:
        return ", ".join(
            f"{player.name} {player.level}" + (" (SW)" if player.position is SW else "")
            for player in match.sheet.players
            if player.position in positions
        )

    page.text(match.summary, "lead", space=8)
    players = [named((GK, SW)), *(named((line,)) for line in OUTFIELD)]
    _strength(
        page, match.slot.label, match.sheet.strength, settings, ["Who, at what level", *players]
    )
    if match.sheet.capped:
        page.text("The strongest lines were capped to keep the team's balance (rule 3.3).")
    if match.incidents:
        page.text(match.incidents, "hint")


def _scout(page: _Page, scouted: ScoutReport, settings: Settings) -> None:
    page.section("Your scout's report")
    page.text(_key(settings), "hint")
    page.text(f"{scouted.slot.label}: {scouted.home} against {scouted.away}", "lead")
    _strength(page, scouted.home, scouted.home_strength, settings)
    _strength(page, scouted.away, scouted.away_strength, settings)


def _strength(
    page: _Page, title: str, strength: Strength, settings: Settings, beside: Sequence[str] = ()
) -> None:
    """A team in the layout of §7.1, perhaps with a column of text beside it."""
    rows = scouted_lines(strength, settings.balance_gk_sw_weight)
    page.row(
        (title, "heading", 1),
        *((heading, "column", 1) for heading in _STRENGTH),
        *((text, "heading", 1) for text in beside[:1]),
    )
    for index, (line, (total, sub, *points)) in enumerate(rows.items(), 1):
        page.row(
            (line, "label", 1),
            (total, "total", 1),
            (sub, "number", 1),
            *((amount, "signed", 1) for amount in points),
            *((text, "text", 1) for text in beside[index : index + 1]),
        )
    if strength.offside:
        page.text("Played the offside trap.")


def _statement(page: _Page, statement: Statement) -> None:
    account, balance = statement.account, statement.opening
    if not statement.entries:
        page.row((f"{account} in hand", "label", 1), (balance, "total", 1))
        return
    page.row(
        (account, "heading", 1),
        ("Change", "column", 1),
        ("Balance", "column", 1),
        ("Rule", "column", 1),
        ("For", "heading", 3),
    )
    page.row(("Brought forward", "text", 2), (balance, "number", 1), (None, "text", 4))
    for entry in statement.entries:
        balance += entry.amount
        page.row(
            (entry.player, "text", 1),
            (entry.amount, "signed", 1),
            (balance, "number", 1),
            (entry.rule, "number", 1),
            (entry.reason, "text", 3),
        )
    page.row((f"{account} in hand", "label", 2), (statement.closing, "total", 1), (None, "text", 4))
    page.row(space=-7)


def _squad(page: _Page, report: ClubReport) -> None:
    page.section("Your players' progress")
    headings = (("Is now", "column", 2), *((h, "column", 1) for h in ("Change", "Goals", "DP")))
    page.row(("Who", "heading", 1), *headings, ("Remarks", "heading", 1))
    for progress in report.squad:
        player = progress.player
        page.row(
            (player.name, "label", 1),
            (str(player.details), "number", 2),
            (progress.change, "signed", 1),
            (player.goals or None, "number", 1),
            (player.dp or None, "number", 1),
            (progress.remarks, "text", 1),
        )
    for name, why in report.departures:
        page.row((name, "text", 1), ("Has left", "number", 2), (None, "text", 3), (why, "text", 1))
