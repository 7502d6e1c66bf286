"""Steps 5 to 7: a club's teams for the session's matches.

Nothing that happens in a match changes who may play the next one of the same session, so all of
a club's teams follow from its own orders before a die is rolled.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.findings import NOWHERE, Topic
from united_xl.model.notation import GK, Slot
from united_xl.model.orders import (
    LINEUP_KINDS,
    LineupOrder,
    OrderId,
    OrderKind,
    Orders,
    Pick,
    numbered,
)
from united_xl.model.outcomes import Result
from united_xl.model.team import TeamSheet
from united_xl.rules.lineup.explanation import explained, repair_in_words
from united_xl.rules.lineup.positions import after_playing
from united_xl.rules.lineup.selection import Lineup, Roles
from united_xl.rules.lineup.team_sheet import team_sheet
from united_xl.rules.lineup.verdict import TOPIC, Occasion, Verdict, judge_lineup
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import change_level, own_player

_BLANK = LineupOrder()
_PICK_RULE = "2.3"  # what the readers cite for a pick that they cannot read


@dataclass(frozen=True, slots=True)
class Matchday:
    club: Club  # after its matches: GPP spent, bans served, apprentices and learners further on
    sheets: dict[Slot, TeamSheet]


def verdicts(club: Club, orders: Orders, briefing: Briefing) -> dict[Slot, Verdict]:
    """Each line-up as given, the earlier ones being taken to stand as given too."""
    found = {}
    roles: Roles = {}
    for match in briefing.matches:
        occasion = Occasion(briefing, match, _available(club, match.slot), roles)
        order = orders.lineups.get(match.slot, _BLANK)
        found[match.slot] = verdict = judge_lineup(order, occasion)
        spent = min(club.gpp, sum(verdict.strength.extras.gpp)) if order.picks else 0
        club = _after_match(replace(club, gpp=club.gpp - spent), verdict.lineup, briefing, Log())
        roles = _roles(club, verdict.lineup, roles)
    return found


def field_teams(club: Club, orders: Orders, briefing: Briefing, log: Log) -> Matchday:
    """The teams that really play, each repaired if need be."""
    _warn_of_idle_lineups(club, orders, briefing, log)
    sheets = {}
    roles: Roles = {}
    previous = _nmr_lineup(club)
    for match in briefing.matches:
        occasion = Occasion(briefing, match, _available(club, match.slot), roles)
        order = orders.lineups.get(match.slot, _BLANK)
        verdict = judge_lineup(order, occasion)
        sheets[match.slot] = sheet = team_sheet(order, verdict, previous, occasion)
        if orders.received:
            _record_lineup(orders, verdict, sheet, log)
        if order.picks:
            previous, club = order, _remembering(club, order)
        lineup = {player.name: player.position for player in sheet.players if not player.amateur}
        if match.slot is not Slot.SUPER_CUP:  # it serves no ban and teaches nothing (§6.2)
            reason = f"{match.slot.label} against {match.opponent}"
            club = log.gpp(club, -sum(sheet.strength.extras.gpp), reason)
            club = _after_match(club, lineup, briefing, log, TOPIC[match.slot])
            roles = _roles(club, lineup, roles)
    club, named_by = _name_kicker(club, orders, log)
    kicker = _kicker(club, sheets.values(), orders, named_by, log)
    return Matchday(club, {slot: replace(sheet, kicker=kicker) for slot, sheet in sheets.items()})


def _nmr_lineup(club: Club) -> LineupOrder:
    """The last one that its manager ordered (§7.2). Without any picks, the best legal one plays."""
    if not club.manager:
        return _BLANK
    picks = tuple(Pick(name, position) for name, position in club.last_lineup.items())
    return LineupOrder(picks, offside=club.last_offside)


def _remembering(club: Club, order: LineupOrder) -> Club:
    """As ordered, not as repaired, so that a player who is struck today returns after his ban."""
    lineup: Lineup = {}
    for pick in order.picks:
        if player := club.player(pick.player):
            lineup.setdefault(player.name, pick.position)
    return replace(club, last_lineup=lineup, last_offside=order.offside)


def _available(club: Club, slot: Slot) -> Club:
    """Bans and injuries do not count in the Super Cup (§6.2)."""
    if slot is not Slot.SUPER_CUP:
        return club
    return club.with_players(*(replace(player, ban=0, injured=False) for player in club.players))


def _after_match(
    club: Club, lineup: Lineup, briefing: Briefing, log: Log, topic: Topic = Topic.MATCH_1
) -> Club:
    """Those who sat out are nearer their return (§3.7); those who played have learned (§3.6)."""
    changed = []
    for player in club.players:
        if player.ban or player.injured:
            changed.append(replace(player, ban=max(0, player.ban - 1), injured=False))
        elif position := lineup.get(player.name):
            changed.append(after := after_playing(player, position, briefing.settings))
            if gain := after.level - player.level:
                club = change_level(club, player, gain, "Qualified as an apprentice", "4.3", log)
            if after.positions != player.positions:
                log.note(club, topic, "3.6", f"{player.name} is now qualified for {position}.")
    return club.with_players(*changed)


def _roles(club: Club, lineup: Lineup, roles: Roles) -> Roles:
    """A GK/SW's first match of the session fixes whether he is its keeper (§3.6)."""
    played = (p.name for p in club.players if GK in p.positions and p.name in lineup)
    return {**{name: lineup[name] is GK for name in played}, **roles}


def _record_lineup(orders: Orders, verdict: Verdict, sheet: TeamSheet, log: Log) -> None:
    """The match's unreadable cells count too: with any of them, it did not play as given."""
    club, slot = verdict.occasion.club, verdict.occasion.match.slot
    key, order = OrderId(LINEUP_KINDS[slot]), orders.lineups.get(slot, _BLANK)
    unreadable = [f for f in orders.unreadable if f.topic is key.kind.topic]
    picks = [at for at, f in enumerate(unreadable) if f.rule == _PICK_RULE and f.is_error]
    # The gap that an unreadable pick leaves is no second slip, so its finding tells the repair.
    told = judge_lineup(order, verdict.occasion, len(picks)) if picks else verdict
    if verdict.errors and not told.errors:
        repair = repair_in_words(order, verdict, sheet)
        unreadable[picks[-1]] = log.add_action(unreadable[picks[-1]], repair)
    found = explained(order, told, sheet)
    log.findings += found
    reasons = [*unreadable, *found]
    stood = order.picks and not any(f.is_error for f in reasons)
    log.explain(club.name, key, reasons)
    log.record(club.name, key, Result.DONE if stood else Result.REPAIRED)


def _warn_of_idle_lineups(club: Club, orders: Orders, briefing: Briefing, log: Log) -> None:
    playing = {match.slot for match in briefing.matches}
    for slot, order in orders.lineups.items():
        if slot in playing:
            continue
        key = OrderId(LINEUP_KINDS[slot])
        if order.picks or order.boosts:
            message, action = "The club has no such match this session.", "The line-up is not used."
            log.warn(club, TOPIC[slot], "3.1", message, action, order.place, key)
            log.record(club.name, key, Result.VOID)
        elif order.offside:
            log.record(club.name, key, Result.NO_MATCH)


def _name_kicker(club: Club, orders: Orders, log: Log) -> tuple[Club, OrderId | None]:
    """The kicker last named stays in charge (§3.10). Returns the order that names a new one too."""
    named_by = None
    for key, order in numbered(OrderKind.KICKER, orders.kickers):
        with log.voiding(club, key, order.place, f"{order.player} is not the kicker."):
            if named_by:
                message = f"There is one penalty kicker, and {club.kicker} is marked first."
                raise Illegal("3.10", message)
            club = replace(club, kicker=own_player(club, order.player, "3.10").name)
            named_by = key
    return club, named_by


def _kicker(
    club: Club, sheets: Iterable[TeamSheet], orders: Orders, named_by: OrderId | None, log: Log
) -> str:
    """He must play every match of the session, or the GK takes all its penalties (§3.10)."""
    plays = all(any(player.name == club.kicker for player in sheet.players) for sheet in sheets)
    if named_by:
        log.record(club.name, named_by, Result.DONE if plays else Result.KICKER_ABSENT)
    if not plays and club.kicker and orders.received:
        message = f"{club.kicker} does not play every match of the session."
        place = orders.kickers[0].place if orders.kickers else NOWHERE
        log.warn(
            club, Topic.KICKER, "3.10", message, "The GK takes the penalties.", place, named_by
        )
    return club.kicker if plays else ""
