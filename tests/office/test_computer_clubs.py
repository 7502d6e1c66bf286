"""Clubs that the computer manages, through the real commands."""

from dataclasses import replace

import openpyxl
import pytest

from tests.support.gm import GM, command, form, small_league
from united_xl.demo.managers import all_orders
from united_xl.model.events import Announcement, Nmr, ScoutReport
from united_xl.model.orders import Orders
from united_xl.office.founding import found
from united_xl.strategy.manager.orders import computer_orders
from united_xl.workbooks.league.write import write_league

PERSON, VACANT, COMPUTER = (club.name for club in small_league().clubs[:3])
COMPUTERS = [club.name for club in small_league().clubs[2:]]


@pytest.fixture(scope="module")
def founded(tmp_path_factory):
    league = small_league()
    others = (replace(c, manager="", email="", computer=c.name != VACANT) for c in league.clubs[1:])
    root = tmp_path_factory.mktemp("computers") / "league"
    found(root, league.with_clubs(others))
    return GM(root)


@pytest.fixture
def gm(founded, tmp_path):
    return founded.copy(tmp_path / "league")


def sends(gm, name, orders=None):
    league = gm.league
    (gm.inbox / f"{name}.xlsx").write_bytes(form(league, league.club(name), orders or Orders()))


def tab(gm, name):
    headings, *rows = openpyxl.load_workbook(gm.master)[name].iter_rows(values_only=True)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def types(gm, club, **values):
    def change(book):
        headings, *rows = book["Managers"].iter_rows()
        row = next(row for row in rows if row[1].value == club)
        for heading, value in values.items():
            row[[cell.value for cell in headings].index(heading)].value = value

    gm.edits(change)


def test_their_orders_are_stored_so_verify_holds_and_a_second_run_is_the_same(gm):
    sends(gm, PERSON)
    assert "the computer manages 4 clubs" in gm.does("run").out
    played, chapter = gm.league, gm.chronicle.last_played
    assert chapter.orders.keys() == {PERSON, *COMPUTERS}
    assert all(len(chapter.orders[club].lineups) == 2 for club in COMPUTERS)
    assert chapter.each(Nmr) == []
    gm.does("verify")
    gm.does("undo")
    gm.does("run")
    assert (gm.league, gm.chronicle.last_played.orders) == (played, chapter.orders)


def test_they_are_given_their_scouts_reports_from_the_record(gm):
    gm.does("run", "--force")
    before, reports = gm.league, gm.chronicle.last_played.each(ScoutReport)
    gm.does("run", "--force")
    given = gm.chronicle.last_played.orders
    assert (
        given == computer_orders(before, COMPUTERS, reports) != computer_orders(before, COMPUTERS)
    )


def test_they_are_shown_but_not_missed_mailed_or_counted(gm):
    status = gm.does("status").out
    assert "1 missing; the computer manages 4 clubs" in status
    assert f"Computer (4): {', '.join(COMPUTERS)}" in status
    assert f"No manager (1): {VACANT}" in status
    assert "1 of 1 manager sent no orders" in gm.is_refused("run")
    assert len(list((gm.outbox / "mail").iterdir())) == 1
    assert {r["Club"] for r in tab(gm, "Orders") if r["Status"] == "Counts"} == {*COMPUTERS}
    assert {r["Club"] for r in tab(gm, "Managers") if r["Computer"] == "Yes"} == {*COMPUTERS}
    desk = [
        row[2:6] for row in openpyxl.load_workbook(gm.master)["Desk"].iter_rows(values_only=True)
    ]
    assert (COMPUTER, "Computer", 1, "Computer") in desk
    zine = (gm.outbox / "public/zine.html").read_text(encoding="utf-8")
    assert f"Looking for a manager: {VACANT}." in zine
    assert zine.count("Div. 1, Computer") == 4


def test_a_form_for_one_is_held_and_counts_only_if_the_gm_accepts_it(gm):
    sends(gm, PERSON)
    own = all_orders(small_league())[COMPUTER]
    sends(gm, COMPUTER, replace(own, deals=()))
    assert f"{COMPUTER}, which the computer manages." in gm("check").out
    assert f"{COMPUTER}.xlsx is held" in gm.does("run").out
    assert gm.chronicle.last_played.orders[COMPUTER].lineups != own.lineups
    gm.does("undo")

    def accept(book):
        next(row for row in book["Orders"].iter_rows() if row[3].value == "Held")[5].value = "Yes"

    gm.edits(accept)
    gm.does("run")
    played = gm.chronicle.last_played.orders[COMPUTER].lineups
    assert [set(x.picks) for x in played.values()] == [set(x.picks) for x in own.lineups.values()]
    assert gm.league.club(COMPUTER).computer


@pytest.mark.parametrize("mark", [None, "Yes"])
def test_a_person_takes_one_over_with_or_without_clearing_the_mark(gm, mark):
    sends(gm, COMPUTER)
    types(gm, COMPUTER, Manager="Kim", Email="kim@example.org", Computer=mark)
    gm.does("run", "--force")
    club, chapter = gm.league.club(COMPUTER), gm.chronicle.last_played
    assert (club.manager, club.computer) == ("Kim", False)
    assert chapter.orders[COMPUTER].lineups == {}
    assert f"Kim takes over {COMPUTER}." in [news.text for news in chapter.each(Announcement)]


def test_the_gm_gives_clubs_to_the_computer_and_takes_one_away(gm):
    key = gm.league.club(PERSON).key
    types(gm, PERSON, Computer="Yes")
    types(gm, VACANT, Computer="Yes")
    types(gm, COMPUTER, Computer="No")
    gm.does("run")
    league = gm.league
    assert {club.name for club in league.clubs if not club.computer} == {COMPUTER}
    assert COMPUTER not in gm.chronicle.last_played.orders
    assert not any(club.manager or club.email for club in league.clubs)
    assert league.club(PERSON).key != key
    gm.does("verify")


def test_a_new_manager_and_the_computer_together_are_a_fault(gm):
    types(gm, VACANT, Manager="Kim", Computer="Yes")
    assert "a manager or the computer, but not both" in gm.is_refused("refresh")


def test_a_master_without_the_column_changes_nothing_and_can_still_hand_a_club_over(gm):
    gm.edits(lambda book: book["Managers"].delete_cols(10))
    assert not gm.entries
    types(gm, COMPUTER, Manager="Kim")
    gm.does("refresh")
    assert [club.name for club in gm.league.clubs if club.computer] == COMPUTERS[1:]


def test_the_league_workbooks_mark_goes_before_a_managers_name(tmp_path):
    league, source = small_league(), tmp_path / "league.xlsx"
    source.write_bytes(
        write_league(league.with_clubs([replace(league.club(COMPUTER), computer=True)]))
    )
    answer = command("new", tmp_path / "league", "--from", source)
    assert f"the computer manages {COMPUTER}, so Manager and Email are not used" in answer.out
    club = GM(tmp_path / "league").league.club(COMPUTER)
    assert (club.computer, club.manager, club.email) == (True, "", "")


@pytest.mark.parametrize("sessions", [0, 1])
def test_the_demo_leaves_clubs_to_people_and_tells_them_where_to_begin(tmp_path, sessions):
    more = ["--sessions", sessions] if sessions else []
    answer = command("demo", tmp_path / "demo", "--humans", 2, "--divisions", 1, "--seed", 1, *more)
    gm = GM(tmp_path / "demo")
    people = [club for club in gm.league.clubs if not club.computer]
    assert [(club.manager, club.nmrs) for club in people] == [("Manager 1", 0), ("Manager 2", 0)]
    assert gm.league.session == 1 + sessions
    assert not list(gm.inbox.glob("*.xls*"))
    named = [path for path in (gm.outbox / "clubs").iterdir() if str(path) in answer.out]
    assert len(named) == 2
    assert command("advise", named[0]).status == 0


def test_the_demo_refuses_more_people_than_clubs(tmp_path):
    answer = command("demo", tmp_path / "demo", "--humans", 13, "--divisions", 1)
    assert (answer.status, (tmp_path / "demo").exists()) == (2, False)
    assert "12 clubs are too few for 13 people" in answer.err
