"""The rulebook's own way of filling in a form: *OFFSIDE* (§3.5), (o.o.p, 3x) and (2e x) (§7.4)."""

import re

from united_xl.sheets import cells
from united_xl.sheets.grid import Value

TRAP = "*OFFSIDE*"

_COUNT = re.compile(r"\(OOP.*|\(.*X\)")


def says_offside(value: Value) -> bool:
    return isinstance(value, str) and re.sub("[*! ]", "", cells.text(value).upper()) == "OFFSIDE"


def without_count(value: Value) -> Value:
    """A name or position without the count behind it. The league keeps that count itself."""
    if not isinstance(value, str) or "(" not in value:
        return value
    before, bracket, rest = cells.text(value).partition("(")
    is_count = _COUNT.fullmatch(re.sub("[. ]", "", bracket + rest).upper())
    return before.strip() if before and is_count else value
