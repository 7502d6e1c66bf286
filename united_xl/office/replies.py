"""The answers to what came and what did not: receipts and reminders."""

from collections.abc import Iterator
from pathlib import Path

from united_xl.model.arrivals import Status
from united_xl.office.folder import (
    Folder,
    When,
    files_in,
)
from united_xl.office.inbox.review import Review
from united_xl.office.inbox.typed import briefing_for
from united_xl.office.outbox import RECEIPTS, REMINDERS, attachment_of, club_workbooks
from united_xl.office.saving import write_whole
from united_xl.reports import letters
from united_xl.reports.mail import has_reader
from united_xl.reports.receipt import receipt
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


def receipt_for(review: Review, club: str) -> str:
    inbox = review.inbox
    files = [f"{item.name}: {item.status}. {item.note}".rstrip() for item in inbox.items_of(club)]
    held = any(item.status is Status.HELD for item in inbox.by_club[club])
    briefing, counted = review.briefings[club], inbox.counted.get(club)
    later = [
        (briefing_for(form.when, briefing, review.league), form.orders)
        for form in inbox.kept
        if form.club == club and form.proven and form.when and form.orders
    ]
    return receipt(
        briefing,
        files,
        counted.orders if counted else None,
        review.by_club[club],
        held=held,
        with_key=bool(counted and counted.proven),
        later=later,
    )


def _receipts(
    receipts: Path, review: Review, workbooks: dict[str, Path]
) -> Iterator[tuple[Path, bytes]]:
    for club in review.by_club:
        briefing, name = review.briefings[club], workbooks[club].stem
        text = receipt_for(review, club)
        yield receipts / f"{name}.txt", text.encode()
        if has_reader(briefing.club):
            yield receipts / f"{name}.eml", letters.receipt_mail(briefing, text)
