"""Telling the league's mail from strangers': by an address on record, or by a club's key."""

import hashlib
from collections.abc import Iterator
from email.message import Message
from pathlib import Path

from united_xl.mail.machine import senders
from united_xl.model.league import League
from united_xl.office.inbox.unpack import ReceivedFile, unwrap
from united_xl.reports.mail import addresses
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.form import identify


class Members:
    def __init__(self, league: League) -> None:
        self.clubs = {to.lower(): c.name for c in league.clubs for to in addresses(c.email)}
        self._keys = sorted(_squeezed(club.key) for club in league.clubs if club.key)
        self.digest = hashlib.sha256(repr((sorted(self.clubs), self._keys)).encode()).hexdigest()

    def wrote(self, header: Message) -> bool:
        return any(sender in self.clubs for sender in senders(header))

    def has_key(self, mail: bytes) -> bool:
        """In its text, in an attached text or on an attached form."""
        return any(key in text for text in map(_squeezed, _texts(mail)) for key in self._keys)


def _texts(mail: bytes) -> Iterator[str]:
    found = unwrap(ReceivedFile("mail", Path(), mail))
    yield from (letter.text for letter in found.letters)
    for file in found.files:
        try:
            yield identify(read_book(file.name, file.data)).key
        except Unusable:  # a key is ASCII, so any encoding of it is this with or without zeros
            yield file.data.replace(b"\0", b"").decode("ascii", "ignore")


def _squeezed(text: str) -> str:
    """Letters and digits alone, since a key may be wrapped, quoted or given other dashes."""
    return "".join(filter(str.isalnum, text.casefold()))
