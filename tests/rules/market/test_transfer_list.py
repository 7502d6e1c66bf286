"""The transfer list, a shown address and excused holidays, as the rules play them."""

from dataclasses import replace

import pytest

from tests.support.builders import club, league, player, squad
from united_xl.model import decisions as d
from united_xl.model import orders as o
from united_xl.model.club import Came
from united_xl.model.events import Nmr
from united_xl.model.findings import Refusal, Topic
from united_xl.model.league import ForSale
from united_xl.model.notation import parse_details
from united_xl.model.settings import Settings
from united_xl.rules.briefing import briefings
from united_xl.rules.decide import decide
from united_xl.rules.judge import judge
from united_xl.rules.session import play_session

SPARE = parse_details("FW-V-5")
OFFER = o.Orders(offers=(o.Asking("Spare", 400),), show_address=o.ShowAddress())
LISTED = (ForSale("A", "Spare", SPARE, 0, 0, 400, "a@example.org"),)
# Without cards and coaching, nobody's details change.
STILL = {"unspent_vp": "forfeit"}


def start(**settings):
    bought = player("Bought", "DF-V-1", came=Came.AUCTION)
    own = club("A", squad(Spare=str(SPARE), Bought=bought), email="a@example.org")
    return league(own, settings=Settings(**STILL, **settings))


def listed(**settings):
    return play_session(start(**settings), {"A": OFFER}).league


def on_offers(findings):
    return [finding for finding in findings if finding.topic is Topic.OFFERS]


def test_an_offer_is_in_every_briefing_of_the_next_session():
    assert {briefing.transfer_list for briefing in briefings(listed()).values()} == {LISTED}


def test_an_address_is_shown_only_by_choice():
    played = play_session(start(), {"A": replace(OFFER, show_address=None)}).league
    assert played.transfer_list == (replace(LISTED[0], address=""),)


@pytest.mark.parametrize("orders", [{}, {"A": o.Orders(untouched=True)}, {"A": OFFER}])
def test_an_nmr_an_untouched_form_and_the_same_offer_leave_him_listed(orders):
    outcome = play_session(listed(), orders)
    assert outcome.league.transfer_list == LISTED
    assert on_offers(outcome.findings) == []


def test_orders_without_him_withdraw_him_and_the_receipt_says_so():
    before = listed()
    [warning] = on_offers(judge(briefings(before)["A"], o.Orders()).findings)
    assert (warning.message, warning.is_error) == ("These orders no longer offer Spare.", False)
    after = play_session(before, {"A": o.Orders()}).league
    assert (after.transfer_list, after.club("A").public_address) == ((), "")


def test_a_player_who_is_sold_leaves_the_list_and_his_standing_offer_is_no_fault():
    sale = o.DealLine("B", o.Direction.SELL, "Spare", SPARE, price=300)
    purchase = replace(sale, club="A", direction=o.Direction.BUY)
    orders = {"A": replace(OFFER, deals=(sale,)), "B": o.Orders(deals=(purchase,))}
    outcome = play_session(listed(), orders)
    assert outcome.league.club("B").player("Spare")
    assert (outcome.league.transfer_list, on_offers(outcome.findings)) == ((), [])


def test_the_list_closes_with_the_deals_and_stays_closed():
    last = listed(last_deal_session=2)
    briefing = briefings(last)["A"]
    assert (briefing.transfer_list, briefing.standing_orders.offers) == (LISTED, ())
    assert on_offers(judge(briefing, o.Orders()).findings) == []
    assert on_offers(judge(briefing, OFFER).findings)[0].is_error
    assert play_session(last, {}).league.club("A").player("Spare").asking is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Bought", "already changed clubs"), ("Nobody", "not in the squad"), ("Spare", "twice")],
)
def test_a_void_offer_shows_nothing_and_leaves_the_others(name, cause):
    orders = replace(OFFER, offers=(*OFFER.offers, o.Asking(name, 1)))
    outcome = play_session(start(), {"A": orders})
    assert outcome.league.transfer_list == LISTED
    assert cause in on_offers(outcome.findings)[0].message


def test_the_list_follows_renames_and_ends_with_the_manager():
    renames = (d.Rename("A", "Star", "Spare"), d.Rename("A", "Ajax"))
    renamed = decide(listed(), d.Decisions(renames=renames)).league
    assert renamed.transfer_list == (replace(LISTED[0], club="Ajax", player="Star"),)
    newcomer = d.ManagerChange("A", "New", "new@example.org", takeover=True)
    taken = decide(listed(), d.Decisions(managers=(newcomer,))).league
    assert (taken.transfer_list, taken.club("A").public_address) == ((), "")


def excused(now, **values):
    return decide(now, d.Decisions(excuses=(d.Excuse("A", "Sailing", **values),))).league


@pytest.mark.parametrize(
    ("values", "free"),
    [
        ({"sessions": 2}, [True, True, False, False]),
        ({"span": (3, 3)}, [False, False, True, False]),
    ],
)
def test_a_holiday_is_no_strike(values, free):
    now, seen = excused(league(), **values), []
    for _ in range(4):
        outcome = play_session(now, {})
        seen += [e.excused for e in outcome.events if isinstance(e, Nmr) and e.club == "A"]
        now = outcome.league
    assert seen == free


@pytest.mark.parametrize("values", [{"sessions": 4}, {"span": (5, 2)}])
def test_a_holiday_runs_across_the_seasons_end_and_a_rename(values):
    now = league()
    for _ in range(4):
        now = play_session(now, {}).league
    rename = d.Rename("A", "Ajax", override=True)
    now, seen = decide(excused(now, **values), d.Decisions(renames=(rename,))).league, []
    for _ in range(5):
        seen += [(now.season, now.session)] if now.excused == ("Ajax",) else []
        now = play_session(now, {}).league
    assert seen == [(1, 5), (1, 6), (2, 1), (2, 2)]


def test_a_withdrawn_excuse_takes_the_whole_holiday_back():
    assert excused(excused(league(), sessions=3), withdrawn=True).excuses == []


@pytest.mark.parametrize(
    "values", [{"sessions": 0}, {"sessions": 7}, {"span": (2, 9)}, {"span": (1, 4)}]
)
def test_an_impossible_holiday_is_refused(values):
    with pytest.raises(Refusal):
        excused(league(session=3), **values)
