"""The GM as the zine's editor: he changes or strikes a piece, and comments on a match."""

from dataclasses import replace

from united_xl.model.decisions import MatchComment, PressEdit
from united_xl.model.league import League
from united_xl.rules.gm.administration import known_club
from united_xl.rules.log import Log


def edit_piece(league: League, entry: PressEdit, log: Log) -> League:
    """In place of his earlier edit of that piece."""
    edit = replace(entry.edit, club=known_club(league, entry.edit.club).name)
    others = tuple(other for other in league.edits if other.piece != edit.piece)
    return replace(league, edits=others if edit.changes_nothing else (*others, edit))


def comment_on(league: League, entry: MatchComment, log: Log) -> League:
    """In place of his earlier comment on that match."""
    comment = replace(entry.comment, home=known_club(league, entry.comment.home).name)
    others = tuple(other for other in league.comments if other.match != comment.match)
    return replace(league, comments=(*others, comment) if comment.text else others)
