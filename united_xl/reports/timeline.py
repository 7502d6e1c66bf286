"""Both teams' incidents in one order of time, with the running score."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from united_xl.model.events import Incident
from united_xl.rules.match.play import GOALS, in_time

Told = tuple[str, Iterable[Incident]]
"""A club, and its players' incidents."""


class Moment(NamedTuple):
    incident: Incident
    club: str
    score: str  # after a goal, such as 2–1; else empty


def moments(home: Told, away: Told) -> Iterator[Moment]:
    goals = {home[0]: 0, away[0]: 0}
    both = [(incident, club) for club, incidents in (home, away) for incident in incidents]
    for incident, club in sorted(both, key=lambda pair: in_time(pair[0])):
        scored = incident.what in GOALS
        goals[club] += scored
        yield Moment(incident, club, "{}–{}".format(*goals.values()) if scored else "")
