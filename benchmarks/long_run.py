"""Thirty seasons of 60 clubs in memory: every invariant, and figures to judge the game by.

From the repository's root: python -m benchmarks.long_run [SEASONS]
"""

import sys
from statistics import mean, median

from tests.support.invariants import check_session
from united_xl.demo.league import made_up_league
from united_xl.demo.managers import all_orders
from united_xl.model.events import Match, Nmr
from united_xl.rules.lineup.balance import four_lines
from united_xl.rules.session import play_session


def main(seasons: int) -> None:
    league = made_up_league("1")
    print("| Season | Goals a match | Draws | NMRs | Median team | Best club | Mean cash |")
    print("|---|---|---|---|---|---|---|")
    for season in range(1, seasons + 1):
        events = []
        while league.season == season:
            outcome = play_session(league, all_orders(league))
            check_session(league, outcome)
            events += outcome.events
            league = outcome.league
        matches = [e for e in events if isinstance(e, Match) and e.fixture.slot.is_league]
        scores = [match.fixture.score for match in matches]
        teams = {club.name: [] for club in league.clubs}
        for sheet in (side.sheet for match in matches for side in (match.home, match.away)):
            teams[sheet.club].append(sum(four_lines(sheet.strength.bare, league.settings).values()))
        strengths = [mean(own) for own in teams.values()]
        goals, draws = mean(map(sum, scores)), mean(home == away for home, away in scores)
        nmrs = sum(isinstance(event, Nmr) for event in events) / len(matches)
        cash = mean(club.cash for club in league.clubs)
        print(
            f"| {season} | {goals:.1f} | {draws:.0%} | {nmrs:.0%} | {median(strengths):.0f} "
            f"| {max(strengths):.0f} | {cash:.0f} |",
            flush=True,
        )
        assert 2.3 < goals < 4.5
        assert 0.12 < draws < 0.4
        assert season < 3 or 85 < max(strengths) < 130  # every club starts at about 70


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30)
