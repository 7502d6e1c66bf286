"""The GM as the zine's editor: he changes or strikes a piece, and comments on a match."""

from dataclasses import replace

from united_xl.model.decisions import MatchComment, PressEdit
from united_xl.model.league import League
from united_xl.rules.gm.administration import known_club
from united_xl.rules.log import Log


def _in_the_zine(league: League, club: str) -> str:
    return club if club in league.just_left else known_club(league, club).name


def edit_piece(league: League, entry: PressEdit, log: Log) -> League:
    """In place of his earlier edit of that piece."""
    edit = replace(entry.edit, club=_in_the_zine(league, entry.edit.club))
    others = tuple(other for other in league.edits if other.piece != edit.piece)
    return replace(league, edits=others if edit.changes_nothing else (*others, edit))


def comment_on(league: League, entry: MatchComment, log: Log) -> League:
    """In place of his earlier comment on that match."""
    comment = replace(entry.comment, home=_in_the_zine(league, entry.comment.home))
    others = tuple(other for other in league.comments if other.match != comment.match)
    return replace(league, comments=(*others, comment) if comment.text else others)
