"""Step 2: coaching (§4.1), with a special coach (§2.2) and support VP (§7.3)."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Player
from united_xl.model.findings import Topic
from united_xl.model.names import name_key
from united_xl.model.notation import SW
from united_xl.model.orders import OrderKind, Orders, numbered
from united_xl.model.outcomes import Result
from united_xl.model.settings import Settings
from united_xl.model.words import counted, listed
from united_xl.rules import scouting
from united_xl.rules.ageing import age_squad
from united_xl.rules.lineup.matchday import verdicts
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market.non_league import sell
from united_xl.rules.squad import change_level, own_player


def cost(player: Player, settings: Settings) -> int:
    """VP for one level."""
    return settings.coaching_cost_gk_sw if player.is_gk_or_sw else settings.coaching_cost


def level_cap(player: Player, club: Club, settings: Settings) -> int:
    """10 (§4.1c), or more under a coach of his line (§2.2); never more for a SW (§3.4)."""
    if club.coach and SW not in player.positions and set(club.coach.lines) & set(player.positions):
        return max(settings.max_level, club.coach.cap)
    return settings.max_level


def coach_as_ordered(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    """The coaching on the form, in its order. VP for a scout are set aside first."""
    return _as_ordered(club, _Training(club, orders, briefing), log)


def _as_ordered(club: Club, training: "_Training", log: Log) -> Club:
    for key, order in numbered(OrderKind.COACHING, training.orders.coaching):
        gained = 0
        try:
            while gained < order.levels:
                club = training.one_level(club, order.player, "Coached", log)
                gained += 1
        except Illegal as fault:
            log.record(club.name, key, Result.IN_PART if gained else Result.VOID, amount=gained)
            gets = f"gets {counted(gained, 'level')}" if gained else "is not coached"
            log.void(club.name, key, order.place, fault, f"{order.player} {gets}.")
        else:
            log.record(club.name, key, amount=gained)
    return club


def coach(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Club:
    """The coaching ordered. Whole VP cannot be saved: what is left is spent for him, or lost."""
    training = _Training(club, orders, briefing)
    ordered = club = _as_ordered(club, training, log)
    unspent = training.whole_vp(club) + training.support(club)
    if not unspent:
        return club
    if briefing.settings.unspent_vp == "coach" or not orders.received:
        club = _spend_the_rest(club, training, log)
    lost = training.whole_vp(club) + training.support(club)
    if orders.received:
        pairs = zip(ordered.players, club.players, strict=True)
        lucky = [after.name for before, after in pairs if after.level > before.level]
        ends = []
        if lucky:
            ends.append(f"{listed(lucky)} {'is' if len(lucky) == 1 else 'are'} coached")
        if lost:
            ends.append(f"{lost} VP {'is' if lost == 1 else 'are'} lost")
        message = f"{unspent} VP {'is' if unspent == 1 else 'are'} left unspent."
        log.warn(club, Topic.COACHING, "4.1", message, f"{'; '.join(ends)}.")
    club = log.support_vp(club, -training.support(club), "Not spent, and lost")
    return log.vp(club, -training.whole_vp(club), "Not spent, and lost", "4.1")


class _Training:
    """One club's coaching in one session."""

    def __init__(self, club: Club, orders: Orders, briefing: Briefing) -> None:
        self.orders, self.briefing, self.settings = orders, briefing, briefing.settings
        self.set_aside = scouting.vp_to_set_aside(club, orders, briefing)
        self.coached_before = {player.name: player.coached for player in club.players}

    def whole_vp(self, club: Club) -> int:
        return int(club.vp - self.set_aside)

    def support(self, club: Club) -> int:
        return club.support_vp if self.briefing.is_close_season else 0

    def one_level(self, club: Club, name: str, reason: str, log: Log) -> Club:
        player = own_player(club, name, "4.1")
        self._check_limits(player, club)
        price, limit = cost(player, self.settings), self.settings.coaching_per_session
        over_the_limit = player.coached - self.coached_before[player.name] >= limit
        vp = 0 if over_the_limit else min(price, self.whole_vp(club))  # only support VP waive it
        if price - vp > self.support(club):
            if over_the_limit:
                cause = f"{player.name} can gain {counted(limit, 'level')} a session"
                if self.briefing.is_close_season:
                    cause += ", and there are too few support VP for more"
                raise Illegal("4.1", f"{cause}.")
            left = self.whole_vp(club) + self.support(club)
            rest = f"{left} left after the scout" if self.set_aside else f"{left} left"
            raise Illegal("4.1", f"Coaching {player.name} costs {price} VP, with {rest}.")
        club = log.vp(club, -vp, reason, "4.1", player.name)
        club = log.support_vp(club, vp - price, reason, player.name)
        return change_level(
            club, replace(player, coached=player.coached + 1), 1, reason, "4.1", log
        )

    def _check_limits(self, player: Player, club: Club) -> None:
        if player.is_unqualified:
            matches = counted(self.settings.apprentice_matches, "match", "matches")
            raise Illegal("4.3", f"{player.name} must play {matches} before he can be coached.")
        if player.level >= (cap := level_cap(player, club, self.settings)):
            raise Illegal("4.1", f"{player.name} cannot be coached above level {cap}.")
        if not player.is_youth and player.coached >= self.settings.coaching_per_season:
            levels = counted(player.coached, "level")
            raise Illegal("4.1", f"{player.name} has had this season's {levels} of coaching.")


def _spend_the_rest(club: Club, training: _Training, log: Log) -> Club:
    """Youngest first, the stronger among equals, passing over anyone who would spoil an order."""
    orders, briefing = training.orders, training.briefing
    staying = sell(club, orders, briefing, Log()).players
    spoils = _spoiler(club, orders, briefing)
    reason = "Coached with VP left unspent"
    for player in sorted(staying, key=lambda p: (p.age.years, -p.level, name_key(p.name))):
        with suppress(Illegal):
            while not spoils(training.one_level(club, player.name, reason, Log())):
                club = training.one_level(club, player.name, reason, log)
    return club


def _spoiler(club: Club, orders: Orders, briefing: Briefing) -> Callable[[Club], bool]:
    """A test of whether a change to the club gives any of its line-ups a new fault.

    Faults are counted by section, so a team that broke 3:1 already may break it in another way.
    """
    if not any(order.picks for order in orders.lineups.values()):
        return lambda _: False

    def faults(club: Club) -> Counter[object]:
        if briefing.is_close_season:
            club = age_squad(club, briefing.settings, Log())
        found = verdicts(sell(club, orders, briefing, Log()), orders, briefing)
        return Counter((slot, fault.rule) for slot in found for fault in found[slot].errors)

    before = faults(club)
    return lambda changed: bool(faults(changed) - before)
