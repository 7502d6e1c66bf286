"""The record: a journal of all that was ever done to a league. Nothing in it is deleted."""

import hashlib
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from united_xl import __version__
from united_xl.model.correspondence.arrivals import Filed
from united_xl.model.decisions import Decisions
from united_xl.model.events import Event
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.office.disk.folder import When
from united_xl.office.record import store
from united_xl.office.record.changes import Json
from united_xl.office.record.formats import current_format
from united_xl.office.record.mail_log import MailLog
from united_xl.office.record.mailbox import MailboxRecord
from united_xl.office.record.notices import NoticeRecord
from united_xl.office.record.parts import Part, unpacked
from united_xl.office.record.pending import Waiting
from united_xl.office.record.store import Damaged
from united_xl.rules.revision import REVISION

T = TypeVar("T")

STATE: Part[League] = Part("state", League)
DECIDED: Part[League] = Part("decided", League)
DECISIONS: Part[Decisions] = Part("decisions", Decisions, Decisions())
ORDERS: Part[dict[str, Orders]] = Part("orders", dict[str, Orders], {})
EVENTS: Part[tuple[Event, ...]] = Part("events", tuple[Event, ...], ())
FINDINGS: Part[tuple[Finding, ...]] = Part("findings", tuple[Finding, ...], ())
WAITING: Part[tuple[Waiting, ...]] = Part("waiting", tuple[Waiting, ...], ())
FILED: Part[Filed] = Part("filed", Filed, Filed())
# Each is stored from the field of `JournalEntry` that has its name.
PARTS: tuple[Part[Any], ...] = (STATE, DECIDED, DECISIONS, ORDERS, EVENTS, FINDINGS, WAITING, FILED)

_FORMAT_1_ORDER = ("state", "decided", "decisions", "orders", "events", "findings", "waiting")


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
    filed: Filed = field(default_factory=Filed)


@dataclass(frozen=True, slots=True)
class EntryHeader:
    """An entry, without its parts. `Record.read` fetches those that are needed."""

    id: int
    kind: Kind
    when: When
    undone: bool
    stamp: str  # written in the master that shows the league as this entry left it
    engine: str  # the version of united-xl that wrote it
    received: str
    format: int  # that its parts are stored in
    revision: int  # of the rules that played it


class Record:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.mailbox = MailboxRecord(db)
        self._states: dict[str, League] = {}  # by stamp
        self.notices = NoticeRecord(db)

    def mail_log(self, copy: Path) -> MailLog:
        return MailLog(self._db, copy)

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

    def in_force(self) -> list[EntryHeader]:
        """The entries that lead from the founding to today, each built on the one before."""
        return self._headers("NOT undone AND kind != 'undo'")

    @property
    def league(self) -> League:
        """The league as it is now. If format 1 stored it, the upgrade's key secret is added."""
        league = self.state(self.head)
        given = self._db.execute("SELECT value FROM key_secret").fetchone()
        return replace(league, key_secret=given[0]) if given and not league.key_secret else league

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
        if (data := self._json(entry, part)) is not None:
            return part.parse(data, entry.format)
        if part.absent is None:
            raise Damaged(f"an entry has no {part.name}")
        return part.absent

    def read_json(self, entry: EntryHeader, part: Part[Any]) -> Json:
        """The part under today's names, without the fields that were added since. Or None."""
        data = self._json(entry, part)
        return None if data is None else part.upgraded(data, entry.format)

    def append(self, entry: JournalEntry) -> None:
        parts = {p.name: p.json(value) for p in PARTS if (value := getattr(entry, p.name))}
        previous = "" if entry.kind is Kind.FOUNDING else self.head.stamp
        row = {
            "kind": entry.kind,
            "season": entry.when.season,
            "session": entry.when.session,
            "stamp": _stamp(previous, entry, current_format(), REVISION, parts),
            "engine": __version__,
            "made": datetime.now(UTC).isoformat(timespec="seconds"),
            "received": entry.received,
            "format": current_format(),
            "revision": REVISION,
        }
        insert = f"INSERT INTO journal ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        number = self._db.execute(insert, row).lastrowid
        self._db.executemany(
            "INSERT INTO parts VALUES (?, ?, ?)",
            [(number, name, zlib.compress(data)) for name, data in parts.items()],
        )

    def altered(self) -> list[EntryHeader]:
        """The entries, undone or not, that are no longer as they were written."""
        entries = self._headers("TRUE")
        undone, found, previous = _taken_back(entries), [], ""
        for entry in entries:
            rows = self._db.execute("SELECT name, data FROM parts WHERE entry = ?", (entry.id,))
            parts = {name: unpacked(name, packed) for name, packed in rows}
            stamp = _stamp(previous, entry, entry.format, entry.revision, parts)
            if stamp != entry.stamp or entry.undone != (entry.id in undone):
                found.append(entry)
            previous = entry.stamp
        return found

    def take_back(self, entries: Sequence[EntryHeader]) -> None:
        ids = [(entry.id,) for entry in entries]
        self._db.executemany("UPDATE journal SET undone = 1 WHERE id = ?", ids)

    def unfinished_moves(self) -> tuple[str, str] | None:
        """The job whose files are not all in place yet, and its moves."""
        row = self._db.execute("SELECT job, moves FROM unfinished").fetchone()
        return (row[0], row[1]) if row else None

    def add_moves(self, job: str, moves: str) -> None:
        self._db.execute("INSERT INTO unfinished VALUES (?, ?)", (job, moves))

    def clear_moves(self) -> None:
        self._db.execute("DELETE FROM unfinished")

    def wrote_master(self, fingerprint: str) -> bool:
        """Whether this is the current master just as it was written, with nothing new in it."""
        query = "SELECT 1 FROM master WHERE fingerprint = ? AND stamp = ?"
        return self._db.execute(query, (fingerprint, self.head.stamp)).fetchone() is not None

    def note_master(self, fingerprint: str) -> None:
        self._db.execute("DELETE FROM master")
        self._db.execute("INSERT INTO master VALUES (?, ?)", (fingerprint, self.head.stamp))

    def _json(self, entry: EntryHeader, part: Part[Any]) -> bytes | None:
        query = "SELECT data FROM parts WHERE entry = ? AND name = ?"
        row = self._db.execute(query, (entry.id, part.name)).fetchone()
        return unpacked(part.name, row[0]) if row else None

    def _headers(self, condition: str, *values: str | int) -> list[EntryHeader]:
        columns = "id, kind, season, session, undone, stamp, engine, received, format, revision"
        rows = self._db.execute(
            f"SELECT {columns} FROM journal WHERE {condition} ORDER BY id", values
        )
        return [
            EntryHeader(number, Kind(kind), When(season, session), bool(undone), *rest)
            for number, kind, season, session, undone, *rest in rows
        ]


def _stamp(
    previous: str,
    entry: JournalEntry | EntryHeader,
    stored_format: int,
    revision: int,
    parts: Mapping[str, bytes],
) -> str:
    """A hash of the entry and the stamp before it, so two copies that part ways share no more."""
    chain = hashlib.sha256(previous.encode())
    if (stored_format, revision) == (1, 1):  # format 1 hashed the parts alone
        names = [name for name in _FORMAT_1_ORDER if name in parts]
    else:
        names = sorted(parts)
        header = (entry.kind, *entry.when, stored_format, revision, *names)
        chain.update(" ".join(map(str, header)).encode())
    for name in names:
        chain.update(parts[name])
    return f"U{chain.hexdigest()[:20]}"


def _taken_back(entries: Sequence[EntryHeader]) -> set[int]:
    """The ids that the undos among these entries took back: each, a session and all after it."""
    standing: list[EntryHeader] = []
    undone = set()
    for entry in entries:
        if entry.kind is not Kind.UNDO:
            standing.append(entry)
            continue
        while standing:
            last = standing.pop()
            undone.add(last.id)
            if last.kind is Kind.SESSION:
                break
    return undone
