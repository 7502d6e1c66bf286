"""Seasons of computer managers in memory: every invariant, and figures to judge the game by.

From the repository's root: python -m benchmarks.long_run [SEASONS [DIVISIONS]]
"""

import sys
from statistics import mean, median

from tests.support.invariants import check_session
from tests.support.seasons import season as play_season
from united_xl.demo.league import made_up_league
from united_xl.model.events import Match
from united_xl.rules.lineup.balance import four_lines


def main(seasons: int = 30, divisions: int = 5) -> None:
    league = made_up_league("1", divisions)
    clubs = [club.name for club in league.clubs]
    print("| Season | Goals a match | Draws | Median team | Best club | Mean cash |")
    print("|---|---|---|---|---|---|")
    figures = []
    for season in range(1, seasons + 1):
        events = []
        for before, _, outcome in play_season(league, clubs):
            check_session(before, outcome)
            events += outcome.events
        league = outcome.league
        matches = [e for e in events if isinstance(e, Match) and e.fixture.slot.is_league]
        scores = [match.fixture.score for match in matches]
        teams = {club.name: [] for club in league.clubs}
        for sheet in (side.sheet for match in matches for side in (match.home, match.away)):
            teams[sheet.club].append(sum(four_lines(sheet.strength.bare, league.settings).values()))
        strengths = [mean(own) for own in teams.values()]
        goals, draws = mean(map(sum, scores)), mean(home == away for home, away in scores)
        cash = mean(club.cash for club in league.clubs)
        print(
            f"| {season} | {goals:.1f} | {draws:.0%} | {median(strengths):.0f} "
            f"| {max(strengths):.0f} | {cash:.0f} |",
            flush=True,
        )
        figures.append((goals, draws, max(strengths)))
    goals, draws, best = zip(*figures, strict=True)
    best = best[2:]  # every club starts at about 70
    for label, each in (("Goals", goals), ("Draws", draws), ("Best club from season 3", best)):
        print(f"{label}: mean {mean(each):.3g}, from {min(each):.3g} to {max(each):.3g}")
    assert all(2.3 < each < 4.5 for each in goals)
    assert all(0.12 < each < 0.4 for each in draws)
    assert all(85 < each < 130 for each in best)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
