"""The GM's jobs on a league. The commands and the master's buttons both call these.

With `open_master`, a button is calling: the GM's entries come from that book, and the master's
file is left for the button to fill from the result's view. A job raises Refusal if it has changed
nothing, and Unfinished if it is recorded but could not put all its files in place.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from united_xl.model.correspondence.arrivals import Filed
from united_xl.model.decisions import Decisions
from united_xl.model.findings import Finding, Refusal
from united_xl.office import summaries
from united_xl.office.computers import session_orders
from united_xl.office.context import JobContext, job_context
from united_xl.office.disk.folder import When, free_path
from united_xl.office.inbox import filing
from united_xl.office.inbox.review import Review
from united_xl.office.master_state import Freshness
from united_xl.office.open_league import open_league
from united_xl.office.outdated import lost_bids
from united_xl.office.outgoing.holding import mark_outboxes, why_held
from united_xl.office.outgoing.replies import write_replies
from united_xl.office.post import calendar
from united_xl.office.publish import publish
from united_xl.office.record.chronicle import last_session
from united_xl.office.record.journal import FILED, JournalEntry, Kind, Record
from united_xl.office.record.pending import waiting_behind, waiting_for, with_waiting
from united_xl.office.result import Progress, Result, TooFewOrders, Unconfirmed, quietly
from united_xl.office.undo import undo_session
from united_xl.rules.session import play_session
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.stamp import asks_otherwise

_MORE_TO_COME = (
    "Undo has brought back more of your entries than the master can show at once. Use Refresh "
    "until it shows none. The session was not played."
)


def outbox(folder: Path) -> Path:
    """Where the files are that go out before the coming session."""
    with open_league(folder) as opened:
        return opened.folder.outbox(When.of(opened.league))


def status(
    folder: Path, *, open_master: Book | None = None, progress: Progress = quietly
) -> Result:
    """The coming session, and whose orders are in."""
    with job_context(folder, open_master, progress) as context:
        return _status(context)


def _status(context: JobContext, news: str = "") -> Result:
    seen, on_entries = context.review_files([context.folder.inbox])
    summary = summaries.lines(
        news,
        summaries.coming(context.league),
        summaries.arrivals(seen),
        summaries.undecided(seen),
        summaries.shown_again(context.master.kept),
    )
    return context.report(summary, [*on_entries, *seen.on_files], seen, on_entries)


def check(
    folder: Path,
    files: Sequence[Path] = (),
    *,
    open_master: Book | None = None,
    progress: Progress = quietly,
) -> Result:
    """Judge the inbox and the GM's entries, or only these files, and write the replies."""
    with job_context(folder, open_master, progress) as context:
        seen, on_entries = context.review_files(files or [context.folder.inbox])
        write_replies(context.folder, seen, whole_inbox=not files)
        if files:
            return context.report(
                summaries.checked(seen.on_what_came, seen), seen.on_what_came, seen, ()
            )
        findings = [*on_entries, *seen.findings]
        summary = summaries.lines(
            summaries.arrivals(seen),
            summaries.checked(findings, seen),
            summaries.undecided(seen),
            summaries.unsettled(seen),
            summaries.teams_come(seen),
            summaries.shown_again(context.master.kept),
        )
        return context.report(summary, findings, seen, on_entries)


@contextmanager
def _changing(folder: Path, open_master: Book | None, progress: Progress) -> Iterator[JobContext]:
    """The context of a job that takes entries in. If it is refused, the outbox may go on hold."""
    with job_context(folder, open_master, progress) as context:
        try:
            yield context
        except Refusal:
            with suppress(Refusal, OSError):  # the first refusal is the one to tell
                held = why_held(context.league, context.master)
                if held:
                    mark_outboxes(context.folder, When.of(context.league), held)
            raise


def run(
    folder: Path,
    *,
    force: bool = False,
    can_ask: bool = False,
    open_master: Book | None = None,
    progress: Progress = quietly,
) -> Result:
    """Take in the GM's entries and play the coming session.

    With `can_ask`, as for any button, it raises Unconfirmed before the entries make bids void.
    """
    with _changing(folder, open_master, progress) as context:
        if context.opened.finished == "run":
            return _status(context, "Finished the run that was interrupted, and played no more.")
        return run_session(context, force=force, can_ask=can_ask)


def run_session(
    context: JobContext, *, force: bool = False, can_ask: bool = False, unattended: bool = False
) -> Result:
    """`run`, for a league that is already open."""
    context.must_be_able_to_write()
    if context.master.unseen or context.master.state is Freshness.STRANGE:
        raise context.refresh_first()
    folder, record, typed = context.folder, context.record, context.master.entries
    when, as_typed = When.of(context.league), context.decide(typed).league
    if waiting_behind(record.waiting, when):
        raise Refusal(_MORE_TO_COME)
    entries = calendar.with_time_zone(typed, as_typed)
    entries = calendar.with_next_deadline(entries, as_typed, unattended=unattended)
    decided = context.decide(entries)
    files = filing.inbox_files(folder)
    seen = context.review(decided.league, [folder.inbox])
    if teams := list(seen.inbox.teams):
        entries = context.with_teams(entries, seen)
        decided = context.decide(entries)
        seen = context.review(decided.league, [folder.inbox])
    _must_be_readable(seen)
    if not force:
        _must_be_confirmed(seen, context, can_ask)
    orders = session_orders(record, seen, decided, context.progress)
    outcome = play_session(decided.league, orders)
    received = free_path(folder.archived(when) / "orders")
    entry = JournalEntry(
        Kind.SESSION,
        when,
        outcome.league,
        waiting=with_waiting(record.waiting, when, Decisions()),
        decisions=entries,
        decided=decided.league if entries else None,
        orders=orders,
        events=(*decided.events, *outcome.events),
        findings=(*decided.findings, *seen.for_the_record, *outcome.findings),
        received=folder.relative(received),
        filed=_as_first_filed(seen.filed, record, when),
    )
    with context.opened.job("run", backup="-".join(when.path.parts)) as staging:
        record.append(entry)
        inbox = filing.file_orders(staging, files, seen.inbox, received)
        inbox += filing.bring_back(staging, folder.set_aside(When.of(outcome.league)))
        summary = summaries.lines(
            summaries.played(seen, outcome),
            summaries.played_undecided(seen),
            summaries.taken_in(typed),
            summaries.teams_taken_in(teams),
        )
        notes = [*decided.findings, *seen.on_press]
        result = publish(context, staging, when, summary, notes, inbox)
        late = filing.came_meanwhile(folder, files)
    return _with_late_files(replace(result, findings=(*seen.on_files, *result.findings)), late)


def _as_first_filed(filed: Filed, record: Record, when: When) -> Filed:
    """A form that came after this session was first played is not early when it is played again.

    Else it would lose to an older one that Undo has set aside.
    """
    entries = record.after(record.in_force()[0])
    first = next((e for e in entries if e.kind is Kind.SESSION and e.when == when), None)
    if first is None:
        return filed
    early = record.read(first, FILED).kept
    return replace(filed, kept=tuple(mark for mark in filed.kept if mark in early))


def _with_late_files(result: Result, late: Sequence[Finding]) -> Result:
    """Add the files that came during the run. The master's file is already written without them."""
    if not late:
        return result
    summary = summaries.lines(summaries.came_meanwhile(late), result.summary)
    return result.with_news(summary, late, first=False)


def _must_be_readable(seen: Review) -> None:
    if unopened := seen.inbox.inaccessible:
        message = "Some of the inbox cannot be opened, and may hold orders. Nothing has changed."
        raise Refusal(message, unopened)
    if seen.inbox.clashes:
        raise Refusal("It is not clear which form counts. Nothing has changed.", seen.inbox.clashes)


def _must_be_confirmed(seen: Review, context: JobContext, can_ask: bool) -> None:
    """Raise Unconfirmed for too few orders, void bids or, at a button, anything undecided."""
    if 2 * len(seen.silent) > len(seen.managed):
        situation = summaries.too_few(seen)
        raise TooFewOrders(situation, summaries.second_question(seen, situation), seen.on_files)
    open_master = context.open_master
    if open_master is None and not can_ask:
        return
    if lost := list(lost_bids(context.league, seen.league, lambda: seen.inbox.orders)):
        situation = summaries.lines(*(f"{each.message} That makes them void." for each in lost))
        raise Unconfirmed(situation, summaries.second_question(seen, situation))
    if open_master is None:
        return
    if seen.undecided or (seen.silent and asks_otherwise(open_master, summaries.question(seen))):
        situation = summaries.lines(summaries.arrivals(seen), summaries.undecided(seen))
        raise Unconfirmed(situation, summaries.second_question(seen))


def refresh(
    folder: Path, *, open_master: Book | None = None, progress: Progress = quietly
) -> Result:
    """Take in the GM's entries, and write the master and the outbox again.

    New entries in a stale master were typed against outdated figures. They move to the new master,
    for the GM to look at again before they apply.
    """
    with _changing(folder, open_master, progress) as context:
        record, master, when = context.record, context.master, When.of(context.league)
        context.must_be_able_to_write(accept_stale=True)
        current = master.state is Freshness.CURRENT
        typed, left = (master.entries, Decisions()) if current else (Decisions(), master.kept)
        taken = calendar.with_time_zone(typed, context.decide(typed).league)
        decided, teams = context.decide(taken), []
        if current and any(club.own_team for club in decided.league.clubs):
            seen = context.review(decided.league, [context.folder.inbox])
            teams, taken = list(seen.inbox.teams), context.with_teams(taken, seen)
            decided = context.decide(taken)
        entry = JournalEntry(
            Kind.EDITS,
            when,
            decided.league,
            waiting=with_waiting(record.waiting, when, left),
            decisions=taken,
            events=decided.events,
            findings=decided.findings,
        )
        with context.opened.job("refresh") as staging:
            if taken or left != waiting_for(record.waiting, when):
                record.append(entry)
            summary = summaries.lines(
                "Wrote the master and the outbox again.",
                summaries.taken_in(typed),
                summaries.teams_taken_in(teams),
            )
            return publish(
                context, staging, when, summary, decided.findings, [context.folder.inbox]
            )


def undo(folder: Path, *, open_master: Book | None = None, progress: Progress = quietly) -> Result:
    """Take back the last session, and whatever the GM has decided since."""
    with _changing(folder, open_master, progress) as context:
        if context.opened.finished == "undo":
            return _status(
                context, "Finished the undo that was interrupted, and took back no more."
            )
        session = last_session(context.record.in_force())
        if session is None:
            raise Refusal("There is no session to undo: none has been played in this folder.")
        context.must_be_able_to_write()
        return undo_session(context, session)
