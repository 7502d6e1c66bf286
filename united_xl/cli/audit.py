"""The commands that check and restore the record, and show dice and odds."""

from dataclasses import asdict
from typing import Annotated

import typer

from united_xl.cli.arguments import FOUND_FAULTS, Dir, Json
from united_xl.cli.terminal import (
    progress_bar,
    say,
    say_json,
)
from united_xl.model.findings import Refusal
from united_xl.model.words import counted


def verify(folder: Dir) -> None:
    """Check the record, and play every session again."""
    from united_xl.office import audit

    with progress_bar() as progress:
        replays = audit.verify(folder, progress)
    for replay in replays:
        if replay.is_remarkable:
            say(str(replay))
    for change in audit.rule_changes(replays):
        say(change)
    sessions = counted(sum(replay.is_session for replay in replays), "session")
    faults = sum(replay.is_fault for replay in replays)
    other = sum(replay.verdict is audit.Verdict.OTHER_RULES for replay in replays)
    aside = f", apart from {other} that a change of the rules explains" if other else ""
    say(f"Played {sessions} again, and found {counted(faults, 'difference')}{aside}.")
    if any(replay.altered for replay in replays):
        say("Put back a copy of your own, or use 'restore' to go back to the last intact backup.")
    elif faults:
        say("The record is as it was written, and its results stand. This is a bug in united-xl.")
    if faults:
        raise typer.Exit(FOUND_FAULTS)


def restore(folder: Dir) -> None:
    """Replace a damaged record with its last intact backup."""
    from united_xl.office import restoring

    say(restoring.restore(folder))


def rolls(
    folder: Dir,
    club: Annotated[str, typer.Argument(metavar="CLUB", help="Either side of the match.")],
    match: Annotated[
        str | None,
        typer.Option(metavar="WHICH", help="1, 2, Cup, Replay or 'Super Cup'. Else all of them."),
    ] = None,
    session: Annotated[int | None, typer.Option(metavar="N", help="Else the last.")] = None,
    season: Annotated[int | None, typer.Option(metavar="N", help="Else the latest.")] = None,
    page: Annotated[
        bool, typer.Option("--page", help="Write a page that may go to this club's manager.")
    ] = False,
) -> None:
    """Show every roll of a match, or write a page for a dispute."""
    from united_xl.office import audit, dispute
    from united_xl.sheets.disk import shown_name
    from united_xl.workbooks.master.inputs.dispute import Case

    if not page:
        say("\n\n".join(audit.rolls(folder, shown_name(club), season, session, match)))
    elif match:
        raise Refusal("The page covers the whole session, so leave out --match.")
    else:
        say(dispute.write_page(folder, Case(shown_name(club), season, session)).summary)


def odds(
    a: Annotated[str, typer.Argument(metavar="A", help="GK-SW-DF-MF-FW, such as 5-0-18-10-22.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The other side. o as SW: offside.")],
    hardness: Annotated[
        tuple[int, int], typer.Option(metavar="HA HB", help="For the penalties that it causes.")
    ] = (0, 0),
    json: Json = False,
) -> None:
    """Work out the exact odds of two line-ups."""
    from united_xl.cli.odds import in_words, odds_of

    found = odds_of(a, b, hardness)
    if json:
        say_json(asdict(found))
    else:
        say(in_words(found, a, b))
