"""Leavers and the waiting list, on their tabs and on the Desk."""

from dataclasses import replace

from tests.support.builders import after, club, league
from tests.support.master import Tabs, decided, view_of
from united_xl.model.decisions import Decisions, Leaving, ManagerChange, Sacking, Support
from united_xl.model.division_plan import DivisionPlan, Resize
from united_xl.model.league import Applicant
from united_xl.rules.season.standings import ranking
from united_xl.workbooks.master.agenda import agenda
from united_xl.workbooks.master.view import MasterView
from united_xl.workbooks.master.waiting import described_entries, in_force

LEAVES = "Leaves after this session"
KIM, LEE = Applicant("Kim", "kim@example.org"), Applicant("Lee", zine=False, waits_for="C")
LEAGUE = league(leaving=("A",), waiting_list=(KIM, LEE))


def matters(view):
    return " ".join(matter.text for matter in agenda(view))


def test_yes_gives_notice_and_an_emptied_cell_takes_it_back():
    tabs = Tabs(view_of(LEAGUE))
    assert tabs.entries() == Decisions()
    tabs.type("Managers", {LEAVES: None}, Club="A")
    tabs.type("Managers", {LEAVES: "yes"}, Club="B")
    assert tabs.entries() == Decisions(leavings=(Leaving("A", leaves=False), Leaving("B")))


def test_a_master_without_the_new_columns_changes_none_of_them():
    tabs = Tabs(view_of(LEAGUE))
    for sheet, width in (("Managers", 10), ("Waiting list", 2)):
        tabs.sheets[sheet] = [row[:width] for row in tabs.sheets[sheet]]
    assert tabs.entries() == Decisions()
    tabs.type("Waiting list", {"Name": "Mo"})
    assert tabs.entries() == Decisions(waiting_list=(KIM, LEE, Applicant("Mo")))


def test_a_club_to_wait_for_must_exist_unless_it_is_on_record():
    tabs = Tabs(view_of(replace(LEAGUE, waiting_list=(KIM, replace(LEE, waits_for="Dropped")))))
    assert tabs.entries() == Decisions()
    cells = tabs.type("Waiting list", {"Waits for": "Nowhere"}, Name="Kim")
    [fault] = tabs.read()[1]
    assert (fault.place.cell, "no club 'Nowhere'" in fault.message) == (cells["Waits for"], True)


def test_the_desk_says_who_will_get_the_club_and_when_an_entry_changes_that():
    assert in_force(LEAGUE) == [
        "Manager of A leaves A after this session. Kim (kim@example.org) then takes over."
    ]
    entries = Decisions(sackings=(Sacking("B", True),), leavings=(Leaving("C"),))
    assert described_entries(entries, LEAGUE)[1:] == [
        "Manager of A leaves A after this session. Nobody is waiting for the club.",
        "Manager of C leaves C after this session. Lee (no address) then takes over.",
    ]


def test_the_desk_promises_nobody_a_club_that_leaves():
    closing = replace(after(5), division_plan=DivisionPlan(Resize.DROP))
    closing = replace(closing, leaving=(ranking(closing)[-1],))
    assert in_force(closing)[0].endswith("The club goes with the dropped division.")


def test_an_entry_for_a_club_that_is_gone_is_mended_by_clearing_it():
    pending = Decisions(leavings=(Leaving("Gone"),), support=(Support("Gone", 2),))
    tabs = Tabs(view_of(LEAGUE, pending=pending))
    assert len(tabs.read()[1]) == 2
    tabs.type("Managers", {LEAVES: None}, Club="Gone")
    tabs.type("Support VP", {"Support VP": None}, Club="Gone")
    assert tabs.entries() == Decisions()


def test_a_flagged_leaver_needs_no_decision():
    flagged = league(club(flagged=True))
    assert "too many NMRs" in matters(view_of(flagged))
    assert "too many NMRs" not in matters(view_of(replace(flagged, leaving=("A",))))


def test_a_newcomer_who_is_still_on_the_waiting_list_is_pointed_out():
    takeover = ManagerChange("B", KIM.name, KIM.email, takeover=True)
    story = decided(view_of(LEAGUE).chronicle, Decisions(managers=(takeover,)))
    assert "Kim now has B" in matters(MasterView(story))
    assert "Kim now has B" not in matters(MasterView(story, pending=Decisions(waiting_list=(LEE,))))
