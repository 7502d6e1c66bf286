"""A format step carries the values that an earlier format stored under other names or ranges."""

import json

import pytest

from tests.record.stored_league import rewrite
from united_xl.model.decisions import SettingChange
from united_xl.office.open_league import open_league
from united_xl.office.record.changes import Convert, Drop, Fill, Rename
from united_xl.office.record.journal import DECIDED, DECISIONS, WAITING


@pytest.fixture
def twice_set(gm):
    """A setting that a run took in, and that waits with another value since the run was undone."""
    gm.types(settings=(SettingChange("home_points", 90), SettingChange("scout_kfl", 90)))
    gm.does("run")
    gm.does("undo")
    gm.types(settings=(SettingChange("home_points", 80),))
    gm.does("run")
    return gm


def home_points(gm):
    """From the league, the state once decided, the decision, the waiting one and the chronicle."""
    with open_league(gm.root) as opened:
        record = opened.record
        undone, undo, session = record.after(record.in_force()[0])
        [waiting] = record.read(undo, WAITING)
        assert waiting.decisions == record.read(undone, DECISIONS)
        [decision] = record.read(session, DECISIONS).settings
        found = [
            record.league.settings.home_points,
            record.read(session, DECIDED).settings.home_points,
            {decision.key: decision.value},
            {change.key: change.value for change in waiting.decisions.settings},
        ]
    return [*found, gm.chronicle.last_played.settings.home_points]


def everywhere(gm, old, new):
    for part in ("state", "decided", "decisions", "waiting"):
        rewrite(gm, part, lambda text: text.replace(old, new))


def test_a_renamed_setting_is_carried_wherever_it_is_stored(twice_set, later_format):
    everywhere(twice_set, '"home_points"', '"home_bonus"')
    assert "home_bonus" in twice_set.is_refused("status")
    later_format(changes=[Rename("state.settings.home_bonus", "home_points")])
    waiting = {"home_points": 90, "scout_kfl": 90}
    assert home_points(twice_set) == [80, 80, {"home_points": 80}, waiting, 80]


def test_a_narrowed_range_is_carried_and_the_record_is_not_called_altered(twice_set, later_format):
    later_format(changes=[Convert("state.settings.home_points", lambda points: min(points, 20))])
    waiting = {"home_points": 20, "scout_kfl": 90}
    assert home_points(twice_set) == [20, 20, {"home_points": 20}, waiting, 20]
    with open_league(twice_set.root) as opened:
        assert opened.record.altered() == []


def test_a_change_is_made_only_to_entries_from_before_its_step(played, later_format):
    cash = played.league.clubs[0].cash
    later_format(changes=[Convert("state.clubs[].cash", lambda kfl: kfl * 1000)])
    played.types(deadline="Friday")
    played.does("refresh")
    assert (played.league.deadline, played.league.clubs[0].cash) == ("Friday", cash * 1000)


@pytest.mark.parametrize(
    ("part", "beside"),
    [("state", '"cash"'), ("state", '"max_level"'), ("events", '"minute"'), ("orders", '"cell"')],
)
def test_an_unknown_key_is_never_dropped(played, part, beside):
    rewrite(played, part, lambda text: text.replace(beside, f'"novelty":1,{beside}'))
    assert "novelty" in played.is_refused("verify")


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (Rename("x{}.a", "b"), '{"k": {"a": 1}, "l": {}}', '{"k": {"b": 1}, "l": {}}'),
        (Fill("x[].a", 7), '[{"a": 1}, {}, null]', '[{"a": 1}, {"a": 7}, null]'),
        (Drop("x.y.a"), '{"y": {"a": 1, "b": 2}}', '{"y": {"b": 2}}'),
        (Drop("x.y.a"), "{}", "{}"),
        (Convert("x", sorted), "[2, 1]", "[1, 2]"),
        (
            Convert("x[]<ban>.a", str),
            '[{"kind": "ban", "a": 1}, {"kind": "nmr", "a": 1}]',
            '[{"kind": "ban", "a": "1"}, {"kind": "nmr", "a": 1}]',
        ),
    ],
)
def test_a_change_finds_its_field(change, before, after):
    parts = {"x": json.loads(before)}
    change.apply(parts)
    assert parts == {"x": json.loads(after)}


def test_a_dropped_setting_takes_its_decisions_along():
    parts = {"decisions": {"settings": [{"key": "a", "value": 1}, {"key": "b", "value": 2}]}}
    Drop("state.settings.a").apply(parts)
    assert parts == {"decisions": {"settings": [{"key": "b", "value": 2}]}}
