"""Accounts and passwords. No server is contacted."""

from dataclasses import replace

import keyring
import pytest
from keyring.backends import fail

from united_xl.mail.account import Server
from united_xl.mail.errors import MailError, NotAccepted
from united_xl.mail.password import VARIABLE, keep_password, password_for
from united_xl.mail.providers import account_for

ADDRESS = "league@example.org"


@pytest.mark.parametrize(
    ("domain", "imap", "smtp", "short"),
    [
        ("GMail.com", "imaps://imap.gmail.com:993", "smtps://smtp.gmail.com:465", (0, 0)),
        ("icloud.com", "imaps://imap.mail.me.com:993", "smtp://smtp.mail.me.com:587", (1, 0)),
        ("web.de", "imaps://imap.web.de:993", "smtps://smtp.web.de:465", (1, 1)),
        ("gmx.com", "imaps://imap.gmx.com:993", "smtps://mail.gmx.com:465", (0, 0)),
    ],
)
def test_a_known_providers_address_is_enough(domain, imap, smtp, short):
    account = account_for(f"made.up@{domain}")
    assert (account.imap.url("imap"), account.smtp.url("smtp")) == (imap, smtp)
    assert (account.imap_user == "made.up", account.smtp_user == "made.up") == short


def test_another_provider_needs_both_servers():
    with pytest.raises(MailError, match=r"servers for example\.org are not known"):
        account_for(ADDRESS, imap="imaps://mail.example.org")
    account = account_for(ADDRESS, "imap://mail.example.org", "smtps://[::1]:2465/", "gm")
    assert account.imap == Server("mail.example.org", 143, starttls=True)
    assert (account.smtp, account.smtp_user) == (Server("::1", 2465, starttls=False), "gm")


@pytest.mark.parametrize(
    "given",
    [("made.up@hotmail.co.uk",), (ADDRESS, "imaps://outlook.office365.com", "smtp://example.org")],
)
def test_a_microsoft_mailbox_is_refused_with_another_way(given):
    with pytest.raises(MailError, match=r"Microsoft.*another provider.*drafts"):
        account_for(*given)


@pytest.mark.parametrize(
    "url",
    [
        "example.org",
        "smtps://example.org",
        "imaps://a..b",
        "imaps://a:99999",
        "imaps://u:hunter2@a",
    ],
)
def test_what_is_no_server_is_refused_without_being_repeated(url):
    with pytest.raises(MailError, match="imaps://HOST:PORT") as raised:
        Server.parse(url, "imap")
    assert "hunter2" not in str(raised.value)


def test_a_file_without_a_certificate():
    account = account_for(ADDRESS, "imaps://example.org", "smtps://example.org")
    with pytest.raises(MailError, match="holds no PEM certificate"):
        replace(account, certificates="Schlüssel").tls()


def test_the_environment_goes_before_the_keyring(monkeypatch):
    assert keep_password(ADDRESS, "kept")
    assert password_for(ADDRESS) == "kept"
    monkeypatch.setenv(VARIABLE, "given")
    assert password_for(ADDRESS) == "given"


def test_a_computer_without_a_keyring_is_told_of_the_variable():
    keyring.set_keyring(fail.Keyring())
    assert not keep_password(ADDRESS, "kept")
    with pytest.raises(NotAccepted, match=VARIABLE):
        password_for(ADDRESS)
