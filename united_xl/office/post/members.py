"""Telling the league's mail from strangers': by an address on record, or by a club's key."""

import hashlib
from collections.abc import Iterable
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
        waiting = (to.lower() for one in league.waiting_list for to in addresses(one.email))
        self._addresses = {*self.clubs, *waiting}
        known = sorted(self._addresses), self._keys
        self.digest = hashlib.sha256(repr(known).encode()).hexdigest()

    def wrote(self, header: Message) -> bool:
        return any(sender in self._addresses for sender in senders(header))

    def has_key(self, mail: bytes) -> bool:
        """Whether a club's key is in the mail's text, an attached text or an attached form."""
        found = unwrap(ReceivedFile("mail", Path(), mail))
        bodies = (letter.text for letter in found.letters)
        return self._is_in(bodies) or self._is_in(map(_text_of, found.files))

    def has_form(self, mail: bytes) -> bool:
        """Whether a file with a key is attached to this mail itself, not to one that it quotes."""
        files = unwrap(ReceivedFile("mail", Path(), mail)).files
        own = (file for file in files if file.letter and not file.letter.forwarded_in)
        return self._is_in(map(_text_of, own))

    def _is_in(self, texts: Iterable[str]) -> bool:
        return any(key in text for text in map(_squeezed, texts) for key in self._keys)


def _text_of(file: ReceivedFile) -> str:
    try:
        return identify(read_book(file.name, file.data)).key
    except Unusable:  # a key is ASCII, so any encoding of it is this with or without zeros
        return file.data.replace(b"\0", b"").decode("ascii", "ignore")


def _squeezed(text: str) -> str:
    """Letters and digits alone, since a key may be wrapped, quoted or given other dashes."""
    return "".join(filter(str.isalnum, text.casefold()))
