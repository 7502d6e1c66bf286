"""A bottom division added or dropped in the close season (§7.3)."""

from dataclasses import replace

import pytest

from tests.support.builders import after
from tests.support.invariants import check_outcomes, check_session
from united_xl.demo.managers import all_orders
from united_xl.model.correspondence.press import Edit
from united_xl.model.decisions import (
    Decisions,
    DivisionChange,
    ManagerChange,
    PressEdit,
    Rename,
    Sacking,
    SettingChange,
)
from united_xl.model.dice import Dice
from united_xl.model.division_plan import DivisionPlan, NewClub, Resize
from united_xl.model.events import Announcement, Disbanded, Hammer, HandedOver, Moved, Transfer
from united_xl.model.findings import Refusal
from united_xl.model.league import Applicant
from united_xl.model.orders import Bid, Named, Orders, Wish
from united_xl.model.settings import Settings
from united_xl.rules.decide import decide
from united_xl.rules.founding import drawn_team, starting_team_faults
from united_xl.rules.season import cup
from united_xl.rules.season.standings import ranking
from united_xl.rules.session import play_session

CLOSING = (
    5  # sessions played in two divisions of six; last of the first and first of the second swap
)


def entry(change, *clubs, **values):
    return Decisions(divisions=DivisionChange(DivisionPlan(change, clubs, **values)))


def planned(league, change, *clubs, **values):
    return decide(league, entry(change, *clubs, **values)).league


def faults(league, decisions):
    with pytest.raises(Refusal) as refusal:
        decide(league, decisions)
    return " ".join(finding.message for finding in refusal.value.findings)


def each(outcome, kind):
    return [event for event in outcome.events if isinstance(event, kind)]


def test_a_new_division_has_new_clubs_as_rule_2_4_makes_them():
    before = after(CLOSING)
    league = play_session(planned(before, Resize.ADD), {}).league
    new = league.clubs[12:]
    assert [club.division for club in new] == [3] * 6
    for club in new:
        assert starting_team_faults(club.players, Settings()) == []
        assert (club.cash, club.vp, club.gpp) == (750, 1.5, 30)
        assert sum(club.name in fixture.clubs for fixture in league.fixtures) == 10
    assert len({club.key for club in league.clubs}) == 18
    assert sorted(club.draw for club in league.clubs) == list(range(1, 19))
    assert league.division_plan is None
    unchanged = play_session(before, {}).league
    assert [replace(c, draw=0) for c in league.clubs[:12]] == [
        replace(c, draw=0) for c in unchanged.clubs
    ]


@pytest.mark.parametrize("computer", [True, False])
def test_its_managers_are_those_named_then_those_waiting(computer):
    waiting = tuple(Applicant(name, f"{name}@example.org") for name in ("Ann", "Bob", "Cas"))
    typed = NewClub("One"), NewClub("Two", "Dirk", "dirk@example.org"), NewClub("", "bob")
    league = replace(after(CLOSING), waiting_list=waiting)
    outcome = play_session(planned(league, Resize.ADD, *typed, computer=computer), {})
    new = outcome.league.clubs[12:]
    assert [club.name for club in new[:2]] == ["One", "Two"]
    assert [club.manager for club in new] == ["Ann", "Dirk", "bob", "Cas", "", ""]
    assert new[2].email == "Bob@example.org"
    assert [club.computer for club in new] == [False] * 4 + [computer] * 2
    assert [club.own_team for club in new] == [True] * 4 + [False] * 2
    assert outcome.league.waiting_list == ()
    assert [change.club for change in each(outcome, HandedOver)] == [c.name for c in new[:4]]


def test_the_gm_is_warned_of_giving_a_manager_a_second_club():
    league = after(1)
    club = league.clubs[0]
    (warning,) = decide(league, entry(Resize.ADD, NewClub("Two", club.manager))).findings
    assert f"manages {club.name} already" in warning.message


def test_the_clubs_that_would_play_in_a_dropped_division_leave():
    before = planned(after(CLOSING), Resize.DROP)
    order = ranking(before)
    outcome = play_session(before, {})
    league, gone = outcome.league, [order[5], *order[7:]]
    assert {club.name for club in league.clubs} == {*order[:5], order[6]}
    assert [event.club for event in each(outcome, Disbanded)] == gone
    assert each(outcome, Moved) == [Moved(order[6], 2, 1)]
    assert [one.name for one in league.waiting_list] == [
        *(before.club(name).manager for name in gone),
        *(one.name for one in before.waiting_list),
    ]
    assert league.history.clubs == set(order)
    goals = sum(player.career_goals for club in before.clubs for player in club.players)
    kept = sum(player.career_goals for club in league.clubs for player in club.players)
    assert kept + sum(s.goals for s in league.history.former_scorers) == goals + sum(
        scorer.goals for scorer in before.history.former_scorers
    )


def test_the_best_placed_of_their_managers_take_the_vacant_clubs():
    before = planned(after(CLOSING), Resize.DROP)
    order = ranking(before)
    vacancies = ManagerChange(order[0], "", ""), ManagerChange(order[1], "", "", computer=True)
    outcome = play_session(decide(before, Decisions(managers=vacancies)).league, {})
    league = outcome.league
    assert league.club(order[0]).email == before.club(order[5]).email
    assert league.club(order[1]).computer
    assert league.waiting_list[0].name == before.club(order[7]).manager
    assert each(outcome, Disbanded)[0] == Disbanded(order[5], instead=order[0])


def test_a_manager_who_leaves_anyway_gets_no_club_and_a_promised_successor_keeps_his():
    league = after(CLOSING)
    first, *_, last = ranking(league)
    dropping = planned(replace(league, leaving=(last,)), Resize.DROP)
    waiting = [one.name for one in play_session(dropping, {}).league.waiting_list]
    assert league.club(last).manager not in waiting
    assert waiting[5:] == [one.name for one in league.waiting_list]
    grown = play_session(planned(replace(league, leaving=(first,)), Resize.ADD), {}).league
    managers = [grown.club(first).manager, *(club.manager for club in grown.clubs[12:14])]
    assert managers == [one.name for one in league.waiting_list]


def test_nobody_is_promised_a_club_that_leaves():
    """The club that is relegated would choose before the one that is promoted."""
    league = after(CLOSING)
    relegated, promoted = ranking(league)[5:7]
    league = replace(league, leaving=(relegated, promoted), waiting_list=(Applicant("Ann"),))
    assert play_session(planned(league, Resize.DROP), {}).league.club(promoted).manager == "Ann"


def test_a_leavers_club_that_nobody_waits_for_goes_to_a_manager_who_has_lost_his():
    league = after(CLOSING)
    champion, homeless = league.club(ranking(league)[0]), league.club(ranking(league)[5])
    league = planned(replace(league, leaving=(champion.name,), waiting_list=()), Resize.DROP)
    outcome = play_session(league, {})
    check_session(league, outcome)
    now = outcome.league
    assert now.club(champion.name).manager == homeless.manager
    assert (len(now.waiting_list), now.leaving, now.excused) == (5, (), (champion.name,))
    (change,) = (event for event in each(outcome, HandedOver) if event.club == champion.name)
    assert (change.manager, change.after_session) == (champion.manager, True)


def test_one_who_is_named_for_a_new_club_gets_no_other():
    league = replace(
        after(CLOSING), waiting_list=tuple(map(Applicant, ("Ann", "Bob", "Cas", "Di")))
    )
    sacked, left = ranking(league)[:2]
    league = planned(replace(league, leaving=(left,)), Resize.ADD, NewClub("One", "Ann"))
    league = decide(league, Decisions(sackings=(Sacking(sacked, True),))).league
    now = play_session(league, {}).league
    clubs = now.club(sacked), now.club(left), *now.clubs[12:15]
    assert [club.manager for club in clubs] == ["Bob", "Cas", "Ann", "Di", ""]
    assert set(now.excused) == {club.name for club in clubs[1:4]}


def test_a_leaving_club_takes_no_coach_and_no_free_agent_from_the_others():
    before = planned(after(CLOSING, free_agency=True), Resize.DROP)
    order = ranking(before)
    gone = {order[5], *order[7:]}
    assert gone & {agent.club for agent in before.free_agents}
    bids = {order[-1]: Orders(bids=(Bid(1, 2, "X"),)), order[0]: Orders(bids=(Bid(1, 1, "Y"),))}
    outcome = play_session(before, bids)
    assert each(outcome, Hammer)[0].buyer == order[0]
    assert not gone & {club for t in each(outcome, Transfer) for club in (t.seller, t.buyer)}
    check_outcomes(bids, outcome)


def test_orders_from_before_the_drop_are_void_for_that_cause():
    shown = after(CLOSING, free_agency=True)
    order = ranking(shown)
    agent = next(agent for agent in shown.free_agents if agent.club in order[7:])
    orders = {
        agent.club: Orders(bids=(Bid(1, 2, "X"),), lots_shown=shown.lots, keep=Named(agent.player)),
        order[0]: Orders(wishes=(Wish(player=agent.player, club=agent.club),)),
    }
    outcome = play_session(planned(shown, Resize.DROP), orders)
    errors = [finding for finding in outcome.findings if finding.is_error]
    assert [finding.rule for finding in errors] == ["7.3"] * 3
    assert all(f"{agent.club} leaves the league" in finding.message for finding in errors)


def test_a_leaving_club_still_plays_the_super_cup():
    league = after(CLOSING)
    last, final = ranking(league)[-1], cup.ties(league, cup.plan(league).final)[0]
    fixtures = (
        replace(f, home=last, winner=last) if f == final else f
        for f in league.fixtures
        if f.session != league.session
    )
    league = replace(league, fixtures=tuple(fixtures))
    league = planned(replace(league, fixtures=league.fixtures + cup.draw(league)), Resize.DROP)
    outcome = play_session(league, {})
    check_session(league, outcome)
    assert last in league.coming_fixtures[0].clubs
    assert (last, "Cup winner") in {(h.club, h.title) for h in outcome.league.history.honours}


def test_a_plan_is_announced_when_it_is_made_or_withdrawn_but_not_for_a_name():
    made = decide(after(1), entry(Resize.ADD))
    assert "Season 2 will have a Division 3" in each(made, Announcement)[0].text
    assert decide(made.league, entry(Resize.ADD, NewClub("Mine"))).events == ()
    withdrawn = decide(made.league, Decisions(divisions=DivisionChange(None)))
    assert withdrawn.league == after(1)
    assert "stay as they are" in each(withdrawn, Announcement)[0].text


def test_what_could_not_be_carried_out_is_refused_at_once():
    league = after(1)
    taken, custom = league.clubs[0].name, SettingChange("movement", "1:6>2, 2:1>1")
    assert "only division" in faults(after(1, divisions=1), entry(Resize.DROP))
    assert "is taken" in faults(league, entry(Resize.ADD, NewClub(taken.upper())))
    assert "6 clubs, not 7" in faults(league, entry(Resize.ADD, *map(NewClub, "ABCDEFG")))
    assert "outside 1 divisions" in faults(league, replace(entry(Resize.DROP), settings=(custom,)))
    assert "should be standard" in faults(league, entry(Resize.ADD, movement="up"))


def test_so_is_a_later_entry_that_spoils_the_plan():
    adding, dropping = (
        planned(after(1), Resize.ADD, NewClub("Mine")),
        planned(after(1), Resize.DROP),
    )
    assert "is taken" in faults(adding, Decisions(renames=(Rename(adding.clubs[0].name, "mine"),)))
    no_points = SettingChange("start_points_i", 1)
    assert "no starting team" in faults(adding, Decisions(settings=(no_points,)))
    custom = SettingChange("movement", "1:6>2, 2:1>1")
    assert "Next season's movement" in faults(dropping, Decisions(settings=(custom,)))


def test_a_table_of_moves_holds_for_this_season_and_the_plans_for_the_next():
    league = after(CLOSING)
    league = replace(league, settings=league.settings.changed({"movement": "1:5>2, 2:2>1"}))
    (warning,) = decide(league, entry(Resize.ADD)).findings
    assert "no moves for Division 3" in warning.message
    outcome = play_session(planned(league, Resize.DROP, movement="none"), {})
    assert each(outcome, Moved) == [Moved(ranking(league)[7], 2, 1)]
    assert outcome.league.settings.movement == "none"


def test_a_former_clubs_name_is_free_for_a_new_club_but_not_for_one_that_it_met():
    before = planned(after(CLOSING), Resize.DROP)
    league, former = play_session(before, {}).league, ranking(before)[-1]
    rename = Rename(league.clubs[0].name, former, override=True)
    assert "is taken" in faults(league, Decisions(renames=(rename,)))
    later, shouted = play_session(league, {}).league, replace(rename, new_name=former.upper())
    assert "is taken" in faults(later, Decisions(renames=(shouted,)))
    (warning,) = decide(league, entry(Resize.ADD, NewClub(former))).findings
    assert "carries on its honours" in warning.action


@pytest.mark.parametrize(
    "changes", [{}, {"team_size": 12}, {"start_points_i": 30, "start_points_iii": 15}]
)
def test_the_dice_make_a_legal_team_under_other_settings_too(changes):
    settings = Settings().changed(changes)
    assert starting_team_faults(drawn_team(Dice("1", "team"), settings), settings) == []


def test_the_gm_may_strike_the_last_piece_of_a_club_that_has_left():
    before = planned(after(CLOSING), Resize.DROP)
    league, edit = (
        play_session(before, {}).league,
        Edit(6, ranking(before)[-1], "p1", printed=False),
    )
    assert decide(league, Decisions(press_edits=(PressEdit(edit),))).league.edits == (edit,)


def test_seasons_that_grow_and_shrink_keep_the_invariants():
    league = after(0, divisions=1, free_agency=True)
    for change, divisions in ((Resize.ADD, 2), (Resize.ADD, 3), (Resize.DROP, 2), (Resize.DROP, 1)):
        league = planned(league, change)
        for _ in range(6):
            orders = all_orders(league)
            outcome = play_session(league, orders)
            check_session(league, outcome)
            check_outcomes(orders, outcome)
            league = outcome.league
        assert (league.divisions, league.session) == (divisions, 1)
