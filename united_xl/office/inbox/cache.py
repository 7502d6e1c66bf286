"""What has been read from each form, so that `watch` does not parse sixty files every round.

The cache can be deleted at any time. It is filed by a form's content, the briefing that the form
was read against and the program's version, so it can never give an outdated answer.
"""

import hashlib
import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from united_xl import __version__
from united_xl.model.findings import Finding
from united_xl.office.saving import write_whole
from united_xl.sheets import disk
from united_xl.sheets.grid import Unusable

T = TypeVar("T")

_SPARE = 300  # answers of earlier jobs that are kept beside those of this one

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class ReadCache:
    def __init__(self, path: Path | None = None) -> None:
        """Without a path, nothing is kept."""
        self._path = path
        self._earlier = _load(path) if path else {}
        self._used: dict[str, tuple[bool, str]] = {}  # whether it could be read, and the JSON

    def get(self, kind: type[T], read: Callable[[], T], *inputs: object) -> T:
        """What `read` gives or raises as Unusable. It must depend on nothing but `inputs`."""
        if self._path is None:
            return read()
        key = hashlib.sha256(ascii((__version__, kind.__name__, inputs)).encode()).hexdigest()
        if answer := self._used.get(key) or self._earlier.get(key):
            with suppress(ValidationError):
                self._used[key] = answer
                if answer[0]:
                    known: T = _adapter(kind).validate_json(answer[1])
                    return known
                raise Unusable(_adapter(Finding).validate_json(answer[1]))
        try:
            value = read()
        except Unusable as error:
            if error.finding.cause is None:  # else it may have been this computer's fault
                self._note(key, False, Finding, error.finding)
            raise
        self._note(key, True, kind, value)
        return value

    def save(self) -> None:
        if self._path and self._used.keys() - self._earlier.keys():
            unused = [item for item in self._earlier.items() if item[0] not in self._used]
            self._earlier = dict(unused[-_SPARE:]) | self._used
            with suppress(OSError):  # it only saves time
                write_whole(self._path, zlib.compress(json.dumps(self._earlier).encode(), 1))

    def _note(self, key: str, is_read: bool, kind: type[T], value: T) -> None:
        self._used[key] = is_read, _adapter(kind).dump_json(value).decode()


def _load(path: Path) -> dict[str, tuple[bool, str]]:
    with suppress(OSError, zlib.error, ValueError):
        return dict(json.loads(zlib.decompress(disk.read(path))))
    return {}
