"""Step 8: deals between managers (§5.4.2). A deal is all or nothing."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Club, Player
from united_xl.model.events import Route, Transfer
from united_xl.model.findings import Finding, Severity
from united_xl.model.league import League
from united_xl.model.names import name_key
from united_xl.model.orders import DealLine, Direction, Orders
from united_xl.model.outcomes import Result
from united_xl.model.settings import Settings
from united_xl.model.words import listed
from united_xl.rules.apprentices import discover
from united_xl.rules.briefing import briefings as brief
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market import non_league
from united_xl.rules.market.deal_side import Offer, differences, offers, record_deal, void_deal
from united_xl.rules.squad import check_keeper, check_squad, join, leave, own_player

Deal = tuple[Offer, Offer]
"""Two offers that match, in the order of the clubs' names."""


@dataclass(frozen=True, slots=True)
class Move:
    """One player of a deal, as the GM sees it before the run."""

    player: str
    seller: str
    buyer: str
    details: str
    price: int | None
    nl_value: int | None  # None if the seller has no such player


@dataclass(frozen=True, slots=True)
class PendingDeal:
    """For the GM alone: it takes two clubs' orders to know this."""

    clubs: tuple[str, str]  # in order of name
    moves: tuple[Move, ...]
    matched: bool
    vetoed: bool
    findings: tuple[Finding, ...]  # warnings: the sides differ, or a player is in two deals


def pair(one: str, other: str) -> tuple[str, str]:
    """Two clubs in order of name, which is how a deal and its veto are known."""
    return (one, other) if name_key(one) <= name_key(other) else (other, one)


def level_after_move(player: Player, old: int, new: int, settings: Settings) -> int:
    """One up in a lower division, though not above 10; one down in a higher. Youth is exempt."""
    if player.is_youth or old == new:
        return player.level
    if new < old:
        return player.level - settings.deal_level_change
    return max(player.level, min(settings.max_level, player.level + settings.deal_level_change))


def settle_deals(
    league: League, orders: Mapping[str, Orders], briefings: Mapping[str, Briefing], log: Log
) -> League:
    """In the order of the clubs' names, round after round, until no more can be settled."""
    clubs = {club.name: club for club in league.clubs}
    sides = [o for name in clubs for o in offers(clubs[name], orders[name], briefings[name], log)]
    waiting = _allowed(_matched(sides, clubs, log), league, log)
    while True:
        left = []
        for deal in waiting:
            if _can_settle(deal, clubs, league.settings, Log()):
                clubs |= _settle(deal, clubs, league.settings, log)
            else:
                left.append(deal)
        if len(left) == len(waiting):
            break
        waiting = left
    for deal in waiting:
        _can_settle(deal, clubs, league.settings, log)
    return league.with_clubs(clubs.values())


def pending_deals(league: League, orders: Mapping[str, Orders]) -> list[PendingDeal]:
    """The deals in the orders that have come so far."""
    clubs, briefings = {club.name: club for club in league.clubs}, brief(league)
    by_pair: dict[tuple[str, str], list[Offer]] = {}
    for name in sorted(orders, key=name_key):
        club, own, briefing = clubs[name], orders[name], briefings[name]
        club = non_league.sell(discover(club, own, briefing, Log()), own, briefing, Log())
        for offer in offers(club, own, briefing, Log()):
            by_pair.setdefault(pair(name, offer.other), []).append(offer)
    logs = {names: Log() for names in by_pair}
    matched = {names: _matched(sides, clubs, logs[names]) for names, sides in by_pair.items()}
    contested = _contested([deal for deals in matched.values() for deal in deals])
    pending = []
    for names, sides in by_pair.items():
        for deal in matched[names]:
            _is_uncontested(deal, contested, logs[names])
        moves = tuple(_move(line, sides[0], clubs, league.settings) for line in sides[0].lines)
        action = "Unless another form comes, the deal is void."
        found = (replace(f, severity=Severity.WARNING, action=action) for f in logs[names].findings)
        pending.append(
            PendingDeal(names, moves, bool(matched[names]), names in league.vetoes, tuple(found))
        )
    return pending


def _move(line: DealLine, offer: Offer, clubs: dict[str, Club], settings: Settings) -> Move:
    sells = line.direction is Direction.SELL
    seller, buyer = (offer.club, offer.other) if sells else (offer.other, offer.club)
    if player := clubs[seller].player(line.player):
        value = non_league.price(player, settings)
        return Move(player.name, seller, buyer, str(player.details), line.price, value)
    return Move(line.player, seller, buyer, str(line.details or ""), line.price, None)


def _void(offer: Offer, message: str, log: Log) -> None:
    void_deal(offer, Illegal("5.4.2", message), log)


def _matched(sides: Iterable[Offer], clubs: dict[str, Club], log: Log) -> list[Deal]:
    by_clubs = {(offer.club, offer.other): offer for offer in sides}
    deals = []
    for (club, other), ours in by_clubs.items():
        theirs = by_clubs.get((other, club))
        if not ours.sound:
            continue  # its manager has been told why
        if theirs is None:
            _void(ours, f"{other} has sent no matching deal.", log)
        elif fields := differences(ours, theirs, clubs):
            _void(ours, f"The two forms differ in {listed(fields)}.", log)
        elif not theirs.sound:
            _void(ours, _cannot(ours), log)
        elif (club, other) == pair(club, other):
            deals.append((ours, theirs))
    return sorted(deals, key=lambda deal: [name_key(side.club) for side in deal])


def _allowed(deals: list[Deal], league: League, log: Log) -> list[Deal]:
    """Without the deals that the GM forbids, or that have a player who is in another."""
    contested, allowed = _contested(deals), []
    for deal in deals:
        if (clubs := (deal[0].club, deal[1].club)) in league.vetoes:
            reason = league.veto_reason(clubs)
            why = f" ({reason})" if reason else ""
            for side in deal:
                _void(side, f"The GM has forbidden this deal{why}.", log)
        elif _is_uncontested(deal, contested, log):
            allowed.append(deal)
    return allowed


def _contested(deals: list[Deal]) -> set[tuple[str, str]]:
    """The players, each with his club, who are sold in more than one of these deals."""
    sold = Counter(
        (side.club, line.player) for deal in deals for side in deal for line in side.sells
    )
    return {player for player, times in sold.items() if times > 1}


def _is_uncontested(deal: Deal, contested: set[tuple[str, str]], log: Log) -> bool:
    """Only the seller is told of the other deal."""
    twice = [[x.player for x in side.sells if (side.club, x.player) in contested] for side in deal]
    for side, names in zip(deal, twice, strict=True) if any(twice) else ():
        why = f"{listed(names)} would be in two deals." if names else _cannot(side)
        _void(side, why, log)
    return not any(twice)


def _cannot(side: Offer) -> str:
    """All that a club is told when the fault, and so the secret, is the other's."""
    return f"{side.other} cannot go through with it."


def _sold(side: Offer, clubs: dict[str, Club]) -> list[Player]:
    return [own_player(clubs[side.club], line.player, "5.4.2") for line in side.sells]


def _can_settle(deal: Deal, clubs: dict[str, Club], settings: Settings, log: Log) -> bool:
    """Whether both clubs can honour it. One that cannot is told why; the other is not."""
    faults = {}
    for ours, theirs in (deal, deal[::-1]):
        try:
            _check_side(ours, theirs, clubs, settings)
        except Illegal as fault:
            faults[ours.club] = fault
    for side in deal if faults else ():
        why = faults.get(side.club) or Illegal("5.4.2", _cannot(side))
        void_deal(side, why, log)
    return not faults


def _check_side(ours: Offer, theirs: Offer, clubs: dict[str, Club], settings: Settings) -> None:
    club, leaving, joining = clubs[ours.club], _sold(ours, clubs), _sold(theirs, clubs)
    if club.cash + ours.income < 0:
        raise Illegal("5.4.2", f"The club must pay {-ours.income} Kfl and has {club.cash}.")
    check_squad(club, leaving, len(joining), settings)
    check_keeper(club, leaving, joining)
    for player in leaving:
        level = level_after_move(player, club.division, clubs[ours.other].division, settings)
        if level != player.level and level <= 0:
            raise Illegal("5.4.2", f"{player.name} would be level 0 in the higher division.")


def _settle(deal: Deal, clubs: dict[str, Club], settings: Settings, log: Log) -> dict[str, Club]:
    """The two clubs afterwards. Players leave first, so that a swap frees their names."""
    after = {side.club: clubs[side.club] for side in deal}
    moves = [
        (side.club, side.other, player, line.price or 0)
        for side in deal
        for line, player in zip(side.sells, _sold(side, clubs), strict=True)
    ]
    for seller, buyer, player, kfl in moves:
        reason = f"Sold to {buyer}"
        after[seller] = leave(after[seller], player, reason, "5.4.2", log)
        after[seller] = log.kfl(after[seller], kfl, reason, "5.4.2", player.name)
        log.events.append(Transfer(Route.DEAL, player.name, seller, buyer, kfl, player.details))
    for seller, buyer, player, kfl in moves:
        old, new = clubs[seller].division, clubs[buyer].division
        level = level_after_move(player, old, new, settings)
        goals = player.goals if old == new else 0  # §7.5
        reason = f"Bought from {seller}"
        newcomer = replace(player, level=level, goals=goals, came=Came.DEAL)
        club = join(after[buyer], newcomer, reason, "5.4.2", log)
        after[buyer] = log.kfl(club, -kfl, reason, "5.4.2", club.players[-1].name)
    for side in deal:
        record_deal(side, Result.DONE, log)
    return after
