"""The Dispute tab's two buttons, in both builds."""

import shlex
import sys

import pytest

from tests.support.desk import copy_of
from tests.support.programs.excel import YES, Excel
from tests.support.programs.libreoffice import wait_until
from united_xl.office import desktop, jobs

PAGE = "outbox/season-01/session-02/disputes/A, season 1, session 1.html"
ROLLS = "archive/season-01/session-01/NOT FOR SENDING - all rolls of A.txt"


def test_in_excel(for_excel, tmp_path, monkeypatch):
    master, opened = copy_of(for_excel, tmp_path), []
    monkeypatch.setattr(desktop, "show", opened.append)
    excel = Excel(master)
    assert "Choose one club" in excel.press("DisputePage")
    excel.type("Dispute", "A2", "A")
    assert "No such session has been played" in excel.press("DisputePage")
    assert "edited" not in excel.press("RunSession", YES)
    excel.type("Dispute", "A2", "A")
    assert PAGE in excel.press("DisputePage")
    assert ROLLS in excel.press("AllRolls")
    assert opened == [master.parent / PAGE, master.parent / ROLLS]
    assert "must have 11" in opened[0].read_text("utf-8")


def python_that_opens_nothing(folder):
    """It finds an xdg-open that only notes the file, so no browser starts."""
    scripts = {
        "xdg-open": 'printf %s "$1" > "${0%/*}/opened"',
        "python": f'PATH="${{0%/*}}:$PATH" exec {shlex.quote(sys.executable)} "$@"',
    }
    for name, text in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o755)
    return str(folder / "python")


@pytest.mark.libreoffice
@pytest.mark.screen
def test_with_a_real_mouse_and_again_after_libreoffice_has_saved(desk, for_libreoffice, tmp_path):
    master = copy_of(for_libreoffice, tmp_path)
    jobs.run(master.parent)
    for caption, file in (("Manager's page", PAGE), ("All rolls", ROLLS)):
        with desk.open(master) as book:
            book.set("xlwings.conf!B2", python_that_opens_nothing(tmp_path))
            book.select("Dispute!A2")
            desk.start_typing("A")  # and no Enter
            desk.click(caption)
            wait_until(lambda file=file, book=book: file in book.get("desk_message"), file)
            wait_until(lambda book=book: book.selection().startswith("Desk"), "the Desk shows")
            assert (tmp_path / "opened").read_text() == str(master.parent / file)
            book.select("Dispute!A2")
            book.save()
