"""The season so far: all that the master, the zine and the club reports are made from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from united_xl.model.club import Club
from united_xl.model.events import Disbanded, Event
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings

E = TypeVar("E")


@dataclass(frozen=True, slots=True)
class Chapter:
    """A session as played, with the GM's decisions of that run; or his decisions alone."""

    season: int
    session: int  # the one played, or the one that was coming
    played: bool
    events: tuple[Event, ...] = ()
    findings: tuple[Finding, ...] = ()
    orders: dict[str, Orders] = field(default_factory=dict)  # needed of the last session only
    settings: Settings | None = None  # that it was played by; None means today's

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


@dataclass(frozen=True, slots=True)
class Chronicle:
    """The season of the last session played; for a league that has played none, the coming one."""

    league: League  # as it stands now
    # Whose fixtures, tables and scorers are shown: `league` itself, except after a close season.
    # Then it is the league as that season's matches left it, with the Super Cup in its fixtures.
    season: League
    opening: League  # before the first chapter: the ledger's opening balances
    chapters: tuple[Chapter, ...] = ()  # oldest first, up to now

    @property
    def last_played(self) -> Chapter | None:
        return next((chapter for chapter in reversed(self.chapters) if chapter.played), None)

    @property
    def clubs_now(self) -> dict[str, Club]:
        """The season's clubs as they are today, by their names then. One that has left is absent.

        Clubs keep their order whatever they are called, and those of a new division come last.
        """
        gone = {event.club for _, event in self.each(Disbanded)}
        stayed = (club.name for club in self.season.clubs if club.name not in gone)
        return dict(zip(stayed, self.league.clubs, strict=False))

    def each(self, kind: type[E]) -> Iterator[tuple[Chapter, E]]:
        return ((chapter, event) for chapter in self.chapters for event in chapter.each(kind))
