"""The deadline against the clock: when it passes, when to remind, and which one is next."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from united_xl.model import deadline as deadlines
from united_xl.model.decisions import Decisions, SettingChange
from united_xl.model.league import League


def now() -> datetime:
    return datetime.now(UTC)


def computers_zone() -> str:
    """The IANA name of this computer's time zone, or UTC if it has none."""
    import tzlocal

    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"


def zone_of(league: League) -> tzinfo:
    return ZoneInfo(league.settings.time_zone or computers_zone())


def deadline_of(league: League) -> datetime | None:
    """When the coming session's deadline passes; None if it has none, or only a label.

    Of an hour that comes twice, or not at all, as the clocks change, it is the later reading.
    """
    wall = deadlines.moment(league.deadline, league.settings.time_zone)
    if wall is None:
        return None
    zone = zone_of(league)
    return max(wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))


def cutoff_of(league: League) -> datetime | None:
    """The last moment at which mail counts."""
    deadline = deadline_of(league)
    return deadline and deadline + timedelta(minutes=league.settings.grace_minutes)


def reminders_due(league: League, now: datetime) -> bool:
    deadline, ahead = deadline_of(league), timedelta(hours=league.settings.reminder_hours)
    return deadline is not None and deadline - ahead <= now < deadline


def with_time_zone(entries: Decisions, decided: League) -> Decisions:
    """The entries, and this computer's zone if they leave the league with a date and no zone."""
    dated = any(map(deadlines.moment, (decided.deadline, decided.next_deadline)))
    if decided.settings.time_zone or not dated:
        return entries
    others = (change for change in entries.settings if change.key != "time_zone")
    return replace(entries, settings=(*others, SettingChange("time_zone", computers_zone())))


def with_next_deadline(entries: Decisions, decided: League, now: datetime) -> Decisions:
    """The entries of a run, and the calendar's next deadline if they leave the league without."""
    wall = deadlines.moment(decided.deadline, decided.settings.time_zone)
    days = decided.settings.days_between_sessions
    if decided.next_deadline or wall is None or not days:
        return entries
    wall_now = now.astimezone(zone_of(decided)).replace(tzinfo=None)
    return replace(entries, next_deadline=deadlines.following(wall, days, wall_now))
