"""The table of promotion and relegation (§7.3), as the `movement` setting writes it."""

import re
from collections import Counter

STANDARD = "standard"

Movement = dict[tuple[int, int], int]
"""(division, place) → next season's division, for the clubs that move."""

_RULEBOOK = """
    1:9>2 1:10>2 1:11>2 1:12>3
    2:1>1 2:2>1 2:3>1 2:9>3 2:10>3 2:11>3 2:12>4
    3:1>1 3:2>2 3:3>2 3:4>2 3:9>4 3:10>4 3:11>4 3:12>5
    4:1>2 4:2>3 4:3>3 4:4>3 4:10>5 4:11>5 4:12>5
    5:1>3 5:2>4 5:3>4 5:4>4
"""
_MOVE = re.compile(r"([0-9]{1,3})\s*:\s*([0-9]{1,2})\s*>\s*([0-9]{1,3})")


def parse_movement(text: str) -> Movement | None:
    """The moves that the text lists; None for the standard table, which depends on the shape."""
    word = text.strip().lower()
    if word == STANDARD:
        return None
    if word == "none":
        return {}
    moves = _MOVE.findall(word)
    if not moves or _MOVE.sub("", word).strip(" ,;\n"):
        raise ValueError("should be standard, none, or moves such as 1:12>2, 2:1>1")
    table = {(int(division), int(place)): int(to) for division, place, to in moves}
    if len(table) < len(moves):
        raise ValueError("moves one place twice")
    return table


def movement_table(text: str, divisions: int, size: int) -> Movement:
    """The moves for a league of this shape. Raises ValueError if they do not fit it."""
    table = parse_movement(text)
    if table is None:
        return _standard(divisions, size)
    for (division, place), to in table.items():
        if not (1 <= division <= divisions and 1 <= to <= divisions and 1 <= place <= size):
            raise ValueError(
                f"has {division}:{place}>{to}, outside {divisions} divisions of {size}"
            )
    gain = Counter(table.values())
    gain.subtract(division for division, _ in table)
    for division in sorted(gain):
        if gain[division]:
            raise ValueError(f"would leave division {division} with {size + gain[division]} clubs")
    return table


def _standard(divisions: int, size: int) -> Movement:
    """The rulebook's table for 5 × 12; else three up and down, or a quarter if that is fewer."""
    if (divisions, size) == (5, 12):
        return movement_table(_RULEBOOK, divisions, size)
    table = {}
    for upper in range(1, divisions):
        for offset in range(min(3, size // 4)):
            table[upper, size - offset] = upper + 1
            table[upper + 1, 1 + offset] = upper
    return table
