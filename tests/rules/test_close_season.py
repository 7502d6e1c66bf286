"""The close season. The tables end in the order of the alphabet, six clubs a division."""

from dataclasses import replace

import pytest

from tests.support.builders import (
    ELEVEN,
    alphabet_wins,
    club,
    errors,
    events,
    league,
    lineup,
    orders,
    player,
    squad,
    warnings,
    with_scores,
)
from united_xl.model.club import Came, Coach
from united_xl.model.decisions import Decisions, HandScore
from united_xl.model.events import LedgerLine, Match, Nmr
from united_xl.model.findings import Refusal
from united_xl.model.history import FormerScorer, Title
from united_xl.model.league import Fixture, Lot
from united_xl.model.notation import DF, FW, Slot
from united_xl.model.orders import Bid, Currency, Named, Scout
from united_xl.model.settings import Settings
from united_xl.rules.ageing import aged
from united_xl.rules.briefing import briefings
from united_xl.rules.decide import decide
from united_xl.rules.founding import complete
from united_xl.rules.session import play_session

YOUNG = {name: details.replace("-II-", "-A-") for name, details in ELEVEN.items()}


def ended(*clubs, final="DE", semis="DFEG", **values):
    """The first of each pair wins: D beats E in the final."""
    made = with_scores(league(*clubs, divisions=2, session=6, **values), alphabet_wins)
    pairs = ((3, semis[:2]), (3, semis[2:]), (4, final))
    ties = (Fixture(session, Slot.CUP, *pair, (1, 0), winner=pair[0]) for session, pair in pairs)
    return complete(replace(made, fixtures=(*made.fixtures, *ties)))


def young(name, **changes):
    values = changes.pop("values", {})
    return club(name, squad(YOUNG, **changes), **values)


def holders(outcome, title):
    return [honour.club for honour in outcome.league.history.honours if honour.title is title]


def paid(outcome, rule):
    totals = {}
    for entry in events(outcome, LedgerLine):
        if entry.rule == rule and entry.account == "Kfl":
            totals[entry.club] = totals.get(entry.club, 0) + entry.amount
    return totals


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("DF-I-10", "DF-II-8"),
        ("GK-III-7", "GK-IV-3"),
        ("MF-A-6", "MF-I-6"),
        ("MF-II-9", "MF-III-5"),
        ("FW-III-9", "FW-IV-4"),
        ("FW-IV-9", "FW-V-4"),
        ("SW-I-9", "SW-II-8"),
        ("GK/SW-II-9", "GK/SW-III-6"),
        ("GK-IV-9", "GK-V-4"),
    ],
)
def test_4_2_ageing(before, after):
    assert str(aged(player("X", before), Settings()).details) == after


@pytest.mark.parametrize("details", ["FW-II-4", "GK-IV-5", "MF-V-10", "DF-A-0", "DF-SA-2"])
def test_4_2_careers_that_end(details):
    assert aged(player("X", details), Settings()) is None


def test_4_4_a_coached_super_apprentice_becomes_a_qualified_apprentice():
    assert str(aged(player("X", "DF-SA-1", coached=1), Settings()).details) == "DF-A-1"


def test_5_3_prizes_in_every_division_and_the_cup():
    assert paid(play_session(ended(), {}), "5.3") == {
        "A": 250,
        "B": 150,
        "C": 50,
        "G": 250 + 50,
        "H": 150,
        "I": 50,
        "D": 200,
        "E": 100,
        "F": 50,
    }


def test_5_3_1_all_who_share_the_fewest_dp_get_the_fair_play_award():
    dp = dict(zip("ABCDEFGHIJKL", (4, 4, 8, 8, 8, 8, 9, 9, 9, 9, 9, 0), strict=True))
    outcome = play_session(ended(*(club(name, league_dp=n) for name, n in dp.items())), {})
    assert paid(outcome, "5.3.1") == {"A": 100, "B": 100, "L": 100}


def scorer(name, details, goals=9):
    return player(name, details, goals=goals, career_goals=goals)


def test_7_5_joint_topscorers_each_gain_a_level_before_ageing_even_above_10():
    clubs = (
        young("A", X=scorer("X", "FW-I-10")),
        young("B", X=scorer("X", "GK-II-3")),
        young("C", X=scorer("X", "FW-A-5", 8)),
        young("G", X=scorer("X", "FW-A-10", 1)),
    )
    made = play_session(ended(*clubs), {}).league
    assert [made.club(name).player("X").level for name in "ABCG"] == [9, 1, 5, 11]


@pytest.mark.parametrize(("choice", "levels"), [(None, [5, 4]), ("X", [6, 3]), ("F1", [5, 4])])
def test_7_5_of_club_mates_the_manager_chooses_or_else_the_youngest_has_it(choice, levels):
    own = young("A", X=scorer("X", "FW-I-7"), Y=scorer("Y", "FW-A-3"))
    made = play_session(ended(own), {"A": orders(topscorer=choice and Named(choice))}).league
    assert [made.club("A").player(name).level for name in "XY"] == levels


def test_4_1_the_last_coaching_comes_before_ageing_and_then_a_vp_and_a_half_is_paid():
    own = young("C", X="FW-II-4", values={"vp": 1.5, "league_dp": 4})
    after = play_session(ended(own), {"C": orders(coach=["X"])}).league.club("C")
    assert (str(after.player("X").details), after.vp, after.cash) == ("FW-III-1", 2, 1050)


def test_3_7h_dp_and_the_seasons_counters_go_but_bans_and_injuries_stay():
    x = player(
        "X", "FW-A-5", dp=14, ban=1, injured=True, coached=2, practice={DF: 5}, came=Came.DEAL
    )
    counters = {"nl_sales": 9, "discoveries": 7, "league_dp": 14, "nmrs": 2, "nmrs_in_a_row": 1}
    after = play_session(ended(young("C", X=x, values=counters)), {}).league.club("C")
    assert after.player("X") == player("X", "FW-I-5", ban=1, injured=True)
    assert [getattr(after, name) for name in counters] == [0, 0, 0, 0, 1]


@pytest.mark.parametrize(("left", "next_season"), [(0, 30), (7, 37), (25, 40)])
def test_3_8_up_to_10_gpp_are_carried_over(left, next_season):
    assert play_session(ended(club("C", gpp=left)), {}).league.club("C").gpp == next_season


def test_7_3_clubs_move_and_the_next_season_is_ready():
    made = play_session(ended(), {}).league
    assert "".join(c.name for c in made.clubs if c.division == 1) == "ABCDEG"
    assert (made.season, made.session, len(made.fixtures), len(made.lots)) == (2, 1, 60, 2)
    assert [row.club for row in made.history.standings] == list("ABCDEFGHIJKL")


@pytest.mark.parametrize(("final", "challenger"), [("DE", "D"), ("AE", "B")])
def test_6_2_the_champion_plays_the_cup_winner_or_else_the_runner_up(final, challenger):
    assert [f.clubs for f in ended(final=final).coming_fixtures] == [("A", challenger)]


def super_cup(order, **changes):
    outcome = play_session(
        ended(young("A", **changes)), {"A": orders(lineups={Slot.SUPER_CUP: order})}
    )
    return events(outcome, Match)[0].home.sheet, outcome


def test_6_2_is_played_after_ageing_with_4_home_points_and_pays_only_its_prize():
    sheet, outcome = super_cup(lineup(home={"FW": 4}), F1="FW-I-10")
    assert (sheet.strength.total, errors(outcome)) == ((6, 0, 20, 15, 22), [])
    assert holders(outcome, Title.SUPER_CUP) == ["A"]
    assert (paid(outcome, "6.2"), paid(outcome, "5.2")) == ({"A": 100}, {})
    assert outcome.league.club("A").vp == 1 + 1.5


def test_6_2_old_bans_are_neither_applied_nor_served_and_nothing_is_learned():
    sheet, outcome = super_cup(lineup(F1="DF"), F1=player("F1", "FW-A-5", ban=1, injured=True))
    assert "F1" in [on.name for on in sheet.players]
    assert outcome.league.club("A").player("F1") == player("F1", "FW-I-5", ban=1, injured=True)


def test_6_2_hardness_but_no_gpp_and_its_dp_count_next_season():
    sheet, outcome = super_cup(lineup(gpp={"FW": 2}, hardness={"MF": 10}))
    assert (sum(sheet.strength.extras.gpp), sheet.strength.hardness, errors(outcome)) == (
        0,
        10,
        ["6.2"],
    )
    assert sum(p.dp for p in outcome.league.club("A").players) > 0


def test_6_2_an_amateur_replaces_a_keeper_who_has_retired():
    sheet, outcome = super_cup(lineup(), G="GK-V-9")
    assert (sheet.players[0].amateur, sheet.players[0].level, "4.2" in errors(outcome)) == (
        True,
        0,
        True,
    )
    assert len(outcome.league.club("A").players) == 10


def test_6_2_the_orders_of_an_ordinary_session_are_void():
    given = orders(
        discover={"Kid": "FW"}, sell=["X"], scout=Scout("A", Slot.SUPER_CUP, Currency.KFL)
    )
    assert errors(play_session(ended(young("C", X="FW-I-5")), {"C": given})) == [
        "6.2",
        "5.4.1",
        "7.1",
    ]


@pytest.mark.parametrize(("final", "entrant"), [("DE", "D"), ("AE", "E"), ("BE", "E"), ("AB", "C")])
def test_6_3_european_places(final, entrant):
    outcome = play_session(ended(final=final), {})
    places = (Title.CHAMPIONS_LEAGUE, Title.UEFA_CUP, Title.CUP_WINNERS_CUP)
    assert [holders(outcome, title) for title in places] == [["A"], ["B"], [entrant]]


def test_2_2_a_club_hires_one_coach_with_its_prize_money_and_he_stays_one_season():
    lots = (Lot(1, Coach((FW,), 11, 1)), Lot(2, Coach((DF,), 12)))
    clubs = young("B", values={"cash": 0, "league_dp": 4}), club("C", coach=Coach((DF,), 11))
    made = ended(*clubs, lots=lots)
    outcome = play_session(made, {"B": orders(bids=(Bid(1, 149, "Old Fox"), Bid(2, 1, "Spare")))})
    b, c = outcome.league.club("B"), outcome.league.club("C")
    assert (briefings(made)["B"].prizes, b.cash, b.vp) == (150, 1, 2.5)
    assert (b.coach, c.coach, errors(outcome)) == (Coach((FW,), 11, 1, "Old Fox"), None, ["2.2"])


def test_7_2_a_missing_close_season_form_is_no_strike():
    outcome = play_session(ended(), {})
    assert (events(outcome, Nmr), warnings(outcome)) == ([], [])


def test_a_scorer_who_retires_is_remembered():
    made = play_session(ended(young("C", X=scorer("X", "FW-V-1", 44))), {}).league
    assert made.history.former_scorers == (FormerScorer("X", "C", 44, 1),)


def test_7_2_a_close_season_form_ends_a_run_of_nmrs():
    made = play_session(ended(club("C", nmrs_in_a_row=1)), {"C": orders()}).league
    assert made.club("C").nmrs_in_a_row == 0


def test_7_7_a_correction_may_not_pull_the_super_cup_from_under_its_score():
    made = ended()
    lost = [f for f in made.fixtures if "A" in f.clubs and f.slot.is_league][:4]
    entries = [HandScore("A", Slot.SUPER_CUP, (3, 0), "dice")] + [
        HandScore("A", f.slot, f.score[::-1], "slip", session=f.session) for f in lost
    ]
    corrected = decide(made, Decisions(hand_scores=tuple(entries[1:]))).league
    assert corrected.coming_fixtures[0].home == "B"
    with pytest.raises(Refusal):
        decide(made, Decisions(hand_scores=tuple(entries)))
