"""LibreOffice's own format, .ods. All sheets lie in one part, which is read once."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, time
from itertools import chain, pairwise, product
from xml.etree.ElementTree import Element

from united_xl.sheets import limits
from united_xl.sheets.formats import kinds, values
from united_xl.sheets.formats.archive import Archive
from united_xl.sheets.formats.faults import PASSWORD, Fault, refuse_more
from united_xl.sheets.formats.markup import elements, local, within_limit
from united_xl.sheets.grid import Margins, Padded, Percentage, Rows, Value, address

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_ROW_TAG = b"<table:table-row "
_MANIFEST = "META-INF/manifest.xml"


class Ods:
    def __init__(self, archive: Archive) -> None:
        if _MANIFEST in archive and any(b"encryption-data" in c for c in archive.chunks(_MANIFEST)):
            raise Fault(PASSWORD)
        self._window = values.Window()
        self._sheets: dict[str, list[list[Value]]] = {}
        self._faults: dict[str, Fault] = {}  # told only if that sheet is asked for
        self._notes: dict[str, list[tuple[str | None, str]]] = defaultdict(list)
        self._hidden: dict[str, list[range]] = defaultdict(list)
        for name, rows, element in _rows(archive):
            sheet = self._sheets.setdefault(name, [])
            self._notes[name] += _notes(rows.start, element)
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                self._hidden[name].append(rows)
            if name not in self._faults:
                try:
                    self._fill(sheet, rows, element)
                except Fault as fault:
                    self._faults[name] = fault
        if not self._sheets:
            raise Fault(kinds.DOCUMENT)
        self.names = list(self._sheets)

    def rows(self, name: str) -> Rows:
        if name in self._faults:
            raise self._faults[name]
        return self._sheets[name]

    def margins(self, name: str) -> Margins:
        used = len(self._sheets[name])
        hidden = (range(rows.start, min(rows.stop, used)) for rows in self._hidden[name])
        return Margins(tuple(self._notes[name]), frozenset(chain(*hidden)))

    def _fill(self, sheet: list[list[Value]], rows: range, element: Element) -> None:
        """Equal neighbours are stored once with a count, so their far corner is tried first."""
        columns = range(0)
        for cell in (child for child in element if child.tag in _CELLS):
            columns = _after(columns, cell, "columns")
            value = _value(cell)
            if self._window.admits(rows[-1], columns[-1], value) and value is not None:
                refuse_more(len(rows) * len(columns), limits.TAGS // 4, "equal cells")
                for row, column in product(rows, columns):
                    self._window.put(sheet, row, column, value)


def _rows(archive: Archive) -> Iterator[tuple[str, range, Element]]:
    """Each stored row: the name of its sheet, the rows that it stands for, and its cells.

    The shapes that are anchored to the page come as one more, which stands for no rows.
    """
    chunks = within_limit(archive.chunks("content.xml"))
    refuse_more(_count_rows(chunks), limits.ROWS, "rows")
    table, rows = None, range(0)
    for path, row in elements(chunks, {"table-row", "shapes"}):
        if [local(above.tag) for above in path[2:4]] == ["spreadsheet", "table"]:
            name = path[3].attrib[f"{_TABLE}name"]
            if local(row.tag) == "shapes":
                yield name, range(0), row
                continue
            rows = _after(rows if path[3] is table else range(0), row, "rows")
            table = path[3]
            yield name, rows, row


def _notes(index: int, row: Element) -> Iterator[tuple[str | None, str]]:
    """The comments and text boxes that are anchored in a row, or to the page."""
    columns = range(0)
    for child in row:
        columns = _after(columns, child, "columns")
        for part in child if child.tag in _CELLS else [child]:
            is_comment = part.tag == f"{_OFFICE}annotation"
            if is_comment or part.tag.startswith(_DRAW):
                words = "\n".join(map(_text, part.iter(f"{_TEXT}p")))
                yield address(index, columns.start) if is_comment else None, words


def _count_rows(chunks: list[bytes]) -> int:
    """Without parsing. A tag may lie across two chunks."""
    overlap = len(_ROW_TAG) - 1
    seams = (one[-overlap:] + other[:overlap] for one, other in pairwise(chunks))
    return sum(xml.count(_ROW_TAG) for xml in chain(chunks, seams))


def _after(before: range, element: Element, what: str) -> range:
    count = int(element.get(f"{_TABLE}number-{what}-repeated", 1))
    return range(before.stop, before.stop + count)


def _value(cell: Element) -> Value:
    kind = cell.get(f"{_OFFICE}value-type")
    lines = [_text(paragraph) for paragraph in cell.findall(f"{_TEXT}p")]
    shown = "\n".join(lines)
    if cell.get(f"{_CALC}value-type") == "error":
        return values.error(shown)
    if kind not in (None, "string", "void"):
        return _typed(cell, kind, shown)
    if kind is None and not lines and f"{_TABLE}formula" in cell.attrib:
        return values.NO_RESULT
    return cell.get(f"{_OFFICE}string-value") or shown or None


def _typed(cell: Element, kind: str | None, shown: str) -> Value:
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value") in ("true", "1")
    if kind in ("date", "time"):
        return _moment(cell.attrib[f"{_OFFICE}{kind}-value"])
    number = float(cell.attrib[f"{_OFFICE}value"])
    if kind == "percentage":
        return Percentage(number)
    if shown.startswith("0") and shown.lstrip("0") == f"{number:.15g}" and shown.isdecimal():
        return Padded(shown)
    return values.as_shown(number, "", values.WINDOWS_EPOCH)


def _moment(stored: str) -> Value:
    """2030-03-01T18:00:00, or PT18H00M00S for a time of day."""
    try:
        if stored.startswith("PT"):
            return time.fromisoformat(stored[2:-1].replace("H", ":").replace("M", ":"))
        return datetime.fromisoformat(stored)
    except ValueError:
        return values.BAD_DATE


def _text(element: Element) -> str:
    inner = ((_SPACES.get(local(part.tag)) or _text(part)) + (part.tail or "") for part in element)
    return (element.text or "") + "".join(inner)
