"""The outbox: where each thing that goes out is written, and what becomes of an earlier one."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path

from united_xl.model.correspondence.post import Notice
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.office.disk.folder import (
    RESULTS,
    ZINE,
    Folder,
    When,
    file_names,
    files_in,
    free_path,
    safe_name,
    workbook_suffix,
)
from united_xl.office.disk.saving import can_replace
from united_xl.office.disk.staging import Staging
from united_xl.office.outgoing.holding import NOTE
from united_xl.office.outgoing.issue import Issue
from united_xl.office.result import Progress, tracked
from united_xl.reports.mail import Attachment, address_faults, has_reader
from united_xl.reports.post_letters import notice_mail
from united_xl.reports.public_letters import (
    parting_mail,
    waiting_mail,
)
from united_xl.sheets import disk

CLUBS, PUBLIC, MAIL, RECEIPTS, REMINDERS = "clubs", "public", "mail", "receipts", "reminders"
DISMISSALS, FAREWELLS, NOTICES, WAITING_LIST = "dismissals", "farewells", "notices", "waiting-list"
DISPUTES, TEAMS = "disputes", "starting-teams"
_REWRITTEN = (CLUBS, PUBLIC, MAIL, DISMISSALS, FAREWELLS, NOTICES, WAITING_LIST, DISPUTES, TEAMS)


def club_workbooks(folder: Folder, league: League) -> dict[str, Path]:
    """Where each club's workbook for the coming session is."""
    clubs = folder.outbox(When.of(league)) / CLUBS
    suffix = workbook_suffix(league.settings.form_macros)
    names = file_names(club.name for club in league.clubs)
    return {club: clubs / f"{name}{suffix}" for club, name in names.items()}


def stage_outbox(
    staging: Staging,
    issue: Issue,
    written: Iterator[tuple[str, bytes]],
    notices: Sequence[Notice],
    progress: Progress,
) -> list[Finding]:
    """Stage all that goes out before the coming session. It replaces an earlier outbox.

    `written` has each club and its workbook, in any order.
    What must not go out any more is archived, and so is a form that was filled in where it lay.
    """
    folder, league = staging.folder, issue.chronicle.league
    when = When.of(league)
    outbox, archived = folder.outbox(when), free_path(folder.archived(when) / "replaced")
    earlier = {path for part in _REWRITTEN for path in files_in(outbox / part) if path.name != NOTE}
    notes = []
    drafts = _notice_drafts(folder, league, notices)
    for path, data in chain(_outputs(folder, issue, written, progress), drafts):
        if path.suffix in (".xlsx", ".xlsm") and not can_replace(path, data):
            kept = staging.archive(path, archived / path.relative_to(outbox))
            notes.append(_kept(folder.shown(path), folder.shown(kept)))
        staging.write(path, data)
        earlier.discard(path)
    for path in sorted(earlier):
        staging.archive(path, archived / path.relative_to(outbox))
    return [*sorted(notes, key=str), *address_faults(league.clubs)]


def withdraw_replies(staging: Staging, when: When) -> bool:
    """Stage the removal of that session's receipts and reminders. Returns whether there are any."""
    outbox = staging.folder.outbox(when)
    files = (*files_in(outbox / RECEIPTS), *files_in(outbox / REMINDERS))
    replies = [path for path in files if path.suffix in (".txt", ".eml") and path.name != NOTE]
    for path in replies:
        staging.delete(path)
    return bool(replies)


def withdraw_reminders(folder: Folder, league: League, clubs: Collection[str]) -> None:
    """Delete the reminders to these clubs, whose orders have come."""
    names = {path.stem for club, path in club_workbooks(folder, league).items() if club in clubs}
    for path in files_in(folder.outbox(When.of(league)) / REMINDERS):
        if path.stem in names:
            disk.delete(path)


def _outputs(
    folder: Folder, issue: Issue, written: Iterator[tuple[str, bytes]], progress: Progress
) -> Iterator[tuple[Path, bytes]]:
    """Each file and its bytes, one at a time.

    Every mail has the zine attached, and a big league's would fill the memory.
    """
    league = issue.chronicle.league
    outbox, workbooks = folder.outbox(When.of(league)), club_workbooks(folder, league)
    yield outbox / PUBLIC / ZINE, issue.zine.data
    yield outbox / PUBLIC / RESULTS, issue.results.data
    yield from _public_drafts(outbox, issue)
    for _ in tracked(workbooks, "Writing workbooks", progress):
        club, data = next(written)
        path, briefing = workbooks[club], issue.briefings[club]
        yield path, data
        for sheet in issue.team_sheet(club):
            yield outbox / TEAMS / f"{path.stem}.xlsx", sheet.data
        if has_reader(briefing.club):
            mail = issue.mail(briefing, attachment_of(path, data))
            yield outbox / MAIL / f"{path.stem}.eml", mail


def _public_drafts(outbox: Path, issue: Issue) -> Iterator[tuple[Path, bytes]]:
    """To those who have gone, under their clubs' names, and to those who wait."""
    news = [gone for gone in issue.departures if gone.is_news]
    stems = file_names(gone.change.club for gone in news)
    times: Counter[Path] = Counter()
    for gone in news:
        folder = outbox / (DISMISSALS if gone.change.sacked else FAREWELLS)
        stem = stems[gone.change.club]
        times[folder / stem] += 1
        again = f" ({times[folder / stem]})" if times[folder / stem] > 1 else ""
        letter = parting_mail(issue.public, gone, gone.change.email, issue.zine)
        yield folder / f"{stem}{again}.eml", letter
    for number, one in enumerate(issue.subscribers(issue.chronicle.league), 1):
        name = safe_name(f"{number} {one.name}")
        yield outbox / WAITING_LIST / f"{name}.eml", waiting_mail(issue.public, one, issue.zine)


def _notice_drafts(
    folder: Folder, league: League, notices: Sequence[Notice]
) -> Iterator[tuple[Path, bytes]]:
    drafts, workbooks = folder.outbox(When.of(league)) / NOTICES, club_workbooks(folder, league)
    for number, notice in enumerate(notices, 1):
        for club in filter(has_reader, league.clubs):
            name = f"{number} {workbooks[club.name].stem}.eml"
            yield drafts / name, notice_mail(league.name, club, notice)


def attachment_of(path: Path, data: bytes) -> Attachment:
    return Attachment(disk.shown_name(path.name), data)


def _kept(workbook: str, copy: str) -> Finding:
    message = "This workbook was changed after it was written."
    return Finding(message, f"It is kept as {copy}.", Place(workbook), severity=Severity.WARNING)
