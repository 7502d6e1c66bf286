"""Expected league points for many totals at once: `rules/match/odds.py` as tables.

Shots and chances are taken from the rules' own functions, so this follows every setting.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from united_xl.model.events import Chances
from united_xl.model.notation import OUTFIELD
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Lines, Strength
from united_xl.rules.match.odds import chances
from united_xl.rules.match.shots import shots_by_line
from united_xl.strategy.lineup.totals import Ints

Floats = NDArray[np.float64]

_USUAL_TRIES = 128  # tables up to this size are kept; only absurd opponents need larger ones


class Stance(NamedTuple):
    """All that decides a team's chances besides its DF, MF and FW. Levels include extras."""

    hardness: int
    gk: int
    sw: int
    offside: bool

    def strength(self, df: int = 0, mf: int = 0, fw: int = 0) -> Strength:
        total = Lines(self.gk, self.sw, df, mf, fw)
        return Strength(total, total, Extras(hardness=Lines(df=self.hardness)), self.offside)


_NOBODY = Stance(0, 0, 0, False).strength()


class Payoff:
    """Against equally likely opponents, for teams with no line over `longest`."""

    def __init__(
        self,
        opponents: Sequence[Strength],
        longest: int,
        settings: Settings,
        golden: tuple[float, float],
    ) -> None:
        self._settings, self._their_golden = settings, golden[1]
        widest = max(longest, *(sum(them.total) for them in opponents))
        table = _shots_by_surplus(settings, 1 << widest.bit_length())
        # Each has a row for every opponent, and a column for every total of one of our lines.
        _, sw, df, mf, fw = np.array([them.total for them in opponents]).T[:, :, None]
        traps = np.array([[int(them.offside)] for them in opponents])
        line = np.arange(longest + 1)
        self._ours = [
            table[traps, index, np.maximum(0, line - facing)]
            for index, facing in enumerate((fw, mf, df + sw))
        ]
        theirs = [np.maximum(0, total - line) for total in (df, mf, fw)]
        self._theirs = [
            [shots[surplus] for shots, surplus in zip(by_line, theirs, strict=True)]
            for by_line in table
        ]
        most = int(np.sum(self._ours, axis=0).max())
        self._our_goals = [
            _goals(most, chances(_NOBODY, them, golden[0], settings)) for them in opponents
        ]
        self._by_their_goals = np.zeros((len(opponents), most + 1, 0))

    def points(self, stance: Stance, df: Ints, mf: Ints, fw: Ints) -> Floats:
        """For each of these totals."""
        our_df, our_mf, our_fw = self._ours
        their_df, their_mf, their_fw = self._theirs[stance.offside]
        ours = our_df.take(df, 1) + our_mf.take(mf, 1) + our_fw.take(fw, 1)
        theirs = their_df.take(fw, 1) + their_mf.take(mf, 1) + their_fw.take(df + stance.sw, 1)
        table = self._by_shots(stance, int(ours.max()), int(theirs.max()))
        opponents, rows, columns = table.shape
        cells = (np.arange(opponents)[:, None] * rows + ours) * columns + theirs
        mean: Floats = table.take(cells).sum(axis=0) / opponents
        return mean

    def _by_shots(self, stance: Stance, our_most: int, their_most: int) -> Floats:
        """Points by opponent, our shots and theirs."""
        against = chances(_NOBODY, stance.strength(), self._their_golden, self._settings)
        conceded = _goals(their_most, against)
        scores = conceded.shape[1]
        if scores > self._by_their_goals.shape[2]:
            self._by_their_goals = self._by_goals(2 * scores)
        return self._by_their_goals[:, : our_most + 1, :scores] @ conceded.T

    def _by_goals(self, scores: int) -> Floats:
        """Points by opponent, our shots and their goals, which are fewer than `scores`."""
        rules = self._settings
        points = np.full((*self._by_their_goals.shape[:2], scores), float(rules.points_loss))
        for own, goals in zip(points, self._our_goals, strict=True):
            draws = goals[:, :scores]
            wins = 1 - draws.cumsum(axis=1)
            own[:, : draws.shape[1]] += wins * (rules.points_win - rules.points_loss)
            own[:, : draws.shape[1]] += draws * (rules.points_draw - rules.points_loss)
        return points


@lru_cache(maxsize=8)
def _shots_by_surplus(settings: Settings, size: int) -> Ints:
    """By whether the other side plays offside, by line, and by that line's surplus."""
    table = np.zeros((2, len(OUTFIELD), size), dtype=np.int64)
    for offside in (False, True):
        them = Stance(0, 0, 0, offside).strength()
        for surplus in range(size):
            us = Stance(0, 0, 0, False).strength(surplus, surplus, surplus)
            shots = shots_by_line(us, them, settings)
            table[int(offside), :, surplus] = [shots[line] for line in OUTFIELD]
    return table


def _goals(most_shots: int, side: Chances) -> Floats:
    """The chance of each number of goals, penalties included, for 0 to `most_shots` shots."""
    open_play = _binomials(most_shots, side.per_shot)
    if not side.fouls:
        return open_play
    goals = np.zeros((most_shots + 1, most_shots + side.fouls + 1))
    for penalties, chance in enumerate(_binomials(side.fouls, side.per_foul)[-1]):
        goals[:, penalties : penalties + most_shots + 1] += chance * open_play
    return goals


def _binomials(most: int, chance: float) -> Floats:
    """The chance of each number of hits, for 0 to `most` tries."""
    if most >= _USUAL_TRIES:
        return _pascal(most + 1, chance)
    return _usual_pascal(chance)[: most + 1, : most + 1]


@lru_cache(maxsize=256)
def _usual_pascal(chance: float) -> Floats:
    return _pascal(_USUAL_TRIES, chance)


def _pascal(size: int, chance: float) -> Floats:
    table = np.zeros((size, size))
    table[0, 0] = 1
    for tries in range(1, size):
        table[tries] = table[tries - 1] * (1 - chance)
        table[tries, 1:] += table[tries - 1, :-1] * chance
    return table
