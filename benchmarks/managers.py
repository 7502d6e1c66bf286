"""Computer managers against the demo's stand-ins and against NMR orders, from equal squads.

One division of twelve has four clubs of each kind. From the repository's root:
python -m benchmarks.managers [SEASONS [SEED]]
"""

import sys
from collections import Counter
from dataclasses import replace
from statistics import mean, stdev

from tests.support.invariants import check_session
from tests.support.seasons import season
from united_xl.demo.league import made_up_league
from united_xl.demo.managers import own_orders
from united_xl.rules.briefing import briefings
from united_xl.rules.season.standings import tables

KINDS = ("Computer", "Demo stand-in", "NMR")
LEAD = 5  # points a season


def equal_league(seed: str):
    """Every club has the first one's squad. Only the stand-ins' clubs have a manager."""
    league = made_up_league(seed, divisions=1)
    kinds = {club.name: KINDS[number % len(KINDS)] for number, club in enumerate(league.clubs)}
    clubs = (
        replace(
            club,
            players=league.clubs[0].players,
            manager=club.manager if kinds[club.name] == "Demo stand-in" else "",
        )
        for club in league.clubs
    )
    return league.with_clubs(clubs), kinds


def stand_ins(league):
    """Their orders at their best: never late and with no blunder. They make no deals here."""
    briefed = briefings(league)
    return {c.name: own_orders(league, briefed[c.name]) for c in league.clubs if c.manager}


def main(seasons: int = 20, seed: str = "1") -> None:
    league, kinds = equal_league(seed)
    computers = [club for club, kind in kinds.items() if kind == "Computer"]
    points = {kind: [] for kind in KINDS}
    for _ in range(seasons):
        for before, _, outcome in season(league, computers, stand_ins):
            check_session(before, outcome)
        league, totals = outcome.league, Counter()
        for standing in tables(before)[1]:
            totals[kinds[standing.club]] += standing.points
        for kind in KINDS:
            points[kind].append(totals[kind] / len(computers))

    print(
        "| Manager | Points a season | The computer's lead | Its standard error | Kfl at the end |"
    )
    print("|---|---|---|---|---|")
    leads = []
    for kind in KINDS:
        lead = [a - b for a, b in zip(points["Computer"], points[kind], strict=True)]
        cash = mean(club.cash for club in league.clubs if kinds[club.name] == kind)
        error = stdev(lead) / seasons**0.5
        print(
            f"| {kind} | {mean(points[kind]):.1f} | {mean(lead):.1f} | {error:.1f} | {cash:.0f} |"
        )
        leads.append(mean(lead))
    assert min(leads[1:]) >= LEAD


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), *sys.argv[2:3])
