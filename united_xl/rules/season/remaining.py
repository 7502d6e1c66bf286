"""The rest of a double round robin, worked out from the matches that are known.

Which matches are left follows from those played. Their order does not, so one is chosen: the return
matches come last, in the order of the first meetings, and the others are drawn.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, permutations

from united_xl.model.dice import Dice

Pairing = tuple[str, str]
"""The home club and the away club."""

Round = list[Pairing]
"""One match for each club of a division."""

_DRAWS = 200  # a draw can run into a dead end, and is then made afresh
_TRIES_A_SESSION = 30
_STEPS_A_ROUND = 2000


def unplayed(clubs: Sequence[str], known: Sequence[Round]) -> list[Pairing]:
    met = {pairing for matches in known for pairing in matches}
    return [pairing for pairing in permutations(clubs, 2) if pairing not in met]


def remaining_rounds(
    clubs: Sequence[str], known: Sequence[Round], dice: Dice
) -> list[Round] | None:
    """The unplayed matches in rounds, two to a session. None if no such order was found."""
    left = unplayed(clubs, known)
    mirrored = ([(away, home) for home, away in matches] for matches in known)
    returns = [matches for matches in mirrored if set(matches) <= set(left)]
    for last in (returns, []):
        others = unplayed(clubs, [*known, *last])
        for draw in (_session, _round):
            if (first := _drawn(clubs, others, draw, dice)) is not None:
                return [*first, *last]
    return None


def odd_group(left: Sequence[Pairing]) -> list[str]:
    """An odd number of clubs that have only each other to play, so that one would always rest."""
    groups: dict[str, frozenset[str]] = {}
    for pairing in left:
        joined = frozenset(pairing).union(*(groups.get(club, ()) for club in pairing))
        groups |= dict.fromkeys(joined, joined)
    return next((sorted(group) for group in groups.values() if len(group) % 2), [])


_Draw = Callable[[Sequence[str], Sequence[Pairing], Dice], list[Round]]


def _drawn(
    clubs: Sequence[str], pairings: Sequence[Pairing], draw: _Draw, dice: Dice
) -> list[Round] | None:
    for _ in range(_DRAWS):
        rounds: list[Round] = []
        left = list(pairings)
        while left and (more := draw(clubs, left, dice)):
            rounds += more
            taken = {pairing for matches in more for pairing in matches}
            left = [pairing for pairing in left if pairing not in taken]
        if not left:
            return rounds
    return None


def _session(clubs: Sequence[str], left: Sequence[Pairing], dice: Dice) -> list[Round]:
    """Two rounds in which each club is once at home and once away; or none."""
    if Counter(home for home, _ in left) != Counter(away for _, away in left):
        return []
    for _ in range(_TRIES_A_SESSION):
        host_of = _hosts(dice.shuffled(left))
        rounds: list[Round] = [[], []]
        for guest in clubs:
            turn = 0
            while guest in host_of:  # the visits form rings, whose matches take turns
                host = host_of.pop(guest)
                rounds[turn].append((host, guest))
                guest, turn = host, 1 - turn
        if len(rounds[0]) == len(rounds[1]) == len(clubs) // 2:  # no ring was odd
            return rounds
    return []


def _hosts(left: Sequence[Pairing]) -> dict[str, str]:
    """A host of its own for each club, by augmenting paths."""
    guests = defaultdict(list)
    for home, away in left:
        guests[home].append(away)
    host_of: dict[str, str] = {}

    def invite(host: str, asked: set[str]) -> bool:
        for guest in guests[host]:
            if guest not in asked:
                asked.add(guest)
                if guest not in host_of or invite(host_of[guest], asked):
                    host_of[guest] = host
                    return True
        return False

    for host in guests:
        invite(host, set())
    return host_of


def _round(clubs: Sequence[str], left: Sequence[Pairing], dice: Dice) -> list[Round]:
    """One round, whoever is at home; or none."""
    tried = islice(_pairings_up(dice.shuffled(left), []), _STEPS_A_ROUND)
    return next(([matches] for matches in tried if 2 * len(matches) == len(clubs)), [])


def _pairings_up(left: Sequence[Pairing], chosen: Round) -> Iterator[Round]:
    """Each way to go on from these matches, starting with the club that has the least choice."""
    if not left:
        yield chosen
        return
    choices = Counter(club for pairing in left for club in pairing)
    club = min(choices, key=choices.__getitem__)
    for match in (pairing for pairing in left if club in pairing):
        free = [pairing for pairing in left if pairing[0] not in match and pairing[1] not in match]
        yield from _pairings_up(free, [*chosen, match])
