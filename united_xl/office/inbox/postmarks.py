"""What the mail server knows of the files in the inbox, which the files themselves cannot prove."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from io import BufferedReader
from pathlib import Path
from typing import cast

from united_xl.sheets import disk

_HASH = "sha256"


@dataclass(frozen=True, slots=True)
class Fetched:
    """An e-mail that was fetched from the league's mailbox."""

    arrived: datetime  # at the server
    problem: str = ""  # a sentence on why only its header was downloaded


@dataclass(frozen=True, slots=True)
class Postmarks:
    """A file that is not in `fetched` was put in the inbox by the GM, and is never late."""

    fetched: Mapping[str, Fetched] = field(default_factory=dict)  # by the file's SHA-256, in hex
    cutoff: datetime | None = None  # the deadline plus the grace
    zone: tzinfo = UTC  # the league's
    published: datetime | None = None  # when the coming session's lots were first made

    def of(self, paths: Iterable[Path]) -> dict[Path, Fetched]:
        """Those of these files that were fetched."""
        if not self.fetched:
            return {}
        digests = {path: _file_digest(path) for path in set(paths)}
        return {path: self.fetched[key] for path, key in digests.items() if key in self.fetched}

    def is_late(self, mail: Fetched) -> bool:
        return self.cutoff is not None and mail.arrived.replace(microsecond=0) > self.cutoff

    def is_early(self, mail: Fetched) -> bool:
        """Whether it came before the last session was run, whenever it was fetched."""
        return self.published is not None and mail.arrived < self.published

    def shown(self, moment: datetime | None) -> str:
        with suppress(OverflowError, ValueError):  # a sender may date his e-mail in the year 1
            if moment:
                return f"{moment.astimezone(self.zone):%Y-%m-%d %H:%M}"
        return ""


NO_POSTMARKS = Postmarks()


def mail_digest(data: bytes) -> str:
    """By which a fetched mail is known again, on the server or as a file."""
    return hashlib.new(_HASH, data).hexdigest()


def _file_digest(path: Path) -> str:
    with disk.open_to_read(path) as file:
        return hashlib.file_digest(cast(BufferedReader, file), _HASH).hexdigest()
