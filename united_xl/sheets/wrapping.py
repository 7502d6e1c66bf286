"""The room that wrapped text needs. Merged cells never grow to fit, nor do LibreOffice's rows."""

import textwrap
from functools import lru_cache

_LINE = 15  # points, in the default font
_TALLEST = 409  # points: Excel's limit


@lru_cache(maxsize=1024)  # every club's workbook repeats the same paragraphs
def line_count(text: str, width: int) -> int:
    """How many lines the text takes at `width` characters a line."""
    lines = text.split("\n")
    return sum(1 if len(line) <= width else len(textwrap.wrap(line, width)) or 1 for line in lines)


def row_height(lines: float, padding: int = 0) -> float:
    """In points, as is `padding`."""
    return min(_TALLEST, lines * _LINE + padding)
