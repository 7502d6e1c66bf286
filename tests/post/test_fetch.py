"""`mail fetch`, against Dovecot."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.gm import command, form, gm_after
from tests.support.mail.post import filled, letter, set_up, with_account
from tests.support.mail.servers import JUNK, FlakyLine
from tests.support.writes import connect, watching
from united_xl.mail.password import VARIABLE
from united_xl.model.decisions import ManagerChange
from united_xl.model.findings import Refusal
from united_xl.model.orders import Coaching, Orders
from united_xl.office import jobs
from united_xl.office.inbox import forms
from united_xl.office.post import fetch as fetching
from united_xl.office.record import store
from united_xl.sheets import limits
from united_xl.sheets.files import open_book

DEADLINE = (datetime.now(UTC) - timedelta(days=3)).replace(second=0, microsecond=0)
SECOND = timedelta(seconds=1)
STRANGER = "stranger@example.org"


@pytest.fixture
def gm(tmp_path, mailbox, smtp, password):
    """It has fetched once, so it takes mail of any date. Dovecot takes no date in the future."""
    made = with_account(tmp_path / "league", mailbox, smtp, DEADLINE, grace_minutes=10)
    fetch(made)
    return made


def fetch(gm):
    return command("mail", "fetch", gm.root)


def statuses(gm):
    assert fetch(gm).status == 0
    return [(row.club, row.status) for row in jobs.status(gm.root).view.listed]


def test_orders_in_the_inbox_or_the_junk_folder_count_and_stay_unread(gm, mailbox):
    league = gm.league
    ann, bob = league.clubs[:2]
    mailbox.deliver(letter(ann.email, filled(league, ann)), DEADLINE)
    mailbox.deliver(letter("elsewhere@example.org", filled(league, bob)), DEADLINE, JUNK)
    assert fetch(gm).out == "Fetched 2 new mails.\n"
    assert sorted(statuses(gm)) == sorted([(ann.name, "Counts"), (bob.name, "Counts")])
    assert mailbox.flags() == mailbox.flags(JUNK) == [set()]
    assert fetch(gm).out == "No new mail.\n"


def test_a_strangers_mail_is_counted_and_not_copied(gm, mailbox):
    league = gm.league
    mailbox.deliver(letter(STRANGER, text="Private words"))
    mailbox.deliver(letter(STRANGER, filled(league, league.clubs[0], key="")))
    assert "Left 2 mails from strangers on the server." in fetch(gm).out
    assert gm.files("inbox") == {}
    assert STRANGER.encode() not in gm.folder.record.read_bytes()


def test_a_key_in_the_text_is_enough_to_be_fetched(gm, mailbox):
    key = gm.league.clubs[0].key
    mailbox.deliver(letter(STRANGER, text=f"> Key: {key[:9].lower()}\n> {key[9:]}"))
    assert fetch(gm).out == "Fetched 1 new mail.\n"


def test_a_strangers_mail_is_fetched_once_his_address_is_on_record(gm, mailbox):
    mailbox.deliver(letter(STRANGER, text="I have moved."))
    fetch(gm)
    club = gm.league.clubs[0]
    gm.types(managers=(ManagerChange(club.name, club.manager, STRANGER),))
    gm.does("refresh")
    assert fetch(gm).out == "Fetched 1 new mail.\n"


@pytest.mark.parametrize(("after", "status"), [(0 * SECOND, "Counts"), (SECOND, "Held")])
def test_7_2_lateness_goes_by_the_servers_clock_with_grace(gm, mailbox, after, status):
    league = gm.league
    club = league.clubs[0]
    mail = letter(club.email, filled(league, club), Date="Mon, 01 Jan 2001 00:00:00 +0000")
    mailbox.deliver(mail, DEADLINE + timedelta(minutes=10) + after)
    assert statuses(gm) == [(club.name, status)]


def test_a_mail_that_came_twice_is_saved_once_with_its_first_time(gm, mailbox):
    league = gm.league
    club = league.clubs[0]
    mail = bytes(letter(club.email, filled(league, club)))
    mailbox.deliver(mail, DEADLINE + timedelta(days=1))
    mailbox.deliver(mail, DEADLINE - SECOND, JUNK)
    assert statuses(gm) == [(club.name, "Counts")]


def test_of_two_mails_with_one_message_id_in_one_second_the_later_counts(gm, mailbox):
    league = gm.league
    club = league.clubs[0]
    for name in club.names[-2:]:
        orders = form(league, club, Orders(coaching=(Coaching(name),)))
        mail = letter(club.email, orders, Message_ID="<same@example.org>")
        mailbox.deliver(mail, DEADLINE)
    fetch(gm)
    gm.does("run", "--force")
    assert gm.chronicle.last_played.orders[club.name].coaching == (Coaching(club.names[-1]),)


def test_a_forged_sender_without_the_key_is_held_and_displaces_nothing(gm, mailbox):
    league = gm.league
    club = league.clubs[0]
    mailbox.deliver(letter(club.email, filled(league, club, key="")), DEADLINE)
    assert statuses(gm) == [(club.name, "Held")]


def test_the_first_fetch_looks_back_to_the_day_of_the_founding(gm, mailbox):
    gm.sql("DELETE FROM mail_folders")
    sender = gm.league.clubs[0].email
    [(made,)] = gm.sql("SELECT made FROM journal")
    midnight = datetime.fromisoformat(made).replace(hour=0, minute=0, second=0)
    mailbox.deliver(letter(sender, text="Before"), midnight - SECOND)
    mailbox.deliver(letter(sender, text="After"), midnight)
    fetch(gm)
    assert [b"After" in data for data in gm.files("inbox").values()] == [True]


def test_a_mail_that_the_gm_took_out_of_the_inbox_does_not_come_back(gm, mailbox):
    mailbox.deliver(letter(gm.league.clubs[0].email))
    fetch(gm)
    (saved,) = gm.inbox.rglob("*.eml")
    saved.unlink()
    gm.sql("DELETE FROM mail_folders")  # as if the server had numbered its mail anew
    assert fetch(gm).out == "No new mail.\n"


def test_an_over_large_mail_is_named_to_the_gm_and_its_sender_unread(
    gm, mailbox, smtp, monkeypatch
):
    monkeypatch.setattr(limits, "MAIL_BYTES", limits.MB)
    club = gm.league.clubs[0]
    for sender in (club.email, STRANGER):
        mailbox.deliver(letter(sender, bytes(2 * limits.MB), Subject="Holiday films"))
    with FlakyLine(mailbox.server.port) as line:
        set_up(gm, mailbox, smtp, imap_port=line.port)
        said = fetch(gm).out
        assert line.downloaded < 100_000
    for sender in (club.email, STRANGER):
        assert f"'Holiday films' from {sender}: The e-mail has 3 MB" in said
    gm("check")
    (receipt,) = (gm.outbox / "receipts").glob("*.txt")
    assert "so it was not downloaded" in receipt.read_text()


def test_mail_that_the_parser_fails_on_holds_up_no_other(gm, mailbox):
    daemon = b"From: postmaster@example.org\r\n"
    mailbox.deliver(b"From: " + b"(" * 3000 + b"\r\n\r\nText")
    mailbox.deliver(daemon + b"Content-Type: multipart/mixed; boundary*=idna''%ff\r\n\r\nText")
    mailbox.deliver(daemon + b"Content-Type: message/rfc822\r\n\r\n" * 2000)
    mailbox.deliver(letter(gm.league.clubs[0].email))
    said = fetch(gm).out
    assert (said.count("cannot be read"), "Fetched 1 new mail." in said) == (2, True)
    assert fetch(gm).out == "No new mail.\n"


def test_the_gm_hears_of_a_managers_form_in_mail_that_is_marked_as_automatic(gm, mailbox):
    league = gm.league
    club = league.clubs[0]
    for marks in ({"X_United_XL": "1"}, {"Precedence": "bulk"}):
        mailbox.deliver(letter(club.email, filled(league, club), **marks))
    mailbox.deliver(letter(club.email, text=f"Away. > {club.key}", Precedence="bulk"))
    mailbox.deliver(letter(mailbox.address, filled(league, club), X_United_XL="1"))
    said = fetch(gm).out
    assert (said.count("form attached"), "Fetched 3 new mails." in said) == (2, True)


def test_the_gm_hears_of_mail_that_lay_on_the_server_when_he_ran_the_session(gm, mailbox):
    gm.sql("UPDATE mail_folders SET read_at = '2020-01-01T00:00:00+00:00'")
    mailbox.deliver(letter(gm.league.clubs[0].email), DEADLINE)
    gm.does("run", "--force")
    assert "had not been fetched" in fetch(gm).out


def test_the_buttons_fetch_is_reported_even_if_its_check_is_refused(gm, mailbox, monkeypatch):
    outdated = open_book(gm.master)
    gm.types(deadline="Friday")
    gm.does("refresh")
    monkeypatch.setattr(limits, "MAIL_BYTES", limits.MB)
    mailbox.deliver(letter(STRANGER, bytes(2 * limits.MB), Subject="Holiday films"))
    with pytest.raises(Refusal, match=r"(?s)Holiday films.*Use Refresh first"):
        fetching.fetch(gm.root, open_master=outdated)


def test_a_wrong_password_or_no_account_is_a_refusal(gm, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, "hunter2")
    answer = fetch(gm)
    assert (answer.status, "hunter2" in answer.err) == (2, False)
    assert "did not accept the password" in answer.err
    answer = fetch(gm_after(0, tmp_path / "other"))
    assert answer.status == 2
    assert "no mail account" in answer.err


def test_a_line_cut_at_any_step_loses_no_mail_and_doubles_none(gm, mailbox, smtp):
    mails = [bytes(letter(club.email, text=club.name)) for club in gm.league.clubs[:3]]
    for mail, folder in zip(mails, ("INBOX", "INBOX", JUNK), strict=True):
        mailbox.deliver(mail, folder=folder)
    with FlakyLine(mailbox.server.port) as line:
        set_up(gm, mailbox, smtp, imap_port=line.port)
        for steps in range(50):
            fresh, line.cut_after = gm.copy(gm.root.with_name(str(steps))), steps
            broken, line.cut_after = fetch(fresh), None
            assert fetch(fresh).status == 0
            saved = [data.replace(b"\r\n", b"\n") for data in fresh.files("inbox").values()]
            assert sorted(saved) == sorted(mails)
            if broken.status == 0:
                break
            assert broken.status == 2
            assert "broke off the connection" in broken.err
    assert 10 < steps < 49


def test_a_kill_at_any_write_loses_no_mail_nor_its_time_and_doubles_none(gm, mailbox, monkeypatch):
    """A kill is a copy of the folder as it is at that moment."""
    clubs, copies = gm.league.clubs[:2], []
    for club, folder in zip(clubs, ("INBOX", JUNK), strict=True):
        mailbox.deliver(letter(club.email, text=club.name), DEADLINE, folder)
    monkeypatch.setattr(store, "_connect", connect)
    with watching(lambda _: copies.append(gm.copy(gm.root.with_name(str(len(copies)))))):
        fetch(gm)
    assert len(copies) > 15
    for killed in copies:
        assert fetch(killed).status == 0
        assert killed.files("inbox") == gm.files("inbox")
        assert killed.sql("SELECT * FROM mail_fetched") == gm.sql("SELECT * FROM mail_fetched")
    assert len(gm.files("inbox")) == 2


def test_a_form_that_has_been_read_is_not_parsed_again(gm, mailbox, monkeypatch):
    league, parsed = gm.league, []
    read_book = forms.read_book
    monkeypatch.setattr(forms, "read_book", lambda *given: parsed.append(1) or read_book(*given))
    for number, club in enumerate(league.clubs[:3], 1):
        mailbox.deliver(letter(club.email, filled(league, club)))
        cached = fetching.fetch(gm.root)
        assert len(parsed) == number
    for damage in (Path.unlink, lambda answer: answer.write_bytes(b"junk")):
        for answer in gm.folder.cache.iterdir():
            damage(answer)
        assert jobs.check(gm.root).findings == cached.findings
