"""What the record keeps of the league's mailbox: the account, and what has been fetched from it.

None of this is in the journal, so Undo leaves it alone. The password is never here.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from united_xl.mail.account import Account, Server
from united_xl.mail.bookmark import Bookmark
from united_xl.office.inbox.postmarks import Fetched


@dataclass(frozen=True, slots=True)
class Position:
    """How far a folder on the server has been read."""

    bookmark: Bookmark
    read_at: datetime
    # A digest of the keys and addresses on record then. With others, a stranger may be a manager.
    known: str


class MailboxRecord:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.fetched: Mapping[str, Fetched] = _FetchedMail(db)

    def account(self) -> Account | None:
        columns = "address, imap, smtp, imap_user, smtp_user, gm, certificates, pause"
        row = self._db.execute(f"SELECT {columns} FROM mail_account").fetchone()
        if row is None:
            return None
        address, imap, smtp, *rest = row
        return Account(address, Server.parse(imap, "imap"), Server.parse(smtp, "smtp"), *rest)

    def set_account(self, account: Account) -> None:
        """To be called in a transaction. Another mailbox is read from its start."""
        old = self.account()
        if old and (old.imap.host, old.imap_user) != (account.imap.host, account.imap_user):
            self._db.execute("DELETE FROM mail_folders")
        servers = account.imap.url("imap"), account.smtp.url("smtp")
        users = account.imap_user, account.smtp_user
        self._db.execute("DELETE FROM mail_account")
        self._db.execute(
            "INSERT INTO mail_account VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (account.address, *servers, *users, account.gm, account.certificates, account.pause),
        )

    def position(self, folder: str) -> Position | None:
        query = "SELECT validity, uid, arrived, read_at, known FROM mail_folders WHERE name = ?"
        if (row := self._db.execute(query, (folder,)).fetchone()) is None:
            return None
        validity, uid, arrived, read_at, known = row
        bookmark = Bookmark(validity, uid, datetime.fromisoformat(arrived) if arrived else None)
        return Position(bookmark, datetime.fromisoformat(read_at), known)

    def set_position(self, folder: str, position: Position) -> None:
        mark = position.bookmark
        arrived = mark.arrived.isoformat() if mark.arrived else ""
        self._db.execute(
            "INSERT OR REPLACE INTO mail_folders VALUES (?, ?, ?, ?, ?, ?)",
            (
                folder,
                mark.validity,
                mark.uid,
                arrived,
                position.read_at.isoformat(),
                position.known,
            ),
        )

    def add_fetched(self, digest: str, arrived: datetime, problem: str = "") -> None:
        """`digest` is the SHA-256 of the mail as it was saved in the inbox."""
        row = (digest, arrived.isoformat(), problem)
        self._db.execute("INSERT INTO mail_fetched VALUES (?, ?, ?)", row)

    def arrived_again(self, digest: str, arrived: datetime) -> bool:
        """Whether this mail is known already. If so, the earlier of its two times is kept."""
        known = self.fetched.get(digest)
        if known and arrived < known.arrived:
            update = "UPDATE mail_fetched SET arrived = ? WHERE digest = ?"
            self._db.execute(update, (arrived.isoformat(), digest))
        return known is not None

    def last_played(self) -> datetime:
        """When the last session was played; without one, when the league was founded."""
        query = "SELECT max(made) FROM journal WHERE NOT undone AND kind IN ('founding', 'session')"
        return datetime.fromisoformat(self._db.execute(query).fetchone()[0])

    def first_played(self, season: int, session: int) -> datetime:
        """A run that was undone counts: its results and lots may have gone out."""
        query = (
            "SELECT min(made) FROM journal WHERE kind = 'session' AND season = ? AND session = ?"
        )
        return datetime.fromisoformat(self._db.execute(query, (season, session)).fetchone()[0])


class _FetchedMail(Mapping[str, Fetched]):
    """The table of fetched mail, by digest. It grows for decades, so it is never loaded whole."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __getitem__(self, digest: str) -> Fetched:
        query = "SELECT arrived, problem FROM mail_fetched WHERE digest = ?"
        if row := self._db.execute(query, (digest,)).fetchone():
            return Fetched(datetime.fromisoformat(row[0]), row[1])
        raise KeyError(digest)

    def __iter__(self) -> Iterator[str]:
        return (row[0] for row in self._db.execute("SELECT digest FROM mail_fetched"))

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM mail_fetched").fetchone()[0])
