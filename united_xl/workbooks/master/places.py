"""The clubs as several tabs list them: by division, or by place and where it leads (§7.3)."""

from collections.abc import Iterable

from united_xl.model.club import Club
from united_xl.model.history import Standing
from united_xl.model.league import League
from united_xl.rules.season.standings import tables

UP, DOWN = "Up", "Down"


def by_division(league: League) -> list[Club]:
    return sorted(league.clubs, key=lambda club: (club.division, club.name.casefold()))


def strangers(league: League, clubs: Iterable[str]) -> list[str]:
    """Those of `clubs` that the league lacks. Undo can bring back entries that name such a club.

    They are given rows all the same, so that the GM can mend them.
    """
    known = {club.name for club in league.clubs}
    return [club for club in dict.fromkeys(clubs) if club not in known]


def levels(club: Club) -> int:
    return sum(player.level for player in club.players)


def placed(league: League) -> list[tuple[Standing, str]]:
    """Every club from the top down, with `Up to 1`, `Down to 3`, `Down and out` or nothing."""
    destinations = league.destinations()
    return [
        (line, _move(division, destinations[division, line.place]))
        for division, lines in sorted(tables(league).items())
        for line in lines
    ]


def _move(division: int, to: int | None) -> str:
    if to is None:
        return f"{DOWN} and out"
    return "" if to == division else f"{UP if to < division else DOWN} to {to}"
