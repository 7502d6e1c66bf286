"""Which chapters of the chronicle a report draws on, and under which names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.league import Fixture
from united_xl.reports.renames import restated

T = TypeVar("T")
K = TypeVar("K")


def season_is_over(chronicle: Chronicle) -> bool:
    """Whether the last session played was the close season."""
    return chronicle.league.season > chronicle.season.season


def season_chapters(chronicle: Chronicle) -> tuple[Chapter, ...]:
    """The chapters of the season shown, in the names that `chronicle.season` has."""
    season = chronicle.season.season
    return restated([chapter for chapter in chronicle.chapters if chapter.season <= season])


def latest(chapters: Sequence[Chapter]) -> Sequence[Chapter]:
    """The last session played, with the GM's decisions before and after it.

    Decisions taken after one session's mail went out are news in the next one's too.
    """
    played = [index for index, chapter in enumerate(chapters) if chapter.played]
    return chapters[played[-2] + 1 :] if len(played) > 1 else chapters


def since_the_last_run(chapters: Sequence[Chapter]) -> Sequence[Chapter]:
    """The last session played and the GM's decisions after it: what no earlier outbox told."""
    played = [index for index, chapter in enumerate(chapters) if chapter.played]
    return chapters[played[-1] :] if played else chapters


def is_corrected(played: Fixture, now: Fixture) -> bool:
    """Whether the GM has set another score since. It then has no shots, even if he set it back."""
    return played.score != now.score or (played.shots is not None and now.shots is None)


def last_session(chronicle: Chronicle) -> int:
    """The number of the last session played, here or before the league came here; else 0."""
    return chronicle.season.session - (not season_is_over(chronicle))


def grouped(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    """The items by key, in their order. A key without items gives an empty list."""
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
