"""The checks of steps 1 to 3, a row a player: discoveries, coaching, ageing and NL sales."""

from united_xl.model.notation import AGES, OUTFIELD, POSITIONS, Age, Position
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording
from united_xl.workbooks.form.checks.language import (
    AT_GK,
    Block,
    age,
    choose,
    count,
    fault,
    first,
    has,
    is_off,
    is_positions,
    key,
    mark,
    position,
    positions,
    quoted,
    row_numbers,
    say,
    typed,
    whole,
    word,
)
from united_xl.workbooks.form.layout import Field, Layout

SA, A, V = (AGES.index(age) + 1 for age in (Age.SA, Age.A, Age.V))
ANYWHERE = 9  # in place of the one position to which a level-0 apprentice is tied
_LONGEST_LINE_MINIMUM = 4
_NEXT_AGE = choose("[team.age]", map(quoted, AGES[1:]))


def entry(field: Field) -> str:
    """A cell of the squad list. INDEX keeps its aim when cells are cut and pasted."""
    return f"INDEX({field.name},[team.row])"


def record(name: str) -> str:
    return f"INDEX(record_{name},[#])"


def plays(position: Position, own: str = "[team.own]") -> str:
    return has(quoted(position), own)


def blocks(layout: Layout) -> list[Block]:
    steps = _topscorer() | _coaching() | _sales() | _ageing() | _for_the_matches() | _kicker()
    columns = _who(layout) | steps | _notes()
    return [
        Block("club", 1, _club() | _automatic_apprentices()),
        Block("team", layout.team, columns),
    ]


SHOWN = {
    form.RECORD_PLAYER.name: "[team.name]",
    form.OUTLOOK.name: first(
        ("[team.member]=0", '""'),
        ("[team.retired]", quoted(wording.RETIRES)),
        (
            "[club.close]",
            f'[team.written]&"-"&{_NEXT_AGE}&"-"&[team.strength]',
        ),
        (f"[team.age]={SA}", '""'),
        otherwise="[team.price]",
    ),
    form.NOTES.name: first(
        ('[team.fault]<>""', "[team.fault]"),
        ("[team.namesake]", say(wording.ROW_DOUBT.format(doubt=wording.NUMERAL))),
        (
            "[team.found]*[market.template]",
            say(wording.ROW_DOUBT.format(doubt=wording.TAKEN_AS_NEW)),
        ),
        otherwise=typed(f"INDEX({form.STANDING_NOTES.name},[#])"),
    ),
    form.BUDGETS[
        0
    ].name: "N(club_vp)-[club.scout_vp]-SUM([team.vp:])+[club.support]-SUM([team.support:])",
}


def _club() -> dict[str, str]:
    scouts = "[scout.sound],[scout.in_vp],rule_scout_vp<=N(club_vp)"
    choice = key(typed(form.TOPSCORER.name))
    return {
        "close": f"IF({mark(word('club_close_season'))}=1,1,0)",
        "session": f"MAX(0,{whole(word(form.SESSION.name))})",
        "scout_vp": f"IF(AND({scouts}),rule_scout_vp,0)",
        "vp": "INT(N(club_vp)-[scout_vp])",
        "support": "N(club_support_vp)*[close]",
        "unspent": "[vp]+[support]-SUM([team.vp:])-SUM([team.support:])",
        "cash": "N(club_cash)+N(club_prizes)+SUMIF([team.sold:],1,[team.price:])",
        "choice": f'IF([close],{choice},"")',
        "chosen": 'IF([choice]="",0,SUMPRODUCT(([team.key:]=[choice])*[team.scorer:]))',
        "kicker": key(typed("club_kicker")),
    }


def _automatic_apprentices() -> dict[str, str]:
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


def _who(layout: Layout) -> dict[str, str | tuple[str, ...]]:
    """A row without an age is a discovery. Ages count from 1 for SA, positions from 1 for GK."""
    picks = "&".join(f'IF([{match.key}_team.mark]=0,"","x")' for match in form.MATCHES)
    marks = f'OR([wants]<>0,[sell]<>0,[penalties]<>0,{picks}<>"")'
    return {
        "row": row_numbers(layout.spans[form.NUMBER.name]),
        "place": "[#]",
        "name": typed(entry(form.PLAYER)),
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


def _topscorer() -> dict[str, str]:
    """Of tied club-mates: the manager's choice, else by age, level and name (§7.5)."""
    ahead = "[scorer:]*(([claim:]>[claim])+([claim:]=[claim])*([key:]<[key]))"
    return {
        "scorer": f"IF([club.close],IF({mark(word(record('topscorer')))}=1,[member],0),0)",
        "claim": f"100*[given]-10000*[age]-N(INDEX({form.NAME_ORDER.name},[#]))",
        "start": "[given]+IF([scorer]=0,0,IF("
        f"IF([club.chosen]>0,[key]=[club.choice],SUMPRODUCT({ahead})=0),rule_topscorer_levels,0))",
        "unqualified": f"IF(AND([age]={A},[start]=0),1,0)",
    }


def _coaching() -> dict[str, str]:
    """In the order of the list. Only support VP buy more than a session's levels (§4.1, §7.3)."""
    trained = ",".join(
        f"AND({plays(at)},{has(quoted(at), 'UPPER(club_coach_lines)')})"
        for at in POSITIONS
        if at is not Position.SW
    )
    has_coach = f"AND(NOT({plays(Position.SW)}),OR({trained}))"
    vp, support = "[club.vp]-SUM([:vp])", "[club.support]-SUM([:support])"
    season = f"IF([age]<={A},[wants],rule_coaching_per_season-N({record('coached')}))"
    return {
        "coach": word(entry(form.COACH)),
        "wants": f"IF({mark('[coach]')}=1,1,{whole('[coach]')})",
        "cost": "IF([back],rule_coaching_cost_gk_sw,rule_coaching_cost)",
        "cap": f"MAX(rule_max_level,IF([wants]<1,0,IF({has_coach},N(club_coach_cap),0)))",
        "may": f"MAX(0,MIN([wants],[cap]-[start],{season}))*[member]*(1-[unqualified])",
        "vp": f"MIN({vp},[cost]*MIN([may],rule_coaching_per_session,INT(({vp}+{support})/[cost])))",
        "gain": f"MIN([may],INT(([vp]+{support})/[cost]))",
        "support": "[gain]*[cost]-[vp]",
        "level": "[start]+[gain]",
        "coach_fault": fault(
            ("OR([listed]=0,[gain]=[wants])", ""),
            ("[wants]<0", "Rule 4.1: Coach takes Yes or a number."),
            ("[member]=0", "Rule 4.1: he is not in the squad."),
            ("[unqualified]", "Rule 4.3: no coaching before {matches} matches."),
            ("[level]>=[cap]", "Rule 4.1: no coaching above level {cap}."),
            ("[gain]=[may]", "Rule 4.1: at most {season} levels a season."),
            (
                "[gain]>=rule_coaching_per_session",
                "Rule 4.1: at most +{session} without support VP.",
            ),
            ("TRUE", "Rule 4.1: too few VP left; a level costs {cost}."),
            matches="rule_apprentice_matches",
            cap="[cap]",
            season="rule_coaching_per_season",
            session="rule_coaching_per_session",
            cost="[cost]",
        ),
    }


def _sales() -> dict[str, str]:
    rate = choose("MAX(1,[age])", ("0", *(f"rule_nl_rate_{age.lower()}" for age in AGES[1:])))
    bonus = (
        "IF(LEN([own])>6,rule_nl_three_lines_percent,IF(LEN([own])>3,rule_nl_two_lines_percent,0))"
    )
    value = f"{rate}*[level]*IF([back],rule_nl_factor_gk_sw,1)*(100+{bonus})"
    keepers = "SUM([keeper:])-SUMIF([:sold],1,[:keeper])"
    return {
        "price": f"MAX(0,INT(({value}+50)/100)-rule_nl_per_dp*N({record('dp')}))",
        "sell": mark(word(entry(form.SELL))),
        "sale_fault": fault(
            ("[listed]*[sell]=0", ""),
            ("[sell]<0", "Rule 5.4.1: Sell takes Yes or nothing."),
            ("[member]=0", "Rule 5.4.1: he is not in the squad."),
            ("[club.close]", "Rule 5.4.1: no NL sales in the close season."),
            (
                "[club.session]>rule_last_nl_session",
                "Rule 5.4.1: NL sales end after session {last}.",
            ),
            (f"[age]={SA}", "Rule 5.4.1: the NL takes no SA."),
            (f'{word(record("came"))}="DEAL"', "Rule 5.4.1: he came by a deal this season."),
            (
                "SUM([:sold])>=rule_nl_sales_per_session",
                "Rule 5.4.1: at most {session} sales a session.",
            ),
            (
                "N(club_nl_sales)+SUM([:sold])>=rule_nl_sales_per_season",
                "Rule 5.4.1: at most {season} sales a season.",
            ),
            (
                "SUM([member:])-SUM([:sold])<=rule_squad_minimum",
                "Rule 2.3: the squad must keep {fewest} players.",
            ),
            (f"AND([keeper],{keepers}=1)", "Rule 2.3: he is your last GK."),
            last="rule_last_nl_session",
            session="rule_nl_sales_per_session",
            season="rule_nl_sales_per_season",
            fewest="rule_squad_minimum",
        ),
        "sold": 'IF([sale_fault]="",[listed]*[sell],0)',
    }


def _ageing() -> dict[str, str]:
    """`strength` is his level when the matches begin: in the close season, after ageing (§4.2)."""
    field, back = (
        choose("[age]", (f"rule_ageing_{age.lower()}{kind}" for age in AGES[:-1]))
        for kind in ("", "_gk_sw")
    )
    quits = f"OR([age]={V},AND([age]={SA},N({record('coached')})+[gain]=0))"
    return {
        "strength": first(
            ("[club.close]*[member]=0", "[level]"),
            (quits, "0"),
            otherwise=f"MAX(0,[level]-IF([back],{back},{field}))",
        ),
        "retired": "IF([strength]=0,[club.close]*[member],0)",
    }


def _for_the_matches() -> dict[str, str]:
    """`tied` is where an apprentice has begun; `lone` is his only place in the field."""
    outfield = 'SUBSTITUTE([own],"GK/","")'
    begun = ((f"N({record(at.lower())})>0", str(n)) for n, at in enumerate(POSITIONS, 1))
    return {
        **{f"for_{at}": f"IF(AND({plays(at)},[age]>{SA}),[member],0)" for at in OUTFIELD},
        "injured": f"MAX(0,{mark(word(record('injured')))})",
        "tied": f"IF([unqualified],{first(*begun, otherwise='0')},0)",
        "lone": f"IF(LEN({outfield})>3,{ANYWHERE},{position(f'LEFT({outfield},2)')})",
    }


def _kicker() -> dict[str, str]:
    absent = ",".join(f"AND([{m.key}.picked]>0,[{m.key}_team.at]=0)" for m in form.MATCHES)
    return {
        "penalties": mark(word(entry(form.PENALTIES))),
        "kicker_fault": fault(
            ("[listed]*[penalties]=0", ""),
            ("[penalties]<0", "Rule 3.10: Penalties takes Yes or nothing."),
            ("SUM([:named])>0", "Rule 3.10: there is only one kicker."),
            ("[member]-[sold]-[retired]<1", "Rule 3.10: he is not in the squad by then."),
        ),
        "named": 'IF([kicker_fault]="",[listed]*[penalties],0)',
        "kicker": "IF(SUM([named:])>0,[named],IF([key]=[club.kicker],[old]-[sold]-[retired],0))",
        "absent": f"IF([kicker]<1,0,IF(OR({absent}),1,0))",
    }


FAULT_INPUTS = {
    "row_fault": form.PLAYER,
    "discovery_fault": form.PLAYER,
    "coach_fault": form.COACH,
    "sale_fault": form.SELL,
    "kicker_fault": form.PENALTIES,
}


def _notes() -> dict[str, str]:
    """A row shows its first fault."""
    return {
        "fault": first(*((f'[{name}]<>""', f"[{name}]") for name in FAULT_INPUTS)),
        "input": first(
            *((f'[{name}]<>""', say(field.name)) for name, field in FAULT_INPUTS.items())
        ),
    }
