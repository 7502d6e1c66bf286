"""The rulebook's notation, one finding a slip, and idle conditions: in the engine and the form."""

from functools import cache
from io import BytesIO

import openpyxl
import pytest

from tests.support import builders
from tests.support.builders import club, lineup, player, squad
from tests.support.forms import Calculated, sheets_of
from united_xl.model.league import Lot
from united_xl.model.notation import FW, MF, Slot, parse_details
from united_xl.model.orders import Discovery, Orders, Pick
from united_xl.rules.judge import judge
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Book
from united_xl.workbooks.form import blank_form, read_orders, write_form
from united_xl.workbooks.form.checks import wording

PLAYERS = squad(
    Ban=player("Ban", "DF-I-7", ban=2),
    Hurt=player("Hurt", "GK-I-6", injured=True),
    Out=player("Out", "SW-I-6", injured=True),
    Sweeper="SW-II-6",
)
BRIEFING = builders.briefing(
    club(players=PLAYERS), lots=tuple(Lot(n, parse_details("DF-I-5")) for n in (1, 2, 3))
)
ROWS = {player.name: row for row, player in enumerate(BRIEFING.squad)}
SPARE = len(PLAYERS)


@cache
def _loaded():
    lineups = {Slot.FIRST: lineup(home={"MF": 7}), Slot.SECOND: lineup()}
    return Calculated(write_form(BRIEFING, Orders(lineups=lineups)))


def both(**values):
    """The form as calculated, the orders as read, and the engine's findings."""
    by_row = {
        name: {ROWS.get(where, where): value for where, value in given.items()}
        for name, given in values.items()
    }
    orders = read_orders(Book.of("form.xlsx", sheets_of(_loaded().data, **by_row)), BRIEFING)
    return _loaded().copy().fill(**by_row), orders, judge(BRIEFING, orders).findings


@pytest.mark.parametrize(
    "values",
    [
        {"team_match1": {"Sweeper": "*OFFSIDE*"}},
        {"team_match1": {SPARE: "offside!"}},
        {"team_player": {SPARE: "*OFFSIDE*"}, "team_match1": {SPARE: "SW"}},
    ],
)
def test_3_5_offside_may_be_written_in_place_of_the_sweeper(values):
    form, orders, findings = both(**values)
    first, second = orders.lineups.values()
    assert (first.offside, len(first.picks), second.offside, findings) == (True, 11, False, ())
    assert form.one("form_banner") == wording.READY
    form.fill(team_match1={"D1": "SW"})
    assert wording.SWEEPER_AND_OFFSIDE in form.one("match1_verdict")


@pytest.mark.parametrize("typed", ["FW (o.o.p, 5x)", "fw(O.O.P.)", "FW (2e x)", "FW (oop 3x)"])
def test_7_4_the_count_behind_a_position_is_understood(typed):
    form, orders, findings = both(team_match1={"M1": typed})
    assert (Pick("M1", FW) in orders.lineups[Slot.FIRST].picks, findings) == (True, ())
    assert form.one("match1_verdict").startswith("OK. A legal 4-2-4")


def test_7_4_the_count_behind_a_name_is_no_part_of_it():
    form, orders, _ = both(team_player={SPARE: "Kid (1e x)"}, team_position={SPARE: "MF"})
    assert orders.discoveries == (Discovery("Kid", (MF,)),)
    assert form["record_player"][SPARE] == "Kid"


def test_other_words_in_brackets_are_not_guessed_at():
    form, orders, _ = both(team_match1={"M1": "FW (or MF)"})
    assert len(orders.unreadable) == 1
    assert form.one("match1_verdict") == wording.UNREADABLE_PICK.format(who="M1")


@pytest.mark.parametrize(
    ("values", "rules"),
    [
        ({"team_match1": {"D1": None, "Ban": "DF"}}, ["3.7"]),
        ({"team_match1": {"Ban": "DF"}}, ["3.7"]),
        ({"team_match1": {"G": None, "Hurt": "GK"}}, ["3.7"]),
        ({"team_match1": {"F1": "MF", "F2": None, "Ban": "FW"}}, ["3.7"]),
        ({"team_match1": {"D1": None, "Out": "SW"}, "match1_gpp": {1: 2}}, ["3.7"]),
        ({"team_match1": {"G": None}}, ["2.3"]),
        ({"team_match1": {"G": "DF"}}, ["3.6"]),
        ({"team_match1": {"F1": None, "F2": None}}, ["2.3", "2.3"]),
        ({"match1_gpp": {2: 25}}, ["3.8"]),
        ({"team_match1": {"D1": None, "D2": None, "Ban": "DF"}}, ["3.7", "2.3"]),
    ],
    ids=str,
)
def test_each_slip_is_one_finding(values, rules):
    form, _, findings = both(**values)
    assert [finding.rule for finding in findings] == rules
    assert [
        said.partition(":")[0] for said in form.one("match1_verdict").split("Rule ")[1:]
    ] == rules


@pytest.mark.parametrize(
    "values",
    [
        {"team_match1": {"D1": "back"}},
        {"team_match1": {"G": "goal?"}},
        {"team_match1": {"F1": "MF", "F2": "up front"}},
        {"team_match1": {"D1": None, "Sweeper": "behind"}, "match1_gpp": {1: 2}},
    ],
    ids=str,
)
def test_an_unreadable_pick_is_one_finding_which_says_who_plays_instead(values):
    _, orders, [finding] = both(**values)
    assert finding.place == orders.unreadable[0].place
    assert "is not picked for this match. Instead, " in finding.action


def test_an_unreadable_pick_hides_no_other_slip():
    _, _, findings = both(team_match1={"D1": "back", "D2": None})
    assert len(findings) == 2
    assert findings[1].message == "The line-up has 9 eligible players and must have 11."


@pytest.mark.parametrize("cell", ["direction", "price", "details", "dp", "coached"])
def test_an_unreadable_cell_of_a_deal_is_one_finding_and_hides_no_other_row(cell):
    row = {"direction": "Buy", "price": 5, "player": "Him", "club": "B", "details": "DF-I-5"}
    values = {f"deal_{name}": {0: value} for name, value in (row | {cell: "some"}).items()}
    _, orders, [finding] = both(**values)
    assert (finding,) == orders.unreadable
    values["deal_club"][1] = "B"
    _, _, [_, other] = both(**values)
    assert other.message.startswith("The row has no readable")


@pytest.mark.parametrize(
    ("condition", "can_hold"),
    [
        ("won 1 and lost 1", False),
        ("won 1 and bought at most 0", False),
        ("won 2", False),  # the club does not bid for it
        ("won 1 and won 1 and bought at most 1", True),
        ("won 1 and lost 2", True),
        ("won 1 or lost 1", True),
        ("won 2 or won 1", True),
        ("won 2 and lost 1 or bought at most 0", True),
        ("won 1 or won 2 and bought at most 0", True),
        ("won 2 or won 1 and bought at most 0", False),
        ("cash at least 5", True),
        ("cash at least 12345678", False),
        ("cash at least 99999 or won 1 and lost 1 or won 2", False),
    ],
)
def test_5_4_3_a_condition_that_can_never_hold_is_a_warning(condition, can_hold):
    bids = {"bid_lot": {0: 3, 1: 1}, "bid_amount": {0: 5, 1: 5}, "bid_name": {0: "X", 1: "Y"}}
    form, _, findings = both(**bids, bid_condition={0: condition})
    warned = [(f.severity, "can never hold" in f.message) for f in findings]
    assert warned == ([] if can_hold else [("warning", True)])
    assert form.one("bid_check") == ("OK." if can_hold else f"OK, but {wording.NEVER}")
    assert (form.one("form_banner") == wording.READY) == can_hold


@pytest.mark.parametrize("values", [{"team_level": 10}, {"form_key": "x"}, {"club_cash": 9000}])
def test_an_overtyped_fact_is_damage_as_the_engine_ignores_it(values):
    assert _loaded().copy().fill(**values).one("form_banner") == wording.DAMAGED


def test_the_template_colours_the_cells_that_its_banner_names():
    sheet = openpyxl.load_workbook(BytesIO(blank_form()))["Orders"]
    rules = {str(area.sqref): area.rules[0].formula for area in sheet.conditional_formatting}
    assert (rules["A3"], rules["I3"]) == (['TRIM($A3)=""'], ["IFERROR(VALUE($I3),0)<1"])


def test_only_the_macro_edition_says_how_to_unblock_macros():
    def help_text(macros):
        return str(read_book("x", blank_form(macros)).sheet("Help").rows)

    assert ("tick Unblock" in help_text(True), "Unblock" in help_text(False)) == (True, False)
