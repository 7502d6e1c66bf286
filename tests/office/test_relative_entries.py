"""An amount that the GM adds or takes is never applied twice, and never lost."""

from dataclasses import replace

import pytest

from tests.support.master import Tabs
from united_xl.excel.press import Job, press
from united_xl.model.decisions import Adjustment, Balance, ClubChange, ClubValue, Decisions
from united_xl.model.events import LedgerLine
from united_xl.office import jobs
from united_xl.office.record.pending import gathered
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Book


def prize(gm, times=1):
    entry = Adjustment(gm.league.clubs[0].name, Balance.CASH, 100, "Quiz")
    return tuple(replace(entry, repeat=n) for n in range(times))


def paid(gm):
    return sum(e.amount for _, e in gm.chronicle.each(LedgerLine) if "Quiz" in e.reason)


def test_check_pays_nothing_and_run_pays_once(gm):
    gm.types(adjustments=prize(gm))
    gm("check")
    assert paid(gm) == 0
    gm.does("run")
    gm.does("refresh")
    assert paid(gm) == 100
    gm.does("verify")


def test_each_of_two_like_rows_counts_and_so_does_the_same_row_later(gm):
    cash = gm.league.clubs[0].cash
    gm.types(adjustments=prize(gm, 2))
    assert "is outdated" in gm.does("refresh").out
    gm.does("refresh")
    assert gm.league.clubs[0].cash == cash + 200
    gm.types(adjustments=prize(gm))
    gm.does("run")
    gm.types(adjustments=prize(gm))
    gm.does("refresh")
    assert paid(gm) == 400


def test_an_older_master_brings_only_its_further_row_and_names_the_other(gm, tmp_path):
    twin = gm.copy(tmp_path / "twin")
    twin.types(adjustments=prize(gm, 2))
    gm.types(adjustments=prize(gm))
    gm.does("refresh")
    for _ in range(2):
        gm.master.write_bytes(twin.master.read_bytes())
        said = " ".join(gm.does("refresh").out.split())
        assert "The record has this row already: Add to Cash 100" in said
        gm.does("refresh")
        assert paid(gm) == 200


@pytest.mark.parametrize("job", ["run", "refresh"])
def test_undo_takes_it_back_and_it_is_paid_once_more(gm, job):
    gm.types(adjustments=prize(gm, 2))
    gm.does("run")
    gm.does("undo")
    assert (paid(gm), gm.entries) == (0, Decisions(adjustments=prize(gm, 2)))
    gm.does(job)
    gm.does("refresh")
    assert paid(gm) == 200


def test_like_rows_of_several_refreshes_all_come_back_after_an_undo(played):
    for _ in range(2):
        played.types(adjustments=prize(played))
        played.does("refresh")
    played.types(adjustments=prize(played))
    played.does("undo")
    played.does("run")
    for total in (100, 200, 300, 300):
        played.does("refresh")
        assert paid(played) == total


def test_a_later_new_value_does_not_overtake_an_earlier_amount():
    first = Decisions(adjustments=(Adjustment("A", Balance.CASH, 100, "Quiz"),))
    then = Decisions(club_changes=(ClubChange("A", ClubValue.CASH, 5, "Misprint"),))
    assert gathered([first, then]) == [first, then]


def test_restore_pays_the_lost_runs_row_once(gm):
    gm.types(adjustments=prize(gm))
    gm.does("refresh")
    gm.types(adjustments=prize(gm))
    gm.does("run")
    before = gm.league
    gm.folder.record.write_bytes(b"damaged")
    gm.does("restore")
    assert paid(gm) == 100
    gm.does("run")
    assert (paid(gm), gm.league) == (200, before)


@pytest.mark.parametrize("cleared", [False, True])
def test_a_button_that_stopped_before_the_stamp_pays_no_more(gm, cleared):
    gm.types(adjustments=prize(gm))
    typed = open_book(gm.master)
    tabs = Tabs.holding({grid.sheet: grid.rows for grid in typed.grids()}, gm.league)
    jobs.refresh(gm.root, open_master=typed)
    if cleared:
        del tabs.sheets["Exceptions"][1:]
    assert jobs.refresh(gm.root, open_master=tabs.book).view.pending == Decisions()
    assert paid(gm) == 100


def test_a_button_empties_the_tab_however_its_name_is_spelt(gm):
    gm.types(adjustments=prize(gm))
    sheets = {grid.sheet: grid.rows for grid in open_book(gm.master).grids()}
    sheets["EXCEPTIONS "] = sheets.pop("Exceptions")
    update = press(Job.REFRESH, gm.root, lambda: Book.of("master.xlsx", sheets))
    assert paid(gm) == 100
    assert [len(block.rows) for block in update.blocks if block.sheet == "EXCEPTIONS "] == [1]
