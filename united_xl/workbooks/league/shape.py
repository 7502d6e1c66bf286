"""Dividing any number of starting teams over equal divisions."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from united_xl.workbooks.league.layout import LARGEST_DIVISION, SMALLEST_DIVISION

_USUAL_SIZE = 12


def choose_shape(wishes: Sequence[int | None]) -> tuple[int, int]:
    """The divisions and their size, for teams that each name a division or leave it open.

    The shape has the fewest empty places, then the size nearest the rulebook's, then the fewest
    divisions. Where every team names a division, there are no others.
    """
    named = Counter(wish for wish in wishes if wish is not None)
    least = max(named, default=1)
    fullest = max(named.values(), default=0)
    shapes = [
        (max(least, ceil(len(wishes) / size)), size)
        for size in range(SMALLEST_DIVISION, LARGEST_DIVISION + 1, 2)
        if size >= fullest
    ]
    return min(shapes, key=lambda s: (s[0] * s[1], abs(s[1] - _USUAL_SIZE), s[0]))


def open_places(wishes: Sequence[int | None], divisions: int, size: int) -> list[int]:
    """The division of each place that no team has asked for, from the top down."""
    named = Counter(wishes)
    return [d for d in range(1, divisions + 1) for _ in range(size - named[d])]
