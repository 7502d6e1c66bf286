"""A manager's own words in a block: where a piece or a note ends, and what it says.

Such words may hold anything, and a mail program may wrap them anywhere. So inside them only a
keyword with its colon begins another order, and in quotes nothing does.
"""

import re

from united_xl.model.names import tidy
from united_xl.model.orders import OrderKind
from united_xl.text import syntax
from united_xl.text.syntax import NOTHING, QUOTES

KEYWORDS = (syntax.KEYWORDS[OrderKind.PRESS], syntax.NOTE)

_LABEL = "|".join(label.replace(" ", r"\s+") for label in syntax.LABELS)
_KEYWORD = "|".join(KEYWORDS)
_HINT = r"\#\[[^\]\#:]{0,400}\]"
_IN_QUOTES = rf"[{QUOTES}] (?: [^{QUOTES}\n] | [{QUOTES}]{{2}} | \n(?!\n) )* [{QUOTES}]"
_END = rf"""
      \n\n | \Z | \s? \#\[
    | \s (?:{_LABEL}) \ *:
    | \s (?-i:END) \ *$
    | \n (?: end (?:\ orders)? $ | (?-i:ORDERS)\b | orders\b .* \s (?:season|session) \ *[0-9] )
    | \n (?: match\ *[0-9] | (?:super\ *)?cup ) \ * (?: [:\#] | $ | same\s+as\b )
"""
_END_WITHOUT_COLONS = rf"{_END} | \n (?:{_LABEL}|season|session)\b"

PROSE = rf"""(?imx:
    (?P<keyword> (?<![^\s,;]) (?:{_KEYWORD}) \ *(?P<colon>:) | ^(?:{_KEYWORD}) (?=\s) )
    (?P<hint> (?:\s? {_HINT})? )
    (?P<prose>
        \s? {_IN_QUOTES} (?= {_END} )
      | (?(colon) (?: (?!{_END}) [\s\S] )* | (?: (?!{_END_WITHOUT_COLONS}) [\s\S] )* ) ) )"""
"""A keyword and its words. He who leaves out its colon may leave out the next keyword's too."""

_LIKE_AN_ORDER = re.compile(rf"(?:{_LABEL})\s")


def words_in(typed: str) -> str:
    """One paragraph, without the quotes that are around it all."""
    if re.fullmatch(_IN_QUOTES, typed, re.VERBOSE):
        return tidy(re.sub(f"([{QUOTES}])[{QUOTES}]", r"\1", typed[1:-1]))
    return "" if NOTHING.fullmatch(typed) else tidy(typed)


def lines_like_orders(typed: str) -> list[int]:
    """Which lines after the first, counted from 0, begin with a keyword that lacks its colon."""
    if re.fullmatch(_IN_QUOTES, typed, re.VERBOSE):
        return []
    return [n for n, line in enumerate(typed.split("\n")) if n and _LIKE_AN_ORDER.match(line)]
