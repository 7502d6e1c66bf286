"""The checks of one line-up, in three blocks: a row a player, a row a position, and the whole.

They follow rules/lineup/: a pick who cannot play counts for nothing, all extras count, and the
earlier matches are taken to stand as given. In a formula, @ is the match: [@_team.at] becomes
[match1_team.at].
"""

from united_xl.model.notation import OUTFIELD, POSITIONS
from united_xl.sheets.formulas import Block, choose, first, joined, quoted, say
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import picks, verdict
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.checks.inputs import (
    AT_DF,
    AT_FW,
    AT_MF,
    AT_SW,
    is_offside,
    mark,
    whole,
    word,
)
from united_xl.workbooks.form.checks.picks import KEEPER
from united_xl.workbooks.form.checks.roster import ANYWHERE
from united_xl.workbooks.form.layout import Layout, Match


def blocks(match: Match, layout: Layout) -> list[Block]:
    earlier = form.MATCHES[: form.MATCHES.index(match)]
    whole_match = _match_facts(match, earlier) | _selection() | verdict.columns()
    return [
        Block(match.key, 1, _for(match, whole_match)),
        Block(f"{match.key}_lines", len(POSITIONS), _for(match, _lines(match))),
        Block(f"{match.key}_team", layout.team, _for(match, picks.columns(match, earlier))),
    ]


def shown(match: Match) -> dict[str, str]:
    """The formulas of the match's visible cells."""
    figures = {
        "total": "[@_lines.total]",
        "bare": "[@_lines.bare]",
        "back_total": "[@.back_total]",
        "back_bare": "[@.back_bare]",
    }
    for field in form.EXTRAS.values():
        figures[f"back_{field.name}"] = f"[@_lines.{field.name}#1]+[@_lines.{field.name}#2]"
        figures[f"{field.name}_left"] = f"[@.{field.name}_left]"
    hardness = "SUM([@_lines.hardness:])"
    risk = say(
        words.RISK,
        yellow=f"ROUND({hardness}*rule_yellow_percent,2)",
        red=f"ROUND({hardness}*rule_red_percent,2)",
        penalties=f"ROUND({hardness}*rule_penalty_percent/100,2)",
    )
    formulas = {match.name(name): f'IF([@.played],{text},"")' for name, text in figures.items()}
    return _for(
        match,
        formulas
        | {
            match.level.name: 'IF([@_team.at]>0,[@_team.level],"")',
            match.name(form.VERDICT): "[@.verdict]",
            match.name("risk"): f'IF([@.played]*{hardness}>0,{risk},"")',
            match.name(form.PANEL_FLAGS): "[@_lines.flags]",
        },
    )


def _for(match: Match, columns: dict[str, str]) -> dict[str, str]:
    """The formulas, with the match's key in place of @."""
    return {name: text.replace("[@", f"[{match.key}") for name, text in columns.items()}


def _lines(match: Match) -> dict[str, str]:
    """A row a position. In the `tested` columns, the SW's row stands for the GK/SW line."""
    columns = {}
    for field in form.EXTRAS.values():
        columns[f"{field.name}_word"] = word(f"INDEX({match.name(field)},[#])")
        columns[f"{field.name}_typed"] = whole(f"[{field.name}_word]")
        columns[field.name] = f"MAX(0,[{field.name}_typed])"
    steps = "INT([gpp]/rule_extras_per_level)+INT([hardness]/rule_extras_per_level)"
    columns |= {
        "players": "COUNTIF([@_team.at:],[#])",
        "bare": "SUMIF([@_team.at:],[#],[@_team.level:])",
        "total": f"[bare]+IF([#]>{AT_SW},[gpp]+[hardness]+[home],{steps})",
        "struck": 'COUNTIFS([@_team.pick:],[#],[@_team.fault:],">0")',
        "open": f"IF([#]>{AT_SW},MAX(0,rule_line_minimum-[players]-[struck]),0)",
        "tied": "COUNTIF([@_team.field:],[#])+"
        + choose("[#]", ("0", "0", *(f"[club.new_{line}]" for line in OUTFIELD))),
        "wanted": f"IF([#]>{AT_SW},MAX(0,rule_line_minimum-[tied]),0)",
        "too_high": f"AND([#]<={AT_SW},[total]>MAX(rule_max_level,[bare]))",
    }
    for kind in ("bare", "total"):
        back = f'IF(AND([#]={AT_SW},[@.tests_keeper]),[@.back_{kind}],"")'
        columns[f"tested_{kind}"] = f"IF([#]>{AT_SW},[{kind}],{back})"
    for name, lifts in (
        ("gpp", "[gpp]>=rule_extras_per_level"),
        ("hardness", "[gpp]<rule_extras_per_level"),
    ):
        odd = f"MOD([{name}],rule_extras_per_level)>0"
        unfit = f"AND([#]={AT_SW},[players]+[struck]=0),{odd},AND([too_high],{lifts})"
        columns[f"{name}_unfit"] = f"IF(AND([#]<={AT_SW},[{name}]>0,OR({unfit})),1,0)"
    columns["home_unfit"] = f"IF(AND([#]<={AT_SW},[home]>0),1,0)"
    for field in form.EXTRAS.values():
        name = field.name
        at_fault = (
            f'AND([@.{name}]<>"",[{name}]>0,OR([{name}_unfit],[@.{name}_left]<0,[@.picked]=0))'
        )
        columns[f"{name}_red"] = f"IF(OR([{name}_typed]<0,{at_fault}),1,0)"
    return columns | {"flags": _flags()}


def _flags() -> str:
    """The names of this row's fields that turn red."""
    red = {field.name: f"[{field.name}_red]" for field in form.EXTRAS.values()}
    for kind, applies in (("bare", "TRUE"), ("total", '[@.bare_fault]=""')):
        line, lines = f"[tested_{kind}]", f"[tested_{kind}:]"
        named = f"OR({line}=MAX({lines}),{line}=MIN({lines}))"
        red[kind] = f'AND([@.balance]<>"",[@.{kind}_fault]<>"",{applies},{named})'
    red["bare"] = f"OR({red['bare']},AND([@.picked]>0,[open]>0,SUM([open:])>[@.amateurs]))"
    red["offside"] = '[@.offside]<>""'
    return joined((when, quoted(f"{name} ")) for name, when in red.items())


def _match_facts(match: Match, earlier: tuple[Match, ...]) -> dict[str, str]:
    """On the template the venue may be left open: then the most generous one is assumed."""
    is_cup = match is form.MATCHES[-1]
    marked = 'COUNTIF([@_team.mark:],">0")'
    assumed = f"{marked}>0" if is_cup else "[club.close]=0"
    gpp = "N(club_gpp)" + "".join(f"-[{other.key}.spent]" for other in earlier)
    usual = "rule_neutral_points" if is_cup else "rule_home_points"
    limits = {
        "gpp": f"IF([club.close],0,MAX(0,MIN(rule_max_gpp,{gpp})))",
        "hardness": "rule_max_hardness",
        "home": first(
            ('[venue]="HOME"', "rule_home_points"),
            ('[venue]="NEUTRAL"', "rule_neutral_points"),
            ('[venue]="AWAY"', "0"),
            otherwise=usual,
        ),
    }
    no_match = form.NO_MATCH.upper().replace(" ", "")
    known = 'OR([venue]="HOME",[venue]="AWAY",[venue]="NEUTRAL")'
    return {
        "title": 'IF([club.close],"{1}","{0}")'.format(*(slot.label for slot in match.slots)),
        "venue": word(match.name("venue")),
        "known": f"IF({known},1,0)",
        "played": f'IF([known],1,IF(AND([venue]<>"{no_match}",{assumed}),1,0))',
        "before": "+".join(f"[{other.key}.played]" for other in earlier) or "0",
        "picked": 'COUNTIF([@_team.pick:],">0")',
        "filled": f"{marked}+" + "+".join(f"SUM([@_lines.{name}:])" for name in limits),
        "spent": "IF([picked]>0,SUM([@_lines.gpp:]),0)",
        **{f"{name}_limit": limit for name, limit in limits.items()},
        **{f"{name}_left": f"[{name}_limit]-SUM([@_lines.{name}:])" for name in limits},
        "trap_word": word(match.name("offside")),
        "trap_cell": f"IF({is_offside('[trap_word]')},1,{mark('[trap_word]')})",
        "trap": "IF([trap_cell]=0,MAX([@_team.trap:]),[trap_cell])",
        "plays_offside": f"AND([trap]=1,[@_lines.players#{AT_SW}]=0)",
    }


def _selection() -> dict[str, str]:
    """How many must play (rules/lineup/selection.py), with the GK least needed outfield in goal."""
    keepers = "[@_team.keeper:]"
    sweepers = f"[@_lines.tied#{AT_SW}]-IF([from]={AT_SW},1,0)"
    tied = "+".join(f"[@_lines.tied#{n}]" for n in (AT_DF, AT_MF, AT_FW))
    able = f"[anywhere]+{tied}+MIN(1,{sweepers})"
    real_keeper = f'SUMIF({keepers},">0",[@_team.strength:])>0'
    return {
        "has_keeper": f"IF(SUM({keepers})+[club.new_GK]>0,1,0)",
        "from": first(
            (f"OR(SUM({keepers})=0,COUNTIF({keepers},{KEEPER})>0)", "0"),
            (f"COUNTIF({keepers},{KEEPER + AT_SW})>0", str(AT_SW)),
            otherwise=str(ANYWHERE),
        ),
        "anywhere": f"COUNTIF([@_team.field:],{ANYWHERE})-IF([from]={ANYWHERE},1,0)",
        "amateurs": "MAX(0,SUM([@_lines.wanted:])-[anywhere])",
        "size": f"[has_keeper]+MIN({able},rule_team_size-1-[amateurs])",
        "tests_keeper": f'AND({word("rule_balance_lines")}="ALL",{real_keeper})',
    }
