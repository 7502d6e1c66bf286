"""Numbers as people type them, in any country: 1,200 and 1.200, 1.5 and 1,5."""

import re
import unicodedata
from decimal import Decimal

LARGEST_NUMBER = 999_999_999

_SIGNS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2019", "-----'")
_SHAPES = [
    re.compile(shape)
    for shape in (
        r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[ ',.])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
        r"(?:(?!(?P=mark))[.,](?P<part>[0-9]*))?",
        r"(?P<whole>[0-9]+)(?:[.,](?P<part>[0-9]*))?",
        r"(?P<whole>)[.,](?P<part>[0-9]+)",
    )
]
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


class NotWhole(ValueError):
    """A number, but with a fraction: for a bid that is a rule of its own (§5.4.3)."""


def parse_whole(typed: str, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    """A count or a sum of money: `300`, `300 Kfl`, `1,200` or `1.200`."""
    return whole_within(parse_number(typed, ("Kfl",), whole=True), typed, least, most)


def whole_within(amount: Decimal, typed: str, least: int, most: int) -> int:
    if amount != amount.to_integral_value():
        raise NotWhole(f"'{typed}' is not a whole number")
    return int(within(amount, least, most))


def within(amount: Decimal, least: int, most: int) -> Decimal:
    if amount < least:
        raise ValueError(f"{float(amount):.15g} is less than {least}")
    if amount > most:
        raise ValueError(f"{float(amount):.15g} is more than {most}")
    return amount


def parse_number(typed: str, units: tuple[str, ...], *, whole: bool) -> Decimal:
    """Read a number, with one of the units before or after it.

    1.200 is twelve hundred where only a whole number will do. Elsewhere it is refused, not guessed.
    """
    bare = _without_unit(re.sub(" ?½", ".5", typed).translate(_SIGNS), units)
    sign, digits = ("-", bare[1:]) if bare.startswith("-") else ("", bare.removeprefix("+"))
    digits = re.sub(r"[.,]--?$", "", digits.strip())  # the Dutch 300,-
    if not whole and _EITHER_WAY.fullmatch(digits):
        large, small = re.sub("[.,]", "", digits), Decimal(digits.replace(",", ".")).normalize()
        raise ValueError(f"'{typed}' could be {large} or {small:f}: write one of those")
    for shape in _SHAPES:
        if match := shape.fullmatch(digits):
            return Decimal(f"{sign}0{re.sub('[^0-9]', '', match['whole'])}.{match['part'] or 0}")
    raise ValueError(f"'{typed}' is not a number")


def _without_unit(typed: str, units: tuple[str, ...]) -> str:
    plain = "".join(str(unicodedata.decimal(char, char)) for char in typed).lower()
    for unit in map(str.lower, units):
        for bare in (
            plain.removeprefix(f"{unit}."),
            plain.removeprefix(unit),
            plain.removesuffix(f"{unit}."),
            plain.removesuffix(unit),
        ):
            if bare != plain:
                return bare.strip()
    return plain
