"""The files of the house tools: the user's workbook, a blank one, live copies and results."""

import os
import re
import secrets
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

from united_xl.model.findings import Refusal
from united_xl.office.disk.saving import can_replace, save
from united_xl.sheets.grid import Book, Unusable

T = TypeVar("T")

_LIVE = "-live(?:-([0-9]+))?"


def started(file: Path, blank: Callable[[str], bytes]) -> bool:
    """Whether there was no such file, and there is now a blank one with a seed of its own."""
    if os.path.lexists(file):
        return False
    save(file, blank(secrets.token_hex(4)))
    return True


def read(file: Path, reader: Callable[[Book], T]) -> T:
    from united_xl.sheets.files import open_book

    try:
        return reader(open_book(file))
    except Unusable as error:
        raise Refusal(f"{file} cannot be used, so nothing was written.", [error.finding]) from None


def save_result(file: Path, data: bytes, out: Path | None) -> Path:
    """Write to `out`, or else beside the file."""
    if out is None:
        return save_beside(file.with_name(f"{file.stem}-result.xlsx"), data)
    save(out, data)
    return out


def save_beside(path: Path, data: bytes) -> Path:
    """Write under this name or, if that holds somebody's work, the first like it that does not."""
    names = (_numbered(path, path.stem, number) for number in count(1))
    free = next(name for name in names if can_replace(name, data))
    save(free, data)
    return free


def is_own(file: Path) -> bool:
    """Whether the name is not one that we give to a live copy or a result."""
    return _own_stem(file) == file.stem and not re.search("-result(-[0-9]+)?$", file.stem)


def latest_live(file: Path) -> Path | None:
    """Of race-live.xlsx, race-live-2.xlsx and so on, the last. `file` may be one of them."""
    copies = _live_copies(file)
    return copies[max(copies)] if copies else None


def next_live(file: Path) -> Path:
    """The name for a new live copy, which comes after all that there are."""
    return _numbered(file, f"{_own_stem(file)}-live", max(_live_copies(file), default=0) + 1)


def _live_copies(file: Path) -> dict[int, Path]:
    name = re.compile(rf"{re.escape(_own_stem(file))}{_LIVE}\.xlsx", re.IGNORECASE)
    try:
        found = {path: name.fullmatch(path.name) for path in file.parent.iterdir()}
    except OSError:
        return {}
    return {int(match[1] or 1): path for path, match in found.items() if match}


def _own_stem(file: Path) -> str:
    return re.sub(f"{_LIVE}$", "", file.stem)


def _numbered(beside: Path, stem: str, number: int) -> Path:
    return beside.with_name(f"{stem}.xlsx" if number == 1 else f"{stem}-{number}.xlsx")
