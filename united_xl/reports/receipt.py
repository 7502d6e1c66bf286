"""The reply to a club's orders: what arrived and what is wrong with it (the warning of §3.3).

It is made from one club's briefing and orders, so it can tell nothing of another's.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from textwrap import shorten

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Finding
from united_xl.model.orders import Orders
from united_xl.model.words import counted
from united_xl.reports import wording
from united_xl.text.frame import block_to_edit, print_block

_LINE = 100  # characters
_NEW_TEAM = (
    "Your starting team is legal, and takes the place of your squad. Your orders must name\n"
    "its players: use the new form that comes from the GM, or type them."
)


def receipt(
    briefing: Briefing,
    files: Sequence[str],
    orders: Orders | None,
    findings: Sequence[Finding],
    *,
    held: bool = False,
    with_key: bool = False,
    later: Sequence[tuple[Briefing, Orders]] = (),
    has_team: bool = False,
    on_teams: Sequence[Finding] = (),
) -> str:
    """`orders` is None where none of the club's files counts. `held` if any waits for the GM.

    `with_key` only for orders that came with the key: a manager who answers the receipt must not
    sign a stranger's. `later` has those that are kept for later sessions, and came with the key.
    `has_team` if a starting team of his counts; `on_teams` says why any other does not.
    """
    errors = [finding for finding in findings if finding.is_error]
    warnings = [finding for finding in findings if not finding.is_error]
    session = wording.session_name(briefing.session, briefing.is_close_season)
    paragraphs = [
        f"{briefing.league}, season {briefing.season}, {session}\nReceipt for {briefing.club.name}",
        _NEW_TEAM if has_team else "",
        _bullets("A starting team of yours is not used", _told(on_teams)),
        _verdict(orders, errors, warnings, held),
        _bullets("Errors", _told(errors)),
        _bullets("Warnings", _told(warnings)),
        _bullets("Files received", files),
        _bullets("Remarks, passed on to the GM and not read as orders", _remarks(orders)),
        _what_next(orders, faulty=bool(errors) and not held),
        _on_file(briefing, orders, with_key) if orders else "",
        *(_kept(*kept) for kept in later),
        # Last: what stands above it decides whether a receipt must be sent again.
        f"Deadline: {briefing.deadline}" if briefing.deadline else "",
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _verdict(
    orders: Orders | None, errors: Sequence[Finding], warnings: Sequence[Finding], held: bool
) -> str:
    if orders is None:
        if held:
            return "Your orders are held: they count only if the GM accepts them."
        if errors:
            return "Your orders cannot be used as they are."
        return "No orders count for you in this session yet."
    if held:
        return "Some of what came is held for the GM. Meanwhile, the orders below count."
    if orders.untouched:
        return "Your orders have come unchanged. Your team plays as after an NMR, with no strike."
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


def _what_next(orders: Orders | None, faulty: bool) -> str:
    if orders:
        return (
            "To change anything, edit the block below and send all of it back. Or raise the\n"
            "revision on your form and send the whole form again. Sent back unchanged, the block\n"
            "changes nothing: to return to it later, send it without its Check line."
        )
    if faulty:
        return "Please put this right and send your orders again."
    return "Until some orders count, you are down for an NMR in this session."


def _bullets(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"- {line}" for line in lines)]) if lines else ""


def _remarks(orders: Orders | None) -> list[str]:
    remarks = orders.remarks if orders else ()
    return [shorten(f"{replace(r.place, file=None)}: {r.text}", _LINE) for r in remarks]


def _on_file(briefing: Briefing, orders: Orders, with_key: bool) -> str:
    """The orders as they were read, so that a manager can see a slip that breaks no rule."""
    if orders.untouched and with_key:
        return f"Your last line-up, ready to edit:\n\n{block_to_edit(briefing)}"
    heading = "Your orders on file, without anything that could not be read:"
    if not orders.unreadable:
        heading = "Your orders on file:"
    if not with_key:
        heading = f"These came without your key. If they are yours, fill it in.\n{heading}"
    return f"{heading}\n\n{print_block(briefing, orders, with_key=with_key)}"


def _kept(briefing: Briefing, orders: Orders) -> str:
    """Read against the squad of today, which may change before their session comes."""
    session = wording.session_name(briefing.session, briefing.is_close_season)
    paragraphs = [
        f"Kept for season {briefing.season}, {session}:",
        _bullets("With the squad of today", _told(orders.unreadable)),
        print_block(briefing, orders),
    ]
    return "\n\n".join(filter(None, paragraphs))
