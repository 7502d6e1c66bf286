"""Keeping a club's key out of words that others will read."""

import re

KEY_SHAPE = r"K(?:[-–—\s]*[0-9A-F]{4}){4}"
_LIKE_A_KEY = rf"{KEY_SHAPE}|K(?:[-–—]\s*[0-9A-Z]{{3,5}}){{3,4}}"  # also with a slip in it


def without_keys(text: str, *keys: str) -> str:
    """The text with `[key]` for these keys and whatever looks like one. It keeps its lines."""
    spelt = (r"[-–—\s]*".join(map(re.escape, re.sub(r"[-–—\s]", "", key))) for key in keys)
    pattern = "|".join([*(rf"(?<!\w){key}(?!\w)" for key in spelt if key), _LIKE_A_KEY])
    return re.sub(pattern, lambda key: "[key]" + "\n" * key[0].count("\n"), text, flags=re.I)
