"""What anybody may know of one club, in sentences."""

from united_xl.model.words import counted
from united_xl.reports import wording
from united_xl.reports.public.view import Edition, Game, PublicView, Row


def where_it_stands(public: PublicView, club: str) -> str:
    """Empty for a club that this issue does not know."""
    if (row := _row(public, club)) is None:
        return ""
    line = row.standing if row.standing.played else None
    if line is None:
        return f"{club} start season {public.coming.season} in Division {row.now.division}."
    place = f"{wording.ordinal(line.place)} in Division {line.division}"
    points = counted(line.points, "point")
    if row.now.division is None:
        return f"{club} finished {place} with {points}."
    if public.edition is Edition.CLOSE_SEASON:
        ahead = f"start season {public.coming.season} in Division {row.now.division}"
        return f"{club} finished {place} with {points}, and {ahead}."
    return f"{club} are {place}, with {points} from {counted(line.played, 'match', 'matches')}."


def last_results(public: PublicView, club: str) -> list[str]:
    """A line for each of its matches in this issue."""
    row = _row(public, club)
    name = row.standing.club if row else club
    games = (game for game in public.games if game.session == public.session and game.score)
    return [_result(game) for game in games if name in (game.home.club, game.away.club)]


def _result(game: Game) -> str:
    home, away = game.score or (0, 0)
    winner = f", won by {game.winner}" if game.winner and home == away else ""
    return f"{game.slot.label}: {game.home.club} {home}–{away} {game.away.club}{winner}"


def _row(public: PublicView, club: str) -> Row | None:
    rows = (row for division in public.every_division for row in division.table)
    return next((row for row in rows if row.now.club == club), None)
