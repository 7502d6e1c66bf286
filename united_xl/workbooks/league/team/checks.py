"""The formulas of §2.4, on a hidden sheet. Each column or cell has a name that the others use.

They use nothing newer than Excel 2016, and no COUNTIF on a name, where * would be a wildcard.
"""

from collections.abc import Iterable

from united_xl.model.names import LONGEST_NAME
from united_xl.model.notation import GK, OUTFIELD, POSITIONS, Age
from united_xl.model.settings import Settings
from united_xl.rules.founding import highest_starting_level, starting_points
from united_xl.workbooks.league.team.layout import AGE, LAST_DIVISION, LEVEL, PLAYER, POSITION

Formulas = dict[str, str]
"""By name. In a column's formula, `{name}` is the cell of that column in the same row, and `{n}`
the row's number; a bare name is the whole column."""

READY, NOT_READY, UNSURE = "OK", "Not ready", "Please check"
_NO_CLUB = "type your club's name."
FIRST_STEP = f"{NOT_READY}: {_NO_CLUB}"


def first_that_holds(cases: Iterable[tuple[str, str]], otherwise: str = '""') -> str:
    """Nested IFs, from conditions and their results."""
    listed = list(cases)
    return (
        "".join(f"IF({test},{result}," for test, result in listed) + otherwise + ")" * len(listed)
    )


def _typed(cell: str) -> str:
    """The cell as tidy text; an error in it becomes text that no check accepts."""
    return f'IFERROR(TRIM(SUBSTITUTE({cell}&"","\u00a0"," ")),REPT("?",{LONGEST_NAME + 1}))'


def _none_of(cell: str, words: Iterable[str]) -> str:
    return "AND(" + ",".join(f'{cell}<>"{word}"' for word in words) + ")"


def player_columns(settings: Settings) -> Formulas:
    ages = (Age.A, *starting_points(settings))
    highest = [
        (
            f'{{p_age}}="{age}"',
            f"IF({{p_keeps}},{highest_starting_level(age, True, settings)},"
            f"{highest_starting_level(age, False, settings)})",
        )
        for age in ages
    ]
    return {
        "p_name": _typed("INDEX(start_player,{n})"),
        "p_key": 'SUBSTITUTE({p_name}," ","")',
        "p_position": f"UPPER({_typed('INDEX(start_position,{n})')})",
        "p_age": f"UPPER({_typed('INDEX(start_age,{n})')})",
        "p_typed": _typed("INDEX(start_level,{n})"),
        "p_used": 'IF({p_name}&{p_position}&{p_age}&{p_typed}="",0,1)',
        "p_level": 'IF({p_typed}="",0,IFERROR(VALUE({p_typed}),-1))',
        "p_keeps": 'OR({p_position}="GK",{p_position}="SW")',
        "p_cost": f"MAX(0,{{p_level}})*IF({{p_keeps}},{settings.start_cost_gk_sw},1)",
        "p_highest": first_that_holds(highest, "0"),
        "p_fault": first_that_holds(_player_faults(ages)),
        "p_faulty": 'IF({p_fault}="",0,1)',
    }


def _player_faults(ages: Iterable[Age]) -> list[tuple[str, str]]:
    """Each starts with the heading of the cell at fault, which turns that cell red."""
    return [
        ("{p_used}=0", '""'),
        ('{p_name}=""', f'"{PLAYER}: give him a name."'),
        (f"LEN({{p_name}})>{LONGEST_NAME}", f'"{PLAYER}: {LONGEST_NAME} characters at most."'),
        ("SUMPRODUCT((p_key={p_key})*1)>1", f'"{PLAYER}: two players have this name."'),
        (_none_of("{p_position}", POSITIONS), f'"{POSITION}: choose one of GK, SW, DF, MF, FW."'),
        (_none_of("{p_age}", ages), f'"{AGE}: choose I, II, III, or A for an apprentice."'),
        ("OR({p_level}<0,{p_level}<>INT({p_level}))", f'"{LEVEL}: type a whole number."'),
        ('AND({p_age}="A",{p_level}>0)', f'"{LEVEL}: an apprentice starts at 0."'),
        ('AND({p_age}<>"A",{p_level}=0)', f'"{LEVEL}: at least 1, or make him age A."'),
        (
            "{p_level}>{p_highest}",
            f'"{LEVEL}: at most "&{{p_highest}}&" for a "&{{p_position}}&" of age "&{{p_age}}&"."',
        ),
    ]


def least_players(settings: Settings) -> dict[str, int]:
    return {GK: 1, **dict.fromkeys(OUTFIELD, settings.line_minimum)}


def team_cells(settings: Settings) -> Formulas:
    spent = {f"spent_{age}": f'SUMIF(p_age,"{age}",p_cost)' for age in starting_points(settings)}
    counts = {f"count_{at}": f'COUNTIF(p_position,"{at}")' for at in POSITIONS}
    return (
        spent
        | counts
        | {
            "typed_club": _typed("start_club"),
            "typed_manager": _typed("start_manager"),
            "typed_email": _typed("start_email"),
            "typed_division": _typed("start_division"),
            "division_number": 'IF(typed_division="",1,IFERROR(VALUE(typed_division),0))',
            "label_fault": first_that_holds(_label_faults()),
            "squad_fault": first_that_holds(_squad_faults(settings)),
        }
    )


def _label_faults() -> list[tuple[str, str]]:
    number = "division_number"
    return [
        ('typed_club=""', f'"{_NO_CLUB}"'),
        (
            f"LEN(typed_club)>{LONGEST_NAME}",
            f'"the club\'s name has {LONGEST_NAME} characters at most."',
        ),
        (
            f"LEN(typed_manager)>{LONGEST_NAME}",
            f'"the manager\'s name has {LONGEST_NAME} characters at most."',
        ),
        (
            f"OR({number}<1,{number}>{LAST_DIVISION},{number}<>INT({number}))",
            '"the division is a number from 1 up, or empty."',
        ),
    ]


def _squad_faults(settings: Settings) -> list[tuple[str, str]]:
    size, apprentices = settings.team_size, settings.max_discoveries
    return [
        ("SUM(p_faulty)>0", '"see the red cell (rule 2.4). "&INDEX(p_fault,MATCH(1,p_faulty,0))'),
        (f"SUM(p_used)<{size}", f'"you have "&SUM(p_used)&" of the {size} players (rule 2.4)."'),
        *(
            (
                f"spent_{age}<>{points}",
                f'"age {age} costs "&spent_{age}&" points and must cost {points} (rule 2.4)."',
            )
            for age, points in starting_points(settings).items()
        ),
        *(
            (f"count_{at}<{least}", f'"you need at least {least} {at} (rule 2.4)."')
            for at, least in least_players(settings).items()
        ),
        (
            f'COUNTIF(p_age,"A")>{apprentices}',
            f'"you can start with {apprentices} apprentices at most (rule 2.4)."',
        ),
    ]


def verdict(settings: Settings) -> str:
    ratio = f"{settings.balance_ratio}:1"
    return first_that_holds(
        [
            ('label_fault<>""', f'"{NOT_READY}: "&label_fault'),
            ('squad_fault<>""', f'"{NOT_READY}: "&squad_fault'),
            (
                "lineup_hopeless",
                f'"{NOT_READY}: no line-up keeps {ratio} (rule 3.3). '
                'Give more outfield players a level."',
            ),
            (
                "SUM(m_lineups)=0",
                f'"{UNSURE}: your lines break {ratio} (rule 3.3), even with two players out of '
                'position. Spread your levels, or the GM may have to refuse the team."',
            ),
            (
                'OR(typed_manager="",typed_email="")',
                f'"{READY}, but add your name and e-mail, so that the GM can send you your forms."',
            ),
            (
                "NOT(lineup_natural)",
                f'"{READY}, but to keep {ratio} (rule 3.3) you will have to play somebody out of '
                'position."',
            ),
        ],
        f'"{READY}: your team is ready to send."',
    )
