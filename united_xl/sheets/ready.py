"""Sheets that are drawn once and then put into many workbooks, each time with other values.

XlsxWriter's time goes on cells, merges and rules, however few of them differ between two files.
So such a sheet is drawn in a workbook of its own, and its XML is kept, with its texts inside it.
A later workbook is written with the sheet empty, and that part of the zip is then exchanged.
Hundreds of defined names are written once in the same way.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar
from xml.sax.saxutils import escape

from xlsxwriter.xmlwriter import XMLwriter

from united_xl.sheets.grid import address
from united_xl.sheets.span import Span
from united_xl.sheets.style import Look
from united_xl.sheets.writer import Plain, Worksheet, Writer, writing

T = TypeVar("T")
Cells = Mapping[tuple[int, int], Plain]  # by row and column

_BOOK = "xl/workbook.xml"
_NAME = re.compile(rb"<definedName .*?</definedName>")
_SHARED = re.compile(r' t="s"><v>(\d+)</v>')
_STYLE = re.compile(r'(<(?:c|row) [^<>]*?\bs="|<col [^<>]*?\bstyle=")(\d+)')
_RULE_STYLE = re.compile(r'(<cfRule [^<>]*?\bdxfId=")(\d+)')
_CELL = re.compile(r'(<c r="[A-Z]+\d+"[^<>]*?(?:/>|>.*?</c>))', re.DOTALL)
_PARTS = re.compile(r'(<c r="\w+"(?: s="\d+")?)[^<>]*>(<f>.*</f>)?', re.DOTALL)


class _String(NamedTuple):
    text: str
    xml: str


class ReadySheet:
    """A sheet with no print area, picture or button, which would need more than its own XML."""

    def __init__(self, sheet: Worksheet, xml: str, writer: Writer, strings: list[_String]) -> None:
        self.name, self.is_hidden = sheet.name, bool(sheet.hidden)
        self.texts = {strings[int(index)].text for index in _SHARED.findall(xml)}
        self._xml = _SHARED.sub(
            lambda at: f' t="inlineStr"><is>{strings[int(at[1])].xml}</is>', xml
        )
        looks = [(dict(key), made) for key, made in writer.formats.items()]
        self._looks = _used(_STYLE, xml, {made.xf_index: look for look, made in looks})
        self._rule_looks = _used(_RULE_STYLE, xml, {made.dxf_index: look for look, made in looks})
        self._restyled: dict[tuple[tuple[int, ...], ...], list[str]] = {}
        cells = enumerate(_CELL.split(self._xml))
        self._places = {cell.split('"', 2)[1]: index for index, cell in cells if index % 2}

    def filled(self, writer: Writer, values: Cells) -> bytes:
        """Its XML for that workbook. A value for a cell that was not drawn is left out."""
        pieces = list(self._pieces(writer))
        for cell, value in values.items():
            if value is not None and value != "" and (index := self._places.get(address(*cell))):
                pieces[index] = _with_value(pieces[index], value)
        return "".join(pieces).encode(errors="replace")

    def _pieces(self, writer: Writer) -> list[str]:
        """The cells and what lies between them, with the numbers that its formats have there."""
        styles = tuple(writer.format(look)._get_xf_index() for look in self._looks.values())
        rules = tuple(writer.format(look)._get_dxf_index() for look in self._rule_looks.values())
        if (styles, rules) not in self._restyled:
            xml = _renumbered(_STYLE, self._xml, dict(zip(self._looks, styles, strict=True)))
            xml = _renumbered(_RULE_STYLE, xml, dict(zip(self._rule_looks, rules, strict=True)))
            self._restyled[styles, rules] = _CELL.split(xml)
        return self._restyled[styles, rules]


def prepare(draw: Callable[[Writer], T]) -> tuple[dict[str, ReadySheet], T]:
    """The sheets that `draw` makes, by name, and what it returns."""
    with writing("") as writer:
        writer.sheet("First")  # which XlsxWriter marks as selected
        result = draw(writer)
        texts = writer.texts
    parts = writer.book.parts
    stored = re.findall("<si>(.*?)</si>", parts["xl/sharedStrings.xml"].decode(), re.S)
    strings = [_String(*both) for both in zip(texts, stored, strict=True)]
    sheets = {
        sheet.name: ReadySheet(sheet, parts[part_of(sheet)].decode(), writer, strings)
        for sheet in writer.book.worksheets()[1:]
    }
    return sheets, result


class Assembly:
    """The ready sheets of one workbook. `parts` are to replace their namesakes in its zip."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.parts: dict[str, bytes] = {}
        self.texts: set[str] = set()

    def add(self, ready: ReadySheet, values: Cells | None = None) -> None:
        """As the workbook's next sheet. The value for a formula's cell is its stored result."""
        sheet, values = self._writer.book.add_worksheet(ready.name), values or {}
        if ready.is_hidden:
            sheet.hide()
        self.parts[part_of(sheet)] = ready.filled(self._writer, values)
        self.texts |= ready.texts | {text for text in values.values() if isinstance(text, str)}


def with_names(parts: Mapping[str, bytes], names: Mapping[str, Span]) -> dict[str, bytes]:
    """A workbook's parts, with these defined names after its own, of which it must have one."""
    before, end, after = parts[_BOOK].partition(b"</definedNames>")
    if not end:
        raise ValueError("The workbook has no defined name or print area of its own.")
    return {**parts, _BOOK: before + _names_xml(tuple(names.items())) + end + after}


@lru_cache(maxsize=16)
def _names_xml(names: tuple[tuple[str, Span], ...]) -> bytes:
    with writing("") as writer:
        for name, span in names:
            writer.define_name(name, span)
    return b"".join(_NAME.findall(writer.book.parts[_BOOK]))


def part_of(sheet: Worksheet) -> str:
    return f"xl/worksheets/sheet{sheet.index + 1}.xml"


def _used(pattern: re.Pattern[str], xml: str, looks: Mapping[int, Look]) -> dict[int, Look]:
    numbers = sorted({int(number) for _, number in pattern.findall(xml)})
    return {number: looks[number] for number in numbers}


def _renumbered(pattern: re.Pattern[str], xml: str, numbers: Mapping[int, int]) -> str:
    return pattern.sub(lambda found: f"{found[1]}{numbers[int(found[2])]}", xml)


@lru_cache(maxsize=8192, typed=True)  # the lots and the clubs are the same on every form
def _with_value(cell: str, value: str | float) -> str:
    """As `put` would write it: a text stays a text."""
    start, formula = _PARTS.findall(cell)[0]
    if isinstance(value, bool):
        value = "Yes" if value else "No"
    if not isinstance(value, str):
        return f"{start}>{formula}<v>{value:.16G}</v></c>"
    text = escape(XMLwriter._escape_control_characters(value))
    if formula:
        return f'{start} t="str">{formula}<v>{text}</v></c>'
    return f'{start} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
