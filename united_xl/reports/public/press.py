"""The managers' pieces and the GM's comments, as the zine that is out has them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from united_xl.model.chronicle import Chronicle
from united_xl.model.correspondence.press import Edit, code_of
from united_xl.model.events import Published
from united_xl.model.league import Fixture, League
from united_xl.model.names import name_key
from united_xl.reports.chapters import since_the_last_run
from united_xl.reports.public.view import Article, Game
from united_xl.reports.renames import restated
from united_xl.text.keys import without_keys


def pieces_as_sent(chronicle: Chronicle) -> dict[str, str]:
    """The last session's, by the clubs' present names."""
    chapters = restated(since_the_last_run(chronicle.chapters))
    return {piece.club: piece.text for chapter in chapters for piece in chapter.each(Published)}


def articles(chronicle: Chronicle) -> Iterator[Article]:
    """Those that the GM has not struck, as he has edited them."""
    league, played = chronicle.league, chronicle.last_played
    edits = {edit.piece: edit for edit in league.edits}
    pieces = pieces_as_sent(chronicle)
    for club in sorted(pieces, key=name_key):
        unedited = Edit(played.session if played else 0, club, code_of(pieces[club]))
        edit = edits.get(unedited.piece, unedited)
        if edit.printed:
            yield Article(club, _printable(edit.text or pieces[club], league), bool(edit.text))


def matches_in_the_zine(chronicle: Chronicle) -> Iterator[Fixture]:
    """The last session's, with the clubs' present names."""
    now, played = _present_names(chronicle), chronicle.last_played
    for fixture in chronicle.season.fixtures:
        if played and fixture.session == played.session and fixture.score:
            yield replace(fixture, home=now[fixture.home], away=now[fixture.away])


def with_comments(games: Sequence[Game], chronicle: Chronicle) -> tuple[Game, ...]:
    """A comment on a match that is yet to be played stays with the GM."""
    league, now = chronicle.league, _present_names(chronicle)
    comments = {
        comment.match: _printable(comment.text, league)
        for comment in league.comments
        if comment.session != league.session
    }
    return tuple(
        replace(game, comment=comments.get((game.session, game.slot, now[game.home.club]), ""))
        for game in games
    )


def _present_names(chronicle: Chronicle) -> dict[str, str]:
    today = chronicle.clubs_now
    return {then.name: today.get(then.name, then).name for then in chronicle.season.clubs}


def _printable(text: str, league: League) -> str:
    return without_keys(text, *(club.key for club in league.clubs))
