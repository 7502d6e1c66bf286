"""The reply to an order form: what arrived and what is wrong with it (the warning of §3.3).

It is made from one club's briefing and orders, so it can tell nothing of another's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Finding
from united_xl.model.notation import write_positions
from united_xl.model.orders import Orders
from united_xl.model.words import counted
from united_xl.reports import wording


def receipt(
    briefing: Briefing, files: Sequence[str], orders: Orders | None, findings: Sequence[Finding]
) -> str:
    """`orders` is None where none of the club's files could be used."""
    errors = [finding for finding in findings if finding.is_error]
    warnings = [finding for finding in findings if not finding.is_error]
    session = wording.session_name(briefing.session, briefing.is_close_season)
    paragraphs = [
        f"{briefing.league}, season {briefing.season}, {session}\nReceipt for {briefing.club.name}",
        _verdict(orders, errors, warnings),
        _bullets("Errors", _told(errors)),
        _bullets("Warnings", _told(warnings)),
        _bullets("Files received", files),
        _bullets("Orders received", list(_summary(orders)) or ["None: the form is empty."])
        if orders
        else "",
        _what_next(briefing, usable=orders is not None),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _verdict(orders: Orders | None, errors: Sequence[Finding], warnings: Sequence[Finding]) -> str:
    if orders is None:
        return "Your orders cannot be used as they are."
    if errors:
        return f"Your orders have arrived, with {counted(len(errors), 'error')}."
    if warnings:
        return f"Your orders have arrived, with no errors but {counted(len(warnings), 'warning')}."
    return "Your orders have arrived, and nothing is wrong with them."


def _told(findings: Sequence[Finding]) -> list[str]:
    """Several faults of one line-up share one repair, which is told once."""
    lines = []
    for (_, action), alike in groupby(findings, lambda finding: (finding.topic, finding.action)):
        causes = [str(replace(finding, action="")) for finding in alike]
        lines += [*causes[:-1], f"{causes[-1]}\n  {action}".rstrip()]
    return lines


def _what_next(briefing: Briefing, usable: bool) -> str:
    advice = (
        "To change anything, raise the revision on your form and send the whole form again."
        if usable
        else "Please put this right and send your form again."
    )
    return f"{advice}\nDeadline: {briefing.deadline}" if briefing.deadline else advice


def _bullets(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"- {line}" for line in lines)]) if lines else ""


def _summary(orders: Orders) -> Iterator[str]:
    """The orders as they were read, so that a manager can see a slip that breaks no rule."""
    parts = {
        "Apprentices": [f"{d.name} ({write_positions(d.positions)})" for d in orders.discoveries],
        "Coaching": [f"{c.player} +{c.levels}" for c in orders.coaching],
        "NL sales": [sale.player for sale in orders.sales],
        "Scout": [wording.scouting(orders.scout)] if orders.scout else [],
        **{slot.label: [wording.lineup(order)] for slot, order in orders.lineups.items()},
        "Penalty kicker": [kicker.player for kicker in orders.kickers],
        "Deals": [wording.deal_line(line) for line in orders.deals],
        "Bids": [wording.bid(bid) for bid in orders.bids],
        "Topscorer": [orders.topscorer.player] if orders.topscorer else [],
        "Free agent to keep": [orders.keep.player] if orders.keep else [],
        "Free agents wished for": [f"{wish.player} ({wish.club})" for wish in orders.wishes],
    }
    return (f"{topic}: {'; '.join(items)}" for topic, items in parts.items() if items)
