"""The Excel build's VBA and the xlwings handlers, on a stand-in for Excel."""

import shutil
import subprocess
import sys

import pytest

from tests.support.desk import (
    TRICKY_TEXTS,
    copy_of,
    empty_inbox,
    exception,
    recorded,
    saved_values,
    shown_by,
    small_league,
    table,
)
from tests.support.gm import form
from tests.support.programs.excel import NO, YES, Excel
from united_xl.excel import press
from united_xl.excel.cells import as_book, refill
from united_xl.model.orders import Named, Orders
from united_xl.office import jobs
from united_xl.sheets.files import open_book
from united_xl.sheets.formats.values import error
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.view import Block


@pytest.fixture
def master(for_excel, tmp_path):
    return copy_of(for_excel, tmp_path)


@pytest.fixture
def excel(master):
    return Excel(master)


def enter(excel, sheet, cells):
    for cell, text in cells.items():
        excel.type(sheet, cell, text)


def rows(excel, sheet):
    return table(excel.model.sheet(sheet).rows())


def test_the_buttons_leave_the_values_that_the_commands_write(excel, master, tmp_path):
    enter(excel, "Exceptions", exception())
    excel.model.save()
    twin = copy_of(master.parent, tmp_path, "twin")
    steps = [("RunSession", jobs.run), ("UndoSession", jobs.undo), ("RefreshMaster", jobs.refresh)]
    for macro, command in steps:
        excel.press("CheckOrders")
        summary = command(twin.parent).summary
        assert excel.press(macro, YES) == summary
        assert shown_by(master) == shown_by(twin)
        assert recorded(master) == recorded(twin)
    assert recorded(master).club("B").cash == 4321
    assert "Findings" in excel.fitted


def test_python_is_given_fixed_words_and_no_path(master):
    excel = Excel(master)
    excel.python_starts = False
    for macro in ("CheckOrders", "RunSession", "UndoSession", "RefreshMaster", "OpenOutbox"):
        assert "Python stopped without an answer" in excel.press(macro, YES)
    assert excel.commands == [
        f"import united_xl.excel.handlers as handlers; handlers.{job}()"
        for job in ("check", "run", "undo", "refresh", "outbox")
    ]


@pytest.mark.parametrize("macro", ["RunSession", "UndoSession"])
def test_run_and_undo_ask_first(excel, macro):
    excel.press(macro, NO)
    assert len(excel.questions) == 1
    assert excel.commands == []


@pytest.mark.parametrize(
    ("mac", "answer", "session"),
    [
        (False, "no", 1),
        (False, "enter", 1),
        (False, "yes", 2),
        (True, "enter", 1),
        (True, "silence", 1),
        (True, "yes", 2),
    ],
)
def test_too_few_orders_take_a_second_yes(master, mac, answer, session):
    empty_inbox(master)
    excel = Excel(master, mac=mac)
    if mac:
        excel.type("xlwings.conf", "B2", "/Users/gm/united/bin/python")
    excel.python_starts, excel.alert_answer = True, answer
    excel.press("RunSession", YES)
    (question,) = excel.alerts
    assert "6 of 6 managers sent no orders" in question
    assert recorded(master).session == session


def test_runs_question_names_the_session_and_the_missing_clubs(excel, master):
    min((master.parent / "inbox").iterdir()).unlink()
    excel.press("RunSession", YES)
    assert "season 1, session 1" in excel.questions[0]
    (second,) = excel.alerts  # no check had seen the inbox like this
    assert "No orders count for A:" in second
    assert recorded(master).session == 1
    assert "Played season 1, session 1" in excel.press("RunSession", YES)
    assert ("No orders count for A:" in excel.questions[-1], excel.alerts) == (True, [second])


def test_a_keyless_form_and_a_clash_are_in_runs_question_until_the_gm_answers(excel, master):
    league, inbox = recorded(master), master.parent / "inbox"
    a, b = league.clubs[:2]
    min(inbox.iterdir()).unlink()
    for name, club, said in (("k", a, {"key": ""}), ("x", b, {}), ("y", b, {})):
        orders = Orders(kickers=(Named(club.names["kxy".index(name)]),))
        (inbox / f"{name}.xlsx").write_bytes(form(league, club, orders, revision=9, **said))
    excel.press("CheckOrders")
    assert "not clear which form counts" in excel.press("RunSession", YES)
    assert "k.xlsx counts, but has no key" in excel.questions[0]
    assert "x.xlsx and y.xlsx clash" in excel.questions[0]

    def accept(file):
        row = 2 + [row["File"] for row in rows(excel, "Orders")].index(file)
        excel.type("Orders", f"F{row}", "Yes")

    accept("y.xlsx")
    excel.press("RunSession", YES)
    (second,) = excel.alerts
    assert ("has no key" in second, "clash" in second) == (True, False)
    accept("k.xlsx")
    excel.press("CheckOrders")
    assert "Played season 1, session 1" in excel.press("RunSession", YES)
    assert recorded(master).club(b.name).kicker == b.names[2]


def test_check_keeps_the_stamp_of_a_master_that_lacks_the_newer_tabs(master):
    book = open_book(master)
    sheets = {grid.sheet: grid.rows for grid in book.grids()}
    newer = ("Orders", "Messages", "Mail", "Notice", "Press", "Comments", "(question)")
    stamps = [row for row in sheets["Stamp"] if row[0] not in newer]
    old = {name: rows for name, rows in sheets.items() if name not in newer} | {"Stamp": stamps}
    update = press.press(press.Job.CHECK, master.parent, lambda: Book.of(master.name, old))
    assert {block.sheet for block in update.blocks}.isdisjoint(newer)
    written = [block for block in update.blocks if block.sheet == "Stamp"]
    assert len(written) == 4
    assert all(block.rows[0][0] == stamps[block.row][0] for block in written)


def test_on_a_mac_a_message_box_may_be_left_unanswered(master):
    excel = Excel(master, mac=True)
    excel.model.sheet("Desk").sheet.vba_get("Protect")
    excel.alert_answer = "silence"
    excel.execute("import united_xl.excel.handlers as handlers; handlers.check()")
    assert "could not be updated" in excel.alerts[-1]


def test_on_a_mac_a_second_click_waits_for_the_first(for_excel, tmp_path):
    excel = Excel(copy_of(for_excel, tmp_path), mac=True)
    excel.type("xlwings.conf", "B2", "/Users/gm/united/bin/python")
    assert excel.press("RunSession", YES).startswith("Working")
    excel.press("RunSession", YES)
    excel.press("UndoSession", YES)
    (command,) = excel.commands
    excel.execute(command)
    assert "Played season 1, session 1" in excel.message
    excel.press("CheckOrders")
    assert len(excel.commands) == 2


def test_a_filter_stays_but_hides_no_new_row(excel):
    clubs = excel.model.sheet("Clubs").sheet
    clubs.vba_set("AutoFilterMode", False)  # the model is slow to filter whole columns
    clubs.vba_get("Range", ["A1:C7"]).vba_get("AutoFilter", [2, "C"])
    assert clubs.vba_get("FilterMode")
    excel.press("RefreshMaster")
    assert (clubs.vba_get("AutoFilterMode"), clubs.vba_get("FilterMode")) == (True, False)


def test_text_stays_text(excel):
    for row, text in enumerate(TRICKY_TEXTS, 2):
        excel.type("Managers", f"C{row}", f"'{text}")
    excel.press("RefreshMaster")
    assert [row["Manager"] for row in rows(excel, "Clubs")] == TRICKY_TEXTS


def test_a_long_editorial_is_read_and_written_back_whole(excel, master):
    text = "All the news. " * 700 + "The end."
    excel.type("Editorial", "A2", text)
    assert "Played season 1, session 1" in excel.press("RunSession", YES)
    assert recorded(master).last_editorial.text == text
    assert rows(excel, "Editorial")[0]["Last editorial"] == text


def test_a_long_text_stays_text_and_hides_no_error_near_it(excel):
    text = "=" + "Long. " * 5000
    book = excel.as_xlwings()
    refill(book, [Block("Managers", 1, 2, [[text, "007"]], grows=False)])
    excel.model.sheet("Managers").sheet.vba_get("Range", ["C3"]).vba_set("NumberFormat", "General")
    excel.type("Managers", "C3", "=1/0")
    managers = as_book(book).sheet("Managers").rows
    assert list(managers[1][2:4]) == [text, "007"]
    assert managers[2][2] == error("#DIV/0!")


@pytest.mark.parametrize("typed", ["plenty", "=1/0", "50%"])
def test_a_faulty_entry_is_named_and_stays(excel, master, typed):
    cell = excel.model.sheet("Settings").sheet.vba_get("Range", ["C4"])
    assert excel.model.sheet("Settings").value("B4") == "coach_vp"
    cell.vba_set("NumberFormat", "General")
    excel.type("Settings", "C4", typed)
    before = cell.vba_get("Formula")
    assert "sheet Settings, cell C4" in excel.press("RunSession", YES)
    assert cell.vba_get("Formula") == before
    assert recorded(master).session == 1


def test_check_keeps_all_that_the_gm_wrote(excel, master):
    excel.type("Tables", "B2", "my note")
    excel.type("Findings", "A2", "ring him")
    assert (
        "is kept in archive/season-01/session-01/master-season-01-session-01.xlsm"
        in excel.press("CheckOrders")
    )
    assert excel.model.sheet("Tables").value("B2") == "my note"
    kept = saved_values(
        master.parent / "archive/season-01/session-01/master-season-01-session-01.xlsm"
    )
    assert kept["Findings"]["A2"] == "ring him"

    assert "is kept" not in excel.press("CheckOrders")
    excel.press("RefreshMaster")
    (edited,) = (row["Message"] for row in rows(excel, "Findings") if "edited" in row["Message"])
    assert "The tab Tables was edited" in edited


def test_an_update_that_breaks_off_applies_no_entry_twice(excel, master):
    enter(excel, "Exceptions", exception())
    settings = excel.model.sheet("Settings").sheet
    settings.vba_get("Protect")
    assert "could not be updated" in excel.press("RunSession", YES)
    after = recorded(master)

    settings.vba_get("Unprotect")
    assert "Use Refresh first" in excel.press("RunSession", YES)
    excel.press("RefreshMaster")
    assert recorded(master) == after
    assert len(rows(excel, "Results")) == 6


def test_a_renamed_tab_is_named_and_the_rest_filled(excel):
    excel.model.sheet("Luck").sheet.vba_set("Name", "Fortune")
    assert "missing or renamed: Luck" in excel.press("RunSession", YES)
    assert len(rows(excel, "Results")) == 6


def test_a_change_of_buttons_says_how_to_get_the_other_master(excel):
    row = [row["Key"] for row in rows(excel, "Settings")].index("buttons") + 2
    excel.type("Settings", f"C{row}", "none")
    assert "another kind of master" in excel.press("RefreshMaster")


def test_a_fault_of_our_own_is_a_sentence(excel, master, monkeypatch):
    monkeypatch.setattr(jobs, "outbox", lambda folder: 1 / 0)
    message = excel.press("OpenOutbox")
    assert "fault of its own" in message
    assert "Traceback" not in message
    assert "ZeroDivisionError" in (master.parent / "archive/last-fault.txt").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows opens a folder without a program")
def test_open_outbox_hands_the_folder_to_the_file_manager(excel, master, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command))
    outbox = master.parent / "outbox/season-01/session-01"
    assert str(outbox) in excel.press("OpenOutbox")
    assert [command[1:] for command in started] == [[outbox]]


def test_a_master_outside_its_league_says_so(master, tmp_path):
    stray = shutil.copy(master, tmp_path)
    assert "There is no league in" in Excel(stray).press("RunSession", YES)


def test_on_onedrive_the_remembered_folder_serves_but_not_for_a_copy(tmp_path):
    master = small_league(tmp_path / "My league", "excel") / "master.xlsm"
    excel = Excel(master)
    excel.address = "https://example.org/My%20league%20-%20Copy/master.xlsm"
    assert "only by a web address" in excel.press("RunSession", YES)
    excel.address = "https://example.org/My%20league/master.xlsm"
    assert "Played season 1, session 1" in excel.press("RunSession", YES)


@pytest.mark.parametrize("name", ["My league", "Friends - My league"])
def test_a_sharepoint_address_that_xlwings_fails_on_leads_to_the_remembered_folder(
    tmp_path, monkeypatch, name
):
    monkeypatch.delenv("OneDriveCommercial", raising=False)
    excel = Excel(small_league(tmp_path / name, "excel") / "master.xlsm")
    excel.address = "https://example.org/sites/Friends/Shared%20Documents/My%20league/master.xlsm"
    assert "Played season 1, session 1" in excel.press("RunSession", YES)


@pytest.mark.parametrize(
    ("mac", "folder", "python", "sentence"),
    [
        (False, "League", r"C:\gone\python.exe", "is not on this computer"),
        (True, "League", r"C:\Python\python.exe", "is not on this computer"),
        (True, "League", "/Users/gm/my python/bin/python", "free of spaces"),
        (True, "$(date)", "/usr/bin/python3", "cannot work with $"),
        (False, "100%PATH%", sys.executable, "cannot work with %"),
    ],
)
def test_what_xlwings_cannot_start_is_a_sentence(
    for_excel, tmp_path, mac, folder, python, sentence
):
    excel = Excel(copy_of(for_excel, tmp_path, folder), mac=mac)
    excel.type("xlwings.conf", "B2", python)
    assert sentence in excel.press("RunSession", YES)
    assert (excel.questions, excel.commands) == ([], [])


def test_the_libreoffice_build_tells_excel_what_to_do(for_libreoffice, tmp_path):
    excel = Excel(copy_of(for_libreoffice, tmp_path))
    assert "These buttons are for LibreOffice" in excel.press("CheckOrders")


def test_a_master_that_cannot_be_saved_runs_nothing(excel):
    excel.model.workbook.is_read_only = True
    assert "open read-only" in excel.press("RunSession", YES)
    assert excel.commands == []
