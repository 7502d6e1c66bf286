"""Comparing a stored entry with its replay: by its facts, not by its sentences.

The facts are the league afterwards, each club's sum in each account, and the events of the kinds
below. A field that the entry was stored without is no fact of it, nor is an incident's minute.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from itertools import zip_longest
from typing import Any

from united_xl.model import events as ev
from united_xl.office.record.changes import Json
from united_xl.office.record.journal import EVENTS, STATE, EntryHeader, Record
from united_xl.rules.match.play import without_minutes

# Only what every format has stored belongs in these two. Whatever else a session changes is
# in the league afterwards.
_KINDS: dict[type, str] = {
    ev.Match: "the matches",
    ev.ScoutReport: "the scouts' reports",
    ev.Ban: "the bans",
    ev.Transfer: "the transfers",
    ev.Hammer: "the auction",
    ev.Nmr: "the NMRs",
    ev.Farewell: "who left the league",
    ev.Honoured: "the honours",
    ev.Moved: "promotion and relegation",
    ev.Renamed: "the new names",
}
_ACCOUNTS = (
    ev.Account.KFL,
    ev.Account.VP,
    ev.Account.SUPPORT_VP,
    ev.Account.GPP,
    ev.Account.LEVELS,
    ev.Account.PLAYERS,
)


def differences(
    record: Record, entry: EntryHeader, stored: ev.Outcome, again: ev.Outcome
) -> Iterator[str]:
    """A few words for each sort of fact that differs."""
    if stored.events != again.events:
        yield from _in_events(stored.events, again.events, record.read_json(entry, EVENTS) or [])
    if stored.league != again.league:
        for name in _fields_that_differ(
            stored.league, again.league, record.read_json(entry, STATE)
        ):
            yield f"the league's {name.replace('_', ' ')}"


def ledger_sums(events: Iterable[ev.Event]) -> dict[tuple[str, ev.Account], float]:
    """The change in each club's accounts, where there is one."""
    sums: dict[tuple[str, ev.Account], float] = defaultdict(float)
    for event in events:
        if isinstance(event, ev.LedgerLine) and event.account in _ACCOUNTS:
            sums[event.club, event.account] += event.amount
    return {key: total for key, total in sums.items() if total}


def _in_events(
    stored: tuple[ev.Event, ...], again: tuple[ev.Event, ...], stored_json: Json
) -> Iterator[str]:
    for kind, words in _KINDS.items():
        old = [pair for pair in zip(stored, stored_json, strict=True) if isinstance(pair[0], kind)]
        new = [event for event in again if isinstance(event, kind)]
        for pair, replayed in zip_longest(old, new):
            event, json = pair or (None, None)
            if not _same(_timeless(event), _timeless(replayed), json):
                yield words + _first(event or replayed)
                break
    if unequal := ledger_sums(stored).items() ^ ledger_sums(again).items():
        (club, account), _ = min(unequal)
        yield f"the ledger (first {club}, {account})"


def _timeless(event: ev.Event | None) -> ev.Event | None:
    return without_minutes(event) if isinstance(event, ev.Match) else event


def _first(event: ev.Event | None) -> str:
    if isinstance(event, ev.Match):
        return f" (first {event.fixture.home} v {event.fixture.away})"
    club = getattr(event, "club", "")
    return f" (first {club})" if club else ""


def _same(old: Any, new: Any, json: Json) -> bool:
    """Equal in every field that `json`, from which `old` was read, has."""
    if old == new:
        return True
    if type(old) is not type(new):
        return False
    if is_dataclass(old):
        return not any(_fields_that_differ(old, new, json))
    if isinstance(old, tuple):
        return len(old) == len(new) and all(map(_same, old, new, json))
    if isinstance(old, dict):
        return old.keys() == new.keys() and all(
            _same(value, new[key], item)
            for (key, value), item in zip(old.items(), json.values(), strict=True)
        )
    return False


def _fields_that_differ(old: Any, new: Any, json: Json) -> Iterator[str]:
    for name in (field.name for field in fields(old) if field.compare and field.name in json):
        if not _same(getattr(old, name), getattr(new, name), json[name]):
            yield name
