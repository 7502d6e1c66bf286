"""Starts a workbook and fills its cells, so that a user's text never becomes a formula."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from html import unescape
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from united_xl.sheets.quick import QuickBook
from united_xl.sheets.span import Span
from united_xl.sheets.style import Look

Worksheet = Any  # XlsxWriter ships no types
Format = Any
Plain = str | int | float | bool | None

A4 = 9
_QUICKLY = 3  # zlib's level: half the time of its default, for a file a fifth larger


class Writer:
    """An XlsxWriter workbook being written. `data` holds the file once `writing` has ended."""

    def __init__(self, title: str) -> None:
        self.formats: dict[frozenset[tuple[str, Any]], Format] = {}
        self.book = QuickBook()
        # A fixed date, so that the same content gives the same bytes.
        self.book.set_properties({"title": title, "created": datetime(2000, 1, 1, tzinfo=UTC)})

    @property
    def data(self) -> bytes:
        return zipped(self.book.parts)

    @property
    def texts(self) -> list[str]:
        """Every text that has been written into a cell so far."""
        stored: dict[str, int] = self.book.str_table.string_table
        return [_plain(text) if _is_rich(text) else text for text in stored]

    def format(self, *looks: Look, **more: Any) -> Format:
        """The format that has all these looks; later ones win."""
        merged: Look = {}
        for look in (*looks, more):
            merged |= look
        key = frozenset(merged.items())
        if key not in self.formats:
            self.formats[key] = self.book.add_format(merged)
        return self.formats[key]

    def sheet(self, name: str, *, landscape: bool = False) -> Worksheet:
        """A new sheet that prints one A4 page wide."""
        sheet = self.book.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_paper(A4)
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(0.5, 0.5, 0.6, 0.7)
        sheet.set_footer("&L&A&RPage &P of &N")
        if landscape:
            sheet.set_landscape()
        return sheet

    def define_name(self, name: str, span: Span) -> None:
        self.book.define_name(name, f"={span.reference}")


@contextmanager
def writing(title: str) -> Iterator[Writer]:
    writer = Writer(title)
    yield writer
    writer.book.close()


def zipped(parts: Mapping[str, bytes], onto: bytes = b"", level: int = _QUICKLY) -> bytes:
    """A zip of these parts, after those that the zip `onto` has."""
    file = BytesIO(onto)
    with ZipFile(file, "a") as archive:
        for name, content in parts.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, level)
    return file.getvalue()


def put(sheet: Worksheet, row: int, column: int, value: Plain, look: Format = None) -> None:
    """Write a value. Text stays text, where `sheet.write` would make `{=1+1}` a formula."""
    if value is None or value == "":
        sheet.write_blank(row, column, None, look)
    elif isinstance(value, bool):
        sheet.write_string(row, column, "Yes" if value else "No", look)
    elif not isinstance(value, str):
        sheet.write_number(row, column, value, look)
    elif _is_rich(value):
        # XlsxWriter would take this for its own rich-text XML and leave it unescaped.
        runs = (value[:1], value[1:2], value[2:])
        sheet.write_rich_string(row, column, *runs, *([look] if look else []))
    else:
        sheet.write_string(row, column, value.encode(errors="replace").decode(), look)


def _is_rich(text: str) -> bool:
    return text.startswith("<r>") and text.endswith("</r>")


def _plain(rich: str) -> str:
    return unescape(re.sub("<[^>]*>", "", rich))
