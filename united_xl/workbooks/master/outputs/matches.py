"""The Line-ups and Events tabs. They grow to thousands of rows, so a row has few cells."""

from collections.abc import Iterator, Sequence

from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.events import Happening, Match
from united_xl.model.notation import DF, FW, MF, OUTFIELD, POSITIONS, SW, Position, Slot
from united_xl.model.orders import LINEUP_KINDS
from united_xl.model.outcomes import OrderOutcome, Result
from united_xl.model.team import TeamSheet
from united_xl.reports.public.games import season_games
from united_xl.reports.public.view import Game, Team
from united_xl.reports.tables import lineups
from united_xl.reports.timeline import moments
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import count, name, prose, word
from united_xl.workbooks.result_rows import remarks

_SLOTS = {kind.topic: slot for slot, kind in LINEUP_KINDS.items()}
_WON, _LOST, _AT_HOME, _AWAY = "Won", "Lost", "v", "at"

_LINEUPS = (
    Column("Session", "0", widest=9, centred=True),
    Column("Match", width=9, widest=9, centred=True),
    Column("Club", width=15, widest=15, wrap=True, bold=True),
    Column(
        "Result",
        width=16,
        widest=16,
        wrap=True,
        marks=[
            Mark(f'=LEFT($D2,{len(_WON)})="{_WON}"', style.GOOD),
            Mark(f'=LEFT($D2,{len(_LOST)})="{_LOST}"', style.BAD),
        ],
    ),
    *(prose(position, 13 if position in OUTFIELD else 12) for position in POSITIONS),
    prose("Totals", 14),
    prose("Tactics", 16),
    Column("Marks", width=9, widest=9, wrap=True, marks=[Mark('=$L2<>""', style.CAUTION)]),
)
_EVENTS = (
    count("Session"),
    word("Match", 11),
    Column("Fixture", width=48),
    count("Minute"),
    Column(
        "Event",
        width=21,
        marks=[
            Mark('=$H2<>""', style.GOOD),
            Mark(f'=$E2="{Happening.RED.capitalize()}"', style.BAD),
            Mark(f'=$E2="{Happening.YELLOW.capitalize()}"', style.CAUTION),
        ],
    ),
    name("Player"),
    name("Club"),
    Column("Score", width=9, centred=True, bold=True),
)


def tables(chronicle: Chronicle, chapters: Sequence[Chapter]) -> list[Table]:
    """The latest session first. `chapters` are the season's, in the names that it has."""
    played = (game for game in season_games(chronicle, []) if game.score)
    games = sorted(played, key=lambda game: -game.session)
    return [
        Table(
            "Line-ups",
            _LINEUPS,
            list(_lineups(games, chapters)),
            groups=["Club"],
            filters=True,
            about="A row for each team in a match played here, with each player's level in his "
            "place. Totals are GK-SW-DF-MF-FW with extras; o is offside.",
        ),
        Table(
            "Events",
            _EVENTS,
            [row for game in games for row in _events(game)],
            groups=["Session", "Match", "Fixture"],
            filters=True,
            about="A row for each goal, penalty, card, injury and shoot-out in a match played "
            "here. A score that you set has no goals.",
        ),
    ]


def _lineups(games: Sequence[Game], chapters: Sequence[Chapter]) -> Iterator[tuple[Plain, ...]]:
    """A match from before the league came here has a score, but no teams."""
    sheets = {
        (chapter.session, match.fixture.slot, side.sheet.club): side.sheet
        for chapter in chapters
        for match in chapter.each(Match)
        for side in (match.home, match.away)
    }
    repaired = {(chapter.session, *each) for chapter in chapters for each in _repaired(chapter)}
    for game in games:
        for team in game.teams:
            if sheet := sheets.get(key := (game.session, game.slot, team.club)):
                marks = {
                    "NMR": team.nmr,
                    "NTB": team.ntb,
                    "Repaired": key in repaired,
                    "Capped": sheet.capped,
                }
                marked = "\n".join(mark for mark, applies in marks.items() if applies)
                yield *key, _result(game, team), *_team(sheet), marked


def _repaired(chapter: Chapter) -> Iterator[tuple[Slot, str | None]]:
    """The line-ups that were faulty or blank. Version 1.0.0 kept their faults, but no outcomes."""
    for outcome in chapter.each(OrderOutcome):
        if outcome.result is Result.REPAIRED:
            yield _SLOTS[outcome.order.kind.topic], outcome.club
    for finding in chapter.findings:
        if finding.is_error and finding.topic in _SLOTS:
            yield _SLOTS[finding.topic], finding.club


def _result(game: Game, team: Team) -> str:
    """Won 2–1, and below it: at Ajax"""
    at_home, score = team is game.home, game.score or (0, 0)
    ours, theirs = score if at_home else score[::-1]
    verb = _WON if ours > theirs else _LOST if ours < theirs else "Drew"
    where = _AWAY if game.slot.is_league and not at_home else _AT_HOME
    lines = [f"{verb} {ours}–{theirs}", f"{where} {(game.away if at_home else game.home).club}"]
    return "\n".join([*lines, said] if (said := remarks(game, ())) else lines)


def _team(sheet: TeamSheet) -> Iterator[str]:
    """The columns from GK to Tactics."""
    lines: dict[Position, list[str]] = {position: [] for position in POSITIONS}
    for player in sheet.players:
        lines[player.position].append(f"{player.name} {player.level}")
    yield from map("\n".join, lines.values())
    strength = sheet.strength
    yield lineups.totals(strength)
    formation = "-".join(str(len(lines[line])) for line in (DF, MF, FW))
    guard = ", offside" if strength.offside else ", sweeper" if lines[SW] else ""
    extras = strength.extras
    added = {"GPP": extras.gpp, "Hard": extras.hardness, "Home": extras.home}
    said = (f"{extra} {lineups.placed(points)}" for extra, points in added.items() if any(points))
    yield "\n".join([formation + guard, *said])


def _events(game: Game) -> Iterator[tuple[Plain, ...]]:
    home, away = game.score or (0, 0)
    match = game.session, game.slot, f"{game.home.club} {home}–{away} {game.away.club}"
    for incident, club, score in moments(*((team.club, team.incidents) for team in game.teams)):
        yield *match, incident.minute, incident.what.capitalize(), incident.player, club, score
    if said := remarks(game, ()):
        yield *match, None, said, None, game.winner, None
