"""The exact odds of every match played, and what each club's points owe to the dice."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from united_xl.model.chronicle import Chronicle
from united_xl.model.events import Match
from united_xl.model.notation import Slot
from united_xl.model.settings import Settings
from united_xl.reports.chapters import is_corrected, season_chapters
from united_xl.rules.match.odds import match_odds


@dataclass(frozen=True, slots=True)
class MatchOdds:
    """The chances that the two line-ups had. Every pair has the home side first."""

    session: int
    slot: Slot
    home: str
    away: str
    score: tuple[int, int]
    shots: tuple[int, int]
    win: float
    draw: float
    loss: float
    expected_points: tuple[float, float] | None  # of a league match


@dataclass(frozen=True, slots=True)
class Luck:
    """A club's points from the league matches that have odds, and what it could expect."""

    division: int
    club: str
    matches: int
    points: int
    expected: float

    @property
    def luck(self) -> float:
        return self.points - self.expected


def season_odds(chronicle: Chronicle) -> list[MatchOdds]:
    """The odds of the season's matches, in order of play.

    A score that the GM set or corrected owes nothing to these dice, so it has no odds.
    """
    season = chronicle.season
    now = {(f.session, f.slot, f.home): f for f in season.fixtures}
    return [
        _odds(match, fixture.score, chapter.settings or season.settings, season.settings)
        for chapter in season_chapters(chronicle)
        for match in chapter.each(Match)
        if not match.by_hand
        and (fixture := match.fixture).score is not None
        and not is_corrected(
            fixture, now.get((fixture.session, fixture.slot, fixture.home), fixture)
        )
    ]


def luck_table(chronicle: Chronicle, odds: Iterable[MatchOdds] | None = None) -> list[Luck]:
    """Every club that has such a match, by division, the luckiest first.

    `odds` spares a caller who has them already the work of `season_odds`.
    """
    settings = chronicle.season.settings
    earned: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for match in season_odds(chronicle) if odds is None else odds:
        if match.expected_points:
            lead = match.score[0] - match.score[1]
            earned[match.home].append((_points(lead, settings), match.expected_points[0]))
            earned[match.away].append((_points(-lead, settings), match.expected_points[1]))
    table = [
        Luck(club.division, club.name, len(own), sum(p for p, _ in own), sum(x for _, x in own))
        for club in chronicle.season.clubs
        if (own := earned.get(club.name))
    ]
    return sorted(table, key=lambda row: (row.division, -round(row.luck, 9), row.club))


def _odds(match: Match, score: tuple[int, int], then: Settings, settings: Settings) -> MatchOdds:
    """The chances by the rules that played it; the points by today's, as in the tables."""
    fixture, odds = match.fixture, match_odds(match, then)
    expected = (
        _expected_points(odds.win, odds.draw, odds.loss, settings),
        _expected_points(odds.loss, odds.draw, odds.win, settings),
    )
    return MatchOdds(
        fixture.session,
        fixture.slot,
        fixture.home,
        fixture.away,
        score,
        fixture.shots or odds.shots,
        odds.win,
        odds.draw,
        odds.loss,
        expected if fixture.slot.is_league else None,
    )


def _expected_points(win: float, draw: float, loss: float, settings: Settings) -> float:
    return win * settings.points_win + draw * settings.points_draw + loss * settings.points_loss


def _points(lead: int, settings: Settings) -> int:
    if lead == 0:
        return settings.points_draw
    return settings.points_win if lead > 0 else settings.points_loss
