"""Answering a manager who disputes a session: a page for him, and every roll for the GM."""

from dataclasses import dataclass
from pathlib import Path

from united_xl.model.club import Club
from united_xl.office import audit
from united_xl.office.context import JobContext, job_context
from united_xl.office.disk.folder import When, file_names, safe_name
from united_xl.office.disk.saving import write_whole
from united_xl.office.open_league import open_league
from united_xl.office.outgoing.outbox import DISPUTES
from united_xl.office.record.past import past_session
from united_xl.office.result import quietly
from united_xl.office.summaries import lines
from united_xl.reports.dispute.gather import dispute
from united_xl.reports.dispute.letter import dispute_mail
from united_xl.reports.dispute.page import dispute_page
from united_xl.reports.mail import Attachment, has_reader
from united_xl.sheets import disk
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.inputs.dispute import Case

_NOT_FOR_SENDING = "NOT FOR SENDING"
_FOR_THE_GM = (
    f"{_NOT_FOR_SENDING}. These rolls give away both teams of every match.\n"
    "A manager gets the page that the Dispute tab, or rolls --page, writes for him.\n"
)
_A_DRAFT = (
    "Nothing has been sent, and Send mail will not send it. Beside the page is a draft to the "
    "manager: open it, and send it from your own mail program before the next Refresh or run."
)


@dataclass(frozen=True, slots=True)
class Written:
    file: Path  # to open
    summary: str


def write_page(folder: Path, case: Case, open_master: Book | None = None) -> Written:
    """The page, and a draft that carries it to the club's present manager.

    They lie in the coming session's outbox, which Undo and Refresh clear. So no page is left there
    whose session, score or address no longer stands.
    """
    with job_context(folder, open_master, quietly) as context:
        past = past_session(context.record, case.season, case.session)
        club = past.club(case.club)
        since = past.since(club)
        view, now = dispute(past.session, club, since), since.club
        name = file_names([view.name_now, *(c.name for c in context.league.clubs)])[view.name_now]
        outbox = context.folder.outbox(When.of(context.league))
        page = outbox / DISPUTES / f"{name}, {past.entry.when}.html"
        draft, data = page.with_suffix(".eml"), dispute_page(view, club.key).encode()
        write_whole(page, data)
        said = [f"Wrote the page for {view.name_now} on {view.title}: {context.folder.shown(page)}"]
        if view.handed_over:
            said.append("The club has changed hands since that session, and the page says so.")
        if now is None or not has_reader(now):
            said.append("There is no draft, as the club has no manager.")
        elif _changes_hands(context, now):
            disk.delete(draft)
            said.append("There is no draft: use Refresh to take in your change of its manager.")
        else:
            write_whole(draft, dispute_mail(view, now, Attachment(page.name, data)))
            said.append(_A_DRAFT)
        return Written(page, lines(*said))


def _changes_hands(context: JobContext, club: Club) -> bool:
    """Whether the GM has typed another manager or address, which is not yet taken in."""
    after = context.as_if_taken_in(context.master.kept)[0].club(club.name) or club
    return (after.manager, after.email, after.key) != (club.manager, club.email, club.key)


def write_rolls(folder: Path, case: Case, open_master: Book | None = None) -> Written:
    """Every roll of the club's matches. It goes to the archive, from where nothing is sent."""
    with open_league(folder, master_open=open_master is not None) as opened:
        past = past_session(opened.record, case.season, case.session)
        club = past.club(case.club)
        text = "\n".join([_FOR_THE_GM, *audit.rolls_in(past, club, None)])
        name = f"{_NOT_FOR_SENDING} - all rolls of {safe_name(club.name)}.txt"
        file = opened.folder.archived(past.entry.when) / name
        write_whole(file, text.encode("utf-8-sig"))  # or an old Notepad garbles the names
        where = opened.folder.shown(file)
        return Written(file, f"Wrote every roll, for you alone. Send it to nobody: {where}")
