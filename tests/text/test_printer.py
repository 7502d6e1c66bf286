import pytest

from tests.support.builders import lineup, orders
from united_xl.model import orders as o
from united_xl.model.notation import Slot, parse_details
from united_xl.text.printer import print_order, print_orders
from united_xl.text.syntax import quoted

DETAILS = parse_details("DF-I-7")
WHOLE_SET = """\
Discover: Mordley FW, Raskqvist GK/SW
Coach: Raskard, Lundek +2
Sell: "Lundard, Jr"
Scout: Sporting Fenerby, match 1, Kfl
Penalties: M1

Match 1
GK: G
SW: *OFFSIDE*
DF: D1, D2, D3, D4
MF: M1, M2, M3
FW: F1, F2, F3
GPP: MF 6, FW 2
Hardness: DF 2
Home: FW 7

Cup
Home: DF 4

Bid: lot 3, 450, Cruyff
Bid: lot 5, 300, Pele, if lost 3 and bought at most 1
Deal: sell Freyley (DF-I-7, 4 DP, coached 1) to FC Zellstead for 200
Topscorer: F1
Keep: D1
Wish: Fenema from FC Zellstead, Brinek"""


def test_a_whole_set_of_orders():
    conditions = (o.Condition(o.Clause.LOST, 3), o.Condition(o.Clause.BOUGHT_AT_MOST, 1))
    given = orders(
        lineup(offside=True, gpp={"MF": 6, "FW": 2}, hardness={"DF": 2}, home={"FW": 7}),
        o.LineupOrder(),
        o.LineupOrder(boosts=lineup(home={"DF": 4}).boosts),
        discover={"Mordley": "FW", "Raskqvist": "GK/SW"},
        coach=["Raskard", ("Lundek", 2)],
        sell=["Lundard, Jr"],
        kicker=["M1"],
        scout=o.Scout("Sporting Fenerby", Slot.FIRST, o.Currency.KFL),
        bids=(o.Bid(3, 450, "Cruyff"), o.Bid(5, 300, "Pele", conditions)),
        deals=(o.DealLine("FC Zellstead", o.Direction.SELL, "Freyley", DETAILS, 4, 1, 200),),
        topscorer=o.Named("F1"),
        keep=o.Named("D1"),
        wishes=(o.Wish("FC Zellstead", "Fenema"), o.Wish("", "Brinek")),
    )
    assert print_orders(given) == WHOLE_SET
    assert print_orders(o.Orders()) == ""


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("van 't Hof", "van 't Hof"),
        ("Smith, J", '"Smith, J"'),
        ("Smith; J", '"Smith; J"'),
        ("No #9", '"No #9"'),
        ('Jan "Rock" Bos', '"Jan ""Rock"" Bos"'),
    ],
)
def test_a_name_that_holds_punctuation_is_quoted(name, printed):
    assert quoted(name) == printed


def test_a_faulty_order_is_printed_as_given_and_nothing_is_filled_in():
    unread = o.DealLine("", None, "", None, None, None, None)
    assert print_order(o.OrderKind.DEAL, unread) == "Deal: ? ? (?, ? DP, coached ?) with ? for ?"
    assert print_order(o.OrderKind.BID, o.Bid(1, 0, "")) == "Bid: lot 1, 0"
    both = print_order(o.OrderKind.SUPER_CUP, lineup(D4="SW", offside=True))
    assert both.startswith("Super Cup\nGK: G\nSW: D4, *OFFSIDE*\n")
