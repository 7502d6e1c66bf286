"""Both sides' shots and expected goals against the totals that a manager expects (§3.2)."""

from united_xl.model.notation import POSITIONS
from united_xl.sheets.formulas import Block, choose
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import mark, whole, word

_LINES = tuple(position.lower() for position in POSITIONS)
_OTHER = {"our": "their", "their": "our"}

SHOWN = {field.name: f'IF([what_if.asked],[what_if.{field.name}],"")' for field in form.FORECAST}


def block() -> Block:
    """A row a match."""
    columns = {}
    for field in (*form.THEIRS, form.THEIR_HARDNESS):
        columns[f"{field.name}_word"] = word(f"INDEX({field.name},[#])")
        columns[field.name] = f"MAX(0,{whole(f'[{field.name}_word]')})"
    trap = mark(word(f"INDEX({form.THEIR_OFFSIDE.name},[#])"))
    columns["their_offside"] = f"AND({trap}=1,[their_sw]=0)"
    for number, line in enumerate(_LINES, 1):
        columns[f"our_{line}"] = _ours(f"[@_lines.total#{number}]")
    columns |= {
        "our_offside": _ours("[@.plays_offside]"),
        "our_hardness": _ours("SUM([@_lines.hardness:])"),
        "asked": f"AND({_ours('[@.played]')},{'+'.join(f'[their_{line}]' for line in _LINES)}>0)",
    }
    for us, them in _OTHER.items():
        columns |= {f"{us}_shots": _shots(us, them), f"{us}_goals": _goals(us, them)}
    return Block("what_if", len(form.MATCHES), columns)


def _ours(text: str) -> str:
    return choose("[#]", (text.replace("@", match.key) for match in form.MATCHES))


def _shots(us: str, them: str) -> str:
    attack = _per(f"[{us}_fw]-[{them}_df]-[{them}_sw]", "rule_attack_per_shot")
    midfield = _per(f"[{us}_mf]-[{them}_mf]", "rule_midfield_per_shot")
    defence = _per(f"[{us}_df]-[{them}_fw]", "rule_defence_per_shot")
    trapped = (
        f"{_per(attack, 'rule_offside_attack_divisor')}+{midfield}*rule_offside_midfield_factor"
    )
    return f"{defence}+IF([{them}_offside],{trapped},{attack}+{midfield})"


def _goals(us: str, them: str) -> str:
    open_play = f"MAX(0,1-[{them}_sw]/rule_sweeper_die)*MAX(0,1-[{them}_gk]/rule_keeper_die)"
    scored = f"MAX(0,rule_penalty_score_percent-rule_penalty_save_percent*[{them}_gk])"
    return f"[{us}_shots]*{open_play}+[{them}_hardness]*rule_penalty_percent*{scored}/10000"


def _per(surplus: str, per_shot: str) -> str:
    return f"ROUNDUP(MAX(0,{surplus})/{per_shot},0)"
