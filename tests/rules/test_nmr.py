"""What plays when a manager orders nothing (§7.2)."""

from dataclasses import replace

import pytest

from tests.support.builders import club, events, league, lineup, orders, player, squad, with_scores
from united_xl.model.decisions import Decisions, ManagerChange, Rename, Sacking
from united_xl.model.events import Match, Nmr
from united_xl.model.league import Applicant
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.rules.briefing import briefings
from united_xl.rules.decide import decide
from united_xl.rules.session import play_session

WITH_STAR = lineup(F3=None, Star="FW")
WEAK = lineup(F3=None, Sub="FW", offside=True)


def start(ban=0, **values):
    players = squad(F3=None, Star=player("Star", "FW-I-10", ban=ban), Sub="FW-I-1")
    return league(club("A", players, **values), waiting_list=(Applicant("Next"),))


def ordered(made, order):
    return play_session(made, {"A": orders(order, order)}).league


def sheets(outcome):
    matches = (match for match in events(outcome, Match) if match.fixture.slot.is_league)
    sides = (side for match in matches for side in (match.home, match.away))
    return [side.sheet for side in sides if side.sheet.club == "A"]


def forwards(outcome):
    """The third forward of each match."""
    third = ({on.name for on in sheet.players if on.position == "FW"} for sheet in sheets(outcome))
    return [", ".join(names - {"F1", "F2"}) for names in third]


def test_7_2_a_banned_player_returns_when_the_nmrs_outlast_his_ban():
    made = ordered(start(ban=3), WITH_STAR)
    second = play_session(made, {})
    assert forwards(second) == ["Sub", "Star"]
    assert forwards(play_session(second.league, {})) == ["Star", "Star"]


def test_7_2_the_next_form_shows_the_line_up_as_ordered():
    shown = briefings(ordered(start(ban=2), WITH_STAR))["A"].standing_orders
    assert set(shown.lineups[Slot.FIRST].picks) == set(WITH_STAR.picks)


def test_7_2_a_blank_match_repeats_the_order_and_not_its_repair():
    outcome = play_session(ordered(start(ban=3), WITH_STAR), {"A": orders()})
    assert forwards(outcome) == ["Sub", "Star"]


def test_7_2_a_weak_line_up_that_was_ordered_is_repeated():
    outcome = play_session(ordered(start(), WEAK), {})
    assert (forwards(outcome), sheets(outcome)[0].strength.offside) == (["Sub", "Sub"], True)


@pytest.mark.parametrize("manager", ["", "Ann"])
def test_7_2_with_nothing_ordered_the_best_line_up_is_found_afresh(manager):
    first = play_session(start(ban=2, manager=manager), {})
    assert forwards(first) + forwards(play_session(first.league, {})) == ["Sub"] * 2 + ["Star"] * 2


def test_7_2_a_club_without_a_manager_repeats_no_line_up():
    outcome = play_session(ordered(start(manager=""), WEAK), {})
    assert (forwards(outcome), sheets(outcome)[0].strength.offside) == (["Star", "Star"], False)


@pytest.mark.parametrize(
    "change",
    [
        Decisions(sackings=(Sacking("A", True),)),
        Decisions(managers=(ManagerChange("A", "New", "", takeover=True),)),
    ],
)
def test_7_2_a_new_manager_inherits_no_line_up(change):
    made = decide(ordered(start(), WEAK), change).league
    assert forwards(play_session(made, {})) == ["Star", "Star"]


def test_7_2_a_renamed_player_keeps_his_place():
    rename = Rename(club="A", player="Sub", new_name="Reserve")
    made = decide(ordered(start(), WEAK), Decisions(renames=(rename,))).league
    assert forwards(play_session(made, {})) == ["Reserve", "Reserve"]


def test_7_2_a_sold_player_leaves_the_line_up_and_his_namesake_gets_no_place():
    made = play_session(ordered(start(), WEAK), {"A": orders(sell=["Sub"])}).league
    made = play_session(made, {"A": orders(discover={"Sub": "FW"})}).league
    assert forwards(play_session(made, {})) == ["Star", "Star"]


def test_7_2_the_ordered_line_up_outlives_the_close_season():
    made = ordered(start(ban=2), WITH_STAR)
    made = play_session(with_scores(replace(made, session=6)), {}).league
    assert (made.season, made.club("A").last_lineup["Star"]) == (2, "FW")


def test_7_2_an_untouched_form_plays_as_an_nmr_would_with_no_strike():
    made = ordered(start(vp=2.0), WEAK)
    made = made.with_clubs([replace(made.club("A"), nmrs=1, nmrs_in_a_row=1)])
    made = replace(made, settings=made.settings.changed({"unspent_vp": "forfeit"}))
    untouched = play_session(made, {"A": orders(WEAK, WEAK, untouched=True)})
    silent = play_session(made, {})
    assert events(untouched, Match) == events(silent, Match)
    assert sorted(sum(sheet.strength.extras.home) for sheet in sheets(untouched)) == [0, 7]
    unstruck = replace(silent.league.club("A"), nmrs=1, nmrs_in_a_row=0, flagged=False)
    assert untouched.league.club("A") == unstruck
    assert "A" not in [nmr.club for nmr in events(untouched, Nmr)]
    (told,) = (finding for finding in untouched.findings if finding.club == "A")
    assert "just as it was sent out" in told.message
    assert told.action.endswith("It is no strike.")


def test_7_2_an_untouched_close_season_form_ends_a_run_of_nmrs():
    made = with_scores(league(club(nmrs_in_a_row=1), session=6))
    assert play_session(made, {"A": Orders(untouched=True)}).league.club("A").nmrs_in_a_row == 0
