"""What a cell means. Each parser takes any value, and raises ValueError with a plain cause.

A cause is a clause without a full stop, such as "'abc' is not a number". Only `text`, `prose`,
`when` and `yes` accept a blank cell.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from typing import TypeVar

from united_xl.model import notation
from united_xl.model.names import LONGEST_NAME, name_key, parse_name, suggestion, tidy
from united_xl.model.notation import Age, Details, Position, Positions, Slot
from united_xl.model.numerals import LARGEST_NUMBER, parse_number, whole_within, within
from united_xl.model.words import listed
from united_xl.sheets.grid import Padded, Percentage, Unreadable, Value, label_key

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
Parser = Callable[[Value], T]

_LINE_BREAK = re.compile("_x000[9ADad]_")
YES_WORDS = {"yes", "y", "x", "true", "1", "ja", "j", "×", "✓", "✔", "☑", "☒", "✅"}
NO_WORDS = {"", "no", "n", "false", "0", "nee", "nein", "-", "–", "—", "−", "☐"}


def is_blank(value: Value) -> bool:
    """Whether the cell looks empty. An unreadable one does not."""
    if isinstance(value, str):
        return not value[:1].isalnum() and not _line(value)
    return value is None


def text(value: Value) -> str:
    """The cell as one tidy line. A date is refused: the spreadsheet changed what was typed."""
    if isinstance(value, str):
        return _line(value)
    if value is None:
        return ""
    if isinstance(value, Unreadable):
        raise ValueError(value.cause)
    if isinstance(value, date | time):
        raise ValueError(
            f"the spreadsheet made a date or time of what was typed ({when(value)}): "
            "type it again with an apostrophe (') in front"
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, Padded):
        return value.shown
    if isinstance(value, Percentage):
        return f"{value * 100:.15g}%"
    return f"{value:.15g}"  # the digits that a spreadsheet keeps


def prose(value: Value) -> str:
    """Text that may run over several lines."""
    if not isinstance(value, str):
        return when(value)
    return "\n".join(map(_line, value.splitlines())).strip()


def when(value: Value) -> str:
    """A deadline as text, whether it was typed in words or became a date."""
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, date):
        return value.isoformat()
    return value.isoformat("minutes") if isinstance(value, time) else text(value)


def name(value: Value) -> str:
    """The name of a player, club or manager, as typed: 007 and 9 are names too."""
    return parse_name(_filled(value))


def whole(value: Value, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    """A count or a sum of money: 300, 300.0, `300 Kfl`, `1,200` or `1.200`."""
    return whole_within(_amount(value, ("Kfl",), is_whole=True), text(value), least, most)


def between(least: int, most: int) -> Parser[int]:
    """A parser of whole numbers from `least` to `most`."""
    return partial(whole, least=least, most=most)


def number(value: Value, least: int = 0, most: int = LARGEST_NUMBER) -> float:
    """A number that may have a fraction: 1.5, `1,5` or `1,5 VP`."""
    return float(within(_amount(value, ("VP", "Kfl"), is_whole=False), least, most))


def half_vp(value: Value) -> float:
    vp = number(value)
    if vp % 0.5:
        raise ValueError(f"{vp:g} is not in whole or half VP")
    return vp


def percentage(value: Value) -> float:
    """A chance from 0 to 100: 4, `4%`, or the 0.04 that a spreadsheet makes of that."""
    plain = text(value) if isinstance(value, Percentage) else value
    return float(within(_amount(plain, ("%",), is_whole=False), 0, 100))


def yes(value: Value) -> bool:
    """A mark: `Yes`, `x`, `y`, TRUE or 1, against blank, `No`, `-`, FALSE or 0."""
    word = text(value).casefold().replace("\ufe0f", "")
    if word not in YES_WORDS and word not in NO_WORDS:
        raise ValueError(f"'{_short(value)}' is neither Yes nor No")
    return word in YES_WORDS


def choice(value: Value, options: Iterable[Word]) -> Word:
    """The option that was typed, in any case or spacing. `options` may be a StrEnum."""
    known = list(options)
    typed = _short(value)
    for option in known:
        if label_key(option) == label_key(typed):
            return option
    raise ValueError(f"'{typed}' is not {listed(known, 'or')}{suggestion(typed, known)}")


def one_of(options: Iterable[Word]) -> Parser[Word]:
    """A parser that takes only these options."""
    return partial(choice, options=tuple(options))


def named(things: Mapping[str, T], unknown: str) -> Parser[T]:
    """A parser that looks a name up. `unknown` is the cause if it fails, with {name} and {hint}."""
    by_key = {name_key(known): thing for known, thing in things.items()}

    def parse(value: Value) -> T:
        typed = name(value)
        if name_key(typed) not in by_key:
            raise ValueError(unknown.format(name=typed, hint=suggestion(typed, things)))
        return by_key[name_key(typed)]

    return parse


def positions(value: Value) -> Positions:
    return notation.parse_positions(_short(value))


def lines(value: Value) -> Positions:
    """The lines that a coach trains. Unlike a player, he may have GK beside a field line."""
    words = re.findall(r"[^\s/,+&-]+", _short(value))
    return notation.in_order(map(position, words or [value]))


def position(value: Value) -> Position:
    """The one place where a player plays."""
    return choice(value, Position)


def age(value: Value) -> Age:
    return notation.parse_age(_short(value))


def details(value: Value) -> Details:
    return notation.parse_details(_short(value))


def slot(value: Value) -> Slot:
    """Which match: 1, `Match 2`, `Cup`, `Replay` or `Super Cup`."""
    return choice(re.sub(r"(?i)^match ?(?=.)|(?<=^[12])[.,]0+$", "", _short(value)), Slot)


def _line(typed: str) -> str:
    """The text on one line, also where a program left the escape _x000D_ for a line break."""
    return tidy(_LINE_BREAK.sub(" ", typed) if "_x" in typed else typed)


def _filled(value: Value) -> str:
    if typed := text(value):
        return typed
    raise ValueError("the cell is empty")


def _short(value: Value) -> str:
    """The text of a cell that should hold a word or two, cut so that a message can quote it."""
    typed = _filled(value)
    return typed if len(typed) <= LONGEST_NAME else f"{typed[:20]}…"


def _amount(value: Value, units: tuple[str, ...], *, is_whole: bool) -> Decimal:
    is_number = isinstance(value, int | float) and not isinstance(value, bool | Percentage)
    if is_number and Decimal(f"{value:.15g}").is_finite():
        return Decimal(f"{value:.15g}")
    return parse_number(_short(value), units, whole=is_whole)
