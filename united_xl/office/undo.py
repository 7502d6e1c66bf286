"""Taking back a session: its entry in the record, its orders and its outbox."""

from united_xl.model.decisions import Decisions
from united_xl.office import summaries
from united_xl.office.context import JobContext
from united_xl.office.disk.folder import When
from united_xl.office.inbox import filing
from united_xl.office.publish import publish
from united_xl.office.record.journal import DECISIONS, EntryHeader, JournalEntry, Kind, Record
from united_xl.office.record.pending import gathered, with_waiting
from united_xl.office.result import Result


def undo_session(context: JobContext, session: EntryHeader) -> Result:
    folder, later = context.folder, When.of(context.league)
    forms = context.review(context.league, [folder.inbox]).inbox.forms
    with context.opened.job("undo") as staging:
        held = _take_back(context.record, session, context.master.kept)
        aside = filing.set_aside(staging, session.when, later, forms)
        back = filing.bring_back(staging, folder.root / session.received)
        staging.archive(folder.outbox(later), folder.archived(later) / "undone-outbox")
        summary = summaries.lines(
            f"Took back {summaries.session(context.league)}.",
            summaries.returned(len(back)),
            summaries.held(held, len(aside)),
        )
        inbox = [*back, *(path for path in filing.inbox_files(folder) if path not in aside)]
        # What went out before the session still holds, so it is written only if it is gone.
        gone = not folder.outbox(session.when).is_dir()
        return publish(context, staging, later, summary, (), inbox, with_outbox=gone)


def _take_back(record: Record, session: EntryHeader, typed: Decisions) -> list[Decisions]:
    """Undo it in the record. Returns the later entries, which wait until it is run again."""
    story, later = record.in_force(), When.of(record.league)
    at = story.index(session)
    held = gathered([*(record.read(entry, DECISIONS) for entry in story[at + 1 :]), typed])
    waiting = with_waiting(record.waiting, later, *held)
    waiting = with_waiting(waiting, session.when, record.read(session, DECISIONS))
    record.take_back(story[at:])
    record.append(JournalEntry(Kind.UNDO, session.when, record.state(story[at - 1]), waiting))
    return held
