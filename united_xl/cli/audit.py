"""The commands that look into the record and the dice."""

from dataclasses import asdict
from typing import Annotated

import typer

from united_xl.cli.arguments import FOUND_FAULTS, Dir, Json
from united_xl.cli.terminal import (
    progress_bar,
    say,
    say_json,
)
from united_xl.model.words import counted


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
