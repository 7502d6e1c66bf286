"""Changing the settings (§7.7). A change holds from the coming session, and is announced."""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.decisions import SettingChange
from united_xl.model.events import Announcement
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.model.settings import BadSettings, SettingValue, described
from united_xl.rules.log import Log
from united_xl.rules.market.free_agents import roll_free_agents
from united_xl.rules.season import cup

_NO_NEWS = ("buttons", "time_zone", "reminder_hours")


def change_settings(league: League, changes: Sequence[SettingChange], log: Log) -> League:
    """All together, as one value may only be right beside another. Faults go in the log."""
    if not changes:
        return league
    try:
        settings = league.settings.changed({change.key: change.value for change in changes})
        changed = replace(league, settings=settings)
        _check_fit(league, changed)
    except BadSettings as error:
        places = {change.key: change.place for change in changes}
        for key, cause in error.faults.items():
            message = f"The setting {key} {cause}." if key else f"The setting {cause}."
            log.findings.append(Finding(message, place=places.get(key, changes[0].place)))
        return league
    for old, new in zip(described(league.settings), described(settings), strict=True):
        if new.value != old.value and new.key not in _NO_NEWS:
            text = f"{new.meaning}: now {_shown(new.value)}, was {_shown(old.value)}."
            log.events.append(Announcement(f"Rule change. {text}", new.rule or "7.7"))
    if league.is_close_season and settings.free_agency != league.settings.free_agency:
        return replace(
            changed, free_agents=roll_free_agents(changed) if settings.free_agency else ()
        )
    return changed


def _check_fit(before: League, after: League) -> None:
    faults = {}
    try:
        after.movement()
    except ValueError as error:
        faults["movement"] = str(error)
    old, new = cup.plan(before), cup.plan(after)
    if old != new and after.session >= min(old.first, new.first):
        faults["sessions_after_cup_final"] = "can only change before the cup's first draw is due"
    if faults:
        raise BadSettings(faults)


def _shown(value: SettingValue) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)
