"""Drafts in the .eml format, which a mail program opens ready to send. Nothing is sent from here.

A draft is joined from parts that are encoded one by one, so the zine is encoded once for a whole
league's mail. Headers use the standard library's older classes: the newer ones decode a name
such as `=?utf-8?q?=0ABcc:?=` instead of keeping it as text.
"""

import base64
import quopri
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from email.header import Header
from email.message import Message
from email.policy import compat32
from email.utils import formataddr
from functools import cached_property
from html import escape
from pathlib import PurePosixPath

from united_xl.model.club import Club
from united_xl.model.findings import Finding, Severity
from united_xl.model.names import tidy

_POLICY = compat32.clone(linesep="\r\n", max_line_length=None)
_BOUNDARY = "=_united-xl"  # neither base64 nor quoted-printable can hold "=_"
_BODY_BOUNDARY = "=_body"
_TYPES = {
    ".html": 'text/html; charset="utf-8"',
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
}
_PAGE_TOP = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no, date=no">
</head><body style="font-family:sans-serif">"""
_PAGE_END = "</body></html>"
_PREFACE = "max-width:34em;margin:10px auto;padding:1em;border:2px solid #d99a00"
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+")
_LONGEST_ADDRESS = 254
_LONGEST_PLAIN = 200
_LINE = 76  # characters of base64


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes

    @cached_property
    def part(self) -> bytes:
        name = tidy(self.name)
        head = Message(_POLICY)
        head["Content-Type"] = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        head["Content-Transfer-Encoding"] = "base64"
        filename = name if _is_plain(name) else ("utf-8", "", name)
        head.add_header("Content-Disposition", "attachment", filename=filename)
        return head.as_bytes() + _base64(self.data)


def draft(
    name: str,
    email: str,
    subject: str,
    text: str,
    attachments: Sequence[Attachment] = (),
    *,
    html: str = "",
) -> bytes:
    """A message to one manager. Without a usable address, the GM fills in the recipient.

    `html` says the same as the text, and is what stands in the body of a page.
    """
    head = []
    if recipients := addresses(email):
        head.append("To: " + ",\r\n ".join(mailbox(name, each) for each in recipients))
    head += [
        f"Subject: {_words(tidy(subject), 'Subject')}",
        "X-Unsent: 1",
        "MIME-Version: 1.0",
    ]
    body = _start("plain") + _encoded(text)
    if html:
        page = _start("html") + _encoded(html + _PAGE_END)
        body = _multipart("alternative", _BODY_BOUNDARY, [body, page])
    parts = [body, *(attachment.part for attachment in attachments)]
    return _multipart("mixed", _BOUNDARY, parts, head)


def amended(letter: bytes, mark: str, preface: str) -> bytes:
    """A draft with a plain word before its subject, and a paragraph before each of its bodies."""
    letter = re.sub(rb"(?m)^Subject: ", f"Subject: {mark} ".encode(), letter, count=1)
    lines = "<br>".join(map(escape, preface.splitlines()))
    for kind, text in (("plain", f"{preface}\n\n"), ("html", f'<p style="{_PREFACE}">{lines}</p>')):
        letter = letter.replace(_start(kind), _start(kind) + _encoded(text), 1)
    return letter


def addresses(email: str) -> list[str]:
    """The addresses in a cell, parted by commas or semicolons; none if any is not an address."""
    found = [_address(piece) for piece in re.split("[,;]", tidy(email)) if piece.strip()]
    return found if all(found) else []


def has_reader(club: Club) -> bool:
    """Whether there is anybody to write to."""
    return bool(club.manager or club.email)


def address_faults(clubs: Iterable[Club]) -> list[Finding]:
    """A warning for the GM on each draft that he has to address himself."""
    return [
        Finding(
            f"'{club.email}', the address for {club.name}, is not an e-mail address."
            if club.email
            else f"{club.manager} ({club.name}) has no e-mail address.",
            "The draft has no recipient.",
            severity=Severity.WARNING,
        )
        for club in clubs
        if has_reader(club) and not addresses(club.email)
    ]


def _address(text: str) -> str:
    """The bare address in `a@example.org`, `Ann <a@example.org>` or a mailto link; else ''."""
    bracketed = re.fullmatch(r"[^<>]*<([^<>]*)>\s*", text)
    bare = (bracketed[1] if bracketed else text).strip().removeprefix("mailto:")
    if len(bare) > _LONGEST_ADDRESS or "=?" in bare:
        return ""
    local, _, domain = bare.rpartition("@")
    try:
        address = f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return ""
    return address if _ADDRESS.fullmatch(address) else ""


def mailbox(name: str, address: str) -> str:
    """The value of a To or From header."""
    name = tidy(name)
    return formataddr((name, address)) if _is_plain(name) else f"{_words(name, 'To')} <{address}>"


def _is_plain(text: str) -> bool:
    return text.isascii() and "=?" not in text and len(text) <= _LONGEST_PLAIN


def _words(text: str, header: str) -> str:
    """One line of text, encoded wherever a mail program would not show it as typed."""
    if _is_plain(text):
        return text
    return Header(text, "utf-8", header_name=header).encode(linesep="\r\n")


def _multipart(kind: str, boundary: str, parts: Iterable[bytes], head: Sequence[str] = ()) -> bytes:
    headers = [*head, f'Content-Type: multipart/{kind}; boundary="{boundary}"']
    rule = f"\r\n--{boundary}".encode()
    pieces = ["\r\n".join(headers).encode(), b"\r\n"]
    for part in parts:
        pieces += (rule, b"\r\n", part)
    return b"".join((*pieces, rule, b"--\r\n"))


def _start(kind: str) -> bytes:
    """All of a body that comes before its words. It has a bare =, which no encoded text has."""
    head = (
        f'Content-Type: text/{kind}; charset="utf-8"\r\n'
        "Content-Transfer-Encoding: quoted-printable\r\n\r\n"
    ).encode()
    return head + _encoded(_PAGE_TOP) if kind == "html" else head


def _encoded(text: str) -> bytes:
    lines = "\n".join(text.splitlines()) + "\n"
    return _crlf(quopri.encodestring(lines.encode(errors="replace")))


def _base64(data: bytes) -> bytes:
    """Encoded at once and then cut into lines, which is quicker than encoding line by line."""
    text = base64.b64encode(data)
    return b"\r\n".join([*(text[at : at + _LINE] for at in range(0, len(text), _LINE)), b""])


def _crlf(data: bytes) -> bytes:
    return data.replace(b"\n", b"\r\n")
