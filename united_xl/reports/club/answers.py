"""What became of each order: a finding on its cell says why it failed, the events what it did."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from united_xl.model.events import Hammer, Note, Route, Transfer
from united_xl.model.findings import Finding, Topic
from united_xl.model.names import name_key, same_name
from united_xl.model.notation import Slot, write_positions
from united_xl.model.orders import Bid, Named, Orders, Typed, Wish
from united_xl.model.words import counted
from united_xl.reports import wording
from united_xl.reports.chapters import grouped
from united_xl.reports.club.report import Answer, Fate
from united_xl.rules.lineup.verdict import TOPIC

_ORDER = {topic: index for index, topic in enumerate((None, *Topic))}
_RETIRED = "He retired at ageing, before free agency."


@dataclass(slots=True)
class Evidence:
    """One club's share of a session, in the names of that day, which are those of its orders."""

    club: str
    findings: list[Finding]
    notes: Sequence[Note] = ()
    transfers: Sequence[Transfer] = ()
    slots: Sequence[Slot] = ()  # the matches that it played
    hammers: Mapping[int, Hammer] = field(default_factory=dict)  # by lot
    coached: Collection[str] = ()  # its players who gained a level by coaching
    # The whole league's, as both are public; by `whose`.
    retired: Collection[tuple[str, str]] = ()
    signed: Mapping[tuple[str, str], str] = field(default_factory=dict)  # a free agent's new club

    def take(self, topic: Topic, orders: Iterable[Typed] | None = None) -> list[Finding]:
        """Use up the findings on those orders, or all of the topic's."""
        places = None if orders is None else {order.place for order in orders}
        taken = [
            f for f in self.findings if f.topic is topic and (places is None or f.place in places)
        ]
        self.findings = [finding for finding in self.findings if finding not in taken]
        return taken

    def transfer(self, route: Route, player: str) -> Transfer | None:
        moves = (move for move in self.transfers if move.route is route)
        return next((move for move in moves if same_name(move.player, player)), None)


def whose(club: str, player: str) -> tuple[str, str]:
    """One key for a player, however an order spells him."""
    return name_key(club), name_key(player)


def answers(orders: Orders, evidence: Evidence) -> tuple[Answer, ...]:
    """Every order, then every finding and note that belongs to none, by topic."""
    found = [
        *_squad(orders, evidence),
        *_lineups(orders, evidence),
        *_deals(orders, evidence),
        *_bids(orders, evidence),
        *_close_season(orders, evidence),
    ]
    found += [
        Answer(f.topic, _whereabouts(f), Fate.VOID if f.is_error else Fate.NOTE, _why([f]))
        for f in evidence.findings
    ]
    notes = (note for note in evidence.notes if note.topic is not Topic.BIDS)  # told lot by lot
    found += [Answer(note.topic, "", Fate.NOTE, note.text) for note in notes]
    return tuple(sorted(found, key=lambda answer: _ORDER[answer.topic]))


def _whereabouts(finding: Finding) -> str:
    return "" if finding.place.cell else finding.place.file or ""


def _why(findings: Sequence[Finding]) -> str:
    """Each fault with its rule and cell, and once only what was done about them."""
    causes = []
    for finding in findings:
        cell = finding.place.cell and " ".join(
            filter(None, (finding.place.sheet, finding.place.cell))
        )
        source = ", ".join(filter(None, (finding.rule and f"rule {finding.rule}", cell)))
        causes.append(
            f"{finding.message.removesuffix('.')} ({source})." if source else finding.message
        )
    return " ".join(dict.fromkeys([*causes, *(f.action for f in findings if f.action)]))


def _plain(evidence: Evidence, topic: Topic, order: Typed, asked: str, done: str) -> Answer:
    """The answer to an order that is either void or carried out."""
    if findings := evidence.take(topic, [order]):
        fate = Fate.VOID if any(finding.is_error for finding in findings) else Fate.CHANGED
        return Answer(topic, asked, fate, _why(findings))
    return Answer(topic, asked, Fate.DONE, done)


def _squad(orders: Orders, evidence: Evidence) -> Iterator[Answer]:
    for find in orders.discoveries:
        asked = f"Discover {find.name} ({write_positions(find.positions)})"
        yield _plain(evidence, Topic.APPRENTICES, find, asked, "He has joined the squad.")
    for lesson in orders.coaching:
        levels = counted(lesson.levels, "level")
        asked = f"Coach {lesson.player}" + f", {levels}" * (lesson.levels > 1)
        in_part = lesson.levels > 1 and any(same_name(lesson.player, n) for n in evidence.coached)
        if in_part and (findings := evidence.take(Topic.COACHING, [lesson])):
            yield Answer(Topic.COACHING, asked, Fate.CHANGED, _why(findings))
        else:
            yield _plain(evidence, Topic.COACHING, lesson, asked, f"He gained {levels}.")
    for sale in orders.sales:
        sold = evidence.transfer(Route.NL, sale.player)
        paid = f"The NL paid {sold.price} Kfl for him, as {sold.details}." if sold else "Sold."
        yield _plain(evidence, Topic.SALES, sale, f"Sell {sale.player}", paid)
    if scout := orders.scout:
        asked = f"Watch {wording.scouting(scout)}"
        yield _plain(evidence, Topic.SCOUT, scout, asked, "His report is below.")
    for kicker in orders.kickers:
        done = "He takes the penalties until you name another."
        yield _plain(evidence, Topic.KICKER, kicker, kicker.player, done)


def _lineups(orders: Orders, evidence: Evidence) -> Iterator[Answer]:
    for slot, topic in TOPIC.items():
        order, findings = orders.lineups.get(slot), evidence.take(topic)
        if not findings and not (order and order.picks):
            continue
        asked = wording.lineup(order) if order and order.picks else "No line-up"
        if slot not in evidence.slots:
            yield Answer(topic, asked, Fate.VOID, _why(findings))
        elif any(finding.is_error for finding in findings) or not (order and order.picks):
            yield Answer(topic, asked, Fate.CHANGED, _why(findings))
        else:
            yield Answer(topic, asked, Fate.DONE, f"Played as given. {_why(findings)}".rstrip())


def _deals(orders: Orders, evidence: Evidence) -> Iterator[Answer]:
    moves = [move for move in evidence.transfers if move.route is Route.DEAL]
    settled = {name_key(name) for move in moves for name in (move.player, move.seller, move.buyer)}
    for other, lines in grouped(orders.deals, lambda line: name_key(line.club)).items():
        asked = "\n".join(map(wording.deal_line, lines))
        findings = evidence.take(Topic.DEALS, lines)
        if not findings and settled & {other, *(name_key(line.player) for line in lines)}:
            yield Answer(Topic.DEALS, asked, Fate.DONE, "Both forms agreed, and the deal is done.")
        else:
            yield Answer(Topic.DEALS, asked, Fate.VOID, _why(findings) or "The deal fell through.")


def _bids(orders: Orders, evidence: Evidence) -> Iterator[Answer]:
    for lot, rows in sorted(grouped(orders.bids, lambda bid: bid.lot).items()):
        findings = evidence.take(Topic.BIDS, rows)
        fate, why = _under_the_hammer(evidence.hammers.get(lot), evidence.club, rows)
        if not why:
            fate = Fate.VOID if findings else Fate.MISSED
            why = "" if findings else "The condition did not hold, so no bid was made."
        asked = "\n".join(map(wording.bid, rows))
        yield Answer(Topic.BIDS, asked, fate, f"{why} {_why(findings)}".strip())


def _under_the_hammer(hammer: Hammer | None, club: str, rows: Sequence[Bid]) -> tuple[Fate, str]:
    """Of the other clubs' bids, only one that won may be told."""
    ours = next((kfl for name, kfl in hammer.bids if name == club), None) if hammer else None
    if hammer is None or ours is None:
        return Fate.VOID, ""
    highest, yours = hammer.bids[0][1], f"Your {ours} Kfl" if len(rows) > 1 else "Your bid"
    if hammer.buyer == club:
        return (
            Fate.DONE,
            f"{yours} won. He joins as {hammer.name}: {wording.offer(hammer.lot.offer)}.",
        )
    if hammer.buyer:
        return Fate.MISSED, f"{yours} was beaten: {hammer.buyer} paid {highest} Kfl."
    if ours == highest:
        return Fate.MISSED, f"{yours} tied for the highest, so nobody got him."
    return Fate.MISSED, f"{yours} was beaten. The highest bids were equal, so nobody got him."


def _keep(order: Named, evidence: Evidence) -> tuple[Fate, str]:
    """A warning that he may retire is overtaken by what happened."""
    if errors := [f for f in evidence.take(Topic.FREE_AGENCY, [order]) if f.is_error]:
        return Fate.VOID, _why(errors)
    if whose(evidence.club, order.player) in evidence.retired:
        return Fate.MISSED, _RETIRED
    return Fate.DONE, "He stays."


def _wish(wish: Wish, evidence: Evidence) -> tuple[Fate, str]:
    """Whether another club kept him is its own order, so that is never said for certain."""
    findings, agent = evidence.take(Topic.FREE_AGENCY, [wish]), whose(wish.club, wish.player)
    buyer = evidence.signed.get(agent)
    if buyer == evidence.club:
        return Fate.DONE, "He has signed."
    if findings:
        return Fate.VOID, _why(findings)
    if agent in evidence.retired:
        return Fate.MISSED, _RETIRED
    if buyer:
        return Fate.MISSED, f"{buyer} signed him."
    return Fate.MISSED, f"He stays at {wish.club}: he was kept, or you had no pick left."


def _close_season(orders: Orders, evidence: Evidence) -> Iterator[Answer]:
    if best := orders.topscorer:
        yield _plain(evidence, Topic.TOPSCORER, best, best.player, "He got the topscorer's level.")
    if kept := orders.keep:
        yield Answer(Topic.FREE_AGENCY, f"Keep {kept.player}", *_keep(kept, evidence))
    for wish in orders.wishes:
        asked = f"Sign {wish.player} from {wish.club}"
        yield Answer(Topic.FREE_AGENCY, asked, *_wish(wish, evidence))
