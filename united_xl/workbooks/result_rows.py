"""The rows of matches and league tables, which the master and results.xlsx both show."""

from collections.abc import Collection

from united_xl.model.history import Standing
from united_xl.reports.public.view import Game
from united_xl.sheets.writer import Plain

RECORD = ("Played", "Won", "Drawn", "Lost", "For", "Against")


def match_cells(game: Game) -> list[Plain]:
    """Session, Match, Division (not for a cup tie), Home and Away."""
    division = game.home.division if game.slot.is_league else None
    return [game.session, game.slot, division, game.home.club, game.away.club]


def remarks(game: Game, marks: Collection[str] = ("NMR", "NTB", "Golden minutes")) -> str:
    """How the match was decided, and which of `marks` apply to each club."""
    said = ["Score set by the GM"] if game.by_hand else []
    if kicks := game.shootout:
        said.append("Decided by lots" if kicks[0] == kicks[1] else "Penalties {}–{}".format(*kicks))
    for team in game.teams:
        applies = {"NMR": team.nmr, "NTB": team.ntb, "Golden minutes": team.golden_share}
        said += [f"{mark}: {team.club}" for mark in marks if applies[mark]]
    return "; ".join(said)


def standing_cells(s: Standing) -> list[Plain]:
    """Division, Place, Club and the columns of RECORD."""
    return [s.division, s.place, s.club, s.played, s.won, s.drawn, s.lost, s.scored, s.conceded]
