"""The one way in for a workbook, whatever program saved it and whatever it is called."""

from pathlib import Path
from typing import TYPE_CHECKING

from united_xl.sheets import limits
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.archive import Archive
from united_xl.sheets.formats.faults import Fault, reading, refuse_larger, refuse_more
from united_xl.sheets.grid import Book, Rows

if TYPE_CHECKING:
    from united_xl.sheets.formats.values import Source


def open_book(path: Path, name: str | None = None) -> Book:
    """The workbook in a file, which messages call `name`. Raises Unusable."""
    name = name or path.name
    with reading(name):
        data = read_file(path, limits.FILE_BYTES)
    return read_book(name, data)


def read_book(name: str, data: bytes) -> Book:
    """The workbook in these bytes. Raises Unusable, now or when a sheet is asked for."""
    with reading(name):
        refuse_larger(len(data), limits.FILE_BYTES)
        source = _source(data)
        refuse_more(len(source.names), limits.SHEETS, "sheets")

    def load(sheet: str) -> Rows:
        with reading(name, sheet):
            return source.rows(sheet)

    return Book(name, source.names, load)


def read_file(path: Path, limit: int) -> bytes:
    """The bytes of an ordinary file that is not too large. To be called within `reading`."""
    if path.is_dir():
        is_numbers = path.suffix.lower() == ".numbers"
        raise Fault(kinds.NUMBERS if is_numbers else "This is a folder, not a file.")
    if not path.is_file():  # a pipe would be waited on for ever
        raise Fault("There is no such file.")
    refuse_larger(path.stat().st_size, limit)
    return path.read_bytes()


def _source(data: bytes) -> "Source":
    # Imported here, as openpyxl takes longer to load than most commands take to run.
    from united_xl.sheets.formats import ods, xls, xlsx

    if data.startswith(kinds.COMPOUND):
        return xls.Xls(data)
    if not data.startswith(kinds.ZIP):
        raise Fault(kinds.what_else(data))
    archive = Archive(data)
    if archive.is_numbers:
        raise Fault(kinds.NUMBERS)
    if not archive.is_document:
        raise Fault(kinds.ARCHIVE)
    refuse_larger(archive.unpacked_size, limits.UNPACKED_BYTES, "Unpacked, the file")
    is_ods = "mimetype" in archive or "content.xml" in archive
    return ods.Ods(archive) if is_ods else xlsx.Xlsx(archive)
