"""The Market tab: its guide price, and lots that the GM gives no number."""

from dataclasses import replace

import pytest

from tests.support import builders as make
from tests.support.master import Tabs, view_of
from united_xl.model.club import Coach
from united_xl.model.decisions import Decisions, Market
from united_xl.model.league import Lot
from united_xl.model.notation import DF, parse_details
from united_xl.model.settings import Settings
from united_xl.workbooks.master.stamp import own_work

NEW = {"Position": "MF", "Age": "II", "Level": 5}


def lots(numbered):
    return tuple(Lot(number, parse_details(offer)) for number, offer in numbered.items())


LEAGUE = replace(make.league(), lots=lots({1: "DF-I-7", 2: "GK-III-4", 5: "FW-A-2"}))


@pytest.fixture
def tabs():
    return Tabs(view_of(LEAGUE))


def empty(tabs, lot):
    tabs.type("Market", dict.fromkeys(tabs.sheets["Market"][0]), Lot=lot)


def test_the_guide_price_is_what_the_non_league_pays():
    offers = lots({1: "DF-I-7", 2: "GK-III-4", 3: "DF/MF-II-5", 4: "FW-SA-2"})
    league = replace(LEAGUE, lots=(*offers, Lot(5, Coach((DF,), 11))))
    shown = [(r["NL value"], r["Valued as"]) for r in Tabs(view_of(league)).records("Market")]
    assert shown == [
        (7 * 80, "DF-I-7"),
        (4 * 40 * 2, "GK-III-4"),
        (5 * 60 * 1.25, "DF/MF-II-5"),
        (None, None),
        (None, None),
    ]


def test_it_follows_the_settings_and_a_list_that_waits():
    league = replace(LEAGUE, settings=Settings(nl_rate_ii=70))
    view = view_of(league, pending=Decisions(market=Market(lots({1: "MF-II-5"}))))
    assert [row["NL value"] for row in Tabs(view).records("Market")] == [350]


def test_lots_without_a_number_follow_the_last(tabs):
    tabs.type("Market", NEW)
    tabs.type("Market", NEW | {"Lot": 7, "Level": 6})
    tabs.type("Market", NEW | {"Lot": "-", "Level": 7})
    added = lots({7: "MF-II-6", 8: "MF-II-5", 9: "MF-II-7"})
    assert tabs.entries().market == Market((*LEAGUE.lots, *added))


def test_a_new_lot_never_takes_the_number_of_one_on_the_forms(tabs):
    tabs.type("Market", NEW | {"Lot": None}, Lot=5)
    assert tabs.entries().market == Market((*LEAGUE.lots[:2], *lots({6: "MF-II-5"})))


def test_a_lot_whose_number_was_erased_keeps_it_and_its_twin_is_new(tabs):
    tabs.type("Market", {"Lot": None}, Lot=2)
    assert tabs.entries().market is None
    tabs.type("Market", {"Position": "GK", "Age": "III", "Level": 4})
    assert tabs.entries().market == Market((*LEAGUE.lots, *lots({6: "GK-III-4"})))


@pytest.mark.parametrize(("heading", "value"), [("Lot", "next"), ("Level", None)])
def test_a_faulty_row_is_not_numbered(tabs, heading, value):
    cells = tabs.type("Market", NEW | {heading: value})
    entries, findings = tabs.read()
    assert (entries.market, [f.place.cell for f in findings]) == (None, [cells[heading]])


def test_emptying_a_whole_row_withdraws_the_lot_and_is_no_stray_edit(tabs):
    empty(tabs, 2)
    assert tabs.entries().market == Market((LEAGUE.lots[0], LEAGUE.lots[2]))
    assert own_work(tabs.book) == []


def test_the_tab_of_release_1_0_0_has_no_guide_price(tabs):
    tabs.sheets["Market"] = [row[:7] for row in tabs.sheets["Market"]]
    assert tabs.entries() == Decisions()
