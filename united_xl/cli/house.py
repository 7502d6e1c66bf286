"""The `house` commands: three house rules for other tabletop games, each on its own."""

import json
import os
import secrets
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from united_xl.model.findings import Refusal
from united_xl.model.words import counted, listed
from united_xl.office.saving import can_replace, save
from united_xl.rules.house.golden_minutes import (
    MATCH_LENGTH,
    golden_minutes,
    match_ups,
    parse_ratio,
    summary,
)
from united_xl.sheets.grid import Book, Unusable

T = TypeVar("T")

LONGEST_MATCH = 1000

app = typer.Typer(
    help="House rules for other tabletop games: free agency, golden minutes and laps down.",
    no_args_is_help=True,
)

File = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="Your workbook. If it does not exist, a blank is written."),
]
Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="FILE", help="Write the result here, not beside your workbook."),
]


@app.command(
    "golden-minutes",
    short_help="Soccer: the weaker side's handicap minutes.",
    context_settings={"ignore_unknown_options": True},  # so that -0.5 is judged as a ratio
)
def golden_minutes_command(
    ratio: Annotated[
        str,
        typer.Argument(metavar="RATIO", help="The weaker side's strength: 11/12, 5.5/6, 0.9, 90%."),
    ],
    length: Annotated[
        int, typer.Option(min=1, max=LONGEST_MATCH, metavar="N", help="Minutes in a match.")
    ] = MATCH_LENGTH,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a match sheet to print (.xlsx).")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a script.")] = False,
) -> None:
    """The minutes in which the weaker of two soccer teams is at a disadvantage."""
    try:
        share = parse_ratio(ratio)
    except ValueError as cause:
        raise Refusal(f"{cause}.") from None
    minutes = golden_minutes(share, length)
    if out:
        from united_xl.workbooks.house.match_sheet import write_match_sheet

        save(out, write_match_sheet(share, length))
    if as_json:
        answer = {"ratio": str(share), "length": length, "minutes": minutes}
        typer.echo(json.dumps(answer | {"match_ups": float(match_ups(len(minutes)))}))
        return
    typer.echo(summary(share, length))
    typer.echo(f"Golden minutes: {', '.join(map(str, minutes)) or 'none'}")
    if out:
        typer.echo(f"The match sheet is in {out}.")


@app.command("free-agency", short_help="Any sport: roll for free agents and sign them.")
def free_agency_command(file: File, out: Out = None) -> None:
    """Roll for free agents in any sport's league, then sign them from wish lists."""
    from united_xl.rules.house.off_season import OffSeason
    from united_xl.workbooks.house import free_agency_book as own
    from united_xl.workbooks.house.free_agency_result import write_free_agency_result

    def blank(seed: str) -> bytes:
        return own.write_free_agency_book(OffSeason(season="1", seed=seed))

    if _started(file, blank, "Teams and Rosters"):
        return
    signings = _read(file, own.resolve_free_agency_book)
    result = _save_result(file, write_free_agency_result(signings), out)
    free = len(signings.free)
    found = f"{counted(free, 'free agent')} among {counted(len(signings.season.cards), 'player')}"
    if signings.is_second_pass:
        signed = len(signings.signed)
        typer.echo(f"{found}: {signed} kept or signed, {free - signed} unsigned.")
        typer.echo(f"The new rosters, every pick and every roll are in {result}.")
    else:
        typer.echo(f"{found}. The list and the signing order are in {result}.")
        if free:
            typer.echo(f"Next, fill in the sheet Choices of {file}, and run this command again.")


@app.command("race", short_help="Stock cars: laps down and wave-arounds, from a log.")
def race_command(file: File, out: Out = None) -> None:
    """Replay a stock-car race's log, with laps down, the Lucky Dog and wave-arounds."""
    from united_xl.rules.house.race_log import Meeting
    from united_xl.workbooks.house.race_book import replay_race_book, write_race_book
    from united_xl.workbooks.house.race_result import groups, write_race_result

    if _started(file, lambda seed: write_race_book(Meeting(seed=seed)), "Drivers and Log"):
        return
    replay = _read(file, replay_race_book)
    result = _save_result(file, write_race_result(replay), out)
    if replay.steps:
        typer.echo(f"{replay.steps[-1].entry.event}. {replay.steps[-1].outcome}\n")
    for group, drivers in groups(replay.race).items():
        if drivers:
            typer.echo(f"{group + ':':<20}{', '.join(driver.name for driver in drivers)}")
    waiting = listed(driver.name for driver in replay.next_challengers)
    when = "Still to challenge this turn" if replay.still_to_challenge else "Next to challenge"
    typer.echo(f"\n{when}: {waiting or 'nobody'}.")
    typer.echo(f"The running order and every roll are in {result}.")


def _started(file: Path, blank: Callable[[str], bytes], sheets: str) -> bool:
    """Whether there was no such file, and there is now a blank one with a seed of its own."""
    if os.path.lexists(file):
        return False
    save(file, blank(secrets.token_hex(4)))
    typer.echo(f"{file} is a blank workbook. Fill in {sheets}, save, and run this command again.")
    return True


def _read(file: Path, reader: Callable[[Book], T]) -> T:
    from united_xl.sheets.files import open_book

    try:
        return reader(open_book(file))
    except Unusable as error:
        raise Refusal(f"{file} cannot be used, so nothing was written.", [error.finding]) from None


def _save_result(file: Path, data: bytes, out: Path | None) -> Path:
    """Write to `out`, or else beside the file, under the first name that holds nobody's work."""
    numbers = ("" if number == 1 else f"-{number}" for number in count(1))
    names = (file.with_name(f"{file.stem}-result{number}.xlsx") for number in numbers)
    path = out or next(name for name in names if can_replace(name, data))
    save(path, data)
    return path
