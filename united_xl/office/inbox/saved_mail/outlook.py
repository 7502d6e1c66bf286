"""Outlook's own idea of a message, which .msg and winmail.dat both store, as ordinary mail."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import format_datetime

from united_xl.office.inbox.saved_mail.parts import ELSEWHERE, RICH_TEXT, Part, parse
from united_xl.office.inbox.saved_mail.text import decoded

# The numbers of properties, and of their types, are those of [MS-OXPROPS].
SUBJECT, BODY, DATA, SHORT_NAME, CODE_PAGE = 0x0037, 0x1000, 0x3701, 0x3704, 0x3FFD
_CLASS, _SENT, _HEADERS, _RTF, _HTML = 0x001A, 0x0039, 0x007D, 0x1009, 0x1013
_CONTENT_ID, _HTML_CODE_PAGE = 0x3712, 0x3FDE
_NAMES = (0x3707, SHORT_NAME, 0x3001)
_SENDERS = (0x5D02, 0x0065, 0x5D01, 0x0C1F)
OBJECT, NARROW, WIDE, BINARY = 0x000D, 0x001E, 0x001F, 0x0102


@dataclass(slots=True)
class Item:
    """A message or one of its attachments."""

    properties: dict[int, tuple[int, bytes]] = field(default_factory=dict)  # type and value
    attachments: list["Item"] = field(default_factory=list)
    message: "Item | None" = None  # of an attachment that is a forwarded message

    def raw(self, key: int) -> bytes:
        return self.properties.get(key, (BINARY, b""))[1]

    def number(self, key: int, size: int = 4) -> int:
        return int.from_bytes(self.raw(key)[:size], "little")

    def text(self, key: int, code_page: int) -> str:
        kind, value = self.properties.get(key, (NARROW, b""))
        if kind == WIDE:
            return decoded(value.decode("utf-16-le", "replace").encode())
        return decoded(value.rstrip(b"\0"), f"cp{code_page}")


def as_mail(item: Item) -> Message:
    code_page = item.number(CODE_PAGE)
    mail = _header(item, code_page)
    if mail.get_content_type() != "multipart/report":  # which tells a bounce
        del mail["Content-Type"]
        mail["Content-Type"] = "multipart/mixed"
    attached = (_attachment(attachment, code_page) for attachment in item.attachments)
    mail.set_payload([_body(item, code_page), *attached])
    return mail


def _header(item: Item, code_page: int) -> Message:
    """The header that it arrived with. Mail that never left Outlook has none."""
    lines = item.text(_HEADERS, code_page).encode()
    if lines.startswith(b"Microsoft Mail Internet Headers"):
        lines = lines.partition(b"\n")[2]
    mail = Part()
    for name, value in parse(lines).items():
        mail[name] = value
    addresses = (item.text(key, code_page) for key in _SENDERS)
    known = {
        "From": next((address for address in addresses if "@" in address), ""),
        "Subject": item.text(SUBJECT, code_page),
    }
    if ticks := item.number(_SENT, 8):
        with suppress(OverflowError):
            sent = datetime(1601, 1, 1, tzinfo=UTC) + timedelta(microseconds=ticks // 10)
            known["Date"] = format_datetime(sent)
    if item.text(_CLASS, code_page).lower().startswith(("report.", "ipm.note.rules.")):
        known["Auto-Submitted"] = "auto-replied"
    for name, value in known.items():
        if name not in mail:
            mail[name] = value
    return mail


def _body(item: Item, code_page: int) -> Message:
    if (plain := item.text(BODY, code_page)).strip():
        return _part("text/plain", plain.encode())
    if html := item.text(_HTML, item.number(_HTML_CODE_PAGE) or code_page):
        return _part("text/html", html.encode())
    return _part(RICH_TEXT if item.raw(_RTF) else "text/plain", b"")


def _attachment(item: Item, code_page: int) -> Message:
    if item.message:
        part = _part("message/rfc822", b"")
        part.set_payload([as_mail(item.message)])
        return part
    kind = "application/octet-stream" if DATA in item.properties else ELSEWHERE
    part = _part(kind, item.raw(DATA))
    name = next(filter(None, (item.text(key, code_page) for key in _NAMES)), "")
    shown = "inline" if item.raw(_CONTENT_ID) else "attachment"
    part.add_header("Content-Disposition", shown, filename=("utf-8", "", name))
    return part


def _part(kind: str, data: bytes) -> Message:
    part = Part()
    part["Content-Type"] = kind
    part.set_payload(data)
    return part
