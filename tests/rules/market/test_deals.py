"""Deals between managers (§5.4.2). Clubs A to F are division 1, and G to L division 2."""

from dataclasses import replace

import pytest

from tests.support.builders import briefing, club, errors, league, orders, player, squad
from united_xl.model.club import Came
from united_xl.model.notation import parse_details
from united_xl.model.orders import DealLine, Direction
from united_xl.rules.judge import judge
from united_xl.rules.market.deals import pending_deals, settle_deals
from united_xl.rules.market.non_league import sell
from united_xl.rules.turn import Turn

X = player("X", "FW-II-7")


def both_sides(seller, buyer, who=X, price=500):
    terms = who.name, who.details, who.dp, who.coached, price
    return [
        (seller, DealLine(buyer, Direction.SELL, *terms)),
        (buyer, DealLine(seller, Direction.BUY, *terms)),
    ]


def forms(rows):
    return {name: orders(deals=tuple(row for c, row in rows if c == name)) for name, _ in rows}


def dealt(rows, *clubs, **values):
    made = league(*clubs or [with_x("A")], divisions=2, **values)
    turn = Turn.begin(made, forms(rows))
    return settle_deals(made, turn.orders, turn.briefings, turn.log), turn.log


def with_x(name, x=X, **values):
    return club(name, squad(**{x.name: x}), **values)


def owner(made, name="X"):
    return next(c.name for c in made.clubs if c.player(name))


def test_5_4_2_identical_orders_move_the_player_and_the_money():
    made, log = dealt(both_sides("A", "B"))
    assert (owner(made), made.club("A").cash, made.club("B").cash) == ("B", 1500, 500)
    assert (made.club("B").player("X").came, log.findings) == (Came.DEAL, [])


def test_3_7g_dp_bans_and_counters_follow_the_player():
    x = replace(X, dp=12, ban=1, injured=True, coached=2, goals=5)
    made, _ = dealt(both_sides("A", "B", x), with_x("A", x))
    assert made.club("B").player("X") == replace(x, came=Came.DEAL)


def test_7_5_a_move_between_divisions_resets_his_goals():
    x = replace(X, goals=5, career_goals=9)
    moved = dealt(both_sides("A", "G", x), with_x("A", x))[0].club("G").player("X")
    assert (moved.goals, moved.career_goals) == (0, 9)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"price": 499}, "price"),
        ({"details": parse_details("FW-II-8")}, "level"),
        ({"details": parse_details("MF-I-7")}, "position and age"),
        ({"dp": 4}, "DP"),
        ({"coached": 1}, "levels coached"),
        ({"player": "F1"}, "players"),
    ],
)
def test_5_4_2_a_mismatch_voids_it_and_only_the_field_is_told(change, field):
    sale, (buyer, purchase) = both_sides("A", "B")
    made, log = dealt([sale, (buyer, replace(purchase, **change))])
    assert owner(made) == "A"
    assert [f.message for f in log.findings] == [f"The two forms differ in {field}."] * 2


def test_5_4_2_one_form_makes_no_deal():
    made, log = dealt(both_sides("A", "B")[:1])
    assert (owner(made), errors(log)) == ("A", ["5.4.2"])


def test_5_4_2_details_that_agree_must_also_be_true_and_the_buyer_does_not_learn_them():
    made, log = dealt(both_sides("A", "B", replace(X, level=9)))
    told = {finding.club: finding.message for finding in log.findings}
    assert (owner(made), "FW-II-7" in told["A"], "7" in told["B"]) == ("A", True, False)


def test_5_4_2_the_gm_may_forbid_a_deal():
    made, log = dealt(both_sides("A", "B"), vetoes=(("A", "B"),))
    assert (owner(made), errors(log)) == ("A", ["5.4.2"] * 2)


def test_5_4_2_a_player_in_two_matched_deals_voids_both_but_an_unmatched_one_does_no_harm():
    assert owner(dealt(both_sides("A", "B") + both_sides("A", "C"))[0]) == "A"
    assert owner(dealt(both_sides("A", "B") + both_sides("A", "C")[:1])[0]) == "B"


@pytest.mark.parametrize(
    ("seller", "buyer", "details", "level"),
    [
        ("A", "G", "FW-II-7", 8),
        ("G", "A", "FW-II-7", 6),
        ("A", "G", "FW-II-10", 10),
        ("A", "G", "FW-II-11", 11),
        ("A", "G", "FW-A-4", 4),
        ("G", "A", "FW-SA-0", 0),
    ],
)
def test_5_4_2_a_level_up_going_down_and_down_going_up_except_for_youth(
    seller, buyer, details, level
):
    x = player("X", details)
    made, _ = dealt(both_sides(seller, buyer, x), with_x(seller, x))
    assert made.club(buyer).player("X").level == level


def test_5_4_2_a_deal_that_would_make_him_level_0_is_void():
    x = player("X", "FW-II-1")
    assert owner(dealt(both_sides("G", "A", x), with_x("G", x))[0]) == "G"


@pytest.mark.parametrize("came", [Came.DEAL, Came.AUCTION])
def test_5_4_a_player_changes_clubs_once_a_season(came):
    made, log = dealt(both_sides("A", "B"), with_x("A", replace(X, came=came)))
    assert (owner(made), errors(log)[0]) == ("A", "5.4")


@pytest.mark.parametrize(("session", "at"), [(6, "B"), (7, "A")])
def test_5_6_the_last_deals_are_in_session_6(session, at):
    assert owner(dealt(both_sides("A", "B"), size=12, session=session)[0]) == at


def test_5_4_2_deals_settle_round_after_round_while_they_can_be_paid():
    y = player("Y", "MF-I-5")
    rows = both_sides("A", "B") + both_sides("B", "C", y)
    made, log = dealt(rows, with_x("A"), with_x("B", y, cash=0))
    assert (owner(made), owner(made, "Y"), made.club("B").cash, log.findings) == ("B", "C", 0, [])


def test_5_4_2_there_is_no_debt():
    made, log = dealt(both_sides("A", "B", price=1001))
    assert owner(made) == "A"
    assert "1000" not in next(f.message for f in log.findings if f.club == "A")


def test_5_4_2_a_swap_is_one_deal_and_may_exchange_two_last_keepers_of_one_name():
    mine, yours = player("G", "GK-I-7"), player("G", "GK-II-9")
    rows = both_sides("A", "B", mine, 2000) + both_sides("B", "A", yours, 2100)
    made, _ = dealt(rows, club("A"), with_x("B", yours))
    assert (made.club("A").player("G").level, made.club("A").cash) == (9, 900)


def test_2_3_a_deal_may_not_break_the_squad_limits():
    made, log = dealt(both_sides("A", "B", player("F1", "FW-II-5")), club("A"))
    assert (len(made.club("A").players), "2.3" in errors(log)) == (11, True)


def test_5_4_2_a_player_sold_to_the_nl_at_step_3_cannot_be_dealt():
    made = league(with_x("A"))
    given = forms(both_sides("A", "B"))
    turn = Turn.begin(made, given | {"A": replace(given["A"], sales=orders(sell=["X"]).sales)})
    made = settle_deals(turn.each_club(made, sell), turn.orders, turn.briefings, turn.log)
    assert (made.club("B").player("X"), errors(turn.log)) == (None, ["5.4.2"] * 2)


def test_the_gm_sees_pending_deals_beside_their_nl_value():
    rows = both_sides("A", "B") + both_sides("C", "D")[1:]
    matched, lone = pending_deals(league(with_x("A")), forms(rows))
    assert (matched.matched, matched.moves[0].price, matched.moves[0].nl_value) == (True, 500, 420)
    assert (lone.matched, [finding.is_error for finding in lone.findings]) == (False, [False])


def test_the_gm_is_warned_of_a_player_in_two_deals_and_the_buyers_never_learn_of_it():
    rows = both_sides("A", "B") + both_sides("A", "C")
    assert all(deal.findings for deal in pending_deals(league(with_x("A")), forms(rows)))
    assert {f.club for f in dealt(rows)[1].findings if "two deals" in f.message} == {"A"}


def test_7_6_an_old_name_still_means_the_renamed_player_after_a_namesake_has_come():
    namesake = player("X", "FW-I-9")
    seller = club("A", squad(Z=replace(X, name="Z", former_name="X")))
    made, _ = dealt(
        both_sides("B", "A", namesake) + both_sides("A", "C"), seller, with_x("B", namesake)
    )
    assert (owner(made, "X"), owner(made, "Z")) == ("A", "C")


F1, KEEPER = player("F1", "FW-II-5"), player("G", "GK-I-7")


@pytest.mark.parametrize(
    ("rows", "rules"),
    [
        (both_sides("A", "B", F1), ["2.3"]),
        (both_sides("A", "B", F1) + both_sides("C", "A"), []),
        (both_sides("A", "B", KEEPER) + both_sides("C", "A"), ["2.3"]),
        (both_sides("C", "A", price=1001), ["5.4.2"]),
        (both_sides("A", "B", F1, 1) + both_sides("C", "A", price=1001), []),
    ],
)
def test_check_names_a_deal_that_the_club_cannot_honour_whatever_else_happens(rows, rules):
    assert errors(judge(briefing(), forms(rows)["A"])) == rules
