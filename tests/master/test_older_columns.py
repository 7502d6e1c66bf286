"""Notes beside a table of an older master, just where this version has new columns."""

import pytest

from tests.support import builders as make
from tests.support.gm import gm_after
from tests.support.master import Tabs, view_of
from united_xl.excel.press import Job, press
from united_xl.model.decisions import Decisions
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.stamp import checksum_line, own_work
from united_xl.workbooks.master.write import widths

# The number of columns that release 1.0.0 wrote.
RELEASED = {
    "Tables": 12,
    "Deals": 8,
    "Market": 7,
    "Managers": 9,
    "Waiting list": 2,
    "Exceptions": 5,
    "Settings": 5,
}


def make_older(tabs, tab):
    rows = tabs.sheets[tab] = [row[: RELEASED[tab]] for row in tabs.sheets[tab]]
    line = next(row for row in tabs.sheets["Stamp"] if row[0] == tab)
    inputs = [heading for heading in (line[2] or "").split("|") if heading in rows[0]]
    line[:] = checksum_line(tab, rows, inputs)


def older(tab):
    tabs = Tabs(view_of(make.after(1, divisions=1)))
    make_older(tabs, tab)
    return tabs


@pytest.mark.parametrize("tab", RELEASED)
def test_a_note_is_noticed_only_where_a_new_column_goes(tab):
    tabs = older(tab)
    tabs.put(tab, 1, RELEASED[tab] + 2, "Further off")
    assert own_work(tabs.book, refilled=widths(tabs.league)) == []
    tabs.put(tab, 40, RELEASED[tab], "Yes")
    (remark,) = own_work(tabs.book, refilled=widths(tabs.league))
    assert f"{tab} has new columns" in remark


@pytest.mark.parametrize(
    ("tab", "heading", "note"),
    [
        ("Managers", "Computer", "Yes"),
        ("Managers", "Leaves after this session", "Yes"),
        ("Managers", None, "Yes"),
        ("Waiting list", "Zine", "No"),
        ("Waiting list", "Waits for", "His cheque"),
        ("Deals", "Reason", "They rang me"),
        ("Exceptions", "Amount", 100),
    ],
)
def test_it_is_no_entry_before_or_after_the_tab_is_refilled(tab, heading, note):
    tabs = older(tab)
    tabs.put(tab, 0, RELEASED[tab], heading)
    tabs.put(tab, 1, RELEASED[tab], note)
    assert tabs.entries() == Decisions()
    tabs.refill(view_of(tabs.league))
    assert tabs.entries() == Decisions()


@pytest.mark.parametrize(
    ("job", "said"),
    [(Job.CHECK, "is kept in archive"), (Job.REFRESH, "Deals has new columns")],
)
def test_a_button_keeps_a_copy_and_says_so(tmp_path, job, said):
    gm = gm_after(0, tmp_path / "league")
    book = open_book(gm.master)
    tabs = Tabs.holding({name: book.sheet(name).rows for name in book.names}, gm.league)
    make_older(tabs, "Deals")
    tabs.put("Deals", 1, RELEASED["Deals"], "They rang me")
    saved = gm.master.read_bytes()
    update = press(job, gm.root, lambda: Book.of(gm.master.name, tabs.sheets))
    findings = next(block.rows for block in update.blocks if block.sheet == "Findings")
    assert said in f"{update.message} {findings}"
    assert saved in gm.files("archive").values()
