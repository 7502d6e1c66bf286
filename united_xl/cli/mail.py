"""The `mail` commands, which set up the account, fetch and send; and `watch`, which does both."""

import sys
from contextlib import suppress
from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer

from united_xl.cli.arguments import UNFINISHED, Dir
from united_xl.cli.terminal import progress_bar, say, say_findings

app = typer.Typer(help="Fetch and send the league's mail.", no_args_is_help=True)


@app.command()
def setup(
    folder: Dir,
    address: Annotated[str, typer.Option(metavar="A", help="A mailbox kept for the league.")],
    imap: Annotated[
        str, typer.Option(metavar="URL", help="imaps://HOST:PORT, or imap:// for STARTTLS.")
    ] = "",
    smtp: Annotated[
        str, typer.Option(metavar="URL", help="smtps://HOST:PORT, or smtp:// for STARTTLS.")
    ] = "",
    user: Annotated[str, typer.Option(metavar="U", help="The login, if not the usual one.")] = "",
    gm: Annotated[str, typer.Option(metavar="A", help="Where notices for you go.")] = "",
    ca_file: Annotated[
        Path | None, typer.Option(metavar="F", help="A certificate to trust, for your own server.")
    ] = None,
    pause: Annotated[
        float | None,
        typer.Option(min=0, max=600, metavar="SECONDS", help="Between two messages. Else 2."),
    ] = None,
) -> None:
    """Try both servers, and store the account. For a known provider the address is enough."""
    from united_xl.office.post.account import AccountRequest, set_up

    say(set_up(folder, AccountRequest(address, imap, smtp, user, gm, ca_file, pause), ask_password))
    say(
        "The next sending includes the coming session's results and forms. If you have sent those "
        "drafts yourself, use 'mail send --by-hand' first."
    )


@app.command()
def fetch(folder: Dir) -> None:
    """Bring the league's new mail into the inbox. The mailbox is left as it is."""
    from united_xl.office.post.fetch import fetch_only

    report = fetch_only(folder)
    say_findings(report.findings)
    say(report.summary)


@app.command()
def send(
    folder: Dir,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    reminders: Annotated[
        bool, typer.Option("--reminders", help="Send the reminders before their time.")
    ] = False,
    again: Annotated[
        bool, typer.Option("--again", help="Also send what may or may not have gone.")
    ] = False,
    resend: Annotated[
        list[str] | None,
        typer.Option(metavar="CLUB", help="Send its results again, and all that it missed."),
    ] = None,
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="Send nothing: you have sent the drafts yourself.")
    ] = False,
) -> None:
    """Send whatever is due and not yet sent: results, receipts, reminders and notices."""
    from united_xl.office.post import send as job
    from united_xl.office.post.plan import Request

    request = Request(reminders, again, resend or (), by_hand)
    with progress_bar() as progress:
        sending = job.send(folder, request, dry_run=dry_run, progress=progress)
    for line in sending.listed:
        say(line)
    say(sending.summary)
    if not dry_run and (sending.left or sending.unknown):
        raise typer.Exit(UNFINISHED)


def watch(
    folder: Dir,
    once: Annotated[bool, typer.Option("--once", help="One round, for a scheduler.")] = False,
    every: Annotated[
        float, typer.Option(min=0.01, max=1440, metavar="MINUTES", help="Between two rounds.")
    ] = 5,
    run: Annotated[
        bool, typer.Option("--run", help="Also play after the deadline, and send the results.")
    ] = False,
) -> None:
    """Fetch, answer and remind, again and again."""
    from united_xl.office.post.watch import keep_watch, one_round

    if not once:
        with suppress(KeyboardInterrupt):
            keep_watch(folder, every, say, run=run)
        return
    done = one_round(folder, run=run)
    say("\n".join(done.news) or "Nothing new.")
    if done.has_unsent:
        raise typer.Exit(UNFINISHED)


def ask_password(advice: str) -> str:
    """Without showing it. Empty if there is nobody to ask."""
    if advice:
        say(advice)
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        return getpass("The mailbox's password (it is not shown): ")
    except EOFError:
        return ""
