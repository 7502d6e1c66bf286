"""Each house tool as one conversation about one workbook, for somebody who types no commands.

A dialogue returns when the user stops, also by Ctrl-C or the end of input. It raises Refusal if
the workbook cannot be made, and Unfinished if a game or its result could not be saved.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.house import commands, files, live
from united_xl.cli.house.live_free_agency import LiveFreeAgency
from united_xl.cli.house.live_race import LiveRace
from united_xl.cli.terminal import say, say_findings
from united_xl.model.findings import Refusal
from united_xl.model.names import tidy
from united_xl.rules.house.golden_minutes import MATCH_LENGTH, parse_ratio, summary
from united_xl.sheets.grid import Book
from united_xl.workbooks.house.match_sheet import write_match_sheet

Show = Callable[[Path], None]  # opens a workbook that has just been written


def _unshown(path: Path) -> None:
    """For a caller who leaves it to the user to open a workbook."""


def race_dialogue(path: Path, show: Show = _unshown) -> None:
    """A live race on this workbook, which is made first if there is none."""
    _play(path, LiveRace, commands.blank_race, "Drivers", show)


def free_agency_dialogue(path: Path, show: Show = _unshown) -> None:
    """Live free agency on this workbook, which is made first if there is none."""
    _play(path, LiveFreeAgency, commands.blank_free_agency, "Teams and Rosters", show)


def golden_minutes_dialogue(path: Path, show: Show = _unshown) -> None:
    """Ask for a ratio, and write its match sheet here; or beside it, if this file is in use."""
    with suppress(prompts.Stopped):
        say("The ratio is the weaker side's share of the stronger side's strength.")
        ratio, written = prompts.ask("Ratio, such as 11/12, 0.9 or 90%:", _ratio, "11/12")
        length = prompts.ask("Minutes in a match:", _length, str(MATCH_LENGTH))
        say(summary(ratio, length))
        say(commands.minutes_line(ratio, length))
        sheet = files.save_beside(path, write_match_sheet(ratio, length, written))
        say(f"The match sheet is in {sheet}. You can type any other ratio into it.")
        show(sheet)


def _play(
    path: Path,
    load: Callable[[Book], live.Game],
    blank: Callable[[str], bytes],
    sheets: str,
    show: Show,
) -> None:
    with suppress(prompts.Stopped):
        if files.started(path, blank):
            say(f"{path} is a blank workbook. Open it, fill in {sheets}, and save it.")
            show(path)
            _wait()
        while True:
            try:
                live.play(path, load)
            except Refusal as refusal:
                say_findings(refusal.findings)
                say(str(refusal))
                _wait()
            else:
                return


def _wait() -> None:
    if prompts.ask("Press Enter when you have saved it, or type q to leave:", str.casefold) == "q":
        raise prompts.Stopped


def _ratio(answer: str) -> tuple[Fraction, str]:
    try:
        return parse_ratio(answer), tidy(answer)
    except ValueError as cause:
        raise ValueError(f"{cause}.") from None


def _length(answer: str) -> int:
    if not (answer.isdecimal() and len(answer) < 9 and 1 <= int(answer) <= commands.LONGEST_MATCH):
        raise ValueError(f"Type a whole number from 1 to {commands.LONGEST_MATCH}.")
    return int(answer)
