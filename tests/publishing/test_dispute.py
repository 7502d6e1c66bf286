"""What a dispute page says of a club's own orders, team and rolls."""

import re
from dataclasses import replace

import pytest

from tests.support import builders as make
from tests.support.disputes import page_for, past_of, view_for
from tests.support.publishing import at, words
from united_xl.model.correspondence.arrivals import Listed, Status
from united_xl.model.dice import Purpose
from united_xl.model.events import Happening, Incident, Match
from united_xl.model.findings import Finding, Place
from united_xl.model.notation import Position, Slot
from united_xl.model.orders import Named, Orders, Piece
from united_xl.model.settings import Settings
from united_xl.reports.dispute.gather import Since, dispute
from united_xl.reports.dispute.page import dispute_page
from united_xl.rules.founding import complete
from united_xl.rules.match import play


def page(orders=None, own=None, **values):
    league = make.league(own or make.club(), **values)
    return words(page_for(past_of(league, {"A": orders} if orders else {})))


def test_a_repair_is_told_with_the_order_its_rule_and_what_played_instead():
    squad = make.squad(D4=make.player("D4", "DF-II-5", ban=1), X="DF-II-3")
    text = page(make.orders(make.lineup(), make.lineup()), make.club(players=squad))
    first, second = text.split("Match 2: ")
    assert "GK: G DF: D1, D2, D3, D4 MF: M1, M2, M3" in first
    assert "D4 is banned for 1 more match (rule 3.7)" in first
    assert "D4 is left out and X comes in at DF" in first
    assert "DF: D1 5, D2 5, D3 5, X 3 18" in first
    assert "DF: D1 5, D2 5, D3 5, D4 5 20" in second


def test_the_sums_show_extras_and_the_test_of_rule_3_3():
    boosted = make.lineup(gpp={"GK": 2, "FW": 4}, hardness={"DF": 3})
    text = page(make.orders(boosted, boosted))
    assert "Before extras 7 0 20 15 15 GPP +2 +4 Hardness +3 As played 8 0 23 15 19" in text
    assert "GK/SW 14, DF 20, MF 15 and FW 15; limit 3 × 14 = 42." in text
    assert "With extras: GK/SW 16, DF 23, MF 15 and FW 19; limit 3 × 15 = 45." in text


def test_a_loss_out_of_position_starts_from_the_level_after_coaching():
    moved = make.lineup(D4="MF")
    text = page(make.orders(moved, moved, coach=["D4"]), make.club(vp=1))
    assert text.count("D4 is a DF of level 6, and counts 5 at MF (rule 3.6).") == 2
    assert text.count("(rule 3.6)") == 2


def test_a_player_who_learns_his_line_between_two_matches_loses_only_in_the_first():
    learner = make.player("D4", "DF-II-5", practice={Position.MF: 5})
    moved = make.lineup(D4="MF")
    text = page(make.orders(moved, moved), make.club(players=make.squad(D4=learner)))
    assert ["counts 4 at MF" in part for part in text.split("Match 2: ")] == [True, False]


def test_a_void_order_has_its_rule_and_cell():
    text = page(Orders(sales=(Named("Nobody", **at("B7")),)))
    assert re.search(r"Nobody .*\(rule [\d.]+, Orders B7\).* Void", text)
    assert "form.xlsx Counts Orders came. The record of this session does not say when." in text


@pytest.mark.parametrize(
    ("own", "values", "orders", "said"),
    [
        ({}, {}, None, "NMR. No orders that could be used"),
        ({}, {"excused": ("A",)}, None, "NMR, excused and so no strike."),
        ({}, {}, Orders(untouched=True), "The form came back unchanged"),
        ({"manager": ""}, {}, None, "The club had no manager"),
        ({"manager": "", "computer": True}, {}, Orders(), "The computer managed the club"),
    ],
)
def test_it_says_why_no_orders_of_a_manager_played(own, values, orders, said):
    assert said in page(orders, make.club(**own), **values)


def test_it_lists_what_came_from_the_club_alone():
    came = (
        Listed("A", "late.eml", "2027-01-08 20:01", Status.HELD, "It came after the deadline."),
        Listed("B", "theirs.xlsx", "", Status.COUNTS),
    )
    text = words(page_for(past_of(make.league(deadline="2027-01-08 20:00"), {}, came=came)))
    assert "Deadline: 2027-01-08 20:00 late.eml E-mail of 2027-01-08 20:01. It came after" in text
    assert "theirs.xlsx" not in text


def test_a_key_is_struck_out_and_markup_stays_text():
    league = make.league(make.club(key="open sesame 12345"))
    piece = Piece("<script>x</script> {body} OPEN-SESAME-12345")
    html = page_for(past_of(league, {"A": Orders(press=piece)}))
    assert "&lt;script&gt;x&lt;/script&gt; {body} [key]" in html


def test_the_rolls_shown_account_for_every_incident_that_they_decide():
    seen = set()
    for before, orders, outcome in make.played(6):
        past = past_of(before, orders, outcome)
        for club in before.clubs:
            for match in view_for(past, club.name).matches:

                def told(what, ours, match=match, club=club):
                    found = (m for m in match.moments if (m.club == club.name) == ours)
                    return sorted(m.incident.player for m in found if m.incident.what is what)

                def rolled(purpose, least=1, most=10_000, match=match):
                    own = (roll for roll in match.rolls if roll.purpose is purpose)
                    return sorted(roll.player for roll in own if least <= roll.value <= most)

                strength = match.sheet.strength
                red, beaten = 100 * Settings().red_percent * strength.hardness, strength.total.gk
                scores = 100 * (100 - 5 * beaten)
                pairs = {
                    "for": (told(Happening.GOAL, True), rolled(Purpose.SCORER)),
                    "against": (told(Happening.GOAL, False), rolled(Purpose.KEEPER, beaten + 1)),
                    "red": (told(Happening.RED, True), rolled(Purpose.CARD, most=red)),
                    "hurt": (told(Happening.INJURY, False), rolled(Purpose.INJURY)),
                    "spot": (
                        told(Happening.PENALTY_GOAL, False),
                        rolled(Purpose.PENALTY, 1, scores),
                    ),
                }
                assert all(incidents == rolls for incidents, rolls in pairs.values())
                seen |= {kind for kind, (incidents, _) in pairs.items() if incidents}
    assert len(seen) == 5


def test_in_the_super_cup_a_loss_starts_from_the_level_after_ageing():
    league = complete(make.with_scores(make.league(session=6), make.alphabet_wins))
    (fixture,) = league.coming_fixtures
    orders = Orders(lineups={Slot.SUPER_CUP: make.lineup(D4="MF")})
    text = words(page_for(past_of(league, {fixture.home: orders}), fixture.home))
    assert "season 1, close season" in text
    assert "Super Cup: " in text
    assert "D4 is a DF of level 1, and counts 0 at MF" in text


def test_a_score_set_by_hand_has_a_team_and_no_rolls():
    league = make.league()
    own = [replace(f, score=(3, 0)) for f in league.coming_fixtures if "A" in f.clubs]
    text = words(page_for(past_of(replace(league, hand_scores=tuple(own)), {})))
    assert text.count("no dice were rolled") == text.count("What was fielded") == 2
    assert "withheld" not in text


def test_under_changed_rules_the_events_stand_and_no_rolls_are_made_up(monkeypatch):
    ((before, orders, outcome),) = make.played(1)
    match = next(m for m in make.events(outcome, Match) if m.fixture.score[0])
    goal = next(i for i in match.home.incidents if i.what in play.GOALS)
    past = past_of(before, orders, outcome, revision=0)
    assert "Another revision of the rules played" in page_for(past, match.fixture.home)
    monkeypatch.setattr(play, "shots_by_line", lambda *given: {})
    shown = next(
        m for m in view_for(past, match.fixture.home).matches if m.slot is match.fixture.slot
    )
    text = words(page_for(past, match.fixture.home))
    assert shown.rolls == ()
    assert "The rules have changed since" in text
    assert f"{goal.minute}′ {goal.what.capitalize()}: {goal.player}" in text


@pytest.mark.parametrize(
    ("now", "is_another"),
    [
        ({"manager": "Heir", "key": "a new key"}, True),
        ({"key": "a new key"}, False),
        ({"manager": "Spelt right"}, False),
    ],
)
def test_a_successor_does_not_learn_the_last_managers_address_from_his_files(now, is_another):
    league, file = make.league(), "mail/2027-01-08 old@example.org.eml"
    past = past_of(league, {"A": Orders()}, came=(Listed("A", file, "", Status.COUNTS),))
    on_file = Finding("It has no workbook.", place=Place(f"second {file}"), club="A")
    past = replace(past, chapter=replace(past.chapter, findings=(on_file,)))
    club = league.club("A")
    text = words(dispute_page(dispute(past, club, Since(replace(club, **now))), club.key))
    assert text.count("old@example.org") == (0 if is_another else 2)
    assert ("changed hands" in text) == is_another


@pytest.mark.parametrize("what", [Happening.GOAL, Happening.YELLOW, Happening.INJURY])
def test_the_order_within_a_minute_is_no_hint_of_the_players_lines(what):
    ((_, _, outcome),) = make.played(1)
    side = make.events(outcome, Match)[0].home
    abe, zed = Incident(7, what, "Abe"), Incident(7, what, "Zed")
    for rolled in ((abe, zed), (zed, abe)):
        assert play.as_told(replace(side, incidents=rolled)).incidents == (abe, zed)
