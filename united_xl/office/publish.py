"""The last step of every job that changes the league: a new master and a new outbox."""

from collections.abc import Sequence
from pathlib import Path

from united_xl.model.findings import Finding
from united_xl.office import summaries
from united_xl.office.context import JobContext
from united_xl.office.folder import When
from united_xl.office.master_state import (
    archive_master,
    stage_master,
)
from united_xl.office.outbox import stage_outbox
from united_xl.office.record.chronicle import chronicle
from united_xl.office.record.pending import waiting_for
from united_xl.office.result import Result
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
    notes = [
        *context.master.findings,
        *on_entries,
        *archive_master(staging, context.master, before),
    ]
    summary = summaries.lines(
        summary, summaries.coming(context.league), summaries.shown_again(pending)
    )
    view = context.view(story, seen, pending, notes, summary)
    master = next(iter(context.master.files), None)
    if not context.master.by_button:
        master = stage_master(context.opened, staging, view)
    sent = stage_outbox(staging, story, context.progress) if with_outbox else []
    return context.result(view, (*notes, *sent), seen, master)
