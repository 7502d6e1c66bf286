"""Free agency as United plays it: the list, a form's choices and the signing."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.builders import briefing, club, league, player, squad
from united_xl.model.decisions import Decisions, Rename
from united_xl.model.events import Account, LedgerLine, Note, Route, Transfer
from united_xl.model.findings import Place
from united_xl.model.league import FreeAgent
from united_xl.model.notation import DF
from united_xl.model.orders import Named, Orders, Wish
from united_xl.model.settings import Settings
from united_xl.rules.briefing import briefings
from united_xl.rules.decide import decide
from united_xl.rules.log import Log
from united_xl.rules.market.free_agents import check_choices, roll_free_agents, sign_free_agents

WORST_FIRST = "FEDCBA"


def listed(names):
    """'Ax By' lists the player Ax of club A and the player By of club B."""
    return tuple(FreeAgent(name[0], name, (DF,)) for name in names.split())


def choosing(keep="", wishes=""):
    wishes = tuple(Wish(name[0], name, place=Place(cell=name)) for name in wishes.split())
    return Orders(keep=Named(keep, place=Place(cell=keep)) if keep else None, wishes=wishes)


def with_free(retired="", divisions=1, **players):
    clubs = (
        club(name, squad(**{n: details for n, details in players.items() if n[0] == name}))
        for name in {n[0] for n in players}
    )
    agents = listed(f"{' '.join(players)} {retired}")
    return league(*clubs, divisions=divisions, free_agents=agents)


def signing(before, order=WORST_FIRST, **orders):
    log = Log()
    return sign_free_agents(before, orders, order, log), log


def moves(before, **orders):
    events = signing(before, **orders)[1].events
    return [(e.player, e.buyer) for e in events if isinstance(e, Transfer)]


def test_about_one_in_six_is_listed_but_never_an_sa():
    crowd = {f"{age} {n}": f"DF-{age}-1" for age in ("SA", "I") for n in range(600)}
    agents = roll_free_agents(league(club("A", squad(crowd))))
    ages = [agent.player.split()[0] for agent in agents if agent.club == "A"]
    assert set(ages) == {"I"}
    assert 70 <= len(ages) <= 130  # 100, within 3.3 standard deviations


def test_the_list_depends_on_seed_and_season_and_not_on_the_order_of_squads():
    before = league()
    agents = roll_free_agents(before)
    turned = tuple(replace(c, players=c.players[::-1]) for c in before.clubs[::-1])
    assert roll_free_agents(replace(before, clubs=turned)) == agents
    assert roll_free_agents(replace(before, season=2)) != agents
    assert roll_free_agents(replace(before, seed="2")) != agents


def test_without_wishes_the_worst_club_takes_the_strongest_and_then_the_youngest():
    before = with_free(Ax="DF-III-9", Bx="DF-III-5", Cx="DF-II-5", Fx="DF-II-1")
    assert moves(before) == [("Ax", "F"), ("Bx", "C"), ("Cx", "B"), ("Fx", "A")]
    before = with_free(Ax="DF-III-5", Bx="DF-II-5", Fx="DF-II-1")
    assert moves(before)[0] == ("Bx", "F")


def test_a_wish_comes_before_strength_and_a_club_that_lost_nobody_signs_nobody():
    before = with_free(Ax="DF-II-9", Bx="DF-II-2", Cx="DF-II-5")
    orders = {"F": choosing(wishes="Ax"), "C": choosing(wishes="Bx Ax")}
    assert moves(before, **orders) == [("Bx", "C"), ("Ax", "B"), ("Cx", "A")]


def test_a_club_that_keeps_one_picks_after_those_that_keep_none():
    before = with_free(Ax="DF-II-3", Bx="DF-II-9", Fx="DF-II-8", Fy="DF-II-1")
    orders = {"F": choosing("Fx", "Bx"), "B": choosing(wishes="Fx Fy")}
    assert moves(before, **orders) == [("Fy", "B"), ("Bx", "A"), ("Ax", "F")]


def test_the_unsigned_stay_at_home_and_their_club_is_told():
    after, log = signing(
        with_free(Ax="DF-II-9", Ay="DF-II-4", Az="DF-II-3", Bx="DF-II-5"), A=choosing("Az")
    )
    assert after.club("A").names[11:] == ["Ay", "Az", "Bx"]
    assert [(e.club, e.text) for e in log.events if isinstance(e, Note)] == [
        ("A", "Ay stays, as no other club signed him."),
        ("A", "Az stays, as you kept him."),
    ]


def test_a_retired_player_is_neither_kept_nor_signed_and_earns_no_pick():
    before = with_free("Fx Ex", Ax="DF-II-9", Bx="DF-II-5", Ey="DF-II-1")
    orders = {"F": choosing(wishes="Ax"), "E": choosing("Ex", "Fx Bx")}
    assert moves(before, **orders) == [("Bx", "E"), ("Ax", "B"), ("Ey", "A")]


def test_a_move_between_divisions_is_free_and_changes_nothing_about_the_player():
    star = player("Ax", "DF-II-9", ban=2, dp=4, career_goals=7)
    after, log = signing(with_free(divisions=2, Ax=star, Lx="DF-II-5"), "LKJIHG" + WORST_FIRST)
    assert after.club("L").player("Ax") == star
    assert {c.cash for c in after.clubs} == {1000}
    assert Transfer(Route.FREE_AGENCY, "Ax", "A", "L", 0, star.details) in log.events
    entries = [e for e in log.events if isinstance(e, LedgerLine) and e.account is Account.LEVELS]
    assert [e.amount for e in entries if e.club == "L"] == [-5, 9]


def test_a_newcomer_gets_a_numeral_only_if_his_namesake_stays():
    def names(a, b):
        agents = (FreeAgent("A", a, (DF,)), FreeAgent("B", b, (DF,)))
        return signing(league(free_agents=agents))[0].club("A").names

    assert names("D1", "D2")[-1] == "D2 2"
    assert names("D1", "D1")[-1] == "D1"


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.data())
def test_every_squad_keeps_its_size_and_nobody_is_lost_or_doubled(data):
    names = st.sampled_from([c + n for c in "ABCD" for n in "wxyz"])
    levels = data.draw(st.dictionaries(names, st.integers(1, 9)))
    before = with_free(**{name: f"DF-II-{level}" for name, level in levels.items()})
    orders = {c: choosing(data.draw(names), " ".join(data.draw(st.lists(names)))) for c in "ABC"}
    after, _ = signing(before, **orders)
    assert [len(c.players) for c in after.clubs] == [len(c.players) for c in before.clubs]
    assert sorted(n for c in after.clubs for n in c.names) == sorted(
        n for c in before.clubs for n in c.names
    )


def findings(orders, agents="Ax Ay Bx", **values):
    own = club("A", squad(Ax="DF-I-7", Ay="DF-V-3"))
    values = {"settings": Settings(free_agency=True), "is_close_season": True} | values
    log = Log()
    check_choices(briefing(own, free_agents=listed(agents), **values), orders, log)
    return [(f.place.cell, f.severity, f.message) for f in log.findings]


def test_sound_choices_have_no_findings():
    assert findings(choosing("ax", "Bx")) == []


@pytest.mark.parametrize(
    ("orders", "cell", "severity", "cause"),
    [
        (choosing("G"), "G", "error", "G is not a free agent"),
        (choosing("Bx"), "Bx", "error", "not in the squad"),
        (choosing("Ay"), "Ay", "warning", "retires"),
        (choosing(wishes="Ax"), "Ax", "error", "own player"),
        (choosing(wishes="Bxx Bx"), "Bxx", "error", "(did you mean Bx?) is not a free agent of B"),
        (choosing(wishes="Zx"), "Zx", "error", "no club called Z"),
        (Orders(wishes=(Wish("", "Nobody"),)), None, "error", "Nobody is not a free agent."),
    ],
)
def test_a_faulty_choice_is_named_by_its_cell(orders, cell, severity, cause):
    [found] = findings(orders)
    assert found[:2] == (cell, severity)
    assert cause in found[2]


def test_wishes_without_a_place_to_fill_get_a_warning():
    [(_, severity, message)] = findings(choosing("Ax", "Bx"), agents="Ax Bx")
    assert (severity, "can sign none" in message) == ("warning", True)


@pytest.mark.parametrize("values", [{"settings": Settings()}, {"is_close_season": False}])
def test_choices_are_void_where_there_is_no_free_agency(values):
    messages = [message for _, _, message in findings(choosing("Ax", "Bx"), **values)]
    assert messages == ["There is no free agency in this session."] * 2


@pytest.mark.parametrize("called", ["Bx", "Renamed"])
def test_a_wish_for_a_renamed_free_agent_stands_under_either_name(called):
    before = with_free(Ax="DF-I-7", Bx="DF-I-3", Cx="DF-I-9")
    after = decide(before, Decisions(renames=(Rename("B", "Renamed", "Bx"),))).league
    briefed = replace(
        briefings(after)["A"], settings=Settings(free_agency=True), is_close_season=True
    )
    orders, log = Orders(wishes=(Wish("B", called),)), Log()
    check_choices(briefed, orders, log)
    assert log.findings == []
    assert [agent.club for agent in briefed.agents_called(called)] == ["B"]
    assert ("Renamed", "A") in moves(after, order="ABCDEF", A=orders)
