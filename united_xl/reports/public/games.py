"""The season's matches, with what a spectator sees of them and no more."""

from united_xl.model.chronicle import Chronicle
from united_xl.model.events import Match, Nmr, Side
from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.reports.chapters import is_corrected, season_chapters
from united_xl.reports.luck import MatchOdds
from united_xl.reports.public.view import CupTie, Game, Team
from united_xl.rules.match.play import GOALS, as_told

_ORDER = {slot: index for index, slot in enumerate(Slot)}


def season_games(chronicle: Chronicle, odds: list[MatchOdds]) -> tuple[Game, ...]:
    """In order of play. `odds` are those that may be published."""
    chapters = season_chapters(chronicle)
    matches = {_key(m.fixture): m for chapter in chapters for m in chapter.each(Match)}
    silent = {(chapter.session, nmr.club) for chapter in chapters for nmr in chapter.each(Nmr)}
    chances = {_key(match): match for match in odds}
    divisions = {club.name: club.division for club in chronicle.season.clubs}

    def game(fixture: Fixture) -> Game:
        match = matches.get(_key(fixture))
        corrected = match is not None and is_corrected(match.fixture, fixture)
        sides = (match.home, match.away) if match else (None, None)
        home, away = (
            _team(club, divisions[club], side, (fixture.session, club) in silent, corrected)
            for club, side in zip(fixture.clubs, sides, strict=True)
        )
        return Game(
            *(fixture.session, fixture.slot, home, away, fixture.score, fixture.winner),
            shootout=match.shootout if match else None,
            by_hand=corrected or (match is not None and match.by_hand),
            odds=chances.get(_key(fixture)),
        )

    return _in_order(list(map(game, chronicle.season.fixtures)))


def coming_games(league: League) -> tuple[Game, ...]:
    divisions = {club.name: club.division for club in league.clubs}
    games = [
        Game(f.session, f.slot, Team(f.home, divisions[f.home]), Team(f.away, divisions[f.away]))
        for f in league.coming_fixtures
    ]
    return _in_order(games)


def cup_ties(games: list[Game]) -> tuple[CupTie, ...]:
    """The cup matches among one session's games, each with its replay."""
    replays = {game.home.club: game for game in games if game.slot is Slot.REPLAY}
    return tuple(
        CupTie(game, replays.get(game.home.club))
        for game in games
        if game.slot in (Slot.CUP, Slot.SUPER_CUP)
    )


def _key(match: Fixture | MatchOdds) -> tuple[int, Slot, str]:
    return match.session, match.slot, match.home


def _team(club: str, division: int, side: Side | None, nmr: bool, corrected: bool) -> Team:
    """Where the GM has corrected a score, the goals that were rolled no longer explain it."""
    if side is None:
        return Team(club, division, nmr=nmr)
    incidents = tuple(i for i in as_told(side).incidents if not (corrected and i.what in GOALS))
    return Team(club, division, incidents, side.sheet.ntb, nmr, side.golden[0] / side.golden[1])


def _in_order(games: list[Game]) -> tuple[Game, ...]:
    def when(game: Game) -> tuple[int, int, int]:
        return game.session, _ORDER[game.slot], game.home.division if game.slot.is_league else 0

    return tuple(sorted(games, key=when))
