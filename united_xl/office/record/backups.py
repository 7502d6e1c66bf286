"""Copies of the record, one from before each of the last sessions."""

import os
import re
import shutil
from pathlib import Path

from united_xl.office.folder import Folder

KEPT = 12

_NAME = re.compile(r"league-([0-9]+)-before-.*\.db")


def backups(folder: Folder) -> dict[int, Path]:
    """The copies by serial number, oldest first. Files that the GM put there don't count."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder.backups.glob("*.db"))
    return dict(sorted((int(match[1]), path) for match, path in named if match))


def copy_record(folder: Folder) -> Path:
    """Copy the record to the staging folder. No transaction may be open."""
    folder.staging.mkdir(exist_ok=True)
    copy = shutil.copyfile(folder.record, folder.staging / "backup")
    with copy.open("rb+") as file:
        os.fsync(file.fileno())
    return copy


def keep(folder: Folder, copy: Path, before: str) -> None:
    """Make that copy the newest backup, and drop the oldest beyond `KEPT`."""
    earlier = backups(folder)
    folder.backups.mkdir(parents=True, exist_ok=True)
    copy.replace(folder.backups / f"league-{max(earlier, default=0) + 1:04}-before-{before}.db")
    for path in list(earlier.values())[: 1 - KEPT]:
        path.unlink()


def way_back(folder: Folder) -> str:
    """What to tell a GM whose record is damaged or gone."""
    found = backups(folder)
    if not found:
        return "Put back a copy of your own, or make the league again with 'new --from'."
    return (
        f"To go back, copy {folder.relative(found[max(found)])} to {folder.record.name} (keep the "
        "old one under another name) and use 'refresh'. The orders of the session that is then "
        "missing are in the archive: copy them to the inbox, and 'run' gives the same results."
    )
