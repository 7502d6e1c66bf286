"""The totals of DF, MF and FW that a squad can field behind a given GK and SW.

The line-ups are too many to list, but their totals are few. A set of totals is kept as the bits
of one integer, so that adding a player to all its members is one shift. A bit's address is
(shortfall, DF, MF), the shortfall being how far the three lines together are below the most that
these players could make. Good line-ups fall short by little, so the rest is worked out on demand.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from united_xl.model.notation import DF, GK, MF, OUTFIELD, SW, Position
from united_xl.model.team import Lines
from united_xl.rules.lineup.balance import KEEPER_LINE, Balance
from united_xl.rules.lineup.selection import Lineup, Selection

Ints = NDArray[np.int64]
Places = tuple[int, ...]
"""Those still open: what DF, MF and FW each lack of the minimum, and then those for any line."""
Reached = dict[Places, int]
"""For each way of leaving places open, the set of totals."""


def keeper_line(balance: Balance, gk: int, sw: int) -> int | None:
    """GK/SW as 3:1 counts it, or None where that line is not tested."""
    return balance.tested(Lines(gk, sw)).get(KEEPER_LINE)


def longest_line(levels: int, keeper: int | None, ratio: int) -> int:
    """The most that 3:1 allows one of three lines that have so many levels between them."""
    longest = ratio * levels // (ratio + 2)
    return longest if keeper is None else min(longest, ratio * keeper)


def balanced_totals(levels: int, keeper: int | None, ratio: int) -> tuple[Ints, Ints, Ints]:
    """Every DF, MF and FW that add up to `levels` and keep 3:1 (§3.3)."""
    size = longest_line(levels, keeper, ratio) + 1
    df, mf = np.divmod(np.arange(size * size), size)
    fw = levels - df - mf
    lines = [df, mf, fw] if keeper is None else [df, mf, fw, np.full_like(df, keeper)]
    legal = (np.maximum.reduce(lines) <= ratio * np.minimum.reduce(lines)) & (fw >= 0)
    return df[legal], mf[legal], fw[legal]


def backs(choice: Selection) -> Iterator[Lineup]:
    """Every way to fill GK and SW."""
    keepers: list[Lineup] = [{name: GK} for name in choice.pool if GK in choice.pool[name]]
    sweepers: list[Lineup] = [{name: SW} for name in choice.pool if SW in choice.pool[name]]
    for keeper in keepers or [{}]:
        for sweeper in [{}, *sweepers]:
            if not keeper.keys() & sweeper.keys():
                yield keeper | sweeper


class _Move(NamedTuple):
    """One thing to do with a player."""

    line: Position | None  # None leaves him out
    level: int
    shortfall: int


class Outfield:
    """The choice of DF, MF and FW that is left once GK and SW are picked."""

    def __init__(self, choice: Selection, back: Lineup, must_play: Collection[str]) -> None:
        self.back, self._choice, self._must_play = back, choice, must_play
        self._best = {
            name: max(levels)
            for name, options in choice.pool.items()
            if name not in back and (levels := [options[at] for at in OUTFIELD if at in options])
        }
        self._names = sorted(self._best, key=lambda n: (n not in must_play, -self._best[n]))
        places, minimum = choice.size - len(back), choice.settings.line_minimum
        spare = places + choice.amateurs - minimum * len(OUTFIELD)
        self._start = (minimum, minimum, minimum, spare)
        first = self._names[:places]
        self.possible = spare >= 0 and len(first) == places and set(must_play) <= {*back, *first}
        self.most = sum(self._best[name] for name in first)
        # With the last of those players as the measure, no move has a negative shortfall.
        self._par = self._best[first[-1]] if first else 0
        if first and first[-1] in must_play:
            self._par = max(self._best.values())

        self._keeper = keeper_line(choice.balance, *choice.lines(back)[:2])
        self._size = longest_line(self.most, self._keeper, choice.settings.balance_ratio) + 1
        # A line that grows too long runs into this margin, and is masked away.
        self._stride = self._size + max(self._best.values(), default=0)
        self._reached = np.zeros((0, self._size, self._size), dtype=bool)

    def totals(self, levels: int) -> NDArray[np.bool_]:
        """By DF and MF: whether a whole team has those totals, and `levels` in the three lines."""
        shortfall = self.most - levels
        if shortfall >= len(self._reached):
            depth = min(self.most, shortfall + max(3, shortfall // 2)) + 1
            whole = 0
            for bits in deque(self._stages(depth), maxlen=1)[0].values():
                whole |= bits
            count = depth * self._stride**2
            octets = np.frombuffer(whole.to_bytes(count // 8 + 1, "little"), dtype=np.uint8)
            flags = np.unpackbits(octets, count=count, bitorder="little").view(bool)
            self._reached = flags.reshape(depth, self._stride, -1)[:, : self._size, : self._size]
        reached: NDArray[np.bool_] = self._reached[shortfall]
        return reached

    def lineup(self, df: int, mf: int, fw: int) -> Lineup:
        """A team with totals that `totals` has shown, found by walking the stages backwards."""
        shortfall = self.most - df - mf - fw
        *stages, last = self._stages(shortfall + 1)
        bit = (shortfall * self._stride + df) * self._stride + mf
        places = next(places for places, bits in last.items() if bits >> bit & 1)
        lineup = dict(self.back)
        for name, stage in zip(reversed(self._names), reversed(stages), strict=True):
            move, places = next(
                (move, before)
                for move in self._moves(name)
                for before, bits in stage.items()
                if _filled(before, move.line) == places
                and bit >= self._shift(move)
                and bits >> (bit - self._shift(move)) & 1
            )
            bit -= self._shift(move)
            if move.line:
                lineup[name] = move.line
        return lineup

    def _stages(self, depth: int) -> Iterator[Reached]:
        """What can be reached with no player, with the first, with the first two, and so on."""
        inside = np.zeros((depth, self._stride, self._stride), dtype=bool)
        inside[:, : self._size, : self._size] = True
        mask = int.from_bytes(np.packbits(inside, bitorder="little").tobytes(), "little")
        reached: Reached = {self._start: 1}
        yield reached
        for number, name in enumerate(self._names, 1):
            players_left = len(self._names) - number
            moves = [(m.line, self._shift(m)) for m in self._moves(name) if m.shortfall < depth]
            grown: Reached = defaultdict(int)
            for places, bits in reached.items():
                for line, shift in moves:
                    after = _filled(places, line)
                    if after and 0 <= sum(after) - self._choice.amateurs <= players_left:
                        grown[after] |= bits << shift
            reached = {places: kept for places, bits in grown.items() if (kept := bits & mask)}
            yield reached

    def _moves(self, name: str) -> list[_Move]:
        options, best = self._choice.pool[name], self._best[name]
        is_bound = name in self._must_play
        due = best if is_bound else max(best, self._par)
        moves = [] if is_bound else [_Move(None, 0, due - self._par)]
        moves += (_Move(at, options[at], due - options[at]) for at in OUTFIELD if at in options)
        return sorted(moves, key=lambda move: move.shortfall)

    def _shift(self, move: _Move) -> int:
        df, mf = (move.level if move.line is line else 0 for line in (DF, MF))
        return (move.shortfall * self._stride + df) * self._stride + mf


@cache
def _filled(places: Places, line: Position | None) -> Places | None:
    """The places left after one more player in that line, or None if it has no room for him."""
    if line is None:
        return places
    index = OUTFIELD.index(line)
    if not places[index]:
        index = len(OUTFIELD)
    if not places[index]:
        return None
    return (*places[:index], places[index] - 1, *places[index + 1 :])


class Teams:
    """The teams with the same levels at GK and SW that keep 3:1 without extras."""

    def __init__(self, choice: Selection, outfields: list[Outfield]) -> None:
        self.gk, self.sw = choice.lines(outfields[0].back)[:2]
        self.has_sweeper = SW in outfields[0].back.values()
        self._outfields, self._ratio = outfields, choice.settings.balance_ratio
        self._keeper = keeper_line(choice.balance, self.gk, self.sw)
        self.most = max(outfield.most for outfield in outfields)
        if self._keeper is not None:
            self.most = min(self.most, len(OUTFIELD) * self._ratio * self._keeper)
        self._least_fw: dict[int, Ints] = {}

    def can_make(self, levels: int, df: Ints, mf: Ints, fw: Ints) -> NDArray[np.bool_]:
        """For each of these totals: is there a team of `levels` that exceeds it in no line?"""
        if levels not in self._least_fw:
            size = longest_line(levels, self._keeper, self._ratio) + 1
            least = np.full((size, size), np.iinfo(np.int64).max)
            for _, (own_df, own_mf, own_fw) in self._legal(levels):
                least[own_df, own_mf] = own_fw
            self._least_fw[levels] = np.minimum.accumulate(np.minimum.accumulate(least), axis=1)
        least = self._least_fw[levels]
        last = len(least) - 1
        within: NDArray[np.bool_] = least[np.minimum(df, last), np.minimum(mf, last)] <= fw
        return within

    def lineup(self, levels: int, df: int, mf: int, fw: int) -> Lineup:
        """One of the teams that `can_make` has found."""
        return next(
            outfield.lineup(*map(int, own))
            for outfield, totals in self._legal(levels)
            for own in zip(*totals, strict=True)
            if own[0] <= df and own[1] <= mf and own[2] <= fw
        )

    def _legal(self, levels: int) -> Iterator[tuple[Outfield, tuple[Ints, Ints, Ints]]]:
        df, mf, fw = balanced_totals(levels, self._keeper, self._ratio)
        for outfield in self._outfields:
            if outfield.most >= levels and len(df):
                reached = outfield.totals(levels)[df, mf]
                yield outfield, (df[reached], mf[reached], fw[reached])


def teams_by_back(choice: Selection, must_play: Collection[str]) -> list[Teams]:
    """All the club's teams. Players of equal levels are interchangeable, and are tried once."""
    alike: dict[object, Outfield] = {}
    for back in backs(choice):
        likeness = tuple((at, n in must_play, *choice.pool[n].items()) for n, at in back.items())
        if likeness not in alike:
            alike[likeness] = Outfield(choice, back, must_play)
    groups = defaultdict(list)
    for outfield in alike.values():
        if outfield.possible:
            groups[choice.lines(outfield.back), SW in outfield.back.values()].append(outfield)
    return [Teams(choice, outfields) for outfields in groups.values()]
