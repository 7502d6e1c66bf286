"""A season's league fixtures: a double round robin, one home and one away match a session."""

from collections.abc import Iterator

from united_xl.model.dice import Dice
from united_xl.model.league import Fixture, League
from united_xl.model.names import name_key
from united_xl.model.notation import Slot
from united_xl.rules.season.standings import by_division

Round = dict[str, str]
"""Each club's opponent."""


def league_fixtures(league: League) -> tuple[Fixture, ...]:
    fixtures: list[Fixture] = []
    for division, clubs in by_division(league).items():
        dice = Dice(league.seed, "fixtures", league.season, division)
        fixtures += _season(dice.shuffled(sorted((club.name for club in clubs), key=name_key)))
    return tuple(sorted(fixtures, key=lambda fixture: (fixture.session, fixture.slot)))


def _season(clubs: list[str]) -> Iterator[Fixture]:
    """Two rounds a session; the odd round twice in mid-season; then the return matches."""
    *paired, odd = _rounds(clubs)
    middle = len(clubs) // 2
    for session, rounds in enumerate(zip(paired[::2], paired[1::2], strict=True), 1):
        for slot, home, away in _home_and_away(clubs, *rounds):
            yield Fixture(session, slot, home, away)
            yield Fixture(session + middle, slot, away, home)
    for slot, home, away in _home_and_away(clubs, odd, odd):
        yield Fixture(middle, slot, home, away)


def _rounds(clubs: list[str]) -> Iterator[Round]:
    """The circle method: one club stays put while the others turn."""
    fixed, *ring = clubs
    for turn in range(len(ring)):
        seats = [fixed, *ring[turn:], *ring[:turn]]
        yield dict(zip(seats, reversed(seats), strict=True))


def _home_and_away(
    clubs: list[str], first: Round, second: Round
) -> Iterator[tuple[Slot, str, str]]:
    """Two rounds together form cycles. Walking each, every club visits once and then hosts."""
    hosted = set()
    for host in clubs:
        while host not in hosted:
            guest = first[host]
            hosted |= {host, guest}
            yield Slot.FIRST, host, guest
            host = second[guest]
            yield Slot.SECOND, guest, host
