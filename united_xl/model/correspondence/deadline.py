"""A deadline (§7.2) is kept as the GM typed it. If that is a date, it is enforced; else a label.

Times here are those on the wall, without a zone: the league's is the setting `time_zone`.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from united_xl.model.names import tidy

# Not the standard library's names, which follow the computer's language.
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_END_OF_DAY = time(23, 59, 59)
_YEARS = range(1971, 3000)  # whose moments every computer can convert between zones

_DAY, _MONTH = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>[0-9]{4})"
_DATES = (
    rf"{_YEAR}[-/.](?P<month>[0-9]{{1,2}})[-/.]{_DAY}",
    rf"{_DAY}(?: of |[ -]){_MONTH}[ ,-]+{_YEAR}",
    rf"{_MONTH} {_DAY},? {_YEAR}",
    rf"(?P<either>[0-9]{{1,2}})[-/.](?P<other>[0-9]{{1,2}})[-/.]{_YEAR}",
)
_WEEKDAY = r"(?:(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\.?,? )?"
_TIME = (
    r"(?:(?:t|,? |,? at |,)(?P<hour>[0-9]{1,2})(?=[:.]| ?[ap])"
    r"(?:[:.](?P<minute>[0-9]{2})(?::00)?)? ?(?:(?P<half>[ap])\.?m\.?)?)?"
)
_SPELLINGS = [re.compile(_WEEKDAY + day + _TIME) for day in _DATES]
_HAS_A_DATE = re.compile(r"\b[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}\b|\b20[0-9]{2}\b")

EXAMPLE = "2027-01-08 20:00"


class _Doubtful(ValueError):
    """The text looks like a date, but is not surely one date."""


def moment(deadline: str, zone: str = "") -> datetime | None:
    """When the deadline passes; None for a label. A date without a time lasts to its end."""
    try:
        return _read(deadline, zone)
    except _Doubtful:
        return None


def doubt(deadline: str, zone: str = "") -> str:
    """For the GM: why a deadline that looks like a date is only a label. Empty for any other."""
    try:
        _read(deadline, zone)
    except _Doubtful as why:
        return f"The deadline '{deadline}' {why}, so it is not enforced. Type it as {EXAMPLE}."
    return ""


def in_words(deadline: str, zone: str) -> str:
    """As forms and mails show it: `Friday 8 January 2027, 20:00 (Europe/Berlin)`."""
    when = moment(deadline, zone)
    return deadline if when is None else spelled_out(when, zone)


def spelled_out(when: datetime, zone: str) -> str:
    words = f"{_DAYS[when.weekday()]} {when.day} {_MONTHS[when.month - 1]} {when:%Y, %H:%M}"
    return f"{words} ({zone})" if zone else words


def following(deadline: datetime, days: int, now: datetime) -> str:
    """The next deadline of the calendar that leaves the managers at least half the usual time."""
    step = timedelta(days=days)
    missed = max(0, -((deadline + step / 2 - now) // step))
    return f"{deadline + (1 + missed) * step:%Y-%m-%d %H:%M}"


def _read(deadline: str, zone: str) -> datetime | None:
    text = tidy(deadline).lower().removesuffix(f" ({zone.lower()})")
    found = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if found is None:
        if _HAS_A_DATE.search(text):
            raise _Doubtful("is not just a date and a time")
        return None
    parts = {name: value or "" for name, value in found.groupdict().items()}
    day = _date(parts)
    if not (weekday := _DAYS[day.weekday()]).lower().startswith(parts["weekday"]):
        raise _Doubtful(f"names the wrong day: that date is a {weekday}")
    return datetime.combine(day, _time(parts))


def _date(parts: dict[str, str]) -> date:
    if "either" in parts:
        month, day = sorted((int(parts["either"]), int(parts["other"])))
        if 1 <= month < day <= len(_MONTHS):
            raise _Doubtful(f"could be {day} {_MONTHS[month - 1]} or {month} {_MONTHS[day - 1]}")
    else:
        month, day = _month(parts["month"]), int(parts["day"])
    with suppress(ValueError):
        if (year := int(parts["year"])) in _YEARS:
            return date(year, month, day)
    raise _Doubtful("is no date in the calendar")


def _month(word: str) -> int:
    """0 for a word that names none."""
    if word.isdecimal():
        return int(word)
    return next((n for n, name in enumerate(_MONTHS, 1) if name.lower().startswith(word)), 0)


def _time(parts: dict[str, str]) -> time:
    if not parts["hour"]:
        return _END_OF_DAY
    hour, minute = int(parts["hour"]), int(parts["minute"] or 0)
    if parts["half"] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    if (hour, minute) in ((23, 59), (24, 0)):
        return _END_OF_DAY
    if hour > 23 or minute > 59:
        raise _Doubtful("has no time of day")
    return time(hour, minute)
