"""What became of each order, in words: the outcomes that the rules recorded."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from united_xl.model.events import Note
from united_xl.model.findings import Finding, Topic
from united_xl.model.orders import LINEUP_KINDS, OrderId, OrderKind, Orders
from united_xl.model.outcomes import OrderOutcome, Result
from united_xl.model.words import counted
from united_xl.reports import wording
from united_xl.reports.chapters import grouped
from united_xl.reports.club.report import Answer, Fate
from united_xl.text.printer import print_order

_TOPICS = (None, *Topic)
_KINDS = tuple(OrderKind)
_MATCHES = {kind.topic for kind in LINEUP_KINDS.values()}

_DONE = {
    OrderKind.DISCOVERY: "He has joined the squad as {player}.",
    OrderKind.COACHING: "He gained {levels}.",
    OrderKind.SALE: "The NL paid {amount} Kfl for him, as {offer}.",
    OrderKind.SCOUT: "His report is below.",
    **dict.fromkeys(LINEUP_KINDS.values(), "Played as given."),
    OrderKind.KICKER: "He takes the penalties until you name another.",
    OrderKind.DEAL: "Both forms agreed, and the deal is done.",
    OrderKind.BID: "Your bid won. He joins as {player}: {offer}.",
    OrderKind.TOPSCORER: "He got the topscorer's level.",
    OrderKind.KEEP: "He stays.",
    OrderKind.WISH: "He has signed.",
    OrderKind.OFFER: "He is on the transfer list, where everyone sees his details.",
    OrderKind.ADDRESS: "Everyone sees your address.",
    OrderKind.PRESS: "It went to the GM, who edits the zine.",
}
# Where there is no sentence, the outcome's findings say why.
_OTHERWISE = {
    Result.VOID: (Fate.VOID, ""),
    Result.IN_PART: (Fate.CHANGED, ""),
    Result.REPAIRED: (Fate.CHANGED, ""),
    Result.KICKER_ABSENT: (Fate.CHANGED, ""),
    Result.NO_MATCH: (Fate.NOTE, "The club had no such match."),
    Result.OUTBID: (Fate.MISSED, "Your bid was beaten: {other} paid {amount} Kfl."),
    Result.TIED: (Fate.MISSED, "Your bid tied for the highest, so nobody got him."),
    Result.BELOW_A_TIE: (
        Fate.MISSED,
        "Your bid was beaten. The highest bids were equal, so nobody got him.",
    ),
    Result.CONDITION_UNMET: (Fate.MISSED, "The condition did not hold, so no bid was made."),
    Result.EARLIER_BID: (Fate.MISSED, "Your earlier bid for this lot was taken instead."),
    Result.RETIRED: (Fate.MISSED, "He retired at ageing, before free agency."),
    Result.SIGNED_ELSEWHERE: (Fate.MISSED, "{other} signed him."),
    Result.LEFT: (Fate.NOTE, "He has left the club, and so the transfer list."),
    Result.STAYED: (Fate.MISSED, "He stays at {other}: he was kept, or you had no pick left."),
}
_UNRECORDED = (
    "Version 1.0.0 played this session, and kept no outcome for each order. Your orders are "
    "listed as they came, with every fault that was found. The rest of this report shows what "
    "was done."
)


def answers(
    orders: Orders,
    outcomes: Sequence[OrderOutcome],
    findings: Sequence[Finding],
    notes: Sequence[Note],
) -> tuple[Answer, ...]:
    """One club's orders, then its findings and notes that belong to no order, by topic."""
    printed = {key: print_order(key.kind, order) for key, order in orders.by_id().items()}
    if printed and not outcomes:
        found = [*_unrecorded(printed, findings)]
    else:
        found = [_answer(alike, printed) for alike in _by_order(outcomes)]
        told = Counter(finding for outcome in outcomes for finding in outcome.findings)
        found += [_fault([finding], Fate.VOID) for finding in Counter(findings) - told]
    found += [Answer(note.topic, "", Fate.NOTE, note.text) for note in notes]
    return tuple(sorted(found, key=lambda answer: _TOPICS.index(answer.topic)))


def _by_order(outcomes: Iterable[OrderOutcome]) -> Iterable[list[OrderOutcome]]:
    """In the order given, each alone; but the lines of one deal stand or fall together."""

    def deal_or_order(outcome: OrderOutcome) -> str | OrderId:
        is_deal = outcome.order.kind is OrderKind.DEAL and outcome.other
        return outcome.other if is_deal else outcome.order

    in_order = sorted(outcomes, key=lambda x: (_KINDS.index(x.order.kind), x.order.number))
    return grouped(in_order, deal_or_order).values()


def _answer(alike: Sequence[OrderOutcome], printed: dict[OrderId, str]) -> Answer:
    outcome, kind = alike[0], alike[0].order.kind
    is_done = outcome.result is Result.DONE
    fate, sentence = (Fate.DONE, _DONE[kind]) if is_done else _OTHERWISE[outcome.result]
    said = sentence.format(
        amount=outcome.amount,
        levels=counted(outcome.amount, "level"),
        player=outcome.player,
        other=outcome.other,
        offer=outcome.offer and wording.offer(outcome.offer),
    )
    findings = [finding for each in alike for finding in each.findings]
    if kind is OrderKind.KEEP and fate is not Fate.VOID:
        findings = []  # the warning that he may retire is overtaken by what happened
    asked = "\n".join(printed.get(each.order, "No line-up") for each in alike)
    return Answer(kind.topic, asked, fate, f"{said} {_why(findings)}".strip())


def _unrecorded(printed: dict[OrderId, str], findings: Sequence[Finding]) -> Iterator[Answer]:
    """A session stored without outcomes: the orders, and then the findings. Nothing is guessed."""
    yield Answer(None, "", Fate.NOTE, _UNRECORDED)
    for topic, keys in grouped(printed, lambda key: key.kind.topic).items():
        yield Answer(topic, "\n".join(printed[key] for key in keys), Fate.NOTE, "As received.")
    # A line-up's faults share one repair. It plays, and faulty coaching may have stood in part.
    for alike in grouped(findings, lambda f: f.topic if f.topic in _MATCHES else f).values():
        may_stand = alike[0].topic in (*_MATCHES, Topic.COACHING)
        yield _fault(alike, Fate.CHANGED if may_stand else Fate.VOID)


def _fault(findings: Sequence[Finding], if_error: Fate) -> Answer:
    """Findings of one topic, told without an order."""
    topic, place = findings[0].topic, findings[0].place
    fate = if_error if any(finding.is_error for finding in findings) else Fate.NOTE
    return Answer(topic, "" if place.cell else place.file or "", fate, _why(findings))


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
