"""The checks of bids (§5.4.3), a row a bid."""

from united_xl.sheets.formulas import Block, fault
from united_xl.text.conditions import HOW_TO_WRITE
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import conditions, wording
from united_xl.workbooks.form.checks.inputs import in_row, is_name, is_used, key, typed, whole, word


def block(rows: int) -> Block:
    return Block("bids", rows, conditions.columns() | _bids())


def _bids() -> dict[str, str]:
    """`highest` is the most that each lot can cost; a club hires one coach at most."""
    outbid = 'COUNTIFS([lot:],[lot],[live:],">"&[live])+COUNTIFS([:lot],[lot],[:live],[live])'
    too_dear = '[live]>[market.at_worst]-IF([always],SUMIF([lot:],"<"&[lot],[highest:]),0)'
    return {
        "lot_word": word(in_row(form.BID_LOT)),
        "lot": whole("[lot_word]"),
        "amount_word": word(in_row(form.BID_AMOUNT)),
        "amount": whole("[amount_word]"),
        "name": key(typed(in_row(form.BID_NAME))),
        "condition_word": key("[condition]"),
        "used": is_used("lot_word", "amount_word", "name", "condition_word"),
        "fault": fault(
            ("[used]=0", ""),
            ("NOT([market.open])", "Rule 5.4.3: the market is closed."),
            (
                "OR([lot]<1,AND([market.lots]>0,COUNTIF(lot_number,[lot])=0))",
                "Rule 5.4.3: choose one of the lots on offer.",
            ),
            ("[amount]<1", "Rule 5.4.3: bid a whole number of Kfl, at least 1."),
            (
                f"NOT({is_name(in_row(form.BID_NAME))})",
                "Rule 5.4.3: that is no name. Type it again.",
            ),
            ('[name]=""', "Rule 5.4.3: a bid without a name is ignored. Name him."),
            ("NOT([readable])", f"Rule 5.4.3: {HOW_TO_WRITE}."),
            ("NOT([in_order])", "Rule 5.4.3: a condition must be about an earlier lot."),
            ("[amount]>[market.at_best]", "Rule 5.4.3: you will have {cash} Kfl at most."),
            ("[market.full]", "Rule 2.3: your squad is full."),
            cash="[market.at_best]",
        ),
        "live": 'IF([fault]="",[used]*[amount],0)',
        "highest": f"IF(OR([live]=0,[club.close]),0,IF({outbid}=0,[live],0))",
        "dear": f"IF(AND([live]>0,[never]=0,{too_dear}),1,0)",
        "doubt": fault(("[never]", wording.NEVER), ("[dear]", wording.TOO_DEAR)),
    }
