"""The log of all that was sent, or tried. It is not in the journal, so Undo leaves it alone.

Each change is first added to a file in the archive. A record that was put back from a backup
catches up from that file, and so does not send again what went out after the backup was made.
"""

import json
import os
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from united_xl.office.disk.folder import When
from united_xl.sheets import disk

_COLUMNS = (
    "message_id, kind, season, session, reader, address, key, club, status, at, stamp, says, "
    "is_correction, reason, version"
)
_WIDTH = len(_COLUMNS.split(","))
_STORE = (
    f"INSERT INTO mail_log ({_COLUMNS}) VALUES ({', '.join('?' * _WIDTH)}) "
    f"ON CONFLICT (message_id) DO UPDATE SET ({_COLUMNS}) = "
    f"(excluded.{_COLUMNS.replace(', ', ', excluded.')}) WHERE excluded.version > version"
)


class MailKind(StrEnum):
    RESULTS = "Results"
    NOTICE = "Notice"
    RECEIPT = "Receipt"
    REMINDER = "Reminder"
    DISMISSAL = "Dismissal"
    TO_GM = "To you"
    WELCOME = "Welcome"
    FAREWELL = "Farewell"
    ZINE = "Zine"  # to the waiting list
    OPENING = "Opening"  # no message: see `MailLog.open_with_the_league`

    @property
    def is_results(self) -> bool:
        """Whether it is a club's mail of the session, with its form."""
        return self in (MailKind.RESULTS, MailKind.WELCOME)

    @property
    def is_parting(self) -> bool:
        return self in (MailKind.DISMISSAL, MailKind.FAREWELL)


class MailStatus(StrEnum):
    SENT = "Sent"
    UNKNOWN = "Unknown"  # written before a message goes, so it is what a kill leaves behind
    DEFERRED = "Deferred"
    REFUSED = "Refused"
    BOUNCED = "Bounced"
    MISSED = "Missed"  # results that had not gone when the next session was played
    DONE = "Done by you"

    @property
    def may_have_arrived(self) -> bool:
        return self in (MailStatus.SENT, MailStatus.UNKNOWN, MailStatus.DONE)

    @property
    def is_failure(self) -> bool:
        return self in (MailStatus.REFUSED, MailStatus.BOUNCED)


class Thread(NamedTuple):
    """One thing to be said to one address. A correction is a later message in the same thread."""

    kind: MailKind
    when: When  # the session that was coming
    reader: str  # stays when a club is renamed, and changes with its manager
    address: str
    key: str = ""  # which notice, or which of one man's partings


@dataclass(frozen=True, slots=True)
class Logged:
    message_id: str
    thread: Thread
    club: str
    status: MailStatus
    at: datetime
    stamp: str = ""  # of the journal's entry that the message was written from
    says: dict[str, str] = field(default_factory=dict)  # its parts, in words or as digests
    is_correction: bool = False
    reason: str = ""


class MailLog:
    def __init__(self, db: sqlite3.Connection, copy: Path) -> None:
        self._db, self._copy = db, copy
        self._catch_up()

    def of_session(self, when: When) -> list[Logged]:
        """Oldest first."""
        return self._select("season = ? AND session = ?", *when)

    def open_with_the_league(self, address: str, now: datetime) -> None:
        """Note that the league was made with its account. The line belongs to no session."""
        thread = Thread(MailKind.OPENING, When(0, 0), "", address)
        self.write(Logged(MailKind.OPENING, thread, "", MailStatus.DONE, now))

    @property
    def is_as_old_as_the_league(self) -> bool:
        """If so, there was no time when the GM had to send the drafts himself."""
        return bool(self._select("kind = ?", MailKind.OPENING))

    def last_to_gm(self, key: str) -> Logged | None:
        found = self._select("kind = ? AND key = ?", MailKind.TO_GM, key)
        return found[-1] if found else None

    def to_gm_since(self, moment: datetime) -> list[Logged]:
        return self._select("kind = ? AND at > ?", MailKind.TO_GM, _text(moment))

    def of_notice(self, key: str) -> list[Logged]:
        return self._select("kind = ? AND key = ?", MailKind.NOTICE, key)

    def last_parting(self, address: str) -> Logged | None:
        kinds = MailKind.DISMISSAL, MailKind.FAREWELL
        found = self._select("kind IN (?, ?) AND lower(address) = ?", *kinds, address.lower())
        return found[-1] if found else None

    def answers_since(self, moment: datetime) -> list[Logged]:
        return self._select("kind = ? AND at > ?", MailKind.RECEIPT, _text(moment))

    def write(self, logged: Logged, *, with_copy: bool = True) -> None:
        """Add a message, or change its row. Inside a job, which may fail, no copy is to be kept."""
        query = "SELECT version FROM mail_log WHERE message_id = ?"
        (version,) = self._db.execute(query, (logged.message_id,)).fetchone() or (0,)
        kind, when, *whom = logged.thread
        row = (
            *(logged.message_id, kind, *when, *whom, logged.club, logged.status, _text(logged.at)),
            *(logged.stamp, json.dumps(logged.says), logged.is_correction, logged.reason),
            version + 1,
        )
        if not with_copy:
            self._db.execute(_STORE, row)
            return
        self._copy.parent.mkdir(parents=True, exist_ok=True)
        with self._copy.open("ab") as file:  # the line break first: a kill may leave half a line
            file.write(b"\n" + json.dumps(row).encode())
            file.flush()
            os.fsync(file.fileno())
        self._catch_up()

    def mark_bounced(self, message_ids: Collection[str], reason: str) -> tuple[str, str] | None:
        """The club and the address of the message that came back; None if it is none of ours."""
        for identifier in message_ids:
            for logged in self._select("message_id = ?", f"<{identifier.strip('<> ')}>"):
                self.write(replace(logged, status=MailStatus.BOUNCED, reason=reason))
                return logged.club, logged.thread.address
        return None

    def _select(self, condition: str, *values: str | int) -> list[Logged]:
        query = f"SELECT {_COLUMNS} FROM mail_log WHERE {condition} ORDER BY id"
        return [_logged(row) for row in self._db.execute(query, values)]

    def _catch_up(self) -> None:
        """Take in the lines of the copy that this record has not seen."""
        (seen,) = self._db.execute("SELECT bytes FROM mail_log_read").fetchone()
        size = self._copy.stat().st_size if self._copy.is_file() else 0
        if size == seen:
            return
        self._db.execute("SAVEPOINT catch_up")
        try:
            if size:
                with disk.open_to_read(self._copy) as file:
                    file.seek(seen - 1 if 0 < seen < size else 0)
                    if file.read(2) != b"]\n":  # it is not the file that was read before
                        file.seek(0)
                    self._db.executemany(_STORE, filter(None, map(_row, file)))
            self._db.execute("UPDATE mail_log_read SET bytes = ?", (size,))
        finally:
            self._db.execute("RELEASE catch_up")


def _row(line: bytes) -> list[Any] | None:
    """None for a line that is broken."""
    try:
        row = list(json.loads(line))
        _logged(row)
    except (ValueError, TypeError):
        return None
    return row


def _logged(row: Any) -> Logged:
    identifier, kind, season, session, reader, address, key, club, status, at, *rest = row
    stamp, says, is_correction, reason, _ = rest
    thread = Thread(MailKind(kind), When(season, session), reader, address, key)
    return Logged(
        *(identifier, thread, club, MailStatus(status), datetime.fromisoformat(at)),
        stamp=stamp,
        says=json.loads(says),
        is_correction=bool(is_correction),
        reason=reason,
    )


def _text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")
