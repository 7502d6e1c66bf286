"""The tables with their tie-breaks (§3.11, §7.3), the topscorers (§7.5) and Fair Play (§5.3.1)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from united_xl.model.club import Club
from united_xl.model.history import Standing
from united_xl.model.league import Fixture, League
from united_xl.model.names import name_key
from united_xl.model.settings import Settings
from united_xl.model.tally import Tally


@dataclass(frozen=True, slots=True)
class Scorer:
    club: str
    player: str
    goals: int


def points(tally: Tally, settings: Settings) -> int:
    return (
        tally.won * settings.points_win
        + tally.drawn * settings.points_draw
        + tally.lost * settings.points_loss
    )


def merit(tally: Tally, settings: Settings, deducted: int = 0) -> tuple[int, int, int]:
    """Lower is better: points, then goal difference, then goals scored."""
    return deducted - points(tally, settings), tally.conceded - tally.scored, -tally.scored


def by_division(league: League) -> dict[int, list[Club]]:
    clubs: dict[int, list[Club]] = {number: [] for number in range(1, league.divisions + 1)}
    for club in league.clubs:
        clubs[club.division].append(club)
    return clubs


def tables(league: League, after_session: int | None = None) -> dict[int, list[Standing]]:
    """Each division's table, top first: as it stands, or as it stood after that session.

    A league that was taken over has no table before its `carried_sessions`. A deduction counts
    from the session that it came before, and at once in the latest table.
    """
    division = {club.name: club.division for club in league.clubs}
    results = defaultdict(list)
    for fixture in league.fixtures:
        if fixture.slot.is_league and (after_session is None or fixture.session <= after_session):
            results[division[fixture.home]].append(fixture)
    until = league.session
    if after_session is not None and after_session < league.session - 1:
        until = after_session
    return {n: _table(league, clubs, results[n], until) for n, clubs in by_division(league).items()}


def ranking(league: League) -> list[str]:
    """Every club, from the top of division 1 to the bottom of the last."""
    return [standing.club for table in tables(league).values() for standing in table]


def _table(league: League, clubs: list[Club], results: list[Fixture], until: int) -> list[Standing]:
    settings, played = league.settings, tallies(results)
    records = {club.name: club.carried + played[club.name] for club in clubs}
    deducted = {c.name: sum(d.points for d in c.deductions if d.session <= until) for c in clubs}

    def rank(club: Club) -> tuple[int, int, int]:
        return merit(records[club.name], settings, deducted[club.name])

    placed = []
    for _, level in groupby(sorted(clubs, key=rank), rank):
        placed += _split(list(level), results, settings)
    return [
        Standing(
            *(league.season, club.division, place, club.name),
            *(record.won, record.drawn, record.lost, record.scored, record.conceded),
            points(record, settings) - deducted[club.name],
            deducted[club.name],
        )
        for place, club in enumerate(placed, 1)
        for record in [records[club.name]]
    ]


def _split(level: list[Club], results: list[Fixture], settings: Settings) -> list[Club]:
    """Clubs that are level go by a mini-league of their own matches, then by the stored draw."""
    if len(level) == 1:
        return level
    names = {club.name for club in level}
    mutual = tallies(result for result in results if names.issuperset(result.clubs))
    return sorted(level, key=lambda c: (merit(mutual[c.name], settings), c.draw, name_key(c.name)))


def tallies(results: Iterable[Fixture]) -> defaultdict[str, Tally]:
    """What these matches add up to for each club."""
    found: defaultdict[str, Tally] = defaultdict(Tally)
    for result in results:
        if result.score:
            found[result.home] += Tally.of(*result.score)
            found[result.away] += Tally.of(*result.score[::-1])
    return found


def topscorers(league: League) -> dict[int, list[Scorer]]:
    """Each division's scorers, most goals first."""
    return {
        number: sorted(
            (Scorer(c.name, p.name, p.goals) for c in clubs for p in c.players if p.goals),
            key=lambda scorer: (-scorer.goals, name_key(scorer.player), name_key(scorer.club)),
        )
        for number, clubs in by_division(league).items()
    }


def fair_play(league: League) -> dict[int, list[tuple[str, int]]]:
    """Each division's clubs with their league DP, fewest first."""
    return {
        number: sorted(((c.name, c.league_dp) for c in clubs), key=lambda x: (x[1], name_key(x[0])))
        for number, clubs in by_division(league).items()
    }


def dropped_clubs(league: League) -> list[str]:
    """The clubs that go with a dropped division (§7.3), best first, once the tables are final."""
    if not (league.dropped_division and league.is_close_season):
        return []
    to = league.destinations()
    lines = (line for _, table in sorted(tables(league).items()) for line in table)
    return [line.club for line in lines if to[line.division, line.place] is None]
