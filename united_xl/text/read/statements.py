"""Cutting a text into statements: a keyword and what follows it, over as many lines as it takes.

A mail program may have wrapped any line, so a line that begins with no keyword stays with the
statement before it. Whether it really belongs there is for that statement's reader to say.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass

from united_xl.model.names import tidy
from united_xl.model.notation import POSITIONS, Slot
from united_xl.model.orders import LINEUP_KINDS, OrderKind
from united_xl.text import syntax
from united_xl.text.read import prose
from united_xl.text.syntax import CHECK, END, KEY, ORDERS, SAME_AS, SEASON, SESSION

NO_KEYWORD = ""
HEADINGS = {slot.label: slot for slot in LINEUP_KINDS}

_LABELS = {label: label.replace(" ", r"\s+") for label in syntax.LABELS}
_ANY_LABEL = "|".join(_LABELS.values())
_NO_PROSE = rf"(?= *(?:[^\w ]|$|(?:same|{_ANY_LABEL})\b))"
_NUMBER = r"(?=[\s:]*[0-9])"
_SPELLINGS = {
    **{label: rf"{spelling}(?![^\s:,;])" for label, spelling in _LABELS.items()},
    Slot.FIRST.label: r"match\s*1(?!\w)",
    Slot.SECOND.label: r"match\s*2(?!\w)",
    Slot.CUP.label: rf"cup{_NO_PROSE}",
    Slot.SUPER_CUP.label: rf"super\s*cup{_NO_PROSE}",
    SAME_AS: r"same\s+as(?!\w)",
    ORDERS: r"orders(?![^\s:])",
    SEASON: rf"season{_NUMBER}",
    SESSION: rf"session{_NUMBER}",
    END: r"end(?=(?: orders)?[ .!]*$)",
}
_KEYWORDS = list(_SPELLINGS)
_KEYWORD = re.compile(
    rf"(?:{'|'.join(f'({spelling})' for spelling in _SPELLINGS.values())})(?P<colon> *:)?",
    re.IGNORECASE | re.MULTILINE,
)
_WORD = re.compile(r"[^\s,;:]+")
_UNKNOWN_KEYWORD = re.compile(r"[^\s,;:]+(?: [^\s,;:]+)? *:")
_HIDDEN = re.compile(rf"(?P<name>{syntax.QUOTED})|{syntax.COMMENT}|{prose.PROSE}")
_MATCH = r"(?:match\s*[0-9]|super\s*cup|cup)"
_POSITION = f"(?:{'|'.join(POSITIONS)})"
_REACH = 200  # characters that are looked at on either side of a word

# Statements that are complete when their value is this. The next word begins another.
_COMPLETE = {
    **dict.fromkeys((*HEADINGS, END), r"\W*"),
    **dict.fromkeys((SEASON, SESSION), r"\W*[0-9]+\W*"),
    SAME_AS: rf"\s*(?:{_MATCH}|[0-9])\W*",
    KEY: r".*[^-–—\s] *\n\s*",
    CHECK: r"\s*\w+\s+",
}
# Where a keyword is part of a statement: after a value that ends so, and in words that begin so.
_INSIDE = {
    syntax.KEYWORDS[OrderKind.DISCOVERY]: (
        rf"(?:^|[,;])(?![^,;]*[\s(/]{_POSITION}\)?\s*$)\s*[^\s,;][^,;]*$",
        rf"{_POSITION} *(?:[,;]|$|(?:{_ANY_LABEL}):)",
    ),
    syntax.KEYWORDS[OrderKind.SCOUT]: (r"(?:[,;]|super)\s*$", _MATCH),
    syntax.KEYWORDS[OrderKind.DEAL]: (r"^\s*$", r"sell(?! *:)"),
    SAME_AS: (r"^\s*(?:super\s*)?$", _MATCH),
    **dict.fromkeys(
        syntax.EXTRAS.values(), (r"(?:^|[,;])\s*$", rf"{_POSITION}\s*\+?[0-9]|(?<!\n){_POSITION}:")
    ),
}


@dataclass(frozen=True, slots=True)
class Statement:
    keyword: str
    value: str  # without comments, and with its line breaks
    line: int  # where the value begins, from 1
    start: int  # of the keyword, in `Source.text`
    end: int


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|[\n\r\u2028\u2029]", text.removeprefix("\ufeff"))


def _without_comment(hidden: re.Match[str]) -> str:
    if hidden["keyword"]:
        return hidden["keyword"] + _blanked(hidden["hint"]) + hidden["prose"]
    return hidden["name"] or _blanked(hidden[0])


def _masked(hidden: re.Match[str]) -> str:
    """Nothing in a name, a comment or a manager's own words can then be taken for a keyword."""
    if hidden["keyword"]:
        words = re.sub(r"(?s)\S(?:.*\S)?", lambda found: "_" * len(found[0]), hidden["prose"])
        return hidden["keyword"] + _blanked(hidden["hint"]) + words
    return "_" * len(hidden[0]) if hidden["name"] else _blanked(hidden[0])


def _blanked(text: str) -> str:
    return re.sub(".", " ", text)


class Source:
    """A text without the quote marks of a mail, in tidy lines that keep their numbers."""

    def __init__(self, text: str) -> None:
        typed = split_lines(text)
        bare = [re.sub(r"^[\s>]+", "", line) for line in typed]
        self.depths = [a.count(">") - b.count(">") for a, b in zip(typed, bare, strict=True)]
        self.lines = [tidy(line) for line in bare]
        self.text = "\n".join(self.lines)
        self._breaks = [match.end() for match in re.finditer("\n", self.text)]
        self._words = _HIDDEN.sub(_without_comment, self.text)
        self._mask = _HIDDEN.sub(_masked, self.text)

    def line_at(self, offset: int) -> int:
        return bisect(self._breaks, offset) + 1

    def offset_of(self, line: int) -> int:
        return self._breaks[line - 2] if line > 1 else 0

    def comments(self, start: int, end: int) -> list[str]:
        """The words of each comment of the kind that we print."""
        found = (match[0] for match in _HIDDEN.finditer(self.text, start, end))
        return [tidy(words[2:-1]) for words in found if words.startswith("#[")]

    def statements(self) -> Iterator[Statement]:
        keyword, start, value_start, last = NO_KEYWORD, 0, 0, 0
        for word in _WORD.finditer(self._mask):
            if word.start() < value_start:
                continue
            if opening := self._opening(word.start(), last, keyword, value_start):
                yield self._statement(keyword, start, value_start, word.start())
                start, (keyword, value_start) = word.start(), opening
            last = max(word.end(), value_start)
        yield self._statement(keyword, start, value_start, len(self.text))

    def _statement(self, keyword: str, start: int, value_start: int, end: int) -> Statement:
        value = self._words[value_start:end].rstrip()
        return Statement(keyword, value, self.line_at(value_start), start, value_start + len(value))

    def _opening(self, at: int, last: int, keyword: str, since: int) -> tuple[str, int] | None:
        """The keyword of a statement that begins here, and where its value begins.

        The word before ended at `last`, in a statement with that keyword and its value at `since`.
        """
        mask = self._mask
        gap, so_far = mask[last:at], mask[max(since, at - _REACH) : at]
        is_first = not last or "\n" in gap
        is_complete = keyword in _COMPLETE and re.fullmatch(f"(?is){_COMPLETE[keyword]}", so_far)
        if match := _KEYWORD.match(mask, at):
            found = next(k for k, spelt in zip(_KEYWORDS, match.groups(), strict=False) if spelt)
            in_line = match["colon"] and found in syntax.LABELS
            in_heading = keyword == ORDERS and found in (SEASON, SESSION)
            if is_first or is_complete or in_line or in_heading:
                return None if self._is_inside(keyword, so_far, at) else (found, match.end())
        if is_complete:
            return NO_KEYWORD, at
        is_cut_off = gap.count("\n") > 1 and not so_far.rstrip().endswith((",", ";"))
        if is_first and (keyword == NO_KEYWORD or is_cut_off or self._has_unknown_keyword(at)):
            return NO_KEYWORD, at
        return None

    def _is_inside(self, keyword: str, so_far: str, at: int) -> bool:
        if keyword not in _INSIDE:
            return False
        before, after = _INSIDE[keyword]
        follows = re.compile(after, re.IGNORECASE | re.MULTILINE).match(self._mask, at)
        return bool(follows and re.search(before, so_far, re.IGNORECASE))

    def _has_unknown_keyword(self, at: int) -> bool:
        """As in `Coahc: Raskard`; but not in `Raskard Sell: Lundard`, where lines were joined."""
        match = _UNKNOWN_KEYWORD.match(self._mask, at, at + _REACH)
        return bool(match and not re.search(rf"(?i) (?:{_ANY_LABEL}) *:", match[0]))
