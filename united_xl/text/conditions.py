"""A bid's condition as a manager writes it: `lost 1 or won 2 and cash at least 300` (§5.4.3)."""

import re
from collections.abc import Iterable

from united_xl.model.orders import Clause, Condition, alternatives

HOW_TO_WRITE = "write won 2, lost 1, bought at most 1 or cash at least 300, joined by and / or"

_CLAUSES = {clause.replace(" ", ""): clause for clause in Clause}
_CLAUSE = re.compile(f"({'|'.join(_CLAUSES)})([0-9]+)")
_DIGITS, _CASH_DIGITS = 4, 8
_QUOTED = 60


def parse_conditions(typed: str) -> tuple[Condition, ...]:
    """Case and spacing are free. Anything else is refused: money depends on the meaning."""
    pieces = ["and", *re.split("(and|or)", typed.lower().replace(" ", ""))]
    conditions = list(map(_condition, pieces[::2], pieces[1::2]))
    if not all(conditions) or re.search(r"[0-9] +[0-9]", typed):
        raise ValueError(f"'{typed[:_QUOTED]}' is not a condition: {HOW_TO_WRITE}")
    return tuple(filter(None, conditions))


def _condition(joint: str, words: str) -> Condition | None:
    if not (found := _CLAUSE.fullmatch(words)):
        return None
    clause, digits = _CLAUSES[found[1]], found[2]
    longest = _CASH_DIGITS if clause is Clause.CASH_AT_LEAST else _DIGITS
    return Condition(clause, int(digits), joint == "or") if len(digits) <= longest else None


def write_conditions(conditions: Iterable[Condition]) -> str:
    return " or ".join(" and ".join(map(str, group)) for group in alternatives(conditions))
