"""A form is never green unless the engine agrees, whatever is done to it in LibreOffice.

UNITED_XL_EDITS=300 runs that many seeded forms, and UNITED_XL_FIRST_EDIT says from which seed.
"""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.support import builders
from tests.support.builders import club, lineup, player, squad
from tests.support.forms import defined_names
from tests.support.programs.libreoffice import OfficeError
from united_xl.model.league import Fixture, Lot
from united_xl.model.notation import Slot, parse_details
from united_xl.model.orders import Bid, Coaching, Currency, Orders, Scout
from united_xl.rules.judge import judge
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Unusable, address
from united_xl.workbooks.form import identify, read_orders, write_form
from united_xl.workbooks.form.checks import wording

FIRST = int(os.environ.get("UNITED_XL_FIRST_EDIT", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("UNITED_XL_EDITS", "8")))

PLAYERS = squad(
    Hurt=player("Hurt", "DF-I-9", injured=True),
    Ban=player("Ban", "MF-I-3", ban=2),
    Spare="FW-III-2",
    Sweeper="SW-II-6",
)
BRIEFING = builders.briefing(
    club(players=PLAYERS, vp=1.5, key="k3y"),
    fixtures=(Fixture(1, Slot.FIRST, "A", "B"), Fixture(1, Slot.SECOND, "C", "A")),
    lots=tuple(Lot(n, parse_details("DF-I-5")) for n in (1, 2, 3)),
)
ORDERS = Orders(
    coaching=(Coaching("D1"),),
    scout=Scout("B", Slot.FIRST, Currency.KFL),
    lineups={
        Slot.FIRST: lineup(home={"MF": 7}, gpp={"FW": 4}, offside=True),
        Slot.SECOND: lineup(D4=None, Sweeper="SW", hardness={"DF": 2}),
    },
    bids=(Bid(2, 300, "New"), Bid(1, 100, "Other")),
)
MATCHES = {"match1": Slot.FIRST, "match2": Slot.SECOND}
INPUTS = [
    *(f"team_{name}" for name in ("match1", "match2", "cup", "coach", "sell", "player")),
    *(f"{m}_{name}" for m in MATCHES for name in ("gpp", "hardness", "home", "offside")),
    *("bid_lot", "bid_amount", "bid_name", "deal_price", "scout_club", "scout_match"),
]
OF_CELLS = ["move", "move", "move", "copy", "copy", "fill", "sort", "clear"]
OF_SHEETS = [
    f"{how} {what}" for how in ("insert", "delete") for what in ("rows", "columns", "cells")
]
SIZES = {"Orders": (30, 26), "Market": (34, 13), "Scout": (12, 9), "Record": (20, 15)}


@cache
def written():
    data = write_form(BRIEFING, ORDERS)
    return data, defined_names(data)


def cell(name, index=0):
    """Where the cell was when the form was written: the manager goes by what he sees."""
    sheet, places = written()[1][name]
    return f"{sheet}!{address(places[index][0] - 1, places[index][1] - 1)}"


def area(name, first=0, last=-1):
    return f"{cell(name, first)}:{cell(name, last).partition('!')[2]}"


def some_inputs(dice):
    """All or some of an input's cells, and a place among the inputs to put them."""
    name, other = dice.choice(INPUTS), dice.choice(INPUTS)
    rows = len(written()[1][name][1])
    if dice.random() < 0.6:
        other = dice.choice([n for n in INPUTS if len(written()[1][n][1]) == rows])
    if dice.random() < 0.4:
        return area(name), cell(other)
    first, last = sorted(dice.choice([0, rows - 1, dice.randrange(rows)]) for _ in range(2))
    return area(name, first, last), cell(other, dice.randrange(len(written()[1][other][1])))


def any_cells(dice):
    sheet = dice.choice(["Orders", "Orders", "Orders", "Market", "Market", "Scout", "Record"])
    (row, column), target = ([dice.randrange(n) for n in SIZES[sheet]] for _ in range(2))
    corner = address(row + dice.choice([0, 0, 1, 4, 14]), column + dice.choice([0, 0, 1, 3, 13]))
    return f"{sheet}!{address(row, column)}:{corner}", f"{sheet}!{address(*target)}"


def edit_at_random(book, dice):
    is_protected = dice.random() < 0.4
    for sheet in () if is_protected else SIZES:
        book.call("unprotect", name=sheet)
    for _ in range(dice.choice([1, 1, 2, 3])):
        where, to = (some_inputs if is_protected or dice.random() < 0.3 else any_cells)(dice)
        how = dice.choice(OF_CELLS + OF_SHEETS[: 1 if is_protected else None])
        print(how, where, to)
        book.call("edit", how=how, where=where, to=to)


def type_at_random(book, dice):
    """Half of the time nothing, or a legal change; else a line-up that is not legal."""
    match = dice.choice(list(MATCHES))
    picks = f"team_{match}"
    for name, index, value in dice.choice(
        [
            [],
            [],
            [(picks, 3, None), (picks, 14, "FW")],
            [(f"{match}_hardness", 3, 2)],
            [(picks, 3, None), (picks, 2, "DF")],
            [(picks, dice.randrange(15), dice.choice([None, "GK", "FW"]))],
            [(f"{match}_gpp", 4, 11)],
            [("match2_offside", 0, "Yes")],
        ]
    ):
        print("type", cell(name, index), value)
        with suppress(OfficeError):  # a cell is locked once it has been cut
            book.set(cell(name, index), value)


def texts(path):
    """Every text on Orders as it was saved, with its row."""
    rows = enumerate(open_book(path).sheet("Orders").rows)
    return [(n, value) for n, row in rows for value in row if isinstance(value, str)]


def engine_on(path):
    """The engine's judgement, or None if the form would not count as this club's."""
    try:
        said = identify(book := open_book(path))
    except Unusable:
        return None
    whose = said.league or "Test League", said.club, said.season or 1, said.session, said.key
    if whose != ("Test League", "A", 1, 1, "k3y"):
        return None
    as_given = BRIEFING.settings.model_copy(update={"unspent_vp": "forfeit"})
    return judge(replace(BRIEFING, settings=as_given), read_orders(book, BRIEFING))


def outcome(path):
    """What the saved form says of itself, once that has been held against the engine."""
    shown, judgement = texts(path), engine_on(path)
    errors = judgement and [str(f) for f in judgement.findings if f.is_error]
    if any(text.startswith("Ready to send") for _, text in shown):
        assert errors == []
    for n, text in shown:
        if text.startswith("OK. A legal") and not any(t == wording.DAMAGED for _, t in shown):
            verdict = judgement.verdicts[Slot.FIRST if n < 12 else Slot.SECOND]
            assert (bool(verdict.players), verdict.errors) == (True, [])
    banner = next((text for _, text in shown if "eady to send" in text), None)
    if banner is None:
        return "no banner"
    if banner == wording.DAMAGED:
        return "damaged"
    assert banner.startswith("Ready") or errors != []
    return "ready" if banner.startswith("Ready") else "not ready"


@pytest.fixture
def form(tmp_path):
    path = tmp_path / "form.xlsx"
    path.write_bytes(written()[0])
    return path


def test_after_any_edits_the_form_gives_the_engines_verdict_or_says_it_is_damaged(office, form):
    outcomes, failures = Counter(), []
    for seed in SEEDS:
        print("seed", seed)
        dice = Random(seed)
        with office.open(form) as book:
            edit_at_random(book, dice)
            type_at_random(book, dice)
            saved = book.save(form.with_name("saved.xlsx"))
        try:
            outcomes[outcome(saved)] += 1
        except (AssertionError, AttributeError) as failure:
            failures.append(f"seed {seed}: {failure}")
            print("FAILED", failures[-1])
    print(dict(outcomes))
    assert not failures, "\n".join(failures)
    assert min(outcomes[kind] for kind in ("ready", "not ready", "damaged")) >= len(SEEDS) // 12


@pytest.mark.parametrize("name", ["team_match{}", "match{}_gpp", "match{}_offside"])
def test_cutting_one_match_onto_another_is_damage(office, form, name):
    with office.open(form) as book:
        book.call("edit", how="move", where=area(name.format(1)), to=cell(name.format(2)))
        assert book.get("form_banner") == wording.DAMAGED
        assert book.get("match1_verdict") == wording.UNCHECKED
        assert [text for text in book.cells("fault_text") if text] == [wording.DAMAGED]
        # LibreOffice's Undo takes the names of both matches back to the first.
        book.call("undo")
        assert book.address(name.format(2)) == cell(name.format(1))
        assert book.get("form_banner") == wording.DAMAGED


@pytest.mark.parametrize(("how", "where"), [("sort", "B5:O19"), ("delete rows", "A19")])
def test_a_sorted_or_shortened_squad_is_damage_until_it_is_undone(office, form, how, where):
    with office.open(form) as book:
        book.call("unprotect", name="Orders")
        book.call("edit", how=how, where=f"Orders!{where}")
        assert book.get("form_banner") == wording.DAMAGED
        assert not any(book.cells("team_notes"))
        book.call("undo")
        assert book.get("form_banner") == wording.READY


def test_copying_a_line_up_is_no_damage_and_a_copied_sheet_is_not_green(office, form):
    with office.open(form) as book:
        book.call("edit", how="copy", where=area("team_match1"), to=cell("team_match2"))
        assert book.get("form_banner") == wording.READY
        book.call("edit", how="copy sheet", where="Market!A1")
        assert book.get("form_banner") == wording.DOUBTFUL.format(doubts=wording.OWN_SHEET)
