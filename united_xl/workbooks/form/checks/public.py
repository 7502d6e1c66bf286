"""The checks of the club's offers, a row a player, and of the Press sheet."""

from united_xl.model.correspondence.press import LONGEST_PIECE
from united_xl.sheets.formulas import Block, fault
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording
from united_xl.workbooks.form.checks.inputs import in_row, is_used, key, mark, typed, whole, word


def blocks(offer_rows: int) -> list[Block]:
    return [Block("offers", offer_rows, _offers()), Block("words", 1, _words())]


def _offers() -> dict[str, str]:
    came = word("INDEX(record_came,[row])")
    is_open = f"AND({mark(word('club_offers_open'))}=1,[club.session]<rule_last_deal_session)"
    return {
        "player": key(typed(in_row(form.OFFER_PLAYER))),
        "price_word": word(in_row(form.OFFER_PRICE)),
        "price": whole("[price_word]"),
        "used": is_used("player", "price_word"),
        "row": 'IF([player]="",0,SUMPRODUCT(([team.key:]=[player])*[team.member:]*[team.place:]))',
        "fault": fault(
            ("[used]=0", ""),
            ('[player]=""', "Rule 5.4.2: name the player."),
            ('OR([price_word]="",[price]<0)', "Rule 5.4.2: give a price in whole Kfl."),
            (f"NOT({is_open})", "Rule 5.4.2: the next session has no deals."),
            ("[row]=0", "Rule 5.4.2: he is not in your squad."),
            ("INDEX([team.sold:],[row])", ""),
            (
                f'OR({came}="DEAL",{came}="AUCTION")',
                "Rule 5.4: he has already changed clubs this season.",
            ),
            (
                'SUMPRODUCT(([:player]=[player])*([:fault]=""))>0',
                "Rule 5.4.2: he is offered twice.",
            ),
        ),
        "doubt": '""',
    }


def _words() -> dict[str, str]:
    return {
        "address": word(form.SHOW_ADDRESS.name),
        "piece": typed(form.PIECE.name),
        "note": typed(form.NOTE.name),
        "used": f'IF([piece]&[note]="",{is_used("address")},1)',
        "fault": fault((f"{mark('[address]')}<0", "Void: Show address takes Yes or No.")),
        "doubt": fault((f"LEN([piece])>{LONGEST_PIECE}", wording.CUT)),
    }
