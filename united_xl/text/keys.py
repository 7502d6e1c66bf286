"""Keeping a club's key out of words that others will read."""

import re
from functools import lru_cache

_KEY_SHAPE = r"K(?:[-–—\s]*[0-9A-F]{4}){4}"
_LIKE_A_KEY = rf"{_KEY_SHAPE}|K(?:[-–—]\s*[0-9A-Z]{{3,5}}){{3,4}}"  # also with a slip in it
_GAP = r"[\W_]{0,40}"
_UNMISTAKABLE = 10  # characters: a shorter key may be part of an innocent word or number


def without_keys(text: str, *keys: str) -> str:
    """The text with `[key]` for these keys and whatever looks like one. It keeps its lines."""
    pattern = "|".join([*filter(None, map(_spellings, keys)), _LIKE_A_KEY])
    return re.sub(pattern, lambda key: "[key]" + "\n" * key[0].count("\n"), text, flags=re.I)


@lru_cache(maxsize=1024)
def _spellings(key: str) -> str:
    """A pattern for the key with any spaces or punctuation in it, and with or without its K."""
    essence = re.sub(r"[\W_]", "", key)
    if len(essence) < _UNMISTAKABLE:
        spelt = r"[-–—\s]*".join(map(re.escape, re.sub(r"[-–—\s]", "", key)))
        return rf"(?<!\w){spelt}(?!\w)" if spelt else ""
    return rf"(?:K{_GAP})?{_GAP.join(essence.removeprefix('K'))}"
