"""What the commands print. Whatever users typed stays text: no markup, no control characters."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import typer

from united_xl.model.club import COMPUTER
from united_xl.model.correspondence.arrivals import Arrival
from united_xl.model.findings import Finding
from united_xl.office.result import Progress, Result, quietly
from united_xl.sheets.disk import shown_name

# All that a terminal might obey, or that turns the direction of writing. Line breaks are ours.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def prepare() -> None:
    """A Windows pipe takes only its code page: a name outside it must not stop a command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def say(text: str = "", *, err: bool = False) -> None:
    typer.echo(_UNPRINTABLE.sub("\ufffd", shown_name(text)), err=err)


def say_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def say_findings(findings: Iterable[Finding], *, err: bool = False) -> None:
    for finding in findings:
        label = typer.style(f"{finding.severity:<7}", fg="red" if finding.is_error else "yellow")
        club = f"[{finding.club}] " if finding.club else ""
        typer.echo(f"{label} ", nl=False, err=err)
        say(" ".join(f"{club}{finding}".splitlines()), err=err)
        if finding.cause:
            say(f"{'':8}For a bug report: {finding.cause}", err=err)


def as_json(finding: Finding) -> dict[str, str | None]:
    return {
        "club": finding.club,
        "file": finding.place.file,
        "sheet": finding.place.sheet,
        "cell": finding.place.cell,
        "rule": finding.rule or None,
        "severity": finding.severity,
        "message": finding.message,
        "action": finding.action,
        "topic": finding.topic,
        "cause": finding.cause,
    }


def say_result(result: Result) -> None:
    """What a job did, and where its files are."""
    say_findings(result.findings)
    say(result.summary)
    if result.files.master:
        say(f"Master:    {result.files.master}")
    say(f"To send:   {result.files.outbox}")
    say(f"Orders to: {result.files.inbox}")


def say_undecided(result: Result) -> None:
    if result.view.undecided:
        say("\n- ".join(("\nNeeds your decision:", *result.view.undecided)))
        say("Set Accept on the master's Orders tab, which refresh fills in.")


def say_next_step(result: Result) -> None:
    from united_xl.workbooks.master.next_step import Means, next_step

    say(f"\n{next_step(result.view, Means.COMMANDS).text}")


def say_arrivals(result: Result) -> None:
    order = (*reversed(Arrival), COMPUTER, "No manager")
    states: dict[str, list[str]] = {state: [] for state in order}
    for club in result.league.clubs:
        otherwise = COMPUTER if club.computer else "No manager"
        states[result.arrivals.get(club.name, otherwise)].append(club.name)
    for state, clubs in states.items():
        if clubs:
            say(f"\n{state} ({len(clubs)}): {', '.join(clubs)}")


def say_assumed(assumed: Sequence[str]) -> None:
    if assumed:
        say("\n- ".join(("Assumed:", *assumed)) + "\n")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, gone when the work is done. A pipe or a log gets nothing."""
    if not sys.stderr.isatty():
        yield quietly
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, TextColumn
    from rich.progress import Progress as Bar

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    with Bar(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Starting", total=None)

        def show(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total, refresh=True)

        yield show
