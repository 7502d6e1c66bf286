"""The formats of league.db, each as the step that leads to it. docs/record.md says how to add one.

A step's SQL runs once, when an older record is opened. Its changes are made whenever an older
entry is read: the stored bytes are never rewritten, so their stamps can be checked for ever.
"""

from dataclasses import dataclass

from united_xl.office.record.changes import Change

APPLICATION_ID = int.from_bytes(b"UnXL")


@dataclass(frozen=True, slots=True)
class Step:
    sql: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    released_in: str = ""  # the first version that wrote this format; from then on it is fixed


_FORMAT_1 = Step(
    sql=(
        f"PRAGMA application_id = {APPLICATION_ID}",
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
        )""",
        """CREATE TABLE parts (
            entry INTEGER NOT NULL REFERENCES journal,
            name TEXT NOT NULL,
            data BLOB NOT NULL,
            PRIMARY KEY (entry, name)
        )""",
        "CREATE TABLE errands (job TEXT NOT NULL, moves TEXT NOT NULL)",
        "CREATE TABLE master (fingerprint TEXT NOT NULL, stamp TEXT NOT NULL)",
    ),
    released_in="1.0.0",
)

_FORMAT_2 = Step(
    sql=(
        "ALTER TABLE journal ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE journal ADD COLUMN revision INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE errands RENAME TO unfinished",
        """CREATE TABLE mail_account (
            address TEXT NOT NULL,
            imap TEXT NOT NULL,
            smtp TEXT NOT NULL,
            imap_user TEXT NOT NULL,
            smtp_user TEXT NOT NULL,
            gm TEXT NOT NULL,
            certificates TEXT NOT NULL,
            pause REAL NOT NULL
        )""",
        """CREATE TABLE mail_folders (
            name TEXT PRIMARY KEY,
            validity INTEGER NOT NULL,
            uid INTEGER NOT NULL,
            arrived TEXT NOT NULL,
            read_at TEXT NOT NULL,
            known TEXT NOT NULL
        )""",
        """CREATE TABLE mail_fetched (
            digest TEXT PRIMARY KEY,
            arrived TEXT NOT NULL,
            problem TEXT NOT NULL
        )""",
        """CREATE TABLE mail_log (
            id INTEGER PRIMARY KEY,
            message_id TEXT NOT NULL UNIQUE,
            kind TEXT NOT NULL,
            season INTEGER NOT NULL,
            session INTEGER NOT NULL,
            reader TEXT NOT NULL,
            address TEXT NOT NULL,
            key TEXT NOT NULL,
            club TEXT NOT NULL,
            status TEXT NOT NULL,
            at TEXT NOT NULL,
            stamp TEXT NOT NULL,
            says TEXT NOT NULL,
            is_correction INTEGER NOT NULL,
            reason TEXT NOT NULL,
            version INTEGER NOT NULL
        )""",
        "CREATE INDEX mail_log_by_session ON mail_log (season, session)",
        "CREATE INDEX mail_log_by_kind ON mail_log (kind, at)",
        "CREATE TABLE mail_log_read (bytes INTEGER NOT NULL)",
        "INSERT INTO mail_log_read VALUES (0)",
        """CREATE TABLE notices (
            key TEXT PRIMARY KEY,
            season INTEGER NOT NULL,
            session INTEGER NOT NULL,
            subject TEXT NOT NULL,
            text TEXT NOT NULL,
            to_send INTEGER NOT NULL
        )""",
        "CREATE TABLE key_secret (value TEXT NOT NULL)",
        # A league that is upgraded gets one here. A new one has its own, and its journal is empty.
        "INSERT INTO key_secret SELECT lower(hex(randomblob(16))) FROM journal LIMIT 1",
    ),
    changes=(),
    released_in="1.1.0",
)

# Step n takes a record from format n − 1 to n. A new record goes through all of them.
STEPS = [_FORMAT_1, _FORMAT_2]


def current_format() -> int:
    return len(STEPS)


def changes_since(stored_format: int) -> list[Change]:
    return [change for step in STEPS[stored_format:] for change in step.changes]
