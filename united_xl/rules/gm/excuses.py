"""The GM excuses NMRs, so that they are no strikes (§7.2): the last one, or those of a holiday."""

from dataclasses import replace

from united_xl.model.club import Club
from united_xl.model.decisions import Excuse
from united_xl.model.events import Announcement
from united_xl.model.league import Excused, League
from united_xl.model.words import counted
from united_xl.rules.gm.administration import known_club
from united_xl.rules.gm.exceptions import because, record
from united_xl.rules.log import Illegal, Log
from united_xl.rules.season.nmr import deserves_sacking

_RULE = "7.2"


def excuse(league: League, entry: Excuse, log: Log) -> League:
    club = known_club(league, entry.club)
    if entry.past:
        return _excuse_the_last(league, club, entry, log)
    if entry.withdrawn:
        record(club, because("excuse withdrawn", entry.reason), log)
        return league.with_excuses(e for e in league.excuses if e.club != club.name)
    sessions = excused_sessions(league, entry)
    what = f"NMRs are excused in {in_words(sessions)}"
    if sessions == [(league.season, league.session)]:
        what = "an NMR this session is excused"
    record(club, because(what, entry.reason), log)
    return league.with_excuses([*league.excuses, *(Excused(club.name, *at) for at in sessions)])


def excused_sessions(league: League, entry: Excuse) -> list[tuple[int, int]]:
    """Each as season and session, within a year from now. The close season is a session too."""
    length = league.last_session + 1
    year = [divmod(league.session - 1 + ahead, length) for ahead in range(length)]
    sessions = [(league.season + seasons, index + 1) for seasons, index in year]
    if entry.span is None:
        if not 1 <= entry.sessions <= length:
            raise Illegal(_RULE, f"An excuse is for 1 to {length} sessions, not {entry.sessions}.")
        return sessions[: entry.sessions]
    numbers = [number for _, number in sessions]
    for number in entry.span:
        if number not in numbers:
            raise Illegal(_RULE, f"There is no session {number}: the close season is {length}.")
    first, last = map(numbers.index, entry.span)
    if first > last:
        message = f"Session {entry.span[0]} is over. Begin with {league.session} or a later one."
        raise Illegal(_RULE, message)
    return sessions[first : last + 1]


def in_words(sessions: list[tuple[int, int]]) -> str:
    """3 sessions, from season 1, session 11 to season 2, session 1."""
    first, last = ("season {}, session {}".format(*at) for at in (sessions[0], sessions[-1]))
    return (
        first if first == last else f"{counted(len(sessions), 'session')}, from {first} to {last}"
    )


def _excuse_the_last(league: League, club: Club, entry: Excuse, log: Log) -> League:
    if not (club.nmrs or club.nmrs_in_a_row):
        raise Illegal(_RULE, f"{club.name} has no NMR to excuse.")
    record(club, because("the last NMR is excused", entry.reason), log)
    log.events.append(Announcement(f"The last NMR of {club.name} is excused.", _RULE))
    club = replace(club, nmrs=max(0, club.nmrs - 1), nmrs_in_a_row=max(0, club.nmrs_in_a_row - 1))
    flagged = club.flagged and deserves_sacking(club, league.settings)
    return league.with_clubs([replace(club, flagged=flagged)])
