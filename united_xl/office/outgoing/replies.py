"""The answers to what came and what did not: receipts and reminders."""

from collections.abc import Iterator
from pathlib import Path

from united_xl.office.disk.folder import Folder, When, files_in
from united_xl.office.disk.saving import write_whole
from united_xl.office.inbox.review import Review
from united_xl.office.outgoing.outbox import RECEIPTS, REMINDERS, attachment_of, club_workbooks
from united_xl.reports import letters
from united_xl.reports.mail import has_reader
from united_xl.sheets import disk


def write_replies(folder: Folder, review: Review, *, whole_inbox: bool) -> None:
    """Write the receipts. After a whole inbox, these and the reminders replace all earlier ones.

    A reply is addressed to the manager on record, never to whoever sent the file. Where the GM
    has typed a change of manager, nothing is written until it is taken in.
    """
    outbox = folder.outbox(When.of(review.league))
    workbooks = club_workbooks(folder, review.league)
    replies = dict(_receipts(outbox / RECEIPTS, review, workbooks))
    for club in (*review.inbox.counted, *review.unsettled):
        disk.delete(outbox / REMINDERS / f"{workbooks[club].stem}.eml")
    if whole_inbox:
        for club in (club.name for club in review.to_remind):
            path = workbooks[club]
            issued = attachment_of(path, disk.read(path)) if path.is_file() else None
            reminder = letters.reminder_mail(review.briefings[club], issued)
            replies[outbox / REMINDERS / f"{path.stem}.eml"] = reminder
        for path in (*files_in(outbox / RECEIPTS), *files_in(outbox / REMINDERS)):
            if path.suffix in (".txt", ".eml") and path not in replies:
                disk.delete(path)
    for path, data in replies.items():
        write_whole(path, data)


def _receipts(
    receipts: Path, review: Review, workbooks: dict[str, Path]
) -> Iterator[tuple[Path, bytes]]:
    for club, text in review.receipts.items():
        briefing, name = review.briefings[club], workbooks[club].stem
        yield receipts / f"{name}.txt", text.encode()
        if has_reader(briefing.club):
            yield receipts / f"{name}.eml", letters.receipt_mail(briefing, text)
