"""The copies that a sync service makes of the master or the record when two versions meet.

The GM's latest work may be in such a copy, which nothing reads. So no job changes the league
while one lies in its folder.
"""

import re
from datetime import datetime
from pathlib import Path

from united_xl.model.findings import Finding, Place, Refusal, Severity
from united_xl.office.disk.folder import Folder

_NAME = re.compile(r"master(.+)\.xls[xm]|league(.+)\.db", re.IGNORECASE)
_ADDITION = re.compile(
    r"""
      .*(conflic|konflik|conflit).*           # Dropbox, Nextcloud, Syncthing
    | \ \(.*\d{4}-\d\d-\d\d.*\)(\ \(\d+\))?   # Dropbox in other languages
    | \ ?\(\d{1,2}\)                          # Google Drive
    | \ \d{1,2}                               # iCloud
    | -(?!.*\b(old|backup|bak|copy|damaged|broken|before)\b).*[a-z].*  # OneDrive: a computer
    """,
    re.IGNORECASE | re.VERBOSE,
)


def conflicted_copies(folder: Folder) -> list[Path]:
    """The files beside the master and the record that are named as such copies are."""
    named = ((path, _NAME.fullmatch(path.name)) for path in sorted(folder.root.iterdir()))
    return [
        path
        for path, name in named
        if name and _ADDITION.fullmatch(name[1] or name[2]) and path.is_file()
    ]


def conflict_warnings(folder: Folder) -> list[Finding]:
    """For each conflicted copy: what it is, and what the GM has to do."""
    return [_warning(folder, copy) for copy in conflicted_copies(folder)]


def must_have_no_conflicts(folder: Folder) -> None:
    if warnings := conflict_warnings(folder):
        raise Refusal("\n".join([*map(str, warnings), "Nothing has changed."]))


def _warning(folder: Folder, copy: Path) -> Finding:
    saved = f"{datetime.fromtimestamp(copy.stat().st_mtime):%Y-%m-%d %H:%M}"
    if copy.suffix.lower() == folder.record.suffix:
        original, risk = folder.record.name, "sessions"
        remedy = (
            f"If 'status' shows the session that you expect, {original} is the right one: move "
            "this copy out of the league's folder. If not, move that out and give this its name."
        )
    else:
        original, risk = "the master", "entries"
        remedy = (
            "Type into the master what you still need from it, if anything. Then delete this copy, "
            "or move it out of the league's folder."
        )
    return Finding(
        f"This looks like a sync service's conflicted copy of {original}, saved {saved}. "
        f"It may hold {risk} that {original} lacks.",
        f"{remedy} Until then, run, refresh and undo are refused.",
        Place(folder.shown(copy)),
        severity=Severity.WARNING,
    )
