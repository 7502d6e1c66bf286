"""Computer managers: what they order, and what they can and cannot know."""

from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from tests.support import builders as b
from tests.support.invariants import check_outcomes, check_session
from tests.support.seasons import season
from united_xl.model.events import Match, ScoutReport
from united_xl.model.league import FreeAgent, Lot
from united_xl.model.notation import Slot, parse_details
from united_xl.model.orders import Named
from united_xl.model.settings import Settings
from united_xl.rules.briefing import briefings
from united_xl.rules.judge import judge
from united_xl.rules.match.odds import exact_odds
from united_xl.strategy.manager.notebook import Notebook, notebook
from united_xl.strategy.manager.orders import computer_orders, manage

NOTEBOOK = Notebook(11, (), {}, "secret")


@cache
def two_seasons():
    league = b.after(0, divisions=1, free_agency=True)
    clubs = [club.name for club in league.clubs]
    first = list(season(league, clubs))
    return first + list(season(first[-1][2].league, clubs))


def errors(findings):
    return [finding for finding in findings if finding.is_error]


def test_the_engine_takes_every_order_as_it_is_given():
    for before, orders, outcome in two_seasons():
        check_session(before, outcome)
        check_outcomes(orders, outcome)
        assert errors(outcome.findings) == []


def test_they_use_every_kind_of_order_but_deals():
    given = {
        key.kind for _, orders, _ in two_seasons() for own in orders.values() for key in own.by_id()
    }
    wanted = {"discovery", "coaching", "sale", "scout", "kicker", "match 1", "match 2", "cup"}
    assert given >= wanted | {"super cup", "bid", "keep"}
    assert "deal" not in given


def test_no_gpp_are_lost_and_no_apprentice_is_left_unqualified():
    for league, _, _ in two_seasons():
        if league.is_close_season:
            assert max(club.gpp for club in league.clubs) <= 10
            assert not [p for club in league.clubs for p in club.players if p.is_unqualified]


@pytest.mark.parametrize(
    "settings",
    [
        {"team_size": 7, "squad_minimum": 7, "squad_maximum": 11, "balance_lines": "outfield"},
        {"max_discoveries": 0, "max_gpp": 0, "max_hardness": 0, "scout_kfl": 0, "max_level": 5},
        {"coaching_per_session": 3, "vp_session": 9, "points_win": 3, "last_nl_session": 1},
    ],
)
def test_they_follow_the_leagues_settings(settings):
    league = b.after(0, divisions=1, **settings)
    for _, _, outcome in season(league, [club.name for club in league.clubs[:2]]):
        assert errors(outcome.findings) == []


@pytest.mark.parametrize(
    "players",
    [
        (),
        b.squad(G=None),
        b.squad(G="GK-I-1", **{f"X{n}": "MF-I-10" for n in range(19)}),
        [b.player(f"P{n}", "FW-I-9", ban=3) for n in range(11)],
    ],
    ids=["nobody", "no keeper", "full, with a weak keeper", "all banned"],
)
def test_a_squad_in_trouble_gets_orders_that_stand(players):
    briefing = b.briefing(b.club(players=players, vp=2), lots=(Lot(1, parse_details("GK-I-9")),))
    assert errors(judge(briefing, manage(briefing, NOTEBOOK)).findings) == []


def test_vp_go_to_the_young_and_not_to_one_who_retires():
    own = b.club(players=b.squad(Old="FW-V-9", Young="MF-A-4", G="GK-I-10"), vp=1)
    assert [c.player for c in manage(b.briefing(own), NOTEBOOK).coaching] == ["Young"]


def test_a_reserve_whom_ageing_will_retire_is_sold_before_the_nl_closes():
    young = {name: details.replace("-II-5", "-I-7") for name, details in b.ELEVEN.items()}
    own = b.club(players=b.squad(young, Old="FW-IV-4", Reserve="MF-I-6"))
    sold = {n: manage(b.briefing(own, session=n), NOTEBOOK).sales for n in (1, 7, 8)}
    assert sold[7] == (Named("Old"),)
    assert sold[1] == sold[8] == ()


def test_the_better_lot_gets_the_higher_bid_and_a_useless_one_none():
    lots = [Lot(n, parse_details(x)) for n, x in enumerate(("FW-II-6", "FW-I-10", "FW-V-1"), 1)]
    bids = {bid.lot: bid.amount for bid in manage(b.briefing(lots=tuple(lots)), NOTEBOOK).bids}
    assert 0 < bids[1] < bids[2] <= 1000
    assert 3 not in bids


def test_in_the_close_season_the_young_get_the_topscorers_level_and_are_kept():
    own = b.club(players=b.squad(Old="FW-V-9", Young="FW-I-8"))
    briefing = b.briefing(
        own,
        session=12,
        matches=(),
        settings=Settings(free_agency=True),
        is_close_season=True,
        topscorers=("Old", "Young"),
        free_agents=tuple(FreeAgent("A", name, ("FW",)) for name in ("Old", "Young")),
    )
    orders = manage(briefing, NOTEBOOK)
    assert orders.topscorer == orders.keep == Named("Young")


def report(club, totals):
    return ScoutReport(club, Slot.FIRST, "B", "C", b.strength(totals), b.strength(totals))


def first_team(reports, secret):
    """A's team at home against B."""
    own = replace(notebook(b.league(), "A", reports), secret=secret)
    briefing = b.briefing(b.club(gpp=0, discoveries=7))
    return judge(briefing, manage(briefing, own)).verdicts[Slot.FIRST].strength


@pytest.mark.parametrize("totals", ["7-0-11-11-30", "7-0-11-30-11", "7-0-30-11-11"])
def test_he_does_better_against_a_team_that_his_scout_has_seen(totals):
    def points(reports):
        teams = (first_team(reports, str(n)) for n in range(8))
        odds = [exact_odds(team, b.strength(totals), Settings()) for team in teams]
        return fmean(2 * each.win + each.draw for each in odds)

    assert points([report("A", totals)]) > points([])


def test_line_ups_vary_with_a_secret_that_no_other_manager_has():
    teams = Counter(first_team([], str(n)).total for n in range(20))
    assert len(teams) >= 5
    assert max(teams.values()) <= 10


def test_his_secret_is_his_own_and_hides_the_seed():
    league = b.league(seed="tell-tale")
    own = notebook(league, "A", [])
    assert "tell-tale" not in repr((own, briefings(league)["A"]))
    assert own.secret != notebook(league, "B", []).secret
    assert own.secret != notebook(replace(league, seed="other"), "A", []).secret


def test_he_reads_no_other_clubs_scout_and_no_more_than_a_report_shows():
    league = b.league()
    assert notebook(league, "A", [report("D", "7-5-11-11-30")]) == notebook(league, "A", [])
    seen = [
        notebook(league, "A", [report("A", f"{back}-11-11-30")]) for back in ("7-5", "9-3", "9-4")
    ]
    assert seen[0] == seen[1] != seen[2]


def with_other_secrets(club):
    players = (
        replace(player, level=1 + (player.level + 3) % 10, age=type(player.age)("II"), coached=2)
        for player in club.players
    )
    secrets = {"cash": 98_765, "vp": 7.5, "gpp": 3, "key": "OTHER", "email": "x@example.org"}
    return replace(club, players=tuple(players), last_lineup={}, last_offside=True, **secrets)


def test_other_clubs_secrets_change_none_of_his_orders_and_his_own_do():
    reports = []
    for league, orders, outcome in two_seasons()[:6]:
        own, *others = league.clubs
        shots = tuple(replace(f, shots=f.shots and (99, 99)) for f in league.fixtures)
        changed = replace(league.with_clubs(map(with_other_secrets, others)), fixtures=shots)
        spied = [
            ScoutReport(
                others[0].name,
                Slot.FIRST,
                *m.fixture.clubs,
                m.home.sheet.strength,
                m.away.sheet.strength,
            )
            for m in outcome.events
            if isinstance(m, Match)
        ]
        assert computer_orders(changed, [own.name], reports + spied) == {own.name: orders[own.name]}
        planted = league.with_clubs([with_other_secrets(own)])
        assert computer_orders(planted, [own.name], reports) != {own.name: orders[own.name]}
        reports += (event for event in outcome.events if isinstance(event, ScoutReport))
