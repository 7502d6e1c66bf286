"""Writes the form's fields by defined name: the layout says where, and the caller how they look."""

from collections.abc import Mapping, Sequence

from united_xl.sheets import style
from united_xl.sheets.page import EMPTY_TEXT, Page
from united_xl.sheets.style import Look
from united_xl.sheets.writer import Plain, Writer, put
from united_xl.workbooks.form.layout import PANEL_FLAGS, Field, Layout

Values = dict[str, list[Plain]]  # by defined name, from the top; a list may stop short

CELL: Look = style.CELL | {"valign": "vcenter"}
SMALL: Look = {"font_size": 9}
NAME: Look = style.TEXT | {"align": "left", "shrink": True}
NOTE: Look = (
    CELL | SMALL | {"font_color": style.MUTED, "align": "left", "indent": 1, "shrink": True}
)
# An input that does not apply. It stays unlocked, so that a script can still fill it.
IDLE: Look = style.SHADED | {"border": 1, "border_color": style.RULE, "locked": False}

YES = ("Yes", "x")


class Canvas:
    """One form being written. For a field that has formulas, `values` are their stored results."""

    def __init__(
        self,
        writer: Writer,
        layout: Layout,
        values: Values,
        formulas: Mapping[str, Sequence[str]],
        is_template: bool,
    ) -> None:
        self.writer, self.layout, self.is_template = writer, layout, is_template
        self._values, self._formulas = values, formulas
        self._pages: dict[str, Page] = {}

    @property
    def given(self) -> Look:
        """The look of what the league fills in. On the template the manager types it."""
        return style.INPUT if self.is_template else CELL

    def entry(self, applies: bool = True) -> Look:
        """The look of an input, shaded if it doesn't apply this session."""
        return style.INPUT if applies or self.is_template else IDLE

    def page(self, name: str, widths: Sequence[float] = (), titled: bool = False) -> Page:
        self._pages[name] = new_page(self.writer, name, widths, titled)
        return self._pages[name]

    def column(self, field: Field, *looks: Look, wrapped: bool = False) -> None:
        """A field's cells, under its heading, which may be `wrapped` over two lines."""
        sheet, row, _, _ = self.layout.spans[field.name]
        placing = {k: v for look in looks for k, v in look.items() if k in ("align", "indent")}
        write_heading(
            self._pages[sheet], row - 1, field, placing, {"text_wrap": True} if wrapped else {}
        )
        self.fill(field.name, *looks, columns=field.columns)

    def fill(
        self, name: str, *looks: Look, part: range | None = None, columns: int = 1, rows: int = 1
    ) -> None:
        """The cells of a defined name, or `part` of them; each merged over `columns` and `rows`."""
        sheet, top, column, length = self.layout.spans[name]
        page, look = self._pages[sheet], self.writer.format({"valign": "vcenter"}, *looks)
        values, formulas = self._values.get(name, ()), self._formulas.get(name)
        nothing = "" if name.endswith(PANEL_FLAGS.name) else EMPTY_TEXT  # flags store no result
        for index in range(length) if part is None else part:
            row, value = top + index, values[index] if index < len(values) else None
            page.merge(row, column, look, columns, rows)
            if formulas:
                stored = nothing if value is None or value == "" else value
                page.sheet.write_formula(row, column, formulas[index], look, stored)
            else:
                put(page.sheet, row, column, value, look)

    def dropdown(self, name: str, choices: Sequence[str] | str, first: int = 0) -> None:
        """Here and below, `first` is how many of the field's cells to skip."""
        sheet, row, column, rows = self.layout.spans[name]
        self._pages[sheet].dropdown(row + first, column, choices, rows - first)

    def hint(self, name: str, title: str, message: str, first: int = 0) -> None:
        sheet, row, column, rows = self.layout.spans[name]
        self._pages[sheet].hint(row + first, column, title, message, rows - first)

    def colour(
        self, name: str, condition: str, look: Look, columns: int = 1, first: int = 0
    ) -> None:
        sheet, row, column, rows = self.layout.spans[name]
        self._pages[sheet].colour(row + first, column, condition, look, rows - first, columns)

    def checked(self, check: Field, inputs: Sequence[Field], *looks: Look) -> None:
        """A table's Check column. A row at fault turns red."""
        self.column(check, NOTE, *looks)
        words, first = self.beside(check.name), inputs[0]
        is_fault = f'OR(LEFT({words},4)="Rule",LEFT({words},4)="Void")'
        self.colour(first.name, is_fault, style.BAD, columns=check.column - first.column + 1)
        self.colour(check.name, f'LEFT({words},3)="OK,"', style.CAUTION)

    def beside(self, name: str, index: int = 0) -> str:
        """$B4: a field's cell in the same row, for a condition."""
        return "$" + self.layout.spans[name].cell(index)


def new_page(writer: Writer, name: str, widths: Sequence[float], titled: bool) -> Page:
    page = Page(writer, name, widths, landscape=True)
    if titled:
        page.text(0, 0, name, style.TITLE)
        page.sheet.set_row(0, 26)
    page.protect()
    page.sheet.ignore_errors({"number_stored_as_text": "A1:Z99"})
    return page


def caption(page: Page, row: int, title: str, hint: str) -> None:
    """A table's name and a line of help, two and one rows above its headings at `row`."""
    page.text(row - 2, 0, title, style.SUBTITLE)
    page.text(row - 1, 0, hint, style.HINT, SMALL)


def write_heading(page: Page, row: int, field: Field, *looks: Look) -> None:
    page.text(row, field.column, field.heading, style.HEADING, *looks, columns=field.columns)
