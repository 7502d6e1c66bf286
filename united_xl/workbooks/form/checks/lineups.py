"""The checks of one line-up, in three blocks: a row a player, a row a position, and the whole.

They follow rules/lineup.py: a pick who cannot play counts for nothing, all extras count, and the
earlier matches are taken to stand as given.
"""

from united_xl.model.notation import DF, GK, OUTFIELD, POSITIONS, SW
from united_xl.model.team import Extra
from united_xl.rules.balance import KEEPER_LINE
from united_xl.rules.extras import RULE
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.checks.language import (
    Block,
    choose,
    first,
    has,
    mark,
    position,
    quoted,
    say,
    whole,
    word,
)
from united_xl.workbooks.form.checks.squad import ANYWHERE, SA, A, entry, plays, record
from united_xl.workbooks.form.layout import Match

# The parts of a verdict, in its order, each with the input where its faults are mended.
PARTS = ("players", "offside", "gpp", "hardness", "home", "balance")

_KEEPER = 10  # plus where else he could play
_GK, _SW, _DF, _MF, _FW = range(1, len(POSITIONS) + 1)
_LINE_NAMES = ('""', quoted(KEEPER_LINE), *map(quoted, OUTFIELD))


def blocks(match: Match, rows: int) -> list[Block]:
    earlier = form.MATCHES[: form.MATCHES.index(match)]
    whole_match = (
        _occasion(match, earlier) | _selection() | _balance() | _faults(match) | _verdict()
    )
    return [
        Block(match.key, 1, _for(match, whole_match)),
        Block(f"{match.key}_lines", len(POSITIONS), _for(match, _lines(match))),
        Block(f"{match.key}_team", rows, _for(match, _state(earlier) | _picks(match, earlier))),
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
    """In this module, @ stands for the match's own blocks."""
    return {name: text.replace("[@", f"[{match.key}") for name, text in columns.items()}


def _state(earlier: tuple[Match, ...]) -> dict[str, str]:
    """Each player as the earlier matches leave him (§3.6, §4.3). `began` is his first position."""
    if not earlier:
        state = {"own": "[team.own]", "strength": "[team.strength]", "began": "0"}
    else:
        was = f"{earlier[-1].key}_team"
        away = f"[{was}.at]>{_SW},[{was}.home]+[{was}.raw]=0"
        learns = f"AND({away},[{was}.matches]>=rule_matches_to_learn)"
        qualifies = f"AND([{was}.at]>0,[{was}.raw],[{was}.matches]>=rule_apprentice_matches)"
        state = {
            "own": f'[{was}.own]&IF({learns},[{was}.place]&"/","")',
            "strength": f"IF({qualifies},rule_apprentice_level,[{was}.strength])",
            "began": f"IF([{was}.began]>0,[{was}.began],[{was}.at])",
        }
    return state | {"raw": f"IF(AND([team.age]={A},[strength]=0),1,0)"}


def _picks(match: Match, earlier: tuple[Match, ...]) -> dict[str, str]:
    practice = choose("[pick]", (f"N({record(at.lower())})" for at in POSITIONS))
    again = "".join(f"+IF([{other.key}_team.at]=[pick],1,0)" for other in earlier)
    weakened = "MAX(0,[strength]-rule_out_of_position_loss)"
    as_sweeper = f"IF({plays(DF, '[own]')},[strength],{weakened})/rule_sweeper_divisor"
    absences = (
        ("[team.member]=0", words.NOT_IN_SQUAD),
        ("[team.sold]", words.SOLD),
        ("[team.retired]", words.RETIRED),
        ("[club.close]", None),  # after ageing nobody is an SA, and bans do not count (§6.2)
        (f"[team.age]={SA}", words.SUPER_APPRENTICE),
        (f"N({record('ban')})>[@.before]", words.BANNED),
        ("[team.injured]>[@.before]", words.INJURED),
    )
    faults = (
        ("[team.listed]*[mark]<0", words.UNREADABLE_PICK),
        ("[pick]=0", None),
    )
    misplaced = (
        (f"AND([pick]={_GK},NOT({plays(GK)}))", words.NO_KEEPER),
        (f'AND([pick]>{_GK},[own]="GK/")', words.ONLY_KEEPER),
        (f"AND([began]>0,IF([began]={_GK},[pick]>{_GK},[pick]={_GK}))", words.ROLE),
        (
            f"AND([raw],OR(NOT({has('[place]', '[own]')}),AND([tied]>0,[tied]<>[pick])))",
            words.APPRENTICE,
        ),
    )
    in_goal = f"AND([out]=0,{plays(GK)},[began]<={_GK},[tied]<={_GK})"
    return {
        "mark": position(word(entry(match.pick))),
        "pick": "MAX(0,[mark])*[team.listed]*[@.played]",
        "place": choose("[pick]+1", map(quoted, ("-", *POSITIONS))),
        "out": first(*_coded(absences), otherwise="0"),
        "tied": "[raw]*IF([began]>0,[began],[team.tied])",
        "fault": first(*_coded(faults), ("[out]>0", "[out]"), *_coded(misplaced), otherwise="0"),
        "at": "IF([fault]=0,[pick],0)",
        "home": f"IF(OR({has('[place]', '[own]')},AND([pick]={_DF},{plays(SW)})),1,0)",
        "level": first(
            ("[at]=0", "0"),
            ("[home]", "[strength]"),
            (f"[at]={_SW}", f"INT({as_sweeper}+1/2)"),
            otherwise=weakened,
        ),
        "red": f"IF(OR([fault]>0,AND([at]>0,[at]<={_SW},COUNTIF([at:],[at])>1)),1,0)",
        "matches": f"IF([at]=0,0,1+{practice}{again})",
        # Where he could play, whether he is picked or not: that says how many must play (§2.3).
        "field": first(
            (f'OR([out]>0,[own]="GK/",[began]={_GK},[tied]={_GK})', "0"),
            ("[raw]=0", str(ANYWHERE)),
            ("[tied]>0", "[tied]"),
            otherwise="[team.lone]",
        ),
        "keeper": f"IF({in_goal},{_KEEPER}+[field],0)",
    }


def _coded(cases: tuple[tuple[str, str | None], ...]) -> list[tuple[str, str]]:
    return [(when, str(words.PICK_FAULTS.index(why) + 1 if why else 0)) for when, why in cases]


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
        "total": f"[bare]+IF([#]>{_SW},[gpp]+[hardness]+[home],{steps})",
        "open": f"IF([#]>{_SW},MAX(0,rule_line_minimum-[players]),0)",
        "tied": "COUNTIF([@_team.field:],[#])+"
        + choose("[#]", ("0", "0", *(f"[club.new_{line}]" for line in OUTFIELD))),
        "wanted": f"IF([#]>{_SW},MAX(0,rule_line_minimum-[tied]),0)",
        "too_high": f"AND([#]<={_SW},[total]>MAX(rule_max_level,[bare]))",
    }
    for kind in ("bare", "total"):
        back = f'IF(AND([#]={_SW},[@.tests_keeper]),[@.back_{kind}],"")'
        columns[f"tested_{kind}"] = f"IF([#]>{_SW},[{kind}],{back})"
    for name, lifts in (
        ("gpp", "[gpp]>=rule_extras_per_level"),
        ("hardness", "[gpp]<rule_extras_per_level"),
    ):
        odd = f"MOD([{name}],rule_extras_per_level)>0"
        unfit = f"AND([#]={_SW},[players]=0),{odd},AND([too_high],{lifts})"
        columns[f"{name}_unfit"] = f"IF(AND([#]<={_SW},[{name}]>0,OR({unfit})),1,0)"
    columns["home_unfit"] = f"IF(AND([#]<={_SW},[home]>0),1,0)"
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
    for kind in ("bare", "total"):
        tested = f"IF([#]={_GK},[tested_{kind}#{_SW}],[tested_{kind}])"
        red[kind] = f"AND([@.picked]>0,N({tested})>rule_balance_ratio*MIN([tested_{kind}:]))"
    red["bare"] = f"OR({red['bare']},AND([@.picked]>0,[open]>0,SUM([open:])>[@.amateurs]))"
    red["offside"] = '[@.offside]<>""'
    return "&".join(f'IF({when},"{name} ","")' for name, when in red.items())


def _occasion(match: Match, earlier: tuple[Match, ...]) -> dict[str, str]:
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
    offside = f'SUBSTITUTE(SUBSTITUTE({word(match.name("offside"))},"*",""),"!","")'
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
        "trap": f'IF({offside}="OFFSIDE",1,{mark(word(match.name("offside")))})',
        "plays_offside": f"AND([trap]=1,[@_lines.players#{_SW}]=0)",
    }


def _selection() -> dict[str, str]:
    """How many must play, as in rules/selection.py, with the GK whom the field misses least."""
    keepers = "[@_team.keeper:]"
    sweepers = f"[@_lines.tied#{_SW}]-IF([from]={_SW},1,0)"
    tied = "+".join(f"[@_lines.tied#{n}]" for n in (_DF, _MF, _FW))
    able = f"[anywhere]+{tied}+MIN(1,{sweepers})"
    real_keeper = f'SUMIF({keepers},">0",[@_team.strength:])>0'
    return {
        "has_keeper": f"IF(SUM({keepers})+[club.new_GK]>0,1,0)",
        "from": first(
            (f"OR(SUM({keepers})=0,COUNTIF({keepers},{_KEEPER})>0)", "0"),
            (f"COUNTIF({keepers},{_KEEPER + _SW})>0", str(_SW)),
            otherwise=str(ANYWHERE),
        ),
        "anywhere": f"COUNTIF([@_team.field:],{ANYWHERE})-IF([from]={ANYWHERE},1,0)",
        "amateurs": "MAX(0,SUM([@_lines.wanted:])-[anywhere])",
        "size": f"[has_keeper]+MIN({able},rule_team_size-1-[amateurs])",
        "tests_keeper": f'AND({word("rule_balance_lines")}="ALL",{real_keeper})',
    }


def _balance() -> dict[str, str]:
    columns = {}
    for kind, sentence in (("bare", words.UNBALANCED), ("total", words.UNBALANCED_BY_EXTRAS)):
        tested = f"[@_lines.tested_{kind}:]"
        most, least = f"MAX({tested})", f"MIN({tested})"
        high, low = (choose(f"MATCH({total},{tested},0)", _LINE_NAMES) for total in (most, least))
        said = say(sentence, high=high, most=most, low=low, least=least, ratio="rule_balance_ratio")
        back = f"[@_lines.{kind}#{_GK}]+[@_lines.{kind}#{_SW}]"
        columns[f"back_{kind}"] = f"({back})*rule_balance_gk_sw_weight"
        columns[f"{kind}_fault"] = f'IF({most}>rule_balance_ratio*{least},{said},"")'
    return columns


def _faults(match: Match) -> dict[str, str]:
    """Each part of the verdict is empty, or its sentences with a space after each."""
    gks, sws = (f"[@_lines.players#{n}]" for n in (_GK, _SW))
    players = "SUM([@_lines.players:])"
    shape = _all_of(
        (f"{gks}>1", say(words.TWO_KEEPERS, count=gks)),
        (f"{sws}>1", say(words.TWO_SWEEPERS, count=sws)),
        (f"{gks}<[has_keeper]", say(words.EMPTY_GOAL)),
        ("SUM([@_lines.open:])>[amateurs]", say(words.THIN_LINE, minimum="rule_line_minimum")),
        (f"{players}<>[size]", say(words.WRONG_SIZE, count=players, size="[size]")),
    )
    picks = _all_of(*((f"[culprit{n}]>0", f"[cause{n}]") for n in range(len(words.PICK_FAULTS))))
    columns = {}
    for n, sentence in enumerate(words.PICK_FAULTS):
        columns[f"culprit{n}"] = f"IFERROR(MATCH({n + 1},[@_team.fault:],0),0)"
        columns[f"cause{n}"] = say(sentence, who=f"INDEX([team.name:],MAX(1,[culprit{n}]))")
    return columns | {
        "players": f'{picks}&IF([picked]=0,"",{shape})',
        "offside": _all_of(
            ("[trap]<0", say(words.UNREADABLE_OFFSIDE)),
            (f"AND([trap]=1,{sws}>0)", say(words.SWEEPER_AND_OFFSIDE)),
        ),
        **{field.name: _extra_faults(extra, field.name) for extra, field in form.EXTRAS.items()},
        "balance": first(
            ("[picked]=0", '""'),
            ('[bare_fault]<>""', '[bare_fault]&" "'),
            ('[total_fault]<>""', '[total_fault]&" "'),
        ),
    }


def _extra_faults(extra: Extra, name: str) -> str:
    def sentence(text: str, **more: str) -> str:
        return say(text.replace("{rule}", RULE[extra]).replace("{extra}", extra), **more)

    def back(line: str) -> str:
        return sentence(
            words.BACK_POINTS, line=quoted(line), step="rule_extras_per_level", top="rule_max_level"
        )

    on_gk, on_sw = (f"[@_lines.{name}_unfit#{n}]" for n in (_GK, _SW))
    unfit = (
        [(f"{on_gk}+{on_sw}>0", say(words.HOME_AT_THE_BACK))]
        if extra is Extra.HOME
        else [
            (on_gk, back(GK)),
            (on_sw, f"IF([@_lines.players#{_SW}]=0,{sentence(words.NO_SWEEPER)},{back(SW)})"),
        ]
    )
    over = sentence(words.TOO_MANY_POINTS, limit=f"[{name}_limit]", over=f"(-[{name}_left])")
    without_team = '""' if extra is Extra.HOME else f'{sentence(words.POINTS_WITHOUT_TEAM)}&" "'
    cases = [(f"[played]*SUM([@_lines.{name}:])=0", '""'), ("[picked]=0", without_team)]
    if extra is Extra.GPP:
        cases.append(("[club.close]", f'{say(words.NO_GPP)}&" "'))
    unreadable = _all_of((f"MIN([@_lines.{name}_typed:])<0", sentence(words.UNREADABLE_POINTS)))
    return f"{unreadable}&{first(*cases, otherwise=_all_of(*unfit, (f'[{name}_left]<0', over)))}"


def _verdict() -> dict[str, str]:
    df, mf, fw = (f"[@_lines.players#{n}]" for n in (_DF, _MF, _FW))
    ceiling = "rule_balance_ratio*MIN([@_lines.tested_total:])"
    return {
        "faults": "TRIM(" + "&".join(f"[{part}]" for part in PARTS) + ")",
        "verdict": first(
            ('[faults]<>""', "[faults]"),
            ("[played]=0", f"IF([filled]>0,{say(words.NO_MATCH_FILLED)},{say(words.NO_MATCH)})"),
            ("[picked]=0", say(words.BLANK)),
            ("[known]=0", say(words.NO_VENUE)),
            ("[home_left]>0", say(words.HOME_LEFT, left="[home_left]")),
            otherwise=say(words.LEGAL, df=df, mf=mf, fw=fw, ceiling=ceiling),
        ),
    }


def _all_of(*cases: tuple[str, str]) -> str:
    return "&".join(f'IF({when},{sentence}&" ","")' for when, sentence in cases)
