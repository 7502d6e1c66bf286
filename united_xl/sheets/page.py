"""Free-form sheets: a `Page` is written cell by cell, and a `Flow` row by row from the top."""

from collections.abc import Mapping, Sequence
from typing import Any

from united_xl.sheets.span import Span
from united_xl.sheets.style import Look
from united_xl.sheets.wrapping import line_count, row_height
from united_xl.sheets.writer import Format, Plain, Writer, put

Cell = tuple[Plain, str, int]
"""One cell of a `Flow`: its value, the name of its look, and how many columns it spans."""


class _EmptyText(str):
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return other is self


EMPTY_TEXT = _EmptyText()
"""Stores an empty text as a formula's result. XlsxWriter takes "" itself for no result at all."""


class Page:
    """A new sheet. Rows and columns count from 0. `sheet` is XlsxWriter's, for everything else."""

    def __init__(
        self, writer: Writer, name: str, widths: Sequence[float] = (), *, landscape: bool = False
    ) -> None:
        self.writer, self.widths = writer, widths
        self.sheet = writer.sheet(name, landscape=landscape)
        for column, width in enumerate(widths):
            self.sheet.set_column(column, column, width)

    def text(self, row: int, column: int, value: Plain, *looks: Look, columns: int = 1) -> None:
        """A value, merged over `columns`."""
        look = self.writer.format(*looks)
        self.merge(row, column, look, columns)
        put(self.sheet, row, column, value, look)

    def formula(
        self, row: int, column: int, formula: str, stored: Plain, *looks: Look, columns: int = 1
    ) -> None:
        """`stored` is the result that shows in a preview, which calculates nothing."""
        look = self.writer.format(*looks)
        self.merge(row, column, look, columns)
        self.sheet.write_formula(row, column, formula, look, stored)

    def merge(self, row: int, column: int, look: Format, columns: int, rows: int = 1) -> None:
        if columns > 1 or rows > 1:
            self.sheet.merge_range(row, column, row + rows - 1, column + columns - 1, "", look)

    def name(self, name: str, row: int, column: int, rows: int = 1) -> None:
        """Give the cells a defined name."""
        self.writer.define_name(name, Span(self.sheet.name, row, column, rows))

    def colour(
        self, row: int, column: int, condition: str, look: Look, rows: int = 1, columns: int = 1
    ) -> None:
        """Colour cells by the first condition that holds. Write it for the top left cell."""
        rule = {"type": "formula", "criteria": f"={condition}", "stop_if_true": True}
        rule["format"] = self.writer.format(look)
        self.sheet.conditional_format(row, column, row + rows - 1, column + columns - 1, rule)

    def dropdown(self, row: int, column: int, choices: Sequence[str] | str, rows: int = 1) -> None:
        """Offer these values, or those of a reference such as =clubs. Others are not refused."""
        source = choices if isinstance(choices, str) else list(choices)
        self._validate(row, column, rows, validate="list", source=source, show_error=False)

    def hint(self, row: int, column: int, title: str, message: str, rows: int = 1) -> None:
        """A few words that show while one of the cells is selected."""
        self._validate(row, column, rows, validate="any", input_title=title, input_message=message)

    def protect(self) -> None:
        """Lock all but the input cells, without a password. Rows and columns can be resized."""
        self.sheet.protect("", {"format_columns": True, "format_rows": True})

    def _validate(self, row: int, column: int, rows: int, **rule: Any) -> None:
        self.sheet.data_validation(row, column, row + rows - 1, column, rule)


class Flow:
    """Fills a page from the top down, and makes each row as tall as its wrapped text.

    Looks are named once, as combining them cell by cell would slow down sixty clubs' reports.
    """

    def __init__(self, page: Page, looks: Mapping[str, Look]) -> None:
        self._page, self._row = page, 0
        self._formats = {name: page.writer.format(look) for name, look in looks.items()}
        self._wrapped = {name for name, look in looks.items() if look.get("text_wrap")}

    def row(self, *cells: Cell, padding: int = 1, scale: float = 1) -> None:
        """`padding` is extra height in points, and `scale` the font's size against the default."""
        page, column, lines = self._page, 0, 1
        for value, look, columns in cells:
            page.merge(self._row, column, self._formats[look], columns)
            put(page.sheet, self._row, column, value, self._formats[look])
            if isinstance(value, str) and look in self._wrapped:
                width = sum(page.widths[column : column + columns]) / scale
                lines = max(lines, line_count(value, int(width)))
            column += columns
        page.sheet.set_row(self._row, row_height(lines * scale, padding))
        self._row += 1

    def text(self, text: str, look: str, padding: int = 1, scale: float = 1) -> None:
        """A row of one text, across all the columns."""
        self.row((text, look, len(self._page.widths)), padding=padding, scale=scale)
