"""The three `house` commands. Each imports its workbooks' code only when it is called."""

import json
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from united_xl.cli.house import files
from united_xl.cli.terminal import say
from united_xl.model.findings import Refusal
from united_xl.model.names import tidy
from united_xl.model.words import counted, listed
from united_xl.office.disk.saving import save
from united_xl.rules.house.golden_minutes import (
    MATCH_LENGTH,
    golden_minutes,
    match_ups,
    parse_ratio,
    summary,
)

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
Live = Annotated[
    bool,
    typer.Option("--live", help="Play at a prompt, saving in a copy of your workbook as you go."),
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
        Path | None,
        typer.Option(metavar="FILE", help="Write a match sheet (.xlsx), which takes any ratio."),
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

        save(out, write_match_sheet(share, length, tidy(ratio)))
    if as_json:
        answer = {"ratio": str(share), "length": length, "minutes": minutes}
        typer.echo(json.dumps(answer | {"match_ups": float(match_ups(len(minutes)))}))
        return
    typer.echo(summary(share, length))
    typer.echo(minutes_line(share, length))
    if out:
        say(f"The match sheet is in {out}.")


@app.command("free-agency", short_help="Any sport: roll for free agents and sign them.")
def free_agency_command(file: File, out: Out = None, live: Live = False) -> None:
    """Roll for free agents in any sport's league, then sign them by wish, by need or live."""
    from united_xl.workbooks.house.free_agency_book import resolve_free_agency_book
    from united_xl.workbooks.house.free_agency_result import write_free_agency_result

    if _started(file, blank_free_agency, "Teams and Rosters"):
        return
    if live:
        from united_xl.cli.house.live import play
        from united_xl.cli.house.live_free_agency import LiveFreeAgency

        play(file, LiveFreeAgency, out)
        return
    signings = files.read(file, resolve_free_agency_book)
    result = files.save_result(file, write_free_agency_result(signings), out)
    free = len(signings.free)
    found = f"{counted(free, 'free agent')} among {counted(len(signings.season.cards), 'player')}"
    if signings.is_second_pass:
        signed = len(signings.signed)
        say(f"{found}: {signed} kept or signed, {free - signed} unsigned.")
        say(f"The new rosters, every pick and every roll are in {result}.")
    else:
        say(f"{found}. The list and the signing order are in {result}.")
        if free:
            say(f"Next, fill in the sheet Choices of {file}, and run this command again.")
            say("Or set Sign by need to Yes on Options, or add --live to pick at a prompt.")
    if signings.season.picks and signings.proposals:
        rest = "Choices and need" if signings.season.by_need else "Choices"
        say(f"The live picks stop before the end, so the rest went by {rest}. --live goes on.")
    _mention_live_copy(file)


@app.command("race", short_help="Stock cars: laps down and wave-arounds, live or from a log.")
def race_command(file: File, out: Out = None, live: Live = False) -> None:
    """A stock-car race with laps down, the Lucky Dog and wave-arounds: live, or from its log."""
    from united_xl.workbooks.house.race_book import replay_race_book
    from united_xl.workbooks.house.race_result import groups, write_race_result

    if _started(file, blank_race, "Drivers" if live else "Drivers and Log"):
        return
    if live:
        from united_xl.cli.house.live import play
        from united_xl.cli.house.live_race import LiveRace

        play(file, LiveRace, out)
        return
    replay = files.read(file, replay_race_book)
    result = files.save_result(file, write_race_result(replay), out)
    if replay.steps:
        say(f"{replay.steps[-1].entry.event}. {replay.steps[-1].outcome}\n")
    for group, drivers in groups(replay.race).items():
        if drivers:
            say(f"{group + ':':<20}{', '.join(driver.name for driver in drivers)}")
    waiting = listed(driver.name for driver in replay.next_challengers)
    when = "Still to challenge this turn" if replay.still_to_challenge else "Next to challenge"
    say(f"\n{when}: {waiting or 'nobody'}.")
    say(f"The running order and every roll are in {result}.")
    _mention_live_copy(file)


def minutes_line(ratio: Fraction, length: int) -> str:
    return f"Golden minutes: {', '.join(map(str, golden_minutes(ratio, length))) or 'none'}"


def blank_free_agency(seed: str) -> bytes:
    from united_xl.rules.house.off_season import OffSeason
    from united_xl.workbooks.house.free_agency_book import write_free_agency_book

    return write_free_agency_book(OffSeason(season="1", seed=seed))


def blank_race(seed: str) -> bytes:
    from united_xl.rules.house.race_log import Meeting
    from united_xl.workbooks.house.race_book import write_race_book

    return write_race_book(Meeting(seed=seed))


def _started(file: Path, blank: Callable[[str], bytes], sheets: str) -> bool:
    if is_new := files.started(file, blank):
        say(f"{file} is a blank workbook. Fill in {sheets}, save, and run this command again.")
    return is_new


def _mention_live_copy(file: Path) -> None:
    latest = files.latest_live(file)
    if latest and latest.name != file.name:
        say(f"The latest live game is not in {file.name}, but in {latest}.")
