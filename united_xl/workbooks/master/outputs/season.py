"""The Results, Tables, Fixtures, Scorers and Fair Play tabs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from united_xl.model.chronicle import Chronicle
from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.reports.public.games import season_games
from united_xl.rules.season import standings
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import (
    DIVISION,
    EVEN_DIVISIONS,
    GOALS,
    PAST,
    count,
    name,
    prose,
    score,
    sides,
    word,
)
from united_xl.workbooks.master.places import DOWN, UP, placed
from united_xl.workbooks.result_rows import RECORD, match_cells, remarks, standing_cells

_COMING = "Coming"
_PLACE = replace(count("Place"), marks=[Mark("=$B2=1", style.GOOD | {"bold": True})])
_LEADS = [Mark("=$B2=1", {"bold": True})]
_MATCH = (count("Session"), word("Match", 11), count("Division"))

_RESULTS = (
    *_MATCH,
    *sides("F", "G"),
    *(replace(goals, marks=[Mark('=$F2<>""', style.GOOD)]) for goals in score("goals", GOALS)),
    *score("shots", style.QUIET),
    name("Winner"),
    prose("Note", 25),
)
_MOVES = [  # before its first match, a club's place is only the draw that splits level clubs
    Mark(f'=AND($D2>0,LEFT($L2,{len(UP)})="{UP}")', style.GOOD),
    Mark(f'=AND($D2>0,LEFT($L2,{len(DOWN)})="{DOWN}")', style.BAD),
]
_TABLES = (
    DIVISION,
    replace(count("Place"), marks=[Mark("=AND($D2>0,$A2=1,$B2=1)", style.BEST), *_MOVES]),
    replace(name("Club", 26), marks=[Mark("=AND($D2>0,$B2=1)", {"bold": True})]),
    *(replace(count(heading), width=8) for heading in RECORD),
    Column("Difference", "+0;-0;0", centred=True),
    count("Points", bold=True),
    replace(word("Moves", 12), marks=_MOVES),
    count("Deducted"),
)
_FIXTURES = (
    count("Season"),
    *_MATCH,
    name("Home"),
    name("Away"),
    replace(word("Status", 12), marks=[Mark(f'=$G2="{_COMING}"', style.GOOD)]),
)
_SCORERS = (DIVISION, _PLACE, name("Player"), name("Club"), count("Goals"))
_FAIR_PLAY = (DIVISION, _PLACE, name("Club", 26), replace(count("League DP"), width=11))


def results(chronicle: Chronicle) -> Table:
    """The season's matches that have been played, the latest session first."""
    shots = {(f.session, f.slot, f.home): f.shots for f in chronicle.season.fixtures}
    rows = [
        (
            *match_cells(game),
            *game.score,
            *(shots[game.session, game.slot, game.home.club] or (None, None)),
            game.winner,
            remarks(game, ["NTB"]),
        )
        for game in sorted(season_games(chronicle, []), key=lambda game: -game.session)
        if game.score
    ]
    about = (
        "This season's matches, the latest first, from the first Run on. Shots are in open play. "
        "Winner is for cup ties."
    )
    groups = ["Session", "Match", "Division"]
    return Table("Results", _RESULTS, rows, groups=groups, filters=True, about=about)


def _in_order(league: League) -> list[tuple[Fixture, int | None]]:
    """The fixtures in order of play, each league match with its division."""
    divisions = {club.name: club.division for club in league.clubs}
    slots = {slot: index for index, slot in enumerate(Slot)}
    pairs = [(f, divisions[f.home] if f.slot.is_league else None) for f in league.fixtures]
    return sorted(pairs, key=lambda pair: (pair[0].session, slots[pair[0].slot], pair[1] or 0))


def tables(season: League) -> Table:
    rows = [
        (*standing_cells(s), s.scored - s.conceded, s.points, moves, s.deducted or None)
        for s, moves in placed(season)
    ]
    about = "Each division as it stands. Green places go up, and red ones go down."
    return Table("Tables", _TABLES, rows, groups=["Division"], bands=EVEN_DIVISIONS, about=about)


def fixtures(league: League) -> Table:
    """The matches to come first, and then those played."""
    rows = [
        (league.season, f.session, f.slot, division, f.home, f.away, _status(f, league))
        for f, division in sorted(_in_order(league), key=lambda item: item[0].score is not None)
    ]
    marks = [Mark('=$G2="Played"', PAST)]
    about = (
        "The season's matches: first those to come, then in grey those played. A cup tie is here "
        "once it is drawn."
    )
    groups = ["Session", "Match", "Division"]
    return Table("Fixtures", _FIXTURES, rows, marks, groups=groups, filters=True, about=about)


def _status(fixture: Fixture, league: League) -> str:
    if fixture.score:
        return "Played"
    return _COMING if fixture.session == league.session else ""


def scorers(season: League) -> Table:
    rows = [
        (division, *row)
        for division, lines in standings.topscorers(season).items()
        for row in _with_places([(s.player, s.club, s.goals) for s in lines])
    ]
    about = "League goals in each division. Empty until the season's first goal."
    return Table(
        "Scorers",
        _SCORERS,
        rows,
        _LEADS,
        groups=["Division"],
        bands=EVEN_DIVISIONS,
        filters=True,
        about=about,
    )


def fair_play(season: League) -> Table:
    rows = [
        (division, *row)
        for division, lines in standings.fair_play(season).items()
        for row in _with_places(lines)
    ]
    about = "Disciplinary points from league matches. The fewest in each division win the award."
    return Table(
        "Fair Play", _FAIR_PLAY, rows, groups=["Division"], bands=EVEN_DIVISIONS, about=about
    )


def _with_places(rows: Sequence[tuple[Plain, ...]]) -> Iterator[tuple[Plain, ...]]:
    """Rows that are ranked by their last value. Equals share a place."""
    places: dict[Plain, int] = {}
    for number, row in enumerate(rows, 1):
        yield places.setdefault(row[-1], number), *row
