"""Bringing the league's new mail from the server into the inbox, a mail at a time.

Each mail is saved together with its arrival time or not at all, and a folder's bookmark moves
only when all before it is saved. So a fetch can break off anywhere, and the next loses nothing.
"""

import hashlib
import re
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
from united_xl.mail.machine import Origin, origin, read_bounce, senders
from united_xl.mail.password import password_for
from united_xl.model.findings import Finding, Severity
from united_xl.model.words import counted
from united_xl.office import jobs, summaries
from united_xl.office.disk.folder import safe_name
from united_xl.office.disk.staging import MoveKind
from united_xl.office.open_league import OpenLeague, open_league
from united_xl.office.post import calendar
from united_xl.office.post.account import MailRefusal, account_of
from united_xl.office.post.members import Members
from united_xl.office.record.mailbox import Position
from united_xl.office.result import Progress, Result, quietly
from united_xl.sheets import limits
from united_xl.sheets.grid import Book

FOLDER = "mail"  # in the inbox


@dataclass(slots=True)
class FetchReport:
    taken: int = 0
    strangers: int = 0
    findings: list[Finding] = field(default_factory=list)  # on bounces and over-large mail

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
    checked = jobs.check(folder, open_master=open_master, progress=progress)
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
        self._now = now

    def read_folder(self, mailbox: Mailbox, folder: str) -> None:
        last = self._record.position(folder)
        bookmark = last.bookmark if last and last.known == self._members.digest else None
        mails, end = mailbox.new_mail(folder, bookmark, self._look_back(last))
        for mail in mails:
            if mail.size <= limits.MAIL_BYTES:
                if (data := mailbox.download(mail)) is not None:
                    self._take(mail, data)
            elif (header := mailbox.header(mail)) is not None:
                self._name(mail, header)
        # A round that finds nothing writes nothing, so a synchronised folder stays quiet.
        if bookmark != end:
            self._record.set_position(folder, Position(end, self._now, self._members.digest))

    def _look_back(self, last: Position | None) -> datetime:
        """To the day of the last session or the founding, or to the last fetch if that is older."""
        played = self._record.last_played().astimezone(self._zone)
        day = played.replace(hour=0, minute=0, second=0, microsecond=0)
        return min(day, last.read_at - timedelta(days=1)) if last else day

    def _take(self, mail: Listed, data: bytes) -> None:
        header = BytesHeaderParser().parsebytes(data)
        kind = origin(header)
        if kind is Origin.OURSELVES or self._is_known(mail, data):
            return
        if self._members.wrote(header):
            self._save(mail, header, data)
        elif kind is Origin.BOUNCE:
            self._note_bounce(mail, data)
        elif self._members.has_key(data):
            self._save(mail, header, data)
        else:
            self.report.strangers += 1

    def _name(self, mail: Listed, header_lines: bytes) -> None:
        """A manager's over-large mail is saved as its header alone, so that he gets an answer."""
        header = BytesHeaderParser().parsebytes(header_lines)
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
            self._record.add_fetched(_digest(stub), mail.arrived_in_order)
        sender = quoted(", ".join(senders(header))) or "nobody"
        self._warn(f"'{_subject(header)}' from {sender}: {problem}", "It is on the server.")

    def _is_known(self, mail: Listed, data: bytes) -> bool:
        """Of two copies, the one that reached the server first gives the time."""
        return self._record.arrived_again(_digest(data), mail.arrived_in_order)

    def _save(self, mail: Listed, header: Message, data: bytes, problem: str = "") -> None:
        when = mail.arrived.astimezone(self._zone)
        name = safe_name(f"{when:%Y-%m-%d %H.%M.%S} {next(iter(senders(header)), '')}")
        with self._opened.job("mail fetch") as staging:
            self._record.add_fetched(_digest(data), mail.arrived_in_order, problem)
            staging.write(self._opened.folder.inbox / FOLDER / f"{name}.eml", data, MoveKind.BESIDE)
        self.report.taken += 1

    def _note_bounce(self, mail: Listed, data: bytes) -> None:
        """Anybody can forge a bounce, so one that quotes no message of ours only warns."""
        bounce = read_bounce(message_from_bytes(data))
        if bounce.is_final:
            reason = f"It came back: {bounce.reason or 'no reason was given'}"
            ours = self._opened.mail_log.mark_bounced(bounce.message_ids, reason)
            for address in [ours[1]] if ours else bounce.failed:
                if club := self._members.clubs.get(address.lower()):
                    message = f"Mail to {address} fails. {reason.rstrip('.')}."
                    self._warn(message, "Check the address on the Managers tab.", club)
        self._record.add_fetched(_digest(data), mail.arrived_in_order)

    def _warn(self, message: str, action: str, club: str | None = None) -> None:
        self.report.findings.append(Finding(message, action, severity=Severity.WARNING, club=club))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _without_body(header_lines: bytes, note: str) -> bytes:
    """The header, less the lines that announce a body."""
    fields = re.split(rb"\r?\n(?![ \t])", header_lines.rstrip())
    kept = (line for line in fields if not line.lower().startswith(b"content-"))
    return b"\r\n".join((*kept, note.encode(), b"", b""))


def _subject(header: Message) -> str:
    raw = str(header.get("Subject", ""))
    try:
        return quoted(str(make_header(decode_header(raw))))
    except (LookupError, ValueError, MessageError):
        return quoted(raw)
