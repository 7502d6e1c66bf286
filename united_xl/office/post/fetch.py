"""Bringing the league's new mail from the server into the inbox, a mail at a time.

Each mail is saved together with its arrival time or not at all, and a folder's bookmark moves
only when all before it is saved. So a fetch can break off anywhere, and the next loses nothing.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesHeaderParser
from pathlib import Path

from united_xl.mail.errors import MailError, quoted
from united_xl.mail.imap import Listed, Mailbox, open_mailbox
from united_xl.mail.machine import Bounce, Origin, origin, read_bounce, senders
from united_xl.mail.password import password_for
from united_xl.model.findings import Finding, Refusal, Severity
from united_xl.model.words import counted
from united_xl.office import jobs, summaries
from united_xl.office.disk.folder import safe_name
from united_xl.office.disk.staging import MoveKind
from united_xl.office.inbox.postmarks import mail_digest
from united_xl.office.open_league import OpenLeague, open_league
from united_xl.office.post import calendar
from united_xl.office.post.account import MailRefusal, account_of
from united_xl.office.post.members import Members
from united_xl.office.record.chronicle import last_session
from united_xl.office.record.mailbox import Position
from united_xl.office.result import Progress, Result, quietly
from united_xl.sheets import limits
from united_xl.sheets.formats.faults import technical_cause
from united_xl.sheets.grid import Book

FOLDER = "mail"  # in the inbox


@dataclass(slots=True)
class FetchReport:
    taken: int = 0
    strangers: int = 0
    findings: list[Finding] = field(default_factory=list)  # on mail that needs the GM

    @property
    def summary(self) -> str:
        fetched = f"Fetched {counted(self.taken, 'new mail')}." if self.taken else "No new mail."
        if not self.strangers:
            return fetched
        return f"{fetched} Left {counted(self.strangers, 'mail')} from strangers on the server."


def fetch_only(folder: Path, *, master_open: bool = False) -> FetchReport:
    with open_league(folder, master_open=master_open) as opened:
        return fetch_mail(opened, calendar.now())


def fetch(folder: Path, *, open_master: Book | None = None, progress: Progress = quietly) -> Result:
    """Fetch, and then check the inbox: what the button does."""
    report = fetch_only(folder, master_open=open_master is not None)
    try:
        checked = jobs.check(folder, open_master=open_master, progress=progress)
    except Refusal as refusal:  # the fetch is done, and its warnings will not come again
        said = summaries.lines(report.summary, *map(str, report.findings), str(refusal))
        raise Refusal(said, refusal.findings) from None
    summary = summaries.lines(report.summary, checked.summary)
    return checked.with_news(summary, report.findings, first=True)


def fetch_mail(opened: OpenLeague, now: datetime) -> FetchReport:
    """Raises MailRefusal unless every folder was read to its end."""
    account, fetcher = account_of(opened), _Fetcher(opened, now)
    try:
        with open_mailbox(account, password_for(account.address)) as mailbox:
            for folder in mailbox.folders():
                fetcher.read_folder(mailbox, folder)
    except MailError as error:
        taken = fetcher.report.taken
        saved = f"Before that, {counted(taken, 'mail')} reached the inbox." if taken else ""
        raise MailRefusal(error, saved, fetcher.report.findings) from None
    return fetcher.report


class _Fetcher:
    def __init__(self, opened: OpenLeague, now: datetime) -> None:
        self.report = FetchReport()
        self._opened = opened
        self._record = opened.record.mailbox
        self._members = Members(opened.league)
        self._zone = calendar.zone_of(opened.league)
        self._address = account_of(opened).address.lower()
        self._now = now

    def read_folder(self, mailbox: Mailbox, folder: str) -> None:
        last = self._record.position(folder)
        bookmark = last.bookmark if last and last.known == self._members.digest else None
        mails, end = mailbox.new_mail(folder, bookmark, self._look_back(last))
        for mail in mails:
            taken = self.report.taken
            try:
                self._read(mailbox, mail)
            except _Unreadable as unreadable:
                self._warn(
                    f"The e-mail of {self._shown(mail)} in {quoted(folder)} cannot be read.",
                    f"It is on the server. For a bug report: {technical_cause(unreadable)}",
                )
            if last and self.report.taken > taken and self._missed_the_run(mail, last):
                self._warn(
                    f"The e-mail of {self._shown(mail)} reached the server before the last "
                    "session was played, but had not been fetched.",
                    "If it has orders that should count, use Undo and run again.",
                )
        # A round that finds nothing writes nothing, so a synchronised folder stays quiet.
        if bookmark != end:
            self._record.set_position(folder, Position(end, self._now, self._members.digest))

    def _read(self, mailbox: Mailbox, mail: Listed) -> None:
        if mail.size <= limits.MAIL_BYTES:
            if (data := mailbox.download(mail)) is not None:
                self._take(mail, data)
        elif (header := mailbox.header(mail)) is not None:
            self._name(mail, header)

    def _shown(self, mail: Listed) -> str:
        return f"{mail.arrived.astimezone(self._zone):%Y-%m-%d %H:%M:%S}"

    def _missed_the_run(self, mail: Listed, last: Position) -> bool:
        """Whether it came between the previous fetch and a session that has been played since."""
        return (
            last.read_at.replace(microsecond=0)
            <= mail.arrived
            < self._record.last_played()
            <= self._now
            and last_session(self._opened.record.in_force()) is not None
        )

    def _look_back(self, last: Position | None) -> datetime:
        """Where a search starts: the day of the last session or the founding, or an older fetch."""
        played = self._record.last_played().astimezone(self._zone)
        day = played.replace(hour=0, minute=0, second=0, microsecond=0)
        return min(day, last.read_at - timedelta(days=1)) if last else day

    def _take(self, mail: Listed, data: bytes) -> None:
        if self._is_known(mail, data):
            return
        with _parsing():
            header = BytesHeaderParser().parsebytes(data)
            kind, is_on_record = origin(header), self._members.wrote(header)
            # A mail program may keep our header when a manager edits our mail and sends it anew.
            if kind is Origin.OURSELVES and (self._address in senders(header) or not is_on_record):
                return
            is_bounce = kind is Origin.BOUNCE and not is_on_record
            bounce = read_bounce(message_from_bytes(data)) if is_bounce else None
            is_wanted = not is_bounce and (is_on_record or self._members.has_key(data))
            left = self._club_left_by(header) if kind is Origin.PERSON else None
            is_doubtful = is_wanted and kind is not Origin.PERSON and self._members.has_form(data)
        if bounce:
            self._note_bounce(mail, data, bounce)
        elif is_wanted:
            self._save(mail, header, data)
        elif left:  # not for the inbox: his old key would hold up the club's session
            self._record.add_fetched(mail_digest(data), mail.arrived_in_order)
            self._warn(
                f"There is mail from a former manager of {left}: {_named(header)}.",
                "Read it on the server.",
            )
        else:
            self.report.strangers += 1
        if is_doubtful:
            self._warn(
                f"{_named(header)} is marked as automatic mail, but has a club's form attached.",
                "It is not used. If a person sent it, save the attachment in the inbox.",
            )

    def _club_left_by(self, header: Message) -> str | None:
        """The club of a sender who has been sent a farewell or a dismissal."""
        partings = map(self._opened.mail_log.last_parting, senders(header))
        return next((logged.club for logged in partings if logged), None)

    def _name(self, mail: Listed, header_lines: bytes) -> None:
        """Report an over-large mail. A manager's is saved as its header, so he gets an answer."""
        with _parsing():
            header = BytesHeaderParser().parsebytes(header_lines)
            named = _named(header)
        size = f"{mail.size / limits.MB:.0f} MB"
        problem = (
            f"The e-mail has {size}, more than the limit of {limits.MAIL_BYTES // limits.MB} MB, "
            "so it was not downloaded."
        )
        stub = _without_body(header_lines, f"X-United-XL-Size: {mail.size}")
        if self._is_known(mail, stub):
            return
        if self._members.wrote(header):
            self._save(mail, header, stub, problem)
        else:
            self._record.add_fetched(mail_digest(stub), mail.arrived_in_order)
        self._warn(f"{named}: {problem}", "It is on the server.")

    def _is_known(self, mail: Listed, data: bytes) -> bool:
        """Whether this mail was fetched before. If so, the earlier arrival time is kept."""
        return self._record.arrived_again(mail_digest(data), mail.arrived_in_order)

    def _save(self, mail: Listed, header: Message, data: bytes, problem: str = "") -> None:
        when = mail.arrived.astimezone(self._zone)
        name = safe_name(f"{when:%Y-%m-%d %H.%M.%S} {next(iter(senders(header)), '')}")
        with self._opened.job("mail fetch") as staging:
            self._record.add_fetched(mail_digest(data), mail.arrived_in_order, problem)
            staging.write(self._opened.folder.inbox / FOLDER / f"{name}.eml", data, MoveKind.BESIDE)
        self.report.taken += 1

    def _note_bounce(self, mail: Listed, data: bytes, bounce: Bounce) -> None:
        """Anybody can forge a bounce, so one that quotes no message of ours only warns."""
        if bounce.is_final:
            reason = f"It came back: {bounce.reason or 'no reason was given'}"
            ours = self._opened.mail_log.mark_bounced(bounce.message_ids, reason)
            for address in [ours[1]] if ours else bounce.failed:
                message = f"Mail to {address} fails. {reason.rstrip('.')}."
                if club := self._members.clubs.get(address.lower()):
                    self._warn(message, "Check the address on the Managers tab.", club)
                elif ours and not ours[0]:  # a notice to the GM is for no club
                    self._warn(message, "Set up mail again, with another address for notices.")
        self._record.add_fetched(mail_digest(data), mail.arrived_in_order)

    def _warn(self, message: str, action: str, club: str | None = None) -> None:
        self.report.findings.append(Finding(message, action, severity=Severity.WARNING, club=club))


class _Unreadable(Exception):
    """A fault of one mail, which must not hold up those behind it."""


@contextmanager
def _parsing() -> Iterator[None]:
    """On odd mail the library's parsers raise anything from ValueError to RecursionError."""
    try:
        yield
    except (Refusal, OSError, MemoryError):  # this computer's trouble: the next fetch tries again
        raise
    except Exception as error:
        raise _Unreadable from error


def _without_body(header_lines: bytes, note: str) -> bytes:
    """The header, less the lines that announce a body."""
    fields = re.split(rb"\r?\n(?![ \t])", header_lines.rstrip())
    kept = (line for line in fields if not line.lower().startswith(b"content-"))
    return b"\r\n".join((*kept, note.encode(), b"", b""))


def _named(header: Message) -> str:
    sender = quoted(", ".join(senders(header))) or "nobody"
    return f"'{_subject(header)}' from {sender}"


def _subject(header: Message) -> str:
    raw = str(header.get("Subject", ""))
    try:
        return quoted(str(make_header(decode_header(raw))))
    except (LookupError, ValueError, MessageError):
        return quoted(raw)
