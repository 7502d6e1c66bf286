"""The deadline against the clock: when it passes, when to remind, and which one is next."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from united_xl.model.correspondence import deadline as deadlines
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


def needs_zone(league: League) -> bool:
    dated = any(map(deadlines.moment, (league.deadline, league.next_deadline)))
    return dated and not league.settings.time_zone


def with_time_zone(entries: Decisions, decided: League) -> Decisions:
    """The entries, and this computer's zone if they leave the league with a date and no zone."""
    if not needs_zone(decided):
        return entries
    change = SettingChange("time_zone", computers_zone())
    return replace(entries, settings=(*entries.settings, change))


def with_next_deadline(entries: Decisions, decided: League, *, unattended: bool) -> Decisions:
    """The entries of a run, and the calendar's next deadline where the GM has typed none.

    With nobody there to see it, one that has passed already does not go on the forms. It moves on
    by the calendar; without a calendar, the next session has no deadline until the GM gives one.
    """
    zone, days = decided.settings.time_zone, decided.settings.days_between_sessions
    wall_now = now().astimezone(zone_of(decided)).replace(tzinfo=None)
    typed = deadlines.moment(decided.next_deadline, zone)
    has_passed = unattended and typed is not None and typed <= wall_now
    if decided.next_deadline and not has_passed:
        return entries
    if days and (last := typed or deadlines.moment(decided.deadline, zone)):
        return replace(entries, next_deadline=deadlines.following(last, days, wall_now))
    return replace(entries, next_deadline="") if has_passed else entries
