"""Builds the `Chronicle` from the journal. Past seasons are not read."""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.events import Match
from united_xl.model.league import League
from united_xl.model.settings import Settings
from united_xl.office.disk.folder import When
from united_xl.office.record.journal import (
    DECISIONS,
    EVENTS,
    FINDINGS,
    ORDERS,
    EntryHeader,
    Kind,
    Record,
)


def chronicle(record: Record, up_to: EntryHeader | None = None) -> Chronicle:
    """Of today, or as an earlier entry in force left it."""
    entries = [entry for entry in record.in_force() if up_to is None or entry.id <= up_to.id]
    last = last_session(entries)
    season = (last or entries[0]).when.season
    first = next(
        (index for index in range(1, len(entries)) if entries[index].when.season >= season),
        len(entries),
    )
    opening = record.state(entries[first - 1])
    chapters, settings = {}, opening.settings
    for entry in entries[first:]:
        if changes := record.read(entry, DECISIONS).settings:
            settings = settings.changed({change.key: change.value for change in changes})
        chapters[entry] = _chapter(record, entry, settings, entry is last)
    shown = league = record.state(up_to) if up_to else record.league
    if last and league.season > season:
        before = record.played_from(last, entries[entries.index(last) - 1])
        shown = _with_super_cup(before, chapters[last])
    return Chronicle(league, shown, opening, tuple(chapters.values()))


def last_session(entries: Sequence[EntryHeader]) -> EntryHeader | None:
    return next((entry for entry in reversed(entries) if entry.kind is Kind.SESSION), None)


def was_taken_back(record: Record, deadline: str) -> bool:
    """Whether the coming session has been played with this deadline, and undone."""
    in_force, coming = record.in_force(), When.of(record.league)
    later = record.after(last_session(in_force) or in_force[0])
    undos = (entry for entry in later if entry.kind is Kind.UNDO and entry.when == coming)
    runs = (entry for entry in later if entry.kind is Kind.SESSION and entry.when == coming)
    return any(
        deadline == (record.read(run, DECISIONS).deadline or record.state(undo).deadline)
        for run, undo in zip(runs, undos, strict=True)
    )


def _chapter(
    record: Record, entry: EntryHeader, settings: Settings, is_last_session: bool
) -> Chapter:
    return Chapter(
        *entry.when,
        played=entry.kind is Kind.SESSION,
        events=record.read(entry, EVENTS),
        findings=record.read(entry, FINDINGS),
        orders=record.read(entry, ORDERS) if is_last_session else {},
        settings=settings,
    )


def _with_super_cup(league: League, close_season: Chapter) -> League:
    earlier = (fixture for fixture in league.fixtures if fixture.session != league.session)
    played = (match.fixture for match in close_season.each(Match))
    return replace(league, fixtures=(*earlier, *played))
