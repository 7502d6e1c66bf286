"""The attachments of a saved e-mail."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parsedate_to_datetime

from united_xl.sheets import limits
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import refuse_larger, refuse_more

_NEXT_IN_MAILBOX = re.compile(rb"\n(?=From \S+ +\w{3} \w{3} )")
# Signatures and business cards: part of the message, not files that the manager sent.
_NOT_ATTACHMENTS = re.compile(r"signature|pgp-keys|vcard|calendar|applefile")


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    sent: datetime | None  # of a forwarded e-mail, its own date
    depth: int  # how many forwarded e-mails lie around it


def attachments(data: bytes) -> Iterator[Attachment]:
    """What is attached to an e-mail, or to each in a mailbox file."""
    refuse_larger(len(data), limits.MAIL_BYTES, "The e-mail")
    refuse_more(max(data.count(b"\n"), data.count(b"\r")), limits.MAIL_LINES, "lines")
    parts = data.count(b"\n--") + data.count(b"\nFrom ")
    refuse_more(parts // 2, limits.ARCHIVE_FILES, "files in it")  # roughly, before the slow parser
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    for message in _NEXT_IN_MAILBOX.split(data) if data.startswith(b"From ") else [data]:
        yield from _attached(message_from_bytes(message), None, 0)


def _attached(part: Message, sent: datetime | None, depth: int) -> Iterator[Attachment]:
    sent = _date(part) or sent
    if part.is_multipart():
        forwarded = part.get_content_maintype() == "message"
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _attached(inner, sent, depth + forwarded)
        return
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or kinds.is_picture(data):
        return
    name = _name(part)
    is_body = part.get_content_maintype() == "text" and not name
    if not is_body and not _NOT_ATTACHMENTS.search(part.get_content_subtype()):
        yield Attachment(name or "attachment", data, sent, depth)


def _date(part: Message) -> datetime | None:
    """A date without a time zone is taken as UTC, so that any two can be compared."""
    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(str(part.get("Date", "")))
        return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
    return None


def _name(part: Message) -> str:
    name = part.get_filename("")
    with suppress(LookupError, ValueError, MessageError):
        return str(make_header(decode_header(name[: 10 * limits.FILE_NAME])))
    return name
