"""One club's side of its deals, and whether two sides say the same (§5.4.2)."""

from collections import defaultdict
from dataclasses import dataclass, replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Club, Player
from united_xl.model.findings import Finding, Topic
from united_xl.model.names import name_key
from united_xl.model.notation import GK
from united_xl.model.orders import DealLine, Direction, OrderId, OrderKind, Orders, numbered
from united_xl.model.outcomes import Result
from united_xl.model.words import listed
from united_xl.rules.briefing import club_named
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import check_keeper, check_squad, own_player


@dataclass(frozen=True, slots=True)
class Offer:
    """All the rows of a form that name one other club."""

    club: str
    other: str
    lines: tuple[DealLine, ...]
    keys: tuple[OrderId, ...]  # of the lines
    sound: bool  # nothing on this form alone voids it

    @property
    def sells(self) -> list[DealLine]:
        return [line for line in self.lines if line.direction is Direction.SELL]

    @property
    def buys(self) -> list[DealLine]:
        return [line for line in self.lines if line.direction is Direction.BUY]

    @property
    def growth(self) -> int:
        """How many players the club gains."""
        return len(self.buys) - len(self.sells)

    @property
    def income(self) -> int:
        """What the club gains in cash; negative where it pays."""
        return sum((line.price or 0) * (1 if line in self.sells else -1) for line in self.lines)


def record_deal(offer: Offer, result: Result, log: Log) -> None:
    """A deal is all or nothing, so each of its lines has the same outcome."""
    for key in offer.keys:
        log.record(offer.club, key, result, other=offer.other)


def void_deal(offer: Offer, fault: Illegal, log: Log, line: int = 0) -> None:
    """The fault is reported at that line of the offer."""
    record_deal(offer, Result.VOID, log)
    action = f"The whole deal with {offer.other} is void."
    log.void(offer.club, offer.keys[line], offer.lines[line].place, fault, action)


def offers(club: Club, orders: Orders, briefing: Briefing, log: Log) -> list[Offer]:
    """The club's offers, checked against its own records. `club` is after its NL sales."""
    rows: defaultdict[str, dict[OrderId, DealLine]] = defaultdict(dict)
    for key, line in numbered(OrderKind.DEAL, orders.deals):
        with log.voiding(club, key, line.place, "That row is ignored."):
            rows[_partner(line, club, briefing)][key] = _by_present_name(line, briefing.club)
    found = []
    for other, lines in rows.items():
        offer = Offer(club.name, other, tuple(lines.values()), tuple(lines), sound=True)
        good: list[DealLine] = []
        for number, line in enumerate(offer.lines):
            if unread := _unread_cells(line, orders):
                record_deal(offer, Result.VOID, log)
                log.explain(club.name, offer.keys[number], unread)
                continue
            try:
                _check_line(line, good, club, briefing)
                good.append(line)
            except Illegal as fault:
                void_deal(offer, fault, log, number)
        found.append(replace(offer, sound=len(good) == len(lines)))
    return found


def check_prospects(club: Club, own: list[Offer], briefing: Briefing, log: Log) -> None:
    """Name each offer that the club cannot honour, however its other deals turn out."""
    settings, bought = briefing.settings, [line for offer in own for line in offer.buys]
    buys_keeper = any(line.details and GK in line.details.positions for line in bought)
    for offer in own:
        others = [other for other in own if other is not offer]
        try:
            cash = club.cash + sum(max(0, other.income) for other in others)
            if cash + offer.income < 0:
                raise Illegal("5.4.2", f"The club must pay {-offer.income} Kfl and has {cash}.")
            leaving = [own_player(club, line.player, "5.4.2") for line in offer.sells]
            # Only deals that go the other way can make room, or fill a gap.
            relief = sum(other.growth for other in others if other.growth * offer.growth < 0)
            if (offer.growth + relief) * offer.growth > 0:
                check_squad(club, leaving, len(offer.buys) + relief, settings)
            if not buys_keeper:
                check_keeper(club, leaving)
        except Illegal as fault:
            void_deal(offer, fault, log)


def differences(ours: Offer, theirs: Offer, clubs: dict[str, Club]) -> list[str]:
    """The fields in which two sides of a deal differ; never their values, which are secret."""
    one, other = _terms(ours, clubs), _terms(theirs, clubs)
    if sorted(player for _, player in one) != sorted(player for _, player in other):
        return ["players"]
    if one.keys() != other.keys():
        return ["direction"]
    return [
        label
        for label in _fields(ours.lines[0])
        if any(_fields(one[key])[label] != _fields(other[key])[label] for key in one)
    ]


def _fields(line: DealLine) -> dict[str, object]:
    details = line.details
    return {
        "position": details and details.positions,
        "age": details and details.age,
        "level": details and details.level,
        "DP": line.dp,
        "levels coached": line.coached,
        "price": line.price,
    }


def _terms(offer: Offer, clubs: dict[str, Club]) -> dict[tuple[str, str], DealLine]:
    """The lines by seller and player, so that both sides' rows compare alike."""
    terms = {}
    for line in offer.lines:
        seller = offer.club if line.direction is Direction.SELL else offer.other
        player = clubs[seller].player(line.player)
        terms[seller, name_key(player.name if player else line.player)] = line
    return terms


def _by_present_name(line: DealLine, club: Club) -> DealLine:
    """A sale under the player's present name. Later, a newcomer might have his former one."""
    player = club.player(line.player) if line.direction is Direction.SELL else None
    return replace(line, player=player.name) if player else line


def _partner(line: DealLine, club: Club, briefing: Briefing) -> str:
    if not line.club:
        raise Illegal("5.4.2", "The row names no other club.")
    other = club_named(line.club, briefing, "5.4.2")
    if other == club.name:
        raise Illegal("5.4.2", "A club cannot deal with itself.")
    return other


def _unread_cells(line: DealLine, orders: Orders) -> list[Finding]:
    """What the reader has said already of a row that lacks something."""
    faults = (f for f in orders.unreadable if f.topic is Topic.DEALS and f.is_error)
    return [f for f in faults if f.place.is_in_row_of(line.place)] if _missing(line) else []


def _missing(line: DealLine) -> list[str]:
    given = {
        "Buy or Sell": line.direction,
        "player": line.player or None,
        "details": line.details,
        "DP": line.dp,
        "levels coached": line.coached,
        "price": line.price,
    }
    return [label for label, value in given.items() if value is None]


def _check_line(line: DealLine, earlier: list[DealLine], club: Club, briefing: Briefing) -> None:
    if briefing.is_close_season:
        raise Illegal("5.4.2", "There are no deals in the close season.")
    if not briefing.deals_open:
        raise Illegal("5.4.2", f"Deals close after session {briefing.settings.last_deal_session}.")
    if missing := _missing(line):
        raise Illegal("5.4.2", f"The row has no readable {listed(missing, 'or')}.")
    if (line.price or 0) < 0:
        raise Illegal("5.4.2", "A price cannot be below 0.")
    key = line.direction, name_key(line.player)
    if key in ((other.direction, name_key(other.player)) for other in earlier):
        raise Illegal("5.4.2", f"{line.player} is in the deal twice.")
    if line.direction is Direction.SELL:
        _check_sale(line, club, briefing)


def must_be_transferable(player: Player) -> None:
    """A player who came this season cannot go to another club (§5.4)."""
    if player.came is not Came.OWN:
        raise Illegal("5.4", f"{player.name} has already changed clubs this season.")


def _check_sale(line: DealLine, club: Club, briefing: Briefing) -> None:
    """The details are those that held when the forms went out."""
    player = own_player(briefing.club, line.player, "5.4.2")
    if player.name not in club.names:
        raise Illegal("5.4.2", f"{player.name} is sold to the NL before the deals.")
    must_be_transferable(player)
    if (line.details, line.dp, line.coached) != (player.details, player.dp, player.coached):
        truth = f"{player.details} with {player.dp} DP and {player.coached} coached"
        raise Illegal("5.4.2", f"The details of {player.name} are wrong: he is {truth}.")
