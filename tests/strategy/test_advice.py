"""Advice from a briefing: the squad as it will be on the day, and the league's limits."""

from tests.support import builders as b
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.rules.briefing import briefings
from united_xl.rules.judge import judge
from united_xl.strategy.advice import advise, before_match, suggestions


def test_the_suggestions_for_a_session_are_legal_together():
    for sessions in (0, 3, 5, 6):  # the first, one with cup ties, the close season, a new season
        for briefing in briefings(b.after(sessions)).values():
            plans = suggestions(briefing)
            assert list(plans) == [match.slot for match in briefing.matches]
            orders = Orders(lineups={slot: plan.order for slot, plan in plans.items()})
            assert not [f for f in judge(briefing, orders).findings if f.is_error]


def test_a_suggestion_places_the_home_points_and_spends_nothing():
    plans = suggestions(b.briefing(cup=True))
    extras = [plan.strength.extras for plan in plans.values()]
    assert [sum(each.home) for each in extras] == [7, 0, 4]
    assert not any(sum(each.gpp) + sum(each.hardness) for each in extras)


def test_a_banned_star_is_suggested_once_his_ban_is_served():
    own = b.club(players=b.squad(Star=b.player("Star", "MF-I-10", ban=1)))
    plans = suggestions(b.briefing(own))
    assert ["Star" in plan.lineup for plan in plans.values()] == [False, True]


def test_gpp_that_the_first_match_takes_are_not_there_for_the_second():
    briefing = b.briefing(b.club(gpp=10))
    orders = Orders(lineups={Slot.FIRST: b.lineup(gpp={"FW": 8})})
    plan = advise(before_match(briefing, orders, Slot.SECOND), gpp=10)
    assert sum(plan.strength.extras.gpp) == 2
