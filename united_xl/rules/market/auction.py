"""Step 9: the GM's sealed auction of players (§5.4.3), or in the close season coaches (§2.2)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Club, Coach, Player
from united_xl.model.events import Hammer, Route, Transfer
from united_xl.model.findings import Topic
from united_xl.model.league import League, Lot
from united_xl.model.orders import Bid, Clause, Condition, Orders
from united_xl.model.settings import Settings
from united_xl.model.words import listed
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import check_squad, join

GM = "GM"
VOID = "The bid is ignored."


def valid_bids(club: Club, orders: Orders, briefing: Briefing, log: Log) -> list[Bid]:
    """The bids that are in order whatever the other clubs do."""
    bids = []
    for bid in orders.bids:
        with log.voiding(club, Topic.BIDS, bid.place, VOID):
            _check_form(bid, [lot.number for lot in briefing.lots])
            bids.append(bid)
    return bids


def hold_auction(
    league: League, orders: Mapping[str, Orders], briefings: Mapping[str, Briefing], log: Log
) -> tuple[League, list[Lot]]:
    """Sell the lots in order, each at its highest bid. Returns the lots that were tied, too."""
    clubs = {club.name: club for club in league.clubs}
    rows: defaultdict[int, defaultdict[str, list[Bid]]] = defaultdict(lambda: defaultdict(list))
    for name, club in clubs.items():
        for bid in valid_bids(club, orders[name], briefings[name], log):
            rows[bid.lot][name].append(bid)
    won: defaultdict[str, set[int]] = defaultdict(set)
    tied = []
    for lot in sorted(league.lots, key=lambda lot: lot.number):
        bids = {
            name: live
            for name, own in rows[lot.number].items()
            if (live := _live_bid(clubs[name], lot, own, won[name], league.settings, log))
        }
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
            fate = (
                "won" if name == hammer.buyer else "was tied" if name in highest else "was outbid"
            )
            log.note(clubs[name], Topic.BIDS, "5.4.3", f"Lot {lot.number}: {amount} Kfl {fate}.")
    return league.with_clubs(clubs.values()), tied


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
        if condition.clause is not Clause.BOUGHT_AT_MOST and not earlier:
            raise Illegal("5.4.3", f"'{condition}' is not about a lot sold before lot {bid.lot}.")


def _holds(condition: Condition, won: set[int]) -> bool:
    if condition.clause is Clause.BOUGHT_AT_MOST:
        return len(won) <= condition.number
    return (condition.number in won) == (condition.clause is Clause.WON)


def _live_bid(
    club: Club, lot: Lot, rows: list[Bid], won: set[int], settings: Settings, log: Log
) -> Bid | None:
    """Of a club's rows for a lot, the first whose condition holds, if the club can honour it."""
    bid = next((row for row in rows if all(_holds(c, won) for c in row.conditions)), None)
    if bid is None:
        unmet = listed(f"'{listed(row.conditions)}'" for row in rows)
        log.note(club, Topic.BIDS, "5.4.3", f"Lot {lot.number}: no bid, as {unmet} did not hold.")
        return None
    with log.voiding(club, Topic.BIDS, bid.place, VOID):
        if bid.amount > club.cash:
            message = f"The bid of {bid.amount} Kfl for lot {lot.number} is more than the"
            raise Illegal("5.4.3", f"{message} {club.cash} that the club then had.")
        if not isinstance(lot.offer, Coach):
            check_squad(club, (), 1, settings)
        elif club.coach:
            raise Illegal("2.2", f"The club has hired {club.coach.name}, and may have one coach.")
        return bid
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
