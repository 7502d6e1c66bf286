"""The way into a league's folder: one command at a time, and none on top of half a job."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.office.folder import Folder, is_open
from united_xl.office.record import backups, store
from united_xl.office.record.journal import Record
from united_xl.office.result import Unfinished
from united_xl.office.staging import Staging, carry_out, clear_staging

_IN_USE = ("SQLITE_BUSY", "SQLITE_LOCKED")
_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")


@dataclass(slots=True)
class OpenLeague:
    folder: Folder
    record: Record
    finished: str = ""  # the interrupted job that opening the office completed

    @property
    def league(self) -> League:
        return self.record.league

    @contextmanager
    def job(self, name: str) -> Iterator[Staging]:
        """What is added to the record and to the errands inside this happens whole, or not."""
        staging = Staging(self.folder)
        with self.record.transaction():
            yield staging
            self.record.add_moves(name, str(staging))
        self.finish()

    def finish(self, master_open: bool = False) -> str:
        """Put the last job's files in place, if they aren't, and return that job's name.

        A master that is open stays. It is then older than the record, and is recognised as such.
        """
        staging = self.record.unfinished_moves()
        if staging is None:
            return ""
        job, moves = staging
        try:
            in_use = [path for path in self.folder.masters() if master_open or is_open(path)]
            carry_out(self.folder, moves, leave=in_use)
            self.record.clear_moves()
        except (OSError, sqlite3.OperationalError) as error:
            raise Unfinished(
                f"The last '{job}' is safely in the record, but its files are not all in place: "
                f"{_cause(error)}. Close what is open or make room; the next command finishes it."
            ) from error
        return job


@contextmanager
def open_league(path: Path, *, master_open: bool = False) -> Iterator[OpenLeague]:
    """The league in that folder. Trouble with the disk or the record comes out as a Refusal."""
    folder = Folder(path)
    with plain_failures(folder):
        _must_have_record(folder)
        with locked(folder), closing(_open_record(folder)) as record:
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
    """The system's own lock, which a killed command gives up by itself."""
    try:
        with FileLock(folder.lock, timeout=0):
            yield
    except Timeout:
        raise Refusal(
            "Another command is at work on this league. Try again when it has finished."
        ) from None


@contextmanager
def plain_failures(folder: Folder) -> Iterator[None]:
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
        if code.startswith(_IN_USE):
            message = f"Another program is using {record}. Close it and try again."
        elif isinstance(error, OSError) or code.startswith(_DISK):
            message = f"A file cannot be read or written: {_cause(error)}. Nothing has changed."
        else:
            message = f"{record} is damaged: {error}. It is untouched. {backups.way_back(folder)}"
        raise Refusal(message) from error


def _must_have_record(folder: Folder) -> None:
    if folder.record.is_file():
        return
    advice = (
        backups.way_back(folder)
        if backups.backups(folder)
        else "Give a league's folder, or make one with 'new' or 'demo'."
    )
    raise Refusal(f"There is no league in {folder.root}: it has no {folder.record.name}. {advice}")


def _open_record(folder: Folder) -> Record:
    def keep_a_copy() -> None:
        backups.keep(folder, backups.copy_record(folder), "upgrade")

    return Record(store.connect(folder.record, before_upgrade=keep_a_copy))


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror} ({error.filename})" if error.filename else error.strerror
    return str(error)
