"""Writing spreadsheet formulas without cell addresses.

The cells that a sheet calculates with stand in blocks, and each column of a block has one formula
for all its rows. A formula names those cells in square brackets:

    [level]        this block's column, in this row
    [team.level]   another block's column, in the same row (or in its only row)
    [level:]       the whole column
    [:level]       the column's cells above this row
    [level#2]      the column's second cell
    [#]            this row's number, from 1

Anything else is the spreadsheet's own: defined names, and functions that Excel 2016, LibreOffice
and Google Sheets all have. Give text functions single cells only, as not every program applies
them to a range. Compare what a user types with `=`, or search it with FIND, so that `*` and `?`
in a name are no wildcards.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import Formatter

from united_xl.sheets.span import Span

_REFERENCE = re.compile(r"\[(:?)(?:(\w+)\.)?(\w*)(:|#\d*)?\]")


@dataclass(frozen=True, slots=True)
class Block:
    """Named columns of equal length.

    A column is one formula for every row, or a tuple with one for each row. An empty tuple
    leaves the column free for plain values.
    """

    name: str
    rows: int
    columns: Mapping[str, str | tuple[str, ...]]
    corner: tuple[int, int] | None = None  # its first cell; by default under the block before it


class Calculation:
    """Places blocks on a sheet, each under a free row for headings, and fills in the addresses."""

    def __init__(self, sheet: str, blocks: Iterable[Block]) -> None:
        self._blocks = tuple(blocks)
        self.spans: dict[tuple[str, str], Span] = {}  # by the names of block and column
        below = 1
        for block in self._blocks:
            row, left = block.corner or (below, 1)
            for column, name in enumerate(block.columns, left):
                self.spans[block.name, name] = Span(sheet, row, column, block.rows)
            below = row + block.rows + 2

    def cells(self) -> Iterator[tuple[int, int, str]]:
        """The row, column and finished formula of each cell of the blocks."""
        for block in self._blocks:
            for name, texts in block.columns.items():
                span = self.spans[block.name, name]
                for index, text in enumerate(
                    [texts] * span.rows if isinstance(texts, str) else texts
                ):
                    yield span.row + index, span.column, self.formula(text, index, block.name)

    def formula(self, text: str, index: int = 0, block: str = "") -> str:
        """The formula for a row of a block or, without a block, of a column on another sheet."""

        def address(found: re.Match[str]) -> str:
            above, other, column, suffix = found.groups()
            if not column:
                return str(index + 1)
            span = self.spans[other or block, column]
            if above:
                cells = f"{span.cell(-1)}:{span.cell(index - 1)}"
            elif suffix == ":":
                cells = f"{span.cell()}:{span.cell(span.rows - 1)}"
            elif suffix:
                cells = span.cell(int(suffix[1:]) - 1)
            else:
                cells = span.cell(index if span.rows > 1 else 0)
            return cells if block else span.on_sheet(cells)

        return _REFERENCE.sub(address, text)


def first(*cases: tuple[str, str], otherwise: str = '""') -> str:
    """The result of the first case whose condition holds."""
    return "".join(f"IF({when},{then}," for when, then in cases) + otherwise + ")" * len(cases)


def joined(cases: Iterable[tuple[str, str]]) -> str:
    """The texts of all the cases whose conditions hold, one after the other."""
    return "&".join(f'IF({when},{then},"")' for when, then in cases)


def choose(number: str, options: Iterable[str]) -> str:
    return f"CHOOSE({number},{','.join(options)})"


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def say(sentence: str, **fields: str) -> str:
    """The formula for a sentence, with a formula for each of its {fields}."""
    parts = []
    for words, field, _, _ in Formatter().parse(sentence):
        if words:
            parts.append(quoted(words))
        if field:
            parts.append(fields[field])
    return "&".join(parts) or quoted("")


def fault(*cases: tuple[str, str], otherwise: str = "", **fields: str) -> str:
    """The sentence of the first case whose condition holds. Sentences are as for `say`."""
    said = ((when, say(sentence, **fields)) for when, sentence in cases)
    return first(*said, otherwise=say(otherwise, **fields))


def has(part: str, whole: str) -> str:
    return f"ISNUMBER(FIND({part},{whole}))"


def count(condition: str) -> str:
    """For how many cells of a range a comparison holds. COUNTIF would take `*` as a wildcard."""
    return f"SUMPRODUCT(--({condition}))"


def is_listed(names: str, name: str) -> str:
    return count(f"{names}={name}") + ">0"


def trimmed(text: str) -> str:
    """A text without spare spaces, including the non-breaking ones that pasting brings."""
    return f'TRIM(SUBSTITUTE({text},"\u00a0"," "))'
