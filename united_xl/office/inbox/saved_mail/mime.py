"""The attachments of a saved e-mail."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parsedate_to_datetime

from united_xl.mail.machine import Origin, origin, senders
from united_xl.sheets import limits
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import refuse_larger, refuse_more

_NEXT_IN_MAILBOX = re.compile(rb"\n(?=From \S+ +\w{3} \w{3} )")
# Signatures and business cards: part of the message, not files that the manager sent.
_NOT_ATTACHMENTS = re.compile(r"signature|pgp-keys|vcard|calendar|applefile")


@dataclass(slots=True)
class Mail:
    sender: str
    subject: str
    sent: datetime | None
    origin: Origin
    text: str = ""
    files: list[tuple[str, bytes]] = field(default_factory=list)
    forwarded: list["Mail"] = field(default_factory=list)

    @property
    def own_words(self) -> str:
        return re.sub(r"(?m)^>.*\n?", "", self.text.split("\n-- \n")[0]).strip()


def mails(data: bytes) -> Iterator[Mail]:
    """An e-mail, or each in a mailbox file."""
    refuse_larger(len(data), limits.MAIL_BYTES, "The e-mail")
    refuse_more(max(data.count(b"\n"), data.count(b"\r")), limits.MAIL_LINES, "lines")
    parts = data.count(b"\n--") + data.count(b"\nFrom ")
    refuse_more(parts // 2, limits.ARCHIVE_FILES, "files in it")  # roughly, before the slow parser
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    for message in _NEXT_IN_MAILBOX.split(data) if data.startswith(b"From ") else [data]:
        yield _mail(message_from_bytes(message))


def _mail(message: Message) -> Mail:
    sender = next(iter(senders(message)), "")
    mail = Mail(sender, _decoded(str(message.get("Subject", ""))), _date(message), origin(message))
    _take(message, mail)
    return mail


def _take(part: Message, mail: Mail) -> None:
    if part.is_multipart():
        for inner in part.get_payload():
            if isinstance(inner, Message) and part.get_content_type() == "message/rfc822":
                mail.forwarded.append(_mail(inner))
            elif isinstance(inner, Message):
                _take(inner, mail)
        return
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or kinds.is_picture(data):
        return
    name = _decoded(part.get_filename(""))
    if part.get_content_maintype() == "text" and not name:
        if part.get_content_subtype() == "plain":
            mail.text += data.decode(errors="replace").replace("\r\n", "\n")
    elif not _NOT_ATTACHMENTS.search(part.get_content_subtype()):
        mail.files.append((name or "attachment", data))


def _date(part: Message) -> datetime | None:
    """A date without a time zone is taken as UTC, so that any two can be compared."""
    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(str(part.get("Date", "")))
        return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
    return None


def _decoded(name: str) -> str:
    with suppress(LookupError, ValueError, MessageError):
        return str(make_header(decode_header(name[: 10 * limits.FILE_NAME])))
    return name
