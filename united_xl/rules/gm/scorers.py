"""Who scored in which match, for sessions whose stored state does not say: those of format 1."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from united_xl.model import events as ev
from united_xl.model.club import Goal
from united_xl.model.history import FormerScorer
from united_xl.model.league import League
from united_xl.rules.match.play import GOALS

Who = tuple[str, str]
"""A club and one of its players."""


def with_scorers(league: League, events: Iterable[ev.Event]) -> League:
    """The league with `scored` filled in from its season's events, oldest first."""
    trail = _Trail()
    for event in events:
        trail.follow(event)
    history = league.history
    known = {goal for club in league.clubs for player in club.players for goal in player.scored}
    known |= {goal for gone in history.former_scorers for goal in gone.scored}
    rolled = (fixture for fixture in league.fixtures if fixture.shots)  # a correction drops them
    lacking = {Goal(f.session, f.slot, club) for f in rolled for club in f.clubs} - known

    def filled(scored: tuple[Goal, ...], found: list[Goal]) -> tuple[Goal, ...]:
        return (*(goal for goal in found if goal in lacking), *scored)

    def former(gone: FormerScorer) -> FormerScorer:
        namesakes = trail.gone[gone.club, gone.player]
        if gone.last_season != league.season or not namesakes:
            return gone
        return replace(gone, scored=filled(gone.scored, namesakes.popleft()))

    clubs = (
        club.with_players(
            *(
                replace(p, scored=filled(p.scored, trail.at[club.name, p.name]))
                for p in club.players
            )
        )
        for club in league.clubs
    )
    history = replace(history, former_scorers=tuple(map(former, history.former_scorers)))
    return replace(league.with_clubs(clubs), history=history)


@dataclass(slots=True)
class _Trail:
    """Each scorer's goals, followed through deals, new names and farewells."""

    at: defaultdict[Who, list[Goal]] = field(default_factory=lambda: defaultdict(list))
    gone: defaultdict[Who, deque[list[Goal]]] = field(default_factory=lambda: defaultdict(deque))
    # A deal's players all leave and then all join, in the same order, perhaps under new names.
    moving: deque[list[Goal]] = field(default_factory=deque)

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Match(fixture=fixture) if fixture.slot.is_league:
                for club, side in zip(fixture.clubs, (event.home, event.away), strict=True):
                    for goal in (i for i in side.incidents if i.what in GOALS):
                        self.at[club, goal.player].append(Goal(fixture.session, fixture.slot, club))
            case ev.Transfer(route=ev.Route.DEAL | ev.Route.GM):
                self.moving.append(self.at.pop((event.seller, event.player), []))
            case ev.LedgerLine(account=ev.Account.PLAYERS, amount=1):
                self.at[event.club, event.player] = self.moving.popleft() if self.moving else []
            case ev.Farewell():
                goals = self.at.pop((event.club, event.player), [])
                if event.career_goals:
                    self.gone[event.club, event.player].append(goals)
            case ev.Renamed(player_of=""):
                self._rename_club(event.old, event.new)
            case ev.Renamed(player_of=club):
                self.at[club, event.new] = self.at.pop((club, event.old), [])

    def _rename_club(self, old: str, new: str) -> None:
        for who in [who for who in self.at if who[0] == old]:
            self.at[new, who[1]] = self.at.pop(who)
        for who in [who for who in self.gone if who[0] == old]:
            self.gone[new, who[1]] = self.gone.pop(who)
        for goals in (*self.at.values(), *(g for each in self.gone.values() for g in each)):
            goals[:] = (replace(goal, club=new) if goal.club == old else goal for goal in goals)
