"""The list of commands, and how a refusal ends one.

Each command imports what it needs when it is called, so that `--help` answers at once.
"""

import atexit
import gc
import sys
from typing import Annotated

import typer

from united_xl import __version__
from united_xl.cli import advise, audit, house, mail, session, setup, start
from united_xl.cli.arguments import REFUSED, UNFINISHED
from united_xl.cli.terminal import (
    prepare,
    say,
    say_findings,
)
from united_xl.model.findings import Refusal
from united_xl.office.result import TooFewOrders, Unfinished

app = typer.Typer(
    help="Run a play-by-mail United league from Excel workbooks. To see one: united-xl demo DIR",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def main(args: list[str] | None = None) -> None:
    prepare()
    gc.set_threshold(50_000)  # a workbook is millions of small objects; don't keep counting them
    atexit.register(gc.freeze)  # nor sweep them up one by one, only to exit
    try:
        app(args, prog_name="united-xl")
    except Refusal as refusal:
        say_findings(refusal.findings, err=True)
        advice = " To play it anyway, add --force." if isinstance(refusal, TooFewOrders) else ""
        say(f"{refusal}{advice}", err=True)
        sys.exit(REFUSED)
    except Unfinished as unfinished:
        say(str(unfinished), err=True)
        sys.exit(UNFINISHED)


def _version(wanted: bool) -> None:
    if wanted:
        say(f"united-xl {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


for command in (
    start.start,
    setup.demo,
    setup.new,
    setup.template,
    session.status,
    session.check,
    session.run,
    session.undo,
    session.refresh,
    mail.watch,
    setup.export,
    audit.verify,
    audit.restore,
    audit.rolls,
    setup.doctor,
    audit.odds,
    advise.advise,
):
    app.command()(command)

app.add_typer(mail.app, name="mail")
app.add_typer(
    house.app,
    name="house",
    short_help="House rules: free agency, golden minutes and laps down.",
)
