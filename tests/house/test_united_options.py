"""Whole demo seasons with United's two house options, on and off."""

import html
from dataclasses import replace
from fractions import Fraction

from tests.support.builders import played
from united_xl.demo.run import send_forms
from united_xl.model.events import Happening, Match, Route, Transfer
from united_xl.model.settings import Settings
from united_xl.office import jobs
from united_xl.office.founding import found
from united_xl.rules.match.odds import match_odds
from united_xl.rules.match.play import play_match, rolls_of
from united_xl.sheets.files import open_book

SEASON = 6  # sessions, with the close season, of a league with divisions of six
BOTH = {"free_agency": True, "golden_minutes": True}


def matches(turns):
    return [(before, e) for before, _, outcome in turns for e in outcome.events if type(e) is Match]


def free_moves(outcome):
    return [e for e in outcome.events if type(e) is Transfer and e.route is Route.FREE_AGENCY]


def gap(league, match):
    """How many divisions the home club is below the other."""
    home, away = (league.club(name).division for name in match.fixture.clubs)
    return home - away


def is_cup_tie(league, match):
    return not match.fixture.slot.is_league and not league.is_close_season


def ties_between_divisions(turns):
    return [(b, m) for b, m in matches(turns) if gap(b, m) and is_cup_tie(b, m)]


def test_both_are_off_by_default_and_leave_no_trace():
    turns = played(SEASON)
    assert ties_between_divisions(turns)
    assert {side.golden for _, m in matches(turns) for side in (m.home, m.away)} == {(0, 1)}
    assert not any(o.league.free_agents or free_moves(o) for _, _, o in turns)


def test_free_agency_changes_nothing_before_the_close_season_but_to_publish_the_list():
    off, on = played(SEASON - 1), played(SEASON - 1, free_agency=True)
    assert [outcome.events for _, _, outcome in on] == [outcome.events for _, _, outcome in off]
    assert [bool(outcome.league.free_agents) for _, _, outcome in on] == [False] * 4 + [True]
    assert replace(on[-1][2].league, free_agents=(), settings=Settings()) == off[-1][2].league


def test_golden_minutes_touch_no_match_or_die_but_in_cup_ties_between_divisions():
    turns = played(SEASON)
    touched = []
    for before, match in matches(turns):
        on = replace(before, settings=Settings(golden_minutes=True))
        sides = match.fixture, match.home.sheet, match.away.sheet
        if play_match(on, *sides) != play_match(before, *sides) or rolls_of(on, match) != rolls_of(
            before, match
        ):
            touched.append((before, match))
    assert touched == ties_between_divisions(turns)


def test_the_lower_club_never_scores_in_a_golden_minute_and_the_odds_know_it():
    """At a divisor of 2 every even minute is golden, so a few ties are enough to tell."""
    golden, other = [], []
    for before, match in ties_between_divisions(played(SEASON - 1)):
        for seed in range(20):
            settings = Settings(golden_minutes=True, golden_minutes_divisor=2)
            on = replace(before, settings=settings, seed=str(seed))
            tie = play_match(on, match.fixture, match.home.sheet, match.away.sheet)
            lower, higher = (tie.home, tie.away) if gap(on, tie) > 0 else (tie.away, tie.home)
            for minutes, side in ((golden, lower), (other, higher)):
                minutes += [i.minute % 2 for i in side.incidents if i.what is Happening.GOAL]
        assert (Fraction(*lower.golden), Fraction(*higher.golden)) == (Fraction(1, 2), 0)
        wins = [match_odds(m, settings) for m in (tie, match)]
        handicapped, plain = (odds.win if lower is tie.home else odds.loss for odds in wins)
        assert handicapped <= plain + 1e-12
        assert handicapped < plain or not tie.fixture.shots[lower is tie.away] or not plain
    assert (set(golden), set(other)) == ({1}, {0, 1})


def test_two_seasons_run_with_both_on():
    turns = played(2 * SEASON, **BOTH)
    shares = {
        Fraction(*(match.home if gap(before, match) > 0 else match.away).golden)
        for before, match in ties_between_divisions(turns)
    }
    assert shares == {Fraction(1, 12)}
    for before, _, outcome in (turns[SEASON - 1], turns[-1]):
        listed = {(agent.club, agent.player) for agent in before.free_agents}
        moved = {(move.seller, move.player) for move in free_moves(outcome)}
        assert moved
        assert moved <= listed
        assert outcome.league.free_agents == ()


def test_choices_go_through_real_forms_to_the_master_and_the_zine(tmp_path):
    before, orders, outcome = played(SEASON, **BOTH)[-1]
    assert any(o.keep for o in orders.values())
    assert any(o.wishes for o in orders.values())
    folder = tmp_path / "league"
    found(folder, before)
    send_forms(folder, before, orders)
    jobs.run(folder, force=True)

    expected = [(move.player, move.seller, move.buyer) for move in free_moves(outcome)]
    [master] = folder.glob("master.xls?")
    heading, *rows = open_book(master).sheet("Transfers").rows
    transfers = [dict(zip(heading, row, strict=False)) for row in rows]
    shown = [(t["Player"], t["From"], t["To"]) for t in transfers if t.get("Kind") == "Free agency"]
    assert shown == expected
    zine = (folder / "outbox/season-02/session-01/public/zine.html").read_text(encoding="utf-8")
    section = html.unescape(zine.partition("Free agents signed")[2])
    assert expected
    assert [player for player, _, _ in expected if player not in section] == []
