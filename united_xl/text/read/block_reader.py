"""What reading any line of a block takes: its items, its names, and a finding on each fault."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from united_xl.model.briefing import Briefing
from united_xl.model.findings import Finding, Place, Severity, Topic
from united_xl.model.names import name_key, parse_name, suggestion, tidy
from united_xl.model.orders import Discovery, Typed
from united_xl.text.comments import numbers_shown
from united_xl.text.keys import without_keys
from united_xl.text.read.blocks import Block
from united_xl.text.read.statements import Statement
from united_xl.text.syntax import NOTHING, is_quoted, masked, parts, unquoted

T = TypeVar("T", bound=Typed)
Parser = Callable[[str], T]
"""Reads one order from words that may have line breaks. Raises ValueError with a plain cause."""

_LONGEST_ORDER = 400  # characters
_LONGEST_QUOTE = 160
# A line that can only be the rest of the order above it.
_SEQUEL = re.compile(r"(?i)\s*(?:[,;(+]|[0-9]+\b(?! *[^\W\d])|(?:and|or|only|if|unless)\b)")
_LEVEL = r"(?:[A-Z]{2}(?:/[A-Z]{2})*[-–—\s](?:S?A|I{1,3}|I?V)[-–—\s])?[0-9]{1,2}"
_NOTE = rf"(?:o\W*o\W*p|[0-9]+\s*(?:e|st|nd|rd|th)?\s*[x×]|{_LEVEL})"
_WITH_NOTES = rf"(?P<name>.+?) \s* \( (?:[\s.,;]* {_NOTE}){{1,4}} [\s.]* \)"
_WITH_LEVEL = rf"(?P<name>.*?[^\s0-9].*?) \s+ {_LEVEL}"


class About(NamedTuple):
    """Whose fault a line is, and what follows from it."""

    topic: Topic | None
    rule: str | None
    action: str


UNREADABLE = About(None, "7.4", "The line is ignored.")


@dataclass(frozen=True, slots=True)
class Item:
    """The words of one order."""

    words: str
    line: int

    @property
    def last_line(self) -> int:
        return self.line + self.words.count("\n")


class BlockReader:
    """Reads a block of the club that `briefing` is for."""

    def __init__(self, block: Block, briefing: Briefing, file: str, in_advance: bool) -> None:
        self.briefing, self.file = briefing, file
        self.findings: list[Finding] = []
        self.discoveries: list[Discovery] = []
        self.unread: list[Item] = []  # lines that are no order, nor part of one
        self._keys = (briefing.club.key, block.key)
        self._first_line = block.first_line
        text = "\n".join(block.source.lines[block.first_line - 1 : block.last_line])
        self._lines = without_keys(text, *self._keys).split("\n")
        self._shown = numbers_shown(block.comments)
        self._in_advance = in_advance

    def place(self, line: int) -> Place:
        return Place.at_line(self.file, line)

    def fault(
        self, item: Item, cause: str, about: About, severity: Severity = Severity.ERROR
    ) -> None:
        lines = self._lines[item.line - self._first_line : item.last_line - self._first_line + 1]
        quote = tidy(" ".join(lines))
        if len(quote) > _LONGEST_QUOTE:
            quote = f"{quote[:_LONGEST_QUOTE]}…"
        message, club = f"'{quote}': {cause}.", self.briefing.club.name
        place = self.place(item.line)
        self.findings.append(
            Finding(message, about.action, place, about.rule, severity, club, about.topic)
        )

    def skip(self, item: Item) -> None:
        """Report each of these lines as no order. One without a letter or digit is decoration."""
        for number, words in enumerate(item.words.split("\n"), item.line):
            if any(map(str.isalnum, words)):
                self.unread.append(Item(words, number))
                self.fault(self.unread[-1], "this line cannot be read as an order", UNREADABLE)

    def whole(self, statement: Statement) -> Item:
        return _item(without_keys(statement.value, *self._keys), statement.line)

    def one(self, statement: Statement, parse: Parser[T], about: About) -> Iterator[T]:
        """The order that a statement gives, unless it is empty or faulty."""
        item = self.whole(statement)
        if not NOTHING.fullmatch(item.words):
            order, rest = self._read(item, parse, about)
            if rest:
                self.skip(rest)
            if order:
                yield order

    def each(self, statement: Statement, parse: Parser[T], about: About) -> Iterator[T]:
        """The orders between a statement's commas. A faulty one leaves the others standing."""
        whole = self.whole(statement)
        line, counted = whole.line, 0
        for match in re.finditer("[^,;]+", masked(whole.words, brackets=True)):
            line, counted = line + whole.words.count("\n", counted, match.start()), match.start()
            item = _item(whole.words[match.start() : match.end()], line)
            if NOTHING.fullmatch(item.words):
                continue
            order, rest = self._read(item, parse, about)
            if order:
                yield order
            # What follows may be the list of a misspelt keyword: `Caoch Raskard, Lundek`.
            after = whole.words[match.start() + len(match[0].rstrip()) :]
            if rest:
                self.skip(Item(rest.words + after, rest.line))
                return
            begins_a_line = item.last_line > line or (not counted and line > statement.line)
            if not order and begins_a_line and len(item.words.split()) > 1:
                self.skip(Item(after, item.last_line))
                return

    def _read(self, item: Item, parse: Parser[T], about: About) -> tuple[T | None, Item | None]:
        """The order in as many of the item's lines as make one, and the lines that are left."""
        if len(item.words) > _LONGEST_ORDER:
            self.fault(item, "this is too long for one order", about)
            return None, None
        lines, causes = item.words.split("\n"), []
        for count in range(len(lines), 0, -1):
            words, rest = "\n".join(lines[:count]).strip(), "\n".join(lines[count:])
            if rest and (words.endswith((",", ";")) or _SEQUEL.match(rest)):
                continue
            try:
                order = replace(parse(words), place=self.place(item.line))
                return order, Item(rest, item.line + count) if rest else None
            except ValueError as cause:
                causes.append(str(cause))
        self.fault(item, tidy(causes[0]), about)
        return None, None

    @property
    def names(self) -> list[str]:
        """The squad and the block's discoveries, in the order of the form's rows."""
        return [*(p.name for p in self.briefing.squad), *(d.name for d in self.discoveries)]

    def player(self, typed: str) -> str:
        """The present name of the club's own player, given by name or by squad number."""
        typed = tidy(typed)
        readings = [typed]
        for pattern in (_WITH_NOTES, _WITH_LEVEL, _WITH_NOTES):
            if found := parts(pattern, readings[-1]):
                readings.append(found["name"])
        meant = {name: words for words in readings if (name := self._look_up(words))}
        for name, words in meant.items():
            if len(meant) == 1 or name.casefold() == unquoted(words).casefold():
                return name
        if meant:
            raise ValueError(f"{typed} could be {' or '.join(meant)}, so put the name in quotes")
        name = name_in(readings[-1])
        raise ValueError(f"{name} is not in the squad{suggestion(name, self.names)}")

    def _look_up(self, typed: str) -> str | None:
        named = self._called(unquoted(typed))
        if is_quoted(typed) or not re.fullmatch("[1-9][0-9]?", typed):
            return named
        numbered = self._numbered(int(typed))
        if named and numbered and named != numbered:
            raise ValueError(f'{typed} is the number of {numbered}, and "{named}" is a name')
        return named or numbered

    def _called(self, name: str) -> str | None:
        if player := self.briefing.club.player(name):
            return player.name
        key = name_key(name)
        return next((found.name for found in self.discoveries if name_key(found.name) == key), None)

    def _numbered(self, number: int) -> str | None:
        """By the block's own list. Without one, or where that is still right, by the form's."""
        present = dict(enumerate((player.name for player in self.briefing.squad), 1))
        if shown := self._shown.get(number):
            if not (name := self._called(shown)):
                raise ValueError(f"number {number}, {shown}, is no longer in the squad")
            return name
        have_moved = any(self._called(name) != present.get(at) for at, name in self._shown.items())
        if have_moved or self._in_advance:
            raise ValueError(f"squad numbers change, so write the name of number {number}")
        return present.get(number)


def name_in(typed: str) -> str:
    return parse_name(unquoted(tidy(typed)))


def _item(words: str, line: int) -> Item:
    """Without the space around it."""
    lead = words[: len(words) - len(words.lstrip())]
    return Item(words.strip(), line + lead.count("\n"))
