"""The words and punctuation of typed orders, which the printer and the parser share."""

import re

from united_xl.model.names import tidy
from united_xl.model.notation import POSITIONS
from united_xl.model.orders import OrderKind
from united_xl.model.team import Extra

# A new kind of order needs a keyword here, words in printer.py and a reader in read/orders.py.
KEYWORDS = {
    OrderKind.DISCOVERY: "Discover",
    OrderKind.COACHING: "Coach",
    OrderKind.SALE: "Sell",
    OrderKind.SCOUT: "Scout",
    OrderKind.KICKER: "Penalties",
    OrderKind.BID: "Bid",
    OrderKind.DEAL: "Deal",
    OrderKind.TOPSCORER: "Topscorer",
    OrderKind.KEEP: "Keep",
    OrderKind.WISH: "Wish",
    OrderKind.OFFER: "Offer",
    OrderKind.ADDRESS: "Show address",
    OrderKind.PRESS: "Press",
}
NOTE = "Note"  # for the GM: a remark, and no order
EXTRAS = {Extra.GPP: "GPP", Extra.HARDNESS: "Hardness", Extra.HOME: "Home"}
ORDERS, SEASON, SESSION, KEY, CHECK, END = "ORDERS", "Season", "Session", "Key", "Check", "END"
SAME_AS = "Same as"
OFFSIDE = "*OFFSIDE*"
UNKNOWN = "?"  # a part of a deal that was missing or unreadable

LABELS = (*KEYWORDS.values(), *POSITIONS, *EXTRAS.values(), NOTE, KEY, CHECK)
"""The keywords that are printed with a colon."""

QUOTES = '"“”„'
QUOTED = (
    rf"(?<![^\s,;:])[{QUOTES}](?:[^{QUOTES}]|[{QUOTES}]{{2}}){{1,80}}[{QUOTES}](?![^\s,;#(+\]])"
)
"""A name in quotes, which may have been wrapped. A quote that is never closed matches nothing."""

COMMENT = rf"#\[(?:{QUOTED}|[^\]#:{QUOTES}]){{0,400}}\]|#[^\n]*"
"""`#` to the end of the line; or `#[` to `]`, which stays a comment if a mail program wraps it."""

NOTHING = re.compile(r"(?i)[-–—]*|none")
IS_OFFSIDE = re.compile(r"(?i)[* ]*off[-–— ]*side[!* ]*")

_FRAME = (ORDERS, SEASON, SESSION, END)
_GRAMMAR = ("match", "cup", "super", "same", "from", "to", "with", "for", "if", "unless")
_RESERVED = "|".join(label.split()[0] for label in (*LABELS, *_FRAME, *_GRAMMAR))
_NEEDS_QUOTES = re.compile(
    rf"""[,;:#()\[\]+{QUOTES}]
    | (?:^|\ ) (?:> | (?:{_RESERVED}) (?![^\W\d]))
    | ^\W+$""",
    re.IGNORECASE | re.VERBOSE,
)


def quoted(name: str, *, always: bool = False) -> str:
    """The name, in quotes if any of it could be taken for the language. A quote is doubled."""
    is_word = NOTHING.fullmatch(name) or IS_OFFSIDE.fullmatch(name)
    if not name or not (always or is_word or _NEEDS_QUOTES.search(name)):
        return name
    # A mail program does not wrap at a no-break space, so this > never becomes a quote mark.
    inside = re.sub(f"[{QUOTES}]", r"\g<0>\g<0>", name).replace(" >", "\u00a0>")
    return f'"{inside}"'


def quoted_player(name: str) -> str:
    """Digits would be a squad number, or after a name a level."""
    return quoted(name, always=name.rpartition(" ")[2].isdecimal())


def is_quoted(typed: str) -> bool:
    return bool(re.fullmatch(QUOTED, typed.strip()))


def unquoted(typed: str) -> str:
    if is_quoted(typed):
        typed = re.sub(f"([{QUOTES}])[{QUOTES}]", r"\1", typed.strip()[1:-1])
    return tidy(typed)


def comment(words: str) -> str:
    """Outside names in quotes, the words must have no colon, quote, # or ]."""
    return f"#[{words}]"


def masked(text: str, *, brackets: bool = False) -> str:
    """The text with `_` for each character in quotes, so that a search finds only the language."""
    hidden = re.sub(QUOTED, _mask, text)
    return re.sub(r"\([^()]*\)", _mask, hidden) if brackets else hidden


def parts(pattern: str, text: str) -> dict[str, str] | None:
    """The named groups, if the whole text matches. Nothing in quotes is taken for the pattern."""
    match = re.fullmatch(pattern, masked(text), re.IGNORECASE | re.DOTALL | re.VERBOSE)
    if match is None:
        return None
    return {name: text[slice(*match.span(name))].strip() for name in match.groupdict()}


def _mask(match: re.Match[str]) -> str:
    return "_" * len(match[0])
