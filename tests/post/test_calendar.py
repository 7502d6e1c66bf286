"""The deadline against the clock. Berlin is at UTC+1 in winter and UTC+2 in summer."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.gm import small_league
from united_xl.office.post.calendar import cutoff_of, deadline_of, reminders_due

FRIDAY = datetime(2027, 1, 8, 19, tzinfo=UTC)


def league(deadline="2027-01-08 20:00", **settings):
    return replace(small_league(time_zone="Europe/Berlin", **settings), deadline=deadline)


@pytest.mark.parametrize(
    ("deadline", "utc"),
    [
        ("2027-01-08 20:00", "2027-01-08 19:00"),
        ("2027-07-09 20:00", "2027-07-09 18:00"),
        ("2027-01-08", "2027-01-08 22:59:59"),
        ("2027-03-28 02:30", "2027-03-28 01:30"),  # the clocks skip this hour
        ("2027-10-31 02:30", "2027-10-31 01:30"),  # and this one comes twice
    ],
)
def test_7_2_the_deadline_is_in_the_leagues_zone(deadline, utc):
    assert deadline_of(league(deadline)) == datetime.fromisoformat(utc).replace(tzinfo=UTC)


def test_grace_moves_the_cutoff_and_a_label_has_none():
    assert cutoff_of(league(grace_minutes=15)) == FRIDAY + timedelta(minutes=15)
    assert cutoff_of(league("Friday", grace_minutes=15)) is None


@pytest.mark.parametrize(
    ("hours_before", "setting", "due"),
    [(49, 48, False), (48, 48, True), (1, 48, True), (0, 48, False), (1, 0, False), (0, 0, False)],
)
def test_reminders_are_due_from_their_time_until_the_deadline(hours_before, setting, due):
    now = FRIDAY - timedelta(hours=hours_before)
    assert reminders_due(league(reminder_hours=setting), now) is due
