"""Results that had not gone out when the next session was played: noted, and sent on request."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from united_xl.mail.outgoing import message_id
from united_xl.model.chronicle import Chapter
from united_xl.model.club import Club
from united_xl.model.findings import Finding, Severity
from united_xl.model.league import League
from united_xl.model.words import listed
from united_xl.office.disk.folder import RESULTS, ZINE, Folder, When
from united_xl.office.open_league import OpenLeague
from united_xl.office.outgoing.outbox import PUBLIC, attachment_of, club_workbooks
from united_xl.office.post import calendar
from united_xl.office.post.messages import MANAGER, Message, digest, reader_of
from united_xl.office.post.welcomes import to_welcome
from united_xl.office.record.chronicle import last_session
from united_xl.office.record.journal import EVENTS, ORDERS, Record
from united_xl.office.record.mail_log import Logged, MailKind, MailStatus, Thread
from united_xl.reports import post_letters
from united_xl.reports.mail import addresses
from united_xl.sheets import disk

_WORKBOOK = "workbook"


def note_missed(opened: OpenLeague, before: League) -> list[Finding]:
    """As a session is played: log the results that were due before it, and have not gone."""
    if opened.record.mailbox.account() is None:
        return []
    log, when, clubs = opened.mail_log, When.of(before), []
    workbooks = club_workbooks(opened.folder, before)
    latest = {logged.thread: logged.status for logged in log.of_session(when)}
    newcomers = to_welcome(before, _before_the_run(opened.record), log)
    for club in before.clubs:
        says = {_WORKBOOK: opened.folder.relative(workbooks[club.name]), MANAGER: digest(club.key)}
        kind = MailKind.WELCOME if club.name in newcomers else MailKind.RESULTS
        for address in addresses(club.email):
            thread = Thread(kind, when, reader_of(club), address)
            if latest.get(thread) not in (MailStatus.SENT, MailStatus.DONE):
                reason = f"It had not arrived when {when} was played."
                missed = Logged(
                    message_id(address), thread, club.name, MailStatus.MISSED, calendar.now()
                )
                log.write(replace(missed, says=says, reason=reason), with_copy=False)
                if kind is MailKind.RESULTS:  # a newcomer is welcomed to the next session instead
                    clubs.append(club.name)
    if not (names := listed(dict.fromkeys(clubs))):
        return []
    return [
        Finding(
            f"The mail from before {when} is not known to have reached {names}.",
            "It no longer goes by itself. To send it late, choose Send again on the Mail tab.",
            severity=Severity.WARNING,
        )
    ]


def _before_the_run(record: Record) -> list[Chapter]:
    """The previous session, and the GM's decisions up to the run that has just been stored."""
    entries = record.in_force()[:-1]
    last = last_session(entries)
    return [
        Chapter(*e.when, e is last, record.read(e, EVENTS), orders=record.read(e, ORDERS))
        for e in entries[entries.index(last) if last else 1 :]
    ]


def late_results(folder: Folder, league: League, log: Iterable[Logged]) -> Iterator[Message]:
    """From the earlier outbox, if it is there and the club still has that manager and address."""
    missed = {e.thread: e for e in log if _WORKBOOK in e.says and e.thread.when < When.of(league)}
    for thread, logged in missed.items():
        club = league.club(logged.club)
        public = folder.outbox(thread.when) / PUBLIC
        files = (public / ZINE, folder.root / logged.says[_WORKBOOK], public / RESULTS)
        if (
            club
            and thread.kind is MailKind.RESULTS
            and digest(club.key) == logged.says[MANAGER]
            and thread.address in addresses(club.email)
            and all(map(Path.is_file, files))
        ):
            write = partial(_late, league, replace(club, email=thread.address), thread.when, files)
            yield Message(thread, club.name, write, logged.says.copy)


def _late(league: League, club: Club, when: When, files: Iterable[Path]) -> bytes:
    attachments = [attachment_of(path, disk.read(path)) for path in files]
    return post_letters.late_results_mail(league.name, club, str(when), attachments)
