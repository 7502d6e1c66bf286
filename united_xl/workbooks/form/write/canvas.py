"""Puts the form's fields on its sheets. The sheet modules say only how each should look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from united_xl.sheets import style
from united_xl.sheets.style import Look
from united_xl.sheets.writer import Plain, Worksheet, Writer, put
from united_xl.workbooks.form.layout import PANEL_FLAGS, Field, Layout, Span

Values = dict[str, list[Plain]]  # by defined name, from the top; a list may stop short

CENTRE: Look = {"align": "center"}
CELL: Look = {"bottom": 1, "bottom_color": style.RULE, "valign": "vcenter"}
SMALL: Look = {"font_size": 9}
WRAP: Look = {"text_wrap": True, "valign": "top"}
NAME: Look = style.TEXT | {"align": "left", "shrink": True}
NOTE: Look = (
    CELL | SMALL | {"font_color": style.MUTED, "align": "left", "indent": 1, "shrink": True}
)
# Still open for typing, so that a script or an unforeseen case is never locked out.
IDLE: Look = style.SHADED | {"border": 1, "border_color": style.RULE, "locked": False}

YES = ("Yes", "x")

_MAY = {"format_columns": True, "format_rows": True}


class _EmptyText(str):
    """A stored result that is an empty text. XlsxWriter takes "" itself for no result at all."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return other is self


@dataclass(frozen=True, slots=True)
class Canvas:
    writer: Writer
    layout: Layout
    values: Values  # of a formula: its stored result
    formulas: Mapping[str, Sequence[str]]
    is_template: bool

    @property
    def given(self) -> Look:
        """For what the league fills in on an issued form, and the manager on the template."""
        return style.INPUT if self.is_template else CELL

    def entry(self, applies: bool = True) -> Look:
        """For an input, shaded if it doesn't apply this session."""
        return style.INPUT if applies or self.is_template else IDLE

    def sheet(self, name: str, widths: Sequence[float] = (), titled: bool = False) -> Worksheet:
        sheet = self.writer.sheet(name, landscape=True)
        if titled:
            self.text(sheet, 0, 0, name, style.TITLE)
            sheet.set_row(0, 26)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        sheet.protect("", _MAY)
        sheet.ignore_errors({"number_stored_as_text": "A1:Z99"})
        return sheet

    def title(self, sheet: Worksheet, row: int, title: str, hint: str, column: int = 0) -> None:
        """A table's name and a line of help, two and one rows above the headings at `row`."""
        self.text(sheet, row - 2, column, title, style.SUBTITLE)
        self.text(sheet, row - 1, column, hint, style.HINT, SMALL)

    def text(
        self, sheet: Worksheet, row: int, column: int, value: Plain, *looks: Look, columns: int = 1
    ) -> None:
        look = self.writer.format(*looks)
        if columns > 1:
            sheet.merge_range(row, column, row, column + columns - 1, "", look)
        put(sheet, row, column, value, look)

    def heading(self, sheet: Worksheet, row: int, field: Field, *looks: Look) -> None:
        self.text(
            sheet, row, field.column, field.heading, style.HEADING, *looks, columns=field.columns
        )

    def column(self, field: Field, *looks: Look) -> None:
        """A field's cells, under its heading."""
        span = self.layout.spans[field.name]
        placing = {k: v for look in looks for k, v in look.items() if k in ("align", "indent")}
        self.heading(self._sheet(span), span.row - 1, field, placing)
        self.fill(field.name, *looks, columns=field.columns)

    def fill(
        self, name: str, *looks: Look, part: range | None = None, columns: int = 1, rows: int = 1
    ) -> None:
        """The cells of a defined name, or `part` of them; each merged over `columns` and `rows`."""
        span = self.layout.spans[name]
        sheet, look = self._sheet(span), self.writer.format({"valign": "vcenter"}, *looks)
        values, formulas = self.values.get(name, ()), self.formulas.get(name)
        nothing = "" if name.endswith(PANEL_FLAGS.name) else _EmptyText()  # flags are helpers
        for index in range(span.rows) if part is None else part:
            row, value = span.row + index, values[index] if index < len(values) else None
            if columns > 1 or rows > 1:
                last = row + rows - 1, span.column + columns - 1
                sheet.merge_range(row, span.column, *last, "", look)
            if formulas:
                stored = nothing if value is None or value == "" else value
                sheet.write_formula(row, span.column, formulas[index], look, stored)
            else:
                put(sheet, row, span.column, value, look)

    def offer(self, name: str, choices: Sequence[str] | str, first: int = 0) -> None:
        """A dropdown. It refuses nothing: the checks say in words what is wrong with a cell."""
        source = choices if isinstance(choices, str) else list(choices)
        self._validate(name, first, validate="list", source=source, show_error=False)

    def hint(self, name: str, title: str, message: str, first: int = 0) -> None:
        """A few words that show while one of the cells is selected."""
        self._validate(name, first, validate="any", input_title=title, input_message=message)

    def colour(
        self, name: str, condition: str, look: Look, columns: int = 1, first: int = 0
    ) -> None:
        """Colour the cells for which the condition holds. It is written for the first cell."""
        span = self.layout.spans[name]
        last = span.row + span.rows - 1, span.column + columns - 1
        rule = {"type": "formula", "criteria": f"={condition}", "format": self.writer.format(look)}
        self._sheet(span).conditional_format(span.row + first, span.column, *last, rule)

    def beside(self, name: str, index: int = 0) -> str:
        """A field's cell in the same row, for a condition."""
        return "$" + self.layout.spans[name].cell(index)

    def _validate(self, name: str, first: int, **rule: Any) -> None:
        span = self.layout.spans[name]
        area = span.row + first, span.column, span.row + span.rows - 1, span.column
        self._sheet(span).data_validation(*area, rule)

    def _sheet(self, span: Span) -> Worksheet:
        return self.writer.book.get_worksheet_by_name(span.sheet)
