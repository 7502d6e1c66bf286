"""Ageing and retirement (§4.2)."""

from dataclasses import replace

from united_xl.model.club import Club, Player
from united_xl.model.notation import AGES, Age
from united_xl.model.settings import Settings
from united_xl.rules.log import Log
from united_xl.rules.squad import change_level, leave_league


def aged(player: Player, settings: Settings) -> Player | None:
    """The player a season older, or None if his career is over."""
    if player.age is Age.V or (player.age is Age.SA and not player.coached):
        return None
    level = player.level - settings.ageing_loss(player.age, player.is_gk_or_sw)
    return replace(player, age=AGES[player.age.years + 1], level=level) if level > 0 else None


def age_squad(club: Club, settings: Settings, log: Log) -> Club:
    for player in club.players:
        if older := aged(player, settings):
            loss, reason = player.level - older.level, f"Ageing from {player.age} to {older.age}"
            club = change_level(club, replace(player, age=older.age), -loss, reason, "4.2", log)
        else:
            club = leave_league(club, player, "Retired", "4.2", log, retired=True)
    return club
