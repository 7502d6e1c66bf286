"""The Desk's links, and the Desk of a master that was written before there were any."""

from dataclasses import replace
from functools import partial
from io import BytesIO

import openpyxl
import pytest

from tests.support import builders as make
from tests.support.master import Tabs, view_of
from united_xl.excel.update import everything, news, stopped
from united_xl.model.correspondence.post import NOTICE_NOT_READY, MailRow, PostView
from united_xl.model.findings import Finding, Place
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.desk_layout import message_height
from united_xl.workbooks.master.links import link_to
from united_xl.workbooks.master.matters import Matter
from united_xl.workbooks.master.stamp import own_work, read_stamp, was_written
from united_xl.workbooks.master.write import write_master

CLUBS = [make.club(name, email="kim@example.org", flagged=name == "C") for name in "ABCDEF"]
LEAGUE = replace(make.league(*CLUBS), lots=(), deadline="Friday", next_deadline="Later")
LEAGUE = replace(LEAGUE, settings=LEAGUE.settings.changed({"buttons": "none"}))
POST = PostView(
    [MailRow(f"M{n}", "A", "Results", "kim@example.org", "Bounced") for n in (1, 2)],
    agenda=["Mail to Kim fails.", NOTICE_NOT_READY],
    concerns={"Mail to Kim fails.": "M2"},
)
NEWER = ("Links", "Orders", "Mail", "Notice")


def written(tabs, update):
    for block in update.blocks:
        for row, values in enumerate(block.rows, block.row):
            for column, value in enumerate(values, block.column):
                tabs.put(block.sheet, row, column, value)


def test_each_decision_leads_to_its_cell_and_the_file_stores_the_words():
    fault = Finding("A long story. " * 9, place=Place("master.xlsx", "Waiting list", "B7"))
    data = write_master(view_of(LEAGUE, entry_findings=[fault], post=POST))
    book = openpyxl.load_workbook(BytesIO(data), data_only=True)
    found = [
        (book["Desk"][f"H{target.row}"].value, book["Desk"][f"I{target.row}"].value, target.value)
        for target in book["Links"]["A"][4:]
        if target.value
    ]
    assert [(line[3:15], words, target) for line, words, target in found] == [
        ("Mend Waiting", "→ Waiting list", "#'Waiting list'!B7"),
        ("Mail to Kim ", "→ Mail", "#'Mail'!F3"),
        ("Your notice ", "→ Notice", "#'Notice'!C2"),
        ("Manager of C", "→ Managers", "#'Managers'!I4"),
    ]
    assert book["Links"]["A4"].value == "#'Waiting list'!B7"
    assert book.defined_names["desk_next"].value == "Desk!$C$4"


@pytest.mark.parametrize(
    ("tab", "cell", "target"),
    [
        ("market ", "B3", "#'Market'!B3"),
        ("Market", "line 12", "#'Market'!A2"),
        ("Market", "A1 https://example.org", "#'Market'!A2"),
        ("'[other.xlsx]Market", "B3", "#'Findings'!A2"),
        ("", "B3", None),
    ],
)
def test_a_target_is_only_ever_a_tab_of_the_master_and_a_cell(tab, cell, target):
    assert link_to(Matter("Words.", tab, cell), ["Findings", "Market"]).target == target


def test_check_moves_the_links_with_the_sentences():
    tabs = Tabs(view_of(LEAGUE))
    assert tabs.sheets["Links"][5][0] == "#'Managers'!I4"
    written(tabs, news(view_of(LEAGUE, post=POST), tabs.book))
    assert tabs.sheets["Links"][5][0] == "#'Mail'!F3"


def test_a_job_that_cannot_see_the_league_withdraws_the_step():
    tabs = Tabs(view_of(LEAGUE, post=replace(POST, due=1, has_account=True)))
    written(tabs, stopped("Use Refresh first.", tabs.book))
    assert tabs.sheets["Desk"][3][2] == "Next: do what the message says."
    assert (tabs.sheets["Links"][3], own_work(tabs.book)) == ([None, None], [])


def test_an_older_master_is_refilled_as_it_is_and_told_in_one_place():
    sheets = Tabs(view_of(LEAGUE)).sheets
    sheets["Stamp"] = [row for row in sheets["Stamp"] if row[0] not in NEWER]
    sheets["Desk"][3] = []
    tabs = Tabs.holding({name: sheets[name] for name in sheets if name not in NEWER}, LEAGUE)
    for fill in (everything, news, everything):
        update = fill(view_of(LEAGUE, stamp="new", message="Done."), tabs.book)
        written(tabs, update)
        notices = " ".join(row[7].strip() for row in tabs.sheets["Desk"] if row[7:] and row[7])
        assert notices.count("choose Open a league, then Refresh") == 1
        assert "missing" not in update.message
        assert not any(tabs.sheets["Desk"][3])
        assert not any(map(partial(was_written, tabs.book), NEWER))
        assert (read_stamp(tabs.book), own_work(tabs.book), tabs.read()[1]) == ("new", [], [])
    assert stopped("No.", Book.of("master.xlsm", tabs.sheets)).blocks == ()


def test_the_message_has_the_room_that_it_needs():
    heights = [message_height(text) for text in ("", "a\nb\nc\nd", "word " * 150, "a\n" * 99)]
    assert heights == [15 * lines + 6 for lines in (2, 4, 5, 15)]
