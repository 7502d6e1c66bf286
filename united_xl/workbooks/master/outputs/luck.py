"""The Odds and Luck tabs."""

from united_xl.model.chronicle import Chronicle
from united_xl.reports.luck import MatchOdds, luck_table, season_odds
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import (
    DIVISION,
    EVEN_DIVISIONS,
    GOALS,
    count,
    name,
    score,
    sides,
    word,
)

_DIGITS = 6
_HAPPENED = {"Home win": ">", "Draw": "=", "Away win": "<"}

_ODDS = (
    count("Session"),
    word("Match", 11),
    *sides("E", "F"),
    *score("goals", GOALS),
    *score("shots", style.QUIET),
    *(
        Column(
            heading, "0.0%_)_)", width=10, marks=[Mark(f'=AND($E2<>"",$E2{sign}$F2)', style.GOOD)]
        )
        for heading, sign in _HAPPENED.items()
    ),
    Column("Home expected points", "0.00", centred=True),
    Column("Away expected points", "0.00", centred=True),
)
_LUCKY = [Mark("=$F2>=1", style.GOOD), Mark("=$F2<=-1", style.BAD)]
_LUCK = (
    DIVISION,
    name("Club"),
    count("Matches"),
    count("Points"),
    Column("Expected points", "0.00_)_)", width=10),
    Column("Luck", "+0.00_)_);-0.00_)_);0.00_)_)", width=10, bold=True, marks=_LUCKY),
)
_ODDS_ABOUT = (
    "The exact chances of each match that the dice decided, from the first Run on. What happened "
    "is green."
)
_LUCK_ABOUT = "League points less those that the odds gave reason to expect, from the first Run on."


def tables(chronicle: Chronicle) -> list[Table]:
    odds = season_odds(chronicle)
    matches = [_match(match) for match in sorted(odds, key=lambda match: -match.session)]
    luck: list[tuple[Plain, ...]] = [
        (r.division, r.club, r.matches, r.points, *_rounded(r.expected, r.luck))
        for r in luck_table(chronicle, odds)
    ]
    return [
        Table("Odds", _ODDS, matches, groups=["Session", "Match"], filters=True, about=_ODDS_ABOUT),
        Table("Luck", _LUCK, luck, groups=["Division"], bands=EVEN_DIVISIONS, about=_LUCK_ABOUT),
    ]


def _match(m: MatchOdds) -> tuple[Plain, ...]:
    expected = _rounded(*m.expected_points) if m.expected_points else (None, None)
    chances = _rounded(m.win, m.draw, m.loss)
    return m.session, m.slot, m.home, m.away, *m.score, *m.shots, *chances, *expected


def _rounded(*numbers: float) -> tuple[float, ...]:
    """Rounded, so that every spreadsheet saves it unchanged; and never minus zero."""
    return tuple(round(number, _DIGITS) + 0.0 for number in numbers)
