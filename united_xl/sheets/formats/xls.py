"""Excel 97-2003's .xls, through xlrd, and the other files that share its container."""

from io import StringIO

import xlrd
from xlrd.compdoc import CompDoc

from united_xl.sheets.formats import kinds, values
from united_xl.sheets.formats.faults import PASSWORD, Fault
from united_xl.sheets.grid import Margins, Rows, Value, address


class Xls:
    def __init__(self, data: bytes) -> None:
        try:
            self._book = xlrd.open_workbook(
                file_contents=_workbook_stream(data),
                logfile=StringIO(),
                on_demand=True,
                ragged_rows=True,
                formatting_info=True,
            )
        except xlrd.XLRDError as error:
            if "encrypted" in str(error):
                raise Fault(PASSWORD) from error
            raise
        self._window = values.Window()
        self._epoch = values.MAC_EPOCH if self._book.datemode else values.WINDOWS_EPOCH
        self.names: list[str] = self._book.sheet_names()

    def rows(self, name: str) -> Rows:
        sheet = self._book.sheet_by_name(name)
        self._book.unload_sheet(name)
        rows: list[list[Value]] = []
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    self._window.put(rows, row, column, self._value(sheet.cell(row, column)))
        return rows

    def margins(self, name: str) -> Margins:
        """xlrd gives comments, but no text boxes."""
        sheet = self._book.sheet_by_name(name)
        self._book.unload_sheet(name)
        notes = tuple((address(*cell), note.text) for cell, note in sheet.cell_note_map.items())
        return Margins(notes, frozenset(n for n, row in sheet.rowinfo_map.items() if row.hidden))

    def _value(self, cell: xlrd.sheet.Cell) -> Value:
        if cell.ctype == xlrd.XL_CELL_TEXT:
            return str(cell.value)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return values.error(xlrd.error_text_from_code.get(cell.value, ""))
        key = self._book.xf_list[cell.xf_index].format_key
        code = self._book.format_map[key].format_str or values.built_in_date(key) or ""
        return values.as_shown(cell.value, code, self._epoch)


def _workbook_stream(data: bytes) -> bytes:
    container = CompDoc(data, logfile=StringIO())
    names = {entry.name.lower() for entry in container.dirlist}
    if "encryptedpackage" in names:
        raise Fault(PASSWORD)
    if kinds.OUTLOOK_PROPERTIES in names and not names & {"workbook", "book"}:
        raise Fault(kinds.OUTLOOK)
    container.SSAT = _Chain(enumerate(container.SSAT))
    for name in ("Workbook", "Book"):
        memory, start, length = container.locate_named_stream(name)
        if length:
            return bytes(memory[start : start + length])
    raise Fault(kinds.DOCUMENT)


class _Chain(dict[int, int]):
    """Links that can be followed once: xlrd would go round a damaged chain for ever."""

    def __getitem__(self, sector: int) -> int:
        return self.pop(sector)
