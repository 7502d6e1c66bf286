"""Typed orders as they came, in an e-mail's body or a text file. Each block is read as a `Form`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Finding, Place
from united_xl.model.league import League
from united_xl.model.names import LONGEST_NAME
from united_xl.office.disk.folder import When
from united_xl.office.inbox.forms import Earlier, Form, mark_of, recognised
from united_xl.office.inbox.saved_mail.quotes import own_words
from united_xl.office.inbox.saved_mail.text import decoded
from united_xl.office.inbox.unpack import Letter, ReceivedFile
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import technical_cause
from united_xl.text.keys import without_keys
from united_xl.text.read.blocks import Block, find_blocks, without_blocks
from united_xl.text.read.orders import read_block
from united_xl.text.syntax import KEY, SEASON, SESSION
from united_xl.workbooks.form.read.identity import FormId

LONGEST_TEXT, LONGEST_BLOCK = 500_000, 30_000  # characters
MOST_BLOCKS = 50

_HEADING = re.compile(r"(?im)^(?:[^\S\n]|>)*orders\b")
_NOT_PLAIN_TEXT = (*kinds.ZIP, kinds.COMPOUND, b"{\\rtf", b"%PDF")
_NO_BLOCK = (
    "This text has no orders: they begin with a line ORDERS and the club's name, "
    "then the session and the key, and end with END."
)


@dataclass(frozen=True, slots=True)
class TypedText:
    """An e-mail's body or a text file, with a form for each block in it."""

    file: ReceivedFile
    forms: tuple[Form, ...]
    words: str = ""  # what the sender wrote outside the blocks
    is_body: bool = False


@dataclass(frozen=True)
class TextReader:
    league: League
    briefings: Mapping[str, Briefing]
    earlier: Earlier

    def bodies(self, letters: Iterable[Letter]) -> Iterator[TypedText]:
        """The bodies of the e-mails that have a block."""
        for letter in letters:
            file = ReceivedFile(letter.name, letter.source, b"", letter.sent, letter)
            if text := self._read(file, letter.text):
                yield replace(text, is_body=True)

    def file(self, file: ReceivedFile) -> TypedText | None:
        """None for a file that is not a text: a .txt, or one without an ending that has a block."""
        ending = PurePosixPath(re.sub(r" \([0-9]+\)$", "", file.name)).suffix.lower()
        if ending not in (".txt", ".text", "") or file.data.startswith(_NOT_PLAIN_TEXT):
            return None
        text = self._read(file, decoded(file.data))
        return _refused(file, _NO_BLOCK) if ending and file.data and not text else text

    def _read(self, file: ReceivedFile, text: str) -> TypedText | None:
        """Whatever goes wrong is that text's fault, and costs no other anything."""
        if not _HEADING.search(text):
            return None
        if len(text) > LONGEST_TEXT:
            return _refused(file, _over(f"{LONGEST_TEXT:,} characters"), text)
        try:
            blocks = find_blocks(text)
            if len(blocks) > MOST_BLOCKS:
                return _refused(file, _over(f"{MOST_BLOCKS} blocks"), text)
            forms = tuple(self._form(file, block) for block in blocks)
        except Exception as error:
            message = "The text holds something that the reader did not expect."
            return _refused(file, message, text, technical_cause(error))
        return TypedText(file, forms, own_words(without_blocks(text, blocks))) if forms else None

    def _form(self, file: ReceivedFile, block: Block) -> Form:
        """The block as a form. Its file is the block alone, so its mark is the same anywhere."""
        form = replace(self.earlier.form_of(replace(file, data=block.text.encode())), block=block)
        if cause := _why_nameless(block):
            place = Place.at_line(file.name, block.first_line)
            return replace(form, fault=Finding(cause, form.not_used, place))
        form = recognised(form, self._identity(block, file.name), self.league)
        if form.club is None or form.when is None:
            return form
        in_advance = form.when > When.of(self.league) or form.early
        briefing = briefing_for(form.when, self.briefings[form.club], self.league)
        return replace(form, orders=read_block(block, briefing, file.name, in_advance=in_advance))

    def _identity(self, block: Block, file: str) -> FormId:
        club = next(filter(self.league.club, block.clubs), block.clubs[-1])
        club = without_keys(club, block.key)[:LONGEST_NAME]  # an unknown one is quoted
        places = {"club": Place.at_line(file, block.first_line)}
        for keyword in (SEASON, SESSION, KEY):
            for statement in block.saying(keyword)[:1]:
                places[keyword.lower()] = Place.at_line(file, statement.line)
        season, session = min(block.seasons, default=None), min(block.sessions)
        return FormId("", club, season, session, key=block.key, places=places)


def briefing_for(when: When, briefing: Briefing, league: League) -> Briefing:
    """For another session than the coming one: the club as it is now, without matches or lots."""
    if when == When.of(league):
        return briefing
    return replace(
        briefing,
        season=when.season,
        session=when.session,
        is_close_season=when.session > league.last_session,
        matches=(),
        fixtures=(),
        lots=(),
    )


def _why_nameless(block: Block) -> str:
    """Why it cannot be told whose orders these are, or for when; or else ''."""
    if len(block.text) > LONGEST_BLOCK:
        return _over(f"{LONGEST_BLOCK:,} characters in a block")
    if not block.clubs[0]:
        return "The block names no club: write its name after ORDERS."
    if not block.sessions:
        return "The block names no session: write a line such as Season 1, session 4."
    if len(block.sessions) > 1 or len(block.seasons) > 1:
        return "The block names more than one session: each needs a block of its own."
    return ""


def _over(limit: str) -> str:
    return f"The text has more than the limit of {limit}: send the orders by themselves."


def _refused(
    file: ReceivedFile, message: str, text: str = "", cause: str | None = None
) -> TypedText:
    fault = Finding(message, "No orders are read from it.", Place(file.name), cause=cause)
    return TypedText(file, (Form(file, mark_of(file.data), fault=fault),), own_words(text))
