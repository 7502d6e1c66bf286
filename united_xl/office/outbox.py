"""What goes out: each club's workbook, the zine and the mail that carries them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from united_xl.model.chronicle import Chronicle
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.office.folder import (
    Folder,
    When,
    file_names,
    files_in,
    free_path,
    workbook_suffix,
)
from united_xl.office.holding import NOTE
from united_xl.office.result import Progress, tracked
from united_xl.office.saving import can_replace
from united_xl.office.staging import Staging
from united_xl.reports import letters
from united_xl.reports.club.gather import club_reports
from united_xl.reports.mail import Attachment, address_faults, has_reader
from united_xl.reports.public.gather import public_view
from united_xl.reports.zine.page import zine
from united_xl.rules.briefing import briefings
from united_xl.sheets import disk
from united_xl.workbooks.form.write.report_sheet import write_report
from united_xl.workbooks.form.write.workbook import write_form
from united_xl.workbooks.results import results_workbook

CLUBS, PUBLIC, MAIL, RECEIPTS, REMINDERS = "clubs", "public", "mail", "receipts", "reminders"
DISMISSALS = "dismissals"


def club_workbooks(folder: Folder, league: League) -> dict[str, Path]:
    """Where each club's workbook for the coming session is."""
    clubs = folder.outbox(When.of(league)) / CLUBS
    suffix = workbook_suffix(league.settings.form_macros)
    names = file_names(club.name for club in league.clubs)
    return {club: clubs / f"{name}{suffix}" for club, name in names.items()}


def stage_outbox(staging: Staging, chronicle: Chronicle, progress: Progress) -> list[Finding]:
    """Stage all that goes out before the coming session. It replaces an earlier outbox.

    What must not go out any more is archived, and so is a form that was filled in where it lay.
    """
    folder, league = staging.folder, chronicle.league
    when = When.of(league)
    outbox, archived = folder.outbox(when), free_path(folder.archived(when) / "replaced")
    earlier = {
        path for part in (CLUBS, PUBLIC, MAIL, DISMISSALS) for path in files_in(outbox / part)
    }
    earlier = {path for path in earlier if path.name != NOTE}
    notes = []
    for path, data in _outputs(folder, chronicle, progress):
        if path.suffix in (".xlsx", ".xlsm") and not can_replace(path, data):
            kept = staging.archive(path, archived / path.relative_to(outbox))
            notes.append(_kept(folder.shown(path), folder.shown(kept)))
        staging.write(path, data)
        earlier.discard(path)
    for path in sorted(earlier):
        staging.archive(path, archived / path.relative_to(outbox))
    return [*notes, *address_faults(league.clubs)]


def withdraw_replies(staging: Staging, when: When) -> bool:
    """Stage the removal of that session's receipts and reminders. Returns whether there are any."""
    outbox = staging.folder.outbox(when)
    files = (*files_in(outbox / RECEIPTS), *files_in(outbox / REMINDERS))
    replies = [path for path in files if path.suffix in (".txt", ".eml") and path.name != NOTE]
    for path in replies:
        staging.delete(path)
    return bool(replies)


def _outputs(
    folder: Folder, chronicle: Chronicle, progress: Progress
) -> Iterator[tuple[Path, bytes]]:
    """Each file and its bytes, one at a time.

    Every mail has the zine attached, and a big league's would fill the memory.
    """
    league = chronicle.league
    outbox, workbooks = folder.outbox(When.of(league)), club_workbooks(folder, league)
    public, reports = public_view(chronicle), club_reports(chronicle)
    issue = Attachment("zine.html", zine(public).encode())
    yield outbox / PUBLIC / issue.name, issue.data
    yield outbox / PUBLIC / "results.xlsx", results_workbook(public)
    for club, letter in letters.dismissal_mails(chronicle).items():
        yield outbox / DISMISSALS / f"{workbooks[club].stem}.eml", letter
    for club, briefing in tracked(briefings(league).items(), "Writing workbooks", progress):
        path, report = workbooks[club], partial(write_report, report=reports[club])
        data = write_form(briefing, macros=league.settings.form_macros, report=report)
        yield path, data
        if has_reader(briefing.club):
            mail = letters.session_mail(briefing, reports[club], issue, attachment_of(path, data))
            yield outbox / MAIL / f"{path.stem}.eml", mail


def attachment_of(path: Path, data: bytes) -> Attachment:
    return Attachment(disk.shown_name(path.name), data)


def _kept(workbook: str, copy: str) -> Finding:
    message = "This workbook was changed after it was written."
    return Finding(message, f"It is kept as {copy}.", Place(workbook), severity=Severity.WARNING)
