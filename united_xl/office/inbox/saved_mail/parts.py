"""Python's mail parser, made to keep what it would spoil: raw headers and encoded forwards."""

import re
from contextlib import suppress
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from united_xl.office.inbox.saved_mail.text import decoded
from united_xl.sheets import limits
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import refuse_more

FORWARDS = ("message/rfc822", "message/global")
ELSEWHERE = "message/external-body"
RICH_TEXT = "text/rtf"
_LONGEST_HEADER = 10 * limits.FILE_NAME  # decoding is very slow on endless ones

# The parser spends its time on each line, and nearly all the lines of a mail are its attachments'.
_BASE64_LINES = re.compile(rb"\n(?:[A-Za-z0-9+/]{76}\r?\n){15,1000}[A-Za-z0-9+/]{76}(?=\r?\n)")


class Part(Message):
    def get_content_maintype(self) -> str:
        """The parser takes any message/* for a plain mail. Hide from it those that are not."""
        main = super().get_content_maintype()
        is_encoded = _encoding(self) in ("base64", "quoted-printable")
        if main == "message" and (is_encoded or self.get_content_type() not in FORWARDS):
            return "application"
        return main


class _AnyCharset(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return decoded(value.encode(errors="surrogateescape")).replace("\n", "").strip()


def parse(data: bytes) -> Message:
    refuse_crowded(data)
    joined = _BASE64_LINES.sub(lambda run: b"\n" + b"".join(run[0].split()), data)
    return message_from_bytes(joined, Part, policy=_AnyCharset())


def refuse_crowded(data: bytes) -> None:
    """Counts roughly, before the slow parser."""
    refuse_more(max(data.count(b"\n"), data.count(b"\r")), limits.MAIL_LINES, "lines")
    parts = data.count(b"\n--") + data.count(b"\nFrom ")
    refuse_more(parts // 2, limits.ARCHIVE_FILES, "files in it")


def refuse_deeper(depth: int) -> None:
    refuse_more(depth, limits.NESTING, "archives or e-mails inside each other")


def content(part: Message) -> bytes:
    """The decoded bytes of a part that holds no other parts."""
    if part.get_content_type() in FORWARDS and _encoding(part) == "base64":
        as_it_is = str(part.get_payload()).encode(errors="replace")
        if kinds.is_mail(as_it_is):  # it only claims to be encoded
            return as_it_is
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _encoding(part: Message) -> str:
    return str(part.get("Content-Transfer-Encoding", "")).lower()


def in_words(header: str) -> str:
    """A subject or a file's name, without its =?charset?...?= coding."""
    with suppress(ValueError, MessageError):
        pieces = decode_header(header[:_LONGEST_HEADER])
        return "".join(p if isinstance(p, str) else decoded(p, charset) for p, charset in pieces)
    return header
