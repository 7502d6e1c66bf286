"""league.db as a file: how it is made, opened, checked and upgraded."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from united_xl.office.record.formats import APPLICATION_ID, STEPS, current_format

# SQLite's names for the errors that say nothing about the record itself.
IN_USE = ("SQLITE_BUSY", "SQLITE_LOCKED")
DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")

_PATIENCE = 2  # seconds to wait for another program that has the record open


class Damaged(Exception):
    """The record cannot be read. The message says what was seen."""


class TooNew(Exception):
    """The record has a format that this version does not know."""


def create(path: Path) -> sqlite3.Connection:
    db = _connect(path)
    _upgrade(db, 0)
    return db


def connect(path: Path, before_upgrade: Callable[[], object] = lambda: None) -> sqlite3.Connection:
    """Open a record, in today's format. One that is damaged or too new is left as it is."""
    db = _connect(path)
    try:
        version = _checked_format(db)
        if version < current_format():
            before_upgrade()
            _upgrade(db, version)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _connect(path: Path) -> sqlite3.Connection:
    # The default rollback journal, not WAL: at rest the record is one file, safe to copy.
    return sqlite3.connect(path, isolation_level=None, timeout=_PATIENCE)


def _checked_format(db: sqlite3.Connection) -> int:
    application, version = (
        int(db.execute(f"PRAGMA {name}").fetchone()[0])
        for name in ("application_id", "user_version")
    )
    if version > current_format():
        raise TooNew(f"it has format {version}, and this version knows {current_format()}")
    if application != APPLICATION_ID or version < 1:
        raise Damaged("it holds no league")
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged("some of its pages are broken")
    return version


def _upgrade(db: sqlite3.Connection, version: int) -> None:
    with transaction(db):
        for step in STEPS[version:]:
            for statement in step.sql:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {current_format()}")
