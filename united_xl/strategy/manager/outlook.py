"""A computer manager's view of the seasons ahead: who will be in his team, and what that is worth.

Worth is counted in outfield levels for one whole season.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from united_xl.model.briefing import Briefing
from united_xl.model.club import Player
from united_xl.model.notation import GK, SW, Age, Position
from united_xl.model.settings import Settings
from united_xl.rules.ageing import aged
from united_xl.strategy.manager.notebook import Notebook

_LATER_SEASONS = (1.0, 0.9, 0.8)  # what each counts for, beside the whole of this one
_BACKS = {GK: 4.5, SW: 4.0}  # what a level counts for there, beside 1 in the field
_GROWTH = 0.7  # levels a session that an apprentice can expect from coaching
_WORTH_A_PLACE = 3  # in a later season, a recruit will be found who has this level


class Place(NamedTuple):
    """A player's place in one season's team."""

    player: str
    season: int  # from now
    back: Position | None  # GK or SW, if he is not in the field
    level: int
    weight: float  # what a level of his is worth


@dataclass(frozen=True, slots=True)
class Outlook:
    settings: Settings
    sessions_left: int  # with league matches, the coming one included
    share_left: float  # of this season
    likes_sweeper: bool

    @classmethod
    def of(cls, briefing: Briefing, notebook: Notebook, likes_sweeper: bool) -> "Outlook":
        left = notebook.last_session + 1 - briefing.session
        return cls(briefing.settings, left, left / notebook.last_session, likes_sweeper)

    def places(self, squad: Iterable[Player], *, with_promise: bool = True) -> list[Place]:
        """In this season's team and the next ones', with or without the coaching still to come."""
        players = list(squad)
        found = list(self._team(players, 0, self.share_left))
        for season, weight in enumerate(_LATER_SEASONS, 1):
            if with_promise:
                players = [self._brought_on(player, season) for player in players]
            players = [older for p in players if (older := aged(p, self.settings))]
            useful = [player for player in players if player.level >= _WORTH_A_PLACE]
            found += self._team(useful, season, weight)
        return found

    def gains(self, squad: Sequence[Player]) -> dict[str, float]:
        """What one more level would be worth, for each player."""
        gains = {player.name: 0.0 for player in squad}
        for place in self.places(squad):
            gains[place.player] += place.weight
        return gains

    def worth(self, squad: Iterable[Player]) -> float:
        """What the squad has, as it stands, over teams of newly qualified apprentices."""
        free = self.settings.apprentice_level
        kept_on = (replace(p, coached=1) if p.age is Age.SA else p for p in squad)
        places = self.places(kept_on, with_promise=False)
        return sum(place.weight * max(0, place.level - free) for place in places)

    def _brought_on(self, player: Player, season: int) -> Player:
        """An apprentice at the end of the season before that one."""
        if not player.is_youth:
            return player
        sessions = self.sessions_left + 1 if season == 1 else self.settings.max_level
        level = player.level or self.settings.apprentice_level
        grown = min(self.settings.max_level, level + round(_GROWTH * sessions))
        return replace(player, level=max(level, grown), coached=1)

    def _team(self, players: list[Player], season: int, weight: float) -> Iterator[Place]:
        """The best GK, the best SW and the best of the rest, whatever their lines."""
        rest = sorted((p for p in players if p.age is not Age.SA), key=lambda p: -p.level)
        places = self.settings.team_size - 1
        for back, factor in _BACKS.items():
            able = [player for player in rest if back in player.positions]
            # Of two who are equal, the one who can play nowhere else goes in goal.
            if best := max(able, key=lambda p: (p.level, -len(p.positions)), default=None):
                rest.remove(best)
                if back is SW:
                    places -= 1
                yield Place(best.name, season, back, best.level, weight * factor)
        outfield = [player for player in rest if GK not in player.positions]
        for player in outfield[:places]:
            yield Place(player.name, season, None, player.level, weight)
