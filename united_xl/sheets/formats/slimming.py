"""Two short cuts through a sheet's XML, taken on its bytes, before it is parsed.

They know only the spelling that the common programs use. Any other is left as it is, and is then
read to the same result, more slowly.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from united_xl.sheets import limits

_ROW = b'<row r="'
_CELL = b'<c r="'
_NOT_PLAIN = re.compile(rb'<(?:c(?! r=")[\s/>]|row(?! r=")[\s/>]|!)')
# No possessive repeats, though they would suit: Python 3.11.0 to 3.11.4 match them wrongly.
_EMPTY_CELL = rb'<c r="[^<>/]*/>\s*'
_EMPTY_ROW = rb'<row r="[^<>/]*(?:/>|>\s*(?:%s)*</row>)\s*' % _EMPTY_CELL
_EMPTY_CELLS = re.compile(rb"%s(?:%s)*" % (_EMPTY_CELL, _EMPTY_CELL))
_EMPTY_ROWS = re.compile(rb"%s(?:%s)*" % (_EMPTY_ROW, _EMPTY_ROW))
_PAST_ZZ = re.compile(rb'<c r="[A-Z]{3}')


def slimmed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The XML without the cells and rows that are only formatted, of which there can be millions.

    Those can go only where the rest give their own address, so it is cut before a row that does.
    """
    held = b""
    chunks = iter(chunks)
    for chunk in chunks:
        xml = held + chunk
        cut = max(xml.rfind(_ROW), 0)
        if _NOT_PLAIN.search(xml, 0, cut) or len(xml) > limits.MB:
            yield xml
            yield from chunks
            return
        held = xml[cut:]
        if cut:
            yield _slim(xml[:cut])
    yield held if _NOT_PLAIN.search(held) else _slim(held)


def _slim(xml: bytes) -> bytes:
    return _EMPTY_CELLS.sub(b"", _EMPTY_ROWS.sub(b"", xml))


def outliers(chunks: Sequence[bytes]) -> Iterator[bytes]:
    """The last cell, and the first past column ZZ: if one is too far out, that is said at once."""
    last = ((chunk, chunk.rfind(_CELL)) for chunk in reversed(chunks))
    wide = ((chunk, match.start()) for chunk in chunks if (match := _PAST_ZZ.search(chunk)))
    for candidates in (last, wide):
        for chunk, start in candidates:
            if start >= 0:
                cell, end, _ = chunk[start:].partition(b"</c>")
                yield cell + end
                break
