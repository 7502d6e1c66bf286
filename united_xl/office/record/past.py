"""Finding a session that was played, and following a club from there to today."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from united_xl.model.chronicle import Chapter
from united_xl.model.club import Club
from united_xl.model.events import Event, Renamed
from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.model.names import suggestion
from united_xl.office.record.journal import (
    DECISIONS,
    EVENTS,
    FILED,
    FINDINGS,
    ORDERS,
    EntryHeader,
    Kind,
    Record,
)
from united_xl.reports.dispute.gather import PastSession, Since
from united_xl.reports.renames import restated


@dataclass(frozen=True)
class Past:
    """A session in force, with the entries before and after it."""

    record: Record
    previous: EntryHeader
    entry: EntryHeader

    @cached_property
    def session(self) -> PastSession:
        record, entry = self.record, self.entry
        events = (*self._taken_in_earlier(), *record.read(entry, EVENTS))
        findings, orders = record.read(entry, FINDINGS), record.read(entry, ORDERS)
        league = record.played_from(entry, self.previous)
        (chapter,) = restated([Chapter(*entry.when, True, events, findings, orders)])
        return PastSession(league, chapter, entry.revision, record.read(entry, FILED).came)

    def _taken_in_earlier(self) -> Iterator[Event]:
        """What came of the GM's entries for this session that a Refresh took in."""
        for entry in self.record.in_force():
            if entry.kind is Kind.EDITS and entry.when == self.entry.when:
                yield from self.record.read(entry, EVENTS)

    def club(self, name: str) -> Club:
        """The club as it was then, by today's name, or else by the one that it had."""
        league, today = self.session.league, self.record.league.club(name)
        same = (club for club in league.clubs if today and self._name(club) == today.name)
        if found := next(same, None) if today else league.club(name):
            return found
        near = "" if today else suggestion(name, (club.name for club in league.clubs))
        raise Refusal(f"There was no club {name}{near} in {self.entry.when}.")

    def since(self, club: Club) -> Since:
        last, season = self._end_of_season()
        name, session = self._name(club, last), self.entry.when.session
        own = (f for f in season.fixtures if f.session == session and name in f.clubs)
        return Since(self.record.league.club(self._name(club)), {f.slot: f for f in own if f.score})

    def _name(self, club: Club, after: EntryHeader | None = None) -> str:
        """Its name after that entry, or today."""
        name = club.name
        for entry, rename in self._renames:
            if rename.old == name and (after is None or entry.id <= after.id):
                name = rename.new
        return name

    @cached_property
    def _renames(self) -> list[tuple[EntryHeader, Renamed]]:
        return [
            (entry, event)
            for entry in self.record.in_force()
            if entry.id > self.entry.id and self.record.read(entry, DECISIONS).renames
            for event in self.record.read(entry, EVENTS)
            if isinstance(event, Renamed) and not event.player_of
        ]

    def _end_of_season(self) -> tuple[EntryHeader, League]:
        """The season's last entry, and the last league that has its scores."""
        season = self.entry.when.season
        *_, previous, last = (e for e in self.record.in_force() if e.when.season <= season)
        league = self.record.state(last)
        return last, league if league.season == season else self.record.played_from(last, previous)


def past_session(record: Record, season: int | None, session: int | None) -> Past:
    """The latest session in force that fits."""

    def fits(entry: EntryHeader) -> bool:
        when = entry.when
        return (
            entry.kind is Kind.SESSION
            and season in (None, when.season)
            and session in (None, when.session)
        )

    entries = record.in_force()
    for previous, entry in reversed(list(pairwise(entries))):
        if fits(entry):
            return Past(record, previous, entry)
    if undone := [entry for entry in record.after(entries[0]) if fits(entry)]:
        raise Refusal(f"The run of {undone[-1].when} was undone, and it has not been played again.")
    raise Refusal("No such session has been played in this folder.")
