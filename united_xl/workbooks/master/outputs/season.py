"""The Results, Tables, Fixtures, Scorers and Fair Play tabs."""

from collections.abc import Iterator, Sequence

from united_xl.model.chronicle import Chronicle
from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.reports.public.games import season_games
from united_xl.rules.season import standings
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import count, name, word
from united_xl.workbooks.master.places import DOWN, UP, placed
from united_xl.workbooks.result_rows import RECORD, match_cells, remarks, standing_cells

_COMING = "Coming"
_LEADS = [Mark("=$B2=1", style.GOOD)]
_MATCH = (count("Session"), word("Match", 11), count("Division"))

_RESULTS = (
    *_MATCH,
    Column("Home", width=24, marks=[Mark("=$F2>$G2", {"bold": True})]),
    Column("Away", width=24, marks=[Mark("=$F2<$G2", {"bold": True})]),
    count("Home goals", bold=True),
    count("Away goals", bold=True),
    count("Home shots"),
    count("Away shots"),
    name("Winner"),
    Column("Note", width=30),
)
_TABLES = (
    count("Division"),
    count("Place"),
    name("Club"),
    *map(count, RECORD),
    Column("Difference", "+0;-0;0", centred=True),
    count("Points", bold=True),
    word("Moves", 12),
)
_FIXTURES = (count("Season"), *_MATCH, name("Home"), name("Away"), word("Status", 12))
_SCORERS = (count("Division"), count("Place"), name("Player"), name("Club"), count("Goals"))
_FAIR_PLAY = (count("Division"), count("Place"), name("Club"), count("League DP"))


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
    return Table("Results", _RESULTS, rows, groups=["Session", "Match", "Division"], filters=True)


def _in_order(league: League) -> list[tuple[Fixture, int | None]]:
    """The fixtures in order of play, each league match with its division."""
    divisions = {club.name: club.division for club in league.clubs}
    slots = {slot: index for index, slot in enumerate(Slot)}
    pairs = [(f, divisions[f.home] if f.slot.is_league else None) for f in league.fixtures]
    return sorted(pairs, key=lambda pair: (pair[0].session, slots[pair[0].slot], pair[1] or 0))


def tables(season: League) -> Table:
    rows = [
        (*standing_cells(s), s.scored - s.conceded, s.points, moves) for s, moves in placed(season)
    ]
    marks = [
        Mark(f'=LEFT($L2,{len(UP)})="{UP}"', style.GOOD),
        Mark(f'=LEFT($L2,{len(DOWN)})="{DOWN}"', style.BAD),
        Mark("=AND($A2=1,$B2=1)", style.CAUTION),
    ]
    return Table("Tables", _TABLES, rows, marks, groups=["Division"])


def fixtures(league: League) -> Table:
    """The matches to come first, and then those played."""
    rows = [
        (league.season, f.session, f.slot, division, f.home, f.away, _status(f, league))
        for f, division in sorted(_in_order(league), key=lambda item: item[0].score is not None)
    ]
    marks = [
        Mark(f'=$G2="{_COMING}"', style.GOOD),
        Mark('=$G2="Played"', {"font_color": style.MUTED}),
    ]
    groups = ["Session", "Match", "Division"]
    return Table("Fixtures", _FIXTURES, rows, marks, groups=groups, filters=True)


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
    return Table("Scorers", _SCORERS, rows, _LEADS, groups=["Division"], filters=True)


def fair_play(season: League) -> Table:
    rows = [
        (division, *row)
        for division, lines in standings.fair_play(season).items()
        for row in _with_places(lines)
    ]
    return Table("Fair Play", _FAIR_PLAY, rows, _LEADS, groups=["Division"])


def _with_places(rows: Sequence[tuple[Plain, ...]]) -> Iterator[tuple[Plain, ...]]:
    """Rows that are ranked by their last value. Equals share a place."""
    places: dict[Plain, int] = {}
    for number, row in enumerate(rows, 1):
        yield places.setdefault(row[-1], number), *row
