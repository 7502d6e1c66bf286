"""The checks of bids and their conditions (§5.4.3), a row a bid."""

from united_xl.model.orders import Clause
from united_xl.sheets.formulas import Block, fault, has
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording
from united_xl.workbooks.form.checks.inputs import in_row, is_name, is_used, key, typed, whole, word

_CLAUSES = range(1, 7)  # the lots named in one condition whose order is checked
_ALL_LOTS = 9999


def block(rows: int) -> Block:
    return Block("bids", rows, _conditions() | _bids() | _prospects())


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
        "condition": typed(in_row(form.BID_CONDITION)),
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
        "dear": f"IF(AND([live]>0,[never]=0,{too_dear}),1,0)",
        "doubt": fault(("[never]", wording.NEVER), ("[dear]", wording.TOO_DEAR)),
    }


def _prospects() -> dict[str, str]:
    """`needs` counts the lots that must be won; one that cannot be counts for more than all."""
    needs = {}
    for n in _CLAUSES:
        lot = f"[about{n}]"
        won, lost = (has(f'"<{word}"&{lot}&" "', "[clauses]") for word in ("WON", "LOST"))
        hopeless = f"OR({lost},SUMIF([lot:],{lot},[live:])=0)"
        again = ",".join(["FALSE", *(f"{lot}=[about{before}]" for before in range(1, n))])
        needs[f"needs{n}"] = f"IF({won},IF({hopeless},{_ALL_LOTS + 1},IF(OR({again}),0,1)),0)"
    most = 'VALUE(TRIM(MID([clauses],FIND("MOST",[clauses])+4,4)))'
    needed = "+".join(f"[{name}]" for name in needs)
    return needs | {"never": f"IF(AND([live]>0,{needed}>IFERROR({most},{_ALL_LOTS})),1,0)"}
