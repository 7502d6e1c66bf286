"""The checks of the scout, deals, bids and the close season's choices, a row an order."""

from united_xl.model.orders import Clause
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording
from united_xl.workbooks.form.checks.language import (
    Block,
    age,
    count,
    fault,
    first,
    has,
    is_off,
    is_positions,
    key,
    positions,
    typed,
    whole,
    word,
)
from united_xl.workbooks.form.layout import Field

CHECK_FIELDS = {
    "scout": form.SCOUT_CHECK,
    "deals": form.DEAL_CHECK,
    "bids": form.BID_CHECK,
    "choices": form.CHOICE_CHECK,
    "wishes": form.WISH_CHECK,
}
SHOWN = {
    field.name: first(
        (f'[{block}.fault]<>""', f"[{block}.fault]"),
        (f'[{block}.doubt]<>""', f'"OK, but "&[{block}.doubt]'),
        (f"[{block}.used]", '"OK."'),
    )
    for block, field in CHECK_FIELDS.items()
} | {form.BUDGETS[2].name: "[market.cash]"}

_CLAUSES = range(1, 7)  # the lots named in one condition whose order is checked
_PAD = 20  # wider than any word of a player's details


def blocks(bids: int, deals: int, wishes: int) -> list[Block]:
    return [
        Block("market", 1, _market()),
        Block("scout", 1, _scout()),
        Block("deals", deals, _deal_cells() | _deals()),
        Block("bids", bids, _conditions() | _bids()),
        Block("choices", 1, _choices()),
        Block("wishes", wishes, _wishes()),
    ]


def _entry(field: Field) -> str:
    return f"INDEX({field.name},[#])"


def _used(*columns: str) -> str:
    return f"IF(AND({','.join(is_off(f'[{column}]') for column in columns)}),0,1)"


def _is_listed(names: str, name: str) -> str:
    return count(f"{names}={name}") + ">0"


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
    unknown = f"AND([market.template]=0,NOT({_is_listed('list_clubs', '[club]')}))"
    not_in_the_cup = f"AND([market.template]=0,NOT({_is_listed('list_cup', '[club]')}))"
    return {
        "club": typed(form.SCOUT_CLUB.name),
        "match": f'SUBSTITUTE({word(form.SCOUT_MATCH.name)},"MATCH","")',
        "pay": word(form.SCOUT_PAY.name),
        "used": _used("club", "match", "pay"),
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


def _deal_cells() -> dict[str, str]:
    """`way` is 1 for a sale and -1 for a purchase. Details are taken apart from the right."""
    spaced = (
        f'TRIM(SUBSTITUTE(SUBSTITUTE(UPPER({typed(_entry(form.DEAL_DETAILS))}),"-"," "),"–"," "))'
    )
    columns = {
        "direction": word(_entry(form.DEAL_DIRECTION)),
        "way": 'IF([direction]="SELL",1,IF([direction]="BUY",-1,0))',
        "club": typed(_entry(form.DEAL_CLUB)),
        "player": key(typed(_entry(form.DEAL_PLAYER))),
        "details": spaced,
        "wide": f'SUBSTITUTE([details]," ",REPT(" ",{_PAD}))',
        "level_word": f"TRIM(RIGHT([wide],{_PAD}))",
        "level": whole("[level_word]"),
        "age": age(f"TRIM(LEFT(RIGHT([wide],{2 * _PAD}),{_PAD}))"),
        "typed": key(f"LEFT([wide],MAX(0,LEN([wide])-{2 * _PAD}))"),
        "own": positions("[typed]"),
    }
    for name, field in (
        ("price", form.DEAL_PRICE),
        ("dp", form.DEAL_DP),
        ("coached", form.DEAL_COACHED),
    ):
        columns[f"{name}_word"] = word(_entry(field))
        columns[name] = whole(f"[{name}_word]")
    words = ("direction", "club", "player", "details", "price_word", "dp_word", "coached_word")
    return columns | {"used": _used(*words)}


def _deals() -> dict[str, str]:
    def his(column: str) -> str:
        return f"INDEX({column},[row])"

    differs = (
        f"OR([own]<>{his('[team.own:]')},[age]<>{his('[team.age:]')},[level]<>{his('[team.given:]')},"
        f"[dp]<>N({his('record_dp')}),[coached]<>N({his('record_coached')}))"
    )
    came = word(his("record_came"))
    same_deal = "([club:]=[club])"
    income = f"SUMPRODUCT({same_deal}*[way:]*[price:])"
    return {
        "row": 'IF([player]="",0,SUMPRODUCT(([team.key:]=[player])*[team.old:]*[team.place:]))',
        "fault": fault(
            ("[used]=0", ""),
            ('[club]=""', "Rule 5.4.2: name the other club."),
            (
                f"AND([market.template]=0,NOT({_is_listed('list_clubs', '[club]')}))",
                "Rule 5.4.2: there is no such club. Choose from the list.",
            ),
            ("[club]=[market.own]", "Rule 5.4.2: that is your own club."),
            (
                "OR([club.close],[club.session]>rule_last_deal_session)",
                "Rule 5.4.2: deals end after session {last}.",
            ),
            ("[way]=0", "Rule 5.4.2: choose Buy or Sell."),
            ('[player]=""', "Rule 5.4.2: name the player."),
            (
                f"NOT(AND({is_positions('[typed]', '[own]')},[age]>0,[level]>=0,[level]<100))",
                "Rule 5.4.2: give his details like this: DF-I-7.",
            ),
            (
                "MIN([price],[dp],[coached])<0",
                "Rule 5.4.2: price, DP and Coached are whole numbers.",
            ),
            (
                'SUMPRODUCT(([:club]=[club])*([:player]=[player])*([:way]=[way])*([:fault]=""))>0',
                "Rule 5.4.2: he is in this deal twice.",
            ),
            ("[way]<0", ""),
            ("[row]=0", "Rule 5.4.2: he is not in your squad."),
            (his("[team.sold:]"), "Rule 5.4.2: you sell him to the NL first."),
            (
                f'OR({came}="DEAL",{came}="AUCTION")',
                "Rule 5.4: he has already changed clubs this season.",
            ),
            (differs, "Rule 5.4.2: he is {own}-{age}-{level} with DP {dp} and Coached {coached}."),
            last="rule_last_deal_session",
            own=his("[team.written:]"),
            age=his("[team.typed_age:]"),
            level=his("[team.given:]"),
            dp=f"N({his('record_dp')})",
            coached=f"N({his('record_coached')})",
        ),
        "sound": f'IF(SUMPRODUCT({same_deal}*([fault:]<>""))=0,[used],0)',
        "income": f"IF({count('[:club]=[club]')}>0,0,[sound]*{income})",
        "doubt": '""',
    }


def _conditions() -> dict[str, str]:
    """A condition is readable if nothing is left once its clauses, `<WON#>`, are struck out."""

    def clauses(text: str) -> str:
        return f'"<"&SUBSTITUTE({key(text)},"AND","><")&">"'

    shape = "[condition]"
    for digit in range(10):
        shape = f'SUBSTITUTE({shape},"{digit}","#")'
    shape = f'SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({shape},"# #","!"),"##","#"),"##","#")'
    rest = clauses("[shape]")
    for clause in Clause:
        rest = f'SUBSTITUTE({rest},"<{clause.upper().replace(" ", "")}#>","")'
    nth = 'MID([lots],FIND("|",SUBSTITUTE([lots],"<LOT","|",{}))+4,4)'
    about = {f"about{n}": f"IFERROR(VALUE(TRIM({nth.format(n)})),-1)" for n in _CLAUSES}
    earlier = "OR([{0}]<0,AND([{0}]<[lot],OR([market.lots]=0,COUNTIF(lot_number,[{0}])>0)))"
    foreign = ",".join(has(f'"{sign}"', "[condition]") for sign in "#<>")
    return {
        "condition": typed(_entry(form.BID_CONDITION)),
        "always": 'OR([condition]="",[condition]="-",[condition]="0")',
        "shape": shape,
        "readable": f'OR([always],AND({rest}="",NOT(OR({foreign}))))',
        "clauses": f'SUBSTITUTE({clauses("[condition]")},">","   ")',
        "lots": 'SUBSTITUTE(SUBSTITUTE([clauses],"<WON","<LOT"),"<LOST","<LOT")',
        **about,
        "in_order": f"AND({','.join(map(earlier.format, about))})",
    }


def _bids() -> dict[str, str]:
    """`highest` is the most that each lot can cost; a club hires one coach at most."""
    outbid = 'COUNTIFS([lot:],[lot],[live:],">"&[live])+COUNTIFS([:lot],[lot],[:live],[live])'
    too_dear = '[live]>[market.at_worst]-IF([always],SUMIF([lot:],"<"&[lot],[highest:]),0)'
    return {
        "lot_word": word(_entry(form.BID_LOT)),
        "lot": whole("[lot_word]"),
        "amount_word": word(_entry(form.BID_AMOUNT)),
        "amount": whole("[amount_word]"),
        "name": key(typed(_entry(form.BID_NAME))),
        "condition_word": key("[condition]"),
        "used": _used("lot_word", "amount_word", "name", "condition_word"),
        "fault": fault(
            ("[used]=0", ""),
            ("NOT([market.open])", "Rule 5.4.3: the market is closed."),
            (
                "OR([lot]<1,AND([market.lots]>0,COUNTIF(lot_number,[lot])=0))",
                "Rule 5.4.3: choose one of the lots on offer.",
            ),
            ("[amount]<1", "Rule 5.4.3: bid a whole number of Kfl, at least 1."),
            ('[name]=""', "Rule 5.4.3: a bid without a name is ignored. Name him."),
            (
                "NOT([readable])",
                "Rule 5.4.3: write won 2, lost 1 or bought at most 1, joined by and.",
            ),
            ("NOT([in_order])", "Rule 5.4.3: a condition must be about an earlier lot."),
            ("[amount]>[market.at_best]", "Rule 5.4.3: you will have {cash} Kfl at most."),
            ("[market.full]", "Rule 2.3: your squad is full."),
            cash="[market.at_best]",
        ),
        "live": 'IF([fault]="",[used]*[amount],0)',
        "highest": f"IF(OR([live]=0,[club.close]),0,IF({outbid}=0,[live],0))",
        "doubt": fault((f"AND([live]>0,{too_dear})", "it is void if you cannot pay by then.")),
    }


def _choices() -> dict[str, str]:
    own = "(agent_club=[market.own])"
    is_free = f"SUMPRODUCT({own}*(agent_player=[keep]))"
    return {
        "keep": f'IF([club.close],{typed(form.KEEP.name)},"")',
        "used": _used("club.choice", "keep"),
        "own_agents": f"SUMPRODUCT({own}*1)",
        "kept": f'IF([keep]="",0,IF([market.template],1,{is_free}))',
        "topscorer_fault": fault(
            (
                'AND([club.choice]<>"",[club.chosen]=0)',
                "Rule 7.5: choose one of your joint topscorers.",
            )
        ),
        "keep_fault": fault(
            ('AND([keep]<>"",[kept]=0)', "Void: you can keep only a free agent of your own.")
        ),
        "fault": 'IF([topscorer_fault]="",[keep_fault],[topscorer_fault])',
        "open": 'AND([club.choice]="",SUM([team.scorer:])>1)',
        "retires": "[kept]*SUMPRODUCT(([team.name:]=[keep])*[team.retired:])>0",
        "doubt": fault(
            (
                "[open]",
                wording.TIED_SCORERS,
            ),
            ("[retires]", "the player that you keep retires first."),
        ),
    }


def _wishes() -> dict[str, str]:
    lapses = "AND([sound]>[market.template],SUM([:sound])=0,[choices.own_agents]=[choices.kept])"
    named = '(agent_player=[player])*(([club]="")+(agent_club=[club]))'
    return {
        "player": typed(_entry(form.WISH_PLAYER)),
        "club": typed(_entry(form.WISH_CLUB)),
        "used": f"[club.close]*{_used('player', 'club')}",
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
        "doubt": fault((lapses, "you let nobody go, so you can sign nobody.")),
    }
