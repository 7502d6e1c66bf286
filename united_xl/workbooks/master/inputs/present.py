"""The columns Now and Becomes of Exceptions: live formulas, and the results to store with them.

They are no part of any block, so a button leaves them be. They work from the Lists tab, which it
does refill. Nothing is ever read from them.
"""

from collections.abc import Sequence

from xlsxwriter.utility import xl_col_to_name

from united_xl.model.league import League
from united_xl.model.settings import SettingValue
from united_xl.sheets import formulas
from united_xl.sheets.formulas import Block, Calculation, first, quoted
from united_xl.sheets.page import EMPTY_TEXT
from united_xl.sheets.table import Table
from united_xl.sheets.writer import Plain, Writer
from united_xl.workbooks.master.inputs import changes, lists
from united_xl.workbooks.master.inputs.changes import CHANGES, MOVE, OF_CLUB, RELATIVE
from united_xl.workbooks.master.names import BECOMES, EXCEPTIONS, LISTS, NOW

ROWS = 60  # that have formulas
UNKNOWN = "?"  # where a number is not plain digits, which only the engine reads

_CORNER = (1, 26)  # of the working cells on Lists, well clear of its block
_TO = "to "
_PAD = 99  # longer than all of a player's values together

Typed = tuple[str, str | None, str | None, Plain, str, float | None]
"""A row's Club, Player, Change, New value, Reason and Amount."""


def results(rows: Sequence[Typed], league: League) -> list[tuple[Plain, Plain]]:
    """What the formulas give for these rows."""
    values = changes.club_values(league) if rows else {}
    totals = {(club, what): value for club in values for what, value in values[club].items()}
    for club, _, change, value, _, amount in sorted(rows, key=lambda row: row[2] in RELATIVE):
        key = club, changes.subject(change or "")
        if change in RELATIVE and key in totals:
            totals[key] = float(totals[key]) + RELATIVE[change][1] * (amount or 0)
        elif key in totals and value is not None:
            totals[key] = value

    def shown(row: Typed) -> tuple[Plain, Plain]:
        club, name, change, value, _, _ = row
        subject = changes.subject(change or "")
        if (club, subject) in totals:
            return changes.spoken(values[club][subject]), changes.spoken(totals[club, subject])
        own = league.club(club)
        player = own and own.player(name or "")
        now = changes.player_values(player).get(subject) if player else None
        return now, _new(value, change) if now and value is not None else None

    return list(map(shown, rows))


def _new(value: SettingValue, change: str | None) -> str:
    return (_TO if change == MOVE else "") + changes.spoken(value)


def add_formulas(writer: Writer, tab: Table) -> None:
    """For a master that has this Exceptions tab and Lists. Its rows hold the `results`."""
    headings = [column.heading for column in tab.columns]
    working = Calculation(LISTS, [Block("row", ROWS, _working(headings), _CORNER)])
    hidden, sheet = map(writer.book.get_worksheet_by_name, (LISTS, EXCEPTIONS))
    for row, column, formula in working.cells():
        hidden.write_formula(row, column, formula, None, "")
    for heading in (NOW, BECOMES):
        at, source = headings.index(heading), _whole(working.spans["row", heading].column)
        for row in range(ROWS):
            stored = tab.rows[row][at] if row < len(tab.rows) else None
            formula = f'INDEX({LISTS}!{source},ROW())&""'
            sheet.write_formula(row + 1, at, formula, None, stored or EMPTY_TEXT)


def _working(headings: Sequence[str]) -> dict[str, str]:
    """The working cells of one row. They find it by its number, so cells may be cut and pasted."""

    def typed(heading: str) -> str:
        return formulas.trimmed(f"INDEX({EXCEPTIONS}!{_whole(headings.index(heading))},[#]+1)")

    def listed(heading: str, number: str) -> str:
        return f"INDEX({_list(heading)},{number}+1)"

    def find(heading: str, among: str, start: str, count: str) -> str:
        cells = f"{listed(among, start)}:{listed(among, f'{start}+{count}-1')}"
        return f"MATCH({_literally(typed(heading))},{cells},0)"

    change = find("Change", "Changes", "1", str(len(CHANGES)))
    club = find("Club", "Clubs", "1", f"COUNTA({_list('Clubs')})-1")
    start = listed("First", "[club]")
    player = f"{start}-1+{find('Player', 'Players', start, listed('Count', '[club]'))}"
    spread = f'SUBSTITUTE({listed("Player values", player)},"{lists.BETWEEN}",REPT(" ",{_PAD}))'
    sign = listed("Sign", "[change]")
    # Digits, perhaps with a half: all that means the same in every country.
    half = '(RIGHT(SUBSTITUTE([new],",","."),2)=".5")'
    digits = f"LEFT([new],LEN([new])-2*{half})"
    number = f'IF(ABS(INT(VALUE({digits})))&""={digits},VALUE({digits})+{half}/2,NA())'
    return {
        "change": f'IF({typed("Change")}="","",IFERROR({change},0))',
        "club": f'IF(N([change])=0,"",IFERROR({club},0))',
        "field": f'IF(N([club])=0,"",{listed("Field", "[change]")})',
        "key": f'IF(N([field])>0,([club]-1)*{len(OF_CLUB)}+[field],"")',
        NOW: first(
            ("N([field])>0", listed("Club values", "[key]")),
            ("N([field])<0", f'IFERROR(TRIM(MID({spread},1-([field]+1)*{_PAD},{_PAD})),"")'),
        ),
        "new": f'IF([{NOW}]="","",IF({sign}=0,{typed("New value")},{typed("Amount")}))',
        "step": first(
            (f'OR([new]="",ISTEXT([{NOW}]))', '""'),
            otherwise=f'IFERROR({number}*IF({sign}=0,1,{sign})-IF({sign}=0,[{NOW}],0),"{UNKNOWN}")',
        ),
        BECOMES: first(
            ('[new]=""', '""'),
            (f"ISTEXT([{NOW}])", f'IF([change]={CHANGES.index(MOVE) + 1},{quoted(_TO)},"")&[new]'),
            (f'SUMPRODUCT(([key:]=[key])*([step:]="{UNKNOWN}"))>0', quoted(UNKNOWN)),
            otherwise=f"[{NOW}]+SUMIF([key:],[key],[step:])",
        ),
    }


def _literally(text: str) -> str:
    """A text in which MATCH finds no wildcard."""
    for special in "~*?":
        text = f'SUBSTITUTE({text},"{special}","~{special}")'
    return text


def _list(heading: str) -> str:
    return _whole([column.heading for column in lists.COLUMNS].index(heading))


def _whole(column: int) -> str:
    return "${0}:${0}".format(xl_col_to_name(column))
