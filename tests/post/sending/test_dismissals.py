"""The letter to a sacked manager goes once, to the address that he had."""

import pytest

from tests.post.sending.test_once import text, to
from united_xl.model.decisions import ManagerChange, Sacking
from united_xl.model.league import Applicant


@pytest.fixture
def club(quiet):
    """Its manager's sacking is typed, and not yet taken in."""
    club = quiet.managed[0]
    heir = Applicant("Heir Apparent", "heir@example.org")
    quiet.gm.types(sackings=(Sacking(club.name, True),), waiting_list=(heir,))
    return club


def letters(messages):
    return [message for message in messages if "no longer its manager" in message["Subject"]]


def test_it_goes_once_and_holds_nothing_of_the_successor(quiet, club):
    gm = quiet.gm
    gm.does("refresh")
    [letter] = (message for message in quiet.sends() if to([message]) == [club.email])
    assert f"you are sacked as manager of {club.name}" in text(letter)
    assert "1 letter of dismissal" in quiet.answer.out
    assert list(letter.iter_attachments()) == []
    for secret in (gm.league.club(club.name).key, "Heir", "heir@"):
        assert secret not in f"{letter}{text(letter)}"
    assert quiet.sends() == []
    gm.does("run", "--force")
    assert letters(quiet.sends()) == []


def test_an_undo_keeps_it_back_and_a_second_undo_does_not_repeat_it(quiet, club):
    gm = quiet.gm
    gm.does("run", "--force")
    gm.does("undo")
    assert quiet.sends(status=2) == []
    kept = gm.master.read_bytes()
    gm.types()
    assert letters(quiet.sends()) == []
    gm.master.write_bytes(kept)
    gm.does("run", "--force")
    assert to(letters(quiet.sends())) == [club.email]
    gm.does("undo")
    gm.does("refresh")
    assert letters(quiet.sends()) == []


def test_it_still_goes_after_the_next_run_and_a_refusal_is_told(quiet, club):
    quiet.gm.does("refresh")
    quiet.gm.does("run", "--force")
    quiet.smtp.refusals[club.email] = "550 No such user"
    quiet.sends(status=3)
    assert f"sacked manager of {club.name} did not reach {club.email}" in quiet.answer.out


def test_none_goes_to_a_manager_who_has_his_club_back(quiet, club):
    quiet.gm.does("refresh")
    quiet.gm.types(managers=(ManagerChange(club.name, club.manager, club.email, takeover=True),))
    quiet.gm.does("refresh")
    assert letters(quiet.sends()) == []
