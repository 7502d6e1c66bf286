"""The form as a file: its names, locks, dropdowns, stored results and secrets."""

import re
import zipfile
from dataclasses import replace
from functools import cache
from io import BytesIO

import openpyxl
import pytest

from tests.support import builders
from tests.support.forms import Calculated, defined_names, orders_in, scripted
from united_xl.model.league import Lot
from united_xl.model.notation import Slot, parse_details
from united_xl.rules.briefing import briefings
from united_xl.sheets.writer import put
from united_xl.workbooks.form import blank_form, write_form

IDENTITY = [f"form_{name}" for name in ("league", "club", "season", "session", "key")]
MATCHES = ("match1", "match2", "cup")
INPUTS = [
    "form_revision",
    *(f"team_{name}" for name in ("player", "position", "coach", "sell", *MATCHES, "penalties")),
    *(f"{m}_{name}" for m in MATCHES for name in ("gpp", "hardness", "home", "offside")),
    *(f"scout_{name}" for name in ("club", "match", "pay")),
    *(f"bid_{name}" for name in ("lot", "amount", "name", "condition")),
    *(
        f"deal_{name}"
        for name in ("club", "direction", "player", "details", "dp", "coached", "price")
    ),
]
# What Excel 2016, LibreOffice and Google Sheets all have, as far as the form needs it.
# Where SHEETS is missing, IFERROR stands in.
FUNCTIONS = """ABS AND CHOOSE COLUMN COLUMNS COMBIN COUNTA COUNTIF COUNTIFS
FIND IF IFERROR INDEX INT ISNUMBER LEFT LEN MATCH MAX MID MIN MOD N NOT OR REPT RIGHT ROUND ROUNDUP
ROW ROWS SUBSTITUTE SUM SUMIF SUMPRODUCT TRIM UPPER VALUE _xlfn.SHEETS"""


def briefing_after(sessions):
    league = builders.after(sessions, free_agency=True)
    return max(briefings(league).values(), key=lambda briefing: len(briefing.matches))


@cache
def issued(kind):
    if kind == "template":
        return blank_form()
    return write_form(briefing_after({"season": 2, "close season": 5}[kind]))


@cache
def workbook(kind):
    return openpyxl.load_workbook(BytesIO(issued(kind)))


def cells(kind, name):
    sheet, places = defined_names(issued(kind))[name]
    return [workbook(kind)[sheet].cell(*place) for place in places]


def parts(data):
    with zipfile.ZipFile(BytesIO(data)) as file:
        return {name: file.read(name).decode() for name in file.namelist() if name.endswith(".xml")}


every_kind = pytest.mark.parametrize("kind", ["season", "close season", "template"])


@every_kind
def test_every_public_name_is_there_and_only_the_verdicts_are_formulas(kind):
    for name in (*IDENTITY, *INPUTS):
        assert {cell.data_type for cell in cells(kind, name)} <= {"s", "n"}, name
    assert {cells(kind, f"{match}_verdict")[0].data_type for match in MATCHES} == {"f"}
    assert {len(cells(kind, name)) for name in INPUTS if name.endswith(("gpp", "home"))} == {5}
    assert len({len(cells(kind, name)) for name in INPUTS if name.startswith("team_")}) == 1
    assert [cell.value for cell in cells(kind, "team_player")[-7:]] == [None] * 7


@every_kind
def test_inputs_are_open_and_formulas_are_locked_without_a_password(kind):
    for name in INPUTS + IDENTITY if kind == "template" else INPUTS:
        assert not cells(kind, name)[-1].protection.locked, name
    for sheet in workbook(kind):
        assert (sheet.protection.sheet, sheet.protection.password) == (True, None)
        assert all(c.protection.locked for row in sheet for c in row if c.data_type == "f")


@every_kind
def test_the_stored_results_are_word_for_word_those_of_the_formulas(kind):
    form = Calculated(issued(kind))
    assert form.stored() == form.shown()
    assert form.errors() == []


@every_kind
def test_formulas_keep_to_what_excel_2016_and_google_sheets_have(kind):
    formulas = [c.value for sheet in workbook(kind) for r in sheet for c in r if c.data_type == "f"]
    texts = [text for formula in formulas for text in re.findall('"([^"]*)"', formula)]
    bare = " ".join(re.sub('"[^"]*"', "", formula) for formula in formulas)
    assert set(re.findall(r"([\w.]+)\(", bare)) == set(FUNCTIONS.split())
    assert max(map(len, formulas)) < 8192
    assert max(map(len, texts)) < 256
    colourings = (
        rule
        for sheet in workbook(kind)
        for area in sheet.conditional_formatting
        for rule in area.rules
    )
    assert not any("!" in rule.formula[0] for rule in colourings)


def test_helpers_store_nothing_that_could_go_stale():
    xml = max(parts(issued("season")).values(), key=len)
    results = re.findall(r"<f>([^\"].*?)</f><v>(.*?)</v>", xml)
    assert len(results) > 1000
    assert {stored for formula, stored in results if "(" in formula} == {""}


def test_last_sessions_line_up_is_in_place_without_extras():
    briefing = briefing_after(2)
    lineups = orders_in(issued("season"), briefing).lineups
    assert set(lineups) == {match.slot for match in briefing.matches}
    for order in lineups.values():
        assert {pick.player: pick.position for pick in order.picks} == briefing.club.last_lineup
        assert order.boosts == ()


def test_what_does_not_apply_is_shaded():
    def colour(kind, name):
        return cells(kind, name)[-1].fill.fgColor.rgb

    yellow, grey = colour("season", "team_coach"), colour("close season", "team_sell")
    assert yellow != grey
    for name in ("team_match1", "match2_hardness", "deal_price", "scout_club"):
        assert (colour("season", name), colour("close season", name)) == (yellow, grey)
    assert (colour("close season", "cup_hardness"), colour("close season", "cup_gpp")) == (
        yellow,
        grey,
    )
    assert [workbook(k)["Close season"].sheet_state for k in ("season", "close season")] == [
        "hidden",
        "visible",
    ]


def test_picks_have_a_dropdown_and_the_line_ups_print_on_one_page():
    sheet = workbook("season")["Orders"]
    cell = cells("season", "team_match2")[-1].coordinate
    (dropdown,) = (rule for rule in sheet.data_validations.dataValidation if cell in rule.sqref)
    assert dropdown.formula1 == '"GK,SW,DF,MF,FW"'
    assert sheet.sheet_properties.pageSetUpPr.fitToPage
    assert sheet.page_setup.fitToHeight in (None, 1)


def test_names_stay_text_and_no_formula_depends_on_whose_form_it_is():
    def formulas(data):
        return [re.findall("<f>(.*?)</f>", xml) for _, xml in sorted(parts(data).items())]

    names = ["=1+1", '"&A1&"', "*", "{=A1}", "<r>x</r>", "#REF!", "007"]
    plain = builders.briefing()
    players = [replace(p, name=name) for p, name in zip(plain.club.players, names, strict=False)]
    club = replace(plain.club, name="=A1", players=(*players, *plain.club.players[len(names) :]))
    odd = replace(
        plain, club=replace(club, last_lineup=dict.fromkeys(names, "DF")), clubs=("=A1", "?")
    )
    data = write_form(odd)
    assert formulas(data) == formulas(write_form(plain))
    assert {pick.player for pick in orders_in(data, odd).lineups[Slot.FIRST].picks} == set(names)


def test_the_same_briefing_gives_the_same_bytes():
    assert write_form(briefing_after(2)) == issued("season")


def test_a_report_stands_beside_the_form_which_opens_first():
    data = write_form(
        builders.briefing(), report=lambda writer: put(writer.sheet("Report"), 0, 0, "Won")
    )
    form = Calculated(data)
    assert form.stored() == form.shown()
    book = openpyxl.load_workbook(BytesIO(data), read_only=True)
    assert (book.active.title, book["Report"]["A1"].value) == ("Orders", "Won")


def test_5_4_3_a_manager_can_bid_on_every_lot_of_a_long_list():
    lots = tuple(Lot(number, parse_details("DF-I-5")) for number in range(1, 21))
    briefing = builders.briefing(builders.club(), lots=lots)
    bids = {"bid_lot": list(range(1, 21)), "bid_amount": [1] * 20, "bid_name": ["New"] * 20}
    form = Calculated(write_form(briefing)).fill(**bids)
    assert form["bid_check"][:20] == ["OK."] * 20
    assert len(orders_in(scripted(form.data, **bids), briefing).bids) == 20
