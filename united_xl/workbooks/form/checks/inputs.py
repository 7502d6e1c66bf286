"""Formulas that read what a manager types, as the form's reader does.

Each function takes a formula and returns one. Most take a `key`: a text without case or spaces.
"""

from united_xl.model.names import LONGEST_NAME
from united_xl.model.notation import AGES, POSITIONS
from united_xl.sheets import cells
from united_xl.sheets.formulas import has, joined, quoted, trimmed
from united_xl.workbooks.form.layout import Field


def key(text: str) -> str:
    """A text without case or spaces, as the reader compares it."""
    return f'UPPER(SUBSTITUTE(SUBSTITUTE({text}," ",""),"\u00a0",""))'


def word(cell: str) -> str:
    """What a cell holds, as a key. An error in the cell gives "?", which no check accepts."""
    return f'IFERROR({key(cell)},"?")'


def typed(cell: str) -> str:
    """A name as it was typed. Some programs give 0 for an empty cell."""
    return f'IFERROR(IF({cell}=0,"",{trimmed(cell)}),"?")'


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
"""Word lists, by defined name. A word's meaning is worked out from where FIND locates it."""


def is_off(key: str) -> str:
    """Whether the cell is empty, or holds a word for no."""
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
    return joined((has(quoted(at), key), quoted(f"{at}/")) for at in POSITIONS)


def is_positions(key: str, found: str) -> str:
    """Whether the text holds only the positions `found`, and one player can have them all."""
    letters = key
    for separator in "/,+&-":
        letters = f'SUBSTITUTE({letters},"{separator}","")'
    in_goal_only = f'OR(LEFT({found},2)<>"GK",{found}="GK/",LEFT({found},5)="GK/SW")'
    return f'AND({found}<>"",LEN({letters})*3=LEN({found})*2,{in_goal_only})'


def is_name(cell: str) -> str:
    """Whether the cell is empty or holds what can be a name."""
    return f"IFERROR(LEN({cell})<={LONGEST_NAME},FALSE)"


def is_offside(key: str) -> str:
    return f'SUBSTITUTE(SUBSTITUTE({key},"*",""),"!","")="OFFSIDE"'


def is_count(key: str) -> str:
    """Whether a text from its first bracket on is the rulebook's (o.o.p, 3x) or (2e x) (§7.4)."""
    return f'OR(LEFT(SUBSTITUTE({key},".",""),4)="(OOP",AND(LEFT({key},1)="(",RIGHT({key},2)="X)"))'


def in_row(field: Field) -> str:
    return f"INDEX({field.name},[#])"


def is_used(*columns: str) -> str:
    """1 if anything is typed in these columns of the row."""
    return f"IF(AND({','.join(is_off(f'[{column}]') for column in columns)}),0,1)"
