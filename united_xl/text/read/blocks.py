"""Finding the blocks in a text, and what each says of itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from united_xl.model.names import straightened
from united_xl.text.check_value import check_value
from united_xl.text.read.statements import NO_KEYWORD, Source, Statement, split_lines
from united_xl.text.syntax import CHECK, END, KEY, ORDERS, SEASON, SESSION, unquoted

_IDENTITY = (SEASON, SESSION, KEY)
# Where a program that writes no > begins the mail that is answered.
_ANSWERED = re.compile(r"-{2,} ?(?:Or|Urspr|Oorspr).*--|\*?(?:from|von|van|de) ?:.*@.*", re.I)
_SIGNATURE = re.compile(
    r"--|_{8,}|sent from .*|.*\b(?:wrote|schrieb|schreef|a écrit)\b.*:|" + _ANSWERED.pattern, re.I
)
_LONGEST_MARK = 250  # characters of a line that is one of these


@dataclass(frozen=True, slots=True)
class Block:
    """One set of typed orders. Nothing in it has been looked up in a league."""

    source: Source = field(repr=False)
    statements: tuple[Statement, ...] = field(repr=False)  # from ORDERS on; to END, if it has one
    end: int  # in `source.text`

    @property
    def first_line(self) -> int:
        return self.source.line_at(self.statements[0].start)

    @property
    def last_line(self) -> int:
        return self.source.line_at(self.end)

    @property
    def has_end(self) -> bool:
        return self.statements[-1].keyword == END

    @property
    def clubs(self) -> list[str]:
        """The club's name as typed. If other lines follow it, each reading, the longest first."""
        lines = self.statements[0].value.strip(" ,;\n").split("\n")[:30]
        return [unquoted(" ".join(lines[:count])) for count in range(len(lines), 0, -1)]

    @property
    def seasons(self) -> set[int]:
        return self._numbers(SEASON)

    @property
    def sessions(self) -> set[int]:
        """One, unless the block names none or contradicts itself."""
        return self._numbers(SESSION)

    @property
    def key(self) -> str:
        keys = ("".join(straightened(s.value).split()).strip('".,;') for s in self.saying(KEY))
        return next(filter(None, keys), "")

    @property
    def comments(self) -> list[str]:
        return self.source.comments(self.statements[0].start, self.end)

    @property
    def text(self) -> str:
        """Without quote marks. By itself, it is the same block."""
        return self.source.text[self.statements[0].start : self.end].rstrip()

    @property
    def has_check(self) -> bool:
        return bool(self.saying(CHECK))

    @property
    def is_ours(self) -> bool:
        """Whether this is, word for word, a block that we printed."""
        text, start = self.source.text, self.statements[0].start
        return any(
            check.value.strip()
            == check_value(text[start : check.start] + text[check.end : self.end])
            for check in self.saying(CHECK)[:1]
        )

    @property
    def depth(self) -> int:
        """More than 0 in a quote, and more again in each quote of that."""
        above = self.source.lines[: self.first_line - 1]
        headers = sum(bool(_ANSWERED.fullmatch(line[:_LONGEST_MARK])) for line in above)
        return self.source.depths[self.first_line - 1] + headers

    def saying(self, keyword: str) -> list[Statement]:
        return [statement for statement in self.statements if statement.keyword == keyword]

    def _numbers(self, keyword: str) -> set[int]:
        numbers = (re.fullmatch(r"\W*([0-9]{1,9})\W*", s.value) for s in self.saying(keyword))
        return {int(number[1]) for number in numbers if number}


def find_blocks(text: str) -> list[Block]:
    """The blocks in a mail's body or a text file, from the top."""
    source = Source(text)
    blocks = (_block(source, run, limit) for run, limit in _runs(source))
    return [block for block in blocks if _is_meant(block)]


def without_blocks(text: str, blocks: Sequence[Block]) -> str:
    """The text that these blocks were found in, with an empty line, or an empty quote, for each."""
    lines = split_lines(text)
    for block in reversed(blocks):
        first = block.first_line - 1
        lines[first : block.last_line] = [">" if block.source.depths[first] else ""]
    return "\n".join(lines)


def _runs(source: Source) -> Iterator[tuple[list[Statement], int]]:
    """The statements from each ORDERS to its END, or else to the next block; and where that is."""
    statements = list(source.statements())
    run: list[Statement] = []
    for index, statement in enumerate(statements):
        if statement.keyword == ORDERS:
            is_followed = any(s.keyword in _IDENTITY for s in statements[index + 1 : index + 2])
            if run and (is_followed or _is_in_capitals(source, statement)):
                yield run, statement.start - 1
                run = []
        if run or statement.keyword == ORDERS:
            run.append(statement)
        if run and statement.keyword == END:
            yield run, statement.end
            run = []
    if run:
        yield run, len(source.text)


def _block(source: Source, run: Sequence[Statement], limit: int) -> Block:
    """Without END, a block stops at a signature, or where the mail that is answered begins."""
    if run[-1].keyword == END:
        return Block(source, tuple(run), limit)
    first = source.line_at(run[0].start)
    depth = source.depths[first - 1]
    for number in range(first + 1, source.line_at(limit) + 1):
        is_signature = _SIGNATURE.fullmatch(source.lines[number - 1][:_LONGEST_MARK])
        if is_signature or source.depths[number - 1] > depth:
            limit = source.offset_of(number) - 1
            break
    return Block(source, tuple(_cut(s, limit) for s in run if s.start <= limit), limit)


def _cut(statement: Statement, stop: int) -> Statement:
    value_start = statement.end - len(statement.value)
    value = statement.value[: max(0, stop - value_start)].rstrip()
    return replace(statement, value=value, end=value_start + len(value))


def _is_meant(block: Block) -> bool:
    """A line of prose may begin with "orders" too."""
    says_more = any(s.keyword not in (NO_KEYWORD, ORDERS, END) for s in block.statements)
    signs = (_is_in_capitals(block.source, block.statements[0]), block.sessions, block.has_end)
    return bool(block.key) or (says_more and sum(map(bool, signs)) > 1)


def _is_in_capitals(source: Source, statement: Statement) -> bool:
    return source.text.startswith(ORDERS, statement.start)
