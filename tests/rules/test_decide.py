"""The GM's powers (§7.2, §7.3, §7.6, §7.7)."""

from dataclasses import replace

import pytest

from tests.support.builders import (
    after,
    alphabet_wins,
    club,
    errors,
    events,
    league,
    lineup,
    orders,
    with_scores,
)
from united_xl.model import decisions as d
from united_xl.model.club import Coach
from united_xl.model.events import Announcement, LedgerLine, Match
from united_xl.model.findings import Place, Refusal
from united_xl.model.history import History, Honour, Title
from united_xl.model.league import Applicant, Editorial, Fixture, Lot
from united_xl.model.notation import DF, Slot, parse_details
from united_xl.model.orders import Currency, Scout
from united_xl.rules.decide import decide
from united_xl.rules.session import play_session


def decided(made=None, **entries):
    tuples = {
        k: v if k in ("market", "next_deadline", "editorial") else (v,) for k, v in entries.items()
    }
    return decide(made or league(), d.Decisions(**tuples))


def refused(made=None, **entries):
    with pytest.raises(Refusal) as refusal:
        decided(made, **entries)
    return refusal.value.findings


def test_7_7_a_rule_change_applies_from_the_coming_session_and_is_announced():
    outcome = decided(settings=d.SettingChange("income_session", 5000))
    assert "now 5000, was 100" in events(outcome, Announcement)[0].text
    assert play_session(outcome.league, {}).league.club("A").cash >= 6000


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("max_gpp", "lots", "whole number"),
        ("max_gpp", -1, "greater than or equal to 0"),
        ("vp_win", 0.3, "multiple of 0.5"),
        ("unspent_vp", "keep", "'coach' or 'forfeit'"),
        ("colour", 1, "not a setting"),
        ("team_size", 6, "no room"),
        ("movement", "1:6>2", "outside 1 divisions"),
        ("sessions_after_cup_final", 0, "before the cup"),
    ],
)
def test_a_faulty_setting_is_named_by_its_cell(key, value, words):
    change = d.SettingChange(key, value, place=Place(cell="B7"))
    (finding,) = refused(league(session=3), settings=change)
    assert (words in finding.message, finding.place.cell) == (True, "B7")


def test_all_faulty_entries_are_reported_together():
    findings = refused(
        support=d.Support("Q", 2),
        removals=d.Removal("A", "Nobody", "x"),
        club_changes=d.ClubChange("A", d.ClubValue.CASH, -1, "x"),
        excuses=d.Excuse("A", " "),
        market=d.Market((Lot(1, Coach((DF,), 11)),)),
    )
    assert len(findings) == 5


def test_7_7_an_exception_goes_in_the_ledger_with_its_reason():
    outcome = decided(
        additions=d.Addition("a", "New", parse_details("FW-I-4"), "lost form"),
        player_changes=d.PlayerChange("A", "New", d.PlayerValue.LEVEL, 6, "typo"),
        removals=d.Removal("A", "D1", "duplicate"),
        club_changes=d.ClubChange("A", d.ClubValue.CASH, 900, "fine"),
    )
    assert [(e.account, e.amount, e.reason) for e in events(outcome, LedgerLine)] == [
        ("Players", 1, "GM: added (lost form)"),
        ("Levels", 4, "GM: added (lost form)"),
        ("Levels", 2, "GM: Level set to 6 (typo)"),
        ("Players", -1, "GM: removed (duplicate)"),
        ("Levels", -5, "GM: removed (duplicate)"),
        ("Kfl", -100, "GM: Cash set to 900 (fine)"),
    ]


@pytest.mark.parametrize("what", list(d.PlayerValue))
def test_7_7_any_value_of_a_player_can_be_changed(what):
    value = {"Position": "mf/df", "Age": "iii", "Came": "deal", "Injured": True}.get(what, 3)
    made = decided(player_changes=d.PlayerChange("A", "F1", what, value, "why")).league
    assert made.club("A").player("F1") != league().club("A").player("F1")


@pytest.mark.parametrize("what", list(d.ClubValue))
def test_7_7_any_value_of_a_club_can_be_changed(what):
    change = d.ClubChange("A", what, "F1" if what == "Kicker" else 3, "why")
    assert decided(club_changes=change).league.club("A") != league().club("A")


def test_7_7_a_hand_rolled_score_is_used_once_and_can_be_withdrawn():
    made = decided(hand_scores=d.HandScore("A", Slot.SECOND, (9, 8), "real dice")).league
    outcome = play_session(made, {})
    (match,) = (match for match in events(outcome, Match) if match.by_hand)
    assert (match.fixture.score, "A" in match.fixture.clubs) == ((9, 8), True)
    assert outcome.league.hand_scores == ()
    assert decided(made, hand_scores=d.HandScore("A", Slot.SECOND, None, "oops")).league == league()


def test_7_7_a_drawn_cup_tie_set_by_hand_needs_its_winner():
    made = league(session=4)
    made = replace(made, fixtures=(*made.fixtures, Fixture(4, Slot.CUP, "A", "B")))
    assert refused(made, hand_scores=d.HandScore("A", Slot.CUP, (1, 1), "x"))[0].rule == "6.1"
    made = decided(made, hand_scores=d.HandScore("A", Slot.CUP, (1, 1), "x", "b")).league
    assert [f.winner for f in play_session(made, {}).league.fixtures if f.winner] == ["B"]


def test_7_7_correcting_a_played_score_corrects_the_bonuses():
    made = with_scores(league(session=2))
    made = made.with_clubs(replace(own, vp=2) for own in made.clubs)
    home, away = made.fixtures[0].clubs
    made = decided(
        made, hand_scores=d.HandScore(away, Slot.FIRST, (2, 0), "slip", session=1)
    ).league
    assert made.fixtures[0].score == (2, 0)
    assert [(made.club(c).cash, made.club(c).vp) for c in (home, away)] == [(1020, 2.5), (980, 1.5)]


def test_7_2_after_a_sacking_the_first_in_line_has_a_clean_record_and_a_new_key():
    waiting = (Applicant("First", "first@example.org"), Applicant("Second"))
    before = league(club(nmrs=2, nmrs_in_a_row=2, flagged=True), waiting_list=waiting)
    made = decided(before, sackings=d.Sacking("A", True)).league
    own = made.club("A")
    assert (own.manager, own.email, own.nmrs, own.flagged) == (
        "First",
        "first@example.org",
        0,
        False,
    )
    assert (own.key != before.club("A").key, made.waiting_list) == (True, waiting[1:])


def test_7_2_a_corrected_address_keeps_the_key_and_the_record():
    before = league(club(nmrs=1))
    own = decided(before, managers=d.ManagerChange("A", "M. A", "a@example.org")).league.club("A")
    assert own == replace(before.club("A"), manager="M. A", email="a@example.org")


def test_7_2_excusing_the_last_nmr_takes_the_flag_down():
    before = league(club(nmrs=2, nmrs_in_a_row=2, flagged=True))
    own = decided(before, excuses=d.Excuse("A", "in hospital", past=True)).league.club("A")
    assert (own.nmrs, own.nmrs_in_a_row, own.flagged) == (1, 1, False)


def test_7_6_a_new_name_replaces_the_old_everywhere():
    before = after(8)
    old = before.history.honours[0].club
    made = decided(before, renames=d.Rename(old, "Brand New", override=True)).league
    assert repr(made).count(repr(old)) == 1  # as its former name
    assert repr(made).count("'Brand New'") == repr(before).count(repr(old))


def test_7_6_forms_that_went_out_with_the_old_names_still_work():
    made = decided(renames=d.Rename("A", "Keeper", "G")).league
    made = decided(made, renames=d.Rename("B", "Z")).league
    given = orders(lineup(), lineup(), scout=Scout("B", Slot.FIRST, Currency.KFL))
    outcome = play_session(made, {"A": given})
    assert (errors(outcome), outcome.league.club("B")) == ([], None)


@pytest.mark.parametrize("who", ["", "F1"])
def test_7_6_a_name_with_honours_takes_a_second_confirmation(who):
    made = league(
        history=History(
            honours=(Honour(1, Title.TOPSCORER, "B", 1, "F1", 9), Honour(1, Title.CUP, "A"))
        )
    )
    assert refused(made, renames=d.Rename("A", "Z", who))[0].rule == "7.6"
    assert decided(made, renames=d.Rename("A", "Z", who, override=True)).league != made


@pytest.mark.parametrize(
    "rename", [d.Rename("A", "b"), d.Rename("A", "f2", "F1"), d.Rename("A", "")]
)
def test_7_6_a_new_name_must_be_free(rename):
    assert refused(renames=rename)[0].rule == "7.6"


def test_7_2_the_next_deadline_and_the_editorial_move_up_with_the_session():
    made = decided(next_deadline="Friday", editorial=Editorial("Hello")).league
    made = play_session(made, {}).league
    assert (made.deadline, made.next_deadline) == ("Friday", "")
    assert (made.last_editorial.text, made.editorial.text) == ("Hello", "")


def test_7_7_matches_that_would_qualify_a_player_are_not_set_by_hand():
    change = d.PlayerChange("A", "F1", d.PlayerValue.MATCHES_DF, 6, "why")
    assert "change his Position" in refused(player_changes=change)[0].message


def test_7_2_a_new_manager_gets_no_strike_for_the_session_in_which_he_comes():
    made = decided(league(waiting_list=(Applicant("New"),)), sackings=d.Sacking("A", True)).league
    first = play_session(made, {}).league
    assert (first.club("A").nmrs, play_session(first, {}).league.club("A").nmrs) == (0, 1)


def test_7_6_a_title_protects_the_name_as_soon_as_it_is_won():
    made = with_scores(league(session=6), alphabet_wins)
    assert refused(made, renames=d.Rename("A", "Z"))[0].rule == "7.6"
