"""The commands that make a league or a workbook, and the check of the set-up."""

from pathlib import Path
from typing import Annotated

import typer

from united_xl.cli.arguments import FOUND_FAULTS, Dir, Output, Overwrite, Seed
from united_xl.cli.terminal import (
    progress_bar,
    say,
    say_assumed,
    say_findings,
    say_result,
)
from united_xl.model.findings import Refusal
from united_xl.sheets.disk import shown_name


def demo(
    folder: Dir,
    seed: Seed = None,
    sessions: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="Sessions to play; 12 is a whole season. Else 1, or none with --humans.",
        ),
    ] = None,
    divisions: Annotated[
        int, typer.Option(min=1, max=100, metavar="N", help="Divisions of 12 clubs.")
    ] = 5,
    humans: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Clubs for people. The computer manages the rest."),
    ] = None,
) -> None:
    """Make up a league, to watch or to play in."""
    from united_xl.demo.humans import demo_for_people, how_to_play
    from united_xl.demo.run import demo
    from united_xl.workbooks.league.founding import random_seed

    secret = shown_name(seed or random_seed())
    with progress_bar() as progress:
        if humans is None:
            result = demo(folder, secret, 1 if sessions is None else sessions, divisions, progress)
        else:
            result = demo_for_people(folder, secret, sessions or 0, divisions, humans, progress)
    say_result(result)
    if humans is None:
        say("The next session's forms are in the inbox, ready for 'check' and 'run'.")
    else:
        say(how_to_play(folder, result.league))


def new(
    folder: Dir,
    source: Annotated[
        Path,
        typer.Option(
            "--from",
            metavar="FILE",
            help="A league workbook, a folder with it and squad sheets, or one of starting teams.",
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
    read = founding.read_source(
        source, shown_name(folder.resolve().name), seed and shown_name(seed)
    )
    with progress_bar() as progress:
        result = founding.found(folder, read.league, progress)
    say_assumed(read.assumed)
    say_findings(founding.seed_warnings(read.league))
    say_result(result)


def template(
    file: Output,
    macros: Annotated[bool, typer.Option("--macros", help="The form's macro edition.")] = False,
    league: Annotated[bool, typer.Option("--league", help="A league workbook.")] = False,
    team: Annotated[bool, typer.Option("--team", help="A starting-team sheet.")] = False,
    squads: Annotated[
        Path | None,
        typer.Option(
            metavar="WORKBOOK", help="A squad sheet for each of its clubs. FILE is then a folder."
        ),
    ] = None,
    force: Overwrite = False,
) -> None:
    """Write a blank order form, league workbook or team sheet."""
    from united_xl.office.export import write_template
    from united_xl.office.takeover import write_squad_sheets

    if macros + league + team + (squads is not None) > 1:
        raise Refusal("Choose one of --macros, --league, --team and --squads.")
    if squads is not None:
        clubs = write_squad_sheets(squads, file, force=force)
        say(f"Wrote {clubs} squad sheets in {file}. Send each message in its folder 'mail'.")
        say("Save the answers in one folder with your workbook, and give that to 'new --from'.")
        return
    write_template(file, macros=macros, league=league, team=team, force=force)
    say(f"Wrote {file}.")


def export(folder: Dir, file: Output, force: Overwrite = False) -> None:
    """Write the league workbook, which 'new --from' reads back."""
    from united_xl.office.export import export_league

    export_league(folder, file, force=force)
    say(f"Wrote {file}. It holds the seed and every club's secrets: keep it to yourself.")


def doctor(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="A league too.")] = None,
) -> None:
    """Check the installation, the buttons and a league's files."""
    from united_xl.office.doctor import diagnose

    checks = diagnose(folder)
    for found in checks:
        say(f"{'ok' if found.ok else 'MEND':<6}{found.subject}: {found.message}")
        if found.remedy:
            say(f"{'':6}{found.remedy}")
    if not all(found.ok for found in checks):
        raise typer.Exit(FOUND_FAULTS)
