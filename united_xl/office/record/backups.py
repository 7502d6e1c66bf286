"""Copies of the record, one from before each of the last sessions."""

import os
import re
import shutil
from pathlib import Path

from united_xl.office.disk.folder import Folder

KEPT = 12
NO_BACKUP = (
    "Put back a copy of your own. Failing that, 'new --from' makes the league again from an "
    "export, but an export has no reports, ledger or orders: the new league cannot show, undo or "
    "verify the sessions played so far."
)

_NAME = re.compile(r"league-([0-9]+)-before-.*\.db")


def backups(folder: Folder) -> dict[int, Path]:
    """The copies by serial number, oldest first. Files that the GM put there don't count."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder.backups.glob("*.db"))
    return dict(sorted((int(match[1]), path) for match, path in named if match))


def copy_record(folder: Folder) -> Path:
    """Copy the record to the staging folder. No transaction may be open."""
    folder.staging.mkdir(exist_ok=True)
    return copy_whole(folder.record, folder.staging / "backup")


def copy_whole(source: Path, target: Path) -> Path:
    """Copy a file, and wait until the copy is on the disk."""
    with shutil.copyfile(source, target).open("rb+") as file:
        os.fsync(file.fileno())
    return target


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
        return NO_BACKUP
    return (
        f"Choose Mend the set-up in the Start menu, or use 'restore'. It goes back to "
        f"{folder.relative(found[max(found)])}, and brings back the orders and your entries of "
        "the session that is then missing."
    )
