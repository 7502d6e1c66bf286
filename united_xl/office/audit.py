"""Checking the record against the rules: every entry played again, and the rolls of a match."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import pairwise, zip_longest
from pathlib import Path

from united_xl import __version__
from united_xl.model.events import Event, Match, Outcome
from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.model.names import same_name, suggestion
from united_xl.model.words import listed
from united_xl.office.open_league import open_league
from united_xl.office.record.journal import (
    DECISIONS,
    EVENTS,
    ORDERS,
    STATE,
    EntryHeader,
    Kind,
    Record,
)
from united_xl.office.result import Progress, quietly, tracked
from united_xl.reports.rolls import rolls_text
from united_xl.rules.decide import decide
from united_xl.rules.session import play_session


@dataclass(frozen=True, slots=True)
class Replay:
    """One entry of the journal, played again."""

    entry: EntryHeader
    differences: tuple[str, ...]

    @property
    def is_session(self) -> bool:
        return self.entry.kind is Kind.SESSION

    @property
    def is_remarkable(self) -> bool:
        return bool(self.differences) or self.entry.engine != __version__

    def __str__(self) -> str:
        when, engine = self.entry.when, self.entry.engine
        what = str(when) if self.is_session else f"your edits before {when}"
        verdict = f"differs in {listed(self.differences)}" if self.differences else "is the same"
        other = f" Version {engine} played it; this is {__version__}." * (engine != __version__)
        return f"The replay of {what} {verdict}.{other}"


def verify(folder: Path, progress: Progress = quietly) -> list[Replay]:
    """Each entry is played from the stored state before it, so one difference hides no other."""
    with open_league(folder) as opened:
        record, story = opened.record, opened.record.story()
        league, replays = record.read(story[0], STATE), []
        for entry in tracked(story[1:], "Playing again", progress):
            stored = Outcome(record.read(entry, STATE), record.read(entry, EVENTS))
            try:
                differences = tuple(_differences(stored, _play_again(record, entry, league)))
            except Refusal:
                differences = ("the GM's entries, which are now refused",)
            replays.append(Replay(entry, differences))
            league = stored.league
        return replays


def _play_again(record: Record, entry: EntryHeader, league: League) -> Outcome:
    decisions = record.read(entry, DECISIONS)
    decided = decide(league, decisions) if decisions else Outcome(league)
    if entry.kind is not Kind.SESSION:
        return decided
    played = play_session(decided.league, record.read(entry, ORDERS))
    return Outcome(played.league, (*decided.events, *played.events))


def _differences(stored: Outcome, again: Outcome) -> Iterator[str]:
    for old, new in zip_longest(stored.events, again.events):
        if old != new:
            yield f"its events (first {_described(old or new)})"
            break
    for field in fields(League):
        if getattr(stored.league, field.name) != getattr(again.league, field.name):
            yield f"the league's {field.name.replace('_', ' ')}"


def _described(event: Event) -> str:
    if isinstance(event, Match):
        return f"the match {event.fixture.home} v {event.fixture.away}"
    club = getattr(event, "club", "")
    return f"one of kind '{event.kind}'" + (f" for {club}" if club else "")


def rolls(
    folder: Path, club: str, season: int | None, session: int | None, match: str | None
) -> list[str]:
    """Every roll of a club's matches in a session: by default, the last one played."""
    with open_league(folder) as opened:
        previous, entry = _session(opened.record, season, session)
        league = opened.record.played_from(entry, previous)
        events = opened.record.read(entry, EVENTS)
    found = league.club(club)
    if found is None:
        near = suggestion(club, (known.name for known in league.clubs))
        raise Refusal(f"There was no club {club}{near} in {entry.when}.")
    own = [e for e in events if isinstance(e, Match) and found.name in e.fixture.clubs]
    chosen = [e for e in own if match is None or same_name(match, e.fixture.slot)]
    if not chosen:
        others = f" It played {listed(e.fixture.slot.label for e in own)}." if own else ""
        raise Refusal(f"{found.name} played no such match in {entry.when}.{others}")
    return [rolls_text(league, event) for event in chosen]


def _session(
    record: Record, season: int | None, session: int | None
) -> tuple[EntryHeader, EntryHeader]:
    """The latest session that fits, and the entry before it."""
    for previous, entry in reversed(list(pairwise(record.story()))):
        fits = season in (None, entry.when.season) and session in (None, entry.when.session)
        if entry.kind is Kind.SESSION and fits:
            return previous, entry
    raise Refusal("No such session has been played in this folder.")
