"""league.db as a file: its format, how it is opened, and how values are packed into it.

Whoever changes a table here, or the meaning or name of a field of a stored class in `model`,
adds a step to `_FORMATS`. A field added with a default needs one too, even an empty one: the
higher number is what keeps an older version from dropping that field unawares.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"UnXL")
_PATIENCE = 2  # seconds to wait for another program that has the record open


class Damaged(Exception):
    """The record cannot be read. The message says what was seen."""


class TooNew(Exception):
    """The record has a format that this version does not know."""


def _format_1(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(
        """CREATE TABLE journal (
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL CHECK (kind IN ('founding', 'edits', 'session', 'undo')),
            season INTEGER NOT NULL,
            session INTEGER NOT NULL,
            stamp TEXT NOT NULL UNIQUE,
            engine TEXT NOT NULL,
            made TEXT NOT NULL,
            received TEXT NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0
        )"""
    )
    db.execute(
        """CREATE TABLE parts (
            entry INTEGER NOT NULL REFERENCES journal,
            name TEXT NOT NULL,
            data BLOB NOT NULL,
            PRIMARY KEY (entry, name)
        )"""
    )
    db.execute("CREATE TABLE errands (job TEXT NOT NULL, moves TEXT NOT NULL)")
    db.execute("CREATE TABLE master (fingerprint TEXT NOT NULL, stamp TEXT NOT NULL)")


# Step n takes a record from format n − 1 to n. A new record goes through all of them.
_FORMATS: list[Callable[[sqlite3.Connection], None]] = [_format_1]


def create(path: Path) -> sqlite3.Connection:
    db = _connect(path)
    _upgrade(db, 0)
    return db


def connect(path: Path, before_upgrade: Callable[[], object] = lambda: None) -> sqlite3.Connection:
    """Open a record, in today's format. One that is damaged or too new is left as it is."""
    db = _connect(path)
    try:
        version = _checked_format(db)
        if version < len(_FORMATS):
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
    if version > len(_FORMATS):
        raise TooNew(f"it has format {version}, and this version knows {len(_FORMATS)}")
    if application != APPLICATION_ID or version < 1:
        raise Damaged("it holds no league")
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged("some of its pages are broken")
    return version


def _upgrade(db: sqlite3.Connection, version: int) -> None:
    with transaction(db):
        for step in _FORMATS[version:]:
            step(db)
        db.execute(f"PRAGMA user_version = {len(_FORMATS)}")


class Part(Generic[T]):
    """One kind of value in a journal entry: JSON, packed by zlib, whose checksum shows damage."""

    def __init__(self, name: str, shape: Any, absent: T | None = None) -> None:
        self.name = name
        self.absent = absent  # what an entry without this part means by that
        self._shape = shape

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._shape)

    def json(self, value: T) -> bytes:
        return self._adapter.dump_json(value)

    def unpack(self, data: bytes) -> T:
        try:
            return self._adapter.validate_json(zlib.decompress(data))
        except (zlib.error, ValidationError, TypeError) as error:
            raise Damaged(f"an entry's {self.name} cannot be read") from error
