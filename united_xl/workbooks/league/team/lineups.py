"""Formulas that look for a legal line-up among a starting team's players (§2.4, §3.3).

A sheet cannot try all million line-ups. It starts with everybody in his own position, lists every
move of one player, and tests every pair of moves. If none is legal, the engine decides later.
"""

from collections.abc import Mapping
from itertools import permutations

from united_xl.model.notation import DF, OUTFIELD, SW, Position
from united_xl.model.settings import Settings
from united_xl.sheets.formulas import first
from united_xl.workbooks.league.team.checks import Formulas

_TARGETS = (SW, *OUTFIELD)


def player_columns() -> Formulas:
    """Where each plays at first: the best GK, one SW, other SWs in DF, the rest at home.

    An apprentice SW can play nowhere else, so he goes before the best SW.
    """
    return {
        "p_gk_claim": 'IF([p_position]="GK",100+[p_level]-[#]/100,0)',
        "p_sw_claim": 'IF([p_position]="SW",IF([p_level]=0,1000,100+[p_level])-[#]/100,0)',
        "p_free": 'IF(AND([p_level]>0,[p_position]<>"GK"),1,0)',
        "p_place": first(
            ('[p_position]="GK"', 'IF([p_gk_claim]=MAX(p_gk_claim),"GK","-")'),
            ('[p_position]<>"SW"', "[p_position]"),
            ("[p_sw_claim]=MAX(p_sw_claim)", '"SW"'),
            ("[p_free]=1", '"DF"'),
            otherwise='"-"',
        ),
    }


def team_cells(settings: Settings) -> Formulas:
    is_tested = 'SUMIF(p_place,"GK",p_level)>0' if settings.balance_lines == "all" else "FALSE"
    keepers = '(SUMIF(p_place,"GK",p_level)+SUMIF(p_place,"SW",p_level))'
    totals = {at: f"line_{at}" for at in _TARGETS}
    return {
        "keeper_tested": f"IF({is_tested},1,0)",
        f"line_{SW}": f"{settings.balance_gk_sw_weight}*{keepers}",
        **{f"line_{at}": f'SUMIF(p_place,"{at}",p_level)' for at in OUTFIELD},
        **{f"placed_{at}": f'COUNTIF(p_place,"{at}")' for at in _TARGETS},
        "lineup_natural": f"{_balanced(totals, settings)}=1",
        # If two players at most can move, and no GK is an apprentice, all has been tried.
        "lineup_hopeless": "AND(SUM(m_lineups)=0,SUM(p_free)<=2,"
        'SUMPRODUCT((p_position="GK")*(p_level=0))=0)',
    }


def moves(settings: Settings) -> list[tuple[int, Position]]:
    """Each player, by number, to each place; first player 0, who stands for no move."""
    return [(0, DF)] + [(n, at) for n in range(1, settings.team_size + 1) for at in _TARGETS]


def move_columns(settings: Settings) -> dict[str, str | tuple[()]]:
    """What a move adds to each line, in levels and in players. `m_who` and `m_to` hold `moves`."""
    own = "INDEX({0},MAX(1,[m_who]))".format
    loss, divisor = settings.out_of_position_loss, settings.sweeper_divisor
    weakened = f"MAX(0,[m_level]-{loss})"
    level_there = first(
        ('OR([m_to]=[m_position],AND([m_to]="DF",[m_position]="SW"))', "[m_level]"),
        ('[m_to]="SW"', f'ROUND(IF([m_position]="DF",[m_level],{weakened})/{divisor},0)'),
        otherwise=weakened,
    )
    columns: dict[str, str | tuple[()]] = {
        "m_who": (),
        "m_to": (),
        "m_made": f"IF([m_who]=0,0,{own('p_free')})",
        "m_from": own("p_place"),
        "m_position": own("p_position"),
        "m_level": own("p_level"),
        "m_there": level_there,
    }
    for at in _TARGETS:
        weight = settings.balance_gk_sw_weight if at is SW else 1
        arrives, leaves = f'([m_to]="{at}")', f'([m_from]="{at}")'
        columns[f"m_players_{at}"] = f"[m_made]*({arrives}*1-{leaves}*1)"
        columns[f"m_levels_{at}"] = f"[m_made]*{weight}*({arrives}*[m_there]-{leaves}*[m_level])"
    return columns | {"m_lineups": f"SUMPRODUCT({_legal_pair(settings)})"}


def _legal_pair(settings: Settings) -> str:
    """For this row's move with each move of another player: 1 where the line-up is legal."""
    totals = {at: f"(line_{at}+[m_levels_{at}]+m_levels_{at})" for at in _TARGETS}
    players = {at: f"placed_{at}+[m_players_{at}]+m_players_{at}" for at in _TARGETS}
    return "*".join(
        (
            "(m_who<>[m_who])",
            f"({players[SW]}<=1)",
            *(f"({players[at]}>={settings.line_minimum})" for at in OUTFIELD),
            _balanced(totals, settings),
        )
    )


def _balanced(totals: Mapping[Position, str], settings: Settings) -> str:
    """1 if the lines keep 3:1. SW stands for the GK/SW line.

    Each line is tested against each other: the totals may be arrays, which MAX would collapse.
    """
    return "*".join(
        f"({'keeper_tested*' if SW in (high, low) else ''}{totals[high]}"
        f"<={settings.balance_ratio}*{totals[low]})"
        for high, low in permutations(totals, 2)
    )
