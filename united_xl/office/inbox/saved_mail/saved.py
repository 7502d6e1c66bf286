"""The mails in a file: an .eml, a mailbox, Apple's .emlx, or Outlook's .msg or winmail.dat."""

import re
from collections.abc import Callable
from email.message import Message
from functools import partial
from itertools import pairwise

from united_xl.office.inbox.saved_mail.outlook import as_mail
from united_xl.office.inbox.saved_mail.parts import parse, refuse_crowded
from united_xl.office.inbox.saved_mail.tnef import read_tnef
from united_xl.sheets import limits
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import refuse_larger, refuse_more

# "From", and then nothing, or a sender and a date. A header must follow.
_SEPARATOR = re.compile(
    rb"^From(?: +(?:[^\s@]*@\S*|-|MAILER-DAEMON|\S+ +\w{3},? +\w+ +\w+ +\d+)(?:[ :][^\r\n]*)?)?"
    rb" *\r?\n(?=[!-9;-~]+:)",
    re.M,
)
_HEADER_BYTES = 65536


def saved_mails(data: bytes) -> list[Callable[[], Message]]:
    """A reader for each mail, so that one that fails spares the others."""
    if kinds.may_be_outlook(data):
        from united_xl.office.inbox.saved_mail.msg import read_msg

        refuse_larger(len(data), limits.MAIL_BYTES, "The e-mail")
        item = read_msg(data)
        return [partial(as_mail, item)] if item else []
    refuse_larger(len(data), limits.MAIL_BYTES, "The e-mail")
    if data.startswith(kinds.TNEF):
        return [lambda: as_mail(read_tnef(data))]
    refuse_crowded(data)
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if data[:1].isdigit():
        data = _without_apple_frame(data)
    is_mailbox = re.match(rb"From\s(?!\s*:)", data)
    return [partial(parse, mail) for mail in (_mailbox(data) if is_mailbox else [data])]


def _without_apple_frame(data: bytes) -> bytes:
    """An .emlx is a line with the mail's length, the mail, and a list of Apple's own notes."""
    length, _, rest = data.partition(b"\n")
    if not length.strip().isdigit():
        return data
    mail, _, notes = rest.rpartition(b"<?xml")
    return mail if mail and b"<plist" in notes[:300] else rest


def _mailbox(data: bytes) -> list[bytes]:
    cuts = [(0, data.find(b"\n") + 1)]
    for count, line in enumerate(_SEPARATOR.finditer(data, cuts[0][1]), 2):
        refuse_more(count, limits.ARCHIVE_FILES, "e-mails in it")
        if kinds.is_mail(data[line.end() : line.end() + _HEADER_BYTES]):
            cuts.append(line.span())
    mails = (data[start:end] for (_, start), (end, _) in pairwise([*cuts, (len(data), 0)]))
    return [re.sub(rb"(?m)^>(>*From )", rb"\1", mail) for mail in mails]
