"""The checks of the club's own side of its deals (§5.4.2), a row a player."""

from united_xl.model.notation import GK
from united_xl.sheets.formulas import Block, count, fault, is_listed
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import (
    age,
    in_row,
    is_positions,
    is_used,
    key,
    positions,
    typed,
    whole,
    word,
)
from united_xl.workbooks.form.checks.roster import plays

_SAME_DEAL = "([club:]=[club])"
_PAD = 20  # wider than any word of a player's details


def block(rows: int) -> Block:
    return Block("deals", rows, _deal_cells() | _deals() | _whole_deals())


def _deal_cells() -> dict[str, str]:
    """`way` is 1 for a sale and -1 for a purchase. Details are taken apart from the right."""
    spaced = (
        f'TRIM(SUBSTITUTE(SUBSTITUTE(UPPER({typed(in_row(form.DEAL_DETAILS))}),"-"," "),"–"," "))'
    )
    columns = {
        "direction": word(in_row(form.DEAL_DIRECTION)),
        "way": 'IF([direction]="SELL",1,IF([direction]="BUY",-1,0))',
        "club": typed(in_row(form.DEAL_CLUB)),
        "player": key(typed(in_row(form.DEAL_PLAYER))),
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
        columns[f"{name}_word"] = word(in_row(field))
        columns[name] = whole(f"[{name}_word]")
    words = ("direction", "club", "player", "details", "price_word", "dp_word", "coached_word")
    return columns | {"used": is_used(*words)}


def _deals() -> dict[str, str]:
    def his(column: str) -> str:
        return f"INDEX({column},[row])"

    differs = (
        f"OR([own]<>{his('[team.own:]')},[age]<>{his('[team.age:]')},[level]<>{his('[team.given:]')},"
        f"[dp]<>N({his('record_dp')}),[coached]<>N({his('record_coached')}))"
    )
    came = word(his("record_came"))
    return {
        "row": 'IF([player]="",0,SUMPRODUCT(([team.key:]=[player])*[team.old:]*[team.place:]))',
        "row_fault": fault(
            ("[used]=0", ""),
            ('[club]=""', "Rule 5.4.2: name the other club."),
            (
                f"AND([market.template]=0,NOT({is_listed('list_clubs', '[club]')}))",
                "Rule 5.4.2: there is no such club. Choose from the list.",
            ),
            ("[club]=[market.own]", "Rule 5.4.2: that is your own club."),
            ("[club.close]", "Rule 5.4.2: no deals in the close season."),
            (
                "[club.session]>rule_last_deal_session",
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
                'SUMPRODUCT(([:club]=[club])*([:player]=[player])*([:way]=[way])*([:row_fault]=""))>0',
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
        "sound": f'IF(SUMPRODUCT({_SAME_DEAL}*([row_fault:]<>""))=0,[used],0)',
        "keeper_out": f"IF([sound]*[way]>0,{his('[team.keeper:]')},0)",
        "keeper_in": f"IF(AND([sound]*[way]<0,{plays(GK, '[own]')}),1,0)",
    }


def _whole_deals() -> dict[str, str]:
    """A deal's first row says if the club cannot honour it, however its other deals turn out."""
    cash = '[market.cash]+SUMIF([income:],">0")'
    keepers = "SUM([team.keeper:])-SUMIF([team.sold:],1,[team.keeper:])"
    last_keeper = f"AND([keepers]>0,[keepers]={keepers},SUM([keeper_in:])=0)"
    return {
        "leads": f"IF({count('[:club]=[club]')}>0,0,[sound])",
        "income": f"IF([leads],SUMPRODUCT({_SAME_DEAL}*[way:]*[price:]),0)",
        "growth": f"IF([leads],-SUMPRODUCT({_SAME_DEAL}*[way:]),0)",
        "keepers": f"IF([leads],SUMPRODUCT({_SAME_DEAL}*[keeper_out:]),0)",
        "net": '[growth]+IF([growth]>0,SUMIF([growth:],"<0"),SUMIF([growth:],">0"))',
        "prospect": fault(
            (f"{cash}+[income]<0", "Rule 5.4.2: you cannot pay for this deal."),
            (
                "AND([growth]<0,[net]<0,[club.size]+[net]<rule_squad_minimum)",
                "Rule 2.3: the squad must keep {fewest} players.",
            ),
            (
                "AND([growth]>0,[net]>0,[club.size]+[net]>rule_squad_maximum)",
                "Rule 2.3: the squad may have {most} players at most.",
            ),
            (last_keeper, "Rule 2.3: you would lose your last GK."),
            fewest="rule_squad_minimum",
            most="rule_squad_maximum",
        ),
        "fault": "[row_fault]&[prospect]",
        "doubt": '""',
    }
