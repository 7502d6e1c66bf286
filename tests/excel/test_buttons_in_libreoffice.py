"""The master's macros, run by LibreOffice and judged by what they leave behind."""

import shutil
from pathlib import Path

import pytest

from tests.support.desk import (
    TRICKY_TEXTS,
    copy_of,
    empty_inbox,
    exception,
    recorded,
    saved_values,
    shown_by,
    table,
)
from tests.support.programs.libreoffice import wait_until
from united_xl.office import jobs
from united_xl.workbooks.macros.project import BUTTONS

pytestmark = pytest.mark.libreoffice


@pytest.fixture
def master(for_libreoffice, tmp_path):
    return copy_of(for_libreoffice, tmp_path)


def press(book, macro):
    book.run(f"Buttons.{macro}")
    return book.get("desk_message")


def enter(book, sheet, cells):
    for cell, text in cells.items():
        book.type(f"{sheet}!{cell}", text)


def cash(book, club):
    return next(row["Cash"] for row in table(book.sheet("Clubs")) if row["Club"] == club)


def test_check_run_and_undo_take_in_an_unsaved_edit(office, master, for_libreoffice):
    with office.open(master) as book:
        enter(book, "Exceptions", exception("B", "Cash", "4321"))

        assert "5 in, 1 faulty, 0 missing" in press(book, "CheckOrders")
        (error,) = (row for row in table(book.sheet("Findings")) if row["Severity"] == "error")
        assert (error["Club"], error["Rule"]) == ("A", "2.3")
        assert error["Action"]
        assert book.get("Exceptions!D2") == "4321"
        assert recorded(master).club("B").cash == 1000

        assert "Played season 1, session 1" in press(book, "RunSession")
        assert recorded(master).session == 2
        assert len(table(book.sheet("Results"))) == 6
        assert cash(book, "B") in range(4321 + 100, 4321 + 181, 20)  # §5.1
        assert table(book.sheet("Exceptions")) == []
        assert not book.is_modified()
        assert saved_values(master)["Results"]["A7"] == 1

        assert "Took back season 1, session 1" in press(book, "UndoSession")
        assert recorded(master).session == 1
        assert table(book.sheet("Results")) == []
        assert cash(book, "B") == 1000
        assert [row["Reason"] for row in table(book.sheet("Exceptions"))] == ["Found in the sofa"]

    assert len(list((master.parent / "inbox").iterdir())) == 6
    assert not (for_libreoffice / "archive" / "season-01").exists()


def test_a_run_leaves_the_values_that_the_command_writes(office, master, tmp_path):
    twin = copy_of(master.parent, tmp_path, "twin")
    jobs.run(twin.parent)
    with office.open(master) as book:
        press(book, "CheckOrders")
        press(book, "RunSession")
    assert shown_by(master) == shown_by(twin)


def test_refresh_keeps_text_as_text_lifts_filters_and_saves_working_macros(office, master):
    with office.open(master) as book:
        for row, text in enumerate(TRICKY_TEXTS, 2):
            book.set(f"Managers!C{row}", text)
        book.call("filter", name="Clubs", column=1, text="C")
        assert book.call("is_hidden", where="Clubs!A2")
        press(book, "RefreshMaster")
        assert not book.call("is_hidden", where="Clubs!A2")
    with office.open(master) as book:
        assert [row["Manager"] for row in table(book.sheet("Clubs"))] == TRICKY_TEXTS
        assert "5 in, 1 faulty" in press(book, "CheckOrders")


def test_a_faulty_entry_is_named_and_stays(office, master):
    with office.open(master) as book:
        enter(book, "Exceptions", exception(value="plenty"))
        assert "sheet Exceptions, cell D2" in press(book, "RunSession")
        assert book.get("Exceptions!D2") == "plenty"
        assert "D2" in [row["Cell"] for row in table(book.sheet("Findings"))]
    assert recorded(master).session == 1


def test_a_script_cannot_force_a_session_without_orders(office, master):
    empty_inbox(master)
    with office.open(master, hidden=False) as book:
        assert "6 of 6 managers sent no orders" in press(book, "RunSession")
    assert recorded(master).session == 1


def test_a_script_plays_a_session_that_lacks_one_clubs_orders(office, master):
    min((master.parent / "inbox").iterdir()).unlink()
    with office.open(master) as book:
        assert "1 manager sent none" in press(book, "RunSession")


def test_a_path_never_becomes_a_command(office, for_libreoffice, tmp_path):
    master = copy_of(for_libreoffice, tmp_path, "$(mkdir x); `mkdir y` \"z' %20 #1")
    with office.open(master) as book:
        assert "5 in, 1 faulty" in press(book, "CheckOrders")
    assert (master.parent / "outbox/season-01/session-01/receipts").is_dir()


def test_an_interpreter_that_is_gone_or_broken_is_a_sentence(office, master):
    with office.open(master) as book:
        book.set("xlwings.conf!B2", str(Path("/no/such/python").resolve()))
        assert "is not on this computer" in press(book, "RunSession")
        book.set("xlwings.conf!B2", shutil.which("false"))
        assert "Python stopped without an answer" in press(book, "RunSession")
    assert recorded(master).session == 1


@pytest.mark.screen
def test_with_a_real_mouse(desk, master):
    captions = [button.caption for button in BUTTONS]

    def says(words):
        wait_until(lambda: words in book.get("desk_message"), f"the Desk says {words!r}")
        wait_until(lambda: not book.is_modified(), "the master is saved")

    with desk.open(master) as book:
        enter(book, "Exceptions", exception("B", "Cash", "4321"))
        assert list(desk.buttons()) == captions
        book.select("Desk!D7")
        desk.start_typing("Friday")  # and no Enter
        desk.click("Check orders")
        says("5 in, 1 faulty")
        assert saved_values(master)["Desk"]["D7"] == "Friday"
        assert book.get("desk_next").startswith("Next: press Refresh. The outbox is on hold")
        book.select("Tables!A1")
        book.save()

    # The next day, LibreOffice has lost the buttons, and the macros must bring them back.
    with desk.open(master) as book:
        book.select("Desk!A1")
        assert list(desk.buttons()) == captions
        row = 1 + book.cells("Desk!I1:I20").index("→ Managers")  # they have no addresses
        desk.follow(f"Desk!I{row}", leads_to="Managers!D2")
        book.select("Desk!A1")
        for refusal in ("No", "Escape"):
            desk.click_for_question("Run session")
            assert "Play season 1, session 1" in desk.answer(refusal)
        desk.click_for_question("Run session", times=2)
        desk.answer("Yes")
        says("Played season 1, session 1")
        assert cash(book, "B") > 4321
        assert (recorded(master).session, desk.dialogs()) == (2, [])

        desk.click_for_question("Run session")
        desk.answer("Yes")
        assert "6 of 6 managers sent no orders" in desk.answer("Yes")
        says("Played season 1, session 2")

        desk.click_for_question("Undo")
        assert "Take back the last session" in desk.answer("Yes")
        says("Took back season 1, session 2")
    assert recorded(master).session == 2
