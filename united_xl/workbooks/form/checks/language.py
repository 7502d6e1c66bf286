"""The little language in which the form's checks are written.

A check is a spreadsheet formula that names its cells in square brackets. The cells stand in
blocks on the hidden Checks sheet, and each column of a block has one formula for all its rows.

    [level]        this block's column, in this row
    [team.level]   another block's column, in the same row (or in its only row)
    [level:]       the whole column
    [:level]       the column's cells above this row
    [level#2]      the column's second cell
    [#]            this row's number, from 1
    [@_team.at]    in a line-up's formulas, @ is the match: match1, match2 or cup

Anything else is the spreadsheet's own: defined names, and functions that Excel 2016, LibreOffice
and Google Sheets all have. Text functions get single cells only, as not every program applies them
to a range. What a user types is only ever compared with `=` or searched with FIND, so that `*` and
`?` in a name mean nothing.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import Formatter

from united_xl.model.notation import AGES, POSITIONS
from united_xl.sheets import cells
from united_xl.workbooks.form.layout import CHECKS, Field, Span

_REFERENCE = re.compile(r"\[(:?)(?:(\w+)\.)?(\w*)(:|#\d*)?\]")


@dataclass(frozen=True, slots=True)
class Block:
    """A column's formula serves every row; a tuple gives each row its own."""

    name: str
    rows: int
    columns: Mapping[str, str | tuple[str, ...]]


class Sheet:
    """Blocks one under the other, each below its name and its columns' names."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)
        self.spans: dict[tuple[str, str], Span] = {}
        row = 0
        for block in self.blocks:
            for column, name in enumerate(block.columns, 1):
                self.spans[block.name, name] = Span(CHECKS, row + 1, column, block.rows)
            row += block.rows + 2

    def formula(self, text: str, block: str, index: int, *, outside: bool = False) -> str:
        """The formula as it stands in that row of a block, or of a field on another sheet."""

        def cell(found: re.Match[str]) -> str:
            above, other, column, suffix = found.groups()
            if not column:
                return str(index + 1)
            span = self.spans[other or block, column]
            if above:
                where = f"{span.cell(-1)}:{span.cell(index - 1)}"
            elif suffix == ":":
                where = f"{span.cell()}:{span.cell(span.rows - 1)}"
            else:
                where = span.cell(int(suffix[1:]) - 1 if suffix else index * (span.rows > 1))
            return f"{CHECKS}!{where}" if outside else where

        return _REFERENCE.sub(cell, text)


def first(*cases: tuple[str, str], otherwise: str = '""') -> str:
    """The result of the first case whose condition holds."""
    return "".join(f"IF({when},{then}," for when, then in cases) + otherwise + ")" * len(cases)


def say(sentence: str, **fields: str) -> str:
    """The formula for a sentence, with a formula for each of its {fields}."""
    parts = []
    for words, field, _, _ in Formatter().parse(sentence):
        parts += [f'"{words}"'] * bool(words) + ([fields[field]] if field else [])
    return "&".join(parts) or quoted("")


def fault(*cases: tuple[str, str], **fields: str) -> str:
    """The sentence of the first case whose condition holds, or an empty text."""
    return first(*((when, say(sentence, **fields)) for when, sentence in cases))


def has(part: str, whole: str) -> str:
    return f"ISNUMBER(FIND({part},{whole}))"


def count(condition: str) -> str:
    """For how many cells of a range a comparison holds. COUNTIF would take `*` as a wildcard."""
    return f"SUMPRODUCT(--({condition}))"


def key(text: str) -> str:
    """A text without case or spaces, as the reader compares it."""
    return f'UPPER(SUBSTITUTE(SUBSTITUTE({text}," ",""),"\u00a0",""))'


def word(cell: str) -> str:
    """What a cell holds, as a key. A cell in error holds a word that means nothing."""
    return f'IFERROR({key(cell)},"?")'


def typed(cell: str) -> str:
    """A name as it was typed. Some programs give 0 for an empty cell."""
    return f'IFERROR(IF({cell}=0,"",TRIM(SUBSTITUTE({cell},"\u00a0"," "))),"?")'


UNREADABLE = -1
AT_GK, AT_SW, AT_DF, AT_MF, AT_FW = range(1, len(POSITIONS) + 1)

_NO = " " + " ".join(sorted(word.upper() for word in cells.NO_WORDS)) + " "
_YES = " ".join(sorted(word.upper() for word in cells.YES_WORDS)) + " "
WORDS = {
    "words_no": _NO,
    "words_mark": _NO + _YES,
    "words_position": _NO + " ".join(POSITIONS) + " ",
    "words_age": "".join(f"<{age}>".ljust(5, "_") for age in AGES),
}
"""Defined names for lists of words. Where FIND comes upon a word in one says what it means."""


def is_off(key: str) -> str:
    return has(f'" "&{key}&" "', "words_no")


def mark(key: str) -> str:
    """1 for yes, 0 for no, or UNREADABLE."""
    return f'IFERROR(IF(FIND(" "&{key}&" ",words_mark)<{len(_NO)},0,1),{UNREADABLE})'


def position(key: str) -> str:
    """1 to 5 for GK to FW, 0 for none, or UNREADABLE."""
    found = f'FIND(" "&{key}&" ",words_position)'
    return f"IFERROR(MAX(0,INT(({found}-{len(_NO) - 3})/3)),{UNREADABLE})"


def age(key: str) -> str:
    """1 to 7 for SA to V, else 0."""
    return f'IFERROR((FIND("<"&{key}&">",words_age)+4)/5,0)'


def whole(key: str) -> str:
    """A whole number from 0 up, 0 for an empty cell, or UNREADABLE."""
    value = f'VALUE(SUBSTITUTE({key},"KFL",""))'
    checked = f"IF(INT({value})=ABS({value}),{value},{UNREADABLE})"
    return f"IF({is_off(key)},0,IFERROR({checked},{UNREADABLE}))"


def positions(key: str) -> str:
    """The positions in a text, in their one spelling: `DF/MF/`."""
    return "&".join(f'IF({has(quoted(at), key)},"{at}/","")' for at in POSITIONS)


def is_positions(key: str, found: str) -> str:
    """Whether the text holds the positions found and nothing more, and they go together."""
    letters = key
    for separator in "/,+&-":
        letters = f'SUBSTITUTE({letters},"{separator}","")'
    in_goal_only = f'OR(LEFT({found},2)<>"GK",{found}="GK/",LEFT({found},5)="GK/SW")'
    return f'AND({found}<>"",LEN({letters})*3=LEN({found})*2,{in_goal_only})'


def row_numbers(labels: Span) -> tuple[str, ...]:
    """Each row's place in its table, by a locked cell in it: rows may be inserted in between."""
    top = f"ROW({labels.sheet}!{labels.fixed()})"
    return tuple(f"ROW({labels.sheet}!{labels.cell(n)})-{top}+1" for n in range(labels.rows))


def in_row(field: Field) -> str:
    return f"INDEX({field.name},[#])"


def is_used(*columns: str) -> str:
    """1 if anything is typed in these columns of the row."""
    return f"IF(AND({','.join(is_off(f'[{column}]') for column in columns)}),0,1)"


def is_listed(names: str, name: str) -> str:
    return count(f"{names}={name}") + ">0"


def choose(number: str, options: Iterable[str]) -> str:
    return f"CHOOSE({number},{','.join(options)})"


def quoted(text: str) -> str:
    return f'"{text}"'
