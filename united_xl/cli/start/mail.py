"""Mail from the menu: setting up the account, fetching, sending and watching."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.mail import ask_password
from united_xl.cli.start.menu import pause, pick, tell, tell_findings, tell_trouble
from united_xl.cli.start.paths import dragged
from united_xl.cli.terminal import progress_bar
from united_xl.mail.account import Protocol, Server
from united_xl.mail.errors import MailError
from united_xl.mail.providers import needs_servers
from united_xl.model.findings import Refusal
from united_xl.office.open_league import open_league
from united_xl.office.post import account
from united_xl.office.post import send as sending
from united_xl.office.post.account import AccountRequest
from united_xl.office.post.fetch import fetch_only
from united_xl.office.post.plan import Request
from united_xl.office.post.watch import keep_watch
from united_xl.reports.mail import addresses

_STARTTLS_PORTS = (":25", ":143", ":587")
_MINUTES_BETWEEN_ROUNDS = 5
_NONE = "none"


def set_up(folder: Path) -> None:
    if said := ask_until_accepted(partial(account.set_up, folder)):
        pause(said, "Nothing has been sent. For that, open the league and choose Send mail.")


def ask_until_accepted(store: Callable[[AccountRequest, Callable[[str], str]], str]) -> str:
    """Ask for an account, and return what `store` says of it: nothing if the user gives up.

    After a failure, every answer but the password is offered again.
    """
    tell("The league needs a mailbox of its own, such as a new one at Gmail or GMX.")
    request = AccountRequest("")
    while True:
        request = _ask_account(request)
        try:
            return store(request, _ask_password)
        except Refusal as refusal:
            tell_trouble(refusal)
            if not prompts.confirm("Try again? Enter keeps an answer.", default=True):
                return ""


def _ask_account(last: AccountRequest) -> AccountRequest:
    address = prompts.ask("The league's e-mail address:", _address, last.address)
    gm = prompts.ask("Your own address, for notices:", _address, last.gm or address)
    request = AccountRequest(address, gm=gm)
    if not needs_servers(address):
        return request
    tell("Your provider's help names its servers, such as imap.example.org:993.")
    user = last.user if last.address == address else address
    return replace(
        request,
        imap=prompts.ask("Server for incoming mail (IMAP):", _server("imap"), last.imap),
        smtp=prompts.ask("Server for outgoing mail (SMTP):", _server("smtp"), last.smtp),
        user=prompts.ask("User name:", str, user),
        ca_file=prompts.ask(
            "Certificate file, for a server of your own:", _certificate, str(last.ca_file or _NONE)
        ),
    )


def _ask_password(advice: str) -> str:
    tell(advice)
    password = ask_password("")
    tell("Trying both servers.")
    return password


def _address(answer: str) -> str:
    found = addresses(answer)
    if len(found) != 1:
        raise ValueError("Type one address, such as league@example.org. Ctrl-C goes back.")
    return found[0]


def _server(protocol: Protocol) -> Callable[[str], str]:
    return partial(server_url, protocol=protocol)


def server_url(answer: str, protocol: Protocol) -> str:
    """Providers give a name and a port. The port tells which kind of encryption it has."""
    scheme = protocol if answer.endswith(_STARTTLS_PORTS) else f"{protocol}s"
    try:
        url = answer if "://" in answer else f"{scheme}://{answer}"
        return Server.parse(url, protocol).url(protocol)
    except MailError:
        raise ValueError("Type the server's name, and perhaps a colon and its port.") from None


def _certificate(answer: str) -> Path | None:
    try:
        return None if answer.casefold() == _NONE else dragged(answer)
    except ValueError:
        raise ValueError(f"There is no such file. Drag it here, or type {_NONE}.") from None


def _must_have_account(folder: Path) -> None:
    with open_league(folder) as opened:
        if opened.record.mailbox.account() is None:
            raise Refusal(
                "This league has no mail account. Choose Set up mail. Or go on "
                "saving the orders in the inbox, and sending the drafts in the outbox yourself."
            )


def fetch(folder: Path) -> None:
    _must_have_account(folder)
    report = fetch_only(folder)
    tell_findings(report.findings)
    pause(report.summary)


def send(folder: Path) -> None:
    _must_have_account(folder)
    forecast = sending.send(folder, dry_run=True)
    if not forecast.has_work:
        pause(forecast.summary)
        return
    tell(forecast.summary)
    requests = {
        "Send it": Request(),
        "Send nothing: I have sent the drafts myself": Request(by_hand=True),
    }
    request = requests[pick("Type a number:", [*requests])]
    with progress_bar() as progress:
        sent = sending.send(folder, request, progress=progress)
    pause(sent.summary)


def watch(folder: Path) -> None:
    _must_have_account(folder)
    tell("While this window is open, orders are fetched, and receipts and reminders sent.")
    run = prompts.confirm("Also play after the deadline, and send the results?", default=False)
    keep_watch(folder, _MINUTES_BETWEEN_ROUNDS, tell, run=run)
