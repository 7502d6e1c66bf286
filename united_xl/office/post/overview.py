"""The post as the master shows it: the rows of the Mail tab, and what needs the GM's decision."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from united_xl.model.chronicle import Chronicle
from united_xl.model.correspondence.post import NOTICE_NOT_READY, MailRow, PostView
from united_xl.model.words import counted, listed
from united_xl.office.inbox.review import Review
from united_xl.office.master_state import MasterState
from united_xl.office.open_league import OpenLeague
from united_xl.office.post import calendar
from united_xl.office.post.notices import still_to_show, typed_notice
from united_xl.office.post.plan import AS_DUE, NO_ADDRESS, Due, Plan, Request
from united_xl.office.record.mail_log import Logged, MailKind, MailStatus
from united_xl.reports.mail import addresses
from united_xl.reports.public_letters import subscribers
from united_xl.workbooks.master.names import MANAGERS, WAITING_LIST


def plan_for(
    opened: OpenLeague,
    master: MasterState,
    story: Chronicle,
    seen: Review,
    now: datetime,
    request: Request = AS_DUE,
) -> Plan:
    record = opened.record
    notices = [*record.notices.to_send(), *filter(None, [typed_notice(record, master)])]
    return Plan(opened, story, seen, now, master.post, notices, request)


def post_view(opened: OpenLeague, master: MasterState, story: Chronicle, seen: Review) -> PostView:
    entries = still_to_show(opened.record, master)
    unready = [NOTICE_NOT_READY] if entries.notice.text and not entries.notice.is_ready else []
    if opened.record.mailbox.account() is None:
        return PostView(entries=entries, agenda=unready)
    plan = plan_for(opened, master, story, seen, calendar.now())
    # A message that he has asked for again keeps its row, with his decision beside it.
    waiting = [due for due in plan.due if not (due.last and plan.decision(due.last))]
    retried = {due.deferred.message_id for due in waiting if due.deferred}
    logged = [each for each in reversed(plan.logged) if each.message_id not in retried]
    rows = [*map(_due_row, waiting), *(_logged_row(plan, each) for each in logged)]
    open_rows = {row.reference for row in rows}
    decisions = {key: choice for key, choice in entries.decisions.items() if key in open_rows}
    concerns = {sentence: plan.reference_of(logged) for sentence, logged in _troubles(plan)}
    ready = [due.message.thread for due in plan.due if not due.obstacle]
    return PostView(
        rows,
        replace(entries, decisions=decisions),
        [*concerns, *unready],
        concerns,
        has_account=True,
        due=len(ready),
        forms_due=sum((each.kind, each.when) == (MailKind.RESULTS, plan.when) for each in ready),
    )


def troubles(plan: Plan) -> Iterator[str]:
    """A sentence on each sort of mail that will not go unless the GM does something."""
    return (sentence for sentence, _ in _troubles(plan))


def _troubles(plan: Plan) -> Iterator[tuple[str, Logged]]:
    """Each sentence, with the first message that it is about."""
    if unknown := plan.unknown:
        sentence = (
            f"Sending was cut off, and {counted(len(unknown), 'message')} may not have arrived "
            f"({_clubs(unknown)}). Choose Send again or Done on the Mail tab."
        )
        yield sentence, unknown[0]
    for logged, tab in _failing(plan):
        sentence = (
            f"Mail to {logged.thread.address} ({logged.club}) fails. {logged.reason.rstrip('.')}. "
            f"Correct the address on the {tab} tab, or choose Send again on the Mail tab."
        )
        yield sentence, logged
    latest = [thread[-1] for thread in plan.threads.values()]
    for logged in latest:
        if logged.thread.kind.is_parting and logged.status.is_failure:
            who = "sacked" if logged.thread.kind is MailKind.DISMISSAL else "former"
            sentence = (
                f"The letter to the {who} manager of {logged.club} did not reach "
                f"{logged.thread.address}. Choose Send again or Done on the Mail tab."
            )
            yield sentence, logged
    results = (each for each in latest if each.thread.kind is MailKind.RESULTS)
    missed = [e for e in results if e.status is MailStatus.MISSED and e.thread.when < plan.when]
    if missed:
        sentence = (
            f"The mail from before {missed[0].thread.when} never went to {_clubs(missed)}. "
            "Choose Send again or Done on the Mail tab."
        )
        yield sentence, missed[0]


def _failing(plan: Plan) -> list[tuple[Logged, str]]:
    """The latest message to each address on record, where that one failed; and its tab."""
    tried = (e for e in plan.logged if e.status not in (MailStatus.DEFERRED, MailStatus.MISSED))
    latest = {logged.thread.address: logged for logged in sorted(tried, key=lambda e: e.at)}
    tabs = {one.address: WAITING_LIST for one in subscribers(plan.seen.league)}
    tabs |= {to: MANAGERS for club in plan.chronicle.league.clubs for to in addresses(club.email)}
    return [(e, tabs[to]) for to, e in latest.items() if e.status.is_failure and to in tabs]


def _clubs(log: Iterable[Logged]) -> str:
    return listed(dict.fromkeys(logged.club for logged in log))


def kind_of(kind: MailKind, is_correction: bool) -> str:
    return f"{kind} (correction)" if is_correction else kind


def _due_row(due: Due) -> MailRow:
    status, reason = "Due", due.obstacle
    if due.obstacle:
        status = "No address" if due.obstacle == NO_ADDRESS else "Waits"
    elif due.deferred:
        status, reason = due.deferred.status, due.deferred.reason
    thread = due.message.thread
    kind = kind_of(thread.kind, due.is_correction)
    return MailRow(due.reference, due.message.club, kind, thread.address, status, reason=reason)


def _logged_row(plan: Plan, logged: Logged) -> MailRow:
    thread, status = logged.thread, logged.status
    moment = logged.at.astimezone(calendar.zone_of(plan.chronicle.league))
    went = status in (MailStatus.SENT, MailStatus.UNKNOWN, MailStatus.BOUNCED)
    return MailRow(
        *(plan.reference_of(logged), logged.club, kind_of(thread.kind, logged.is_correction)),
        *(thread.address, status, f"{moment:%Y-%m-%d %H:%M}" if went else "", logged.reason),
    )
