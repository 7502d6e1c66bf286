"""Merging and subtracting sets of the GM's entries, so that each is applied exactly once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from united_xl.model.decisions import Decisions
from united_xl.model.names import name_key
from united_xl.office.disk.folder import When

# A field that is None until the GM changes it holds one value. The others list entries.
_VALUES = tuple(field.name for field in fields(Decisions) if field.default is None)
_LISTS = tuple(field.name for field in fields(Decisions) if field.default is not None)
# These change what a later entry means: whom a name stands for, or who is next on the waiting list.
_FINAL = ("managers", "sackings", "leavings", "own_teams", "removals", "moves", "renames")
_EXCEPTIONS = ("additions", "player_changes", "club_changes", "adjustments")


@dataclass(frozen=True, slots=True)
class Waiting:
    """Entries that are not applied. The master shows them when their session is the coming one.

    A session may have several sets, which are shown and taken in one after another.
    """

    when: When
    decisions: Decisions


def waiting_for(waiting: Iterable[Waiting], when: When) -> Decisions:
    """The first set, which is the one that the master shows."""
    return next((held.decisions for held in waiting if held.when == when), Decisions())


def waiting_behind(waiting: Iterable[Waiting], when: When) -> list[Decisions]:
    """The sets that the master does not show yet."""
    return [held.decisions for held in waiting if held.when == when][1:]


def with_waiting(waiting: Sequence[Waiting], when: When, *sets: Decisions) -> tuple[Waiting, ...]:
    """The waiting sets, with these in place of the first one that waited for that session."""
    others = (held for held in waiting if held.when != when)
    queue = filter(None, (*sets, *waiting_behind(waiting, when)))
    return (*others, *(Waiting(when, decisions) for decisions in queue))


def gathered(sets: Iterable[Decisions]) -> list[Decisions]:
    """The same entries in fewer sets. Taken in one after another, they have the same effect."""
    found: list[Decisions] = []
    for decisions in filter(None, sets):
        if found and _fit_together(found[-1], decisions):
            found[-1] = merged((found[-1], decisions))
        else:
            found.append(decisions)
    return found


def _fit_together(earlier: Decisions, later: Decisions) -> bool:
    """Not where both may have an entry on one thing: a tab takes only one row for that."""
    if any(getattr(earlier, name) for name in _FINAL):
        return False
    if later.moves or (later.adjustments and earlier.hand_scores):  # they would come too early
        return False
    return _subjects(earlier).isdisjoint(_subjects(later))


def _subjects(decisions: Decisions) -> set[tuple[str, ...]]:
    """What the entries are about: an exception's club and player, or else the whole of a tab."""
    return {
        *(("player", entry.club, name_key(entry.player)) for entry in decisions.additions),
        *(("player", entry.club, name_key(entry.player)) for entry in decisions.player_changes),
        *(("club", entry.club, entry.what) for entry in decisions.club_changes),
        *(("club", entry.club, entry.what) for entry in decisions.adjustments),
        *((name,) for name in _LISTS if name not in _EXCEPTIONS and getattr(decisions, name)),
    }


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
