"""Reading the GM's entries from the master, archiving it, and staging the next master."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from united_xl.model.correspondence.post import PostEntries
from united_xl.model.decisions import Adjustment, Decisions
from united_xl.model.findings import Finding, Place, Refusal, Severity
from united_xl.model.league import League
from united_xl.office.disk.folder import When, is_in_icloud, is_open, lock_file
from united_xl.office.disk.moving import fingerprint
from united_xl.office.disk.staging import MoveKind, Staging
from united_xl.office.open_league import OpenLeague
from united_xl.office.record.journal import DECISIONS, WAITING, EntryHeader, Record
from united_xl.office.record.pending import merged, waiting_for, without
from united_xl.sheets import disk
from united_xl.sheets.files import open_book
from united_xl.sheets.formats.faults import Inaccessible
from united_xl.sheets.grid import Book, Unusable
from united_xl.workbooks.macros.project import master_macros
from united_xl.workbooks.master.entries import read_entries, read_post
from united_xl.workbooks.master.inputs.changes import change_of
from united_xl.workbooks.master.stamp import own_work, read_stamp
from united_xl.workbooks.master.view import MasterView
from united_xl.workbooks.master.write import widths, write_master

_NOT_READ = "No entries are taken from it."


class Freshness(Enum):
    """How the master relates to the record."""

    CURRENT = auto()
    ABSENT = auto()
    STALE = auto()  # it shows the league as it was before the record's last entry
    STRANGE = auto()  # unreadable, or with a stamp that this record never gave


@dataclass(frozen=True, slots=True)
class MasterState:
    """The master as a job found it, and the entries that the GM typed in it."""

    state: Freshness
    head: EntryHeader  # the record's last entry, when the master was read
    # What a current master holds. For any other: what a current one would have shown.
    entries: Decisions
    unseen: Decisions = field(default_factory=Decisions)  # new in a stale master
    findings: tuple[Finding, ...] = ()  # on the entries, or on the master as a whole
    book: Book | None = None  # unless there is nothing of the GM's in it
    files: dict[Path, str] = field(default_factory=dict)  # the masters on disk: fingerprints
    by_button: bool = False
    post: PostEntries = field(default_factory=PostEntries)

    @property
    def is_faulty(self) -> bool:
        return any(finding.is_error for finding in self.findings)

    @property
    def kept(self) -> Decisions:
        """The entries that the next master must show, if this job applies none of them."""
        return merged((self.entries, self.unseen)) if self.unseen else self.entries


def read_master_state(opened: OpenLeague, open_master: Book | None) -> MasterState:
    record = opened.record
    files = {path: fingerprint(path) for path in opened.folder.masters()}
    waiting = waiting_for(record.waiting, When.of(record.league))
    master = MasterState(
        Freshness.CURRENT, record.head, waiting, files=files, by_button=open_master is not None
    )
    if open_master is not None:
        return _with_book(master, open_master, record)
    if not files:
        for macros in (True, False):
            if is_in_icloud(absent := opened.folder.master(macros=macros)):
                raise Refusal(f"{absent.name} is still in iCloud: download it first.")
        return replace(master, state=Freshness.ABSENT)
    path = next(iter(files))
    if not waiting and record.wrote_master(files[path]):
        return master
    try:
        return _with_book(master, open_book(path), record)
    except Unusable as error:
        if isinstance(error.finding, Inaccessible):
            raise Refusal(f"{path.name}: {error.finding.message} Nothing has changed.") from error
        finding = replace(error.finding, action=_NOT_READ, severity=Severity.WARNING)
        return replace(master, state=Freshness.STRANGE, findings=(finding,))


def _with_book(master: MasterState, book: Book, record: Record) -> MasterState:
    shown = record.stamped(read_stamp(book) or "")
    if shown is None:
        message = "The master is that of another league, or of a later state than the record has."
        finding = _warning(book.file, message, _NOT_READ)
        return replace(master, state=Freshness.STRANGE, findings=(finding,))
    typed, findings = read_entries(book, record.state(shown))
    master = replace(master, post=read_post(book, record.state(shown)))
    if shown == record.head:
        return replace(master, entries=typed, findings=tuple(findings), book=book)
    stale = _warning(
        book.file,
        "The master was older than the record.",
        "Entries that were taken in before are not applied again.",
    )
    unseen = without(typed, _seen_since(record, shown))
    repeated = (entry for entry in typed.adjustments if entry not in unseen.adjustments)
    return replace(
        master,
        state=Freshness.STALE,
        unseen=unseen,
        findings=(stale, *map(_not_again, repeated), *findings),
        book=book,
    )


def _not_again(entry: Adjustment) -> Finding:
    """Only the GM knows whether he typed this row anew, and a second one would have an effect."""
    row = f"{change_of(entry)} {abs(entry.amount):.12g} for {entry.club} ({entry.reason})"
    return Finding(
        f"The record has this row already: {row}.",
        "It counts once. If you meant one more, type it in the new master.",
        entry.place,
        severity=Severity.WARNING,
    )


def _seen_since(record: Record, shown: EntryHeader) -> list[Decisions]:
    """All that has been applied, or held for a later master, since that one was written."""
    later = record.after(shown)
    held = (held for entry in (shown, *later) for held in record.read(entry, WAITING))
    return [*(record.read(entry, DECISIONS) for entry in later), *(w.decisions for w in held)]


def must_be_closed(opened: OpenLeague) -> None:
    for path in filter(is_open, opened.folder.masters()):
        leftover = lock_file(path)
        raise Refusal(
            f"{path.name} is open in Excel or LibreOffice. Save it, close it and try again."
            + (f" If it is not open, delete {leftover}." if leftover else "")
        )


def archive_master(
    staging: Staging, master: MasterState, when: When, league: League
) -> list[Finding]:
    """Archive the master under the session that it was for, and say what the next one lacks.

    An open master is refilled in place by its button, so the archive gets a copy.
    """
    notes = []
    for index, (path, seen) in enumerate(master.files.items()):
        target = staging.folder.archived_master(when, path.name)
        if master.by_button:
            staging.write(target, disk.read(path), MoveKind.IF_FREE)
        else:
            staging.archive(path, target, seen)
        losses = ["This second master was not read."] if index else _losses(master, league)
        action = f"The old master is kept as {staging.folder.relative(target)}."
        notes += [_warning(path.name, loss, action) for loss in losses]
    return notes


def saved_meanwhile(master: MasterState) -> list[Finding]:
    """A warning if the master's file is no longer the one that the job read."""
    if master.by_button:
        return []
    return [
        _warning(
            path.name,
            "The master was saved while this job was at work, and is left as you saved it.",
            "Close it and use Refresh: your new entries then move to the new master.",
        )
        for path, seen in master.files.items()
        if path.is_file() and fingerprint(path) != seen
    ]


def _losses(master: MasterState, league: League) -> list[str]:
    if master.state is Freshness.STRANGE:
        return ["Nothing that was typed in it is in the new master."]
    refilled = widths(league) if master.by_button else None
    found = own_work(master.book, refilled=refilled) if master.book else []
    return [f"{sentence} The new master lacks that." for sentence in found]


def stage_master(opened: OpenLeague, staging: Staging, view: MasterView) -> Path:
    """Stage a new master, and return where it will be."""
    macros = master_macros(view.chronicle.league.settings.buttons)
    target = opened.folder.master(macros=macros is not None)
    staged = staging.stage(target, MoveKind.IF_FREE)
    staged.write_bytes(write_master(view, macros))
    is_blank = view.post.entries == PostEntries()  # else it has to be read, even if untouched
    opened.record.note_master(fingerprint(staged) if is_blank else "")
    return target


def _warning(file: str, message: str, action: str) -> Finding:
    return Finding(message, action, Place(file), severity=Severity.WARNING)
