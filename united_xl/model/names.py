"""Names as people type them: kept as typed, compared leniently, never guessed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

LONGEST_NAME = 60

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_STRAIGHT = str.maketrans("’‘ʼ´“”–—", "''''\"\"--")  # tablets curl what is typed


def tidy(text: str) -> str:
    """The text as it looks: one line, single spaces, composed accents, nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def parse_name(typed: str) -> str:
    """Raises ValueError for a name that is too long."""
    if len(typed) > LONGEST_NAME:
        raise ValueError(f"'{typed[:20]}…' is longer than the {LONGEST_NAME} characters of a name")
    return typed


def straightened(text: str) -> str:
    """The text with plain quotes and dashes in place of curled ones."""
    return text.translate(_STRAIGHT)


@lru_cache(maxsize=65536)
def name_key(name: str) -> str:
    """Equal for two spellings that differ in case, spacing, accent encoding or curled quotes."""
    plain = straightened(tidy(name))
    return unicodedata.normalize("NFKC", plain).casefold().replace(" ", "")


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def unique_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or with the first numeral that nobody has: Visser 2."""
    keys = set(map(name_key, taken))
    if name_key(name) not in keys:
        return name
    numbered = (f"{name[: LONGEST_NAME - len(str(n)) - 1]} {n}" for n in count(2))
    return next(candidate for candidate in numbered if name_key(candidate) not in keys)


def suggestion(name: str, known: Iterable[str]) -> str:
    """' (did you mean Visser?)' for a near miss, to follow the name in a message; else ''."""
    by_key = {name_key(candidate): candidate for candidate in known}
    close = difflib.get_close_matches(name_key(name), by_key, n=1, cutoff=0.75)
    return f" (did you mean {by_key[close[0]]}?)" if close else ""
