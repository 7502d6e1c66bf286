"""What has been read from each file and found in it, so that `watch` does it once, not each round.

The cache is a folder with a file for each answer, and can be deleted at any time. An answer is
filed by all that it was made from and by the program's version, so it is never outdated.
"""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from united_xl import __version__
from united_xl.model.findings import Finding
from united_xl.office.disk.saving import write_whole
from united_xl.sheets import disk
from united_xl.sheets.grid import Unusable

T = TypeVar("T")

_VALUE, _FAULT = b"+", b"-"  # the first byte of an answer; the rest is JSON
_KEPT_UNUSED = 24 * 3600  # seconds
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class ReadCache:
    def __init__(self, folder: Path | None = None) -> None:
        """Without a folder, nothing is kept."""
        self._folder = folder
        self._used: set[Path] = set()
        self._new: dict[Path, bytes] = {}
        self._digests: dict[int, tuple[str, object]] = {}  # holding a value keeps its id its own

    def get(self, kind: type[T], read: Callable[[], T], *inputs: object) -> T:
        """What `read` gives or raises as Unusable. It must depend on nothing but `inputs`."""
        if self._folder is None:
            return read()
        path = self._folder / _digest((__version__, kind.__name__, *map(self._digest_of, inputs)))
        self._used.add(path)
        with suppress(OSError, ValueError):
            answer = disk.read(path)
            if answer.startswith(_FAULT):
                raise Unusable(_adapter(Finding).validate_json(answer[1:]))
            known: T = _adapter(kind).validate_json(answer[1:])
            return known
        try:
            value = read()
        except Unusable as error:
            if error.finding.cause is None:  # else it may have been this computer's fault
                self._note(path, _FAULT, Finding, error.finding)
            raise
        self._note(path, _VALUE, kind, value)
        return value

    def save(self) -> None:
        """To be called once it is sure that no failure to read a file was our own."""
        if not (self._folder and self._new):
            return
        with suppress(OSError):  # it only saves time
            while self._new:
                write_whole(*self._new.popitem())
            for unused in set(self._folder.iterdir()) - self._used:
                if unused.stat().st_mtime < time.time() - _KEPT_UNUSED:
                    unused.unlink()

    def _digest_of(self, value: object) -> str:
        """The value's digest, remembered: a briefing is large, and is hashed for many files."""
        if id(value) not in self._digests:
            self._digests[id(value)] = _digest(value), value
        return self._digests[id(value)][0]

    def _note(self, path: Path, sort: bytes, kind: type[T], value: T) -> None:
        with suppress(ValueError):  # a name that is no Unicode
            self._new[path] = sort + _adapter(kind).dump_json(value)


def _digest(value: object) -> str:
    data = value if isinstance(value, bytes) else ascii(value).encode()
    return hashlib.sha256(data).hexdigest()[:32]
