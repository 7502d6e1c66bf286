"""The `mail` commands: set up the league's account, fetch the orders and send what is due."""

import sys
from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer

from united_xl.cli.arguments import Dir
from united_xl.cli.terminal import say, say_findings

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


@app.command()
def fetch(folder: Dir) -> None:
    """Bring the league's new mail into the inbox. The mailbox is left as it is."""
    from united_xl.office.post.fetch import fetch_only

    report = fetch_only(folder)
    say_findings(report.findings)
    say(report.summary)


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
