"""Writing one file where the user says: whole or not at all, and never over anybody's work."""

import os
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from united_xl.model.findings import Refusal
from united_xl.sheets import disk

_PROPERTIES = "docProps/core.xml"


def save(path: Path, data: bytes, *, suffix: str = ".xlsx", force: bool = False) -> None:
    """Write a workbook. With `force`, over whatever file has that name."""
    if path.suffix.lower() != suffix:
        raise Refusal(f"{path} cannot be written: the name of this workbook must end in {suffix}.")
    if not force and not can_replace(path, data):
        raise Refusal(f"{path} exists already, and may hold your own work. Choose another name.")
    try:
        write_whole(path, data)
    except OSError as error:
        hint = " If it is open in a spreadsheet program, close it." if path.exists() else ""
        raise Refusal(f"{path} cannot be written: {error.strerror}.{hint}") from None


def can_replace(path: Path, data: bytes) -> bool:
    """Whether the name is free, or has an earlier workbook of this kind that nobody saved since.

    Our workbooks' properties are a title and a fixed date, which a program that saves one rewrites.
    """
    if not os.path.lexists(path):
        return True
    try:
        with disk.open_to_read(path) as file, ZipFile(file) as old, ZipFile(BytesIO(data)) as new:
            return old.getinfo(_PROPERTIES).CRC == new.getinfo(_PROPERTIES).CRC
    except (OSError, BadZipFile, KeyError):
        return False


def write_whole(path: Path, data: bytes) -> None:
    """Write a file under a temporary name and rename it, so that nobody sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{disk.TEMPORARY}{os.getpid()}")
    try:
        partial.write_bytes(data)
        disk.patiently(lambda: partial.replace(path))
    finally:
        with suppress(OSError):
            partial.unlink()
