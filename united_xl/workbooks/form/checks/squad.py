"""The blocks `club` and `team` (a row a player), and what the squad list shows of them."""

from united_xl.model.notation import AGES
from united_xl.sheets.formulas import Block, choose, fault, first, quoted, say
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import levels, roster, sales, wording
from united_xl.workbooks.form.checks.inputs import key, mark, typed, whole, word
from united_xl.workbooks.form.checks.roster import SA, entry
from united_xl.workbooks.form.layout import Layout

_NEXT_AGE = choose("[team.age]", map(quoted, AGES[1:]))


def blocks(layout: Layout) -> list[Block]:
    steps = levels.topscorer() | levels.coaching() | sales.columns() | levels.ageing()
    columns = roster.members() | steps | roster.availability() | _kicker() | _notes()
    return [
        Block("club", 1, _club() | roster.automatic_apprentices()),
        Block("team", layout.team, columns),
    ]


SHOWN = {
    form.RECORD_PLAYER.name: "[team.name]",
    form.OUTLOOK.name: first(
        ("[team.member]=0", '""'),
        ("[team.retired]", quoted(wording.RETIRES)),
        ("[club.close]", f'[team.written]&"-"&{_NEXT_AGE}&"-"&[team.strength]'),
        (f"[team.age]={SA}", '""'),
        otherwise="[team.price]",
    ),
    form.NEXT_SEASON.name: first(
        ("[team.member]=0", '""'),
        ("[team.aged]>0", "[team.aged]"),
        ("[club.close]", quoted(wording.RETIRES)),
        ("[team.unqualified]", quoted(wording.MUST_PLAY)),
        (f"[team.age]={SA}", quoted(wording.MUST_TRAIN)),
        otherwise=quoted(wording.RETIRES),
    ),
    form.NOTES.name: first(
        ("[seal.broken]", '""'),
        ('[team.fault]<>""', "[team.fault]"),
        ("[team.namesake]", say(wording.ROW_DOUBT.format(doubt=wording.NUMERAL))),
        (
            "[team.found]*[market.template]",
            say(wording.ROW_DOUBT.format(doubt=wording.TAKEN_AS_NEW)),
        ),
        (
            "AND([team.gain]>0,[team.aged]=0,[team.sold]=0)",
            say(wording.ROW_DOUBT.format(doubt=wording.STILL_RETIRES)),
        ),
        otherwise=typed(f"INDEX({form.STANDING_NOTES.name},[#])"),
    ),
    form.VP_LEFT.name: "N(club_vp)-[club.scout_vp]-SUM([team.vp:])"
    "+[club.support]-SUM([team.support:])",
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
