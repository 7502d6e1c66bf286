"""A match sheet to print, with the golden minutes highlighted."""

from collections.abc import Collection
from fractions import Fraction

from united_xl.rules.house.golden_minutes import golden_minutes, summary
from united_xl.sheets import style
from united_xl.sheets.style import Look
from united_xl.sheets.writer import Worksheet, Writer, put, writing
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
        sheet = writer.sheet("Match sheet")
        put(sheet, 0, 0, "Golden minutes", writer.format(style.TITLE))
        put(sheet, 1, 0, summary(ratio, length))
        hint = "In a golden minute the weaker side is at a disadvantage in any quality match-up."
        put(sheet, 2, 0, hint, writer.format(style.HINT))
        _half(writer, sheet, 0, "Stronger side", range(1, half + 1), golden)
        _half(writer, sheet, _SECOND_HALF, "Weaker side", range(half + 1, length + 1), golden)
        sheet.set_column(len(_HALF), len(_HALF), 2)
        sheet.freeze_panes(_HEADING_ROW + 1, 0)
        sheet.repeat_rows(_HEADING_ROW)
        sheet.center_horizontally()
        if half <= _ROWS_ON_A_PAGE:
            sheet.fit_to_pages(1, 1)
        golden_minutes_help(writer)
    return writer.data


def _half(
    writer: Writer, sheet: Worksheet, left: int, side: str, minutes: range, golden: Collection[int]
) -> None:
    """A box for one side's name, over half of the minutes."""
    put(sheet, _HEADING_ROW - 2, left, side, writer.format(bold=True))
    put(sheet, _HEADING_ROW - 2, left + 2, None, writer.format(style.TEXT, bottom=1))
    for column, (heading, width) in enumerate(_HALF.items(), left):
        sheet.set_column(column, column, width)
        put(sheet, _HEADING_ROW, column, heading, writer.format(style.HEADING, align="center"))
    for row, minute in enumerate(minutes, _HEADING_ROW + 1):
        look = {"border": 1, "border_color": style.RULE} | (_GOLDEN if minute in golden else {})
        centred = writer.format(look, align="center")
        put(sheet, row, left, minute, centred)
        # The word shows on a printer without colour.
        put(sheet, row, left + 1, "Golden" if minute in golden else None, centred)
        put(sheet, row, left + 2, None, writer.format(look, style.TEXT))
