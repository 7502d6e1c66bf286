"""Who is in the squad, a row a player: the list as typed, discoveries and apprentices."""

from united_xl.model.notation import AGES, OUTFIELD, POSITIONS, Age, Position
from united_xl.sheets.formulas import count, fault, first, has, quoted
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import (
    AT_GK,
    age,
    is_count,
    is_name,
    is_off,
    is_positions,
    key,
    mark,
    position,
    positions,
    typed,
    whole,
    word,
)
from united_xl.workbooks.form.layout import Field

SA, A, V = (AGES.index(age) + 1 for age in (Age.SA, Age.A, Age.V))
ANYWHERE = 9  # in place of the one position to which a level-0 apprentice is tied
_LONGEST_LINE_MINIMUM = 4


def entry(field: Field) -> str:
    """A cell of the squad list. Unlike an address, INDEX survives cutting and pasting."""
    return f"INDEX({field.name},[#])"


def record(name: str) -> str:
    return f"INDEX(record_{name},[#])"


def plays(position: Position, own: str = "[team.own]") -> str:
    return has(quoted(position), own)


def members() -> dict[str, str]:
    """A row without an age is a discovery. Ages count from 1 for SA, positions from 1 for GK."""
    picks = "&".join(f'IF([{match.key}_team.mark]=0,"","x")' for match in form.MATCHES)
    marks = f'OR([wants]<>0,[sell]<>0,[penalties]<>0,{picks}<>"")'
    return {
        "place": "[#]",
        "entry": typed(entry(form.PLAYER)),
        # The rulebook has *OFFSIDE* in place of a name (§3.5), and counts behind one (§7.4).
        "trap": 'AND([entry]="*OFFSIDE*",[wants]=0,[sell]=0,[penalties]=0)',
        "bracket": 'IFERROR(FIND("(",[entry],2),999)',
        "behind": key("MID([entry],[bracket],99)"),
        "name": first(
            ("[trap]", '""'),
            (is_count("[behind]"), "TRIM(LEFT([entry],[bracket]-1))"),
            otherwise="[entry]",
        ),
        "key": key("[name]"),
        "typed": word(entry(form.POSITION)),
        "own": positions("[typed]"),
        "written": "LEFT([own],MAX(0,LEN([own])-1))",
        "typed_age": word(entry(form.AGE)),
        "typed_level": word(entry(form.LEVEL)),
        "new": f"IF(AND({is_off('[typed_age]')},{is_off('[typed_level]')}),1,0)",
        "age": f"IF([new],{A},{age('[typed_age]')})",
        "given": whole("[typed_level]"),
        "twice": f'IF([key]="",0,{count("[:key]=[key]")})',
        "row_fault": first(
            ("[trap]", '""'),
            (f"NOT({is_name(entry(form.PLAYER))})", '"Rule 7.4: this is no name. Type it again."'),
            (
                '[name]=""',
                fault(
                    (f"OR({marks},NOT({is_off('[typed]')}))", "Rule 7.4: this row needs a name.")
                ),
            ),
            (f"NOT({is_positions('[typed]', '[own]')})", '"Rule 4.3: choose his position."'),
            ("[new]", '""'),
            ("OR([age]=0,[given]<0)", '"Rule 7.4: his age or level cannot be read."'),
            ("[twice]>0", '"Rule 7.4: he is listed twice."'),
        ),
        "listed": 'IF(AND([name]<>"",[row_fault]=""),1,0)',
        "old": "[listed]*(1-[new])",
        "namesake": "IF(AND([listed],[new],[twice]>0),1,0)",
        "discovery_fault": fault(
            ("[listed]*[new]=0", ""),
            ("[club.close]", "Rule 6.2: no discoveries in the close season."),
            ('AND(LEN([own])>3,[own]<>"GK/SW/")', "Rule 4.3: one position, or GK/SW."),
            (
                "N(club_discoveries)+SUM([:found])>=rule_max_discoveries",
                "Rule 4.3: at most {most} discoveries a season.",
            ),
            ("SUM([old:])+SUM([:found])>=rule_squad_maximum", "Rule 2.3: the squad is full."),
            most="rule_max_discoveries",
        ),
        "member": 'IF([discovery_fault]="",[listed],0)',
        "found": "[member]*[new]",
        "back": f"IF(OR({plays(Position.GK)},{plays(Position.SW)}),1,0)",
        "keeper": f"IF(AND({plays(Position.GK)},[age]>{SA},[tied]<={AT_GK}),[member],0)",
    }


def availability() -> dict[str, str]:
    """`tied`: the position an apprentice is learning. `lone`: his one outfield position."""
    outfield = 'SUBSTITUTE([own],"GK/","")'
    begun = ((f"N({record(at.lower())})>0", str(n)) for n, at in enumerate(POSITIONS, 1))
    return {
        **{f"for_{at}": f"IF(AND({plays(at)},[age]>{SA}),[member],0)" for at in OUTFIELD},
        "injured": f"MAX(0,{mark(word(record('injured')))})",
        "tied": f"IF([unqualified],{first(*begun, otherwise='0')},0)",
        "lone": f"IF(LEN({outfield})>3,{ANYWHERE},{position(f'LEFT({outfield},2)')})",
    }


def automatic_apprentices() -> dict[str, str]:
    """A short squad gets a GK if it has none, and the rest one by one in its thinnest line."""
    columns = {
        "automatic": "IF([close],0,MAX(0,rule_squad_minimum-SUM([team.member:])))",
        "new_GK": "IF(AND([automatic]>0,SUM([team.keeper:])=0),1,0)",
        "size": "SUM([team.member:])+[automatic]-SUM([team.sold:])-SUM([team.retired:])",
    }
    for line in OUTFIELD:
        columns[f"in_{line}"] = f"SUM([team.for_{line}:])"
    for place, line in enumerate(OUTFIELD):
        # A line gets its n-th newcomer after every line has caught up with it, the back ones first.
        turns = (
            "+".join(
                f"MAX(0,[in_{line}]+{n + (ahead < place)}-[in_{other}])"
                for ahead, other in enumerate(OUTFIELD)
            )
            for n in range(_LONGEST_LINE_MINIMUM)
        )
        columns[f"new_{line}"] = "+".join(f"IF({turn}<[automatic]-[new_GK],1,0)" for turn in turns)
    return columns
