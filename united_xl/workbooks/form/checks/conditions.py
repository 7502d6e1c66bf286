"""The checks of a bid's condition (§5.4.3): more columns for the block `bids`.

Each clause gets a tag such as `<1W3>`: its alternative (from 0), its first letter and its number.
"""

from united_xl.model.orders import Clause
from united_xl.sheets.formulas import choose, first, has, joined
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import in_row, key, typed

_CHECKED = range(1, 9)  # the clauses of one condition whose meaning is checked
_APART = 200  # spaces between clauses, so that the n-th lies in the n-th stretch of that length
_WORDS = {clause: clause.upper().replace(" ", "") for clause in Clause}


def columns() -> dict[str, str]:
    return _spelling() | _clauses() | _prospects()


def _spelling() -> dict[str, str]:
    """A condition is readable if nothing is left once its clauses, `<WON#>`, are struck out."""
    shape = "[condition]"
    for digit in range(10):
        shape = f'SUBSTITUTE({shape},"{digit}","#")'
    # One # stands for up to four digits.
    shape = f'SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({shape},"# #","!"),"##","#"),"##","#")'
    rest = f'"<"&SUBSTITUTE(SUBSTITUTE({key("[shape]")},"AND","><"),"OR","><")&">"'
    for word in (*_WORDS.values(), _WORDS[Clause.CASH_AT_LEAST] + "#"):
        rest = f'SUBSTITUTE({rest},"<{word}#>","")'
    foreign = ",".join(has(f'"{sign}"', "[condition]") for sign in "#<>")
    return {
        "condition": typed(in_row(form.BID_CONDITION)),
        "always": 'OR([condition]="",[condition]="-",[condition]="0")',
        "shape": shape,
        "readable": f'OR([always],AND({rest}="",NOT(OR({foreign}))))',
    }


def _clauses() -> dict[str, str]:
    gap = f'REPT(" ",{_APART})'
    spaced = f'SUBSTITUTE(SUBSTITUTE({key("[condition]")},"AND",{gap}),"OR","|"&{gap})'
    letters = "".join(word[0] for word in _WORDS.values())
    found = {"spaced": f'IF([always],"",IFERROR({spaced},""))'}
    in_order = []
    for n in _CHECKED:
        text, number, start = f"[clause{n}]", f"[number{n}]", (n - 1) * _APART
        digits_at = choose(
            f'FIND(LEFT({text},1),"{letters}")', (str(len(word) + 1) for word in _WORDS.values())
        )
        alternative = _times('"|"', f"LEFT([spaced],{start})")
        found |= {
            f"clause{n}": f'TRIM(SUBSTITUTE(MID([spaced],{start + 1},{_APART}),"|",""))',
            f"number{n}": f'IF({text}="",-1,IFERROR(VALUE(MID({text},{digits_at},8)),-1))',
            f"tag{n}": f'IF({number}<0,"","<"&{alternative}&LEFT({text},1)&{number}&">")',
        }
        earlier = f"AND({number}<[lot],OR([market.lots]=0,COUNTIF(lot_number,{number})>0))"
        in_order.append(f"IF(OR({_is(n, Clause.WON)},{_is(n, Clause.LOST)}),{earlier},TRUE)")
    return found | {"in_order": f"AND({','.join(in_order)})"}


def _prospects() -> dict[str, str]:
    """`wins` has `<1` for each lot that alternative 1 must win, and `hopeless` if it must fail."""
    tags = [f"[tag{n}]" for n in _CHECKED]
    wins, hopeless = [], []
    for n, tag in zip(_CHECKED, tags, strict=True):
        number, alternative = f"[number{n}]", f"LEFT({tag},2)"
        again = has(tag, "&".join(['""', *tags[: n - 1]]))
        wins.append((f"AND({_is(n, Clause.WON)},NOT({again}))", alternative))
        also_lost = has(f'{alternative}&"L"&{number}&">"', "[tags]")
        fails = first(
            (_is(n, Clause.WON), f"OR({also_lost},SUMIF([lot:],{number},[live:])=0)"),
            (_is(n, Clause.BOUGHT_AT_MOST), f"{_times(alternative, '[wins]')}>2*{number}"),
            (_is(n, Clause.CASH_AT_LEAST), f"{number}>[market.at_best]"),
            otherwise="FALSE",
        )
        hopeless.append((fails, alternative))
    failing = "+".join(f"""IF({has(f'"<{n - 1}"', "[hopeless]")},1,0)""" for n in _CHECKED)
    ors = _times('"|"', "[spaced]")
    return {
        "tags": "&".join(tags),
        "wins": joined(wins),
        "hopeless": joined(hopeless),
        "never": f"IF(AND([live]>0,{failing}>{ors}),1,0)",
    }


def _is(n: int, clause: Clause) -> str:
    return f'MID([tag{n}],3,1)="{_WORDS[clause][0]}"'


def _times(part: str, text: str) -> str:
    """How many of the text's characters the part takes up, wherever it occurs."""
    return f'(LEN({text})-LEN(SUBSTITUTE({text},{part},"")))'
