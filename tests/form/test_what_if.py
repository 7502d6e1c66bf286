"""What if?: the form's exact chances, against worked cases and the engine's."""

import random
from dataclasses import replace
from functools import cache

import pytest

from tests.support import builders
from tests.support.builders import lineup, strength
from tests.support.forms import Calculated, orders_in, scripted
from united_xl.model.briefing import Appointment, Venue
from united_xl.model.events import ScoutReport
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings
from united_xl.model.team import Lines
from united_xl.reports.club.season import Calendar, ClubSeason
from united_xl.rules.briefing import briefings
from united_xl.rules.match.odds import exact_odds
from united_xl.strategy.advice import suggestions
from united_xl.workbooks.form import write_form

MATCHES = (
    Appointment(Slot.FIRST, "B", Venue.HOME),
    Appointment(Slot.SECOND, "C", Venue.AWAY),
    Appointment(Slot.CUP, "D", Venue.NEUTRAL, golden_minutes=(16, 0)),
)
BRIEFING = builders.briefing(matches=MATCHES)
OURS = "7-0-20-15-15"  # the usual eleven


def season(first="8-6-14-20-19"):
    report = ScoutReport("A", Slot.FIRST, "B*", "C", strength(first), strength("9-o-16-20-16", 2))
    return ClubSeason(Calendar(11, range(5, 11)), (), (), ((3, report),), {}, 1)


@cache
def _loaded():
    orders = Orders(lineups={match.slot: lineup() for match in MATCHES})
    return Calculated(write_form(BRIEFING, orders, season=season()))


@pytest.fixture
def form():
    return _loaded().copy()


def against(form, them, row=0):
    totals = {f"their_{line}": {row: n} for line, n in them.total._asdict().items()}
    trap = "Yes" if them.offside else None
    return form.fill(**totals, their_offside={row: trap}, their_hardness={row: them.hardness})


def chances(form, row=0):
    return [form[f"our_{result}"][row] for result in ("win", "draw", "loss")]


@pytest.mark.parametrize(
    ("ours", "theirs", "hardness", "expected"),
    [
        ("5-0-18-10-22", "10-0-17-16-7", 0, (0.445702, 0.255359, 0.298939)),
        ("5-0-18-10-22", "10-o-17-16-7", 0, (0.291986, 0.270757, 0.437258)),
        ("5-o-18-10-22", "10-0-17-16-7", 0, (0.118061, 0.143766, 0.738174)),
        ("7-5-20-15-30", "6-8-14-20-19", 0, (0.712533, 0.181448, 0.106018)),
        ("8-0-16-25-16", "8-o-16-20-16", 0, (0.965185, 0.034815, 0)),
        ("9-0-20-20-20", "9-0-20-20-20", 6, (0.287818, 0.712182, 0)),
    ],
)
def test_3_2_the_worked_cases(form, ours, theirs, hardness, expected):
    us, players = strength(ours), dict.fromkeys(builders.ELEVEN)
    places = dict(zip(("G", "D2", "D1", "M1", "F1"), ("GK", "SW", "DF", "MF", "FW"), strict=True))
    picks = {name: at for (name, at), level in zip(places.items(), us.total, strict=True) if level}
    form.fill(
        team_level=dict(zip(places, us.total, strict=True)),
        team_position={"D2": "SW"},
        team_match1=players | picks,
        match1_offside="Yes" if us.offside else None,
    )
    assert [form.one(f"our_{line}") for line in Lines._fields] == list(us.total)
    assert chances(against(form, strength(theirs, hardness))) == pytest.approx(expected, abs=1e-6)


def test_penalties_and_golden_minutes_count_as_in_the_engine(form):
    dice = random.Random(1)
    form.fill(cup_hardness={4: 6})
    for _ in range(6):
        back = [dice.choice([0, 5, 10]), dice.choice([0, "o", 7])]
        totals = "-".join(map(str, [*back, *(dice.randint(5, 40) for _ in range(3))]))
        them = strength(totals, dice.choice([0, 3, 10]))
        odds = exact_odds(strength("7-0-20-15-21", 6), them, Settings(), golden=(16 / 96, 0))
        against(form, them, row=2)
        assert chances(form, 2) == pytest.approx([odds.win, odds.draw, odds.loss], abs=1e-9)
        assert (form["our_goals"][2], form["their_goals"][2]) == pytest.approx(odds.goals)


def test_the_suggestion_counts_golden_minutes():
    level = replace(MATCHES[2], golden_minutes=(0, 0))
    handicapped, fair = (
        suggestions(replace(BRIEFING, matches=(tie,)))[Slot.CUP] for tie in (MATCHES[2], level)
    )
    assert handicapped.points < fair.points


def test_the_lower_club_is_told_of_its_golden_minutes():
    league = builders.after(1, golden_minutes=True)
    divisions = {club.name: club.division for club in league.clubs}
    found = {
        (divisions[club] - divisions[match.opponent], match.golden_minutes)
        for club, briefing in briefings(league).items()
        for match in briefing.matches
    }
    assert found == {(0, (0, 0)), (1, (8, 0)), (-1, (0, 8))}


def test_7_1_it_starts_from_a_report_and_what_is_typed_goes_first(form):
    form.fill(their_report=["B*, session 3", "C, session 3"])
    assert form["what_if_check"][:2] == [
        "OK. Against 7-7-14-20-19. The GK is a guess.",
        "OK. Against 9-0-16-20-16, offside, hardness 2.",
    ]
    odds = exact_odds(strength(OURS), strength("9-o-16-20-16", 2), Settings())
    assert chances(form, 1) == pytest.approx([odds.win, odds.draw, odds.loss])
    assert form.fill(their_gk=10, their_fw=25).one("what_if_check") == "OK. Against 10-4-14-20-25."


def test_7_1_nothing_in_the_file_tells_a_scouted_gk_from_his_sw():
    one, other = (
        write_form(BRIEFING, season=season(f"{back}-14-20-19")) for back in ("8-6", "5-9")
    )
    assert one == other


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"their_gk": 14}, "Rule 2.1: no GK is over level 12."),
        ({"their_sw": 12}, "Rule 3.4: no SW is over level 11."),
        ({"their_hardness": 11}, "Rule 3.7: hardness is 10 at most."),
        ({"their_gk": -1}, "Void: type whole numbers"),
        ({"their_df": "strong"}, "Void: type whole numbers"),
        ({"their_report": "B?, session 3"}, "Void: choose a report"),
    ],
)
def test_the_impossible_is_refused_and_the_orders_stay_ready(form, typed, said):
    banner = form.one("form_banner")
    form.fill(**typed)
    assert form.one("what_if_check").startswith(said)
    assert (chances(form), form.one("our_shots")) == ([None] * 3, None)
    assert (form.one("form_banner"), form.errors()) == (banner, [])


def test_using_it_is_no_touch_and_no_remark():
    briefing = replace(BRIEFING, club=replace(BRIEFING.club, last_lineup={"G": "GK"}))
    typed = {"their_report": "C, session 3", "their_gk": 14, "their_offside": "No"}
    orders = orders_in(scripted(write_form(briefing, season=season()), **typed), briefing)
    assert (orders.untouched, orders.remarks, orders.unreadable) == (True, (), ())
