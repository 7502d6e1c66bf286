"""The last step of every job that changes the league: a new master and a new outbox."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from united_xl.model.findings import Finding
from united_xl.office import summaries
from united_xl.office.context import JobContext
from united_xl.office.disk.folder import When
from united_xl.office.disk.staging import Staging
from united_xl.office.master_state import (
    archive_master,
    read_master_state,
    saved_meanwhile,
    stage_master,
)
from united_xl.office.outdated import outdated_forms
from united_xl.office.outgoing.holding import mark_outboxes, stage_marks, why_entries_hold, why_held
from united_xl.office.outgoing.issue import Issue
from united_xl.office.outgoing.outbox import stage_outbox, withdraw_replies
from united_xl.office.outgoing.replies import write_replies
from united_xl.office.post.missed import note_missed
from united_xl.office.post.notices import take_in_notice
from united_xl.office.record.chronicle import chronicle
from united_xl.office.record.journal import DECISIONS, Kind
from united_xl.office.record.pending import waiting_behind, waiting_for
from united_xl.office.result import Result
from united_xl.office.second_process import worked_ahead


def publish(
    context: JobContext,
    staging: Staging,
    before: When,
    summary: str,
    on_entries: Sequence[Finding],
    inbox: Sequence[Path],
    *,
    with_outbox: bool = True,
) -> Result:
    """Stage the master and the outbox of the league as the open transaction leaves it.

    They are made from what was stored, so nothing is committed that cannot be read back.
    `inbox` is the files that will be in the inbox, wherever they are now.
    """
    record, folder, when = context.record, context.folder, When.of(context.league)
    story, pending = chronicle(record), waiting_for(record.waiting, when)
    issue = Issue(story)
    with worked_ahead(issue.workbook_tasks if with_outbox else {}) as workbooks:
        seen, _ = context.preview(pending, inbox)
        held = why_entries_hold(context.league, pending)
        notes = [
            *context.master.findings,
            *on_entries,
            *_on_the_new_entry(context),
            *archive_master(staging, context.master, before, context.league),
        ]
        notice = take_in_notice(record, context.master) if with_outbox else ""
        summary = summaries.lines(
            summary,
            notice,
            summaries.coming(context.league),
            summaries.shown_again(pending),
            summaries.still_behind(waiting_behind(record.waiting, when)),
            held,
        )
        view = context.view(story, seen, pending, notes, summary, is_held=bool(held))
        master = next(iter(context.master.files), None)
        if not context.master.by_button:
            master = stage_master(context.opened, staging, view)
        if with_outbox:
            notices = [stored.notice for stored in record.notices.of_session(when)]
            notes += stage_outbox(staging, issue, workbooks, notices, context.progress)
    if saved := saved_meanwhile(context.master):
        held = why_held(context.league, read_master_state(context.opened, None))
    if withdraw_replies(staging, when):  # a reminder holds the workbook, which is not yet in place
        staging.afterwards.append(partial(write_replies, folder, seen, whole_inbox=True))
        staging.afterwards.append(partial(mark_outboxes, folder, when, held))
    stage_marks(staging, when, held)
    return context.result(view, (*notes, *saved), seen, master)


def _on_the_new_entry(context: JobContext) -> list[Finding]:
    """The forms that the GM's entries have outdated, and the mail that a session has overtaken."""
    record = context.record
    if record.head == context.master.head:
        return []
    before, played = record.state(context.master.head), record.head.kind is Kind.SESSION
    found = outdated_forms(
        before,
        record.read(record.head, DECISIONS),
        lambda: context.review(before, [context.folder.inbox]).inbox.orders,
        played=played,
    )
    return [*found, *note_missed(context.opened, before)] if played else found
