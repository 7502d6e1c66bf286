"""Form keys are random, and yet a session that is played again gives the same ones."""

from dataclasses import replace

import pytest

from tests.record.stored_league import league_copy
from tests.record.write import folder_of
from tests.support.gm import GM, command, small_league
from united_xl.model.decisions import Decisions, ManagerChange
from united_xl.rules.decide import decide
from united_xl.workbooks.league.founding import is_guessable, random_seed
from united_xl.workbooks.league.write import write_league


def takeover(club, name="New Comer"):
    return (ManagerChange(club.name, name, "newcomer@example.org", takeover=True),)


def founded(tmp_path, name, seed, *words):
    league = small_league()
    league = replace(league, seed=seed, clubs=tuple(replace(c, key="") for c in league.clubs))
    (tmp_path / "league.xlsx").write_bytes(write_league(league))
    answer = command("new", tmp_path / name, "--from", tmp_path / "league.xlsx", *words)
    assert answer.status == 0, answer
    return GM(tmp_path / name), answer.out


def test_one_seed_gives_two_leagues_different_keys_and_a_warning(tmp_path):
    one, typed = founded(tmp_path, "one", "271828")
    two, given = founded(tmp_path, "two", random_seed(), "--seed", "271828")
    assert one.league.seed == two.league.seed
    assert len({club.key for gm in (one, two) for club in gm.league.clubs}) == 12
    assert "The seed can be guessed" in typed
    assert "The seed can be guessed" in given


def test_a_random_seed_gets_no_warning(tmp_path):
    assert "guessed" not in founded(tmp_path, "one", random_seed())[1]


@pytest.mark.parametrize("seed", ["1", "2027-01-08 20:00", "Our United League 2027", "1" * 40])
def test_numbers_dates_and_a_few_words_can_be_guessed(seed):
    assert is_guessable(seed)


def with_first_club(manager, key_secret):
    league = replace(small_league(), key_secret=key_secret)
    return league.with_clubs([replace(league.clubs[0], manager=manager)])


@pytest.mark.parametrize("manager", ["Old Hand", ""])
def test_two_newcomers_never_get_the_same_key(manager):
    """Ann may have had her welcome before the GM pressed Undo and gave the club to Bob."""
    league = with_first_club(manager, "secret")
    entries = (Decisions(managers=takeover(league.clubs[0], name)) for name in ("Ann", "Bob"))
    keys = {decide(league, each).league.clubs[0].key for each in entries}
    assert len(keys - {league.clubs[0].key}) == 2


def test_a_vacant_club_that_release_1_0_0_filled_keeps_its_key_when_that_is_replayed():
    league = with_first_club("", key_secret="")
    filled = decide(league, Decisions(managers=takeover(league.clubs[0]))).league
    assert filled.clubs[0].key == league.clubs[0].key


def test_an_upgraded_league_gives_a_newcomer_a_random_key_that_undo_keeps(tmp_path):
    keys = []
    for name in ("one", "two"):
        gm = league_copy(folder_of(1), tmp_path / name)
        gm.does("refresh")
        gm.types(managers=takeover(gm.league.clubs[0]))
        gm.does("run", "--force")
        keys.append(gm.league.clubs[0].key)
    assert keys[0] != keys[1]
    gm.does("undo")
    gm.does("run", "--force")
    assert gm.league.clubs[0].key == keys[1]
    gm.does("verify")
