"""The job that sends whatever is due: for `mail send`, the button and `watch`."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from time import monotonic, sleep

from united_xl.mail.outgoing import message_id
from united_xl.model.correspondence.post import MailDecision
from united_xl.model.findings import Refusal
from united_xl.model.names import suggestion
from united_xl.model.words import counted, listed
from united_xl.office import summaries
from united_xl.office.context import JobContext, job_context
from united_xl.office.disk.conflicts import must_have_no_conflicts
from united_xl.office.inbox.review import Review
from united_xl.office.post import calendar
from united_xl.office.post.account import account_of
from united_xl.office.post.courier import open_courier
from united_xl.office.post.notices import take_in_notice
from united_xl.office.post.overview import kind_of, plan_for, troubles
from united_xl.office.post.plan import AS_DUE, Due, Plan, Request
from united_xl.office.record.chronicle import chronicle
from united_xl.office.record.mail_log import Logged, MailKind, MailStatus
from united_xl.office.result import Progress, Result, Unfinished, quietly, tracked
from united_xl.reports.mail import addresses
from united_xl.sheets.grid import Book

_NOUNS = {
    MailKind.RESULTS: ("results mail", "results mails"),
    MailKind.WELCOME: ("welcome", "welcomes"),
    MailKind.FAREWELL: ("farewell", "farewells"),
    MailKind.ZINE: ("zine for the waiting list", "zines for the waiting list"),
    MailKind.NOTICE: ("notice", "notices"),
    MailKind.DISMISSAL: ("letter of dismissal", "letters of dismissal"),
    MailKind.RECEIPT: ("receipt", "receipts"),
    MailKind.REMINDER: ("reminder", "reminders"),
}
FIRST_TIME = (
    "No mail has gone from here for this session. If you have sent its drafts yourself, they "
    "would go a second time. To stop that, choose Done beside them on the Mail tab, or "
    "'Send nothing' under Send mail in the Start menu."
)


class OutboxHeld(Refusal):
    """Nothing may go until the GM has done what the message says."""


@dataclass(frozen=True, slots=True)
class Sending:
    """What a sending did. After a dry run, all that is due is `left`."""

    result: Result
    sent: int = 0
    left: int = 0  # due and not sent: put off, refused, or without an address
    unknown: int = 0  # cut off, now or earlier, and waiting for the GM's decision
    listed: Sequence[str] = ()  # of a dry run: a line for each message that would go
    has_work: bool = False  # of a dry run: whether a real one would do anything

    @property
    def summary(self) -> str:
        return self.result.summary


def send(
    folder: Path,
    request: Request = AS_DUE,
    *,
    dry_run: bool = False,
    now: datetime | None = None,
    open_master: Book | None = None,
    progress: Progress = quietly,
) -> Sending:
    with job_context(folder, open_master, progress) as context:
        return send_due(context, now or calendar.now(), request, dry_run=dry_run)


def send_due(
    context: JobContext,
    now: datetime,
    request: Request = AS_DUE,
    *,
    dry_run: bool = False,
) -> Sending:
    """Send what is due in an open league. After a job that changed it, pass a new `context`.

    Raises OutboxHeld or MailRefusal, before anything has gone.
    """
    opened, record = context.opened, context.record
    account_of(opened)
    must_have_no_conflicts(context.folder)
    seen, on_entries = context.review_files([context.folder.inbox])
    if held := context.guard_outbox(seen):
        raise OutboxHeld(f"{held} Nothing was sent.", [f for f in on_entries if f.is_error])
    _must_have_read_everything(seen)
    story, request = chronicle(record), _with_known_clubs(request, context)
    plan = plan_for(opened, context.master, story, seen, now, request)
    done = [due for due in plan.due if _is_done(plan, due)]
    ready = [due for due in plan.due if due not in done and not due.obstacle]
    if dry_run:
        summary = summaries.lines(*_forecast(plan, ready, done))
        has_work = bool(ready or done or _settled(plan))
        result = context.report(summary, (), seen, on_entries)
        left = len(plan.due) - len(done)
        return Sending(result, 0, left, len(plan.unknown), [*map(_line, ready)], has_work)
    futile = list(_futile(plan))
    tried = _carry_out(context, plan, ready, done)
    rest = Request(request.reminders, replies_only=request.replies_only)
    after = plan_for(opened, context.master, story, seen, now, rest)
    for stored in () if request.replies_only else after.notices:
        if not any(due.message.thread.key == stored.key for due in after.due):
            record.notices.close(stored.key)
    sent = [logged for logged in tried if logged.status is MailStatus.SENT]
    left = len(after.due) + sum(logged.status is MailStatus.REFUSED for logged in tried)
    summary = summaries.lines(*_account(after, tried, len(done)), *futile)
    result = context.report(summary, (), seen, on_entries)
    return Sending(result, len(sent), left, len(after.unknown))


def _must_have_read_everything(seen: Review) -> None:
    """Refuse if an inbox file cannot be opened: receipts and reminders might then be wrong."""
    if unopened := seen.inbox.inaccessible:
        message = "Some of the inbox cannot be opened, and may hold orders. Nothing was sent."
        raise Refusal(message, unopened)


def _with_known_clubs(request: Request, context: JobContext) -> Request:
    league, names = context.league, []
    for typed in request.clubs:
        if (club := league.club(typed)) is None:
            close = suggestion(typed, (known.name for known in league.clubs))
            raise Refusal(f"There is no club called {typed}{close}. Nothing was sent.")
        names.append(club.name)
    return replace(request, clubs=names)


def _is_done(plan: Plan, due: Due) -> bool:
    """Whether the GM marks this message as done. `--by-hand` skips notices: they had no draft."""
    if plan.request.by_hand and due.message.thread.kind is not MailKind.NOTICE:
        return True
    return plan.entries.decisions.get(due.reference) is MailDecision.DONE


def _settled(plan: Plan) -> list[Logged]:
    """Messages in the log with which the GM says that he is done."""
    marked = (each for each in plan.logged if plan.decision(each) is MailDecision.DONE)
    return [each for each in marked if each.status not in (MailStatus.SENT, MailStatus.DONE)]


def _carry_out(
    context: JobContext, plan: Plan, ready: Sequence[Due], done: Sequence[Due]
) -> list[Logged]:
    """Returns the messages that were tried, with their fates."""
    log, account = context.opened.mail_log, account_of(context.opened)
    started = monotonic()

    def entry(due: Due) -> Logged:
        """The message's log entry. A deferred one keeps its id, however often it is tried."""
        identifier = due.deferred.message_id if due.deferred else message_id(account.address)
        message, at = due.message, plan.now + timedelta(seconds=monotonic() - started)
        return Logged(
            *(identifier, message.thread, message.club, MailStatus.DONE, at, plan.stamp),
            says=message.says(),
            is_correction=due.is_correction,
        )

    take_in_notice(context.record, context.master)
    for logged in plan.unchanged:
        log.write(replace(logged, stamp=plan.stamp))
    for logged in _settled(plan):
        log.write(replace(logged, status=MailStatus.DONE, reason=""))
    for due in done:
        log.write(entry(due))
    tried: list[Logged] = []
    if not ready or plan.request.by_hand:
        return tried
    with open_courier(context.opened) as courier:
        try:
            for due in tracked(ready, "Sending", context.progress):
                if tried:
                    sleep(account.pause)
                tried.append(courier.deliver(entry(due), due.message.write()))
                if tried[-1].status in (MailStatus.DEFERRED, MailStatus.UNKNOWN):
                    break
        except (OSError, sqlite3.OperationalError) as error:
            raise Unfinished(
                f"Sending stopped after {counted(len(tried), 'message')}, as a file cannot be "
                f"read or written ({error}). Make room or close what is open, and send again."
            ) from error
    return tried


def _forecast(plan: Plan, ready: Sequence[Due], done: Sequence[Due]) -> Iterator[str]:
    kinds = ((due.message.thread.kind, due.is_correction) for due in ready)
    yield f"To send: {_tally(kinds)}." if ready else "Nothing is due."
    if marked := len(done) + len(_settled(plan)):
        yield f"To mark as done by you: {counted(marked, 'message')}."
    if ready and not plan.logged and not plan.opened.mail_log.is_as_old_as_the_league:
        yield FIRST_TIME
    yield from _on_the_waiting_list(plan, ready)
    yield from _obstacles(due for due in plan.due if due not in done)
    yield from troubles(plan)
    yield from _futile(plan)


def _on_the_waiting_list(plan: Plan, ready: Sequence[Due]) -> Iterator[str]:
    """With its zines: how to stop them, if none has gone lately, and who gets none."""
    if not any(due.message.thread.kind is MailKind.ZINE for due in ready):
        return
    if not any(logged.thread.kind is MailKind.ZINE for logged in plan.logged):
        yield "The waiting list gets the zine. To stop it for somebody, set Zine to No on that tab."
    waiting = plan.seen.league.waiting_list
    if names := [one.name for one in waiting if one.zine and not addresses(one.email)]:
        yield f"The waiting list has no usable address for {listed(names)}."


def _account(after: Plan, tried: Sequence[Logged], done: int) -> Iterator[str]:
    sent = [(e.thread.kind, e.is_correction) for e in tried if e.status is MailStatus.SENT]
    if done:
        yield f"Marked {counted(done, 'message')} as done by you."
    if sent:
        yield f"Sent {_tally(sent)}."
    elif not done:
        yield "Nothing was sent." if tried or after.due else "Nothing is due, so nothing was sent."
    if tried and tried[-1].status is MailStatus.DEFERRED:
        yield tried[-1].reason
    if waiting := sum(not due.obstacle for due in after.due):
        yield f"Left for the next sending: {counted(waiting, 'message')}."
    yield from _obstacles(after.due)
    yield from troubles(after)


def _obstacles(due: Iterable[Due]) -> Iterator[str]:
    clubs: dict[str, list[str]] = {}
    for each in due:
        if each.obstacle:
            clubs.setdefault(each.obstacle, []).append(each.message.club)
    return (f"Mail for {listed(names)} cannot go. {why}" for why, names in clubs.items())


def _futile(plan: Plan) -> Iterator[str]:
    """A sentence on each message that the GM wants sent again, but that is outdated."""
    possible = {message.thread for message in plan.messages}
    for logged in plan.logged:
        if plan.decision(logged) is MailDecision.AGAIN and logged.thread not in possible:
            yield f"{logged.thread.kind} to {logged.thread.address}: it is outdated, and cannot go."


def _tally(kinds: Iterable[tuple[MailKind, bool]]) -> str:
    """2 results mails and 1 corrected receipt."""
    parts = []
    for (kind, is_correction), number in Counter(kinds).items():
        one, many = (f"corrected {noun}" if is_correction else noun for noun in _NOUNS[kind])
        parts.append(counted(number, one, many))
    return listed(parts)


def _line(due: Due) -> str:
    thread = due.message.thread
    return f"{kind_of(thread.kind, due.is_correction)}: {due.message.club} <{thread.address}>"
