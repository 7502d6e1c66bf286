"""The next step in each state of a session's cycle."""

from dataclasses import replace

import pytest

from tests.support import builders as make
from tests.support.master import view_of
from united_xl.model.correspondence.arrivals import Arrival, Listed, Status
from united_xl.model.correspondence.post import PostView
from united_xl.model.findings import Finding, Place
from united_xl.workbooks.master.next_step import Means, next_step

LEAGUE = replace(make.league(), deadline="2027-01-08 20:00", next_deadline="Later")
UNDATED = replace(LEAGUE, deadline="")
SENT = PostView(has_account=True)
FORMS_DUE, RECEIPT_DUE = replace(SENT, due=6, forms_due=6), replace(SENT, due=1)
SOME = dict.fromkeys("AB", Arrival.IN)
ALL = dict.fromkeys("ABCDEF", Arrival.IN)
FAULT = Finding("No.", place=Place("master.xlsm", "Market", "B3"))
HELD = {
    "listed": [
        Listed("A", "a.xlsx", "", Status.COUNTS),
        Listed("B", "b.xlsx", "", Status.HELD, question="B is late."),
    ],
    "undecided": ["B is late."],
}
PASSED = {"deadline_has_passed": True}

# fmt: off
STATES = [
    (LEAGUE, {"entry_findings": [FAULT], "outbox_is_held": True},
     "mend the faulty entry on Market B3, and press Check orders", "Market B3"),
    (LEAGUE, {"entry_findings": [FAULT, FAULT]}, "mend 2 faulty entries", "Market B3"),
    (LEAGUE, {"has_entries_behind": True, "is_taken_back": True}, "press Refresh", ""),
    (UNDATED, {}, "type this session's deadline", "Desk D7"),
    (UNDATED, {"post": FORMS_DUE}, "type this session's deadline", "Desk D7"),
    (UNDATED, {"post": SENT}, "wait for the orders of 6 clubs. As they come", "Orders"),
    (LEAGUE, {"post": FORMS_DUE, "outbox_is_held": True}, "press Refresh. The outbox", ""),
    (LEAGUE, {}, "send the drafts in the outbox, or set up mail", ""),
    (LEAGUE, {"inbox": SOME, "forms_are_new": True}, "send the drafts", ""),
    (LEAGUE, {"post": FORMS_DUE}, "press Send mail. At the last check, 6 messages", "Mail"),
    (LEAGUE, {"post": RECEIPT_DUE, "inbox": ALL}, "Send mail. At the last check, 1 m", "Mail"),
    (LEAGUE, {"post": SENT, "inbox": SOME},
     "4 clubs until Friday 8 January 2027, 20:00. As they come, press Fetch mail", "Orders"),
    (LEAGUE, {"inbox": SOME}, "Save them in the inbox, and press Check orders", "Orders"),
    (LEAGUE, {"inbox": SOME, **HELD, **PASSED}, "decide on 1 set of orders", "Orders F3"),
    (LEAGUE, {"inbox": ALL | {"A": Arrival.FAULTY}}, "1 faulty. Wait for corrections", "Findings"),
    (LEAGUE, {"inbox": ALL}, "all orders are in, so press Run session.", "Orders"),
    (replace(LEAGUE, next_deadline=""), {"inbox": ALL}, "Type the next deadline", "Desk D8"),
    (LEAGUE, {"post": RECEIPT_DUE, "inbox": SOME, "outbox_is_held": True, **PASSED},
     "has passed, so press Fetch mail, then Run session", "Orders"),
    (LEAGUE, {"post": SENT, **PASSED}, "press Fetch mail, or type a later one", "Desk D7"),
    (LEAGUE, {"inbox": SOME, "forms_are_new": True, **PASSED}, "type a later one", "Desk D7"),
    (LEAGUE, {"inbox": SOME, "is_taken_back": True, "outbox_is_held": True},
     "take this session back, and press Run session", "Orders"),
    (LEAGUE.with_clubs([replace(club, manager="") for club in LEAGUE.clubs]), {},
     "press Run session", "Orders"),
]
# fmt: on


@pytest.mark.parametrize(("league", "values", "words", "place"), STATES)
def test_each_state_has_its_step(league, values, words, place):
    step = next_step(view_of(league, **values), Means.BUTTONS)
    assert words in step.text
    assert f"{step.tab} {step.cell}".strip() == place


@pytest.mark.parametrize(("league", "values"), [state[:2] for state in STATES])
def test_without_buttons_no_step_asks_for_one(league, values):
    view = view_of(league, **values)
    menu, commands = (next_step(view, means).text for means in (Means.MENU, Means.COMMANDS))
    assert "in the Start menu" in menu
    assert "use '" in commands
    assert "press" not in menu + commands


def test_the_close_season_begins_with_support_and_ends_in_a_new_season():
    league = make.league(divisions=2, session=6, deadline="Friday", next_deadline="Later")
    assert next_step(view_of(league, post=FORMS_DUE), Means.BUTTONS).tab == "Support VP"
    every = {club.name: Arrival.IN for club in league.clubs}
    assert "starts season 2" in next_step(view_of(league, inbox=every), Means.BUTTONS).text
