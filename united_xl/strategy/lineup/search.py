"""The legal line-up with the most expected league points.

A team's chances depend on its stance (GK, SW, offside, hardness) and on three totals. For a stance
and a sum of the three, the best split that 3:1 allows is an upper bound for that sum and for all
lower ones, because a stronger line never hurts. The search takes the highest bound first, asks
which of those splits the squad can really field, and goes on to the next lower sum. Stances that
differ only in hardness share one bound until it comes to the top. The search stops when
no bound is above the best team found, so the answer is exact wherever a win pays at least as much
as a draw, and a draw as a defeat.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from united_xl.model.notation import GK, OUTFIELD, POSITIONS, SW
from united_xl.model.orders import LineupOrder, Pick
from united_xl.model.team import Extra, Extras, Lines, Strength
from united_xl.rules.lineup.extras import as_boosts, boosted
from united_xl.rules.lineup.selection import Lineup, Selection
from united_xl.rules.match.odds import exact_odds
from united_xl.strategy.lineup.payoff import Floats, Payoff, Stance
from united_xl.strategy.lineup.totals import (
    Ints,
    Teams,
    balanced_totals,
    keeper_line,
    longest_line,
    teams_by_back,
)

_DIGITS = 11  # points that agree this far are equal; the rest is rounding


class Budget(NamedTuple):
    """The most of each extra that a team may place."""

    home: int = 0
    gpp: int = 0
    hardness: int = 0


@dataclass(frozen=True, slots=True)
class Plan:
    """A line-up with its extras, and its chances against the opponents that it was made for."""

    lineup: Lineup
    strength: Strength
    points: float
    win: float
    draw: float
    loss: float

    @property
    def order(self) -> LineupOrder:
        picks = (Pick(name, position) for name, position in self.lineup.items())
        return LineupOrder(tuple(picks), as_boosts(self.strength.extras), self.strength.offside)


def best_lineup(
    choice: Selection,
    opponents: Sequence[Strength],
    budget: Budget,
    *,
    golden: tuple[float, float] = (0, 0),
    must_play: Collection[str] = (),
) -> Plan | None:
    """Against equally likely opponents. None if there is no legal line-up with `must_play` in it.

    `golden` is the share of our shots, and of theirs, that golden minutes take away.
    """
    if not choice.pool:  # the engine would take a team of amateurs for a match left blank
        return None
    found = _Search(choice, opponents, budget, golden, must_play).best()
    if found is None:
        return None
    lineup, strength = found
    settings = choice.settings
    odds = [exact_odds(strength, them, settings, golden) for them in opponents]
    win, draw, loss = (
        fmean(each) for each in zip(*((o.win, o.draw, o.loss) for o in odds), strict=True)
    )
    points = win * settings.points_win + draw * settings.points_draw + loss * settings.points_loss
    in_order = sorted(
        lineup, key=lambda n: (POSITIONS.index(lineup[n]), -choice.pool[n][lineup[n]])
    )
    return Plan({name: lineup[name] for name in in_order}, strength, points, win, draw, loss)


class _Way(NamedTuple):
    """Teams that can take a stance, and the extras that this leaves for DF, MF and FW."""

    teams: Teams
    extras: int


class _Bound(NamedTuple):
    """For a stance with its own hardness or more, up to `hardest`, and sums up to `levels`."""

    rank: float  # the best of `points`, negated, so that the highest bound sorts first
    stance: Stance
    hardest: int
    levels: int
    points: Floats  # of each legal split of `levels`


class _Candidate(NamedTuple):
    points: float
    stance: Stance
    teams: Teams
    bare_levels: int
    totals: tuple[int, ...]  # DF, MF and FW, with extras


class _Search:
    def __init__(
        self,
        choice: Selection,
        opponents: Sequence[Strength],
        budget: Budget,
        golden: tuple[float, float],
        must_play: Collection[str],
    ) -> None:
        self.choice, self.settings, self.budget = choice, choice.settings, budget
        self.ways: dict[Stance, list[_Way]] = defaultdict(list)
        for teams in teams_by_back(choice, must_play):
            for stance, extras in self._stances(teams):
                self.ways[stance].append(_Way(teams, extras))
        self.most = {
            stance: max(way.teams.most + way.extras for way in ways)
            for stance, ways in self.ways.items()
        }
        longest = longest_line(
            max(self.most.values(), default=0), None, self.settings.balance_ratio
        )
        longest += max((stance.sw for stance in self.ways), default=0)
        self.payoff = Payoff(opponents, longest, self.settings, golden)
        self._balanced_totals = cache(balanced_totals)
        self._queue: list[_Bound] = []

    def best(self) -> tuple[Lineup, Strength] | None:
        for stance in self.ways:
            if stance._replace(hardness=stance.hardness - 1) not in self.ways:
                self._enqueue(stance, self.budget.hardness)
        best = None
        while self._queue and (best is None or -self._queue[0].rank > best.points):
            _, stance, hardest, levels, points = heapq.heappop(self._queue)
            if hardest > stance.hardness:
                middle = (stance.hardness + hardest) // 2
                self._enqueue(stance, middle)
                self._enqueue(stance._replace(hardness=middle + 1), hardest)
                continue
            for candidate in self._candidates(stance, levels, points):
                if best is None or candidate.points > best.points:
                    best = candidate
            self._enqueue(stance, hardest, below=levels)
        return None if best is None else self._team(best)

    def _stances(self, teams: Teams) -> Iterator[tuple[Stance, int]]:
        """Each that these teams can take (§3.5, §3.7, §3.8), with the extras left over."""
        top, per_level = self.settings.max_level, self.settings.extras_per_level
        keepers = range(teams.gk, max(teams.gk, top) + 1)
        sweepers = range(teams.sw, max(teams.sw, top) + 1) if teams.has_sweeper else [0]
        traps = [False] if teams.has_sweeper else [False, True]
        for hardness in range(self.budget.hardness + 1):
            affordable = self.budget.gpp // per_level + hardness // per_level
            points = self.budget.home + self.budget.gpp + hardness
            for gk, sw, offside in product(keepers, sweepers, traps):
                if (raised := gk - teams.gk + sw - teams.sw) <= affordable:
                    yield Stance(hardness, gk, sw, offside), points - raised * per_level

    def _splits(self, stance: Stance, levels: int) -> tuple[Ints, Ints, Ints]:
        keeper = keeper_line(self.choice.balance, stance.gk, stance.sw)
        return self._balanced_totals(levels, keeper, self.settings.balance_ratio)

    def _enqueue(self, stance: Stance, hardest: int, below: int | None = None) -> None:
        """The bound of the highest sum that has a legal split: the most that the squad has, or
        the next `below` one that has been tried."""
        most = self.most[stance._replace(hardness=hardest)] if below is None else below - 1
        for levels in range(most, -1, -1):
            df, mf, fw = self._splits(stance, levels)
            if len(df):
                points = self.payoff.points(stance, df, mf, fw).round(_DIGITS)
                bound = _Bound(-float(points.max()), stance, hardest, levels, points)
                heapq.heappush(self._queue, bound)
                return

    def _candidates(self, stance: Stance, levels: int, points: Floats) -> Iterator[_Candidate]:
        """The best split of `levels` for each way of taking the stance."""
        df, mf, fw = self._splits(stance, levels)
        # Extras are kept only where 3:1 has no room for one more: every line is at three times
        # GK/SW, or every line is 0.
        may_keep_some = not len(self._splits(stance, levels + 1)[0])
        for teams, extras in self.ways[stance]:
            highest = levels if may_keep_some else levels - extras
            for bare in range(min(highest, teams.most), max(0, levels - extras) - 1, -1):
                if (able := teams.can_make(bare, df, mf, fw)).any():
                    at = np.where(able, points, -np.inf).argmax()
                    totals = int(df[at]), int(mf[at]), int(fw[at])
                    yield _Candidate(float(points[at]), stance, teams, bare, totals)

    def _team(self, best: _Candidate) -> tuple[Lineup, Strength]:
        lineup = best.teams.lineup(best.bare_levels, *best.totals)
        bare = self.choice.lines(lineup)
        total = self._without_waste(bare, best)
        extras = self._extras(bare, total)
        return lineup, Strength(
            bare, boosted(bare, extras, self.settings), extras, best.stance.offside
        )

    def _without_waste(self, bare: Lines, best: _Candidate) -> Lines:
        """The totals, less each point of GPP or hardness on a line that it gains nothing for."""
        total = best.stance.strength(*best.totals).total
        for line in OUTFIELD:
            while (
                total.at(line) > bare.at(line) and sum(total[2:]) - sum(bare[2:]) > self.budget.home
            ):
                less = total.plus(line, -1)
                points = self.payoff.points(best.stance, *(np.array([n]) for n in less[2:]))
                if self.choice.balance.excess(less) or points.round(_DIGITS)[0] < best.points:
                    break
                total = less
        return total

    def _extras(self, bare: Lines, total: Lines) -> Extras:
        """Home points go first and hardness last, so that the GK is booked only if he must be."""
        left = {
            Extra.HOME: self.budget.home,
            Extra.GPP: self.budget.gpp,
            Extra.HARDNESS: self.budget.hardness,
        }
        extras = Extras()
        for position in POSITIONS:
            at_the_back = position in (GK, SW)
            price = self.settings.extras_per_level if at_the_back else 1
            levels = total.at(position) - bare.at(position)
            for extra in (Extra.GPP, Extra.HARDNESS) if at_the_back else left:
                paid = min(levels, left[extra] // price)
                extras = extras.plus(extra, position, paid * price)
                left[extra] -= paid * price
                levels -= paid
        return extras
