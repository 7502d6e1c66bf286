"""The record: a journal of all that was ever done to a league. Nothing in it is deleted."""

import hashlib
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, TypeVar

from united_xl import __version__
from united_xl.model.decisions import Decisions
from united_xl.model.events import Event
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.office.folder import When
from united_xl.office.record import store
from united_xl.office.record.pending import Waiting
from united_xl.office.record.store import Damaged, Part

T = TypeVar("T")

STATE: Part[League] = Part("state", League)
DECIDED: Part[League] = Part("decided", League)
DECISIONS: Part[Decisions] = Part("decisions", Decisions, Decisions())
ORDERS: Part[dict[str, Orders]] = Part("orders", dict[str, Orders], {})
EVENTS: Part[tuple[Event, ...]] = Part("events", tuple[Event, ...], ())
FINDINGS: Part[tuple[Finding, ...]] = Part("findings", tuple[Finding, ...], ())
WAITING: Part[tuple[Waiting, ...]] = Part("waiting", tuple[Waiting, ...], ())


class Kind(StrEnum):
    FOUNDING = "founding"
    EDITS = "edits"  # the GM's decisions, taken in between sessions
    SESSION = "session"  # with the decisions that its run took in
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class JournalEntry:
    """What goes into a new entry."""

    kind: Kind
    when: When  # the session played or undone; otherwise the one that was coming
    state: League  # afterwards
    waiting: tuple[Waiting, ...] = ()
    decisions: Decisions = field(default_factory=Decisions)
    decided: League | None = None  # what a session was played from, if decisions came first
    orders: dict[str, Orders] = field(default_factory=dict)
    events: tuple[Event, ...] = ()
    findings: tuple[Finding, ...] = ()
    received: str = ""  # the folder in the archive that has a session's order files


@dataclass(frozen=True, slots=True)
class EntryHeader:
    """An entry, without its parts. `Record.read` fetches those that are needed."""

    id: int
    kind: Kind
    when: When
    stamp: str  # written in the master that shows the league as this entry left it
    engine: str
    received: str


class Record:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._states: dict[str, League] = {}  # by stamp

    def close(self) -> None:
        self._db.close()

    def transaction(self) -> AbstractContextManager[None]:
        return store.transaction(self._db)

    @property
    def head(self) -> EntryHeader:
        found = self._headers("id = (SELECT max(id) FROM journal)")
        if not found:
            raise Damaged("its journal is empty")
        return found[0]

    def stamped(self, stamp: str) -> EntryHeader | None:
        return next(iter(self._headers("stamp = ?", stamp)), None)

    def after(self, entry: EntryHeader) -> list[EntryHeader]:
        """Every later entry, undone or not."""
        return self._headers("id > ?", entry.id)

    def story(self) -> list[EntryHeader]:
        """The entries that lead from the founding to today, each built on the one before."""
        return self._headers("NOT undone AND kind != 'undo'")

    @property
    def league(self) -> League:
        return self.state(self.head)

    @property
    def waiting(self) -> tuple[Waiting, ...]:
        return self.read(self.head, WAITING)

    def state(self, entry: EntryHeader) -> League:
        if entry.stamp not in self._states:
            self._states[entry.stamp] = self.read(entry, STATE)
        return self._states[entry.stamp]

    def played_from(self, session: EntryHeader, previous: EntryHeader) -> League:
        """The league at a session's first step: after the decisions that its run took in."""
        decided = self.read(session, DECISIONS)
        return self.read(session, DECIDED) if decided else self.state(previous)

    def read(self, entry: EntryHeader, part: Part[T]) -> T:
        query = "SELECT data FROM parts WHERE entry = ? AND name = ?"
        if row := self._db.execute(query, (entry.id, part.name)).fetchone():
            return part.unpack(row[0])
        if part.absent is None:
            raise Damaged(f"an entry has no {part.name}")
        return part.absent

    def append(self, deed: JournalEntry) -> None:
        values: list[tuple[Part[Any], object]] = [
            (STATE, deed.state),
            (DECIDED, deed.decided),
            (DECISIONS, deed.decisions),
            (ORDERS, deed.orders),
            (EVENTS, deed.events),
            (FINDINGS, deed.findings),
            (WAITING, deed.waiting),
        ]
        parts = {part.name: part.json(value) for part, value in values if value}
        # Each stamp hangs on all before it, so two copies of a league that part ways share none.
        chain = hashlib.sha256(b"" if deed.kind is Kind.FOUNDING else self.head.stamp.encode())
        for data in parts.values():
            chain.update(data)
        made = datetime.now(UTC).isoformat(timespec="seconds")
        entry = self._db.execute(
            "INSERT INTO journal (kind, season, session, stamp, engine, made, received) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (deed.kind, *deed.when, f"U{chain.hexdigest()[:20]}", __version__, made, deed.received),
        ).lastrowid
        self._db.executemany(
            "INSERT INTO parts VALUES (?, ?, ?)",
            [(entry, name, zlib.compress(data)) for name, data in parts.items()],
        )

    def take_back(self, entries: Sequence[EntryHeader]) -> None:
        ids = [(entry.id,) for entry in entries]
        self._db.executemany("UPDATE journal SET undone = 1 WHERE id = ?", ids)

    def unfinished_moves(self) -> tuple[str, str] | None:
        """The job whose files are not all in place yet, and its moves."""
        row = self._db.execute("SELECT job, moves FROM errands").fetchone()
        return (row[0], row[1]) if row else None

    def add_moves(self, job: str, moves: str) -> None:
        self._db.execute("INSERT INTO errands VALUES (?, ?)", (job, moves))

    def clear_moves(self) -> None:
        self._db.execute("DELETE FROM errands")

    def wrote_master(self, fingerprint: str) -> bool:
        """Whether this is the current master just as it was written, with nothing new in it."""
        query = "SELECT 1 FROM master WHERE fingerprint = ? AND stamp = ?"
        return self._db.execute(query, (fingerprint, self.head.stamp)).fetchone() is not None

    def note_master(self, fingerprint: str) -> None:
        self._db.execute("DELETE FROM master")
        self._db.execute("INSERT INTO master VALUES (?, ?)", (fingerprint, self.head.stamp))

    def _headers(self, condition: str, *values: str | int) -> list[EntryHeader]:
        columns = "id, kind, season, session, stamp, engine, received"
        rows = self._db.execute(
            f"SELECT {columns} FROM journal WHERE {condition} ORDER BY id", values
        )
        return [
            EntryHeader(number, Kind(kind), When(season, session), stamp, engine, received)
            for number, kind, season, session, stamp, engine, received in rows
        ]
