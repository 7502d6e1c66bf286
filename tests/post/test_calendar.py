"""The deadline against the clock. Berlin is at UTC+1 in winter and UTC+2 in summer."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.policy import default

import openpyxl
import pytest

from tests.support.gm import gm_after, small_league
from united_xl.model.decisions import SettingChange
from united_xl.office.post import calendar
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


@pytest.fixture
def gm(tmp_path, monkeypatch):
    monkeypatch.setattr(calendar, "now", lambda: FRIDAY)
    monkeypatch.setattr(calendar, "computers_zone", lambda: "Europe/Berlin")
    return gm_after(0, tmp_path / "league")


def test_the_computers_zone_is_stored_with_the_first_date_and_shown_on_form_and_mail(gm):
    gm.types(deadline="2027-01-08 20:00")
    said = gm.does("refresh").out
    words = "Friday 8 January 2027, 20:00 (Europe/Berlin)"
    assert gm.league.settings.time_zone == "Europe/Berlin"
    assert "Took in 1 entry" in said
    assert "outdated" not in said
    sheet = openpyxl.load_workbook(next((gm.outbox / "clubs").iterdir()))["Orders"]
    assert any(words in row for row in sheet.values)
    mail = message_from_bytes(next((gm.outbox / "mail").iterdir()).read_bytes(), policy=default)
    assert words in mail.get_body(("plain",)).get_content()


@pytest.mark.parametrize(("typed", "expected"), [(None, "2027-01-22 20:00"), ("Easter", "Easter")])
def test_the_calendar_gives_the_next_deadline_where_the_gm_types_none(gm, typed, expected):
    fortnightly = (SettingChange("days_between_sessions", 14),)
    gm.types(deadline="8 January 2027, 20:00", next_deadline=typed, settings=fortnightly)
    gm.does("run", "--force")
    assert gm.league.deadline == expected
    assert gm("verify").status == 0


def test_an_ambiguous_date_stays_a_label_and_the_gm_is_told(gm):
    gm.types(deadline="8/1/2027")
    assert "could be 8 January or 1 August, so it is not enforced" in gm.does("refresh").out
    assert cutoff_of(gm.league) is None
    desk = " ".join(str(c) for row in openpyxl.load_workbook(gm.master)["Desk"].values for c in row)
    assert desk.count("'8/1/2027' could be") == 2  # in the message, and among his decisions


@pytest.mark.parametrize(("typed", "status"), [("america/new york", 0), ("Berlin time", 2)])
def test_a_time_zone_is_checked_where_it_is_typed(gm, typed, status):
    def change(book):
        (row,) = (row for row in book["Settings"].rows if row[1].value == "time_zone")
        row[2].value = typed

    gm.edits(change)
    answer = gm("refresh")
    assert answer.status == status
    assert gm.league.settings.time_zone == ("" if status else "America/New_York")
    assert ("is not a time zone" in answer.err) == bool(status)
