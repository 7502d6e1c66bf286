"""The house rules' tools, with their workbooks in a folder of their own."""

from pathlib import Path

from united_xl.cli.house import dialogues, files
from united_xl.cli.start.menu import pause, show, tell
from united_xl.cli.start.paths import ask_path, dragged
from united_xl.office.disk.folder import free_path

_FOLDER = "House rules"


def free_agency(home: Path) -> None:
    dialogues.free_agency_dialogue(_workbook(home, "free-agency"), show)
    pause()


def race(home: Path) -> None:
    dialogues.race_dialogue(_workbook(home, "race"), show)
    pause()


def golden_minutes(home: Path) -> None:
    dialogues.golden_minutes_dialogue(home / _FOLDER / "golden-minutes.xlsx", show)
    pause()


def _workbook(home: Path, stem: str) -> Path:
    new = free_path(home / _FOLDER / f"{stem}.xlsx")
    earlier = [path for path in sorted(new.parent.glob(f"{stem}*.xlsx")) if files.is_own(path)]
    number = "type its number or " if earlier else ""
    tell(f"Type n for a new workbook. For one that you have, {number}drag it here.")
    return ask_path(
        "Which workbook?", earlier, lambda answer: new if answer in ("n", "N") else dragged(answer)
    )
