"""The checks of the scout, deals, bids and the close season's choices, a row an order."""

from united_xl.sheets.formulas import Block, fault, first, is_listed, say
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import bids, deals, wording
from united_xl.workbooks.form.checks.inputs import in_row, is_used, typed, word

CHECK_FIELDS = {
    "scout": form.SCOUT_CHECK,
    "deals": form.DEAL_CHECK,
    "bids": form.BID_CHECK,
    "choices": form.CHOICE_CHECK,
    "wishes": form.WISH_CHECK,
    "offers": form.OFFER_CHECK,
    "words": form.WORDS_CHECK,
}
SHOWN = {
    field.name: first(
        ("[seal.broken]", '""'),
        (f'[{block}.fault]<>""', f"[{block}.fault]"),
        (f'[{block}.doubt]<>""', say(wording.ROW_DOUBT, doubt=f"[{block}.doubt]")),
        (f"[{block}.used]", say(wording.ROW_OK)),
    )
    for block, field in CHECK_FIELDS.items()
} | {
    form.CASH_LEFT.name: "[market.cash]",
    form.PURSE.name: fault(
        ("[club.close]", wording.CLOSE_PURSE), ("TRUE", wording.PURSE), cash="[market.cash]"
    ),
}


def blocks(bid_rows: int, deal_rows: int, wish_rows: int) -> list[Block]:
    return [
        Block("market", 1, _market()),
        Block("scout", 1, _scout()),
        deals.block(deal_rows),
        bids.block(bid_rows),
        Block("choices", 1, _choices()),
        Block("wishes", wish_rows, _wishes()),
    ]


def _market() -> dict[str, str]:
    """The template has no list of clubs or free agents, and of lots only what is typed in."""
    super_cup = "rule_prize_super_cup*[club.close]*[cup.played]"
    pays_scout = 'AND([scout.sound],[scout.fault]="",NOT([scout.in_vp]))'
    sales = "SUMIF([deals.way:],1,[deals.sound:])"
    is_open = "AND([template],OR([club.close],[club.session]<=rule_last_market_session))"
    return {
        "template": f'IF({typed("INDEX(list_clubs,1)")}="",1,0)',
        "own": typed(form.CLUB.name),
        "lots": 'COUNTIF(lot_number,">0")',
        "open": f"OR([lots]>0,{is_open})",
        "cash": f"[club.cash]-IF({pays_scout},rule_scout_kfl,0)",
        "at_best": f'[cash]+{super_cup}+SUMIF([deals.income:],">0")',
        "at_worst": '[cash]+SUMIF([deals.income:],"<0")',
        "full": f"AND([club.close]=0,[club.size]>=rule_squad_maximum,{sales}=0)",
    }


def _scout() -> dict[str, str]:
    unknown = f"AND([market.template]=0,NOT({is_listed('list_clubs', '[club]')}))"
    place = "SUMPRODUCT((list_clubs=[club])*(ROW(list_clubs)-1))"
    not_in_the_cup = f'MID(list_cup,MAX(1,{place}),1)="N"'
    return {
        "club": typed(form.SCOUT_CLUB.name),
        "match": f'SUBSTITUTE({word(form.SCOUT_MATCH.name)},"MATCH","")',
        "pay": word(form.SCOUT_PAY.name),
        "used": is_used("club", "match", "pay"),
        "in_vp": '[pay]="VP"',
        "unsound": fault(
            ("[used]=0", ""),
            ('[club]=""', "Rule 7.1: name the club to watch."),
            (
                'NOT(OR([match]="1",[match]="2",[match]="CUP"))',
                "Rule 7.1: choose match 1, 2 or Cup.",
            ),
            ('NOT(OR([in_vp],[pay]="KFL"))', "Rule 7.1: choose whether you pay in VP or Kfl."),
            ("[club.close]", "Rule 7.1: there is no scouting in the close season."),
            (unknown, "Rule 7.1: there is no such club. Choose from the list."),
            (
                f'AND([match]="CUP",{not_in_the_cup})',
                "Rule 7.1: that club has no cup tie this session.",
            ),
        ),
        "sound": 'AND([used],[unsound]="")',
        "fault": first(
            ("NOT([sound])", "[unsound]"),
            (
                "IF([in_vp],rule_scout_vp>N(club_vp),rule_scout_kfl>[club.cash])",
                '"Rule 7.1: you cannot pay the scout in "&IF([in_vp],"VP.","Kfl.")',
            ),
        ),
        "doubt": '""',
    }


def _choices() -> dict[str, str]:
    own = "(agent_club=[market.own])"
    entries = (*(typed(field.name) for field in form.CHOICES), "[wishes.player#1]")
    is_free = f"SUMPRODUCT({own}*(agent_player=[keep]))"
    return {
        "keep": f'IF([club.close],{typed(form.KEEP.name)},"")',
        "used": is_used("club.choice", "keep"),
        "own_agents": f"SUMPRODUCT({own}*1)",
        "kept": f'IF([keep]="",0,IF([market.template],1,{is_free}))',
        "topscorer_fault": fault(
            (
                'AND([club.choice]<>"",[club.chosen]=0)',
                "Rule 7.5: choose one of your joint topscorers.",
            )
        ),
        "keep_fault": fault(
            (
                f'AND([club.close]=0,{"&".join(entries)}<>"")',
                "Void: this sheet is for the close season.",
            ),
            ('AND([keep]<>"",[kept]=0)', "Void: you can keep only a free agent of your own."),
        ),
        "fault": 'IF([topscorer_fault]="",[keep_fault],[topscorer_fault])',
        "open": 'AND([club.choice]="",SUM([team.scorer:])>1)',
        "retires": "[kept]*SUMPRODUCT(([team.name:]=[keep])*[team.retired:])>0",
        "doubt": fault(
            ("[open]", wording.TIED_SCORERS),
            ("[retires]", wording.KEEP_RETIRES),
        ),
    }


def _wishes() -> dict[str, str]:
    lapses = "AND([sound]>[market.template],SUM([:sound])=0,[choices.own_agents]=[choices.kept])"
    named = '(agent_player=[player])*(([club]="")+(agent_club=[club]))'
    return {
        "player": typed(in_row(form.WISH_PLAYER)),
        "club": typed(in_row(form.WISH_CLUB)),
        "used": f"[club.close]*{is_used('player', 'club')}",
        "found": f"IF([used]>[market.template],SUMPRODUCT({named}),1)",
        "fault": fault(
            ("[used]=0", ""),
            ('OR([player]="",[found]=0)', "Void: choose one of the free agents listed."),
            ("[found]>1", "Void: several free agents have that name. Name his club."),
            ("[market.template]", ""),
            (
                f"SUMPRODUCT({named}*(agent_club=[market.own]))>0",
                "Void: he is your own player. Keep him instead.",
            ),
        ),
        "sound": 'IF([fault]="",[used],0)',
        "doubt": fault((lapses, wording.WISHES_LAPSE)),
    }
