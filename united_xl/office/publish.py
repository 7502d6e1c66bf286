"""The last step of every job that changes the league: a new master and a new outbox."""

from collections.abc import Sequence
from pathlib import Path

from united_xl.model.findings import Finding
from united_xl.office import summaries
from united_xl.office.context import JobContext
from united_xl.office.folder import When
from united_xl.office.holding import why_entries_hold, why_held
from united_xl.office.master_state import (
    archive_master,
    read_master_state,
    saved_meanwhile,
    stage_master,
)
from united_xl.office.outbox import stage_outbox, withdraw_replies
from united_xl.office.outdated import outdated_forms
from united_xl.office.record.chronicle import chronicle
from united_xl.office.record.journal import DECISIONS, Kind
from united_xl.office.record.pending import waiting_for
from united_xl.office.replies import write_replies
from united_xl.office.result import Result
from united_xl.office.settling import settle_outbox
from united_xl.office.staging import Staging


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
    story = chronicle(context.record)
    pending = waiting_for(context.record.waiting, When.of(context.league))
    seen, _ = context.preview(pending, inbox)
    held = why_entries_hold(context.league, pending)
    notes = [
        *context.master.findings,
        *on_entries,
        *_outdated_by_what_was_taken_in(context),
        *archive_master(staging, context.master, before),
    ]
    summary = summaries.lines(
        summary, summaries.coming(context.league), summaries.shown_again(pending), held
    )
    view = context.view(story, seen, pending, notes, summary)
    master = next(iter(context.master.files), None)
    if not context.master.by_button:
        master = stage_master(context.opened, staging, view)
    sent = stage_outbox(staging, story, context.progress) if with_outbox else []
    had_replies = withdraw_replies(staging, When.of(context.league))
    saved = saved_meanwhile(context.master)

    def settle() -> None:
        if had_replies:
            write_replies(context.folder, seen, whole_inbox=True)
        why = why_held(context.league, read_master_state(context.opened, None)) if saved else held
        settle_outbox(context.folder, context.league, seen, why)

    staging.afterwards.append(settle)
    return context.result(view, (*notes, *sent, *saved), seen, master)


def _outdated_by_what_was_taken_in(context: JobContext) -> list[Finding]:
    record, earlier = context.record, context.master.head
    if record.head == earlier:
        return []
    taken, played = record.read(record.head, DECISIONS), record.head.kind is Kind.SESSION
    return outdated_forms(record.state(earlier), taken, context.folder.inbox, played=played)
