"""Deadlines as GMs type them. 8 January 2027 is a Friday."""

from datetime import datetime

import pytest

from united_xl.model.correspondence.deadline import doubt, following, in_words, moment

EIGHT_PM = datetime(2027, 1, 8, 20)
ZONE = "Europe/Berlin"


@pytest.mark.parametrize(
    "typed",
    [
        "2027-01-08 20:00",
        "2027-01-08T20:00:00",
        "2027/1/8 20.00",
        "8 January 2027, 20:00",
        " 8\u00a0jan 2027 at 8pm",
        "Fri, 8th of January 2027, 8:00 p.m.",
        "January 8, 2027 8 PM",
        "08-Jan-2027 20:00",
        "Friday 8 January 2027, 20:00 (Europe/Berlin)",
    ],
)
def test_7_2_a_date_in_any_plain_spelling_is_shown_in_words_with_its_zone(typed):
    assert moment(typed, ZONE) == EIGHT_PM
    assert in_words(typed, ZONE) == "Friday 8 January 2027, 20:00 (Europe/Berlin)"
    assert doubt(typed, ZONE) == ""


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("2027-01-08", datetime(2027, 1, 8, 23, 59, 59)),
        ("2027-01-08 24:00", datetime(2027, 1, 8, 23, 59, 59)),
        ("2027-01-08 12 am", datetime(2027, 1, 8)),
        ("2027-01-08 12:30pm", datetime(2027, 1, 8, 12, 30)),
        ("25/1/2027 9:05", datetime(2027, 1, 25, 9, 5)),
        ("1/25/2027 9:05", datetime(2027, 1, 25, 9, 5)),
        ("2.2.2027 9:05", datetime(2027, 2, 2, 9, 5)),
    ],
)
def test_a_date_that_can_only_mean_one_moment(typed, expected):
    assert moment(typed) == expected


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("8/1/2027", "could be 8 January or 1 August"),
        ("8.1.2027 20:00", "could be 8 January or 1 August"),
        ("8/1/27", "not just a date"),
        ("2027-01-08 20:00 CET", "not just a date"),
        ("2027-01-08 20:00 (Europe/London)", "not just a date"),
        ("2027-01-08 8", "not just a date"),
        ("Monday 8 January 2027", "is a Friday"),
        ("2027-02-30", "no date"),
        ("8 Janvier 2027", "no date"),
        ("0001-01-01", "no date"),
        ("2027-01-08 25:00", "no time"),
    ],
)
def test_a_doubtful_date_is_never_guessed(typed, why):
    assert moment(typed, ZONE) is None
    assert in_words(typed, ZONE) == typed
    assert why in doubt(typed, ZONE)


@pytest.mark.parametrize("typed", ["", "Friday evening", "after the cup final", "20:00"])
def test_other_words_stay_a_label(typed):
    assert (moment(typed), doubt(typed), in_words(typed, ZONE)) == (None, "", typed)


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (datetime(2027, 1, 1), "2027-01-22 20:00"),
        (datetime(2027, 1, 15, 20), "2027-01-22 20:00"),
        (datetime(2027, 1, 15, 20, 1), "2027-02-05 20:00"),
        (datetime(2027, 3, 1), "2027-03-19 20:00"),
    ],
)
def test_the_next_deadline_keeps_the_calendar_and_leaves_half_the_time(now, expected):
    assert following(EIGHT_PM, 14, now) == expected
