"""Excel's own format: .xlsx, .xlsm and their templates, in the usual edition or the Strict one.

openpyxl's `load_workbook` is of no use here: it trusts the size tag, stumbles over styles that
hold no value, and shows a formula or its result but never both, so that a formula without a result
would pass for an empty cell.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from string import digits
from typing import cast
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from united_xl.sheets.formats import kinds, slimming, values
from united_xl.sheets.formats.archive import Archive
from united_xl.sheets.formats.faults import DAMAGED, Fault
from united_xl.sheets.formats.markup import Found, elements, local, within_limit
from united_xl.sheets.grid import Margins, Rows, Value

_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_MAIN = _NAMESPACE.encode()
_STRICT = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
_CELL, _VALUE, _FORMULA, _INLINE, _TEXT = (
    f"{{{_NAMESPACE}}}{tag}" for tag in ("c", "v", "f", "is", "t")
)
# The kinds of part that hold words beside the cells, each with the element of one note.
_NOTES = {"comments": "comment", "threadedComment": "threadedComment", "drawing": "txBody"}
_SMALL = 4  # characters
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._window = values.Window()
        self._epoch = values.WINDOWS_EPOCH
        self._sheets: dict[str, str] = {}
        self._hidden_rows: dict[str, set[int]] = {}  # of the sheets that have been parsed
        self._numbers: dict[tuple[str, str | None], Value] = {}
        workbook = self._main_part()
        links = self._links(workbook)
        self._parts = dict(links.values())
        for _, element in self._read(workbook, "sheet", "workbookPr", "definedName"):
            if local(element.tag) == "sheet":
                link = next((v for k, v in element.items() if k.endswith("}id")), "")
                kind, part = links[link] if link else ("", "")
                if kind == "worksheet":
                    self._sheets[_unescaped(element.attrib["name"])] = part
            elif element.get("date1904") in ("1", "true"):
                self._epoch = values.MAC_EPOCH
        if not self._sheets:
            raise Fault(kinds.DOCUMENT)
        self.names = list(self._sheets)

    def rows(self, name: str) -> Rows:
        chunks = within_limit(slimming.slimmed(self._chunks(self._sheets[name])))
        for outlier in slimming.outliers(chunks):
            with suppress(ParseError):  # out of its context; it will be met in its turn
                wrapped = b'<row xmlns="%s">%s</row>' % (_MAIN, outlier)
                for cell in self._cells([wrapped], set()):
                    self._window.admits(*cell)
        rows: list[list[Value]] = []
        for cell in self._cells(chunks, self._hidden_rows.setdefault(name, set())):
            self._window.put(rows, *cell)
        return rows

    def margins(self, name: str) -> Margins:
        if name not in self._hidden_rows:
            self.rows(name)
        found: dict[str, list[tuple[str | None, str]]] = {kind: [] for kind in _NOTES}
        for kind, part in self._links(self._sheets[name]).values():
            if kind in _NOTES:
                found[kind] += ((e.get("ref"), _note(e)) for _, e in self._read(part, _NOTES[kind]))
        # Beside a thread, Excel stores a comment that tells older versions about it.
        threads = {cell for cell, _ in found["threadedComment"]}
        comments = [note for note in found["comments"] if note[0] not in threads]
        notes = (*comments, *found["threadedComment"], *found["drawing"])
        return Margins(notes, frozenset(self._hidden_rows[name]))

    def _cells(self, chunks: Iterable[bytes], hidden: set[int]) -> Iterator[tuple[int, int, Value]]:
        """Each cell's row, column and value. One without an address follows the one before it."""
        number = 0
        for path, row in elements(chunks, {"row"}):
            if path and local(path[-1].tag) != "sheetData":
                continue  # the anchor of a button has a row too
            number, column = int(float(row.get("r", number + 1))), 0
            if row.get("hidden") in ("1", "true"):
                hidden.add(number - 1)
            for cell in row:
                if cell.tag == _CELL:
                    at = cell.get("r")
                    own_row, column = _position(at) if at else (number, column + 1)
                    yield own_row - 1, column - 1, self._value(cell)
                elif local(cell.tag) == "c":
                    raise Fault(DAMAGED)

    def _value(self, cell: Element) -> Value:
        if (inline := cell.find(_INLINE)) is not None:
            return _text(inline)
        kind, stored = cell.get("t", "n"), cell.findtext(_VALUE)
        if kind == "e":
            return values.error(stored or "")
        if not stored or kind == "inlineStr":
            return _without_value(cell)
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "n":
            return self._number(stored, cell.get("s"))
        if kind == "b":
            return bool(int(stored))
        if kind == "d":
            from openpyxl.utils.datetime import from_ISO8601

            return cast(Value, from_ISO8601(stored))
        return _unescaped(stored)

    def _number(self, stored: str, style: str | None) -> Value:
        """A workbook repeats a few small numbers over and over, so each is worked out once."""
        if (known := self._numbers.get((stored, style))) is not None:
            return known
        number = float(stored) if any(mark in stored for mark in ".eE") else int(stored)
        value = values.as_shown(number, self._formats.get(int(style or 0), ""), self._epoch)
        if len(stored) <= _SMALL:
            self._numbers[stored, style] = value
        return value

    @cached_property
    def _strings(self) -> list[str]:
        return [_text(item) for _, item in self._read(self._parts.get("sharedStrings"), "si")]

    @cached_property
    def _formats(self) -> dict[int, str]:
        """The number format of each style. Fonts and fills, sound or not, are passed over."""
        codes, used = {}, []
        for path, element in self._read(self._parts.get("styles"), "numFmt", "xf", "dxf"):
            if local(path[-1].tag) == "numFmts":
                codes[int(element.attrib["numFmtId"])] = element.get("formatCode", "")
            elif local(path[-1].tag) == "cellXfs":
                used.append(int(element.get("numFmtId", 0)))
        return {at: codes.get(n) or values.built_in(n) for at, n in enumerate(used)}

    def _main_part(self) -> str:
        part = dict(self._links("").values()).get("officeDocument", "xl/workbook.xml")
        if part.endswith(".bin"):
            raise Fault(kinds.BINARY)
        return part

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """What a part refers to, by id: the kind of each other part, and its name."""
        folder, name = posixpath.split(part)
        links = {}
        for _, link in self._read(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship"):
            target = unquote(link.get("Target", "")).replace("\\", "/")
            whole = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            links[link.attrib["Id"]] = posixpath.basename(link.get("Type", "")), whole
        return links

    def _read(self, part: str | None, *wanted: str) -> Iterable[Found]:
        if part is None or part not in self._archive:
            return ()
        return elements(within_limit(self._archive.chunks(part)), wanted)

    def _chunks(self, part: str) -> Iterator[bytes]:
        """A sheet's XML. For its cells, the Strict edition differs only in the namespace."""
        chunks = self._archive.chunks(part)
        yield next(chunks, b"").replace(_STRICT, _MAIN)
        yield from chunks


def _position(address: str) -> tuple[int, int]:
    """Row 14 and column 11 for K14."""
    letters = address.rstrip(digits)
    return int(address[len(letters) :]), _column(letters)


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise Fault(DAMAGED)
    return sum(26**at * (int(letter, 36) - 9) for at, letter in enumerate(reversed(letters)))


def _without_value(cell: Element) -> Value:
    """Blank, also where a formula gave the empty text; unless its result was never stored."""
    gave_text = cell.get("t") in ("str", "s") and cell.find(_VALUE) is not None
    return None if gave_text or cell.find(_FORMULA) is None else values.NO_RESULT


def _text(item: Element) -> str:
    """A text with all its runs of bold and colour, but without its phonetic guide."""
    if len(item) == 1 and item[0].tag == _TEXT:
        return _unescaped(item[0].text or "")
    runs = (part for part in item if local(part.tag) in ("t", "r"))
    texts = (node.text or "" for run in runs for node in run.iter() if local(node.tag) == "t")
    return _unescaped("".join(texts))


def _note(note: Element) -> str:
    """The words of a comment, of a reply in a thread, or of a text box, a paragraph a line."""
    paragraphs = (part for part in note if local(part.tag) in ("text", "p"))
    return "\n".join(_text(part) or _unescaped(part.text or "") for part in paragraphs)


def _unescaped(text: str) -> str:
    """_x000D_ is how a character that XML cannot hold is written; an emoji may take two."""
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
