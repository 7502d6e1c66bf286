"""`mail setup`, against real servers on this machine."""

import io

import keyring
import pytest
from keyring.backends import fail

from tests.support.gm import command, gm_after
from tests.support.mail.post import NOTICES, setup_words
from tests.support.mail.servers import PASSWORD, unused_ports
from united_xl.mail.password import VARIABLE
from united_xl.office.open_league import open_league


@pytest.fixture
def gm(tmp_path):
    return gm_after(0, tmp_path / "league")


def stored(gm):
    with open_league(gm.root) as opened:
        return opened.record.mailbox.account()


def typing(monkeypatch, line):
    monkeypatch.setattr("sys.stdin", io.StringIO(line))


def test_a_typed_password_goes_to_the_keyring_and_into_no_file(
    gm, mailbox, smtp, own_keyring, monkeypatch
):
    typing(monkeypatch, f"{PASSWORD}\n")
    answer = command(*setup_words(gm.root, mailbox, smtp))
    assert answer.status == 0
    assert list(own_keyring.passwords.values()) == [PASSWORD]
    assert (stored(gm).address, stored(gm).gm, stored(gm).pause) == (mailbox.address, NOTICES, 0)
    everything = b"".join(gm.files().values()) + (answer.out + answer.err).encode()
    assert PASSWORD.encode() not in everything
    assert smtp.received == []


def test_the_environments_password_is_never_stored(gm, mailbox, smtp, own_keyring, password):
    assert "is not stored" in command(*setup_words(gm.root, mailbox, smtp)).out
    assert own_keyring.passwords == {}


def test_without_a_keyring_the_gm_is_told_what_to_do(gm, mailbox, smtp, monkeypatch):
    keyring.set_keyring(fail.Keyring())
    typing(monkeypatch, PASSWORD)
    assert VARIABLE in command(*setup_words(gm.root, mailbox, smtp)).out
    assert stored(gm)


@pytest.mark.parametrize(
    ("typed", "dead", "sentence"),
    [
        ("hunter2", None, "did not accept the password"),
        ("", None, "No password was given"),
        (PASSWORD, "imap_port", "The IMAP server"),
        (PASSWORD, "smtp_port", "The SMTP server"),
    ],
)
def test_an_account_that_does_not_work_is_not_stored(
    gm, mailbox, smtp, own_keyring, monkeypatch, typed, dead, sentence
):
    typing(monkeypatch, typed)
    ports = {dead: unused_ports(1)[0]} if dead else {}
    answer = command(*setup_words(gm.root, mailbox, smtp, **ports))
    assert (answer.status, stored(gm), own_keyring.passwords) == (2, None, {})
    assert sentence in answer.err


def test_a_servers_private_key_is_not_copied_into_the_record(gm, mailbox, smtp, password):
    words = setup_words(gm.root, mailbox, smtp)
    authority = words[words.index("--ca-file") + 1]
    key = mailbox.server.certificates.issued.private_key_pem.bytes()
    authority.write_bytes(key + authority.read_bytes())
    assert command(*words).status == 0
    assert "PRIVATE KEY" not in stored(gm).certificates


@pytest.mark.parametrize(
    ("address", "sentence"),
    [("league", "not one e-mail address"), ("league@example.org", "are not known")],
)
def test_an_address_that_is_not_enough(gm, address, sentence):
    answer = command("mail", "setup", gm.root, "--address", address)
    assert answer.status == 2
    assert sentence in answer.err
