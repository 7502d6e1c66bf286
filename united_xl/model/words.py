"""Small pieces of English that messages share."""

from collections.abc import Iterable, Sequence


def counted(number: float, noun: str, plural: str = "") -> str:
    """1 match, 2 matches."""
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """DF, MF and FW."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some_of(names: Sequence[str], most: int) -> str:
    """A, B and 3 others."""
    rest = len(names) - most
    return listed([*names[:most], counted(rest, "other")] if rest > 0 else names)
