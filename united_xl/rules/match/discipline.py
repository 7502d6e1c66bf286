"""What cards and injuries lead to (§3.7e, §3.7f)."""

from collections import Counter
from dataclasses import replace

from united_xl.model.club import Club
from united_xl.model.events import Ban, Happening, Side
from united_xl.model.notation import Slot
from united_xl.model.settings import Settings
from united_xl.rules.log import Log


def ban(dp_before: int, dp_after: int, settings: Settings) -> int:
    """The sum of the borders crossed: 1 match at 10 DP, 2 at 20, 3 at 30."""
    return sum(range(dp_before // settings.dp_per_ban + 1, dp_after // settings.dp_per_ban + 1))


def punish(club: Club, sides: list[tuple[Slot, Side]], settings: Settings, log: Log) -> Club:
    """Enter a session's DP, bans and injuries. They take effect from the next session."""
    worth = {Happening.YELLOW: settings.yellow_dp, Happening.RED: settings.red_dp}
    dp: Counter[str] = Counter()
    league_dp, injured = club.league_dp, set()
    for slot, side in sides:
        for incident in side.incidents:
            dp[incident.player] += worth.get(incident.what, 0)
            if slot.is_league:  # for Fair Play (§5.3.1)
                league_dp += worth.get(incident.what, 0)
            if incident.what is Happening.INJURY:
                injured.add(incident.player)
    for player in club.players:
        if dp[player.name] or player.name in injured:
            total = player.dp + dp[player.name]
            if matches := ban(player.dp, total, settings):
                log.events.append(Ban(club.name, player.name, matches))
            hurt = player.injured or player.name in injured
            club = club.with_players(
                replace(player, dp=total, ban=player.ban + matches, injured=hurt)
            )
    return replace(club, league_dp=league_dp)
