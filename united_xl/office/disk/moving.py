"""Moving one file or folder, also to another disk, so that a crash at any moment loses nothing.

A rename cannot cross disks. There the source is copied to a hidden name beside its target, the
copy is renamed to show that it is whole, the source is deleted, and the copy gets its real name.
"""

import errno
import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

from united_xl.office.disk.folder import files_in
from united_xl.sheets import disk

_FINGERPRINTED = 32 * 2**20  # bytes: more than any workbook that is read


def fingerprint(path: Path) -> str:
    with disk.open_to_read(path) as file:
        return f"{path.stat().st_size}:{hashlib.sha256(file.read(_FINGERPRINTED)).hexdigest()}"


def move(source: Path, target: Path, key: str) -> None:
    """Of a link to a file, the content is moved. `key` is this move's name, for `resume`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if not (source.is_symlink() and source.is_file()):
        try:
            disk.patiently(lambda: source.replace(target))
            return
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
    whole = _whole_copy(target, key)
    partial = whole.with_suffix(".part")
    for file, copy in _pairs(source, partial):
        _copy(file, copy)
    if source.is_dir():
        partial.mkdir(exist_ok=True)  # it may have no files
    disk.patiently(lambda: partial.replace(whole))
    resume(source, target, key)


def resume(source: Path, target: Path, key: str) -> bool:
    """Complete a move whose copy is whole, if there is one. A source changed since then stays."""
    whole = _whole_copy(target, key)
    if not whole.exists():
        return False
    for copy, file in _pairs(whole, source):
        if file.is_file() and fingerprint(file) == fingerprint(copy):
            disk.patiently(file.unlink)
    for folder, _, _ in os.walk(source, topdown=False):
        with suppress(OSError):
            Path(folder).rmdir()
    disk.patiently(lambda: whole.replace(target))
    return True


def _whole_copy(target: Path, key: str) -> Path:
    digest = hashlib.sha256(os.fsencode(key)).hexdigest()
    return target.with_name(f"{disk.TEMPORARY}{digest[:12]}")


def _pairs(here: Path, there: Path) -> list[tuple[Path, Path]]:
    """A file, or each file of a folder, with its counterpart."""
    if not here.is_dir():
        return [(here, there)]
    return [(file, there / file.relative_to(here)) for file in files_in(here)]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with disk.open_to_read(source) as original, target.open("wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    with suppress(OSError):  # not every disk keeps times
        os.utime(target, (source.stat().st_atime, source.stat().st_mtime))
