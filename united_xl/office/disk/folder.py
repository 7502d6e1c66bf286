"""Where things are in a league's folder, and names that every disk accepts."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from united_xl.model.league import League
from united_xl.model.names import tidy
from united_xl.sheets import disk

ZINE, RESULTS = "zine.html", "results.xlsx"  # the public files of an outbox

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *(?=\.|$)", re.I)
_LONGEST = 100  # bytes, so that a whole path stays within Windows' 260 characters


class When(NamedTuple):
    """A session's place in the league's life. Earlier ones sort first."""

    season: int
    session: int

    @classmethod
    def of(cls, league: League) -> "When":
        return cls(league.season, league.session)

    @property
    def path(self) -> Path:
        return Path(f"season-{self.season:02}", f"session-{self.session:02}")

    def __str__(self) -> str:
        return f"season {self.season}, session {self.session}"


@dataclass(frozen=True, slots=True)
class Folder:
    """The paths in a league's folder.

    Nothing stored holds an absolute path, so the folder can be moved or copied.
    """

    root: Path

    @property
    def record(self) -> Path:
        return self.root / "league.db"

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def outboxes(self) -> Path:
        return self.root / "outbox"

    @property
    def archive(self) -> Path:
        return self.root / "archive"

    @property
    def backups(self) -> Path:
        return self.archive / "backups"

    @property
    def mail_log(self) -> Path:
        """A second copy of the record's log, which outlasts a return to a backup."""
        return self.archive / "mail-log.jsonl"

    @property
    def lock(self) -> Path:
        return self.root / ".lock"

    @property
    def cache(self) -> Path:
        return self.root / ".cache"

    @property
    def staging(self) -> Path:
        """Where a job writes its files, until the job is committed to the record."""
        return self.root / ".staging"

    def master(self, *, macros: bool) -> Path:
        return self.root / f"master{workbook_suffix(macros)}"

    def masters(self) -> list[Path]:
        """The master files that exist, the one last saved first."""
        found = filter(Path.is_file, (self.master(macros=True), self.master(macros=False)))
        return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)

    def outbox(self, when: When) -> Path:
        """What goes out before that session."""
        return self.outboxes / when.path

    def archived(self, when: When) -> Path:
        return self.archive / when.path

    def archived_master(self, when: When, file: str) -> Path:
        """A free path for a master's copy. Excel cannot open two workbooks of the same name."""
        path = self.archived(when) / file
        return free_path(path.with_stem("-".join((path.stem, *when.path.parts))))

    def set_aside(self, when: When) -> Path:
        """Forms for that session which came before the session ahead of it was undone."""
        return self.archived(when) / "set-aside"

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def shown(self, path: Path) -> str:
        """A path for a message: from the league's folder down, if it lies in there."""
        inside = path != self.root and path.is_relative_to(self.root)
        return disk.shown_name(self.relative(path) if inside else str(path))


def workbook_suffix(macros: bool) -> str:
    return ".xlsm" if macros else ".xlsx"


def safe_name(text: str) -> str:
    """The text as a file's name, without suffix, on Windows, Mac and Linux alike.

    A leading dot or tilde would make the file hidden, or pass for a spreadsheet's lock file.
    """
    name = _FORBIDDEN.sub("-", tidy(text)).encode()[:_LONGEST].decode(errors="ignore")
    name = name.lstrip(".~ ").rstrip(". ") or "_"
    return disk.disk_name(f"_{name}" if _DEVICE.match(name) else name)


def file_names(texts: Iterable[str]) -> dict[str, str]:
    """A safe name for each text, no two alike on a disk that ignores case and accent encoding."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for text in sorted(set(texts)):
        safe = safe_name(text)
        options = (safe if n == 1 else f"{safe} ({n})" for n in count(1))
        names[text] = next(option for option in options if disk_key(option) not in taken)
        taken.add(disk_key(names[text]))
    return names


def disk_key(name: str) -> str:
    """Equal for two names that some disk takes for one file."""
    return unicodedata.normalize("NFKD", disk.shown_name(name)).upper().casefold()


def free_path(path: Path) -> Path:
    """The path itself, or `name (2).xlsx` and so on, whichever is the first not to exist."""
    options = (path if n == 1 else path.with_stem(f"{path.stem} ({n})") for n in count(1))
    return next(option for option in options if not os.path.lexists(option))


def files_in(folder: Path) -> list[Path]:
    """Every file under the folder, if there is one."""
    return sorted(path for path in folder.rglob("*") if path.is_file())


def files_through_links(folder: Path) -> list[Path]:
    """Like `files_in`, and follows linked folders. One that is met again is passed over."""
    seen: set[Path] = set()

    def walk(path: Path) -> Iterator[Path]:
        with suppress(OSError):  # whoever reads these files reports what cannot be opened
            if path.is_file():
                yield path
            elif path.is_dir() and path.resolve() not in seen:
                seen.add(path.resolve())
                for name in sorted(entry.name for entry in path.iterdir()):
                    yield from walk(path / name)

    return list(walk(folder))


def is_in_icloud(path: Path) -> bool:
    """Whether iCloud has taken the file off this computer, and left a placeholder."""
    return not path.exists() and path.with_name(f".{path.name}.icloud").exists()


def is_open(workbook: Path) -> bool:
    """Whether Excel or LibreOffice has the workbook open."""
    if sys.platform != "win32":
        return lock_file(workbook) is not None
    try:  # Windows knows for sure, where a lock file may be left over from a crash
        disk.patiently(lambda: disk.must_be_movable(workbook), disk.is_lock)
    except OSError as error:
        return disk.is_lock(error)
    return False


def lock_file(workbook: Path) -> Path | None:
    """What Excel or LibreOffice keeps beside a workbook while it is open."""
    names = (f"~${workbook.name}", f".~lock.{workbook.name}#")
    return next(filter(Path.exists, map(workbook.with_name, names)), None)
