"""The repair against brute force, which is written here from the rulebook alone (§2.3, §3.3)."""

from itertools import product
from random import Random

import pytest

from tests.support.builders import club, player
from united_xl.model.notation import Position
from united_xl.model.settings import Settings
from united_xl.rules.lineup import repair
from united_xl.rules.lineup.selection import selection

# Five-a-side with lines of one keeps brute force quick; the search is the same.
SMALL = Settings(team_size=5, line_minimum=1)
KINDS = ["GK", "GK/SW", "SW", "DF", "DF", "MF", "MF", "FW", "FW", "DF/MF", "GK/SW/MF"]


def random_squad(random, size):
    def details():
        if random.random() < 0.2:
            return f"{random.choice(KINDS[:-2])}-A-0"
        return f"{random.choice(KINDS)}-I-{random.choice((1, 1, 1, 2, 2, 3, 5, 8, 10))}"

    return [player(f"P{n}", details()) for n in range(size)]


def keeps_three_to_one(lineup, pool):
    total = {at: sum(pool[n][at] for n in lineup if lineup[n] == at) for at in Position}
    lines = [total["DF"], total["MF"], total["FW"]]
    if any(options.get("GK") for options in pool.values()):
        lines.append(2 * (total["GK"] + total["SW"]))
    return max(lines) <= 3 * min(lines)


def fullest_lineups(pool):
    """Every line-up with as few amateurs and then as many players as the squad allows."""
    has_keeper = any("GK" in options for options in pool.values())
    ranked = []
    for choice in product(*([None, *options] for options in pool.values())):
        amateurs = sum(line not in choice for line in ("GK", "DF", "MF", "FW"))
        players = len(choice) - choice.count(None)
        if choice.count("GK") == has_keeper and choice.count("SW") <= 1 and players + amateurs <= 5:
            lineup = {name: at for name, at in zip(pool, choice, strict=True) if at}
            ranked.append(((amateurs, -players), lineup))
    best = min(rank for rank, _ in ranked)
    return [lineup for rank, lineup in ranked if rank == best]


def strength(lineup, pool):
    return sum(pool[name][at] for name, at in lineup.items())


def one_change_apart(one, other):
    return len(one.items() - other.items()) == 1


@pytest.mark.parametrize("seed", range(6))
def test_3_3_the_repair_finds_a_legal_line_up_whenever_brute_force_does(seed):
    random, outcomes = Random(seed), set()
    for _ in range(50):
        choice = selection(club(players=random_squad(random, random.randint(3, 6))), {}, SMALL)
        pool = choice.pool
        fullest = fullest_lineups(pool)
        legal = [lineup for lineup in fullest if keeps_three_to_one(lineup, pool)]
        given = {name: random.choice(list(pool[name])) for name in pool if random.random() < 0.7}

        whole = repair.made_whole(given, choice)
        mended = repair.balanced(whole, choice)

        assert whole in fullest
        assert mended in legal if legal else mended is None
        near = [lineup for lineup in legal if one_change_apart(whole, lineup)]
        if whole in legal:
            assert mended == whole
        elif near:
            assert mended in near
            assert strength(mended, pool) == max(strength(lineup, pool) for lineup in near)
        outcomes.add(bool(legal))
    assert outcomes == {True, False}


def test_3_3_a_repair_of_a_full_squad_ends_in_a_legal_eleven_or_in_none():
    random, mended = Random(1), []
    for _ in range(25):
        players = []
        while sum(not one.is_gk_or_sw for one in players) < 10:  # or it could not field eleven
            players = random_squad(random, random.randint(14, 30))
        choice = selection(club(players=players), {}, Settings())
        if lineup := repair.balanced(repair.made_whole({}, choice), choice):
            mended.append(lineup)
            assert len(lineup) == 10 + choice.has_keeper
            assert keeps_three_to_one(lineup, choice.pool)
    assert len(mended) > 15
