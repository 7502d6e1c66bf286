"""Old events under today's names (§7.6).

The record keeps each event as it happened. A report that adds events up, or looks for a club
among them, needs one name for each club and player.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from united_xl.model import events as ev
from united_xl.model.chronicle import Chapter
from united_xl.model.outcomes import OrderOutcome


def restated(chapters: Sequence[Chapter]) -> tuple[Chapter, ...]:
    """The chapters, in the names that hold at the end of the last one."""
    if not any(chapter.each(ev.Renamed) for chapter in chapters):
        return tuple(chapters)
    names = _Names()
    return tuple(map(names.chapter, reversed(chapters)))[::-1]


@dataclass(slots=True)
class _Names:
    """Today's name for each earlier one. It is filled from the last chapter to the first."""

    clubs: dict[str, str] = field(default_factory=dict)
    players: dict[tuple[str, str], str] = field(default_factory=dict)  # by the club's name today

    def club(self, name: str) -> str:
        return self.clubs.get(name, name)

    def player(self, club: str, name: str) -> str:
        return self.players.get((self.club(club), name), name)

    def learn(self, rename: ev.Renamed) -> None:
        if rename.player_of:
            club = self.club(rename.player_of)
            self.players[club, rename.old] = self.players.pop((club, rename.new), rename.new)
        else:
            self.clubs[rename.old] = self.clubs.pop(rename.new, rename.new)

    def chapter(self, chapter: Chapter) -> Chapter:
        """Its orders and findings date from after its own renames, so they are taken first."""
        findings = tuple(replace(f, club=f.club and self.club(f.club)) for f in chapter.findings)
        orders = {self.club(club): orders for club, orders in chapter.orders.items()}
        events = []
        for event in reversed(chapter.events):
            if isinstance(event, ev.Renamed):
                self.learn(event)
            events.append(self.event(event) if self.clubs or self.players else event)
        return replace(chapter, events=tuple(reversed(events)), findings=findings, orders=orders)

    def event(self, e: ev.Event) -> ev.Event:
        club = self.club
        if isinstance(e, ev.LedgerLine | ev.Ban | ev.Farewell):
            return replace(e, club=club(e.club), player=self.player(e.club, e.player))
        if isinstance(e, ev.Note | ev.Published | ev.Nmr | ev.HandedOver | ev.Moved):
            return replace(e, club=club(e.club))
        if isinstance(e, ev.Founded):
            return replace(e, club=club(e.club))
        if isinstance(e, ev.Disbanded):
            return replace(e, club=club(e.club), instead=club(e.instead))
        if isinstance(e, OrderOutcome):
            return self.outcome(e)
        if isinstance(e, ev.ScoutReport):
            return replace(e, club=club(e.club), home=club(e.home), away=club(e.away))
        if isinstance(e, ev.Transfer):
            player = self.player(e.buyer, e.player)
            return replace(e, player=player, seller=club(e.seller), buyer=club(e.buyer))
        if isinstance(e, ev.Hammer):
            bids = tuple((club(bidder), amount) for bidder, amount in e.bids)
            return replace(e, bids=bids, buyer=club(e.buyer), name=self.player(e.buyer, e.name))
        return self.match(e) if isinstance(e, ev.Match) else e

    def outcome(self, outcome: OrderOutcome) -> OrderOutcome:
        club = self.club(outcome.club)
        return replace(
            outcome,
            club=club,
            player=self.player(outcome.club, outcome.player),
            other=self.club(outcome.other),
            findings=tuple(replace(f, club=f.club and club) for f in outcome.findings),
        )

    def match(self, match: ev.Match) -> ev.Match:
        old, club = match.fixture, self.club
        fixture = replace(old, home=club(old.home), away=club(old.away), winner=club(old.winner))
        return replace(
            match, fixture=fixture, home=self.side(match.home), away=self.side(match.away)
        )

    def side(self, side: ev.Side) -> ev.Side:
        club = side.sheet.club
        sheet = replace(
            side.sheet,
            club=self.club(club),
            players=tuple(replace(p, name=self.player(club, p.name)) for p in side.sheet.players),
            kicker=self.player(club, side.sheet.kicker),
        )
        incidents = (replace(i, player=self.player(club, i.player)) for i in side.incidents)
        return replace(side, sheet=sheet, incidents=tuple(incidents))
