"""A match sheet to print, which works out and highlights the golden minutes of any ratio."""

from collections.abc import Sequence
from fractions import Fraction

from united_xl.rules.house.golden_minutes import golden_minutes, summary
from united_xl.sheets import style
from united_xl.sheets.formulas import Calculation
from united_xl.sheets.grid import address
from united_xl.sheets.page import EMPTY_TEXT, Page
from united_xl.sheets.style import Look
from united_xl.sheets.writer import Writer, writing
from united_xl.workbooks.house import minute_formulas as formulas
from united_xl.workbooks.house.help import golden_minutes_help

_GOLDEN: Look = {"bg_color": "#FFE066", "bold": True}
_BOX: Look = {"border": 1, "border_color": style.RULE}
_OPEN: Look = style.TEXT | {"locked": False}
_HALF = {"Minute": 8, "Golden": 9, "What happened": 30}  # each heading with its width
_SECOND_HALF = len(_HALF) + 1
_WIDTH = 2 * len(_HALF) + 1  # the columns that are printed
_LIST = _WIDTH + 1
_RATIO_ROW, _SUMMARY_ROW, _HEADING_ROW = 1, 2, 7
_ROWS_ON_A_PAGE = 60


def write_match_sheet(ratio: Fraction, length: int, written: str = "") -> bytes:
    """`written` is the ratio as the user gave it."""
    golden, written = golden_minutes(ratio, length), written or str(ratio)
    half = (length + 1) // 2
    sums = formulas.workings(length)
    with writing("Golden minutes: match sheet") as writer:
        page = Page(writer, "Match sheet")
        _top(page, sums, written, summary(ratio, length, written))
        _half(page, sums, 0, "Stronger side", range(1, half + 1), golden)
        _half(page, sums, _SECOND_HALF, "Weaker side", range(half + 1, length + 1), golden)
        _list(page, sums, length, golden)
        for gutter in (len(_HALF), _WIDTH):
            page.sheet.set_column(gutter, gutter, 2)
        page.sheet.freeze_panes(_HEADING_ROW + 1, 0)
        page.sheet.repeat_rows(_HEADING_ROW)
        page.sheet.print_area(0, 0, _HEADING_ROW + half, _WIDTH - 1)
        page.sheet.center_horizontally()
        if half <= _ROWS_ON_A_PAGE:
            page.sheet.fit_to_pages(1, 1)
        page.protect()
        golden_minutes_help(writer)
        _workings(writer, sums)
    return writer.data


def _top(page: Page, sums: Calculation, ratio: str, stored: str) -> None:
    page.text(0, 0, "Golden minutes", style.TITLE)
    page.text(_RATIO_ROW, 0, "Ratio", {"bold": True})
    # Formatted as text, so that 11/12 stays what it is.
    page.text(_RATIO_ROW, 2, ratio, style.INPUT, style.TEXT, style.CENTRE, {"bold": True})
    page.name(formulas.RATIO, _RATIO_ROW, 2)
    page.text(_RATIO_ROW, _SECOND_HALF, "Type another: 11/12, 5.5/6, 0.9 or 90%", style.HINT)
    page.sheet.ignore_errors({"number_stored_as_text": address(_RATIO_ROW, 2)})
    page.formula(_SUMMARY_ROW, 0, sums.formula(formulas.SUMMARY), stored, columns=_WIDTH)
    page.colour(_SUMMARY_ROW, 0, formulas.is_faulty(address(_SUMMARY_ROW, 0)), style.BAD)
    hint = "In a golden minute the weaker side is at a disadvantage in any quality match-up."
    page.text(_SUMMARY_ROW + 1, 0, hint, style.HINT)


def _half(
    page: Page, sums: Calculation, left: int, side: str, minutes: range, golden: Sequence[int]
) -> None:
    """A box for one side's name, over half of the minutes."""
    page.text(_HEADING_ROW - 2, left, side, {"bold": True})
    page.text(_HEADING_ROW - 2, left + 2, None, _OPEN, {"bottom": 1})
    for column, (heading, width) in enumerate(_HALF.items(), left):
        page.sheet.set_column(column, column, width)
        page.text(_HEADING_ROW, column, heading, style.HEADING, style.CENTRE)
    for row, minute in enumerate(minutes, _HEADING_ROW + 1):
        page.text(row, left, minute, _BOX, style.CENTRE)
        # The word shows on a printer without colour.
        word, stored = sums.formula(formulas.WORD, minute - 1), EMPTY_TEXT
        page.formula(
            row, left + 1, word, "Golden" if minute in golden else stored, _BOX, style.CENTRE
        )
        page.text(row, left + 2, None, _BOX, _OPEN)
    if minutes:
        has_word = f'${address(_HEADING_ROW + 1, left + 1)}<>""'
        page.colour(_HEADING_ROW + 1, left, has_word, _GOLDEN, len(minutes), len(_HALF))


def _list(page: Page, sums: Calculation, length: int, golden: Sequence[int]) -> None:
    """The golden minutes in one column, beside what is printed."""
    page.sheet.set_column(_LIST, _LIST, 16)
    page.text(_HEADING_ROW, _LIST, "Golden minutes", style.HEADING, style.CENTRE)
    for index in range(length):
        stored = golden[index] if index < len(golden) else EMPTY_TEXT
        nth = sums.formula(formulas.NTH, index)
        page.formula(_HEADING_ROW + 1 + index, _LIST, nth, stored, style.CENTRE)
    page.name(formulas.GOLDEN_MINUTES, _HEADING_ROW + 1, _LIST, length)


def _workings(writer: Writer, sums: Calculation) -> None:
    """These cells store no result, which makes LibreOffice work them out when it needs them."""
    page = Page(writer, formulas.WORKINGS)
    for (block, column), span in sums.spans.items():
        page.text(span.row - 1, 0, block, style.HINT)
        page.text(span.row - 1, span.column, column, style.HINT)
    for row, index, formula in sums.cells():
        page.formula(row, index, formula, "")
    page.protect()
    page.sheet.hide()
