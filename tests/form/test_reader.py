"""Reading forms as managers, scripts and other programs leave them."""

from dataclasses import replace
from datetime import datetime
from functools import cache

import pytest

from tests.support import builders
from tests.support.builders import club, lineup, player, squad
from tests.support.forms import defined_names, orders_in, scripted, sheets_of
from united_xl.model.briefing import Appointment, Venue
from united_xl.model.findings import Severity, Topic
from united_xl.model.league import FreeAgent
from united_xl.model.notation import DF, FW, GK, MF, SW, Slot, parse_details
from united_xl.model.orders import (
    Bid,
    Clause,
    Coaching,
    Condition,
    Currency,
    DealLine,
    Direction,
    Discovery,
    Named,
    Orders,
    Pick,
    Scout,
    Wish,
)
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Book, Unreadable, Unusable
from united_xl.workbooks.form import FormId, blank_form, identify, read_orders, write_form

BRIEFING = builders.briefing(club(players=squad(Visser="FW-III-4"), key="007"), cup=True)
ORDERS = Orders(
    discoveries=(Discovery("=1+1", (GK, SW)),),
    coaching=(Coaching("D1"), Coaching("M1", 2)),
    sales=(Named("Visser"),),
    scout=Scout("B", Slot.SECOND, Currency.KFL),
    lineups={
        Slot.FIRST: lineup(gpp={"GK": 2}, hardness={"MF": 3}, home={"DF": 3, "FW": 4}),
        Slot.CUP: lineup(offside=True, F3=None),
    },
    kickers=(Named("F1"),),
    deals=(DealLine("C", Direction.SELL, "F2", parse_details("FW-II-5"), 4, 1, 300),),
    bids=(Bid(2, 300, "007", (Condition(Clause.LOST, 1), Condition(Clause.BOUGHT_AT_MOST, 0))),),
)
SPARE = len(BRIEFING.club.players)


@cache
def filled():
    return write_form(BRIEFING, ORDERS, revision=3)


def read(briefing=BRIEFING, data=None, **values):
    return read_orders(Book.of("form.xlsx", sheets_of(data or filled(), **values)), briefing)


def cell(name, index=0):
    sheet, places = defined_names(filled())[name]
    row, column = places[index]
    return sheet, f"{chr(64 + column)}{row}"


def test_a_form_gives_back_the_orders_that_filled_it():
    orders = orders_in(filled(), BRIEFING)
    assert (orders, orders.unreadable) == (ORDERS, ())
    assert identify(read_book("x", filled())) == FormId("Test League", "A", 1, 1, 3, "007")


def test_orders_carry_the_cells_where_they_were_typed():
    orders = read()
    places = orders.sales[0].place, orders.lineups[Slot.FIRST].boosts[0].place, orders.bids[0].place
    assert [(place.sheet, place.cell) for place in places] == [
        cell("team_sell", SPARE - 1),
        cell("match1_gpp"),
        cell("bid_lot"),
    ]


def test_a_form_saved_by_a_script_with_rows_columns_and_sheets_moved_reads_the_same():
    def rearrange(book):
        book.defined_names.clear()
        for name in ("Orders", "Market", "Scout"):
            sheet = book[name]
            for merged in list(sheet.merged_cells):
                sheet.unmerge_cells(str(merged))
            for row in (20, 8, 5, 3, 1):
                sheet.insert_rows(row)
            for column in (19, 9, 3, 2, 1):
                sheet.insert_cols(column)
            sheet["A1"] = "Table 1"
            sheet.title = f"{name} - Table 1"
        book.move_sheet("Orders - Table 1", 5)
        book.create_sheet("Export Summary", 0)

    book = read_book("x", scripted(filled(), rearrange))
    orders = read_orders(book, BRIEFING)
    assert (orders, orders.unreadable) == (ORDERS, ())
    assert identify(book) == FormId("Test League", "A", 1, 1, 3, "007")
    assert orders.bids[0].place.cell == "D8"


def test_renamed_sheets_are_found_by_their_headings():
    sheets = {f"Sheet{n}": rows for n, rows in enumerate(reversed(sheets_of(filled()).values()))}
    assert read_orders(Book.of("x", sheets), BRIEFING) == ORDERS


def test_the_helper_formulas_are_never_parsed():
    sheets, parsed = sheets_of(filled()), []
    book = Book("x", [*sheets, "Checks"], lambda name: parsed.append(name) or sheets[name])
    identify(book)
    read_orders(book, BRIEFING)
    assert sorted(parsed) == ["Close season", "Market", "Orders", "Scout"]


@pytest.mark.parametrize(
    "values",
    [
        {"team_match1": {0: " gk\u00a0", 1: "d\u200bf", SPARE - 1: "-"}, "team_match2": 0},
        {"team_sell": {0: "no", 1: False, SPARE - 1: "X"}, "team_coach": {1: True, 5: "2"}},
        {"cup_offside": "*OFFSIDE*", "match1_offside": "No", "match2_gpp": {2: 0, 3: "-"}},
        {"bid_amount": "300 Kfl", "bid_condition": "LOST1 And  bought at most 0"},
        {
            "deal_details": "fw ii 5",
            "deal_direction": "sell",
            "deal_club": " c",
            "deal_price": 300.0,
        },
        {"scout_match": "Match 2", "scout_pay": "kfl", "team_player": {0: "g "}},
        {"team_level": 10, "team_age": "V", "team_position": "FW", "match1_verdict": "OK"},
    ],
)
def test_other_spellings_and_overtyped_facts_change_nothing(values):
    orders = read(**values)
    assert (orders, orders.unreadable) == (ORDERS, ())


@pytest.mark.parametrize("value", [Unreadable("it shows #REF!"), datetime(2030, 3, 1)])
@pytest.mark.parametrize(
    ("name", "topic", "rule"),
    [
        ("team_coach", Topic.COACHING, "4.1"),
        ("team_sell", Topic.SALES, "5.4.1"),
        ("team_penalties", Topic.KICKER, "3.10"),
        ("team_match2", Topic.MATCH_2, "2.3"),
        ("match1_gpp", Topic.MATCH_1, "3.8"),
        ("match1_hardness", Topic.MATCH_1, "3.7"),
        ("cup_home", Topic.CUP, "3.9"),
        ("cup_offside", Topic.CUP, "3.5"),
        *((f"scout_{name}", Topic.SCOUT, "7.1") for name in ("club", "match", "pay")),
        *((f"bid_{name}", Topic.BIDS, "5.4.3") for name in ("lot", "amount", "name", "condition")),
        *(
            (f"deal_{name}", Topic.DEALS, "5.4.2")
            for name in ("club", "direction", "player", "details", "dp", "coached", "price")
        ),
    ],
)
def test_an_unreadable_cell_is_a_finding_and_never_a_blank(name, topic, rule, value):
    (finding,) = read(**{name: value}).unreadable
    assert (finding.club, finding.topic, finding.rule) == ("A", topic, rule)
    assert (finding.place.sheet, finding.place.cell) == cell(name)
    assert finding.is_error
    assert finding.action


def test_5_4_3_a_bid_in_parts_of_a_kfl_is_void():
    orders = read(bid_amount=300.5)
    assert orders.bids == ()
    assert [(f.rule, f.action) for f in orders.unreadable] == [("5.4.3", "The bid is void.")]


def test_a_faulty_row_stays_in_its_deal_and_so_voids_all_of_it():
    assert read(deal_price="a lot").deals == (replace(ORDERS.deals[0], price=None),)


def test_4_3_a_discovery_whose_name_is_taken_gets_a_numeral_and_keeps_his_marks():
    row = SPARE + 1
    orders = read(team_player={row: "visser"}, team_position={row: "mf"}, team_match2={row: "MF"})
    assert orders.discoveries[-1] == Discovery("visser 2", (MF,))
    assert orders.lineups[Slot.SECOND].picks == (Pick("visser 2", MF),)
    assert orders.sales == (Named("Visser"),)
    assert [finding.severity for finding in orders.unreadable] == [Severity.WARNING]


def test_4_3_an_apprentice_may_be_named_nearly_like_a_player_who_is_on_the_form():
    orders = read(team_player={SPARE: "Vissers"})
    assert (orders.discoveries, orders.unreadable) == ((Discovery("Vissers", (GK, SW)),), ())


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"team_player": {SPARE - 1: "Viser"}}, "Viser is not in the squad (did you mean Visser?)"),
        ({"team_player": {SPARE + 1: "F1"}, "team_level": {SPARE + 1: 5}}, "F1 is listed twice"),
        ({"team_player": {SPARE + 1: "Kid"}}, "Position is not filled in"),
        ({"team_match1": {SPARE + 1: "DF"}}, "Player is not filled in"),
    ],
)
def test_a_row_that_is_nobody_is_reported_and_discovers_nobody(values, message):
    orders = read(**values)
    assert orders.discoveries == ORDERS.discoveries
    assert [message in finding.message for finding in orders.unreadable] == [True]


def test_a_typed_template_gives_orders_and_a_near_miss_only_a_suggestion():
    data = scripted(
        blank_form(),
        form_club="a",
        form_session=1,
        team_player=["G", "Viser", "Kid"],
        team_position=["GK", "FW", "DF"],
        team_match1=["GK", "FW", "DF"],
    )
    assert identify(read_book("x", data)) == FormId("", "a", None, 1, 1, "")
    orders = orders_in(data, BRIEFING)
    assert orders.lineups[Slot.FIRST].picks == (Pick("G", GK), Pick("Kid", DF))
    assert orders.discoveries == (Discovery("Kid", (DF,)),)
    assert ["did you mean Visser?" in finding.message for finding in orders.unreadable] == [True]


def test_7_6_players_and_clubs_renamed_since_the_form_went_out_get_their_present_names():
    renamed = player("Smit", "FW-III-4", former_name="Visser")
    now = replace(
        BRIEFING,
        club=club(players=squad(Smit=renamed)),
        clubs=("A", "Bee", "C"),
        former_names=(("B", "Bee"),),
    )
    orders = read(now)
    assert (orders.sales, orders.scout.club, orders.unreadable) == ((Named("Smit"),), "Bee", ())


def test_a_lost_heading_or_sheet_is_reported_and_the_rest_is_read():
    sheets = sheets_of(filled())
    sheets["Orders"][3] = [None if value == "Sell" else value for value in sheets["Orders"][3]]
    del sheets["Scout"]
    orders = read_orders(Book.of("x", sheets), BRIEFING)
    assert orders == replace(ORDERS, sales=(), scout=None)
    assert [finding.severity for finding in orders.unreadable] == [Severity.ERROR, Severity.WARNING]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        (lambda: {"Orders": [["Player", "Position"], ["G", "GK"]]}, "not an order form"),
        (lambda: sheets_of(blank_form()), "Club is not filled in. Session is not filled in."),
    ],
)
def test_a_workbook_that_is_nobodys_form_is_refused(sheets, message):
    with pytest.raises(Unusable, match=message):
        identify(Book.of("x", sheets()))


def test_the_close_season_form_takes_levels_the_super_cup_and_the_choices():
    agents = [("A", "D1"), ("B", "Jan"), ("C", "Jan"), ("C", "Piet")]
    briefing = builders.briefing(
        session=12,
        is_close_season=True,
        matches=(Appointment(Slot.SUPER_CUP, "B", Venue.NEUTRAL),),
        free_agents=tuple(FreeAgent(*agent, (FW,)) for agent in agents),
    )
    orders = Orders(
        coaching=(Coaching("G", 3),),
        lineups={Slot.SUPER_CUP: lineup(hardness={"DF": 2})},
        topscorer=Named("F1"),
        keep=Named("D1"),
        wishes=(Wish("C", "Piet"), Wish("B", "Jan")),
    )
    data = write_form(briefing, orders)
    assert orders_in(data, briefing) == orders
    without_clubs = read(briefing, data, wish_club={0: None, 1: None})
    assert without_clubs.wishes == (Wish("C", "Piet"),)
    assert ["B and C each have" in finding.message for finding in without_clubs.unreadable] == [
        True
    ]
