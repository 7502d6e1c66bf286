"""The values that a journal entry can have, and how each is stored: as JSON, packed by zlib."""

import json
import zlib
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from united_xl.office.record.changes import Json
from united_xl.office.record.formats import changes_since
from united_xl.office.record.store import Damaged

T = TypeVar("T")


class Part(Generic[T]):
    def __init__(self, name: str, shape: Any, absent: T | None = None) -> None:
        self.name = name
        self.shape = shape
        self.absent = absent  # what an entry without this part means by that

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        # A dataclass takes the config only from a type around it, here the union.
        return TypeAdapter(self.shape | None, config=ConfigDict(extra="forbid"))

    def json(self, value: T) -> bytes:
        return self._adapter.dump_json(value)

    def upgraded(self, data: bytes, stored_format: int) -> Json:
        """The stored JSON, with the changes of every later format made to it."""
        try:
            parts = {self.name: json.loads(data)}
            for change in changes_since(stored_format):
                change.apply(parts)
            return parts[self.name]
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise Damaged(_unreadable(self.name)) from error

    def parse(self, data: bytes, stored_format: int) -> T:
        """A key that no class has is refused, so that no stored value is lost unnoticed."""
        if changes_since(stored_format):
            data = json.dumps(self.upgraded(data, stored_format)).encode()
        try:
            value: T | None = self._adapter.validate_json(data)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"]))
            raise Damaged(_unreadable(self.name) + (f" at {where}" if where else "")) from error
        if value is None:
            raise Damaged(_unreadable(self.name))
        return value


def unpacked(name: str, packed: bytes) -> bytes:
    """A part's JSON. zlib's checksum shows damage."""
    try:
        return zlib.decompress(packed)
    except (zlib.error, TypeError) as error:
        raise Damaged(_unreadable(name)) from error


def _unreadable(name: str) -> str:
    return f"an entry's {name} cannot be read"
