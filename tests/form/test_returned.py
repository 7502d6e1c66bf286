"""What a returned form says besides its orders: whether it was touched, what it showed, remarks."""

import zipfile
from dataclasses import replace
from functools import cache, partial
from io import BytesIO

import pytest
from openpyxl.comments import Comment

from tests.support import builders
from tests.support.builders import club, lineup, player, squad
from tests.support.forms import orders_in, scripted
from tests.support.random_forms import random_form
from united_xl.model.briefing import Appointment, Venue
from united_xl.model.club import Coach
from united_xl.model.league import Lot
from united_xl.model.notation import DF, MF, Slot, parse_details
from united_xl.model.orders import Named
from united_xl.model.settings import Settings
from united_xl.reports.club.gather import club_reports
from united_xl.rules.briefing import briefings
from united_xl.rules.judge import judge
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.form import FormId, blank_form, identify, write_form
from united_xl.workbooks.form.write.report_sheet import write_report

LOTS = (Lot(1, parse_details("FW-I-8"), tied=True), Lot(2, Coach((DF, MF), 11, 0.5)))
LAST = {pick.player: pick.position for pick in lineup().picks}
OWN = club(players=squad(Visser="FW-III-4", Smit="DF-I-2"), key="k3y", last_lineup=LAST)
BRIEFING = builders.briefing(OWN, lots=LOTS)
SPARE = len(OWN.players)
BID = {"bid_lot": 1, "bid_amount": 700, "bid_name": "New"}

stamped_or_not = pytest.mark.parametrize("stamped", [True, False], ids=["stamped", "as of 1.0.0"])


@cache
def sent():
    return write_form(BRIEFING)


def returned(change=None, stamped=True, data=None, **values):
    def edit(book):
        if not stamped:
            del book["Stamp"]
        if change:
            change(book)

    return scripted(data or sent(), edit, **values)


def read(change=None, now=BRIEFING, stamped=True, **values):
    return orders_in(returned(change, stamped, **values), now)


def typing(sheet, **cells):
    def change(book):
        own = book[sheet] if sheet in book else book.create_sheet(sheet)
        for cell, value in cells.items():
            own[cell] = value

    return change


def with_squad(**changes):
    players = squad({p.name: p for p in OWN.players}, **changes)
    last = {name: at for name, at in LAST.items() if name in {p.name for p in players}}
    return replace(BRIEFING, club=replace(OWN, players=players, last_lineup=last))


def said(orders):
    return [(finding.severity, finding.message) for finding in orders.unreadable]


def words(orders):
    return [(remark.place.sheet, remark.place.cell, remark.text) for remark in orders.remarks]


@stamped_or_not
@pytest.mark.parametrize("sessions", [0, 2, 5])
def test_a_form_as_it_went_out_is_untouched_and_has_nothing_to_say(sessions, stamped):
    chronicle = builders.chronicle(sessions, free_agency=True)
    briefing = next(iter(briefings(builders.after(sessions, free_agency=True)).values()))
    report = partial(write_report, report=club_reports(chronicle)[briefing.club.name])
    data = write_form(briefing, report=report, macros=stamped)
    orders = orders_in(data if stamped else returned(data=data, stamped=False), briefing)
    assert (orders.untouched, orders.remarks, orders.unreadable) == (True, (), ())
    assert orders.lots_shown == briefing.lots


@pytest.mark.parametrize("seed", range(8))
def test_neither_orders_nor_verdicts_are_taken_for_remarks(seed):
    briefing, given = random_form(seed)
    orders = orders_in(write_form(briefing, given), briefing)
    assert (orders.untouched, orders.remarks) == (False, ())


@stamped_or_not
@pytest.mark.parametrize(
    "values",
    [
        {"form_revision": 2},
        {"form_revision": 1.1},
        {"team_match2": {"D1": "MF"}},
        {"team_match1": {"D1": None}},
        {"team_cup": {"D1": "DF"}},
        {"team_coach": {"D1": "perhaps"}},
        {"team_player": {SPARE: "Kid"}},
        {"match1_home": {3: 7}},
        {"match2_offside": "x"},
        {"bid_amount": 3},
        {"scout_club": "B"},
    ],
    ids=str,
)
def test_any_entry_is_a_touch_even_one_that_is_void(values, stamped):
    assert not read(stamped=stamped, **values).untouched


@stamped_or_not
def test_a_form_stays_untouched_when_the_gm_changes_the_squad(stamped):
    now = with_squad(D1=None, M1="MF-II-9", Newman="FW-I-3")
    assert read(now=now, stamped=stamped).untouched
    assert not read(now=now, stamped=stamped, team_sell={"D1": "x"}).untouched


@stamped_or_not
def test_5_4_3_the_lots_are_those_that_the_form_showed(stamped):
    now = replace(BRIEFING, lots=(Lot(1, parse_details("GK-III-2")),))
    orders = read(now=now, stamped=stamped, **BID)
    assert orders.lots_shown == LOTS
    ((severity, message),) = said(orders)
    assert severity == "warning"
    assert "lot 1 is GK-III-2, not FW-I-8 (again); lot 2 (Coach" in message


def test_overtyping_a_lot_changes_nothing_and_the_template_shows_none():
    orders = read(lot_offer="a keeper", lot_number={1: 7}, **BID)
    assert (orders.lots_shown, orders.unreadable) == (LOTS, ())
    typed = scripted(blank_form(), form_club="A", form_session=1, lot_number=1, lot_offer="FW-I-8")
    orders = orders_in(typed, BRIEFING)
    assert (orders.lots_shown, orders.untouched, orders.remarks) == (None, False, ())


def test_a_stamp_that_was_edited_is_not_believed():
    def replace_all(book):
        book["Stamp"]["A2"] = book["Stamp"]["A2"].value.replace("FW-I-8", "GK-I-8")

    assert read(replace_all).lots_shown == LOTS


@stamped_or_not
def test_one_warning_says_all_that_has_changed(stamped):
    now = with_squad(Smit=None, M1="MF-II-6")
    now = replace(
        now,
        club=replace(now.club, cash=900),
        settings=Settings(home_points=5),
        matches=(Appointment(Slot.FIRST, "E", Venue.AWAY), BRIEFING.matches[1]),
    )
    message = read(now=now, stamped=stamped).unreadable[0].message
    assert "900 Kfl, not 1000" in message
    assert "home_points is 5, not 7" in message
    assert "Match 1 is away against E, not home against B" in message
    assert ("M1 is MF-II-6, not MF-II-5; Smit has left" in message) == stamped


SWAPPED = with_squad(
    Visser=player("Smit", "FW-III-4", former_name="Visser"),
    Smit=player("Visser", "DF-I-2", former_name="Smit"),
)


@pytest.mark.parametrize(
    ("now", "stamped"), [(SWAPPED, True), (SWAPPED, False), (with_squad(Visser="GK-I-9"), True)]
)
def test_an_order_for_a_name_that_is_now_another_players_is_void(now, stamped):
    orders = read(now=now, stamped=stamped, team_sell={"Visser": "x"})
    assert orders.sales == ()
    assert [severity for severity, _ in said(orders)] == ["warning", "error"]


def test_an_order_stands_for_a_corrected_player_and_on_a_form_made_after_the_swap():
    assert read(now=with_squad(Visser="FW-III-5"), team_sell={"Visser": "x"}).sales
    orders = orders_in(scripted(write_form(SWAPPED), team_sell={"Visser": "x"}), SWAPPED)
    assert (orders.sales, orders.unreadable) == ((Named("Visser"),), ())


def test_a_discovery_never_becomes_a_player_who_has_joined_since():
    marks = {"team_position": {SPARE: "DF"}, "team_sell": {SPARE: "x"}}
    orders = read(now=with_squad(Kid="FW-I-9"), team_player={SPARE: "Kid"}, **marks)
    assert (orders.sales, orders.discoveries) == ((), ())
    assert "Another Kid has joined" in said(orders)[-1][1]


def test_a_deal_or_a_scout_for_a_name_that_is_now_another_clubs_is_void():
    now = replace(BRIEFING, former_names=(("B", "C"), ("C", "B")))
    deal = {"deal_club": "B", "deal_direction": "Sell", "deal_player": "Visser"}
    scout = {"scout_club": "C", "scout_match": 1, "scout_pay": "Kfl"}
    orders = read(now=now, deal_details="FW-III-4", **deal, **scout)
    assert (orders.scout, orders.deals[0].details) == (None, None)
    fault = next(f for f in judge(now, orders).findings if f.topic == "Deals")
    assert fault.message == "B is now the name of another club than on this form."
    assert fault.action == "The deal is void."


@stamped_or_not
@pytest.mark.parametrize(
    ("sheet", "cell"),
    [("Orders", "AC6"), ("Orders", "B40"), ("Market", "Q9"), ("Help", "A30"), ("Record", "R2")],
)
def test_words_beside_the_tables_are_a_remark_and_no_touch(sheet, cell, stamped):
    orders = read(typing(sheet, **{cell: "I am away next week"}), stamped=stamped)
    assert words(orders) == [(sheet, cell, "I am away next week")]
    assert (orders.untouched, orders.unreadable) == (True, ())


def test_words_anywhere_on_the_report_or_over_a_note_are_remarks():
    def report(writer):
        writer.sheet("Report").write_row(0, 0, ["Won", 3, "Lost"])

    data = write_form(BRIEFING, report=report)
    orders = read(typing("Report", C1="Why?"), data=data, team_notes={0: "my captain"})
    assert words(orders) == [("Orders", "Q5", "my captain"), ("Report", "C1", "Why?")]


def test_a_comment_is_a_remark():
    def comment(book):
        book["Orders"]["B5"].comment = Comment("Is he fit?\nThanks", "Ann")

    orders = read(comment)
    assert (words(orders), orders.untouched) == ([("Orders", "B5", "Is he fit?\nThanks")], True)


def test_a_text_box_and_a_thread_are_remarks_without_excels_note_for_older_versions():
    def report(writer):
        sheet = writer.sheet("Report")
        sheet.insert_textbox("B2", "Good luck\nall")
        sheet.write_comment("A1", "[Threaded comment] Your version of Excel ...")

    link = (
        b'<Relationship Id="t" Target="../thread.xml" '
        b'Type="http://schemas.microsoft.com/office/2017/10/relationships/threadedComment"/>'
    )
    thread = '<threadedComment ref="A1"><text>{}</text></threadedComment>'
    before = zipfile.ZipFile(BytesIO(write_form(BRIEFING, report=report)))
    with zipfile.ZipFile(file := BytesIO(), "w") as after:
        after.writestr("xl/thread.xml", f"<all>{thread.format('Why?')}{thread.format('Ah')}</all>")
        for name in before.namelist():
            more = link if "worksheets/_rels" in name else b""
            after.writestr(name, before.read(name).replace(b"</Relat", more + b"</Relat"))
    texts = [remark.text for remark in orders_in(file.getvalue(), BRIEFING).remarks]
    assert texts == ["Why?", "Ah", "Good luck\nall"]


@stamped_or_not
@pytest.mark.parametrize(
    ("sheet", "cells"), [("Market", {"B5": 1, "C5": 700, "D5": "New"}), ("Orders", {"G6": "x"})]
)
def test_orders_on_a_copy_of_a_sheet_are_an_error_that_names_it(sheet, cells, stamped):
    def copy(book):
        book.copy_worksheet(book[sheet]).title = f"{sheet} (2)"
        typing(f"{sheet} (2)", **cells)(book)

    orders = read(copy, stamped=stamped)
    assert said(orders) == [("error", f"The sheet {sheet} (2) holds orders, but it is not read.")]
    assert (orders.bids, orders.sales, orders.untouched) == ((), (), False)


def test_a_sheet_of_notes_is_a_warning_and_its_words_a_remark():
    orders = read(typing("Plans", A1="Buy a keeper for", B1=300))
    assert said(orders) == [("warning", "The sheet Plans is no part of the form.")]
    assert (words(orders), orders.untouched) == ([("Plans", "A1", "Buy a keeper for | 300")], True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (typing("Market", P9="Lot", Q9="Amount", R9="Name", S9="Condition", P10=1), "second table"),
        (typing("Orders", AB4="Match 1", AB5="GK"), "Two columns are headed Match 1"),
        (typing("Close season", B5="F1"), "for the close season"),
    ],
)
def test_orders_that_are_not_read_are_an_error(change, message):
    orders = read(change)
    assert [(severity, message in text) for severity, text in said(orders)] == [("error", True)]
    assert not orders.untouched


def test_orders_under_a_table_count_and_so_do_hidden_ones_with_a_warning():
    def hide(book):
        typing("Market", B21=1, C21=5, D21="Late")(book)
        book["Market"].row_dimensions[5].hidden = True

    orders = read(hide, **BID)
    assert [bid.name for bid in orders.bids] == ["New", "Late"]
    assert said(orders) == [("warning", "There are orders in a hidden row: 5.")]


@stamped_or_not
@pytest.mark.parametrize(("typed", "revision"), [(1.1, 1), ("v3", 3), ("final", 1)])
def test_a_revision_that_cannot_be_read_counts_with_a_warning(typed, revision, stamped):
    data = returned(stamped=stamped, form_revision=typed)
    assert identify(read_book("x", data)).revision == revision
    (warning,) = orders_in(data, BRIEFING).unreadable
    assert (warning.severity, warning.club) == ("warning", "A")
    assert warning.action == f"It is taken to be {revision}."


@pytest.mark.parametrize(
    "values",
    [{"form_club": None}, {"form_club": "The As"}, {"form_session": "1st"}, {"form_season": "?"}],
    ids=str,
)
def test_with_its_key_a_form_survives_damage_to_the_identity_row(values):
    data = returned(**values)
    assert identify(read_book("x", data)) == FormId("Test League", "A", 1, 1, 1, "k3y")
    assert [severity for severity, _ in said(orders_in(data, BRIEFING))] == ["warning"]


def test_without_its_key_it_does_not():
    with pytest.raises(Unusable, match="Club is not filled in"):
        identify(read_book("x", returned(form_club=None, form_key=None)))
