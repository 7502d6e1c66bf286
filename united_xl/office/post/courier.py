"""Handing messages to the server, with each in the log before it goes and after."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from united_xl.mail.outgoing import message_id, ready_to_send
from united_xl.mail.password import password_for
from united_xl.mail.smtp import Fate, Sender, open_sender
from united_xl.office.disk.folder import When
from united_xl.office.open_league import OpenLeague
from united_xl.office.post import calendar
from united_xl.office.post.account import account_of, refusing_mail_errors
from united_xl.office.record.mail_log import Logged, MailKind, MailLog, MailStatus, Thread
from united_xl.reports.mail import draft, mailbox

STATUS = {
    Fate.SENT: MailStatus.SENT,
    Fate.REFUSED: MailStatus.REFUSED,
    Fate.DEFERRED: MailStatus.DEFERRED,
    Fate.UNKNOWN: MailStatus.UNKNOWN,
}
CUT_OFF = "Sending was cut off at this message."


@dataclass(frozen=True, slots=True)
class Courier:
    sender: Sender
    log: MailLog
    origin: str  # the From header

    def deliver(self, logged: Logged, letter: bytes) -> Logged:
        """Returns the message as the log then has it."""
        is_reply = logged.thread.kind is MailKind.RECEIPT
        data = ready_to_send(letter, self.origin, logged.message_id, logged.at, is_reply=is_reply)
        self.log.write(replace(logged, status=MailStatus.UNKNOWN, reason=CUT_OFF))
        delivery = self.sender.send(data, [logged.thread.address])
        logged = replace(logged, status=STATUS[delivery.fate], reason=delivery.reason)
        self.log.write(logged)
        return logged


@contextmanager
def open_courier(opened: OpenLeague) -> Iterator[Courier]:
    """Raises MailRefusal if the server cannot be reached, trusted or logged in to."""
    account = account_of(opened)
    with refusing_mail_errors(), open_sender(account, password_for(account.address)) as sender:
        yield Courier(sender, opened.mail_log, mailbox(opened.league.name, account.address))


def notify_gm(
    opened: OpenLeague, key: str, subject: str, text: str, now: datetime | None = None
) -> bool:
    """Send the GM a notice, unless one with that key was tried at his address. True if it went.

    After a bounce his address rests for a day: a notice of that bounce would bounce in its turn.
    """
    account, last = account_of(opened), opened.mail_log.last_to_gm(key)
    address, now = account.gm or account.address, now or calendar.now()
    if last and last.thread.address != address:
        last = None
    if last and last.status is not MailStatus.DEFERRED:
        return False
    recent = opened.mail_log.to_gm_since(now - timedelta(days=1))
    if any((each.thread.address, each.status) == (address, MailStatus.BOUNCED) for each in recent):
        return False
    thread = Thread(MailKind.TO_GM, When.of(opened.league), "", address, key)
    identifier = last.message_id if last else message_id(account.address)
    logged = Logged(identifier, thread, "", MailStatus.UNKNOWN, now)
    with open_courier(opened) as courier:
        return courier.deliver(logged, draft("", address, subject, text)).status is MailStatus.SENT
