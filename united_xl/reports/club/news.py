"""What a manager must not miss: his place, his titles, his NMRs and what they may cost him."""

from collections.abc import Iterator, Sequence

from united_xl.model import events as ev
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.club import Club
from united_xl.model.history import Honour, Standing, Title
from united_xl.model.league import League
from united_xl.model.settings import Settings
from united_xl.model.words import counted
from united_xl.reports import wording
from united_xl.reports.chapters import season_is_over
from united_xl.rules.season import cup
from united_xl.rules.season.honours import season_honours
from united_xl.rules.season.nmr import one_from_the_sack


def standing_sentence(club: Club, standing: Standing | None, league: League) -> str:
    if standing is None:
        return f"You start season {league.season} in Division {club.division}."
    division, points = standing.division, counted(standing.points, "point")
    place = f"{wording.ordinal(standing.place)} in Division {division}"
    if standing.season < league.season:
        new: int | None = club.division
    elif league.is_close_season:
        new = league.destinations()[division, standing.place]
    else:
        return (
            f"You are {place}, with {points} from {counted(standing.played, 'match', 'matches')}."
        )
    end = f"are champions of Division {division}" if standing.place == 1 else f"finished {place}"
    ahead = "play" if new == division else "are"
    return (
        f"You {end} with {points}, and {ahead} {wording.move(division, new)} "
        f"for season {standing.season + 1}."
    )


def fresh_honours(chronicle: Chronicle) -> list[Honour]:
    """The season's, once its last matches are played; before that, a cup that has just been won."""
    league = chronicle.league
    if season_is_over(chronicle):
        return [h for h in league.history.honours if h.season == chronicle.season.season]
    if league.is_close_season:
        return season_honours(league)
    if league.session == cup.plan(league).final + 1 and (winner := cup.winner(league)):
        return [Honour(league.season, Title.CUP, winner)]
    return []


def club_news(
    club: Club, honours: Sequence[Honour], chapters: Sequence[Chapter], settings: Settings
) -> Iterator[str]:
    """`chapters` are the last session played and what came after it."""
    if own := [wording.honour(honour) for honour in honours if honour.club == club.name]:
        yield f"Congratulations! Your honours: {'; '.join(own)}."
    silence = ""
    for chapter in chapters:
        if (orders := chapter.orders.get(club.name)) and orders.untouched:
            silence = (
                "Your form came back just as I sent it, so it ordered nothing. Your club played "
                "as on an NMR, but it is no strike."
            )
        for event in chapter.events:
            if isinstance(event, ev.Nmr) and event.club == club.name:
                silence = _nmr(club, event, chapter.session, settings)
    if club.manager:
        yield from filter(None, (silence, _danger(club, settings)))


def _nmr(club: Club, nmr: ev.Nmr, session: int, settings: Settings) -> str:
    text = f"I had no orders from you for session {session}: an NMR (rule 7.2)."
    if nmr.excused or not club.nmrs_in_a_row:  # the GM may have excused it since
        return f"{text} It is no strike against you."
    return (
        f"{text} It is strike {club.nmrs} of your season. {settings.nmrs_in_a_row} in a row, or "
        f"{settings.nmrs_per_season} in a season, can cost you your job."
    )


def _danger(club: Club, settings: Settings) -> str:
    if club.flagged:
        return "Your job is at risk for your NMRs: I have yet to decide whether you are sacked."
    if (club.nmrs or club.nmrs_in_a_row) and one_from_the_sack(club, settings):
        return wording.LAST_CHANCE
    return ""
