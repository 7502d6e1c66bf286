"""Setting up the league's mail account, and getting at it for a job."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from united_xl.mail import password as passwords
from united_xl.mail.account import Account
from united_xl.mail.errors import MailError
from united_xl.mail.imap import open_mailbox
from united_xl.mail.providers import account_for, provider_of
from united_xl.mail.smtp import open_sender
from united_xl.model.findings import Finding, Refusal
from united_xl.model.words import listed
from united_xl.office import summaries
from united_xl.office.open_league import OpenLeague, open_league
from united_xl.reports.mail import addresses
from united_xl.sheets import disk

_LONGEST_CERTIFICATES = 2**20


class MailRefusal(Refusal):
    """A mail server cannot be reached, trusted or logged in to. `error` says which."""

    def __init__(self, error: MailError, done: str = "", findings: Iterable[Finding] = ()) -> None:
        super().__init__(f"{error} {done}".rstrip(), findings)
        self.error = error


@contextmanager
def refusing_mail_errors() -> Iterator[None]:
    try:
        yield
    except MailError as error:
        raise MailRefusal(error) from None


def account_of(opened: OpenLeague) -> Account:
    if account := opened.record.mailbox.account():
        return account
    raise Refusal(
        "This league has no mail account. Choose Set up mail in the Start menu ('mail setup'), or "
        "go on saving the orders in the inbox and sending the drafts in the outbox yourself."
    )


@dataclass(frozen=True, slots=True)
class AccountRequest:
    """The account as the GM describes it. What he leaves out is the provider's usual setting."""

    address: str
    imap: str = ""
    smtp: str = ""
    user: str = ""
    gm: str = ""
    ca_file: Path | None = None
    pause: float | None = None


def set_up(folder: Path, request: AccountRequest, ask_password: Callable[[str], str]) -> str:
    """Try both servers, and only then store the account. Returns what to tell the GM."""
    with open_league(folder):  # before he is asked for anything; not held while he types
        pass
    account, said = try_account(request, ask_password)
    with open_league(folder) as opened, opened.record.transaction():
        opened.record.mailbox.set_account(account)
    return said


def try_account(request: AccountRequest, ask_password: Callable[[str], str]) -> tuple[Account, str]:
    """Log in to both servers, and keep the password. Returns the account and what to tell the GM.

    `ask_password` gets the provider's advice. It is not called if the environment has a password.
    """
    with refusing_mail_errors():
        account = _described(request)
        account.tls()
        provider = provider_of(account.address)
        given = passwords.from_environment()
        password = given or ask_password(provider.advice if provider else "")
        if not password:
            raise Refusal(f"No password was given. Type it, or set {passwords.VARIABLE}.")
        with open_mailbox(account, password) as mailbox:
            folders = mailbox.folders()
        with open_sender(account, password):
            pass
    return account, summaries.lines(
        f"Both servers accept {account.address}. Mail will be fetched from {listed(folders)}.",
        f"Notices for you go to {account.gm or account.address}.",
        _keep(account, password, is_from_environment=bool(given)),
    )


def _described(request: AccountRequest) -> Account:
    account = account_for(_address(request.address), request.imap, request.smtp, request.user)
    return replace(
        account,
        gm=_address(request.gm) if request.gm else "",
        certificates=_certificates(request.ca_file) if request.ca_file else "",
        pause=account.pause if request.pause is None else request.pause,
    )


def _address(typed: str) -> str:
    found = addresses(typed)
    if len(found) != 1:
        raise Refusal(f"'{typed}' is not one e-mail address.")
    return found[0]


def _certificates(path: Path) -> str:
    """Only the certificates of a PEM file, which often holds a private key as well."""
    try:
        text = disk.read(path)[:_LONGEST_CERTIFICATES].decode("ascii", "ignore")
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    pattern = r"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----"
    if found := re.findall(pattern, text, re.DOTALL):
        return "\n".join(found)
    raise Refusal(f"{path} holds no certificate in the PEM format.")


def _keep(account: Account, password: str, *, is_from_environment: bool) -> str:
    if is_from_environment:
        return f"The password came from {passwords.VARIABLE}, and is not stored."
    if passwords.keep_password(account.address, password):
        return "The password is in this computer's keyring."
    return (
        "This computer has no keyring to keep the password in. Put it in the environment "
        f"variable {passwords.VARIABLE} before you fetch or send."
    )
