"""The files of the `house` commands. Nothing that holds the user's own work is overwritten."""

import os
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile, ZipFile

from united_xl.model.findings import Refusal
from united_xl.workbooks.grid import Book, Unusable

T = TypeVar("T")

_PROPERTIES = "docProps/core.xml"


def exists(path: Path) -> bool:
    """True of a broken link too, and False of a name that the system cannot take."""
    return os.path.lexists(path)


def read(path: Path, reader: Callable[[Book], T]) -> T:
    from united_xl.workbooks.files import open_book

    try:
        return reader(open_book(path))
    except Unusable as error:
        raise Refusal(f"{path} cannot be used, so nothing was written.", [error.finding]) from None


def save_result(source: Path, data: bytes, out: Path | None) -> Path:
    """Write to `out`, or else beside the source, under the first name that is safe to take."""
    numbers = ("" if number == 1 else f"-{number}" for number in count(1))
    names = (source.with_name(f"{source.stem}-result{number}.xlsx") for number in numbers)
    path = out or next(name for name in names if _is_safe(name, data))
    save(path, data)
    return path


def save(path: Path, data: bytes) -> None:
    """Write the whole file or nothing."""
    if path.suffix.lower() != ".xlsx":
        raise Refusal(f"{path} cannot be written: the name of a workbook must end in .xlsx.")
    if not _is_safe(path, data):
        raise Refusal(f"{path} exists already, and may hold your own work. Choose another name.")
    partial = path.with_name(f".house-{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        hint = " If it is open in a spreadsheet program, close it." if exists(path) else ""
        raise Refusal(f"{path} cannot be written: {error.strerror}.{hint}") from None


def _is_safe(path: Path, data: bytes) -> bool:
    """Whether the name is free, or has an earlier result of this kind that nobody saved since.

    A result's properties are a fixed title and date, which a program that saves it rewrites.
    """
    if not exists(path):
        return True
    try:
        with ZipFile(path) as old, ZipFile(BytesIO(data)) as new:
            return old.getinfo(_PROPERTIES).CRC == new.getinfo(_PROPERTIES).CRC
    except (OSError, BadZipFile, KeyError):
        return False
