"""Reading a workbook, whatever program saved it and whatever its file is called."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from united_xl.sheets import disk, limits
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.archive import Archive
from united_xl.sheets.formats.faults import (
    DAMAGED,
    BrokenReader,
    Fault,
    reading,
    refuse_larger,
    refuse_more,
    technical_cause,
)
from united_xl.sheets.grid import Book, Margins, Rows, Unusable

if TYPE_CHECKING:
    from united_xl.sheets.formats.values import Source


def open_book(path: Path, name: str | None = None) -> Book:
    """The workbook in a file, which messages call `name`. Raises Unusable."""
    name = name or disk.shown_name(path.name)
    with reading(name):
        data = read_file(path, limits.FILE_BYTES)
    return read_book(name, data)


def read_book(name: str, data: bytes) -> Book:
    """The workbook in these bytes. Raises Unusable, now or when a sheet is asked for.

    Raises BrokenReader instead, if a sound workbook of the same format cannot be read either.
    """
    with _reading_fairly(data, name):
        refuse_larger(len(data), limits.FILE_BYTES)
        source = _source(data)
        refuse_more(len(source.names), limits.SHEETS, "sheets")

    def load(sheet: str) -> Rows:
        with _reading_fairly(data, name, sheet):
            return source.rows(sheet)

    def margins(sheet: str) -> Margins:
        with _reading_fairly(data, name, sheet):
            return source.margins(sheet)

    return Book(name, source.names, load, margins)


def read_file(path: Path, limit: int) -> bytes:
    """The bytes of an ordinary file that is not too large. To be called within `reading`."""
    if path.is_dir():
        is_numbers = path.suffix.lower() == ".numbers"
        raise Fault(kinds.NUMBERS if is_numbers else "This is a folder, not a file.")
    if disk.is_link(path) and not path.exists():
        raise OSError(errno.ENOENT, "it is a link to something that is not there")
    if path.suffix == ".icloud":
        raise OSError(errno.ENOENT, "it is still in iCloud: download it first")
    if not path.is_file():  # a pipe would be waited on for ever
        raise Fault("There is no such file.")
    refuse_larger(path.stat().st_size, limit)
    return disk.read(path)


def must_read_own(suffix: str) -> None:
    """Raises BrokenReader unless our own .xlsx, .ods or .xls workbook is read rightly."""
    try:
        from united_xl.sheets.formats import specimens

        if _source(specimens.specimen(suffix)).rows(specimens.SHEET) != specimens.ROWS:
            raise ValueError("other values were read than were written")
    except Exception as error:
        raise BrokenReader(f"an {suffix} workbook", technical_cause(error)) from error


@contextmanager
def _reading_fairly(data: bytes, name: str, sheet: str | None = None) -> Iterator[None]:
    """As `reading`, but a file is called damaged only once the reader has passed its own test."""
    try:
        with reading(name, sheet):
            yield
    except Unusable as error:
        if error.finding.message in (DAMAGED, kinds.DOCUMENT):
            must_read_own(_format_of(data))
        raise


def _format_of(data: bytes) -> str:
    if data.startswith(kinds.COMPOUND):
        return ".xls"
    return ".ods" if b"content.xml" in data else ".xlsx"


def _source(data: bytes) -> "Source":
    # Imported here, as many commands read no workbook.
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
