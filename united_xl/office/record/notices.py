"""The GM's notices to all, from when they are taken in. Undo leaves them alone."""

import sqlite3
from dataclasses import dataclass

from united_xl.model.correspondence.post import Notice
from united_xl.office.disk.folder import When


@dataclass(frozen=True, slots=True)
class StoredNotice:
    key: str
    when: When  # the session that was coming
    notice: Notice


class NoticeRecord:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def has(self, key: str) -> bool:
        return bool(self._select("key = ?", key))

    def of_session(self, when: When) -> list[StoredNotice]:
        return self._select("season = ? AND session = ?", *when)

    def to_send(self) -> list[StoredNotice]:
        return self._select("to_send")

    def add(self, stored: StoredNotice, *, to_send: bool) -> None:
        row = (stored.key, *stored.when, stored.notice.subject, stored.notice.text, to_send)
        self._db.execute("INSERT INTO notices VALUES (?, ?, ?, ?, ?, ?)", row)

    def close(self, key: str) -> None:
        """Mark a notice as sent to everybody."""
        self._db.execute("UPDATE notices SET to_send = 0 WHERE key = ?", (key,))

    def _select(self, condition: str, *values: str | int) -> list[StoredNotice]:
        query = f"SELECT key, season, session, subject, text FROM notices WHERE {condition}"
        rows = self._db.execute(f"{query} ORDER BY rowid", values)
        return [
            StoredNotice(key, When(season, session), Notice(subject, text, is_ready=True))
            for key, season, session, subject, text in rows
        ]
