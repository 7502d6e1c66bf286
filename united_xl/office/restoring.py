"""Going back to a backup, with the orders and the GM's entries of the session that it lacks."""

import sqlite3
from contextlib import closing
from pathlib import Path

from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.model.words import counted, listed
from united_xl.office.disk import moving
from united_xl.office.disk.folder import Folder, When, files_in, free_path
from united_xl.office.disk.staging import MoveKind, Staging, clear_staging
from united_xl.office.inbox import filing
from united_xl.office.master_state import must_be_closed
from united_xl.office.open_league import (
    OpenLeague,
    locked,
    must_be_downloaded,
    open_league,
    open_record,
    plain_failures,
)
from united_xl.office.record import backups, store
from united_xl.office.record.journal import Record
from united_xl.sheets import disk
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.master.stamp import read_stamp


def restore(path: Path) -> str:
    """Replace a record that is damaged, altered or gone, and say what to do next.

    Nothing is deleted. The backup takes the record's place together with the list of files to
    move, so an interrupted restore can be repeated, or is finished by the next command.
    """
    folder = Folder(path)
    with plain_failures(folder):
        must_be_downloaded(folder)
        if not backups.backups(folder):
            raise Refusal(f"There is no backup in {folder.backups}. {backups.NO_BACKUP}")
        with locked(folder):
            if folder.record.is_file() and _is_intact(folder.record, folder):
                raise Refusal(
                    f"{folder.record} is intact, so nothing was restored. "
                    "To take back a session, use 'undo'."
                )
            said = _replace_record(folder)
    with open_league(path):  # which makes the moves
        return "\n".join(said)


def _is_intact(path: Path, folder: Folder) -> bool:
    try:
        # Only the league's own record needs a backup before an upgrade; any other is a copy.
        record = open_record(folder) if path == folder.record else Record(store.connect(path))
        with closing(record):
            return bool(record.league) and not record.altered()
    except store.Damaged:
        return False
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(store.IN_USE + store.DISK):
            raise
        return False


def _replace_record(folder: Folder) -> list[str]:
    damaged, staged = free_path(folder.archive / "damaged"), folder.staging / folder.record.name
    try:
        backup = _stage_backup(folder, staged)
        with closing(Record(store.connect(staged))) as record, record.transaction():
            must_be_closed(OpenLeague(folder, record))
            staging, when = Staging(folder), When.of(record.league)
            orders = _bring_back_orders(staging, record.league)
            said = [
                f"Went back to {folder.relative(backup)}. The coming session is {when}.",
                *_bring_back_master(staging, record, damaged),
            ]
            staging.must_be_possible()
            record.clear_moves()
            record.add_moves("restore", staging.to_json())
    except Refusal:
        clear_staging(folder)
        raise
    # SQLite would apply the old record's rollback journal to the new one.
    for old in (folder.record.with_name(f"{folder.record.name}-journal"), folder.record):
        if old.exists():
            damaged.mkdir(exist_ok=True)
            moving.move(old, damaged / old.name, old.name)
    disk.patiently(lambda: staged.replace(folder.record))
    if damaged.exists():
        said.append(f"The damaged record is kept in {folder.relative(damaged)}.")
    if backup != [*backups.backups(folder).values()][-1]:
        said.append(
            "The later backups are damaged too, so more than one session may be missing. Before "
            "you run each further one, copy its orders and its last master from the archive."
        )
    if not orders:
        return [*said, "The archive has no orders for that session. Use 'refresh', and go on."]
    return [
        *said,
        f"The inbox has that session's {counted(len(orders), 'file')} again; later ones return "
        "after it. Now use 'run': the same orders and entries give the same results.",
    ]


def _stage_backup(folder: Folder, staged: Path) -> Path:
    """Copy the latest intact backup to `staged`, and return which it is."""
    clear_staging(folder)
    folder.staging.mkdir()
    for backup in reversed(backups.backups(folder).values()):
        if _is_intact(backups.copy_whole(backup, staged), folder):
            return backup
    raise Refusal(f"Every backup in {folder.backups} is damaged too. {backups.NO_BACKUP}")


def _bring_back_orders(staging: Staging, league: League) -> list[Path]:
    """Return the lost session's orders to the inbox, and set aside what has come since."""
    folder = staging.folder
    runs = [path for path in folder.archived(When.of(league)).glob("orders*") if files_in(path)]
    if not runs:
        return []
    for path in filing.inbox_files(folder):
        staging.archive(path, folder.set_aside(_after(league)) / path.relative_to(folder.inbox))
    return filing.bring_back(staging, max(runs, key=lambda path: (len(path.name), path.name)))


def _bring_back_master(staging: Staging, record: Record, damaged: Path) -> list[str]:
    """Bring back the last master with the backup's stamp: it has the lost run's entries."""
    folder, league, present = staging.folder, record.league, staging.folder.masters()
    archived = [
        path
        for when in (When.of(league), _after(league))
        for path in folder.archived(when).glob("*.xls[xm]")
    ]
    by_age = sorted([*archived, *present], key=lambda path: (path.stat().st_mtime, len(path.name)))
    stamps = {path: _stamp_of(path) for path in by_age}
    fitting = [path for path in by_age if stamps[path] == record.head.stamp]
    # Under another name, since Excel cannot have two workbooks of one name open.
    kept = {path: staging.archive(path, damaged / f"old-{path.name}") for path in present}
    said = []
    if fitting:
        target = folder.master(macros=fitting[-1].suffix == ".xlsm")
        staging.write(target, disk.read(fitting[-1]), MoveKind.IF_FREE)
        said.append(f"{target.name} has the entries that you made for it.")
    later = [kept.get(path, path) for path in by_age if not record.stamped(stamps[path])]
    if later:
        said.append(
            "Anything that you entered later must be typed again. "
            f"Look for it in {listed(map(folder.relative, later))}."
        )
    return said


def _stamp_of(master: Path) -> str:
    try:
        return read_stamp(open_book(master)) or ""
    except Unusable:
        return ""


def _after(league: League) -> When:
    if league.is_close_season:
        return When(league.season + 1, 1)
    return When(league.season, league.session + 1)
