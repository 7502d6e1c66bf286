"""Welcomes, farewells and the waiting list's zine go once each, and only while they are true."""

from dataclasses import replace

import pytest

from tests.post.sending.test_once import text, to
from tests.support.gm import form
from united_xl.model.decisions import HandScore, Leaving, ManagerChange
from united_xl.model.events import HandedOver
from united_xl.model.league import Applicant
from united_xl.model.notation import Slot
from united_xl.office.post import messages, plan
from united_xl.rules.gm import managers

HEIR, NEXT = Applicant("Heir", "heir@example.org"), Applicant("Next", "next@example.org")


def about(word, messages):
    return [message for message in messages if word in message["Subject"]]


def takeover(club):
    return ManagerChange(club.name, HEIR.name, HEIR.email, takeover=True)


@pytest.fixture
def club(post):
    """Its manager's form for session 2 is in. That he then leaves is typed."""
    club = post.managed[0]
    post.gm.types(leavings=(Leaving(club.name),), waiting_list=(HEIR, NEXT))
    return club


def test_a_leaver_through_run_undo_and_run_again(post, club):
    gm = post.gm
    holiday = gm.inbox / "holiday.xlsx"
    holiday.write_bytes(form(gm.league, club, session=3, key=""))
    assert "manager leaves before that" in gm("check").out
    assert f"{club.manager} has left {club.name}, and Heir takes over." in gm.does("run").out
    assert list(gm.inbox.iterdir()) == []
    drafts = {path.parent.name for path in gm.outbox.rglob("*.eml")}
    assert drafts == {"mail", "farewells", "waiting-list"}
    gm.does("verify")

    gm.does("undo")
    assert (holiday.exists(), gm.league.club(club.name)) == (True, club)
    assert gm.entries.leavings == (Leaving(club.name),)
    early = post.sends()
    assert about("farewell", early) + about("welcome", early) == []

    gm.does("run")
    question = post("--dry-run").out
    assert "1 welcome, 5 results mails, 1 farewell and 1 zine for the waiting list" in question
    sent = post.sends()
    assert (to(about("welcome", sent)), to(about("the zine", sent))) == ([HEIR.email], [NEXT.email])
    assert to(about("farewell", sent)) == [club.email]
    assert to(sent).count(club.email) == to(sent).count(HEIR.email) == 1
    kinds = {row["To"]: row["Kind"] for row in reversed(post.mail_tab())}
    assert [kinds[each.email] for each in (HEIR, club, NEXT)] == ["Welcome", "Farewell", "Zine"]

    gm.does("undo")
    gm.does("run")
    assert post.sends() == []


def test_a_welcome_stays_one_when_it_is_corrected_or_readdressed(quiet):
    gm, club = quiet.gm, quiet.managed[0]
    gm.types(managers=(takeover(club),))
    gm.does("refresh")
    assert len(about("welcome", quiet.sends())) == 1
    gm.types(deadline="Monday")
    gm.does("refresh")
    [correction] = about("welcome", quiet.sends())
    assert correction["Subject"].startswith("Correction:")
    gm.types(managers=(ManagerChange(club.name, HEIR.name, "right@example.org"),))
    gm.does("refresh")
    [again] = quiet.sends()
    assert (to([again]), about("welcome", [again])) == (["right@example.org"], [again])
    assert len(about("welcome", quiet.sends("--resend", club.name))) == 1
    gm.does("run", "--force")
    assert about("welcome", quiet.sends()) == []


def test_a_welcome_that_never_went_goes_after_a_later_session(quiet):
    gm, club = quiet.gm, quiet.managed[0]
    gm.types(managers=(takeover(club),))
    gm.does("refresh")
    gm.does("run", "--force")
    gm.does("run", "--force")
    [welcome] = about("welcome", quiet.sends())
    assert (to([welcome]), "session 4" in welcome["Subject"]) == ([HEIR.email], True)
    gm.does("run", "--force")
    assert about("welcome", quiet.sends()) == []


def test_the_waiting_list_as_it_is_typed_gets_the_zine_again_only_for_a_new_score(quiet):
    gm, off = quiet.gm, Applicant("Off", "off@example.org", zine=False)
    gm.types(waiting_list=(Applicant("Nowhere"), off, HEIR))
    question = quiet("--dry-run").out
    assert "set Zine to No" in question
    assert "no usable address for Nowhere" in question
    [zine] = about("the zine", quiet.sends())
    assert (to([zine]), "You are 3rd" in text(zine)) == ([HEIR.email], True)
    gm.types(waiting_list=(HEIR,), deadline="Monday")
    gm.does("refresh")
    assert about("the zine", quiet.sends()) == []
    score = HandScore(quiet.managed[0].name, Slot.FIRST, (9, 8), "Misprint", session=1)
    gm.types(hand_scores=(score,))
    gm.does("refresh")
    [correction] = about("the zine", quiet.sends())
    assert correction["Subject"].startswith("Correction:")


def test_a_refused_farewell_and_a_refused_zine_are_told(post, club):
    post.gm.does("run")
    post.smtp.refusals |= dict.fromkeys((club.email, NEXT.email), "550 No such user")
    post.sends(status=3)
    assert f"former manager of {club.name} did not reach {club.email}" in post.answer.out
    assert "Correct the address on the Waiting list tab" in post.answer.out


def test_an_upgrade_sends_no_welcome_or_farewell_for_a_change_already_told(quiet, monkeypatch):
    gm, club = quiet.gm, quiet.managed[0]
    with monkeypatch.context() as older:
        older.setattr(managers, "replace", without_farewell)
        older.setattr(plan, "to_welcome", lambda *given: set())
        gm.types(managers=(takeover(club),))
        gm.does("refresh")
        assert HEIR.email in to(quiet.sends())
    assert quiet.sends() == []
    gm.does("verify")


def without_farewell(value, **changes):
    older = {"farewell": False} if isinstance(value, HandedOver) else {}
    return replace(value, **changes, **older)


def test_an_upgrade_that_changes_the_digests_corrects_only_what_has_changed(quiet, monkeypatch):
    gm, club = quiet.gm, quiet.managed[0]
    with monkeypatch.context() as older:
        older.setattr(messages.Messages, "_zine", messages.digest("another layout"))
        assert len(quiet.sends()) == len(quiet.managed)
    gm.types(managers=(ManagerChange(club.name, club.manager, "right@example.org"),))
    gm.does("refresh")
    assert to(quiet.sends()) == ["right@example.org"]
    gm.types(deadline="Monday")
    gm.does("refresh")
    assert ["The deadline: Monday" in text(each) for each in quiet.sends()] == [True] * 6
