"""The one place where users' files are opened, in a way that works beside other programs.

On Windows, Python's own `open` fails on a file that Excel has open in a OneDrive folder, and any
program that has a file open can keep it from being moved. A virus scanner or a sync service does
that for a moment, so such a lock is waited out.
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

T = TypeVar("T")

TEMPORARY = "._united-xl-"  # starts the name of a half-written file; the inbox passes over it
PATIENCE = 3.0  # seconds that another program's lock is waited for
PAUSE = 0.05  # seconds between two tries

# Windows' error numbers. It also says "access denied" when a file to be replaced is open.
_ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION = 5, 32, 33

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _READ, _DELETE = 0x80000000, 0x10000
    _SHARE_NOTHING, _SHARE_ALL = 0, 7  # reading, writing and deleting
    _OPEN_EXISTING, _FOLDERS_TOO = 3, 0x02000000

    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = wintypes.HANDLE

    def _descriptor(path: Path, access: int, share: int, flags: int = 0) -> int:
        handle = _create_file(
            str(path), wintypes.DWORD(access), share, None, _OPEN_EXISTING, flags, None
        )
        if handle == wintypes.HANDLE(-1).value:
            code = ctypes.get_last_error()
            raise OSError(None, ctypes.FormatError(code).rstrip(". \r\n"), str(path), code)
        return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)

    def _open(path: Path) -> BinaryIO:
        return os.fdopen(_descriptor(path, _READ, _SHARE_ALL), "rb")

    def must_be_movable(path: Path) -> None:
        """Raises the OSError that moving this file or folder would meet. Changes nothing."""
        share = _SHARE_ALL if path.is_dir() else _SHARE_NOTHING  # Explorer may be showing a folder
        os.close(_descriptor(path, _DELETE, share, _FOLDERS_TOO))

else:

    def _open(path: Path) -> BinaryIO:
        return path.open("rb")

    def must_be_movable(path: Path) -> None:
        """Raises the OSError that moving this file or folder would meet. Changes nothing."""
        locked_in_finder = getattr(path.lstat(), "st_flags", 0) & stat.UF_IMMUTABLE
        if locked_in_finder or not os.access(path.parent, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def open_to_read(path: Path) -> BinaryIO:
    """The file, opened without hindering or being hindered by a program that has it open."""
    return patiently(lambda: _open(path), is_lock)


def read(path: Path) -> bytes:
    with open_to_read(path) as file:
        return file.read()


def is_lock(error: OSError) -> bool:
    """Whether the cause is that another program has the file open."""
    code = getattr(error, "winerror", None)
    return code in (_SHARING_VIOLATION, _LOCK_VIOLATION) or error.errno == errno.EBUSY


def _may_be_lock(error: OSError) -> bool:
    return is_lock(error) or getattr(error, "winerror", None) == _ACCESS_DENIED


def delete(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def patiently(action: Callable[[], T], may_pass: Callable[[OSError], bool] = _may_be_lock) -> T:
    """Do something to a file, and try again for a while if another program is in the way."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return action()
        except OSError as error:
            if not may_pass(error) or time.monotonic() >= deadline:
                raise
        time.sleep(PAUSE)


def is_link(path: Path) -> bool:
    """Whether this is a symbolic link, or one of Windows' junctions."""
    with suppress(OSError, ValueError):
        path.readlink()
        return True
    return False


def disk_name(text: str) -> str:
    """The text as a file name. Where the system's encoding lacks a letter, it is UTF-8 on disk."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode(errors="surrogateescape"))
    return text


def shown_name(name: str) -> str:
    """A file name or a command's argument as text, for messages: the reverse of `disk_name`."""
    with suppress(UnicodeError):
        return os.fsencode(name).decode()
    with suppress(UnicodeError):  # a sentence with such a name in it
        return name.encode(errors="surrogateescape").decode(errors="replace")
    return name.encode(errors="replace").decode()
