"""Golden minutes: the source's own sums and the worked cases."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from united_xl.rules.house.golden_minutes import golden_minutes, match_ups, parse_ratio


def test_eleven_twelfths_is_every_twelfth_minute_and_three_match_ups():
    minutes = golden_minutes(Fraction(11, 12))
    assert minutes == (12, 24, 36, 48, 60, 72, 84, 96)
    assert match_ups(len(minutes)) == 3


def test_a_match_has_36_match_ups_or_0_375_a_minute():
    assert (match_ups(96), match_ups(1)) == (36, 0.375)


@pytest.mark.parametrize("typed", ["9/10", "0.9", "90%", "0,9", ".9", " 90 % ", "4.5 / 5"])
def test_nine_tenths_is_every_tenth_minute_however_it_is_typed(typed):
    assert golden_minutes(parse_ratio(typed)) == (10, 20, 30, 40, 50, 60, 70, 80, 90)


def test_five_and_a_half_sixths_is_eleven_twelfths():
    assert parse_ratio("5.5/6") == Fraction(11, 12)


def test_the_golden_dies_five_sixths_is_sixteen_minutes():
    assert golden_minutes(Fraction(5, 6)) == tuple(range(6, 97, 6))


def test_a_minute_that_is_not_whole_is_rounded_up():
    expected = (7, 14, 20, 27, 34, 40, 47, 54, 60, 67, 74, 80, 87, 94)
    assert golden_minutes(Fraction(17, 20)) == expected


def test_equal_sides_have_none_and_a_ratio_of_0_has_all():
    assert golden_minutes(Fraction(1)) == ()
    assert golden_minutes(Fraction(0), 3) == (1, 2, 3)


@settings(derandomize=True, max_examples=60)
@given(st.fractions(0, 1, max_denominator=200), st.integers(1, 130))
def test_a_minute_is_golden_when_the_shortfall_so_far_reaches_another_whole_minute(ratio, length):
    gap = 1 - ratio
    expected = [m for m in range(1, length + 1) if int(m * gap) > int((m - 1) * gap)]
    assert list(golden_minutes(ratio, length)) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("12/11", "above 1"),
        ("90", "above 1"),
        ("101%", "above 1"),
        ("1/0", "divides by zero"),
        *((typed, "not a ratio") for typed in ("", "-0.5", "nan", "1e-9", "1/2/3", "1/2%")),
    ],
)
def test_an_impossible_ratio_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_ratio(typed)
