"""A session as a whole: its order (§3.1), income (§5.1), scouts (§7.1) and NMRs (§7.2)."""

from dataclasses import replace

import pytest

from tests.support.builders import (
    club,
    errors,
    events,
    league,
    lineup,
    orders,
    played,
    player,
    squad,
)
from united_xl.model.club import Coach
from united_xl.model.dice import Dice
from united_xl.model.events import Match, Nmr, ScoutReport
from united_xl.model.league import Lot
from united_xl.model.notation import DF, Position, Slot, parse_details
from united_xl.model.orders import Bid, Currency, DealLine, Direction, Scout
from united_xl.rules.session import play_session


def sheets(outcome, name="A"):
    sides = (side for match in events(outcome, Match) for side in (match.home, match.away))
    return [side.sheet for side in sides if side.sheet.club == name]


def places(sheet):
    return {on.name: on.position for on in sheet.players}


def scored(made, name, *scores):
    """The league with that club's coming matches fixed: its own goals first."""
    own = [fixture for fixture in made.coming_fixtures if name in fixture.clubs]
    fixed = (
        replace(f, score=s if f.home == name else s[::-1]) for f, s in zip(own, scores, strict=True)
    )
    return replace(made, hand_scores=tuple(fixed))


def test_3_1_an_apprentice_plays_at_once_and_makes_room_for_a_sale_after_coaching():
    team = lineup(F3=None, Kid="FW")
    given = orders(team, team, discover={"Kid": "FW"}, coach=["F3"], sell=["F3"])
    outcome = play_session(scored(league(club(vp=1)), "A", (0, 1), (0, 1)), {"A": given})
    assert errors(outcome) == []
    assert outcome.league.club("A").cash == 1000 + 6 * 60 + 100
    assert outcome.league.club("A").player("Kid").practice == {"FW": 2}


def test_3_1_a_player_sold_to_the_nl_does_not_play_but_one_in_a_deal_does():
    x = player("X", "FW-II-7")
    terms = "X", x.details, 0, 0, 100
    team = lineup(F3=None, X="FW")
    given = {
        "A": orders(team, team, deals=(DealLine("C", Direction.SELL, *terms),)),
        "B": orders(team, team, sell=["X"]),
        "C": orders(deals=(DealLine("A", Direction.BUY, *terms),)),
    }
    outcome = play_session(league(club("A", squad(X=x)), club("B", squad(X=x))), given)
    assert ["X" in places(sheets(outcome, name)[1]) for name in "ABC"] == [True, False, False]
    assert outcome.league.club("C").player("X")


@pytest.mark.parametrize(("amount", "bought"), [(320, True), (321, False)])
def test_5_1_a_sale_pays_for_a_scout_and_a_bid_but_the_sessions_income_does_not(amount, bought):
    made = league(club("A", squad(X="FW-II-7"), cash=0), lots=(Lot(1, parse_details("FW-I-5")),))
    given = orders(
        sell=["X"], scout=Scout("B", Slot.FIRST, Currency.KFL), bids=(Bid(1, amount, "New"),)
    )
    assert bool(play_session(made, {"A": given}).league.club("A").player("New")) is bought


@pytest.mark.parametrize(
    ("scores", "kfl", "vp"),
    [(((1, 0), (3, 2)), 180, 3.5), (((1, 1), (2, 0)), 160, 3), (((0, 1), (0, 2)), 100, 1.5)],
)
def test_5_1_and_4_1_income_is_100_kfl_and_a_vp_and_a_half_with_bonuses(scores, kfl, vp):
    own = play_session(scored(league(club(cash=0)), "A", *scores), {}).league.club("A")
    assert (own.cash, own.vp) == (kfl, vp)


def test_2_2_a_coach_brings_his_extra_vp_each_session():
    made = scored(league(club(coach=Coach((DF,), 11, 0.5))), "A", (0, 1), (0, 1))
    assert play_session(made, {}).league.club("A").vp == 2


@pytest.mark.parametrize(
    ("pay", "cash", "vp"), [(Currency.KFL, 1000, 1.5), (Currency.VP, 1100, 1.5)]
)
def test_7_1_a_scout_costs_1_vp_or_100_kfl_and_sees_totals_extras_and_offside(pay, cash, vp):
    made = scored(league(club(vp=float(pay is Currency.VP))), "A", (0, 1), (0, 1))
    given = {
        "A": orders(scout=Scout("b", Slot.SECOND, pay)),
        "B": orders(lineup(), lineup(offside=True, gpp={"FW": 2}, hardness={"MF": 2})),
    }
    outcome = play_session(made, given)
    (report,) = events(outcome, ScoutReport)
    seen = report.home_strength if report.home == "B" else report.away_strength
    assert (report.club, report.slot, seen.offside) == ("A", Slot.SECOND, True)
    assert (seen.bare, seen.total) == ((7, 0, 20, 15, 15), (7, 0, 20, 17, 17))
    assert (outcome.league.club("A").cash, outcome.league.club("A").vp) == (cash, vp)


@pytest.mark.parametrize(
    "scout",
    [
        Scout("B", Slot.CUP, Currency.KFL),
        Scout("Q", Slot.FIRST, Currency.KFL),
        Scout("B", Slot.FIRST, Currency.VP),
    ],
)
def test_7_1_a_scout_needs_a_match_of_this_session_and_his_fee(scout):
    outcome = play_session(league(), {"A": orders(scout=scout)})
    assert (errors(outcome), events(outcome, ScoutReport)) == (["7.1"], [])


def test_7_2_an_nmr_plays_the_last_line_up_repaired_with_home_points_and_nothing_else():
    last = {pick.player: pick.position for pick in lineup(D4="MF").picks}
    players = squad(F3=player("F3", "FW-II-5", ban=1), X="FW-II-1")
    outcome = play_session(league(club("A", players, last_lineup=last, last_offside=True)), {})
    first, second = sheets(outcome)
    assert places(second) == last
    assert places(first) == {name: at for name, at in last.items() if name != "F3"} | {"X": "FW"}
    assert sorted(sum(sheet.strength.extras.home) for sheet in (first, second)) == [0, 7]
    assert (first.strength.hardness, outcome.league.club("A").gpp, first.strength.offside) == (
        0,
        30,
        True,
    )


def test_7_2_with_no_last_line_up_the_best_legal_one_plays():
    outcome = play_session(league(club("A", squad(X="SW-I-8", Y="FW-I-1", Z="GK-I-2"))), {})
    team = places(sheets(outcome)[0])
    assert (team["X"], team["G"], "Y" in team, len(team)) == (Position.SW, Position.GK, False, 11)


def test_7_2_a_blank_match_takes_the_forms_previous_line_up_and_is_no_nmr():
    outcome = play_session(
        league(), {"A": orders(lineup(D4="FW", gpp={"FW": 2}, hardness={"MF": 1}))}
    )
    first, second = sheets(outcome)
    assert places(second) == places(first)
    assert (sum(second.strength.extras.gpp), second.strength.hardness) == (0, 0)
    assert "A" not in [nmr.club for nmr in events(outcome, Nmr)]


@pytest.mark.parametrize(
    ("sent", "flagged"),
    [("n", False), ("nn", True), ("nyn", False), ("nynyn", True), ("nny", True)],
)
def test_7_2_two_nmrs_in_a_row_or_three_in_a_season_flag_the_manager(sent, flagged):
    made = league()
    for letter in sent:
        made = play_session(made, {"A": orders()} if letter == "y" else {}).league
    assert made.club("A").flagged is flagged


def test_7_2_a_club_without_a_manager_and_an_excused_one_get_no_strike():
    made = play_session(league(club(manager=""), excused=("B",)), {}).league
    assert ([made.club(name).nmrs for name in "ABC"], made.excused) == ([0, 0, 1], ())


def test_1_the_same_seed_and_orders_give_the_same_session():
    ((before, given, outcome),) = played(1)
    assert play_session(before, dict(reversed(given.items()))) == outcome
    assert events(play_session(replace(before, seed="2"), given), Match) != events(outcome, Match)


def test_the_order_of_clubs_players_and_picks_changes_no_match():
    before, given, outcome = played(3)[-1]
    clubs = tuple(
        replace(c, players=c.players[::-1], last_lineup=dict(reversed(c.last_lineup.items())))
        for c in before.clubs[::-1]
    )
    given = {
        name: replace(
            own, lineups={s: replace(x, picks=x.picks[::-1]) for s, x in own.lineups.items()}
        )
        for name, own in given.items()
    }
    assert events(play_session(replace(before, clubs=clubs), given), Match) == events(
        outcome, Match
    )


def test_correcting_one_clubs_line_up_changes_only_its_matches():
    ((before, given, outcome),) = played(1)
    name = list(given)[-1]
    corrected = play_session(before, given | {name: replace(given[name], lineups={})})
    pairs = zip(events(outcome, Match), events(corrected, Match), strict=True)
    changed = [one.fixture for one, other in pairs if one != other]
    assert changed
    assert all(name in fixture.clubs for fixture in changed)


def test_the_dice_of_a_seed_never_change():
    """Stored leagues are verified against these. They follow from SHA-256 and Random.random."""
    dice = Dice("1", "match", 1, 1, Slot.FIRST, "A", "B")
    assert [dice.roll(14) for _ in range(6)] == [13, 6, 10, 4, 9, 14]
