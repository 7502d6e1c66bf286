"""A division added and dropped from the master, with all that is written afterwards."""

import email
import email.policy
from dataclasses import replace

import openpyxl
import pytest

from tests.support.builders import after
from tests.support.gm import GM
from tests.support.league_books import read_back
from united_xl.model.decisions import Decisions, Rename
from united_xl.model.division_plan import Resize
from united_xl.office.founding import found
from united_xl.rules.season.standings import ranking
from united_xl.workbooks.league import write_league


@pytest.fixture
def closing(tmp_path):
    """Two divisions of six, before the close season."""
    league = after(5)
    found(tmp_path, replace(league, settings=league.settings.changed({"buttons": "none"})))
    return GM(tmp_path)


def types(gm, **cells):
    def change(book):
        for cell, value in cells.items():
            book["Divisions"][cell] = value

    gm.edits(change)


def text_of(path):
    mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
    return " ".join(mail.get_body(["plain"]).get_content().split())


def ledger(gm, club):
    """Each account's last balance."""
    rows = openpyxl.load_workbook(gm.master)["Ledger"].iter_rows(min_row=2, values_only=True)
    return {row[1]: row[5] for row in rows if row[0] == club}


def test_one_cell_adds_a_division(closing):
    gm, before = closing, closing.league
    types(gm, A2=Resize.ADD.value, D4="Phoenix", E4="Dirk", F4="dirk@example.org")
    gm.does("run", "--force")
    league = gm.league
    assert (league.divisions, gm.entries) == (3, Decisions())
    levels = sum(player.level for player in league.club("Phoenix").players)
    opened = {"Kfl": 750, "VP": 1.5, "GPP": 30, "Levels": levels, "Players": 11}
    assert ledger(gm, "Phoenix") == opened
    welcome = text_of(gm.outbox / "mail/Phoenix.eml")
    assert "Phoenix start season 2 in Division 3" in welcome
    assert "starting team of your own" in welcome
    zine = (gm.outbox / "public/zine.html").read_text(encoding="utf-8")
    assert "Division 3, new in season 2" in zine
    assert "A new club, in Division 3." in zine
    assert read_back(write_league(league)).league == league
    gm.does("undo")
    assert (gm.league, gm.entries.divisions.plan.change) == (before, Resize.ADD)
    gm.does("run", "--force")
    assert gm.league == league
    gm.types(renames=(Rename("Phoenix", "Ashes"),))
    gm.does("refresh")
    assert ledger(gm, "Ashes")["Kfl"] == 750
    gm.does("verify")


def test_one_cell_drops_it(closing):
    gm, before = closing, closing.league
    last, champion = ranking(before)[-1], ranking(before)[0]
    types(gm, A2="drop")
    assert "who leaves the league, so the forms of" in " ".join(gm.does("refresh").out.split())
    assert "and are out of the league for season 2" in text_of(gm.outbox / f"mail/{last}.eml")
    gm.does("run", "--force")
    league = gm.league
    assert (len(league.clubs), gm.entries) == (6, Decisions())
    assert set(ledger(gm, last).values()) == {0}
    farewell = text_of(gm.outbox / f"farewells/{last}.eml")
    assert "The bottom division is dropped" in farewell
    assert "at the head of the waiting list" in farewell
    assert len(list((gm.outbox / "clubs").iterdir())) == 6
    assert (gm.outbox / "public/zine.html").read_text(encoding="utf-8").count("Has left the") == 6
    assert read_back(write_league(league)).league == league
    gm.types(renames=(Rename(champion, "Phoenix", override=True),))
    gm.does("refresh")
    assert "You are champions of Division 1" in text_of(gm.outbox / "mail/Phoenix.eml")
    gm.does("run", "--force")
    gm.does("verify")


def test_a_plan_is_shown_with_its_names_and_one_cell_takes_it_back(closing):
    types(closing, A2=Resize.ADD.value)
    closing.does("refresh")
    names = [row[3].value for row in openpyxl.load_workbook(closing.master)["Divisions"]["A2:D7"]]
    assert names == [club.name for club in closing.league.division_plan.clubs]
    assert closing.entries == Decisions()
    types(closing, A2=None)
    closing.does("refresh")
    assert closing.league.division_plan is None


@pytest.mark.parametrize(
    ("cells", "cell", "words"),
    [
        ({"D3": "Phoenix"}, "D3", "needs 'Add a division'"),
        ({"A2": "Yes"}, "A2", "should be Add a division"),
        ({"A2": "Add", "A3": "Drop"}, "A3", "only once"),
        ({"A2": "Add", "D2": "One", "D3": "one"}, "D3", "one"),
        ({"A2": "Add", "F2": "a@example.org"}, "E2", "needs its Manager"),
        ({"A2": "Drop", "C2": "1:6>2, 2:1>1"}, "C2", "outside 1 divisions"),
    ],
)
def test_a_slip_is_named_by_its_cell(closing, cells, cell, words):
    types(closing, **cells)
    refusal = closing.is_refused("refresh")
    assert cell in refusal
    assert words in " ".join(refusal.split())
