"""The master as the GM left it: what he entered in it, and how it makes way for the next."""

import shutil
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from united_xl.model.decisions import Decisions
from united_xl.model.findings import Finding, Place, Refusal, Severity
from united_xl.office.folder import When, free_path, is_open, lock_file
from united_xl.office.open_league import Office
from united_xl.office.record.journal import DECISIONS, WAITING, Heading, Record
from united_xl.office.record.pending import merged, waiting_for, without
from united_xl.office.staging import Errands, How, fingerprint
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Book, Unusable
from united_xl.workbooks.macros.project import master_macros
from united_xl.workbooks.master.entries import read_entries
from united_xl.workbooks.master.stamp import own_work, read_stamp
from united_xl.workbooks.master.view import MasterView
from united_xl.workbooks.master.write import write_master

_NOT_READ = "No entries are taken from it."


class State(Enum):
    CURRENT = auto()
    ABSENT = auto()
    STALE = auto()  # it shows the league as it was before the record's last entry
    STRANGE = auto()  # unreadable, or with a stamp that this record never gave


@dataclass(frozen=True, slots=True)
class Desk:
    state: State
    # What a current master holds. For any other: what a current one would have shown.
    entries: Decisions
    unseen: Decisions = field(default_factory=Decisions)  # new in a stale master
    findings: tuple[Finding, ...] = ()  # on the entries, or on the master as a whole
    book: Book | None = None  # unless there is nothing of the GM's in it
    files: dict[Path, str] = field(default_factory=dict)  # the masters on disk: fingerprints
    by_button: bool = False

    @property
    def is_faulty(self) -> bool:
        return any(finding.is_error for finding in self.findings)

    @property
    def kept(self) -> Decisions:
        """All that must show up again if none of it is applied."""
        return merged((self.entries, self.unseen)) if self.unseen else self.entries


def read_desk(office: Office, open_master: Book | None) -> Desk:
    record = office.record
    files = {path: fingerprint(path) for path in office.folder.masters()}
    waiting = waiting_for(record.waiting, When.of(record.league))
    desk = Desk(State.CURRENT, waiting, files=files, by_button=open_master is not None)
    if open_master is not None:
        return _with_book(desk, open_master, record)
    if not files:
        return replace(desk, state=State.ABSENT)
    path = next(iter(files))
    if not waiting and record.wrote_master(files[path]):
        return desk
    try:
        return _with_book(desk, open_book(path), record)
    except Unusable as error:
        finding = replace(error.finding, action=_NOT_READ, severity=Severity.WARNING)
        return replace(desk, state=State.STRANGE, findings=(finding,))


def _with_book(desk: Desk, book: Book, record: Record) -> Desk:
    shown = record.stamped(read_stamp(book) or "")
    if shown is None:
        message = "The master is that of another league, or of a later state than the record has."
        finding = _warning(book.file, message, _NOT_READ)
        return replace(desk, state=State.STRANGE, findings=(finding,))
    typed, findings = read_entries(book, record.state(shown))
    if shown == record.head:
        return replace(desk, entries=typed, findings=tuple(findings), book=book)
    stale = _warning(
        book.file,
        "The master was older than the record.",
        "Entries that were taken in before are not applied again.",
    )
    return replace(
        desk,
        state=State.STALE,
        unseen=without(typed, _seen_since(record, shown)),
        findings=(stale, *findings),
        book=book,
    )


def _seen_since(record: Record, shown: Heading) -> list[Decisions]:
    """All that has been applied, or held for a later master, since that one was written."""
    later = record.after(shown)
    held = (held for entry in (shown, *later) for held in record.read(entry, WAITING))
    return [*(record.read(entry, DECISIONS) for entry in later), *(w.decisions for w in held)]


def must_be_closed(office: Office) -> None:
    for path in filter(is_open, office.folder.masters()):
        leftover = lock_file(path)
        raise Refusal(
            f"{path.name} is open in Excel or LibreOffice. Save it, close it and try again."
            + (f" If it is not open, delete {leftover}." if leftover else "")
        )


def put_away(errands: Errands, desk: Desk, when: When) -> list[Finding]:
    """Archive the master under the session that it was for, and say what the next one lacks.

    An open master is refilled in place by its button, so the archive gets a copy.
    """
    notes = []
    for index, (path, seen) in enumerate(desk.files.items()):
        target = free_path(errands.folder.archived(when) / path.name)
        if desk.by_button:
            shutil.copyfile(path, errands.stage(target, How.IF_FREE))
        else:
            errands.archive(path, target, seen)
        losses = ["This second master was not read."] if index else _losses(desk)
        action = f"The old master is kept as {errands.folder.relative(target)}."
        notes += [_warning(path.name, loss, action) for loss in losses]
    return notes


def _losses(desk: Desk) -> list[str]:
    if desk.state is State.STRANGE:
        return ["Nothing that was typed in it is in the new master."]
    found = own_work(desk.book, in_place=desk.by_button) if desk.book else []
    return [f"{sentence} The new master lacks that." for sentence in found]


def stage_master(office: Office, errands: Errands, view: MasterView) -> None:
    macros = master_macros(view.chronicle.league.settings.buttons)
    staged = errands.stage(office.folder.master(macros=macros is not None), How.IF_FREE)
    staged.write_bytes(write_master(view, macros))
    office.record.note_master(fingerprint(staged))


def _warning(file: str, message: str, action: str) -> Finding:
    return Finding(message, action, Place(file), severity=Severity.WARNING)
