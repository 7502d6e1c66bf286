"""Who has come and who has gone (§7.2), as the chronicle tells it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.events import Disbanded, HandedOver
from united_xl.model.league import League
from united_xl.model.names import same_name
from united_xl.reports.chapters import since_the_last_run
from united_xl.reports.renames import restated

Session = tuple[int, int]  # the season, and the number in it


@dataclass(frozen=True, slots=True)
class Departure:
    """A manager who has gone, for whatever reason."""

    change: HandedOver
    before: Session  # the first session without him
    is_news: bool  # it came with the last run or since, so no earlier outbox has told it
    saw_it_through: bool  # he was the club's manager in the last session played
    disbanded: Disbanded | None = None  # if his club has left the league
    manages: str = ""  # another club, if he has one today


def newcomers(league: League, chapters: Sequence[Chapter]) -> set[str]:
    """The clubs whose manager came with the last run or since.

    One who only got a new key, or has his club back, is no newcomer.
    """
    former: dict[str, str] = {}
    for chapter in restated(since_the_last_run(chapters)):
        for change in chapter.each(HandedOver):
            former.setdefault(change.club, change.manager)
    clubs = (club for club in league.clubs if club.manager and club.name in former)
    return {club.name for club in clubs if not same_name(club.manager, former[club.name])}


def departures(chronicle: Chronicle) -> list[Departure]:
    """Those before the last session played and the coming one, unless the manager is back."""
    league, last = chronicle.league, chronicle.last_played
    since = (last.season, last.session) if last else (0, 0)
    in_office = {club.name: club.manager for club in league.clubs}
    return [
        replace(gone, manages=_other_club(league, gone.change))
        for gone in _departures(chronicle)
        if gone.change.manager
        and (gone.change.sacked or gone.change.farewell)
        and gone.before >= since
        and not same_name(gone.change.manager, in_office.get(gone.change.club, ""))
    ]


def _other_club(league: League, change: HandedOver) -> str:
    namesakes = (club for club in league.clubs if same_name(club.manager, change.manager))
    return next((club.name for club in namesakes if same_name(club.email, change.email)), "")


def _departures(chronicle: Chronicle) -> Iterator[Departure]:
    chapters, coming = restated(chronicle.chapters), chronicle.league
    sessions = [(each.season, each.session) for each in chapters]
    sessions.append((coming.season, coming.session))
    first_news = len(chapters) - len(since_the_last_run(chapters))
    left_since: set[str] = set()
    for index, chapter in enumerate(chapters):
        disbanded = {event.club: event for event in chapter.each(Disbanded)}
        for change in chapter.each(HandedOver):
            before = sessions[index + change.after_session]
            is_first = change.club not in left_since
            is_after_the_run = bool(chronicle.last_played) and before == sessions[-1]
            if is_after_the_run:
                left_since.add(change.club)
            yield Departure(
                change,
                before,
                index >= first_news,
                is_after_the_run and is_first,
                disbanded.get(change.club) if change.after_session else None,
            )
