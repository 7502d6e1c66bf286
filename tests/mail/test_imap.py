"""Reading a mailbox, against Dovecot."""

import logging
import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.support.mail.servers import HOST, JUNK, PASSWORD, Certificates, FlakyLine, account
from united_xl.mail.account import Server
from united_xl.mail.errors import NotAccepted, Unreachable
from united_xl.mail.imap import open_mailbox

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
LONG_AGO = NOON - timedelta(days=30)


def letter(words):
    return f"From: ann@example.org\r\nSubject: {words}\r\n\r\n{words}\r\n".encode()


def read(own, after=None, since=LONG_AGO):
    with open_mailbox(own, PASSWORD) as box:
        return [(mail, box.download(mail)) for mail in box.new_mail("INBOX", after, since)[0]]


def bookmark(own, since=LONG_AGO):
    with open_mailbox(own, PASSWORD) as box:
        return box.new_mail("INBOX", None, since)[1]


@pytest.fixture
def own(certificates, mailbox):
    return account(certificates, mailbox)


def test_mail_is_read_whole_and_left_unread(own, mailbox):
    mailbox.deliver(letter("one"), NOON.astimezone(timezone(timedelta(hours=-8))))
    ((mail, data),) = read(own)
    assert (data, mail.size, mail.arrived) == (letter("one"), len(letter("one")), NOON)
    assert mailbox.flags() == [set()]


def test_the_junk_folder_is_known_by_its_flag_or_its_name(own, mailbox):
    with mailbox.client() as client:
        client.create("Unbekannt")
        client.create("Private")
    with open_mailbox(own, PASSWORD) as box:
        assert sorted(box.folders()) == ["INBOX", "Unbekannt", JUNK]


def test_a_bookmark_spares_what_was_read_even_the_last_mail(own, mailbox):
    mailbox.deliver(letter("one"), NOON)
    end = bookmark(own)
    assert read(own, end) == []
    mailbox.deliver(letter("two"), LONG_AGO - timedelta(days=9))  # moved here from another folder
    assert [data for _, data in read(own, end)] == [letter("two")]


def test_old_mail_that_the_first_look_left_out_stays_out(own, mailbox):
    mailbox.deliver(letter("old"), LONG_AGO)
    assert read(own, bookmark(own, since=NOON)) == []


def test_a_folder_that_is_numbered_anew_is_read_from_its_start(own, mailbox):
    mailbox.deliver(letter("one"), NOON)
    end = bookmark(own)
    for outdated in (replace(end, validity=1), replace(end, arrived=LONG_AGO)):
        assert len(read(own, outdated)) == 1


def test_what_came_before_the_given_time_is_left_out(own, mailbox):
    for seconds in (-1, 0):
        mailbox.deliver(letter(seconds), NOON + timedelta(seconds=seconds))
    assert [data for _, data in read(own, since=NOON)] == [letter(0)]


def test_a_large_mail_can_be_named_without_its_download(own, mailbox):
    mailbox.deliver(letter("big") + b"0123456789\r\n" * 100_000, NOON)
    with FlakyLine(own.imap.port) as line:
        with open_mailbox(replace(own, imap=Server(HOST, line.port, False)), PASSWORD) as box:
            (mail,), _ = box.new_mail("INBOX", None, LONG_AGO)
            assert box.header(mail) == b"From: ann@example.org\r\nSubject: big\r\n\r\n"
        assert line.downloaded < 20_000 < mail.size


def test_a_mail_deleted_meanwhile_is_none(own, mailbox):
    mailbox.deliver(letter("one"), NOON)
    ((mail, _),) = read(own)
    with mailbox.client() as client:
        client.select("INBOX")
        client.store("1", "+FLAGS", "\\Deleted")
        client.expunge()
    with open_mailbox(own, PASSWORD) as box:
        assert list(box.new_mail("INBOX", None, LONG_AGO)[0]) == []
        assert box.download(mail) is None


def test_starttls(own, mailbox):
    mailbox.deliver(letter("one"), NOON)
    assert len(read(replace(own, imap=Server(HOST, mailbox.server.starttls_port, True)))) == 1


@pytest.mark.parametrize("starttls", [False, True])
def test_a_server_that_nobody_vouches_for_gets_no_password(own, dovecot, starttls):
    port = dovecot.starttls_port if starttls else dovecot.port
    for trusted in ("", Certificates().authority):
        with pytest.raises(NotAccepted, match="could not prove who it is"):
            read(replace(own, imap=Server(HOST, port, starttls), certificates=trusted))


def test_tls_on_a_starttls_port_is_explained(own, dovecot):
    with pytest.raises(NotAccepted, match="write imap://"):
        read(replace(own, imap=Server(HOST, dovecot.starttls_port, False)))


def test_a_wrong_password_is_said_plainly_and_never_shown(own, caplog):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(NotAccepted, match="did not accept the password") as raised:  # noqa: SIM117
        with open_mailbox(own, "hunter2"):
            pass
    assert "hunter2" not in str(raised.value) + caplog.text


def test_a_dead_or_silent_server(certificates):
    with pytest.raises(Unreachable, match="takes no connections"):
        read(account(certificates))
    with socket.create_server((HOST, 0)) as silent:
        own = replace(account(certificates), imap=Server(HOST, silent.getsockname()[1], False))
        with pytest.raises(Unreachable, match="in time"), open_mailbox(own, PASSWORD, timeout=0.1):
            pass


def test_a_line_cut_at_any_step_is_never_taken_for_a_wrong_password(own, mailbox):
    mailbox.deliver(letter("one"), NOON)
    with FlakyLine(own.imap.port) as line:
        relayed = replace(own, imap=Server(HOST, line.port, False))
        failures = 0
        for line.cut_after in range(30):
            try:
                assert [data for _, data in read(relayed)] == [letter("one")]
                break
            except Unreachable:
                failures += 1
        assert 5 < failures < 30
