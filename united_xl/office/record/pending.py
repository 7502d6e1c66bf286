"""Merging and subtracting sets of the GM's entries, so that each is applied exactly once."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from united_xl.model.decisions import Decisions
from united_xl.office.folder import When

# A field that is None until the GM changes it holds one value. The others list entries.
_VALUES = tuple(field.name for field in fields(Decisions) if field.default is None)
_LISTS = tuple(field.name for field in fields(Decisions) if field.default is not None)


@dataclass(frozen=True, slots=True)
class Waiting:
    """Entries that are not applied. The master shows them when their session is the coming one."""

    when: When
    decisions: Decisions


def waiting_for(waiting: Iterable[Waiting], when: When) -> Decisions:
    return merged(held.decisions for held in waiting if held.when == when)


def with_waiting(
    waiting: Iterable[Waiting], when: When, decisions: Decisions
) -> tuple[Waiting, ...]:
    """The same, with these decisions in place of whatever waited for that session."""
    others = tuple(held for held in waiting if held.when != when)
    return (*others, Waiting(when, decisions)) if decisions else others


def merged(all_decisions: Iterable[Decisions]) -> Decisions:
    """All of them, oldest first. Of two values for one thing, the later counts."""
    parts: dict[str, Any] = dict.fromkeys(_LISTS, ())
    for decisions in all_decisions:
        for name in _LISTS:
            later = getattr(decisions, name)
            parts[name] = (*(entry for entry in parts[name] if entry not in later), *later)
        for name in _VALUES:
            if (value := getattr(decisions, name)) is not None:
                parts[name] = value
    return Decisions(**parts)


def without(decisions: Decisions, known: Iterable[Decisions]) -> Decisions:
    """The entries that are in none of the known sets."""
    parts: dict[str, Any] = {name: getattr(decisions, name) for name in (*_LISTS, *_VALUES)}
    for other in known:
        for name in _LISTS:
            parts[name] = tuple(entry for entry in parts[name] if entry not in getattr(other, name))
        for name in _VALUES:
            if parts[name] == getattr(other, name):
                parts[name] = None
    return Decisions(**parts)


def how_many(decisions: Decisions) -> int:
    listed = sum(len(getattr(decisions, name)) for name in _LISTS)
    return listed + sum(getattr(decisions, name) is not None for name in _VALUES)
