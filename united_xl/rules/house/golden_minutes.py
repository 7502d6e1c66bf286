"""Golden minutes, after Aaron Atadero: the weaker side is at a disadvantage at fixed times.

All arithmetic is in fractions. In floating point 1 / (1 − 0.9) is a shade over 10, which would
round up to minute 11.
"""

import re
from fractions import Fraction
from math import ceil, floor

from united_xl.model.names import tidy
from united_xl.model.words import counted

MATCH_LENGTH = 96
MATCH_UPS_PER_MINUTE = Fraction(36, MATCH_LENGTH)

DIGITS = 18  # the most on either side of a decimal point

_NUMBER = rf"([0-9]{{1,{DIGITS}}}(?:[.,][0-9]{{0,{DIGITS}}})?|[.,][0-9]{{1,{DIGITS}}})"
_RATIO = re.compile(rf"{_NUMBER} ?(?:/ ?{_NUMBER}|(%))?")


def golden_minutes(ratio: Fraction, length: int = MATCH_LENGTH) -> tuple[int, ...]:
    """The k-th is k / (1 − ratio), rounded up. The ratio is from 0 (every minute) to 1 (none)."""
    if not 0 <= ratio <= 1:
        raise ValueError(f"a strength ratio is from 0 to 1, not {ratio}")
    gap = 1 - ratio
    return tuple(ceil(k / gap) for k in range(1, floor(length * gap) + 1))


def match_ups(minutes: int) -> Fraction:
    """How many quality match-ups fall in so many minutes, on average."""
    return minutes * MATCH_UPS_PER_MINUTE


def summary(ratio: Fraction, length: int, written: str = "") -> str:
    minutes = len(golden_minutes(ratio, length))
    return (
        f"A ratio of {written or ratio} gives {counted(minutes, 'golden minute')} in {length}, "
        f"affecting {counted(float(match_ups(minutes)), 'match-up')} on average."
    )


def parse_ratio(text: str) -> Fraction:
    """Read `11/12`, `5.5/6`, `0.9` or `90%`. Raises ValueError with a plain cause."""
    found = _RATIO.fullmatch(tidy(text))
    if not found:
        raise ValueError(f"'{text}' is not a ratio from 0 to 1, such as 11/12, 5.5/6, 0.9 or 90%")
    above, below, percent = found.groups()
    divisor = _decimal(below or ("100" if percent else "1"))
    if not divisor:
        raise ValueError(f"'{text}' divides by zero")
    ratio = _decimal(above) / divisor
    if ratio > 1:
        raise ValueError(
            f"'{text}' is above 1: give the weaker side's share of the stronger side's strength, "
            "such as 11/12 or 90%"
        )
    return ratio


def _decimal(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "."))
