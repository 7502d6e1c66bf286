"""The changes to a player's level before the matches: topscorer's title, coaching and ageing."""

from united_xl.model.notation import AGES, POSITIONS, Position
from united_xl.sheets.formulas import choose, fault, has, quoted
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import mark, whole, word
from united_xl.workbooks.form.checks.roster import SA, A, V, entry, plays, record


def topscorer() -> dict[str, str]:
    """Of tied club-mates: the manager's choice, else by age, level and name (§7.5)."""
    ahead = "[scorer:]*(([claim:]>[claim])+([claim:]=[claim])*([key:]<[key]))"
    return {
        "scorer": f"IF([club.close],IF({mark(word(record('topscorer')))}=1,[member],0),0)",
        "claim": f"100*[given]-10000*[age]-N(INDEX({form.NAME_ORDER.name},[#]))",
        "start": "[given]+IF([scorer]=0,0,IF("
        f"IF([club.chosen]>0,[key]=[club.choice],SUMPRODUCT({ahead})=0),rule_topscorer_levels,0))",
        "unqualified": f"IF(AND([age]={A},[start]=0),1,0)",
    }


def coaching() -> dict[str, str]:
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


def ageing() -> dict[str, str]:
    """`strength` is his level when the matches begin: in the close season, after ageing (§4.2)."""
    field, back = (
        choose("[age]", (f"rule_ageing_{age.lower()}{kind}" for age in AGES[:-1]))
        for kind in ("", "_gk_sw")
    )
    quits = f"OR([age]={V},AND([age]={SA},N({record('coached')})+[gain]=0))"
    return {
        "aged": f"IF(OR([member]=0,{quits}),0,MAX(0,[level]-IF([back],{back},{field})))",
        "strength": "IF([club.close]*[member]=0,[level],[aged])",
        "retired": "IF([strength]=0,[club.close]*[member],0)",
    }
