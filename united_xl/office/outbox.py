"""What goes out: each club's workbook, the zine, the mail, the receipts and the reminders."""

from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from united_xl.model.chronicle import Chronicle
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.office.errands import Errands, write_whole
from united_xl.office.folder import (
    Folder,
    When,
    file_names,
    files_in,
    free_path,
    is_as_written,
    workbook_suffix,
)
from united_xl.office.result import Progress, tracked
from united_xl.office.review import Review
from united_xl.reports import letters
from united_xl.reports.club.gather import club_reports
from united_xl.reports.club.sheet import write_report
from united_xl.reports.mail import Attachment, address_faults, has_reader
from united_xl.reports.public.gather import public_view
from united_xl.reports.receipt import receipt
from united_xl.reports.results import results_workbook
from united_xl.reports.zine.page import zine
from united_xl.rules.briefing import briefings
from united_xl.workbooks.form.writer import write_form

CLUBS, PUBLIC, MAIL, RECEIPTS, REMINDERS = "clubs", "public", "mail", "receipts", "reminders"


def club_workbooks(folder: Folder, league: League) -> dict[str, Path]:
    """Where each club's workbook for the coming session is."""
    clubs = folder.outbox(When.of(league)) / CLUBS
    suffix = workbook_suffix(league.settings.form_macros)
    names = file_names(club.name for club in league.clubs)
    return {club: clubs / f"{name}{suffix}" for club, name in names.items()}


def stage_outbox(errands: Errands, chronicle: Chronicle, progress: Progress) -> list[Finding]:
    league = chronicle.league
    when = When.of(league)
    outbox = errands.folder.outbox(when)
    workbooks = club_workbooks(errands.folder, league)
    readers = (club.name for club in league.clubs if has_reader(club))
    mails = {club: outbox / MAIL / f"{workbooks[club].stem}.eml" for club in readers}
    page, results = outbox / PUBLIC / "zine.html", outbox / PUBLIC / "results.xlsx"
    notes = list(_make_way(errands, when, {page, results, *workbooks.values(), *mails.values()}))

    public = public_view(chronicle)
    issue = Attachment(page.name, zine(public).encode())
    errands.write(page, issue.data)
    errands.write(results, results_workbook(public))
    reports = club_reports(chronicle)
    for club, briefing in tracked(briefings(league).items(), "Writing workbooks", progress):
        report = partial(write_report, report=reports[club])
        data = write_form(briefing, macros=league.settings.form_macros, report=report)
        errands.write(workbooks[club], data)
        if club in mails:
            workbook = Attachment(workbooks[club].name, data)
            errands.write(
                mails[club], letters.session_mail(briefing, reports[club], issue, workbook)
            )
    return [*notes, *address_faults(league.clubs)]


def _make_way(errands: Errands, when: When, fresh: Collection[Path]) -> Iterator[Finding]:
    """Archive what must not go out any more, and any workbook that was filled in where it lay."""
    folder = errands.folder
    outbox, shelf = folder.outbox(when), free_path(folder.archived(when) / "replaced")
    for path in (path for part in (CLUBS, PUBLIC, MAIL) for path in files_in(outbox / part)):
        edited = path in fresh and path.suffix in (".xlsx", ".xlsm") and not is_as_written(path)
        if edited or path not in fresh:
            kept = errands.archive(path, shelf / path.relative_to(outbox))
        if edited:
            yield Finding(
                "Somebody saved changes in this workbook.",
                f"It is kept as {folder.relative(kept)}.",
                Place(folder.relative(path)),
                severity=Severity.WARNING,
            )


def write_replies(folder: Folder, review: Review, *, whole_inbox: bool) -> None:
    """Write the receipts. After a whole inbox, these and the reminders replace all earlier ones.

    A reply is addressed to the manager on record, never to whoever sent the file.
    """
    outbox = folder.outbox(When.of(review.league))
    workbooks = club_workbooks(folder, review.league)
    replies = dict(_receipts(outbox / RECEIPTS, review, workbooks))
    for club in review.post.counted:
        (outbox / REMINDERS / f"{workbooks[club].stem}.eml").unlink(missing_ok=True)
    if whole_inbox:
        for club in (club.name for club in review.silent):
            path = workbooks[club]
            issued = Attachment(path.name, path.read_bytes()) if path.is_file() else None
            reminder = letters.reminder_mail(review.briefings[club], issued)
            replies[outbox / REMINDERS / f"{path.stem}.eml"] = reminder
        for path in (*files_in(outbox / RECEIPTS), *files_in(outbox / REMINDERS)):
            if path.suffix in (".txt", ".eml") and path not in replies:
                path.unlink()
    for path, data in replies.items():
        write_whole(path, data)


def _receipts(
    receipts: Path, review: Review, workbooks: dict[str, Path]
) -> Iterator[tuple[Path, bytes]]:
    orders = review.post.orders
    for club, findings in review.by_club.items():
        briefing, name = review.briefings[club], workbooks[club].stem
        text = receipt(briefing, review.post.files_of(club), orders.get(club), findings)
        yield receipts / f"{name}.txt", text.encode()
        if has_reader(briefing.club):
            yield receipts / f"{name}.eml", letters.receipt_mail(briefing, text)
