"""Everything that came gets one status and reason, and its club is told what it may know."""

from dataclasses import replace
from functools import cache

import pytest

from tests.support.gm import form
from tests.support.inbox import CLUB, LEAGUE, RIVAL, Inbox, mail
from united_xl.mail.outgoing import OWN_HEADER
from united_xl.model.correspondence.arrivals import LONGEST_MESSAGE
from united_xl.model.notation import parse_details
from united_xl.model.orders import Bid, Named, Orders
from united_xl.office.inbox.forms import mark_of

STRANGER = "stranger@example.org"


@cache
def naming(kicker, **said):
    return form(LEAGUE, CLUB, Orders(kickers=(Named(CLUB.names[kicker]),)), **said)


@cache
def untouched():
    return form(LEAGUE, CLUB)


@pytest.fixture
def inbox(tmp_path):
    return Inbox(tmp_path)


def test_each_thing_that_came_has_one_row_and_all_but_what_counts_a_reason(inbox):
    files = {
        "new.xlsx": (naming(1, revision=2), "Counts"),
        "old.xlsx": (naming(2), "Replaced"),
        "same.xlsx": (naming(1), "Replaced"),
        "holiday.xlsx": (naming(1, session=4), "Kept"),
        "past.xlsx": (naming(1, session=0), "Not used"),
        "forged.xlsx": (naming(3, key="K-1"), "Not used"),
        "photo.pdf": (b"%PDF-1.7", "Not used"),
        "empty.eml": (mail(), "Not used"),
    }
    for name, (data, _) in files.items():
        inbox.drop(name, data)
    rows = inbox.seen.listed
    assert sorted((r.file, r.status) for r in rows) == sorted((n, v[1]) for n, v in files.items())
    assert [row.file for row in rows if not row.reason] == ["new.xlsx"]
    assert inbox.seen.undecided == []


@pytest.mark.parametrize("said", [{}, {"key": ""}])
def test_an_untouched_form_replaces_nothing(inbox, said):
    inbox.drop("filled.eml", mail(naming(1, **said)))
    inbox.drop("question.eml", mail(untouched(), "When is it?", Date="2 Jan 2027 10:00 +0000"))
    assert inbox.statuses == {"filled.eml": "Counts", "question.eml": "Not used"}
    assert "unchanged" in inbox.told()


def test_alone_it_counts(inbox):
    inbox.drop("a.xlsx", untouched())
    assert inbox.seen.inbox.orders[CLUB.name].untouched
    assert "unchanged" in inbox.row("a.xlsx").reason
    assert [finding.severity for finding in inbox.seen.on_files] == ["warning"]


@pytest.mark.parametrize(
    ("said", "words"),
    [({"session": 4}, "Kept for session 4."), ({"season": 2}, "Kept for season 2, session 1.")],
)
def test_a_form_for_a_later_session_is_kept_and_no_error(inbox, said, words):
    inbox.drop("a.xlsx", naming(1, **said))
    assert (inbox.statuses, inbox.seen.inbox.orders) == ({"a.xlsx": "Kept"}, {})
    assert words in inbox.told()
    assert not any(finding.is_error for finding in inbox.seen.findings)


def test_orders_from_before_the_last_session_give_way_to_any_that_came_after(inbox):
    inbox.drop("holiday.xlsx", naming(1, revision=5))
    inbox.early = [mark_of(naming(1, revision=5))]
    assert inbox.seen.inbox.orders[CLUB.name].lots_shown == ()
    inbox.drop("back.xlsx", naming(2))
    assert inbox.statuses == {"back.xlsx": "Counts", "holiday.xlsx": "Replaced"}
    assert inbox.seen.inbox.orders[CLUB.name].lots_shown


def test_fetched_mail_counts_up_to_the_cutoff_and_is_held_after_it(inbox):
    inbox.fetch("a.eml", mail(naming(1)), 0)
    inbox.fetch("b.eml", mail(naming(2, revision=2)), 1)
    assert inbox.statuses == {"a.eml": "Counts", "b.eml": "Held"}
    assert inbox.row("b.eml").arrived == "2027-01-08 20:01"
    assert "after the deadline, at 2027-01-08 20:01" in inbox.told()
    [matter] = inbox.seen.undecided
    assert CLUB.name in matter
    assert "b.eml" in matter


def test_what_the_gm_drops_in_himself_is_never_late(inbox):
    inbox.fetch("other.eml", mail(text="Hello"), -5)
    inbox.drop("a.eml", mail(naming(1), Date="1 Jan 2030 10:00 +0000"))
    assert inbox.statuses["a.eml"] == "Counts"


def test_of_fetched_mail_the_last_to_arrive_counts_whatever_its_date(inbox):
    inbox.fetch("a.eml", mail(naming(1), Date="1 Jan 2030 10:00 +0000"), -9)
    inbox.fetch("b.eml", mail(naming(2), Date="1 Jan 2020 10:00 +0000"), -8)
    assert inbox.statuses == {"a.eml": "Replaced", "b.eml": "Counts"}


@pytest.mark.parametrize(("key", "session"), [("", 1), ("", 2), ("K-1", 1)])
def test_fetched_orders_without_the_key_are_held_and_their_club_is_told(inbox, key, session):
    inbox.fetch("telltale.eml", mail(naming(1, key=key, session=session), sender=STRANGER), -5)
    assert (inbox.statuses, inbox.seen.inbox.orders) == ({"telltale.eml": "Held"}, {})
    assert "held" in inbox.told()
    assert "telltale" not in inbox.told()
    assert len(inbox.seen.undecided) == 1


@pytest.mark.parametrize("late", [untouched, lambda: naming(1)])
def test_a_late_copy_or_unchanged_form_leaves_nothing_to_decide(inbox, late):
    inbox.fetch("a.eml", mail(naming(1)), -5)
    inbox.fetch("b.eml", mail(late(), "Did it arrive?"), 5)
    assert (inbox.statuses["a.eml"], inbox.seen.undecided) == ("Counts", [])


def test_a_mail_that_was_too_large_is_named_to_its_club(inbox):
    inbox.fetch("a.eml", mail(), -5, "The e-mail is too large.")
    assert inbox.statuses == {"a.eml": "Not used"}
    assert "too large" in inbox.told()


@pytest.mark.parametrize(
    "headers",
    [{"Auto-Submitted": "auto-replied"}, {"From": "postmaster@example.org"}, {OWN_HEADER: "1"}],
)
def test_machine_mail_is_listed_but_is_no_orders_no_message_and_not_answered(inbox, headers):
    inbox.drop("a.eml", mail(naming(1), f"Away. {CLUB.key}", **headers))
    seen = inbox.seen
    assert inbox.statuses == {"a.eml": "Not used"}
    assert (seen.inbox.orders, seen.by_club, seen.messages) == ({}, {}, [])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: mail(), "no workbook attached"),
        (lambda: mail(b"%PDF-1.7"), "a.eml/o.xlsx"),
        (lambda: mail(b"PK\x03\x04 cut off"), "a.eml/o.xlsx"),
        (lambda: mail(naming(1, key="K-1")), "key on this form is not"),
        (lambda: naming(1, session=0), "for season 1, session 0"),
    ],
)
def test_a_club_whose_only_file_cannot_be_used_is_told_why(inbox, data, words):
    inbox.drop("a.eml", data())
    assert list(inbox.seen.by_club) == [CLUB.name]
    assert words in inbox.told()


def test_a_mail_is_the_clubs_whose_key_it_holds_or_else_whose_address_sent_it(inbox):
    inbox.drop("a.eml", mail(naming(1), "By form", RIVAL.email))
    inbox.drop("b.eml", mail(None, f"By text\n\n> {CLUB.key.lower()}", RIVAL.email))
    inbox.drop("c.eml", mail(None, "By address\n-- \nMy signature", RIVAL.email.upper()))
    inbox.drop("d.eml", mail(None, "By nobody", STRANGER))
    assert {message.text: message.club for message in inbox.seen.messages} == {
        "By form": CLUB.name,
        "By text": CLUB.name,
        "By address": RIVAL.name,
        "By nobody": None,
    }


def test_an_address_that_two_clubs_share_tells_neither(inbox):
    inbox.league = LEAGUE.with_clubs([replace(RIVAL, email=CLUB.email)])
    inbox.drop("a.eml", mail(b"%PDF-1.7"))
    assert (inbox.statuses, inbox.seen.by_club) == ({"a.eml": "Not used"}, {})


def test_a_mail_with_nothing_but_a_subject_is_a_message(inbox):
    inbox.drop("a.eml", mail(Subject="Away this week"))
    inbox.drop("b.eml", mail(naming(1)))
    assert [message.text for message in inbox.seen.messages] == ["Subject: Away this week"]


def test_a_long_message_says_that_it_is_cut(inbox):
    inbox.drop("a.eml", mail(text="x" * LONGEST_MESSAGE))
    inbox.drop("b.eml", mail(text="y" * (LONGEST_MESSAGE + 1)))
    whole, cut = (message.text for message in inbox.seen.messages)
    assert whole == "x" * LONGEST_MESSAGE
    assert "Cut at 2,000 of its 2,001 characters" in cut


NOT_COUNTING = {
    "late": lambda inbox: inbox.fetch("b", mail(naming(2)), 5),
    "keyless": lambda inbox: inbox.fetch("b", mail(naming(2, key="")), -5),
    "wrong key": lambda inbox: inbox.drop("b", naming(2, key="K-1")),
    "past session": lambda inbox: inbox.drop("b", naming(2, session=0)),
    "later session": lambda inbox: inbox.drop("b", naming(2, session=2)),
    "clashing": lambda inbox: inbox.drop("b", naming(2, revision=2)),
    "replaced": lambda inbox: inbox.drop("b", naming(2)),
}


@pytest.mark.parametrize("kind", NOT_COUNTING)
def test_the_gm_can_accept_any_set_that_would_not_count(inbox, kind):
    inbox.drop("a", naming(1, revision=2))
    NOT_COUNTING[kind](inbox)
    assert inbox.statuses["b"] != "Counts"
    inbox.answer("b")
    assert inbox.statuses == {"a": "Replaced", "b": "Counts"}
    assert inbox.seen.inbox.orders[CLUB.name].kickers == (Named(CLUB.names[2]),)
    assert (inbox.seen.undecided, inbox.seen.inbox.clashes) == ([], [])


def test_an_acceptance_goes_with_the_content_and_not_the_name(inbox):
    inbox.drop("a", naming(1, key="K-1"))
    inbox.answer("a")
    inbox.drop("a", naming(2, key="K-1"))
    inbox.drop("moved", naming(1, key="K-1"))
    assert inbox.statuses == {"a": "Not used", "moved": "Counts"}


def test_good_orders_that_come_after_an_acceptance_count_and_the_gm_is_asked(inbox):
    inbox.drop("a", naming(1, key="K-1"))
    inbox.answer("a")
    inbox.drop("unchanged", untouched())
    assert inbox.statuses["a"] == "Counts"
    inbox.drop("b", naming(2))
    assert inbox.statuses == {"a": "Replaced", "b": "Counts", "unchanged": "Not used"}
    assert "newer orders have replaced it" in inbox.seen.undecided[0]
    inbox.answer("a")
    assert (inbox.statuses["a"], inbox.seen.undecided) == ("Counts", [])


def test_a_keyless_form_overtakes_no_accepted_one_that_has_the_key(inbox):
    inbox.fetch("a", mail(naming(1)), 5)
    inbox.answer("a")
    inbox.drop("b", naming(2, key=""))
    assert inbox.statuses["a"] == "Counts"


def test_a_yes_or_a_no_settles_a_keyless_form(inbox):
    inbox.drop("a", naming(1, key=""))
    assert len(inbox.seen.undecided) == 1
    for accepted, status in ((True, "Counts"), (False, "Not used")):
        inbox.answer("a", accepted)
        assert (inbox.statuses, inbox.seen.undecided) == ({"a": status}, [])


@pytest.mark.parametrize(("old", "new"), [("a.xlsx", "b.xlsx"), ("b.xlsx", "a.xlsx")])
def test_of_the_same_bid_on_two_forms_that_for_todays_lots_counts(inbox, old, new):
    bid = Orders(bids=(Bid(LEAGUE.lots[0].number, 1, "Bought"),))
    inbox.league = replace(LEAGUE, lots=(replace(LEAGUE.lots[0], offer=parse_details("GK-V-2")),))
    inbox.drop(old, form(LEAGUE, CLUB, bid))
    inbox.drop(new, form(inbox.league, CLUB, bid))
    assert inbox.statuses == {old: "Replaced", new: "Counts"}


def test_a_clubs_only_form_counts_with_revision_1_1_and_its_receipt_warns(inbox):
    inbox.drop("a.xlsx", naming(1, revision=1.1))
    assert inbox.statuses == {"a.xlsx": "Counts"}
    assert "It is taken to be 1." in " ".join(inbox.seen.receipts[CLUB.name].split())


def test_a_mail_with_only_a_link_in_a_mailbox_is_reported_to_the_gm_and_its_club(inbox):
    mails = (
        mail(form(LEAGUE, RIVAL, revision=2), sender=RIVAL.email),
        mail(text="https://example.org/a"),
    )
    inbox.drop("box", b"\n".join(b"From \n" + each for each in mails))
    seen = inbox.seen
    assert list(seen.inbox.counted) == [RIVAL.name]
    [finding] = seen.on_files
    assert "e-mail 2" in finding.place.file
    assert finding.message in inbox.told()
    assert [message.text for message in seen.messages] == ["https://example.org/a"]


def test_the_zine_in_a_forwarded_results_mail_is_listed_and_no_error(inbox):
    inbox.drop("back.eml", mail(b"<html></html>").replace(b"o.xlsx", b"zine.html"))
    assert [(row.status, row.reason) for row in inbox.seen.listed] == [
        ("Not used", "It came with the league's own mail, and holds no orders.")
    ]
    assert inbox.seen.on_files == []
