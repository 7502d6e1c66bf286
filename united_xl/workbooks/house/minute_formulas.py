"""The golden minutes as formulas: the twin of rules/house/golden_minutes.py.

For a ratio p/q, minute m is golden when m × (q − p) reaches q times the number of the golden minute
that is due. A spreadsheet's 15 digits would slip where the two are equal or nearly so. So p and q
are taken from the typed text as whole numbers of 36 digits, each in four parts of nine. Each part's
product is then exact, and so is the sign of their sum. No decimal point is ever converted, which
also makes the sheet work in every language.
"""

from collections.abc import Iterable
from functools import reduce

from united_xl.rules.house.golden_minutes import DIGITS, MATCH_UPS_PER_MINUTE
from united_xl.sheets.formulas import Block, Calculation, fault, first, say, trimmed

WORKINGS = "Workings"
RATIO, GOLDEN_MINUTES = "ratio", "golden_minutes"  # the defined names

# For the match sheet. The last two are for a row: that minute's word, and that golden minute.
SUMMARY = "[verdict.summary]"
WORD = 'IF([minute.golden]=1,"Golden","")'
NTH = 'IF([#]>[verdict.count],"",MATCH([#],[minute.so_far:],0))'

_SOUND = "A ratio of"  # begins the summary, and no fault
_PART = 9  # digits
_PARTS = range(1, 2 * DIGITS // _PART + 1)
_DENOMINATORS = 1000  # the largest that is looked for in a number
_FIRST_DATE = 10_000  # in 1927; a number above this was no attempt at a ratio


def workings(length: int) -> Calculation:
    return Calculation(
        WORKINGS, (_typed(), _numbers(), _ratio(), _verdict(length), _minutes(length))
    )


def is_faulty(summary: str) -> str:
    """A condition for a colour, which may not look at another sheet: so at the summary's cell."""
    return f'LEFT({summary},{len(_SOUND)})<>"{_SOUND}"'


def _typed() -> Block:
    """The ratio as text. A number, such as the result of =11/12, is the fraction that it shows."""
    tried = f"ROW($A$1:$A${_DENOMINATORS})"
    fits = f"(ABS({RATIO}*{tried}-ROUND({RATIO}*{tried},0))<{tried}*1E-15)"
    beyond = _DENOMINATORS + 1
    smallest = f"{beyond}-SUMPRODUCT(MAX({fits}*({beyond}-{tried})))"
    fraction = f'TEXT({RATIO}*[divisor],"0")&"/"&TEXT([divisor],"0")'
    closed_up = _replaced("[text]", ((" /", "/"), ("/ ", "/"), (" %", "%"), (",", ".")))
    columns = {
        "number": f"IF(ISNUMBER({RATIO}),{RATIO},0)",
        "smallest": f"IF(ISNUMBER({RATIO}),{smallest},1)",
        "divisor": f"IF([smallest]<{beyond},[smallest],1E+15)",
        "text": f'IF(ISNUMBER({RATIO}),{fraction},IFERROR({trimmed(RATIO)},"?"))',
        "plain": closed_up,
        "fraction": first(
            ('RIGHT([plain],1)="%"', 'LEFT([plain],LEN([plain])-1)&"/100"'),
            ('ISERROR(FIND("/",[plain]))', '[plain]&"/1"'),
            otherwise="[plain]",
        ),
    }
    return Block("typed", 1, columns)


def _numbers() -> Block:
    """A row for the number above the stroke, and one for that below."""
    stroke = 'FIND("/",[typed.fraction])'
    others = _replaced("[whole]&[decimals]", ((str(digit), "") for digit in range(10)))
    zeros = f'REPT("0",{DIGITS})'
    columns: dict[str, str | tuple[str, ...]] = {
        "text": (f"LEFT([typed.fraction],{stroke}-1)", f"MID([typed.fraction],{stroke}+1,99)"),
        "whole": 'LEFT([text],FIND(".",[text]&".")-1)',
        "decimals": "MID([text],LEN([whole])+2,99)",
        "sound": (
            f"IF(AND(LEN({others})=0,LEN([whole]&[decimals])>0,"
            f"MAX(LEN([whole]),LEN([decimals]))<={DIGITS}),1,0)"
        ),
        "digits": f"RIGHT({zeros}&[whole],{DIGITS})&LEFT([decimals]&{zeros},{DIGITS})",
    }
    for n in _PARTS:
        columns[f"part{n}"] = f"IF([sound]=1,VALUE(MID([digits],{(n - 1) * _PART + 1},{_PART})),0)"
    return Block("number", 2, columns)


def _ratio() -> Block:
    """The parts of q, and of the gap q − p. A part of the gap may be negative."""
    columns = {f"q{n}": f"[number.part{n}#2]" for n in _PARTS}
    columns |= {f"gap{n}": f"[q{n}]-[number.part{n}#1]" for n in _PARTS}
    return Block("ratio", 1, columns)


def _verdict(length: int) -> Block:
    cause = fault(
        (
            f"[typed.number]>{_FIRST_DATE}",
            "The ratio has turned into a date. Type it again with an apostrophe in front: '11/12",
        ),
        ('[typed.text]=""', "Type a ratio from 0 to 1, such as 11/12, 5.5/6, 0.9 or 90%."),
        (
            "SUM([number.sound:])<2",
            "That is not a ratio from 0 to 1, such as 11/12, 5.5/6, 0.9 or 90%.",
        ),
        (f"{_whole(f'[ratio.q{n}]' for n in _PARTS)}=0", "That ratio divides by zero."),
        (
            f"{_whole(f'[ratio.gap{n}]' for n in _PARTS)}<0",
            "That is above 1. Give the weaker side's share of the stronger side's strength.",
        ),
    )
    summary = say(
        f"{_SOUND} {{ratio}} gives {{minutes}} in {length}, affecting {{match_ups}} on average.",
        ratio="[typed.text]",
        minutes=_counted("[count]", "golden minute"),
        match_ups=_counted(f"([count]*{float(MATCH_UPS_PER_MINUTE)})", "match-up"),
    )
    columns = {
        "fault": cause,
        "count": "SUM([minute.golden:])",
        "summary": f'IF([fault]="",{summary},[fault])',
    }
    return Block("verdict", 1, columns)


def _minutes(length: int) -> Block:
    ahead = _whole(f"([#]*[ratio.gap{n}]-[due]*[ratio.q{n}])" for n in _PARTS)
    columns = {
        "due": "SUM([:golden])+1",
        "golden": f'IF([verdict.fault]<>"",0,IF({ahead}>=0,1,0))',
        "so_far": "[due]-1+[golden]",
    }
    return Block("minute", length, columns)


def _whole(parts: Iterable[str]) -> str:
    """The number that has these parts. It is rounded only when it is too large to change sign."""
    return reduce(lambda high, low: f"({high}*1E+{_PART}+{low})", parts)


def _replaced(text: str, pairs: Iterable[tuple[str, str]]) -> str:
    for old, new in pairs:
        text = f'SUBSTITUTE({text},"{old}","{new}")'
    return text


def _counted(number: str, noun: str) -> str:
    return f'{number}&IF({number}=1," {noun}"," {noun}s")'
