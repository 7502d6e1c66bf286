"""Step 9: the GM's sealed auction of players (§5.4.3), or in the close season coaches (§2.2)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Club, Coach, Player
from united_xl.model.events import Hammer, Route, Transfer
from united_xl.model.league import League, Lot
from united_xl.model.notation import Details, write_positions
from united_xl.model.orders import (
    Bid,
    Clause,
    Condition,
    OrderId,
    OrderKind,
    Orders,
    alternatives,
    numbered,
)
from united_xl.model.outcomes import Result
from united_xl.model.settings import Settings
from united_xl.rules.briefing import check_stays
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import check_squad, join

GM = "GM"
VOID = "The bid is ignored."


def valid_bids(club: Club, orders: Orders, briefing: Briefing, log: Log) -> dict[OrderId, Bid]:
    """The bids that are in order whatever the other clubs do."""
    bids = {}
    for key, bid in numbered(OrderKind.BID, orders.bids):
        with log.voiding(club, key, bid.place, VOID):
            check_stays(club.name, briefing, "the coach auction")
            if orders.lots_shown is not None:
                _check_shown(bid, orders.lots_shown, briefing.lots)
            _check_form(bid, [lot.number for lot in briefing.lots])
            bids[key] = bid
    return bids


def hold_auction(
    league: League, orders: Mapping[str, Orders], briefings: Mapping[str, Briefing], log: Log
) -> tuple[League, list[Lot]]:
    """Sell the lots in order, each at its highest bid. Returns the lots that were tied, too."""
    clubs = {club.name: club for club in league.clubs}
    valid = {name: valid_bids(clubs[name], orders[name], briefings[name], log) for name in clubs}
    won: defaultdict[str, set[int]] = defaultdict(set)
    tied = []
    for lot in sorted(league.lots, key=lambda lot: lot.number):
        live = {
            name: key
            for name, own in valid.items()
            if (key := _live_bid(clubs[name], lot, own, won[name], league.settings, log))
        }
        bids = {name: valid[name][key] for name, key in live.items()}
        ranked = sorted(((name, bid.amount) for name, bid in bids.items()), key=lambda x: -x[1])
        highest = [name for name, amount in ranked if amount == ranked[0][1]]
        hammer = Hammer(lot, tuple(ranked))
        if len(highest) == 1:
            (buyer,) = highest
            clubs[buyer], name = _sell(clubs[buyer], lot, bids[buyer], log)
            won[buyer].add(lot.number)
            hammer = replace(hammer, buyer=buyer, name=name)
        elif highest:
            tied.append(lot)
        log.events.append(hammer)
        for name, amount in ranked:
            _record_bid(name, live[name], amount, hammer, log)
    return league.with_clubs(clubs.values()), tied


def _record_bid(club: str, key: OrderId, amount: int, hammer: Hammer, log: Log) -> None:
    """Of the other clubs' bids, only one that won is recorded: the rest are secret."""
    highest = hammer.bids[0][1]
    if hammer.buyer == club:
        log.record(club, key, amount=amount, player=hammer.name, offer=hammer.lot.offer)
    elif hammer.buyer:
        log.record(club, key, Result.OUTBID, amount=highest, other=hammer.buyer)
    else:
        log.record(club, key, Result.TIED if amount == highest else Result.BELOW_A_TIE)


def _check_shown(bid: Bid, shown: Iterable[Lot], on_offer: Iterable[Lot]) -> None:
    """A bid, and each condition of it, is about what its form showed under that number."""
    then, now = ({lot.number: lot.offer for lot in lots} for lots in (shown, on_offer))
    if change := _change(bid.lot, then.get(bid.lot), now.get(bid.lot)):
        raise Illegal("5.4.3", f"The bid is for {change}.")
    for condition in bid.conditions:
        lot = condition.number
        if condition.clause.names_a_lot and (change := _change(lot, then.get(lot), now.get(lot))):
            raise Illegal("5.4.3", f"The bid for lot {bid.lot} depends on {change}.")


def _change(number: int, then: Details | Coach | None, now: Details | Coach | None) -> str:
    """What has become of a lot since the form went out. Empty if nothing has."""
    if then == now:
        return ""
    if then is None:
        return f"lot {number}, which the form did not show"
    since = "withdrawn it" if now is None else f"changed it to {_described(now)}"
    return f"lot {number}, which the form showed as {_described(then)}; the GM has since {since}"


def _described(offer: Details | Coach) -> str:
    if isinstance(offer, Coach):
        return f"a {write_positions(offer.lines)} coach (to level {offer.cap}, {offer.vp:g} VP)"
    return str(offer)


def _check_form(bid: Bid, lots: list[int]) -> None:
    if not lots:
        raise Illegal("5.4.3", "The market is closed: no lots are on offer this session.")
    if bid.lot not in lots:
        raise Illegal("5.4.3", f"There is no lot {bid.lot} this session.")
    if bid.amount < 1:
        raise Illegal("5.4.3", f"The bid for lot {bid.lot} must be at least 1 Kfl.")
    if not bid.name:
        raise Illegal("5.4.3", f"The bid for lot {bid.lot} gives him no name.")
    for condition in bid.conditions:
        earlier = condition.number in lots and condition.number < bid.lot
        if condition.clause.names_a_lot and not earlier:
            raise Illegal("5.4.3", f"'{condition}' is not about a lot sold before lot {bid.lot}.")


def _holds(condition: Condition, won: set[int], cash: int) -> bool:
    if condition.clause is Clause.CASH_AT_LEAST:
        return cash >= condition.number
    if condition.clause is Clause.BOUGHT_AT_MOST:
        return len(won) <= condition.number
    return (condition.number in won) == (condition.clause is Clause.WON)


def _live_bid(
    club: Club, lot: Lot, bids: dict[OrderId, Bid], won: set[int], settings: Settings, log: Log
) -> OrderId | None:
    """Of a club's bids for a lot, the first whose condition holds, if the club can honour it."""
    rows, live = {key: bid for key, bid in bids.items() if bid.lot == lot.number}, None
    for key, row in rows.items():
        groups = alternatives(row.conditions)
        if not any(all(_holds(part, won, club.cash) for part in group) for group in groups):
            log.record(club.name, key, Result.CONDITION_UNMET)
        elif live:
            log.record(club.name, key, Result.EARLIER_BID)
        else:
            live = key
    if live is None:
        return None
    bid = rows[live]
    with log.voiding(club, live, bid.place, VOID):
        if bid.amount > club.cash:
            message = f"The bid of {bid.amount} Kfl for lot {lot.number} is more than the"
            raise Illegal("5.4.3", f"{message} {club.cash} that the club then had.")
        if not isinstance(lot.offer, Coach):
            check_squad(club, (), 1, settings)
        elif club.coach:
            raise Illegal("2.2", f"The club has hired {club.coach.name}, and may have one coach.")
        return live
    return None


def _sell(club: Club, lot: Lot, bid: Bid, log: Log) -> tuple[Club, str]:
    reason = f"Bought at auction, lot {lot.number}"
    if isinstance(lot.offer, Coach):
        name, details, rule = bid.name, None, "2.2"
        club = replace(club, coach=replace(lot.offer, name=name))
    else:
        details, rule = lot.offer, "5.4.3"
        player = Player(bid.name, details.positions, details.age, details.level, came=Came.AUCTION)
        club = join(club, player, reason, rule, log)
        name = club.players[-1].name
    log.events.append(Transfer(Route.AUCTION, name, GM, club.name, bid.amount, details))
    return log.kfl(club, -bid.amount, reason, rule, name), name
