"""What the form tells a manager as he types. The figures are the rulebook's, or worked by hand."""

from dataclasses import replace
from functools import cache

import pytest

from tests.support import builders
from tests.support.builders import club, lineup, player, squad, strength
from tests.support.forms import Calculated
from united_xl.model.briefing import Appointment, Venue
from united_xl.model.league import Lot
from united_xl.model.notation import MF, Slot, parse_details
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings
from united_xl.rules.match.odds import exact_odds
from united_xl.workbooks.form import blank_form, write_form

PLAYERS = squad(
    Ban=player("Ban", "DF-I-7", ban=1),
    Kid=player("Kid", "MF-A-0", practice={MF: 3}),
    Late=player("Late", "FW-III-6", practice={MF: 5}, dp=4),
    Two="GK/SW-I-8",
)
BRIEFING = builders.briefing(
    club(players=PLAYERS, vp=1.5, cash=500),
    lots=tuple(Lot(n, parse_details("DF-I-5")) for n in (1, 2)),
)
ORDERS = Orders(lineups={Slot.FIRST: lineup(home={"MF": 7}), Slot.SECOND: lineup()})


@cache
def _loaded():
    return Calculated(write_form(BRIEFING, ORDERS))


@pytest.fixture
def form():
    return _loaded().copy()


def test_the_banner_goes_from_doubtful_to_ready_to_not_ready(form):
    assert form.one("form_banner") == "Ready to send, but mind: 1 VP unspent."
    assert form.fill(team_coach={"D1": "x"}).one("form_banner") == "Ready to send."
    assert (form.one("left_vp"), form.one("fault_count")) == (0.5, 0)
    form.fill(team_match2={"G": None}, team_coach={"D2": "Yes"})
    assert form.one("form_banner") == "Not ready to send. Mend what is red in Coaching, Match 2."


def test_3_3_the_verdict_names_the_rule_the_lines_and_the_remedy(form):
    form.fill(team_match1={"F3": "DF", "M3": "DF"}, match1_home=[None, None, 0, 0])
    assert form.one("match1_verdict").startswith("OK")  # 14-28-10-10
    form.fill(match1_home={2: 3})
    assert form.one("match1_verdict") == (
        "Rule 3.3: with extras, DF (31) is over 3 times MF (10). Take points off DF."
    )
    assert form["match1_flags"] == [None, None, "total ", "total ", "total "]


def test_3_6_and_4_3_levels_are_those_of_each_match(form):
    picks = {"Kid": "MF", "Late": "MF", "M1": "SW"}
    form.fill(team_match1=picks, team_match2=picks, team_coach={"M1": "x"})
    levels = [[form[f"team_match{n}_level"][form.row(name)] for name in picks] for n in (1, 2)]
    assert levels == [[0, 5, 2], [2, 6, 2]]


def test_3_7_a_ban_of_one_match_ends_within_the_session(form):
    form.fill(team_match1={"Ban": "DF", "D1": None}, team_match2={"Ban": "DF", "D1": None})
    assert form.one("match1_verdict").startswith("Rule 3.7: Ban is banned. Pick someone else.")
    assert form.one("match2_verdict").startswith("OK")
    assert form["team_flags"][form.row("Ban")] == "team_match1 "


def test_3_7_the_risks_of_hardness_are_shown(form):
    assert form.fill(match2_hardness={3: 6}).one("match2_risk") == (
        "Risk: 24% yellow, 6% red each; 0.6 penalties."
    )


def test_5_4_1_the_price_follows_coaching_and_the_sale_adds_to_the_cash(form):
    prices = dict(zip(form["team_player"], form["team_outlook"], strict=True))
    assert (prices["Two"], prices["Late"]) == (1600, 232)
    form.fill(team_coach={"Late": "x"}, team_sell={"Late": "x"})
    assert form.one("left_cash") == 500 + 272


@pytest.mark.parametrize(
    ("values", "name", "words"),
    [
        ({"team_match1": {"G": "G?"}}, "match1_verdict", "Rule 2.3: G has no position"),
        ({"team_match1": {"G": "*"}}, "match1_verdict", "Rule 2.3: G has no position"),
        ({"team_cup": {"G": "keeper"}}, "cup_verdict", "Rule 2.3: G has no position"),
        ({"match1_gpp": {2: 1.5}}, "match1_verdict", "Rule 3.8: GPP must be whole"),
        ({"match1_hardness": {2: -2}}, "match1_verdict", "Rule 3.7: hardness must be whole"),
        ({"match1_home": {4: "two"}}, "match1_verdict", "Rule 3.9: home points must be whole"),
        ({"match1_offside": "maybe"}, "match1_verdict", "Rule 3.5: Offside cannot be read"),
        ({"team_coach": "hard"}, "team_notes", "Rule 4.1: Coach takes"),
        ({"team_sell": "?"}, "team_notes", "Rule 5.4.1: Sell takes"),
        ({"team_penalties": 2}, "team_notes", "Rule 3.10: Penalties takes"),
        ({"bid_lot": 1, "bid_amount": 300.5, "bid_name": "X"}, "bid_check", "whole number"),
        ({"scout_club": "B", "scout_match": 3, "scout_pay": "VP"}, "scout_check", "choose match"),
        ({"deal_price": 5}, "deal_check", "name the other club"),
    ],
)
def test_a_cell_that_cannot_be_read_is_a_fault(form, values, name, words):
    form.fill(**values)
    assert words in form.one(name)
    assert form.one("form_banner").startswith("Not ready")
    assert form.errors() == []


def test_the_spellings_that_the_reader_takes_are_fine_by_the_form(form):
    before = form.fill(team_coach={"D1": "Yes"}, match1_offside="Yes", match2_gpp={2: 3}).shown()
    form.fill(
        team_match1={"G": " gk\u00a0", "Ban": "-"},
        team_coach={"G": "no", "D1": "TRUE", "D2": 0},
        match1_offside="*OFFSIDE*",
        match2_gpp={2: "3", 3: "-"},
    )
    assert form.shown() == before


def test_the_list_for_the_macros_leads_to_the_cell_at_fault(form):
    form.fill(team_sell={"D1": "x"}, match2_gpp={1: 2})
    faults = zip(form["fault_text"], form["fault_input"], form["fault_index"], strict=True)
    assert [(text[:19], name, index) for text, name, index in faults if text] == [
        ("Match 1. Rule 5.4.1", "team_match1", form.row("D1") + 1),
        ("Match 2. Rule 5.4.1", "team_match2", form.row("D1") + 1),
        ("Match 2. Rule 3.8: ", "match2_gpp", 2),
    ]


def test_4_2_the_close_season_form_shows_each_player_after_ageing():
    players = squad(G="GK-III-7", D1="DF-I-10", F1="FW-II-4", F2="FW-II-4", M1="MF-V-9")
    briefing = replace(
        builders.briefing(club(players=players, vp=1.5, support_vp=2), session=12),
        is_close_season=True,
        matches=(Appointment(Slot.SUPER_CUP, "B", Venue.NEUTRAL),),
        topscorers=("D1", "D2"),
    )
    form = Calculated(write_form(briefing)).fill(team_coach={"F2": 3}, topscorer_choice="D2")
    after = dict(zip(form["team_player"], form["team_outlook"], strict=True))
    assert [after[name] for name in ("G", "D1", "D2", "F1", "F2", "M1")] == [
        *("GK-IV-3", "DF-II-8", "DF-III-2", "retires", "FW-III-3", "retires")
    ]


def test_an_early_close_season_is_not_blamed_on_the_transfer_stop():
    """With 6 clubs it is session 6, before either stop."""
    briefing = replace(builders.briefing(club(cash=500), session=6), is_close_season=True)
    form = Calculated(write_form(briefing))
    assert form.stored()["market_purse"] == ["You have 500 Kfl, prizes included."]
    assert form["market_purse"] == form.stored()["market_purse"]
    form.fill(team_sell={"D1": "x"}, deal_club="B")
    assert form["team_notes"][form.row("D1")] == "Rule 5.4.1: no NL sales in the close season."
    assert form.one("deal_check") == "Rule 5.4.2: no deals in the close season."


def test_the_template_says_when_it_takes_a_player_for_an_apprentice(form):
    template = Calculated(blank_form()).fill(team_player="Old", team_position="DF")
    assert template.one("team_notes") == "OK, but with no age and level he is a new apprentice."
    assert template.fill(team_age="II", team_level=6).one("team_notes") is None
    spare = len(PLAYERS)
    form.fill(team_player={spare: "New"}, team_position={spare: "DF"})
    assert form["team_notes"][spare] is None


@pytest.mark.parametrize("offside", [False, True])
@pytest.mark.parametrize("theirs", ["10-0-17-16-7", "10-o-9-10-7", "6-8-14-31-29", "0-o-1-1-40"])
def test_what_if_gives_the_exact_shots_and_expected_goals(form, theirs, offside):
    assert form["our_shots"] == [None, None, None]
    them = strength(theirs, hardness=3)
    names = (f"their_{line}" for line in them.total._fields)
    form.fill(
        **dict(zip(names, them.total, strict=True)),
        their_offside="x" if them.offside else None,
        their_hardness=3,
        match1_offside="x" if offside else None,
        match1_hardness={4: 6},
    )
    odds = exact_odds(strength(f"7-{'o' if offside else 0}-20-22-21", 6), them, Settings())
    assert (form.one("our_shots"), form.one("their_shots")) == odds.shots
    assert (form.one("our_goals"), form.one("their_goals")) == pytest.approx(odds.goals)
