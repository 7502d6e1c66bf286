"""The managers' pieces for the zine, and what the GM does to an issue besides his editorial."""

import hashlib
from dataclasses import dataclass

from united_xl.model.names import tidy
from united_xl.model.notation import Slot

LONGEST_PIECE = 1000  # characters


@dataclass(frozen=True, slots=True)
class Edit:
    """The GM's change to one piece. It holds for no other piece, not even of the same club."""

    session: int
    club: str
    code: str  # `code_of` the piece as it was sent
    text: str = ""  # in its place; empty leaves the manager's words
    printed: bool = True

    @property
    def piece(self) -> tuple[int, str, str]:
        return self.session, self.club, self.code

    @property
    def changes_nothing(self) -> bool:
        return self.printed and not self.text


@dataclass(frozen=True, slots=True)
class Comment:
    """The GM's words under one match."""

    session: int
    slot: Slot
    home: str
    text: str

    @property
    def match(self) -> tuple[int, Slot, str]:
        return self.session, self.slot, self.home


def paragraphs(text: str) -> str:
    """A piece as it is kept: a tidy line for each paragraph."""
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def code_of(text: str) -> str:
    """Names a piece by its words. The letter keeps a spreadsheet from seeing a number."""
    return f"p{hashlib.sha256(paragraphs(text).encode()).hexdigest()[:10]}"
