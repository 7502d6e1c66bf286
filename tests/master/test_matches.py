"""The Line-ups and Events tabs."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.support import builders as make
from tests.support.master import Tabs, decided
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.decisions import Decisions, HandScore, Rename
from united_xl.model.events import Happening, Incident, Match, Nmr, Side
from united_xl.model.findings import Finding, Severity, Topic
from united_xl.model.league import Fixture
from united_xl.model.notation import Position, Slot
from united_xl.model.orders import OrderId, OrderKind
from united_xl.model.outcomes import OrderOutcome, Result
from united_xl.model.team import Extras, Fielded, Lines, Strength, TeamSheet
from united_xl.workbooks.master.view import MasterView

PLAYERS = "Ash GK 5, Bo DF 6, Cy DF 4, Di MF 7, Ed FW 3, Flo FW 9"
TEAM = tuple(
    Fielded(name, Position(at), int(level))
    for name, at, level in map(str.split, PLAYERS.split(", "))
)
BARE = Lines(5, 0, 10, 7, 12)
EXTRAS = Extras(gpp=Lines(gk=2), home=Lines(df=3, mf=4))
HOME = TeamSheet("A", TEAM, Strength(BARE, Lines(6, 0, 13, 11, 12), EXTRAS, offside=True))
AWAY = TeamSheet("B", TEAM, Strength(BARE, BARE), ntb=True)


def story_of(match, *events, findings=()):
    now = replace(make.league(session=2), fixtures=(match.fixture,))
    return Chronicle(now, now, now, (Chapter(1, 1, True, (match, *events), findings),))


def two_one():
    """Ed's red card was rolled for a minute before his goal, as version 1.0.0 stored it."""
    ours = [(10, Happening.RED, "Ed"), (30, Happening.GOAL, "Ed"), (80, Happening.GOAL, "Flo")]
    theirs = [(5, Happening.PENALTY_MISSED, "Ash"), (50, Happening.PENALTY_GOAL, "Ash")]
    home, away = (tuple(Incident(*each) for each in side) for side in (ours, theirs))
    fixture = Fixture(1, Slot.FIRST, "A", "B", (2, 1), (4, 0))
    return Match(fixture, Side(HOME, home), Side(AWAY, away))


def rows(story, sheet, *headings):
    records = Tabs(MasterView(story)).records(sheet)
    return [tuple(row[heading] for heading in headings) for row in records]


def test_a_row_shows_who_played_where_and_all_that_was_added():
    home, away = Tabs(MasterView(story_of(two_one(), Nmr("B")))).records("Line-ups")
    assert home == {
        "Session": 1,
        "Match": "1",
        "Club": "A",
        "Result": "Won 2–1\nv B",
        "GK": "Ash 5",
        "SW": None,
        "DF": "Bo 6\nCy 4",
        "MF": "Di 7",
        "FW": "Ed 3\nFlo 9",
        "Totals": "6-o-13-11-12",
        "Tactics": "2-1-2, offside\nGPP GK 2\nHome DF 3, MF 4",
        "Marks": None,
    }
    assert (away["Result"], away["Marks"]) == ("Lost 1–2\nat A", "NMR\nNTB")


@pytest.mark.parametrize(
    ("events", "findings", "mark"),
    [
        ([OrderOutcome("A", OrderId(OrderKind.MATCH_1), Result.REPAIRED)], [], "Repaired"),
        ([OrderOutcome("A", OrderId(OrderKind.MATCH_2), Result.REPAIRED)], [], None),
        ([], [Finding("Banned.", club="A", topic=Topic.MATCH_1)], "Repaired"),
        ([], [Finding("Odd.", club="A", topic=Topic.MATCH_1, severity=Severity.WARNING)], None),
    ],
)
def test_a_repair_is_marked_even_where_no_outcomes_were_kept(events, findings, mark):
    story = story_of(two_one(), *events, findings=tuple(findings))
    assert rows(story, "Line-ups", "Marks")[0] == (mark,)


def test_events_come_in_order_of_time_with_the_score_and_a_red_card_last():
    assert rows(story_of(two_one()), "Events", "Minute", "Event", "Player", "Club", "Score") == [
        (5, "Penalty missed", "Ash", "B", None),
        (30, "Goal", "Ed", "A", "1–0"),
        (31, "Red card", "Ed", "A", None),
        (50, "Penalty", "Ash", "B", "1–1"),
        (80, "Goal", "Flo", "A", "2–1"),
    ]


def test_a_shoot_out_names_its_winner():
    fixture = Fixture(1, Slot.REPLAY, "A", "B", (0, 0), (0, 0), "B")
    story = story_of(Match(fixture, Side(HOME), Side(AWAY), (3, 4)))
    assert rows(story, "Events", "Fixture", "Event", "Club") == [("A 0–0 B", "Penalties 3–4", "B")]


def test_a_corrected_score_loses_its_goals_and_keeps_its_teams():
    story = make.chronicle(2)
    first = next(f for f in story.league.fixtures if f.score and any(f.score))
    score = HandScore(first.home, first.slot, (19, 0), "Misprint", session=first.session)
    story = decided(story, Decisions(hand_scores=(score,)))
    shown = rows(story, "Events", "Fixture", "Event", "Score")
    own = [row[1:] for row in shown if row[0] == f"{first.home} 19–0 {first.away}"]
    assert own[-1] == ("Score set by the GM", None)
    assert not any(score for _, score in own)
    result = f"Won 19–0\nv {first.away}\nScore set by the GM"
    assert (first.home, result) in rows(story, "Line-ups", "Club", "Result")


def test_the_tabs_agree_with_the_results_after_renames():
    story = make.chronicle(3)
    club = story.league.clubs[0]
    renames = (Rename(club.name, "Warp 9", club.names[0]), Rename(club.name, "Phoenix"))
    story = decided(story, Decisions(renames=renames))
    goals, teams = Counter(), []
    for session, match, *sides in rows(
        story, "Results", "Session", "Match", "Home", "Home goals", "Away", "Away goals"
    ):
        for name, scored in (sides[:2], sides[2:]):
            goals[session, match, name] = scored
            teams.append((session, match, name))
    assert rows(story, "Line-ups", "Session", "Match", "Club") == teams
    events = rows(story, "Events", "Session", "Match", "Club", "Score")
    assert Counter(row[:3] for row in events if row[3]) == +goals
    keepers = [gk for name, gk in rows(story, "Line-ups", "Club", "GK") if name == "Phoenix"]
    assert {gk.rsplit(" ", 1)[0] for gk in keepers} == {"Warp 9"}


def test_a_match_from_before_the_league_came_here_has_no_rows():
    story = replace(story_of(two_one()), chapters=())
    assert rows(story, "Results", "Home") == [("A",)]
    assert rows(story, "Line-ups", "Club") == rows(story, "Events", "Club") == []
