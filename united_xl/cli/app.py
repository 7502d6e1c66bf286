"""The commands. Each imports what it needs when it is called, so that `--help` answers at once."""

import gc
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from united_xl import __version__
from united_xl.cli import house
from united_xl.cli.terminal import (
    as_json,
    outbox_of,
    prepare,
    progress_bar,
    say,
    say_arrivals,
    say_assumed,
    say_findings,
    say_json,
    say_result,
)
from united_xl.model.findings import Refusal
from united_xl.model.words import counted
from united_xl.office.result import TooFewOrders, Unfinished

FOUND_FAULTS, REFUSED, UNFINISHED = 1, 2, 3

app = typer.Typer(
    help="Run a play-by-mail United league from Excel workbooks. To see one: united-xl demo DIR",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Dir = Annotated[Path, typer.Argument(metavar="DIR", help="The league's folder.")]
Output = Annotated[Path, typer.Argument(metavar="FILE", help="The workbook to write.")]
Seed = Annotated[
    str | None, typer.Option(metavar="N", help="The secret of the dice. Random if not given.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for a script.")]
Overwrite = Annotated[bool, typer.Option("--force", help="Overwrite FILE, whatever it holds.")]


def main(args: list[str] | None = None) -> None:
    prepare()
    gc.set_threshold(50_000)  # a workbook is millions of small objects; don't keep counting them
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


@app.command()
def demo(
    folder: Dir,
    seed: Seed = None,
    sessions: Annotated[
        int, typer.Option(min=0, metavar="N", help="Sessions to play; 12 is a whole season.")
    ] = 1,
    divisions: Annotated[
        int, typer.Option(min=1, max=100, metavar="N", help="Divisions of 12 clubs.")
    ] = 5,
) -> None:
    """Make up a league, and let computer managers play it."""
    from united_xl.demo.run import demo
    from united_xl.workbooks.league.reading import random_seed

    with progress_bar() as progress:
        result = demo(folder, seed or random_seed(), sessions, divisions, progress)
    say_result(result, folder)
    say("The next session's forms are in the inbox, ready for 'check' and 'run'.")


@app.command()
def new(
    folder: Dir,
    source: Annotated[
        Path,
        typer.Option(
            "--from", metavar="FILE", help="A league workbook, or a folder of starting teams."
        ),
    ],
    seed: Annotated[
        str | None,
        typer.Option(metavar="N", help="The secret of the dice. Else the workbook's, or random."),
    ] = None,
) -> None:
    """Make a league, new or in mid-season, from your workbook."""
    from united_xl.office import founding

    founding.must_be_free(folder)
    read = founding.read_source(source, folder.resolve().name, seed)
    with progress_bar() as progress:
        result = founding.found(folder, read.league, progress)
    say_assumed(read.assumed)
    say_result(result, folder)


@app.command()
def template(
    file: Output,
    macros: Annotated[bool, typer.Option("--macros", help="The form's macro edition.")] = False,
    league: Annotated[bool, typer.Option("--league", help="A league workbook.")] = False,
    team: Annotated[bool, typer.Option("--team", help="A starting-team sheet.")] = False,
    force: Overwrite = False,
) -> None:
    """Write a blank order form, league workbook or team sheet."""
    from united_xl.office import export

    if macros + league + team > 1:
        raise Refusal("Choose one of --macros, --league and --team.")
    export.template(file, macros=macros, league=league, team=team, force=force)
    say(f"Wrote {file}.")


@app.command()
def status(folder: Dir) -> None:
    """Show the coming session, its deadline and whose orders are in."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.status(folder, progress=progress)
    say_findings(result.findings)
    say(result.summary)
    say_arrivals(result)


@app.command()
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
        say(f"{result.summary}\nReplies:   {outbox_of(result, folder)}")
    if any(finding.is_error for finding in result.findings):
        raise typer.Exit(FOUND_FAULTS)


@app.command()
def run(
    folder: Dir,
    force: Annotated[
        bool, typer.Option("--force", help="Even if over half the managers sent nothing.")
    ] = False,
) -> None:
    """Play the coming session."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.run(folder, force=force, progress=progress)
    say_result(result, folder)


@app.command()
def undo(folder: Dir) -> None:
    """Take back the last session. Its orders return to the inbox."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.undo(folder, progress=progress)
    say_result(result, folder)


@app.command()
def refresh(folder: Dir) -> None:
    """Take in your edits, and write the master and outbox again."""
    from united_xl.office import jobs

    with progress_bar() as progress:
        result = jobs.refresh(folder, progress=progress)
    say_result(result, folder)


@app.command()
def export(folder: Dir, file: Output, force: Overwrite = False) -> None:
    """Write the league workbook, which 'new --from' reads back."""
    from united_xl.office import export

    export.export(folder, file, force=force)
    say(f"Wrote {file}. It holds the seed and every club's secrets: keep it to yourself.")


@app.command()
def verify(folder: Dir) -> None:
    """Play every stored session again, and compare."""
    from united_xl.office import audit

    with progress_bar() as progress:
        replays = audit.verify(folder, progress)
    for replay in replays:
        if replay.is_remarkable:
            say(str(replay))
    sessions = counted(sum(replay.is_session for replay in replays), "session")
    different = sum(bool(replay.differences) for replay in replays)
    say(f"Played {sessions} again, and found {counted(different, 'difference')}.")
    if different:
        raise typer.Exit(FOUND_FAULTS)


@app.command()
def rolls(
    folder: Dir,
    club: Annotated[str, typer.Argument(metavar="CLUB", help="Either side of the match.")],
    match: Annotated[
        str | None,
        typer.Option(metavar="WHICH", help="1, 2, Cup, Replay or 'Super Cup'. Else all of them."),
    ] = None,
    session: Annotated[int | None, typer.Option(metavar="N", help="Else the last.")] = None,
    season: Annotated[int | None, typer.Option(metavar="N", help="Else the latest.")] = None,
) -> None:
    """Show every roll of a match. They give away both teams."""
    from united_xl.office import audit

    say("\n\n".join(audit.rolls(folder, club, season, session, match)))


@app.command()
def doctor(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="A league too.")] = None,
) -> None:
    """Check the set-up for the master's buttons."""
    from united_xl.office.doctor import diagnose

    checks = diagnose(folder)
    for found in checks:
        say(f"{'ok' if found.ok else 'MEND':<6}{found.subject}: {found.message}")
        if found.remedy:
            say(f"{'':6}{found.remedy}")
    if not all(found.ok for found in checks):
        raise typer.Exit(FOUND_FAULTS)


@app.command()
def odds(
    a: Annotated[str, typer.Argument(metavar="A", help="GK-SW-DF-MF-FW, such as 5-0-18-10-22.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The other side. o as SW: offside.")],
    hardness: Annotated[
        tuple[int, int], typer.Option(metavar="HA HB", help="For the penalties that it causes.")
    ] = (0, 0),
    json: Json = False,
) -> None:
    """Work out the exact odds of two line-ups."""
    from united_xl.cli import odds

    found = odds.odds(a, b, hardness)
    if json:
        say_json(asdict(found))
    else:
        say(odds.in_words(found, a, b))


app.add_typer(
    house.app,
    name="house",
    short_help="House rules: free agency, golden minutes and laps down.",
)
