"""What the Desk tells the GM."""

from dataclasses import fields, replace

import pytest

from tests.support import builders as make
from tests.support.master import Tabs, of_every_kind, view_of
from united_xl.model.correspondence.arrivals import Arrival
from united_xl.model.correspondence.post import PostView
from united_xl.model.decisions import Decisions, ManagerChange, Sacking
from united_xl.model.findings import Finding, Place
from united_xl.model.league import Applicant, Lot
from united_xl.model.notation import parse_details
from united_xl.rules.market.deals import PendingDeal
from united_xl.workbooks.master.agenda import agenda
from united_xl.workbooks.master.view import MasterView
from united_xl.workbooks.master.waiting import described_entries

ADDRESSED = [make.club(name, email="kim@example.org") for name in "ABCDEF"]
QUIET = replace(make.league(*ADDRESSED), lots=(), deadline="Friday", next_deadline="Later")


def desk(view):
    return [[value for value in row if value is not None] for row in Tabs(view).sheets["Desk"]]


def changed(**values):
    return QUIET.with_clubs([replace(QUIET.clubs[0], **values)])


def test_it_shows_the_session_and_the_orders_that_need_attention_first():
    inbox = {"B": Arrival.IN, "C": Arrival.IN, "D": Arrival.IN, "F": Arrival.FAULTY}
    rows = desk(view_of(changed(manager=""), inbox=inbox, message="Checked."))
    assert rows[2] == ["Checked."]
    assert [row[:2] for row in rows[4:9]] == [
        *(["Season", 1], ["Session", 1], ["Deadline", "Friday"], ["Next deadline", "Later"]),
        ["Orders", "3 in, 1 faulty, 1 missing"],
    ]
    assert [(row[0], row[-1]) for row in rows[11:]] == [
        *(("F", "Faulty"), ("E", "Missing"), ("B", "In"), ("C", "In"), ("D", "In")),
        ("A", "No manager"),
    ]


@pytest.mark.parametrize(
    ("sessions", "words"),
    [(2, "session 3 of 5"), (5, "close season"), (6, "still those of season 1")],
)
def test_it_says_what_is_coming(sessions, words):
    assert words in desk(MasterView(make.chronicle(sessions)))[0][1]


@pytest.mark.parametrize(
    ("league", "values", "words"),
    [
        (changed(flagged=True), {}, "Manager of A of A has too many NMRs"),
        (changed(email=""), {}, "No e-mail address for A"),
        (replace(changed(manager=""), waiting_list=(Applicant("Kim"),)), {}, "Kim is waiting"),
        (replace(QUIET, deadline=""), {}, "no deadline"),
        (replace(QUIET, next_deadline=""), {}, "next deadline"),
        (replace(QUIET, lots=(Lot(1, parse_details("DF-I-7")),)), {}, "1 player on offer"),
        (QUIET, {"deals": [PendingDeal(("A", "B"), (), True, False, ())]}, "1 deal to settle"),
        (QUIET, {"findings": [Finding("A PDF.", place=Place("a.pdf"))]}, "1 file in the inbox"),
        (QUIET, {"entry_findings": [Finding("No.", "", Place("m", "Market", "B3"))]}, "Market B3"),
    ],
)
def test_it_lists_what_needs_a_decision(league, values, words):
    (matter,) = agenda(view_of(league, **values))
    assert words in matter.text


@pytest.mark.parametrize(
    "pending",
    [
        Decisions(sackings=(Sacking("A", True),)),
        Decisions(managers=(ManagerChange("A", "Kim", "kim@example.org", takeover=True),)),
    ],
)
def test_it_warns_that_a_new_manager_needs_a_new_form(pending):
    (matter,) = agenda(view_of(QUIET, pending=pending))
    assert "changes at A, so forms already sent there stop counting" in matter.text
    assert not any(
        "stop counting" in m.text for m in agenda(view_of(changed(manager=""), pending=pending))
    )


def test_the_lots_are_no_longer_offered_for_change_once_the_forms_are_sent():
    league = replace(QUIET, lots=(Lot(1, parse_details("DF-I-7")),))
    due, sent = (PostView(has_account=True, forms_due=n) for n in (6, 0))
    assert [len(agenda(view_of(league, post=post))) for post in (due, sent)] == [1, 0]


def test_an_answered_matter_is_no_longer_asked():
    pending = Decisions(deadline="Friday", sackings=(Sacking("A", False),))
    assert agenda(view_of(replace(changed(flagged=True), deadline=""), pending=pending)) == []


@pytest.mark.parametrize("kind", [field.name for field in fields(Decisions)])
def test_every_waiting_entry_is_put_in_words(kind):
    league = make.after(2)
    entries = getattr(of_every_kind(league), kind)
    sentences = described_entries(Decisions(**{kind: entries}), league)
    is_list = isinstance(entries, tuple) and kind != "waiting_list"
    assert len(sentences) == (len(entries) if is_list else 1)


def test_waiting_entries_and_those_in_force_are_on_the_desk():
    view = view_of(replace(QUIET, excused=("B",)), pending=Decisions(deadline="Monday"))
    notices = [row[7] for row in Tabs(view).sheets["Desk"][4:] if len(row) > 7 and row[7]]
    assert notices == [
        *("Needs your decision", "•  Nothing."),
        *("Your entries, waiting for Run or Refresh", "•  Deadline: Monday."),
        *("Laid down for this session", "•  An NMR by B is excused."),
    ]
