"""One mail, taken apart into its words, its files and the mails that it forwards."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial

from united_xl.mail.machine import Origin, origin, senders
from united_xl.office.inbox.saved_mail import parts
from united_xl.office.inbox.saved_mail.html_text import html_text
from united_xl.office.inbox.saved_mail.outlook import as_mail
from united_xl.office.inbox.saved_mail.smime import signed_content
from united_xl.office.inbox.saved_mail.text import decoded, unflowed, without_uuencoded
from united_xl.office.inbox.saved_mail.tnef import read_tnef
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import Fault

_CUT_OFF = "The e-mail is damaged or cut off, so a part may be missing: it must be saved again."
_ELSEWHERE = (
    "The attachment is not in the saved e-mail, but kept elsewhere: open the e-mail in the mail "
    "program, and save the attachment itself."
)
_IN_PIECES = "This is one piece of an e-mail that was split up: it must be sent again in one piece."
_ONLY_RICH_TEXT = "The e-mail's words are in Outlook's Rich Text only: read them in Outlook."

# Signatures, business cards and servers' reports: not files that a person chose to send.
_NOT_ATTACHMENTS = re.compile(
    r"signature|pgp-keys|vcard|calendar|applefile|delivery-status|disposition-notif|-headers"
)
_BODIES = ("text/plain", "text/html", "text/enriched")
_REST_OF_BODY = re.compile(r"ATT\d{5}\.(?:txt|html?)")  # Exchange's name for text below a file
_LOGO_BYTES = 30_000
_LOGO_WIDTH, _LOGO_HEIGHT = 300, 200


@dataclass(slots=True)
class Mail:
    sender: str
    subject: str
    sent: datetime | None
    origin: Origin
    text: str = ""
    files: list[tuple[str, bytes]] = field(default_factory=list)
    forwarded: list[Callable[[], Message]] = field(default_factory=list)
    # What cannot be read: the attachment's name, or "" for the mail itself, and why.
    unread: list[tuple[str, Exception]] = field(default_factory=list)


def read_mail(message: Message) -> Mail:
    sender = next(iter(senders(message)), "")
    subject = parts.in_words(str(message.get("Subject", "")))
    mail = Mail(sender, subject, _date(message), origin(message))
    walk = _Walk(mail)
    mail.text = walk.words(message, 0).strip("\n") or walk.outlook_words.strip("\n")
    if walk.has_rich_text and not mail.text.strip():
        mail.unread.append(("", Fault(_ONLY_RICH_TEXT)))
    if not mail.files:  # then a small picture may be all that he sent
        has_words = bool(mail.text.strip())
        mail.files += (file for file, in_text in walk.logos if not (in_text and has_words))
    return mail


@dataclass(slots=True)
class _Walk:
    """Goes through the parts. Each method gives a part's words, and puts the rest in the mail."""

    mail: Mail
    logos: list[tuple[tuple[str, bytes], bool]] = field(default_factory=list)
    outlook_words: str = ""  # those in a winmail.dat, which as a rule repeat the mail's own
    has_rich_text: bool = False

    def words(self, part: Message, depth: int) -> str:
        """`depth` counts the signatures and winmail.dats around it."""
        name = ""
        try:
            parts.refuse_deeper(depth)
            if part.is_multipart():
                return self._several(part, depth)
            name = parts.in_words(part.get_filename(""))
            return self._single(part, name, depth)
        except Exception as error:  # one bad part spares the others; `reading` words the cause
            self.mail.unread.append((name, error))
            return ""

    def _several(self, part: Message, depth: int) -> str:
        inner = [each for each in part.get_payload() if isinstance(each, Message)]
        kind = part.get_content_type()
        if kind in parts.FORWARDS:
            self.mail.forwarded += (partial(copy, each) for each in inner)
            return ""
        if kind == "multipart/encrypted":
            raise Fault(kinds.PGP)
        if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in part.defects):
            self.mail.unread.append(("", Fault(_CUT_OFF)))
        if kind == "multipart/alternative":
            inner.sort(key=lambda each: each.get_content_type() != "text/plain")
        # Every alternative is gone through: Apple Mail puts the files in the HTML one.
        texts = [text for each in inner if (text := self.words(each, depth)).strip()]
        return "\n".join(texts[:1] if kind == "multipart/alternative" else texts)

    def _single(self, part: Message, name: str, depth: int) -> str:
        kind, data = part.get_content_type(), parts.content(part)
        _refuse_absent(part, data)
        if kind.startswith("multipart/"):  # whose parts were not found
            self.mail.unread.append(("", Fault(_CUT_OFF)))
            return decoded(data)
        if kind in parts.FORWARDS:
            self.mail.forwarded.append(partial(parts.parse, data))
        elif _NOT_ATTACHMENTS.search(kind):
            pass
        elif kind == parts.RICH_TEXT and not name and not data:
            self.has_rich_text = True
        elif _is_body(part, name, data):
            return self._body(part, data)
        else:
            return self._attachment(part, name or "attachment", data, depth)
        return ""

    def _body(self, part: Message, data: bytes) -> str:
        if part.get_content_subtype() == "html":
            text = html_text(data, part.get_content_charset())
        else:
            text, files = without_uuencoded(decoded(data, part.get_content_charset()))
            self.mail.files += files
            if str(part.get_param("format")).lower() == "flowed":
                text = unflowed(text, str(part.get_param("delsp")).lower() == "yes")
        if re.search(f"(?m)^{kinds.PGP_START}", text):
            raise Fault(kinds.PGP)
        return text

    def _attachment(self, part: Message, name: str, data: bytes, depth: int) -> str:
        if data.startswith(kinds.TNEF):
            self.outlook_words += self.words(as_mail(read_tnef(data)), depth + 1)
        elif kinds.is_signed(data):
            return self._signed(name, signed_content(data), depth)
        elif name.lower() == "smime.p7m" and kinds.is_mail(data):  # as a .msg keeps signed mail
            return self._signed(name, data, depth)
        elif kinds.is_encrypted(data):
            raise Fault(kinds.SMIME)
        elif name.lower().endswith((".pgp", ".gpg")):
            raise Fault(kinds.PGP)
        elif _may_be_logo(data):
            in_text = "Content-ID" in part or part.get_content_disposition() == "inline"
            self.logos.append(((name, data), in_text))
        else:
            self.mail.files.append((name, data))
        return ""

    def _signed(self, name: str, content: bytes, depth: int) -> str:
        if kinds.is_mail(content):
            return self.words(parts.parse(content), depth + 1)
        self.mail.files.append((name, content))  # a file that was signed by itself
        return ""


def _refuse_absent(part: Message, data: bytes) -> None:
    kind = part.get_content_type()
    if kind == "message/partial":
        raise Fault(_IN_PIECES)
    left_out = "X-Apple-Content-Length" in part and not data.strip()
    if left_out or kind == parts.ELSEWHERE or "X-Mozilla-Altered" in part:
        raise Fault(_ELSEWHERE)


def _is_body(part: Message, name: str, data: bytes) -> bool:
    if part.get_content_type() not in _BODIES or data.startswith((*kinds.ZIP, kinds.COMPOUND)):
        return False
    if name:
        return bool(_REST_OF_BODY.fullmatch(name))
    return part.get_content_disposition() != "attachment"


def _may_be_logo(data: bytes) -> bool:
    """A photo is large in bytes. A screenshot need not be, but it is a PNG of some size."""
    if not kinds.is_picture(data) or len(data) > _LOGO_BYTES:
        return False
    width, height = int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    return not (data.startswith(b"\x89PNG") and width > _LOGO_WIDTH and height > _LOGO_HEIGHT)


def _date(part: Message) -> datetime | None:
    """A date without a time zone is taken as UTC, so that any two can be compared."""
    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(str(part.get("Date", "")))
        return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
    return None
