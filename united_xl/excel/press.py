"""What a button does, in Excel and LibreOffice alike: one of the GM's jobs, and what to show."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path

from united_xl.excel.update import Update, everything, news, news_would_erase, stopped
from united_xl.model.findings import Refusal
from united_xl.office import desktop, dispute, jobs
from united_xl.office.disk.folder import Folder, When
from united_xl.office.disk.saving import write_whole
from united_xl.office.own_fault import own_fault
from united_xl.office.post.fetch import fetch
from united_xl.office.post.send import send
from united_xl.office.result import Result, TooFewOrders, Unconfirmed, Unfinished
from united_xl.office.summaries import lines
from united_xl.sheets import disk
from united_xl.sheets.grid import Book, Unusable
from united_xl.workbooks.master.inputs.dispute import read as read_case
from united_xl.workbooks.master.view import MasterView


class Job(StrEnum):
    """The words that the macros of every master, however old, send."""

    CHECK = "check"
    RUN = "run"
    FORCE = "force"  # run, after a yes to the second question
    UNDO = "undo"
    REFRESH = "refresh"
    OUTBOX = "outbox"
    FETCH = "fetch"
    SEND = "send"  # says what would go, and asks
    DISPATCH = "dispatch"  # send, after a yes to that
    DISPUTE = "dispute"  # the page for the club on the Dispute tab
    ROLLS = "rolls"


_JOBS: dict[Job, Callable[..., Result]] = {
    Job.CHECK: jobs.check,
    Job.RUN: jobs.run,
    Job.FORCE: partial(jobs.run, force=True),
    Job.UNDO: jobs.undo,
    Job.REFRESH: jobs.refresh,
    Job.FETCH: fetch,
    Job.DISPATCH: lambda folder, open_master: send(folder, open_master=open_master).result,
}


def press(job: Job, folder: Path, read_master: Callable[[], Book]) -> Update:
    """Do the job. Whatever goes wrong comes back as a sentence for the Desk."""
    try:
        if job is Job.OUTBOX:
            return Update(_open_outbox(folder))
        if job in (Job.DISPUTE, Job.ROLLS):
            return Update(_open_dispute(job, folder, read_master()))
        return _do(job, folder, read_master())
    except (Refusal, Unfinished, Unusable) as trouble:
        return Update(str(trouble))
    except Exception as error:
        return Update(own_fault(error, folder))


def _do(job: Job, folder: Path, master: Book) -> Update:
    try:
        if job is Job.SEND:
            return _offer_to_send(folder, master)
        result = _JOBS[job](folder, open_master=master)
    except Unconfirmed as refusal:
        update = _refused(Refusal(str(refusal)), folder, master)
        unattended = not isinstance(refusal, TooFewOrders)
        return replace(update, question=refusal.question, unattended=unattended)
    except Refusal as refusal:
        return _refused(refusal, folder, master)
    if result.keeps_entries:
        return _news(result.view, Folder(folder), master)
    return everything(result.view, master)


def _offer_to_send(folder: Path, master: Book) -> Update:
    forecast = send(folder, dry_run=True, open_master=master)
    update = _news(forecast.result.view, Folder(folder), master)
    if not forecast.has_work:
        return update
    return replace(update, question=f"{forecast.summary}\n\nGo ahead?", unattended=True)


def _refused(refusal: Refusal, folder: Path, master: Book) -> Update:
    """The refusal on the Desk, and the findings behind it on their tab."""
    errors = [str(finding) for finding in refusal.findings if finding.is_error]
    more = f"The Findings tab lists all {len(errors)}." if len(errors) > 1 else ""
    message = lines(str(refusal), *errors[:1], more)
    try:
        view = jobs.status(folder, open_master=master).view
    except Refusal:
        return stopped(message, master)
    shown = (*view.entry_findings, *view.findings)
    findings = (*(f for f in refusal.findings if f not in shown), *view.findings)
    return _news(replace(view, findings=findings, message=message), Folder(folder), master)


def _news(view: MasterView, folder: Folder, master: Book) -> Update:
    """A job that takes nothing in archives no master, so here one is kept if need be."""
    saved = folder.root / master.file
    if news_would_erase(master, view.chronicle.league) and saved.is_file():
        copy = folder.archived_master(When.of(view.chronicle.league), master.file)
        write_whole(copy, disk.read(saved))
        kept = f"What you wrote outside the input cells is kept in {folder.relative(copy)}."
        view = replace(view, message=f"{view.message}\n{kept}")
    return news(view, master)


def _open_dispute(job: Job, folder: Path, master: Book) -> str:
    write = dispute.write_page if job is Job.DISPUTE else dispute.write_rolls
    written = write(folder, read_case(master), master)
    desktop.show(written.file)
    return written.summary


def _open_outbox(folder: Path) -> str:
    outbox = jobs.outbox(folder)
    if not outbox.is_dir():
        return f"There is nothing at {outbox}. Press Refresh to write the outbox again."
    desktop.show(outbox)
    return f"The outbox is {outbox}"
