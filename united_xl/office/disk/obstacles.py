"""What would keep a job's files from getting into place, found before the job is recorded."""

import ctypes
import os
import sys
import time
from collections.abc import Collection, Iterator
from pathlib import Path

from united_xl.model.findings import Refusal
from united_xl.office.disk.folder import Folder, files_in
from united_xl.sheets import disk

_NAMED = 5  # obstacles in one message
_LONGEST_PATH = 259  # on Windows, unless long paths are switched on


def must_be_clear(
    folder: Folder, moved: Collection[Path], replaced: Collection[Path], made: Collection[Path]
) -> None:
    """Refuse unless these can be moved, replaced and made. Short locks are waited out."""
    held = held_files([file for path in (*moved, *replaced) for file in _with_contents(path)])
    found = [
        *(f"{folder.shown(path)} is open in another program: close it." for path in held),
        *(sentence for path in (*moved, *replaced) for sentence in _forbidden(folder, path)),
        *(sentence for path in replaced for sentence in _irreplaceable(folder, path)),
        *(sentence for path in made for sentence in _no_place(folder, path)),
    ]
    if sentences := list(dict.fromkeys(found)):
        more = [f"There are {len(sentences) - _NAMED} more."] if len(sentences) > _NAMED else []
        raise Refusal("\n".join([*sentences[:_NAMED], *more, "Nothing has changed."]))


def held_files(paths: list[Path]) -> list[Path]:
    """Those that another program still keeps from being moved, after one wait for them all."""
    deadline = time.monotonic() + disk.PATIENCE
    while (paths := [path for path in paths if _is_held(path)]) and time.monotonic() < deadline:
        time.sleep(disk.PAUSE)
    return paths


def _with_contents(path: Path) -> list[Path]:
    return [*files_in(path), path] if path.is_dir() else [path]


def _error(path: Path) -> OSError | None:
    try:
        disk.must_be_movable(path)
    except FileNotFoundError:
        return None
    except OSError as error:
        return error
    return None


def _is_held(path: Path) -> bool:
    error = _error(path)
    return error is not None and disk.is_lock(error)


def _forbidden(folder: Folder, path: Path) -> Iterator[str]:
    if (error := _error(path)) and not disk.is_lock(error):
        yield (
            f"{folder.shown(path)} cannot be moved or replaced ({error.strerror}): "
            "unlock it, or allow changes in its folder."
        )


def _irreplaceable(folder: Folder, path: Path) -> Iterator[str]:
    if path.is_dir():
        yield f"{folder.shown(path)} is a folder, where a file has to go: rename it."
    elif sys.platform == "win32" and not os.access(path, os.W_OK):
        yield f"{folder.shown(path)} is read-only: delete it, or untick that in its Properties."


def _no_place(folder: Folder, path: Path) -> Iterator[str]:
    parent = next(parent for parent in path.parents if os.path.lexists(parent))
    if not parent.is_dir():
        yield f"{folder.shown(parent)} is in the way of a folder of that name: rename it."
    elif sys.platform != "win32" and not os.access(parent, os.W_OK):
        yield f"Nothing can be written in {folder.shown(parent)}: allow changes in that folder."
    if len(str(path.absolute())) > _LONGEST_PATH and not long_paths_work():
        yield (
            f"The path of {folder.shown(path)} would be too long for Windows: shorten the file's "
            "name, or move the league to a folder with a shorter path."
        )


def long_paths_work() -> bool:
    if sys.platform == "win32":
        enabled = getattr(ctypes.WinDLL("ntdll"), "RtlAreLongPathsEnabled", None)
        return enabled is not None and bool(enabled() & 0xFF)  # it returns one byte
    return True
