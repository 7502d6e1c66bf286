"""Amounts, moves and present values on Exceptions, and the reason on Deals."""

from dataclasses import replace

import pytest

from tests.master.test_entries import DEAL
from tests.support import builders as make
from tests.support.builders import club, league, player
from tests.support.master import Tabs, of_every_kind, view_of
from united_xl.model.decisions import Adjustment, Balance, Decisions, PlayerMove, Veto
from united_xl.model.league import VetoReason
from united_xl.sheets.files import open_book
from united_xl.workbooks.master.stamp import own_work
from united_xl.workbooks.master.waiting import described_entries
from united_xl.workbooks.master.write import write_master

LEAGUE = league(club(cash=450, vp=1.5).plus(player("Star", "DF/MF-II-7", dp=4)))
ROW = {"Club": "A", "Reason": "Quiz"}
ADD = ROW | {"Change": "Add to Cash", "Amount": "100"}
MOVE = ROW | {"Change": "Move player", "Player": "Star", "New value": "b"}
CASH = ROW | {"Change": "Cash"}


def typed(*rows):
    tabs = Tabs(view_of(LEAGUE))
    for row in rows:
        tabs.type("Exceptions", row)
    return tabs


def test_the_rows_are_read_and_told_from_value_to_value():
    take = ROW | {"Change": "Take from VP", "Amount": "0,5"}
    deduct = ROW | {"Change": "Deduct points", "Amount": 3}
    level = ROW | {"Change": "Level", "Player": "Star", "New value": 8}
    entries = typed(take, ADD, ADD, deduct, MOVE, level, CASH | {"New value": 500}).entries()
    assert entries.moves == (PlayerMove("A", "Star", "B", "Quiz"),)
    assert entries.adjustments[2] == Adjustment("A", Balance.CASH, 100, "Quiz", repeat=1)
    assert described_entries(entries, LEAGUE) == [
        "Star moves from A to B (Quiz).",
        "Star of A: Level becomes 8 instead of 7 (Quiz).",
        "A: Cash becomes 500 instead of 450 (Quiz).",
        "A: Cash goes up by 100, from 500 to 600 (Quiz).",
        "A: Cash goes up by 100, from 600 to 700 (Quiz).",
        "A: Points go down by 3, from 0 to -3 (Quiz).",
        "A: VP goes down by 0.5, from 1.5 to 1 (Quiz).",
    ]


@pytest.mark.parametrize(
    ("row", "cell", "words"),
    [
        (ADD | {"Amount": "+100"}, "F3", "without a sign"),
        (ADD | {"Amount": -100}, "F3", "Add to Cash or Take from Cash"),
        (ADD | {"Amount": 0}, "F3", "change nothing"),
        (ADD | {"Amount": 1.5}, "F3", "whole"),
        (ADD | {"Amount": None}, "F3", "not filled in"),
        (ADD | {"Amount": None, "New value": 100}, "D3", "say how much under Amount"),
        (ADD | {"Player": "G"}, "B3", "should be empty"),
        (CASH | {"New value": "+100"}, "D3", "choose Add to Cash and"),
        (CASH | {"New value": "Kfl +100"}, "D3", "choose Add to Cash and"),
        (CASH | {"New value": "–100"}, "D3", "choose Take from Cash and"),
        (CASH | {"Amount": 100}, "F3", "choose Add to Cash or Take from Cash"),
        (MOVE | {"Player": "D1", "New value": "Ajax"}, "D3", "no club 'Ajax'"),
        (MOVE | {"Change": "Remove player", "New value": None}, "C3", "in row 2 already"),
        (MOVE | {"Club": "B", "Change": "Level", "New value": 8}, "B3", "his present club, A"),
    ],
)
def test_a_row_that_could_be_misread_is_refused(row, cell, words):
    entries, [finding] = typed(MOVE, row).read()
    assert (finding.place.cell, replace(entries, moves=())) == (cell, Decisions())
    assert words in finding.message


def test_a_master_without_the_amount_column_takes_no_new_value_for_one():
    tabs = typed(CASH | {"New value": 900}, ADD | {"New value": 100})
    tabs.sheets["Exceptions"] = [row[:5] for row in tabs.sheets["Exceptions"]]
    entries, [finding] = tabs.read()
    assert (len(entries.club_changes), entries.adjustments) == (1, ())
    assert "needs the column Amount" in finding.message


VETOED = replace(LEAGUE, vetoes=(("A", "B"),), veto_reasons=(VetoReason(("A", "B"), "Cheap"),))


@pytest.mark.parametrize(
    ("cells", "vetoes"),
    [
        ({}, ()),
        ({"Reason": "Unfair"}, (Veto("A", "B", reason="Unfair"),)),
        ({"Reason": None}, (Veto("A", "B"),)),
        ({"Veto": None}, (Veto("A", "B", False),)),
    ],
)
def test_a_vetos_reason_can_be_changed(cells, vetoes):
    tabs = Tabs(view_of(VETOED, deals=[DEAL]))
    tabs.type("Deals", cells, Reason="Cheap")
    assert tabs.entries().vetoes == vetoes


def test_a_master_without_the_reason_column_keeps_the_reason():
    tabs = Tabs(view_of(VETOED, deals=[DEAL]))
    tabs.sheets["Deals"] = [row[:8] for row in tabs.sheets["Deals"]]
    assert tabs.entries() == Decisions()


def test_a_reason_needs_a_veto_in_some_row_and_there_is_one_a_deal():
    tabs = Tabs(view_of(LEAGUE, deals=[DEAL]))
    tabs.type("Deals", {"Reason": "Cheap"}, Player="F1")
    assert "set Veto to Yes" in tabs.read()[1][0].message
    tabs.type("Deals", {"Veto": "Yes"}, Player="D1")
    assert tabs.entries().vetoes == (Veto("A", "B", reason="Cheap"),)
    tabs.type("Deals", {"Reason": "Dear"}, Player="D1")
    assert "Keep one" in tabs.read()[1][0].message


def written(folder, view):
    (folder / "master.xlsx").write_bytes(write_master(view))
    return folder / "master.xlsx"


@pytest.mark.libreoffice
def test_now_and_becomes_follow_what_is_typed_and_are_no_edit(office, tmp_path):
    wild = club("A*", cash=7).plus(player("D?", "FW-V-1")).plus(player("007", "FW-I-2"))
    start = replace(LEAGUE, clubs=(*LEAGUE.clubs[:-1], wild), fixtures=())
    rows = [
        (("A", "", "Add to Cash", "", "100"), ("450", "620")),
        (("a ", "", "Take from Cash", "", "30"), ("450", "620")),
        (("A", "", "Cash", "550", ""), ("450", "620")),
        (("A", "", "Add to VP", "", "1,5"), ("1.5", "3")),
        (("A", "", "Deduct points", "", "3"), ("0", "-3")),
        (("B", "", "Cash", "+100", ""), ("1000", "?")),
        (("C", "", "Add to Cash", "", "1,200"), ("1000", "?")),
        (("A*", "", "Cash", "", ""), ("7", "")),
        (("A*", "D?", "Level", "3", ""), ("1", "3")),
        (("A*", "007", "Age", "", ""), ("I", "")),
        (("A", "Star", "Move player", "B", ""), ("DF/MF-II-7", "to B")),
        (("A", "Star", "DP", "0", ""), ("4", "0")),
        (("A", "", "Kicker", "Star", ""), ("none", "Star")),
        (("B", "Star", "Level", "3", ""), ("", "")),
        (("Z*", "", "Cash", "3", ""), ("", "")),
        (("A", "", "Excuse coming NMR", "3", ""), ("", "")),
    ]
    with office.open(written(tmp_path, view_of(start))) as book:
        for number, (cells, _) in enumerate(rows, 2):
            for column, text in zip("ABCDF", cells, strict=True):
                if text:
                    book.type(f"Exceptions!{column}{number}", text)
        shown = book.rows(f"Exceptions!G2:H{len(rows) + 1}")
        assert book.get("Exceptions!D7") == "+100"  # the cell is text, so the sign is still there
        saved = book.save()
    assert list(map(tuple, shown)) == [expected for _, expected in rows]
    assert own_work(open_book(saved)) == []


@pytest.mark.libreoffice
def test_the_stored_results_are_what_the_formulas_give(office, tmp_path):
    start = make.after(2)
    path = written(tmp_path, view_of(start, pending=of_every_kind(start)))
    grid = open_book(path).sheet("Exceptions")
    stored = [[grid.at(row, column) or "" for column in (6, 7)] for row in range(1, 31)]
    with office.open(path) as book:
        for number, name in enumerate(book.cells("Exceptions!A2:A31"), 2):
            book.set(f"Exceptions!A{number}", None)
            book.set(f"Exceptions!A{number}", name)
        assert book.rows("Exceptions!G2:H31") == stored
    assert sum(bool(now) for now, _ in stored) == 15
