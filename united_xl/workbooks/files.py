"""The one way in for a workbook, whatever program saved it and whatever it is called."""

from io import BytesIO
from pathlib import Path

from united_xl.model.findings import Finding, Place
from united_xl.workbooks.grid import Book, Rows, Unusable


def open_book(path: Path, name: str | None = None) -> Book:
    """The workbook in a file, which messages call `name`. Raises Unusable."""
    name = name or path.name
    try:
        return read_book(name, path.read_bytes())
    except OSError as error:
        message = f"The file cannot be opened: {error.strerror}."
        raise Unusable(Finding(message, place=Place(name))) from error


def read_book(name: str, data: bytes) -> Book:
    """The workbook in these bytes. Raises Unusable."""
    import openpyxl

    try:
        book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
    except Exception as error:
        raise Unusable(Finding("This is not a workbook.", place=Place(name))) from error

    def load(sheet: str) -> Rows:
        book[sheet].reset_dimensions()
        return list(book[sheet].iter_rows(values_only=True))

    return Book(name, book.sheetnames, load)
