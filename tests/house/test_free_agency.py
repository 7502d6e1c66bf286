"""Free agency's four steps and the editor's cap money, on the mechanism alone."""

from hypothesis import given, settings
from hypothesis import strategies as st

from united_xl.rules.house.free_agency import (
    Agent,
    Choices,
    Stage,
    cap_order,
    is_free,
    sign,
    signing_order,
)

A1, A2, A3 = (Agent("A", name) for name in ("a1", "a2", "a3"))
B1, B2 = (Agent("B", name) for name in ("b1", "b2"))
AGENTS = (A1, A2, A3, B1, B2)


def no_limit(team, signings):
    return True


def signed(*order, has_room=no_limit):
    return [(t.stage, t.team, t.agent) for t in sign(AGENTS, order, has_room) if t.agent]


def scripted(**totals):
    return lambda team: totals[team].pop(0)


def test_step_1_only_a_one_makes_a_free_agent():
    assert [die for die in range(1, 7) if is_free(die)] == [1]


def test_step_2_a_kept_player_is_out_of_reach_and_the_rest_are_not():
    assert signed(Choices("B", wishes=(A1, A2)), Choices("A", keep=A1)) == [
        (Stage.KEEP, "A", A1),
        (Stage.FIRST_PICK, "B", A2),
    ]


def test_step_2_a_team_keeps_only_a_free_agent_of_its_own():
    assert signed(Choices("A", keep=B1), Choices("B", keep=Agent("B", "under contract"))) == []


def test_step_3_keeping_nobody_picks_before_having_nobody_and_before_keeping():
    wishes = (A2, A3, B2)
    order = Choices("A", A1, wishes), Choices("C", None, wishes), Choices("B", None, wishes)
    assert signed(*order) == [
        (Stage.KEEP, "A", A1),
        (Stage.FIRST_PICK, "B", A2),
        (Stage.NEXT_PICK, "C", A3),
        (Stage.ROUND, "A", B2),
    ]


def test_step_3_a_first_pick_is_from_another_team_but_a_later_one_need_not_be():
    assert signed(Choices("A", wishes=(A1, B1))) == [
        (Stage.FIRST_PICK, "A", B1),
        (Stage.ROUND, "A", A1),
    ]


def test_step_4_rounds_give_one_pick_each_in_order_until_all_pass():
    turns = sign(AGENTS, [Choices("B", B1, (A2, A3, B2)), Choices("A", A1, (A2, B2))], no_limit)
    assert [(t.round, t.team, t.agent) for t in turns if t.stage is Stage.ROUND] == [
        (1, "B", A2),
        (1, "A", B2),
        (2, "B", A3),
        (2, "A", None),
    ]


def test_step_4_a_full_team_signs_no_more():
    def two_each(team, signings):
        return sum(turn.team == team for turn in signings) < 2

    order = Choices("A", A1, (B1, B2)), Choices("C", None, (A2, A3, B2))
    assert [agent for _, _, agent in signed(*order, has_room=two_each)] == [A1, A2, B1, A3]


def test_step_4_the_worst_record_picks_first_and_only_level_teams_roll():
    points = {"A": 30, "B": 10, "C": 20, "D": 20}
    assert signing_order(points, points.get, scripted(C=[9], D=[12])) == ["B", "D", "C", "A"]


def test_the_most_cap_money_picks_first_and_a_tie_is_rolled_again_within_its_place():
    roll = scripted(A=[10, 18, 3], B=[11], C=[10, 18, 4], D=[9], E=[10, 5])
    assert cap_order("ABCDE", roll) == ["B", "C", "A", "E", "D"]


@settings(derandomize=True, max_examples=60)
@given(st.data())
def test_everybody_who_is_wanted_is_signed_once_by_a_team_that_wanted_him(data):
    agents = st.sampled_from(AGENTS)
    order = [
        Choices(team, data.draw(st.none() | agents), tuple(data.draw(st.lists(agents))))
        for team in "ABC"
    ]
    wanted = {(c.team, agent) for c in order for agent in c.wishes}
    wanted |= {(c.team, c.keep) for c in order if c.keep and c.keep.team == c.team}
    moves = [(team, agent) for _, team, agent in signed(*order)]
    assert set(moves) <= wanted
    assert sorted(agent.name for _, agent in moves) == sorted({agent.name for _, agent in wanted})
