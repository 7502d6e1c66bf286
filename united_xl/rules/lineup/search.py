"""An exhaustive search for a legal line-up: the last resort of a repair."""

from collections.abc import Iterator
from itertools import accumulate
from math import inf

from united_xl.model.names import name_key
from united_xl.model.notation import GK, OUTFIELD, SW
from united_xl.rules.lineup.balance import KEEPER_LINE
from united_xl.rules.lineup.selection import Lineup, Selection

Triple = tuple[int, ...]
"""A number each for DF, MF and FW."""


def find_lineup(near: Lineup, choice: Selection, *, balanced: bool) -> Lineup | None:
    """A whole line-up, within 3:1 if asked, whenever one exists. It stays close to `near`."""
    names = sorted(
        choice.pool, key=lambda n: (n not in near, -max(choice.pool[n].values()), name_key(n))
    )
    tried = set()
    for back in _keepers_and_sweepers(names, near, choice):
        rest = [name for name in names if name not in back and OUTFIELD & choice.pool[name].keys()]
        # Players of equal levels are interchangeable, so such a pair need not be tried again.
        likeness = tuple((at, *choice.pool[name].items()) for name, at in back.items())
        if likeness not in tried:
            tried.add(likeness)
            if (found := _Outfield(rest, back, near, choice, balanced).search()) is not None:
                return back | found
    return None


def _keepers_and_sweepers(names: list[str], near: Lineup, choice: Selection) -> Iterator[Lineup]:
    def candidates(position: str) -> list[str]:
        able = (name for name in names if position in choice.pool[name])
        return sorted(able, key=lambda name: near.get(name) != position)

    keepers: list[Lineup] = [{name: GK} for name in candidates(GK)] or [{}]
    sweepers: list[Lineup] = [{name: SW} for name in candidates(SW)]
    sweepers.insert(SW in near.values(), {})
    for keeper in keepers:
        for sweeper in sweepers:
            if not keeper.keys() & sweeper.keys() and len(keeper | sweeper) <= choice.size:
                yield keeper | sweeper


class _Outfield:
    """Fills DF, MF and FW behind a given GK and SW, depth first, remembering dead ends."""

    def __init__(
        self, names: list[str], back: Lineup, near: Lineup, choice: Selection, balanced: bool
    ) -> None:
        self.names, self.near, self.choice, self.balanced = names, near, choice, balanced
        self.places = choice.size - len(back)
        self.ratio = choice.settings.balance_ratio
        self.keeper_line = choice.balance.tested(choice.lines(back)).get(KEEPER_LINE)
        self.dead_ends: set[tuple[int, int, Triple, Triple]] = set()
        levels = [[n for at, n in choice.pool[name].items() if at in OUTFIELD] for name in names]
        # From each player on: the most and the least that any k of those left can add.
        starts = range(len(names) + 1)
        self.most = [[0, *accumulate(sorted(map(max, levels[i:]), reverse=True))] for i in starts]
        self.least = [[0, *accumulate(sorted(map(min, levels[i:])))] for i in starts]

    def search(self) -> Lineup | None:
        return self._fill(0, self.places, (self.choice.settings.line_minimum,) * 3, (0, 0, 0))

    def _fill(self, index: int, places: int, wanted: Triple, totals: Triple) -> Lineup | None:
        state = (index, places, wanted, totals)
        if state in self.dead_ends or self._hopeless(*state):
            return None
        if not places:
            return {}
        name = self.names[index]
        options = self.choice.pool[name]
        lines = (line for line in OUTFIELD if line in options)
        for line in sorted(lines, key=lambda at: (at is not self.near.get(name), -options[at])):
            found = self._fill(
                index + 1,
                places - 1,
                tuple(max(0, n - (at is line)) for at, n in zip(OUTFIELD, wanted, strict=True)),
                tuple(
                    n + options[line] if at is line else n
                    for at, n in zip(OUTFIELD, totals, strict=True)
                ),
            )
            if found is not None:
                return {name: line} | found
        if (found := self._fill(index + 1, places, wanted, totals)) is None:
            self.dead_ends.add(state)
        return found

    def _hopeless(self, index: int, places: int, wanted: Triple, totals: Triple) -> bool:
        """True only where no way of going on can succeed; with no places left, exactly then."""
        if places > len(self.names) - index or sum(wanted) > places + self.choice.amateurs:
            return True
        if not self.balanced:
            return False
        ceiling = inf if self.keeper_line is None else self.ratio * self.keeper_line
        floor = -(-max(*totals, self.keeper_line or 0) // self.ratio)
        short = [floor - total for total in totals if total < floor]
        return (
            max(totals) > ceiling
            or len(short) > places
            or sum(short) > self.most[index][places]
            or sum(totals) + self.least[index][places] > len(OUTFIELD) * ceiling
        )
