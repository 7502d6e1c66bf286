"""Opening a league: lock its folder, connect to its record, and recover from a crashed job."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.office.disk import moving
from united_xl.office.disk.folder import Folder, is_in_icloud, is_open
from united_xl.office.disk.staging import Staging, carry_out, clear_staging
from united_xl.office.record import backups, store
from united_xl.office.record.journal import Record
from united_xl.office.record.mail_log import MailLog
from united_xl.office.result import Unfinished
from united_xl.sheets import disk


@dataclass(slots=True)
class OpenLeague:
    """A locked league folder and the connection to its record."""

    folder: Folder
    record: Record
    finished: str = ""  # the interrupted job that was completed on opening, if any

    @property
    def league(self) -> League:
        return self.record.league

    @property
    def mail_log(self) -> MailLog:
        return self.record.mail_log(self.folder.mail_log)

    @contextmanager
    def job(self, name: str, *, backup: str = "") -> Iterator[Staging]:
        """One transaction for what is added to the record and for the staged file moves.

        With `backup`, a copy of the record from before the job is kept under that label.
        """
        staging = Staging(self.folder)
        copy = backups.copy_record(self.folder) if backup else None
        with self.record.transaction():
            yield staging
            staging.must_be_possible()
            if copy:
                _keep_backup(self.folder, copy, backup)
            self.record.add_moves(name, staging.to_json())
        self.finish()
        with self._unfinished(name):
            for step in staging.afterwards:
                step()

    def finish(self, master_open: bool = False) -> str:
        """Put the last job's files in place, if they aren't, and return that job's name.

        A master that is open stays. It is then older than the record, and is recognised as such.
        """
        unfinished = self.record.unfinished_moves()
        if unfinished is None:
            return ""
        job, moves = unfinished
        masters = [self.folder.master(macros=macros) for macros in (True, False)]

        def stays(path: Path) -> bool:
            return path in masters and (master_open or is_open(path))

        with self._unfinished(job):
            carry_out(self.folder, moves, stays)
            self.record.clear_moves()
        return job

    @contextmanager
    def _unfinished(self, job: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            raise Unfinished(
                f"The last '{job}' is safely in the record, but its files are not all in place: "
                f"{_cause(error, self.folder)}. Close what is open or make room; the next command "
                "finishes it."
            ) from error


@contextmanager
def open_league(path: Path, *, master_open: bool = False) -> Iterator[OpenLeague]:
    """The league in that folder. Trouble with the disk or the record comes out as a Refusal."""
    folder = Folder(path)
    with plain_failures(folder):
        _must_have_record(folder)
        _must_reach_links(folder)
        with locked(folder), closing(open_record(folder)) as record:
            opened = OpenLeague(folder, record)
            try:
                opened.finished = opened.finish(master_open)
                folder.inbox.mkdir(exist_ok=True)
                yield opened
            finally:
                with suppress(sqlite3.Error):
                    if record.unfinished_moves() is None:
                        clear_staging(folder)


@contextmanager
def locked(folder: Folder) -> Iterator[None]:
    """Lock the folder against other commands. The system releases it if this one is killed."""
    try:
        with FileLock(folder.lock, timeout=0):
            yield
    except Timeout:
        raise Refusal(
            "Another command is at work on this league. Try again when it has finished."
        ) from None


@contextmanager
def plain_failures(folder: Folder) -> Iterator[None]:
    """Turn errors of the disk and the record into a Refusal in plain words."""
    record = folder.record
    try:
        yield
    except store.TooNew as error:
        raise Refusal(
            f"{record} was written by a newer version of united-xl: {error}. "
            "It is untouched. Upgrade united-xl to open it."
        ) from None
    except (OSError, sqlite3.DatabaseError, store.Damaged) as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(store.IN_USE):
            message = f"Another program is using {record}. Close it and try again."
        elif isinstance(error, OSError) or code.startswith(store.DISK):
            cause = _cause(error, folder)
            message = f"A file cannot be read or written: {cause}. Nothing has changed."
        else:
            message = f"{record} is damaged: {error}. It is untouched. {backups.way_back(folder)}"
        raise Refusal(message) from error


def must_be_downloaded(folder: Folder) -> None:
    if is_in_icloud(folder.record):
        raise Refusal(f"{folder.record} is still in iCloud: download it first.")


def _must_have_record(folder: Folder) -> None:
    if folder.record.is_file():
        return
    must_be_downloaded(folder)
    advice = (
        backups.way_back(folder)
        if backups.backups(folder)
        else "Give a league's folder, or make one with 'new' or 'demo'."
    )
    raise Refusal(f"There is no league in {folder.root}: it has no {folder.record.name}. {advice}")


def _must_reach_links(folder: Folder) -> None:
    for path in (folder.inbox, folder.outboxes, folder.archive):
        if disk.is_link(path) and not path.exists():
            raise Refusal(
                f"{path} is a link to {path.readlink()}, which is not there. "
                "Connect that disk, or delete the link."
            )


def open_record(folder: Folder) -> Record:
    def keep_a_copy() -> None:
        _keep_backup(folder, backups.copy_record(folder), "upgrade")

    return Record(store.connect(folder.record, before_upgrade=keep_a_copy))


def _keep_backup(folder: Folder, copy: Path, label: str) -> None:
    """The copy first goes to the archive's disk, which may be another, and is then given a name."""
    arrived = folder.backups / f"{disk.TEMPORARY}backup.db"
    moving.move(copy, arrived, arrived.name)

    def keep() -> None:
        if arrived.exists():  # if not, it was an old backup that was held, and that can wait
            backups.keep(folder, arrived, label)

    disk.patiently(keep)


def _cause(error: Exception, folder: Folder) -> str:
    """The error, with the file that the GM knows: never one of our temporary names."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    paths = [Path(name) for name in (error.filename, error.filename2) if isinstance(name, str)]
    known = [path for path in paths if not any(_is_temporary(part, folder) for part in path.parts)]
    where = folder.shown(known[0]) if known else f"in {folder.shown(folder.root)}"
    if disk.is_lock(error):
        return f"another program has it open ({where})"
    return f"{error.strerror} ({where})"


def _is_temporary(name: str, folder: Folder) -> bool:
    return name == folder.staging.name or name.startswith(disk.TEMPORARY)
