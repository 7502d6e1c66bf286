"""What a finished season brings: titles, prizes (§5.3) and European places (§6.3)."""

from collections.abc import Iterator

from united_xl.model.history import Honour, Title
from united_xl.model.league import League
from united_xl.model.settings import Settings
from united_xl.rules.season import cup, standings

_PODIUM = (Title.CHAMPION, Title.SECOND, Title.THIRD)


def season_honours(league: League) -> list[Honour]:
    """All but the Super Cup, which is still to be played."""
    return [*_divisions(league), *_cup(league), *_europe(league)]


def prize(honour: Honour, settings: Settings) -> int:
    return {
        Title.CHAMPION: settings.prize_first,
        Title.SECOND: settings.prize_second,
        Title.THIRD: settings.prize_third,
        Title.CUP: settings.prize_cup_winner,
        Title.CUP_FINAL: settings.prize_cup_final,
        Title.CUP_SEMI_FINAL: settings.prize_cup_semi_final,
        Title.FAIR_PLAY: settings.prize_fair_play,
    }.get(honour.title, 0)


def _divisions(league: League) -> Iterator[Honour]:
    scorers, fair_play = standings.topscorers(league), standings.fair_play(league)
    for division, table in standings.tables(league).items():
        for title, standing in zip(_PODIUM, table, strict=False):
            yield Honour(league.season, title, standing.club, division)
        for club, dp in fair_play[division]:
            if dp == fair_play[division][0][1]:
                yield Honour(league.season, Title.FAIR_PLAY, club, division)
        for best in scorers[division]:
            if best.goals == scorers[division][0].goals:
                yield Honour(
                    league.season, Title.TOPSCORER, best.club, division, best.player, best.goals
                )


def _cup(league: League) -> Iterator[Honour]:
    if winner := cup.winner(league):
        final = cup.plan(league).final
        yield Honour(league.season, Title.CUP, winner)
        for title, session in ((Title.CUP_FINAL, final), (Title.CUP_SEMI_FINAL, final - 1)):
            for club in cup.losers(league, session):
                yield Honour(league.season, title, club)


def _europe(league: League) -> Iterator[Honour]:
    """A cup winner who has qualified already passes his place to the finalist, then the table."""
    champion, runner_up, third = standings.ranking(league)[:3]
    yield Honour(league.season, Title.CHAMPIONS_LEAGUE, champion)
    yield Honour(league.season, Title.UEFA_CUP, runner_up)
    in_line = [cup.winner(league), *cup.losers(league, cup.plan(league).final), third]
    club = next(club for club in in_line if club not in ("", champion, runner_up))
    yield Honour(league.season, Title.CUP_WINNERS_CUP, club)
