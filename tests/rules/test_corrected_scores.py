"""A score that the GM corrects has no scorers (§7.5, §7.7)."""

from dataclasses import replace

import pytest

from tests.support.builders import club, league, lineup, orders, squad, with_scores
from united_xl.model.decisions import Decisions, HandScore, Removal, Rename
from united_xl.model.notation import Slot
from united_xl.model.orders import DealLine, Direction
from united_xl.rules.decide import decide
from united_xl.rules.season.honours import season_honours
from united_xl.rules.session import play_session

STRONG = squad(F1="FW-I-10", F2="FW-I-10", F3="FW-I-10", X="FW-I-1")


@pytest.fixture
def made():
    """After session 1, in which the forwards of A score freely."""
    rivals = (club(name, squad(G="GK-I-4")) for name in "BCDEF")
    start = league(club("A", STRONG), *rivals, divisions=2)
    return play_session(start, {"A": orders(lineup(), lineup())}).league


def corrected(made, *slots, score=(3, 0), name="A", **other):
    scores = (HandScore(club=name, slot=s, score=score, session=1, reason="slip") for s in slots)
    return decide(made, Decisions(hand_scores=tuple(scores), **other)).league


def goals_in(made, slot):
    fixture = next(f for f in made.fixtures if (f.session, f.slot) == (1, slot) and "A" in f.clubs)
    return fixture.score[fixture.clubs.index("A")], sum(fixture.score)


def all_goals(made):
    playing = sum(player.career_goals for club in made.clubs for player in club.players)
    return playing + sum(gone.goals for gone in made.history.former_scorers)


def best(made):
    scorer = max(made.club("A").players, key=lambda player: player.goals)
    assert scorer.goals >= 2
    return scorer


def test_7_7_a_corrected_score_loses_its_goals_and_the_other_match_keeps_its_own(made):
    after = corrected(made, Slot.FIRST)
    assert goals_in(made, Slot.FIRST)[0] > 0
    assert sum(player.goals for player in after.club("A").players) == goals_in(made, Slot.SECOND)[0]
    assert all_goals(after) == all_goals(made) - goals_in(made, Slot.FIRST)[1]


def test_7_7_a_second_correction_takes_nothing_more_and_gives_nothing_back(made):
    once = corrected(made, Slot.FIRST)
    twice = corrected(once, Slot.FIRST, score=(6, 8))
    assert [c.players for c in twice.clubs] == [c.players for c in once.clubs]


def test_7_5_struck_goals_earn_no_level(made):
    def topscorers(state):
        return [h.club for h in season_honours(with_scores(replace(state, session=6))) if h.player]

    assert "A" in topscorers(made)
    assert "A" not in topscorers(corrected(made, Slot.FIRST, Slot.SECOND))


def test_7_7_the_goals_of_a_renamed_player_of_a_renamed_club_go_too(made):
    renames = (Rename(club="A", player=best(made).name, new_name="Z"), Rename("A", "New"))
    made = decide(made, Decisions(renames=renames)).league
    after = corrected(made, Slot.FIRST, Slot.SECOND, name="New")
    assert {(p.goals, p.career_goals) for p in after.club("New").players} == {(0, 0)}


@pytest.mark.parametrize("buyer", ["B", "G"])
def test_7_7_the_goals_of_a_player_who_has_moved_go_too_and_no_others(made, buyer):
    him = best(made)
    sides = {"A": (buyer, Direction.SELL), buyer: ("A", Direction.BUY)}
    given = {
        name: orders(deals=(DealLine(*side, him.name, him.details, him.dp, him.coached, 1),))
        for name, side in sides.items()
    }
    made = play_session(made, given).league
    moved = made.club(buyer).players[-1]  # with a numeral, as the buyer has his namesake
    made = made.with_clubs(
        [made.club(buyer).with_players(replace(moved, goals=9, career_goals=20))]
    )
    after = corrected(made, Slot.FIRST, Slot.SECOND).club(buyer).player(moved.name)
    assert moved.came == "Deal"
    assert after.career_goals == 20 - him.goals
    assert after.goals == (9 - him.goals if buyer == "B" else 9)  # G is in another division


def test_7_7_the_goals_of_a_player_sold_to_the_nl_leave_the_all_time_list(made):
    made = play_session(made, {"A": orders(sell=[best(made).name])}).league
    assert len(made.history.former_scorers) == 1
    assert corrected(made, Slot.FIRST, Slot.SECOND).history.former_scorers == ()


def test_7_7_so_do_those_of_a_player_whom_the_same_entries_remove(made):
    removal = Removal(club="A", player=best(made).name, reason="slip")
    assert (
        corrected(made, Slot.FIRST, Slot.SECOND, removals=(removal,)).history.former_scorers == ()
    )


def test_7_7_a_correction_leaves_last_seasons_goals_alone(made):
    made = play_session(made, {"A": orders(sell=[best(made).name])}).league
    made = play_session(with_scores(replace(made, session=6)), {}).league
    played = play_session(made, {}).league
    taken = sum(goals_in(played, slot)[1] for slot in (Slot.FIRST, Slot.SECOND))
    assert all_goals(corrected(played, Slot.FIRST, Slot.SECOND)) == all_goals(played) - taken
