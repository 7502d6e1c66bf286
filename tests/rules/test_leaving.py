"""A manager who leaves after the coming session, and who gets his club (§7.2)."""

from dataclasses import replace

import pytest

from tests.support.builders import alphabet_wins, club, league, lineup, with_scores
from united_xl.model import decisions as d
from united_xl.model.events import Announcement, HandedOver, Match, Nmr
from united_xl.model.findings import Refusal
from united_xl.model.league import Applicant, Excused
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.rules.decide import decide
from united_xl.rules.gm.managers import successors
from united_xl.rules.session import play_session

FIRST, SECOND = Applicant("First", "first@example.org"), Applicant("Second")
ORDERS = {"A": Orders(lineups={Slot.FIRST: lineup(), Slot.SECOND: lineup()})}
TAKEOVER = d.ManagerChange("A", "New", "", takeover=True)
AT_ONCE = [
    {"managers": (TAKEOVER,)},
    {"managers": (d.ManagerChange("A", "", "", computer=True),)},
    {"managers": (d.ManagerChange("A", "", ""),)},
    {"sackings": (d.Sacking("A", True),)},
]


def decided(before, **entries):
    return decide(before, d.Decisions(**entries)).league


def each(outcome, kind):
    return [event for event in outcome.events if isinstance(event, kind)]


def test_his_orders_count_and_then_the_first_in_line_has_the_club():
    staying = league(club(email="old@example.org"), waiting_list=(FIRST, SECOND))
    outcome = play_session(decided(staying, leavings=(d.Leaving("A"),)), ORDERS)
    assert each(outcome, Match) == each(play_session(staying, ORDERS), Match)
    assert "A" not in [nmr.club for nmr in each(outcome, Nmr)]
    now = outcome.league
    own = now.club("A")
    assert (own.manager, own.email, own.last_lineup) == (FIRST.name, FIRST.email, {})
    assert own.key != staying.club("A").key
    assert (now.waiting_list, now.leaving) == ((SECOND,), ())
    assert Announcement("Manager of A leaves A. First takes over A.", "7.2") in outcome.events
    assert each(outcome, HandedOver) == [
        HandedOver("A", "Manager of A", "old@example.org", after_session=True, farewell=True)
    ]


@pytest.mark.parametrize("waiting", [(), (FIRST,)])
def test_nothing_of_his_passes_on_not_even_a_flag_from_his_last_session(waiting):
    own = club(nmrs=1, nmrs_in_a_row=1, email="old@example.org", shows_address=True)
    own = own.with_players(replace(own.players[0], asking=100))
    later = (Excused("A", 1, 2), Excused("A", 1, 3))
    before = league(own, waiting_list=waiting, excused_later=later)
    assert play_session(before, {}).league.club("A").flagged
    now = play_session(replace(before, leaving=("A",)), {}).league
    new = now.club("A")
    assert (new.nmrs, new.nmrs_in_a_row, new.flagged, new.shows_address) == (0, 0, False, False)
    assert (now.transfer_list, now.excused_later) == ((), ())
    assert (new.manager, now.excused) == (("First", ("A",)) if waiting else ("", ()))


def test_several_go_by_division_as_it_was_before_the_close_season():
    before = league(divisions=2, session=6, leaving=("H", "G", "F"), waiting_list=(FIRST, SECOND))
    now = play_session(with_scores(before, alphabet_wins), {}).league
    assert (now.club("F").division, now.club("G").division) == (2, 1)
    assert [now.club(name).manager for name in "FGH"] == ["First", "Second", ""]


def test_who_waits_for_one_club_gets_that_and_no_other():
    choosy = replace(SECOND, waits_for="B")
    for waiting in ((choosy, FIRST), (FIRST, choosy)):
        before = league(waiting_list=waiting, leaving=("A", "B"))
        assert [heir for _, heir in successors(before)] == [FIRST, choosy]
        assert decided(before, sackings=(d.Sacking("B", True),)).club("B").manager == "Second"
        assert decided(before, sackings=(d.Sacking("C", True),)).club("C").manager == "First"


def test_a_leaver_who_waits_for_another_club_does_not_succeed_himself():
    himself = Applicant("manager of a")
    now = play_session(league(waiting_list=(himself, FIRST), leaving=("A",)), {}).league
    assert (now.club("A").manager, now.waiting_list) == ("First", (himself,))


def test_it_can_be_taken_back():
    before = league(leaving=("A", "B"))
    assert decided(before, leavings=(d.Leaving("A", leaves=False),)).leaving == ("B",)


def test_it_follows_a_rename_and_a_corrected_name():
    now = decided(
        league(),
        waiting_list=(SECOND, replace(FIRST, waits_for="A")),
        managers=(d.ManagerChange("A", "Right", ""),),
        leavings=(d.Leaving("A"),),
        renames=(d.Rename("A", "Z"),),
    )
    assert [(c.name, c.manager, heir.name) for c, heir in successors(now)] == [
        ("Z", "Right", "First")
    ]


@pytest.mark.parametrize("change", AT_ONCE)
def test_a_change_at_once_overtakes_a_notice_on_record_and_clashes_with_a_new_one(change):
    assert decided(league(leaving=("A",)), **change).leaving == ()
    with pytest.raises(Refusal) as refusal:
        decided(league(), leavings=(d.Leaving("A"),), **change)
    assert "both now and after this session" in refusal.value.findings[0].message


def test_a_club_without_a_manager_has_none_to_leave():
    with pytest.raises(Refusal) as refusal:
        decided(league(club(manager="")), leavings=(d.Leaving("A"),))
    assert refusal.value.findings[0].message == "A has no manager who could leave."
