"""The matches to come are taken as given, or worked out from those played, or refused."""

from collections import Counter
from itertools import permutations

import pytest

from tests.support.builders import after
from tests.support.league_books import CLUBS, new_league, running_league
from tests.support.zine_books import from_the_zine
from united_xl.model.dice import Dice
from united_xl.rules.season.remaining import remaining_rounds


def to_come(league):
    return {
        (f.session, f.slot, *f.clubs)
        for f in league.fixtures
        if f.slot.is_league and f.session >= league.session
    }


def test_fixtures_are_taken_as_given():
    real = after(2)
    founding = from_the_zine(real).read()
    assert to_come(founding.league) == to_come(real)
    assert not any("worked out" in line for line in founding.assumed)


def test_in_the_second_half_the_return_matches_follow_the_first():
    real = after(3)
    founding = from_the_zine(real, range(1, 4)).read()
    assert to_come(founding.league) == to_come(real)
    assert sum("session 4 and 5 worked out" in line for line in founding.assumed) == 2


def test_the_session_that_the_zine_announced_is_kept():
    real = after(1, divisions=1, size=8)
    league = from_the_zine(real, range(1, 3)).read().league
    assert league.coming_fixtures == real.coming_fixtures
    assert Counter(m[2:] for m in to_come(league)) == Counter(m[2:] for m in to_come(real))
    hosts = Counter((session, home) for session, _, home, _ in to_come(league))
    assert set(hosts.values()) == {1}


def test_scores_without_a_table_do_as_well():
    book = running_league(2)
    book.drop("Fixtures", [row for n in range(3, 8) for row in book.rows("Fixtures", Session=n)])
    real = after(2, divisions=1, size=8)
    assert {m[2:] for m in to_come(book.read().league)} == {m[2:] for m in to_come(real)}


@pytest.mark.parametrize("sessions", [(), (2, 3), (3, 4)])
def test_a_table_alone_does_not_say_who_is_still_to_meet(sessions):
    faults = from_the_zine(after(2), sessions).faults()
    assert list(faults) == ["Fixtures"]
    assert "does not say who has met whom" in faults["Fixtures"]


def test_a_season_that_cannot_be_finished_says_why():
    """Two groups of three have played only each other's clubs."""
    book = new_league(Session=4)
    book.sheets["Fixtures"] = [["Session", "Match", "Home", "Away", "Home goals", "Away goals"]]
    for turn in range(3):
        for seat, club in enumerate(CLUBS[:3]):
            other = CLUBS[3 + (seat + turn) % 3]
            book.sheets["Fixtures"] += [
                [turn + 1, 1, club, other, 0, 0],
                [turn + 1, 2, other, club, 0, 0],
            ]
    assert "Alder, Birch and Cedar have only each other left" in book.faults()["Fixtures"]


def classic_season(clubs, dice):
    """The circle method with sides by lot, and then all the return rounds."""
    fixed, *ring = clubs
    first = []
    for turn in range(len(ring)):
        seats = [fixed, *ring[turn:], *ring[:turn]]
        first.append([tuple(dice.shuffled((seats[n], seats[~n]))) for n in range(len(clubs) // 2)])
    return first + [[(away, home) for home, away in matches] for matches in first]


@pytest.mark.parametrize("size", range(6, 21, 2))
def test_any_season_can_be_finished_from_any_session(size):
    clubs, dice = [f"C{n}" for n in range(size)], Dice("test", size)
    season = classic_season(clubs, dice)
    for played in range(2, len(season), 2):
        rest = remaining_rounds(clubs, season[:played], dice)
        assert all(sorted(club for match in r for club in match) == sorted(clubs) for r in rest)
        every = [match for matches in (*season[:played], *rest) for match in matches]
        assert sorted(every) == sorted(permutations(clubs, 2))
        assert played < size or rest == season[played:]
