"""The starting team's checks (§2.4), in the notation of sheets/formulas.py.

Each column or single cell is also a defined name: `p_age` is every player's age, and `[p_age]`
that of this row's player.
"""

from collections.abc import Iterable

from united_xl.model.names import LONGEST_NAME
from united_xl.model.notation import GK, OUTFIELD, POSITIONS, Age
from united_xl.model.settings import Settings
from united_xl.rules.founding import highest_starting_level, starting_points
from united_xl.sheets.formulas import count, fault, first, trimmed
from united_xl.workbooks.league.team.layout import AGE, LAST_DIVISION, LEVEL, PLAYER, POSITION

Formulas = dict[str, str]  # by defined name

READY, NOT_READY, UNSURE = "OK", "Not ready", "Please check"
_NO_CLUB = "type your club's name."
FIRST_STEP = f"{NOT_READY}: {_NO_CLUB}"


def _typed(cell: str) -> str:
    """The cell as tidy text; an error in it becomes text that no check accepts."""
    text = trimmed(f'{cell}&""')
    return f'IFERROR({text},REPT("?",{LONGEST_NAME + 1}))'


def _none_of(cell: str, words: Iterable[str]) -> str:
    return "AND(" + ",".join(f'{cell}<>"{word}"' for word in words) + ")"


def player_columns(settings: Settings) -> Formulas:
    ages = (Age.A, *starting_points(settings))
    highest = [
        (
            f'[p_age]="{age}"',
            f"IF([p_keeps],{highest_starting_level(age, True, settings)},"
            f"{highest_starting_level(age, False, settings)})",
        )
        for age in ages
    ]
    return {
        "p_name": _typed("INDEX(start_player,[#])"),
        "p_key": 'SUBSTITUTE([p_name]," ","")',
        "p_position": f"UPPER({_typed('INDEX(start_position,[#])')})",
        "p_age": f"UPPER({_typed('INDEX(start_age,[#])')})",
        "p_typed": _typed("INDEX(start_level,[#])"),
        "p_used": 'IF([p_name]&[p_position]&[p_age]&[p_typed]="",0,1)',
        "p_level": 'IF([p_typed]="",0,IFERROR(VALUE([p_typed]),-1))',
        "p_keeps": 'OR([p_position]="GK",[p_position]="SW")',
        "p_cost": f"MAX(0,[p_level])*IF([p_keeps],{settings.start_cost_gk_sw},1)",
        "p_highest": first(*highest, otherwise="0"),
        "p_fault": _player_fault(ages),
        "p_faulty": 'IF([p_fault]="",0,1)',
    }


def _player_fault(ages: Iterable[Age]) -> str:
    """Each sentence starts with the heading of the cell at fault, which turns that cell red."""
    return fault(
        ("[p_used]=0", ""),
        ('[p_name]=""', f"{PLAYER}: give him a name."),
        (f"LEN([p_name])>{LONGEST_NAME}", f"{PLAYER}: {LONGEST_NAME} characters at most."),
        (count("p_key=[p_key]") + ">1", f"{PLAYER}: two players have this name."),
        (_none_of("[p_position]", POSITIONS), f"{POSITION}: choose one of GK, SW, DF, MF, FW."),
        (_none_of("[p_age]", ages), f"{AGE}: choose I, II, III, or A for an apprentice."),
        ("OR([p_level]<0,[p_level]<>INT([p_level]))", f"{LEVEL}: type a whole number."),
        ('AND([p_age]="A",[p_level]>0)', f"{LEVEL}: an apprentice starts at 0."),
        ('AND([p_age]<>"A",[p_level]=0)', f"{LEVEL}: at least 1, or make him age A."),
        ("[p_level]>[p_highest]", LEVEL + ": at most {highest} for a {position} of age {age}."),
        highest="[p_highest]",
        position="[p_position]",
        age="[p_age]",
    )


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
            "label_fault": _label_fault(),
            "squad_fault": _squad_fault(settings),
        }
    )


def _label_fault() -> str:
    number, too_long = "division_number", f"name has {LONGEST_NAME} characters at most."
    return fault(
        ('typed_club=""', _NO_CLUB),
        (f"LEN(typed_club)>{LONGEST_NAME}", f"the club's {too_long}"),
        (f"LEN(typed_manager)>{LONGEST_NAME}", f"the manager's {too_long}"),
        (
            f"OR({number}<1,{number}>{LAST_DIVISION},{number}<>INT({number}))",
            "the division is a number from 1 up, or empty.",
        ),
    )


def _squad_fault(settings: Settings) -> str:
    size, apprentices = settings.team_size, settings.max_discoveries
    budgets = starting_points(settings)
    return fault(
        ("SUM(p_faulty)>0", "see the red cell (rule 2.4). {first_fault}"),
        (f"SUM(p_used)<{size}", f"you have {{players}} of the {size} players (rule 2.4)."),
        *(
            (
                f"spent_{age}<>{points}",
                f"age {age} costs {{{age}}} points and must cost {points} (rule 2.4).",
            )
            for age, points in budgets.items()
        ),
        *(
            (f"count_{at}<{least}", f"you need at least {least} {at} (rule 2.4).")
            for at, least in least_players(settings).items()
        ),
        (
            f'COUNTIF(p_age,"A")>{apprentices}',
            f"you can start with {apprentices} apprentices at most (rule 2.4).",
        ),
        first_fault="INDEX(p_fault,MATCH(1,p_faulty,0))",
        players="SUM(p_used)",
        **{age.value: f"spent_{age}" for age in budgets},
    )


def no_players(settings: Settings) -> str:
    """The verdict on a sheet that has only its labels filled in."""
    return f"{NOT_READY}: you have 0 of the {settings.team_size} players (rule 2.4)."


def verdict(settings: Settings) -> str:
    ratio = f"{settings.balance_ratio}:1 (rule 3.3)"
    return fault(
        ('label_fault<>""', NOT_READY + ": {label}"),
        ('squad_fault<>""', NOT_READY + ": {squad}"),
        (
            "lineup_hopeless",
            f"{NOT_READY}: no line-up keeps {ratio}. Give more outfield players a level.",
        ),
        (
            "SUM(m_lineups)=0",
            f"{UNSURE}: your lines break {ratio}, even with two players out of position. "
            "Spread your levels, or the GM may have to refuse the team.",
        ),
        (
            'OR(typed_manager="",typed_email="")',
            f"{READY}, but add your name and e-mail, so that the GM can send you your forms.",
        ),
        (
            "NOT(lineup_natural)",
            f"{READY}, but to keep {ratio} you will have to play somebody out of position.",
        ),
        otherwise=f"{READY}: your team is ready to send.",
        label="label_fault",
        squad="squad_fault",
    )
