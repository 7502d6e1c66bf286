"""How a format step rewrites the JSON that earlier formats stored.

A change names a field by its path in the format's shape file, such as `state.clubs[].cash` or
`events[]<match>.by_hand`: `[]` is each item of a list, `{}` each value of a mapping, and `<match>`
keeps the items of that kind. A change to `state` is also made to `decided`, a change to `decisions`
also to the waiting ones, and a change to a setting also to the GM's decisions that set it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

Json = Any

_ALSO_AT = {"state": "decided", "decisions": "waiting[].decisions"}
_SETTINGS = "state.settings"
_PATH_PIECE = re.compile(r"\[\]|\{\}|<[^>]+>|\w+")


@dataclass(frozen=True)
class Change(ABC):
    path: str

    @abstractmethod
    def edit(self, holder: dict[str, Json], key: str) -> None:
        """Change one object, which may lack the key."""

    def apply(self, parts: dict[str, Json]) -> None:
        """Change these parts of an entry, by name, in place."""
        for path in copies(self.path):
            *route, key = _PATH_PIECE.findall(path)
            for holder in _follow(parts, route):
                self.edit(holder, key)
        parent, _, key = self.path.rpartition(".")
        if parent == _SETTINGS:
            for path in copies("decisions.settings"):
                for decisions in _follow(parts, _PATH_PIECE.findall(path)):
                    decisions[:] = self._setting_changes(decisions, key)

    def _setting_changes(self, decisions: list[Json], key: str) -> list[Json]:
        edited = []
        for decision in decisions:
            setting = {decision["key"]: decision["value"]}
            if key in setting:
                self.edit(setting, key)
            edited += [decision | {"key": name, "value": value} for name, value in setting.items()]
        return edited


@dataclass(frozen=True)
class Rename(Change):
    to: str

    def edit(self, holder: dict[str, Json], key: str) -> None:
        if key in holder:
            holder[self.to] = holder.pop(key)


@dataclass(frozen=True)
class Convert(Change):
    """For a narrower range, another type or an enum value that is gone."""

    convert: Callable[[Json], Json]

    def edit(self, holder: dict[str, Json], key: str) -> None:
        if key in holder:
            holder[key] = self.convert(holder[key])


@dataclass(frozen=True)
class Fill(Change):
    """The value for entries that lack the field, where today's default is not it."""

    value: Json

    def edit(self, holder: dict[str, Json], key: str) -> None:
        holder.setdefault(key, deepcopy(self.value))


@dataclass(frozen=True)
class Drop(Change):
    """A field that is no longer read. Its values stay in the file."""

    def edit(self, holder: dict[str, Json], key: str) -> None:
        holder.pop(key, None)


def copies(path: str) -> list[str]:
    """The path, and the same place in the other part that stores that class."""
    part, dot, rest = path.partition(".")
    return [path, f"{_ALSO_AT[part]}{dot}{rest}"] if part in _ALSO_AT else [path]


def _follow(value: Json, route: list[str]) -> Iterator[Json]:
    if value is None:
        return
    if not route:
        yield value
        return
    piece, *rest = route
    if piece == "[]":
        found = value
    elif piece == "{}":
        found = value.values()
    elif piece.startswith("<"):
        found = [value] if value["kind"] == piece[1:-1] else []
    else:
        found = [value.get(piece)]
    for item in found:
        yield from _follow(item, rest)
