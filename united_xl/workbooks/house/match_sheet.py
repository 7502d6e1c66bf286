"""A match sheet to print, with the golden minutes highlighted."""

from collections.abc import Collection
from fractions import Fraction

from united_xl.rules.house.golden_minutes import golden_minutes, summary
from united_xl.sheets import style
from united_xl.sheets.page import Page
from united_xl.sheets.style import Look
from united_xl.sheets.writer import writing
from united_xl.workbooks.house.help import golden_minutes_help

_GOLDEN: Look = {"bg_color": "#FFE066", "bold": True}
_HALF = {"Minute": 8, "Golden": 9, "What happened": 30}  # each heading with its width
_SECOND_HALF = len(_HALF) + 1
_HEADING_ROW = 6
_ROWS_ON_A_PAGE = 60


def write_match_sheet(ratio: Fraction, length: int) -> bytes:
    golden = set(golden_minutes(ratio, length))
    half = (length + 1) // 2
    with writing("Golden minutes: match sheet") as writer:
        page = Page(writer, "Match sheet")
        page.text(0, 0, "Golden minutes", style.TITLE)
        page.text(1, 0, summary(ratio, length))
        hint = "In a golden minute the weaker side is at a disadvantage in any quality match-up."
        page.text(2, 0, hint, style.HINT)
        _half(page, 0, "Stronger side", range(1, half + 1), golden)
        _half(page, _SECOND_HALF, "Weaker side", range(half + 1, length + 1), golden)
        page.sheet.set_column(len(_HALF), len(_HALF), 2)
        page.sheet.freeze_panes(_HEADING_ROW + 1, 0)
        page.sheet.repeat_rows(_HEADING_ROW)
        page.sheet.center_horizontally()
        if half <= _ROWS_ON_A_PAGE:
            page.sheet.fit_to_pages(1, 1)
        golden_minutes_help(writer)
    return writer.data


def _half(page: Page, left: int, side: str, minutes: range, golden: Collection[int]) -> None:
    """A box for one side's name, over half of the minutes."""
    page.text(_HEADING_ROW - 2, left, side, {"bold": True})
    page.text(_HEADING_ROW - 2, left + 2, None, style.TEXT, {"bottom": 1})
    for column, (heading, width) in enumerate(_HALF.items(), left):
        page.sheet.set_column(column, column, width)
        page.text(_HEADING_ROW, column, heading, style.HEADING, style.CENTRE)
    for row, minute in enumerate(minutes, _HEADING_ROW + 1):
        look = {"border": 1, "border_color": style.RULE} | (_GOLDEN if minute in golden else {})
        page.text(row, left, minute, look, style.CENTRE)
        # The word shows on a printer without colour.
        page.text(row, left + 1, "Golden" if minute in golden else None, look, style.CENTRE)
        page.text(row, left + 2, None, look, style.TEXT)
