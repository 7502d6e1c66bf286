"""The commands of a GM's session: see what came, check it, play it, take it back."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from united_xl.cli.arguments import FOUND_FAULTS, Dir, Json
from united_xl.cli.prompts import Stopped, confirm
from united_xl.cli.terminal import (
    as_json,
    progress_bar,
    say,
    say_arrivals,
    say_findings,
    say_json,
    say_next_step,
    say_result,
    say_undecided,
)
from united_xl.office.result import TooFewOrders, Unconfirmed


def status(folder: Dir) -> None:
    """Show the coming session, its deadline and whose orders are in."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.status(folder, progress=progress)
    say_findings(result.findings)
    say(result.summary)
    say_arrivals(result)
    say_undecided(result)
    say_next_step(result)


def check(
    folder: Dir,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE ...]", help="These, not the inbox.")
    ] = None,
    json: Json = False,
) -> None:
    """Check the orders and write receipts. Changes nothing else."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.check(folder, files or (), progress=progress)
    if json:
        say_json([as_json(finding) for finding in result.findings])
    else:
        say_findings(result.findings)
        say(f"{result.summary}\nReplies:   {result.files.outbox}")
        say_undecided(result)
        if not files:
            say_next_step(result)
    if any(finding.is_error for finding in result.findings):
        raise typer.Exit(FOUND_FAULTS)


def run(
    folder: Dir,
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Without asking, and even if over half the managers sent nothing."
        ),
    ] = False,
) -> None:
    """Play the coming session."""
    from united_xl.office import jobs

    can_ask = _is_at_a_terminal()
    try:
        with progress_bar() as progress:
            result = jobs.run(folder, force=force, can_ask=can_ask, progress=progress)
    except Unconfirmed as doubt:
        if isinstance(doubt, TooFewOrders) or not _says_yes(doubt.question):
            raise
        with progress_bar() as progress:
            result = jobs.run(folder, force=True, progress=progress)
    say_result(result)
    say_next_step(result)


def _is_at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _says_yes(question: str) -> bool:
    with suppress(Stopped):
        return confirm(question, default=False)
    return False


def undo(folder: Dir) -> None:
    """Take back the last session. Its orders return to the inbox."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.undo(folder, progress=progress)
    say_result(result)
    say_next_step(result)


def refresh(folder: Dir) -> None:
    """Take in your edits, and write the master and outbox again."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.refresh(folder, progress=progress)
    say_result(result)
    say_undecided(result)
    say_next_step(result)
