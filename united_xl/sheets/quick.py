"""Short cuts through XlsxWriter, which spends most of its time on cases that we never have.

They override methods that are not public. tests/sheets/test_quick.py holds what they write to
what XlsxWriter itself writes.
"""

from io import BytesIO
from typing import Any

from xlsxwriter.packager import Packager
from xlsxwriter.utility import xl_rowcol_to_cell_fast
from xlsxwriter.workbook import Workbook
from xlsxwriter.worksheet import (
    CellBlankTuple,
    CellFormulaTuple,
    CellNumberTuple,
    CellStringTuple,
    Worksheet,
)


class _Sheet(Worksheet):  # type: ignore[misc]
    # Without the wrapper that lets a cell be given as "A1".
    write_string = Worksheet._write_string
    write_number = Worksheet._write_number
    write_blank = Worksheet._write_blank

    def write_formula(
        self, row: int, column: int, formula: str, look: Any = None, stored: Any = 0
    ) -> None:
        """As it is given, unsearched for arrays and the newest functions: see formulas.py."""
        if self._check_dimensions(row, column) == 0:
            self.table[row][column] = CellFormulaTuple(formula.removeprefix("="), look, stored)

    def _calculate_spans(self) -> None:
        """Left out: a row's span is an optional hint, and takes a pass over all the cells."""

    def _write_cell(self, row: int, column: int, cell: Any) -> None:
        """The commonest cells hold only numbers in their XML, so there is nothing to escape."""
        kind = type(cell)
        if cell.format is None or kind not in (CellStringTuple, CellNumberTuple, CellBlankTuple):
            super()._write_cell(row, column, cell)
            return
        start = f'<c r="{xl_rowcol_to_cell_fast(row, column)}" s="{cell.format._get_xf_index()}"'
        if kind is CellStringTuple:
            self.fh.write(f'{start} t="s"><v>{cell.string}</v></c>')
        elif kind is CellNumberTuple:
            self.fh.write(f"{start}><v>{cell.number:.16G}</v></c>")
        else:
            self.fh.write(f"{start}/>")


class _Unzipped(Packager):  # type: ignore[misc]
    def _create_package(self) -> list[Any]:
        for file, name, is_binary in super()._create_package():
            self.workbook.parts[name] = file.getvalue() if is_binary else file.getvalue().encode()
        return []


class QuickBook(Workbook):  # type: ignore[misc]
    """Closing it leaves the parts of its file in `parts`, unzipped, as some are yet to change."""

    worksheet_class = _Sheet

    def __init__(self) -> None:
        options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
        super().__init__(BytesIO(), options)
        self.parts: dict[str, bytes] = {}

    def _get_packager(self) -> Packager:
        return _Unzipped()
