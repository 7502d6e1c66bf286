"""Making a legal line-up out of a faulty one (§3.3).

A repair uses no discretion: it follows fixed preferences and never sees the opponent.
"""

from collections.abc import Callable, Iterable, Iterator

from united_xl.model.names import name_key
from united_xl.model.notation import GK, SW
from united_xl.rules.lineup.search import find_lineup
from united_xl.rules.lineup.selection import Lineup, Selection

Change = tuple[tuple[str, ...], Lineup]
"""The names that a change concerns, and the line-up after it."""


def made_whole(lineup: Lineup, choice: Selection) -> Lineup:
    """One GK, at most one SW, the line minimums, and as many players as the club can field.

    The weakest are cut and the strongest brought in.
    """
    lineup = dict(lineup)
    for position in (GK, SW):
        rivals = [name for name in lineup if lineup[name] is position]
        for name in sorted(rivals, key=lambda n: (-choice.pool[n][position], name_key(n)))[1:]:
            del lineup[name]
    while len(lineup) > choice.size:
        lineup = _best(_cuts(lineup), choice.flaws, choice) or {}
    while not choice.is_whole(lineup):
        flaws = choice.flaws(lineup)
        additions = _additions(lineup, choice) if len(lineup) < choice.size else ()
        for changes in (additions, _single_changes(lineup, choice)):
            if (better := _best(changes, choice.flaws, choice)) and choice.flaws(better) < flaws:
                break
        else:  # it takes two changes at once, such as freeing a GK/SW for the field
            better = find_lineup(lineup, choice, balanced=False)
        assert better is not None, "a selection's size is one that its pool can fill"
        lineup = better
    return lineup


def balanced(lineup: Lineup, choice: Selection) -> Lineup | None:
    """A whole line-up that keeps 3:1, by one change where one is enough. None if none exists."""
    nearest = lineup
    while excess := choice.excess(nearest):
        better = _best(_whole_changes(nearest, choice), lambda x: (choice.excess(x),), choice)
        if better is None or choice.excess(better) >= excess:
            return find_lineup(nearest, choice, balanced=True)
        nearest = better
    return nearest


def strongest_lineup(choice: Selection) -> Lineup:
    """For a club that has never given one: a legal line-up that no single change improves."""

    def merit(lineup: Lineup) -> tuple[int, bool]:
        return _total(lineup, choice), SW in lineup.values()  # a SW is of more use there than in DF

    whole = made_whole({}, choice)
    lineup = balanced(whole, choice)
    while lineup:
        legal = (x for _, x in _whole_changes(lineup, choice) if not choice.excess(x))
        better = max(legal, key=merit, default=lineup)
        if merit(better) <= merit(lineup):
            return lineup
        lineup = better
    return whole


def _best(
    changes: Iterable[Change], harm: Callable[[Lineup], tuple[int, ...]], choice: Selection
) -> Lineup | None:
    """The change that leaves the least harm; then the strongest total; then by name."""
    harmed = [(harm(lineup), names, lineup) for names, lineup in changes]
    if not harmed:
        return None
    least = min(left for left, _, _ in harmed)
    best = ((names, lineup) for left, names, lineup in harmed if left == least)
    return min(best, key=lambda c: (-_total(c[1], choice), [name_key(name) for name in c[0]]))[1]


def _total(lineup: Lineup, choice: Selection) -> int:
    return sum(choice.pool[name][position] for name, position in lineup.items())


def _cuts(lineup: Lineup) -> Iterator[Change]:
    for name in sorted(lineup, key=name_key):
        yield (name,), {other: at for other, at in lineup.items() if other != name}


def _additions(lineup: Lineup, choice: Selection) -> Iterator[Change]:
    for name, options in choice.pool.items():
        if name not in lineup:
            for position in options:
                yield (name,), lineup | {name: position}


def _single_changes(lineup: Lineup, choice: Selection) -> Iterator[Change]:
    """One player moves to another line, or gives way to a reserve."""
    for (name,), rest in _cuts(lineup):
        for names, changed in _additions(rest, choice):
            if changed != lineup:
                yield (name, *names), changed


def _whole_changes(lineup: Lineup, choice: Selection) -> Iterator[Change]:
    return (change for change in _single_changes(lineup, choice) if choice.is_whole(change[1]))
