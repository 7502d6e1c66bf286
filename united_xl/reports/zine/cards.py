"""All that an issue says of one club, gathered where "Find your club" leads."""

from collections.abc import Iterator
from dataclasses import dataclass

from united_xl.model.events import Route
from united_xl.model.names import name_key
from united_xl.model.words import counted
from united_xl.reports import wording
from united_xl.reports.public.view import Division, Game, PublicView, Row


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    lines: tuple[str, ...]
    anchor: str = ""  # where the issue has more


@dataclass(frozen=True, slots=True)
class Card:
    """It stands with the table that has the club, which after a close season is the final one."""

    row: Row
    items: tuple[Item, ...]

    @property
    def anchor(self) -> str:
        return f"club{self.row.standing.division}-{self.row.standing.place}"


def cards(public: PublicView) -> list[Card]:
    """In order of the clubs' present names."""
    found = (
        Card(row, tuple(item for item in _items(public, division, row) if item.lines))
        for division in public.every_division
        for row in division.table
    )
    return sorted(found, key=lambda card: name_key(card.row.now.club))


def _items(public: PublicView, division: Division, row: Row) -> Iterator[Item]:
    """The season's facts have the club's name in its table; what is to come has its present one."""
    club, now = row.standing.club, row.now
    ahead = public.every_division[now.division - 1] if now.division else division
    yield Item("Place", tuple(_place(public, row)), f"c{division.number}-{row.standing.place}")
    honours = public.review.honours if public.review else ()
    won = (h for h in honours if (h.season, h.club) == (public.season, now.club))
    yield Item("Honours", tuple(map(wording.honour, won)), "honours")
    played = (game for game in public.games if game.session == public.session and game.score)
    yield Item("Results", tuple(_match(game) for game in played if _plays(club, game)))
    coming = (game for game in (*ahead.coming, *public.coming.cup) if _plays(now.club, game))
    yield Item("Next", tuple(map(_match, coming)), f"next{ahead.number}" if ahead.coming else "cup")
    yield Item("Cup", tuple(_cup(public, club)), "cup")
    out = [
        f"{a.player}: {wording.absence(a.ban, a.injured)}"
        for a in ahead.absences
        if a.club == now.club
    ]
    if out and public.coming.is_close_season:
        out.append(wording.BANS_WAIT)
    if now.division:
        yield Item("Bans and injuries", tuple(out) or ("None.",))
    scorers = [f"{s.player} {s.goals}" for s in division.scorers if s.club == club]
    scorers += [f"{s.player} {s.goals} (has left)" for s in division.departed if s.club == club]
    yield Item("League scorers", (", ".join(scorers),) if scorers else ())
    yield Item("Transfers", tuple(_transfers(public, club)), "market")
    missed = (r for r in public.nmrs if r.club == club)
    yield Item("NMRs", tuple(f"{counted(r.strikes, 'strike')}." for r in missed), "nmr")


def _place(public: PublicView, row: Row) -> Iterator[str]:
    line, now = row.standing, row.now
    if now.club != line.club:
        yield f"Called {line.club} in season {public.season}."
    if line.season > public.season:
        yield f"A new club, in Division {line.division}."
        return
    if not public.session:
        yield f"Division {line.division}."
        return
    points = counted(line.points, "point")
    yield f"{wording.ordinal(line.place)} in Division {line.division}, with {points}."
    if public.session >= public.last_session:
        new = now.division if public.review else row.heading_for
        yield f"Season {public.season + 1}: {wording.move(line.division, new)}."
    elif row.heading_for is None:
        yield "That place leads out of the league."
    elif row.heading_for != line.division:
        yield f"That place leads to Division {row.heading_for}."


def _plays(club: str, game: Game) -> bool:
    return club in (game.home.club, game.away.club)


def _match(game: Game) -> str:
    score = "{}–{}".format(*game.score) if game.score else "v"
    return f"{game.slot.label}: {game.home.club} {score} {game.away.club}"


def _cup(public: PublicView, club: str) -> Iterator[str]:
    """How far it has come."""
    own = [(r, tie) for r in public.cup for tie in r.ties if tie and club in (tie.home, tie.away)]
    for stage, tie in own[-1:]:
        if not tie.away:
            yield f"{stage.name}: a bye."
        elif not tie.winner:
            yield f"{stage.name}: to be played in session {stage.session}."
        elif tie.winner == club:
            yield f"{stage.name}: beat {tie.away if club == tie.home else tie.home}."
        else:
            yield f"{stage.name}: lost to {tie.winner}."


def _transfers(public: PublicView, club: str) -> Iterator[str]:
    for move in (move for move in public.moves if move.session == public.session):
        if move.route is not Route.NL and move.buyer == club:
            source = "at auction" if move.route is Route.AUCTION else f"from {move.seller}"
            yield f"In: {move.player}, {source}."
        elif move.route is not Route.AUCTION and move.seller == club:
            yield f"Out: {move.player}, to {'the NL' if move.route is Route.NL else move.buyer}."
