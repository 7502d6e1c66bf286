"""A match's exact chances against the totals that a manager expects, as rules/match/odds.py.

Nothing here is an order, and no other check depends on it.
"""

from united_xl.model.notation import POSITIONS
from united_xl.rules.house.golden_minutes import MATCH_LENGTH
from united_xl.sheets.formulas import Block, choose, fault, first, say
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import in_row, mark, typed, whole, word
from united_xl.workbooks.form.layout import Field, Match

_LINES = tuple(position.lower() for position in POSITIONS)
_OTHER = {"our": "their", "their": "our"}
_NUMBERS = (*form.THEIRS, form.THEIR_HARDNESS)
_MOST_GOALS = 30  # a result is counted if either side stays within this
_HIGHEST_LINE = 999

SHOWN = {
    **{
        field.name: f'IF([what_if.played],[what_if.{field.name}],"")'
        for field in (*form.OURS, form.OUR_HARDNESS)
    },
    form.OUR_OFFSIDE.name: 'IF(AND([what_if.played],[what_if.our_offside]),"Yes","")',
    **{field.name: f'IF([what_if.answered],[what_if.{field.name}],"")' for field in form.FORECAST},
    form.WHAT_IF_CHECK.name: "[what_if.said]",
}


def blocks() -> list[Block]:
    """`what_if` has a row a match."""
    columns = _ours() | _theirs() | _refusals()
    for us, them in _OTHER.items():
        columns |= _attack(us, them)
    for result in ("win", "draw", "loss"):
        columns[f"our_{result}"] = _by_match(f"SUM([@_goals.{result}:])")
    goals = (_goals(match, row) for row, match in enumerate(form.MATCHES, 1))
    return [Block("what_if", len(form.MATCHES), columns | _answer()), *goals]


def _by_match(text: str) -> str:
    return choose("[#]", (text.replace("@", match.key) for match in form.MATCHES))


def _ours() -> dict[str, str]:
    return {
        **{f"our_{at}": _by_match(f"[@_lines.total#{n}]") for n, at in enumerate(_LINES, 1)},
        "our_offside": _by_match("[@.plays_offside]"),
        "our_hardness": _by_match("SUM([@_lines.hardness:])"),
        "played": _by_match("[@.played]"),
        "picked": _by_match("[@.picked]"),
    }


def _theirs() -> dict[str, str]:
    """What is typed, else what the chosen report says. A scout sees only GK and SW together."""

    def reported(field: Field) -> str:
        return f"IF([row]>0,N(INDEX({field.name},[row])),0)"

    def typed_or(field: Field, instead: str) -> str:
        return f'IF([{field.name}_word]="",{instead},{whole(f"[{field.name}_word]")})'

    gk, sw, *outfield = form.THEIRS
    teams = form.SCOUTED_TEAM.name
    found = f"SUMPRODUCT(({teams}=[report])*ROW({teams}))-SUMPRODUCT(MIN(ROW({teams})))+1"
    trapped = f'IF([row]>0,INDEX({form.SCOUTED_OFFSIDE.name},[row])="Yes",FALSE)'
    keeper = first(
        ('[their_sw_word]<>""', f"MAX(0,[back]-{whole('[their_sw_word]')})"),
        ("OR([trap],[back]<=rule_max_level)", "[back]"),
        otherwise="ROUNDUP([back]/2,0)",
    )
    given = zip((*outfield, form.THEIR_HARDNESS), form.SCOUTED_NUMBERS, strict=True)
    return {
        **{f"{f.name}_word": word(in_row(f)) for f in (*_NUMBERS, form.THEIR_OFFSIDE)},
        "report": typed(in_row(form.THEIR_REPORT)),
        "row": f'IF([report]="",0,MAX(0,{found}))',
        "back": f"INT({reported(form.SCOUTED_BACK)}/rule_balance_gk_sw_weight)",
        "trap": f'IF([their_offside_word]="",{trapped},{mark("[their_offside_word]")}=1)',
        gk.name: typed_or(gk, keeper),
        sw.name: typed_or(sw, "MAX(0,[back]-[their_gk])"),
        **{field.name: typed_or(field, reported(source)) for field, source in given},
        "their_offside": "AND([trap],[their_sw]=0)",
    }


def _refusals() -> dict[str, str]:
    """A coach and the topscorer's title can lift a GK over the highest level (§2.2, §7.5)."""
    numbers = ",".join(f"[{field.name}]" for field in _NUMBERS)
    return {
        "best_gk": "MAX(rule_max_level,rule_coach_level_cap)+rule_topscorer_levels",
        "best_sw": "rule_max_level+rule_topscorer_levels",
        "used": f'OR([report]<>"",MAX({numbers})>0,MIN({numbers})<0)',
        "refusal": fault(
            ("NOT([used])", ""),
            ("[played]=0", "No match this session."),
            ('AND([report]<>"",[row]=0)', "Void: choose a report from the list."),
            (
                f"OR(MIN({numbers})<0,MAX({numbers})>{_HIGHEST_LINE})",
                f"Void: type whole numbers from 0 to {_HIGHEST_LINE}.",
            ),
            (f"{mark('[their_offside_word]')}<0", "Void: Offside takes Yes or No."),
            ("[their_gk]>[best_gk]", "Rule 2.1: no GK is over level {gk}. Do not double him."),
            ("[their_sw]>[best_sw]", "Rule 3.4: no SW is over level {sw}. Do not double him."),
            ("[their_hardness]>rule_max_hardness", "Rule 3.7: hardness is {hardness} at most."),
            ("[picked]=0", "Void: pick your own line-up on Orders first."),
            gk="[best_gk]",
            sw="[best_sw]",
            hardness="rule_max_hardness",
        ),
        "asked": 'AND([used],[refusal]="")',
    }


def _attack(us: str, them: str) -> dict[str, str]:
    attack = _per(f"[{us}_fw]-[{them}_df]-[{them}_sw]", "rule_attack_per_shot")
    midfield = _per(f"[{us}_mf]-[{them}_mf]", "rule_midfield_per_shot")
    defence = _per(f"[{us}_df]-[{them}_fw]", "rule_defence_per_shot")
    trapped = (
        f"{_per(attack, 'rule_offside_attack_divisor')}+{midfield}*rule_offside_midfield_factor"
    )
    past = f"MAX(0,1-[{them}_sw]/rule_sweeper_die)*MAX(0,1-[{them}_gk]/rule_keeper_die)"
    scored = f"MAX(0,rule_penalty_score_percent-rule_penalty_save_percent*[{them}_gk])"
    return {
        f"{us}_shots": f"{defence}+IF([{them}_offside],{trapped},{attack}+{midfield})",
        f"{us}_per_shot": f"{past}*MAX(0,1-ABS(N(INDEX({us}_golden,[#])))/{MATCH_LENGTH})",
        f"{us}_per_foul": f"rule_penalty_percent*{scored}/10000",
        f"{us}_goals": f"[{us}_shots]*[{us}_per_shot]+[{them}_hardness]*[{us}_per_foul]",
    }


def _per(surplus: str, per_shot: str) -> str:
    return f"ROUNDUP(MAX(0,{surplus})/{per_shot},0)"


def _goals(match: Match, row: int) -> Block:
    """A row for each number of goals, from 0.

    `open` runs the other way, so that SUMPRODUCT can add open play and penalties together.
    """
    asked, counts, last = f"[what_if.asked#{row}]", range(_MOST_GOALS + 1), _MOST_GOALS + 1

    def binomial(hits: int, tries: str, chance: str) -> str:
        n, p = (f"[what_if.{column}#{row}]" for column in (tries, chance))
        hit = f"COMBIN({n},{hits})*{p}^{hits}" if hits else "1"  # 0^0 is an error in Excel
        missed = f"IF({n}={hits},1,(1-{p})^({n}-{hits}))"
        return f"IF(AND({asked},{n}>={hits}),{hit}*{missed},0)"

    columns: dict[str, str | tuple[str, ...]] = {}
    for us, them in _OTHER.items():
        columns |= {
            f"{us}_open": tuple(binomial(k, f"{us}_shots", f"{us}_per_shot") for k in counts[::-1]),
            f"{us}_spot": tuple(binomial(k, f"{them}_hardness", f"{us}_per_foul") for k in counts),
            us: tuple(
                f"SUMPRODUCT([{us}_spot#1]:[{us}_spot],[{us}_open#{last - k}]:[{us}_open#{last}])"
                for k in counts
            ),
        }
    columns |= {
        "win": "[their]*MAX(0,1-SUM([our#1]:[our]))",
        "draw": "[our]*[their]",
        "loss": "[our]*MAX(0,1-SUM([their#1]:[their]))",
    }
    return Block(f"{match.key}_goals", last, columns)


def _answer() -> dict[str, str]:
    totals = '&"-"&'.join(f"[their_{line}]" for line in _LINES)
    is_guess = 'AND([row]>0,NOT([trap]),[their_gk_word]&[their_sw_word]="")'
    against = say(
        "OK. Against {totals}{trap}{hard}.{guess}",
        totals=totals,
        trap='IF([their_offside],", offside","")',
        hard='IF([their_hardness]>0,", hardness "&[their_hardness],"")',
        guess=f'IF({is_guess}," The GK is a guess.","")',
    )
    return {
        "answered": "AND([asked],[our_win]+[our_draw]+[our_loss]>1-10^-9)",
        "said": first(
            ("[answered]", against),
            ("[asked]", say(f"Void: both sides might score over {_MOST_GOALS} goals.")),
            otherwise="[refusal]",
        ),
    }
