"""A run of cells down one column, and the ways in which a formula refers to it."""

from typing import NamedTuple

from united_xl.sheets.grid import address


class Span(NamedTuple):
    """A single cell, or part of a column. Rows and columns count from 0."""

    sheet: str
    row: int
    column: int
    rows: int = 1

    def cell(self, index: int = 0) -> str:
        """B4: the relative address of one of the cells."""
        return address(self.row + index, self.column)

    def fixed(self, index: int = 0) -> str:
        """$B$4: the absolute address of one of the cells."""
        return f"${address(0, self.column)[:-1]}${self.row + index + 1}"

    def on_sheet(self, cells: str) -> str:
        """Orders!B4: an address as other sheets need it."""
        return f"{self.sheet}!{cells}" if self.sheet.isalpha() else f"'{self.sheet}'!{cells}"

    @property
    def reference(self) -> str:
        """Orders!$B$4:$B$9: all the cells, for a defined name."""
        last = f":{self.fixed(self.rows - 1)}" if self.rows > 1 else ""
        return self.on_sheet(self.fixed() + last)
