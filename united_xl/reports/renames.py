"""Old events under today's names (§7.6).

The record keeps each event as it happened. A report that adds events up, or looks for a club
among them, needs one name for each club and player.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from united_xl.model import events as ev
from united_xl.model.chronicle import Chapter


def restated(chapters: Sequence[Chapter]) -> tuple[Chapter, ...]:
    """The chapters, in the names that hold at the end of the last one."""
    told: list[Chapter] = []
    for chapter in chapters:
        if renames := chapter.each(ev.Renamed):
            names = _Names(
                {r.old: r.new for r in renames if not r.player_of},
                {(r.player_of, r.old): r.new for r in renames if r.player_of},
            )
            told = [names.chapter(earlier) for earlier in told]
            # A chapter's renames are its GM's last decisions, and all take effect together.
            cut = chapter.events.index(renames[0])
            before = map(names.event, chapter.events[:cut])
            chapter = replace(chapter, events=(*before, *chapter.events[cut:]))
        told.append(chapter)
    return tuple(told)


@dataclass(frozen=True, slots=True)
class _Names:
    clubs: dict[str, str]
    players: dict[tuple[str, str], str]

    def club(self, name: str) -> str:
        return self.clubs.get(name, name)

    def player(self, club: str, name: str) -> str:
        return self.players.get((club, name)) or self.players.get((self.club(club), name), name)

    def chapter(self, chapter: Chapter) -> Chapter:
        return replace(
            chapter,
            events=tuple(map(self.event, chapter.events)),
            findings=tuple(replace(f, club=f.club and self.club(f.club)) for f in chapter.findings),
            orders={self.club(club): orders for club, orders in chapter.orders.items()},
        )

    def event(self, e: ev.Event) -> ev.Event:
        club = self.club
        if isinstance(e, ev.Entry | ev.Ban | ev.Farewell):
            return replace(e, club=club(e.club), player=self.player(e.club, e.player))
        if isinstance(e, ev.Note | ev.Nmr | ev.Moved):
            return replace(e, club=club(e.club))
        if isinstance(e, ev.ScoutReport):
            return replace(e, club=club(e.club), home=club(e.home), away=club(e.away))
        if isinstance(e, ev.Transfer):
            player = self.player(e.buyer, e.player)
            return replace(e, player=player, seller=club(e.seller), buyer=club(e.buyer))
        if isinstance(e, ev.Hammer):
            bids = tuple((club(bidder), amount) for bidder, amount in e.bids)
            return replace(e, bids=bids, buyer=club(e.buyer), name=self.player(e.buyer, e.name))
        return self.match(e) if isinstance(e, ev.Match) else e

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
