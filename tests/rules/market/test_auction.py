"""The GM's market (§5.4.3)."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.support.builders import briefing, club, errors, league, lineup, orders, squad, warnings
from united_xl.model.club import Came
from united_xl.model.league import Lot
from united_xl.model.notation import parse_details
from united_xl.model.orders import Bid, Clause, Condition
from united_xl.rules.judge import judge
from united_xl.rules.market.auction import hold_auction
from united_xl.rules.market.lots import new_lots
from united_xl.rules.session import play_session
from united_xl.rules.turn import Turn
from united_xl.text.conditions import parse_conditions, write_conditions

LOTS = tuple(Lot(n, parse_details(d)) for n, d in enumerate(("FW-I-7", "GK-A-3", "MF-SA-0"), 1))


def bid(lot, amount, *conditions, name=None):
    parsed = (Condition(Clause(text[:-2]), int(text[-1])) for text in conditions)
    return Bid(lot, amount, f"Lot{lot}" if name is None else name, tuple(parsed))


def auction(*clubs, **bids):
    """Who got each lot at what price, the league, and the log."""
    made = league(*clubs, lots=LOTS)
    turn = Turn.begin(made, {name: orders(bids=tuple(own)) for name, own in bids.items()})
    made, _ = hold_auction(made, turn.orders, turn.briefings, turn.log)
    sales = [e for e in turn.log.events if e.kind == "transfer"]
    return {sale.player: (sale.buyer, sale.price) for sale in sales}, made, turn.log


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("cash at least 700", True),  # 1000, less 300 for lot 1
        ("cash at least 701", False),
        ("lost 1 or lost 2", True),
        ("lost 1 or won 2", False),
        ("won 1 or won 2 and cash at least 701", True),  # false if read from left to right
        ("lost 1 and lost 2 or bought at most 1", True),
        ("won 1 and won 2 or lost 1 and lost 2", False),
    ],
)
def test_5_4_3_and_binds_before_or_and_cash_is_what_is_left_by_then(condition, holds):
    conditions = parse_conditions(condition)
    sales, _, _ = auction(A=[bid(1, 300), Bid(3, 9, "Lot3", conditions)])
    assert ("Lot3" in sales) == holds
    assert write_conditions(conditions) == condition


def test_5_4_3_the_highest_bidder_pays_his_own_bid():
    sales, made, _ = auction(A=[bid(1, 300)], B=[bid(1, 700)])
    assert sales == {"Lot1": ("B", 700)}
    bought = made.club("B").player("Lot1")
    assert (str(bought.details), bought.came, made.club("B").cash) == ("FW-I-7", Came.AUCTION, 300)


@pytest.mark.parametrize(
    "bad", [bid(1, 900, name=""), bid(1, 0), bid(9, 900), bid(1, 900, "won 2")]
)
def test_5_4_3_a_bid_needs_a_name_a_lot_1_kfl_and_conditions_on_earlier_lots(bad):
    sales, _, log = auction(A=[bad], B=[bid(1, 1)])
    assert (sales, errors(log)) == ({"Lot1": ("B", 1)}, ["5.4.3"])


def test_5_4_3_a_bid_that_cannot_be_paid_at_that_lot_is_void_and_the_next_counts():
    sales, _, _ = auction(A=[bid(2, 600), bid(1, 600), bid(3, 400)], B=[bid(2, 50)])
    assert sales == {"Lot1": ("A", 600), "Lot2": ("B", 50), "Lot3": ("A", 400)}


@pytest.mark.parametrize(("rival", "paid"), [(50, 10), (500, 20)])
def test_5_4_3_the_first_row_whose_condition_holds_is_the_bid(rival, paid):
    rows = [bid(1, 100), bid(2, 10, "won 1"), bid(2, 20, "lost 1"), bid(2, 30)]
    assert auction(A=rows, B=[bid(1, rival)])[0]["Lot2"] == ("A", paid)


def test_5_4_3_every_part_of_a_condition_must_hold():
    rows = [bid(1, 9), bid(2, 9, "bought at most 1"), bid(3, 9, "won 1", "bought at most 1")]
    assert list(auction(A=rows)[0]) == ["Lot1", "Lot2"]


def test_2_3_no_bid_makes_a_squad_of_31():
    full = club("A", squad(**{f"S{n}": "DF-SA-0" for n in range(18)}))
    sales, _, log = auction(full, A=[bid(1, 9), bid(2, 9)])
    assert (list(sales), errors(log)) == (["Lot1"], ["2.3"])


@pytest.mark.parametrize(("session", "lots"), [(1, 3), (6, 1), (10, 1), (11, 0)])
def test_5_4_3_a_tied_lot_is_offered_again_until_the_last_session(session, lots):
    made = league(size=12, session=session, lots=LOTS)
    tie = {name: orders(bids=(bid(2, 500),)) for name in "AB"} | {"C": orders(bids=(bid(2, 499),))}
    after = play_session(made, tie).league
    players = [lot for lot in after.lots if hasattr(lot.offer, "level")]
    assert len(players) == lots
    assert players[:1] == [Lot(1, LOTS[1].offer, tied=True)][:lots]
    assert not any(c.player("Lot2") for c in after.clubs)


@pytest.mark.parametrize(("session", "lots"), [(1, 12), (6, 12), (7, 0)])
def test_5_6_a_list_has_a_lot_per_five_clubs_up_to_session_6(session, lots):
    assert len(new_lots(league(divisions=5, size=12, session=session))) == lots


def test_4_4_lists_are_mostly_young_with_some_super_apprentices_keepers_and_two_line_players():
    made = league(divisions=5, size=12)
    offers = [lot.offer for n in range(20) for lot in new_lots(replace(made, season=n))]
    ages = Counter(offer.age for offer in offers)
    assert ages["SA"] + ages["A"] + ages["I"] > len(offers) / 2 > ages["SA"] > 0
    assert {("GK",), ("DF", "MF")} <= {offer.positions for offer in offers}


def test_a_bid_above_all_cash_is_an_error_and_bids_that_together_exceed_it_a_warning():
    def judged(*bids):
        result = judge(briefing(lots=LOTS), orders(lineup(home={"FW": 7}), lineup(), bids=bids))
        return errors(result), warnings(result)

    assert judged(bid(1, 1000)) == ([], [])
    assert judged(bid(1, 1001)) == (["5.4.3"], [])
    assert judged(bid(1, 600), bid(2, 600)) == ([], ["5.4.3"])


def as_shown(bids, shown):
    """What A buys with these bids, made on a form that showed those lots, and what it is told."""
    given = orders(lineup(), lineup(), bids=tuple(bids), lots_shown=shown)
    outcome = play_session(league(lots=LOTS), {"A": given})
    told = [f.message for f in outcome.findings if f.is_error]
    assert told == [f.message for f in judge(briefing(lots=LOTS), given).findings if f.is_error]
    return [name for name in outcome.league.club("A").names if name.startswith("Lot")], told


RETYPED = (LOTS[0], Lot(2, parse_details("FW-I-8")), LOTS[2])
CHANGE = "lot 2, which the form showed as FW-I-8; the GM has since changed it to GK-A-3."


def test_5_4_3_a_bid_for_a_lot_that_has_changed_is_void_and_the_rest_stand():
    assert as_shown([bid(1, 9), bid(2, 700)], RETYPED) == (["Lot1"], [f"The bid is for {CHANGE}"])


@pytest.mark.parametrize("condition", ["won 2", "lost 2"])
def test_5_4_3_so_is_a_bid_whose_condition_names_such_a_lot(condition):
    told = [f"The bid for lot 3 depends on {CHANGE}"]
    assert as_shown([bid(3, 9, condition)], RETYPED) == ([], told)
    assert as_shown([bid(3, 9, "bought at most 2")], RETYPED) == (["Lot3"], [])


def test_5_4_3_a_bid_for_a_lot_that_was_added_or_withdrawn_since_is_void():
    bought, told = as_shown([bid(3, 9), bid(4, 9)], (*LOTS[:2], replace(LOTS[2], number=4)))
    assert bought == []
    assert told[0] == "The bid is for lot 3, which the form did not show."
    assert told[1].endswith("showed as MF-SA-0; the GM has since withdrawn it.")


@pytest.mark.parametrize("shown", [None, LOTS, tuple(replace(lot, tied=True) for lot in LOTS)])
def test_5_4_3_a_bid_stands_if_its_lot_is_the_same_or_the_form_does_not_say(shown):
    assert as_shown([bid(2, 9)], shown) == (["Lot2"], [])
