"""A bid's condition as a manager writes it: `won 2 and bought at most 1` (§5.4.3)."""

import re
from collections.abc import Iterable

from united_xl.model.orders import Clause, Condition

_CLAUSES = {clause.replace(" ", ""): clause for clause in Clause}
_CLAUSE = re.compile(f"({'|'.join(_CLAUSES)})([0-9]{{1,4}})")
_QUOTED = 60


def parse_conditions(typed: str) -> tuple[Condition, ...]:
    """Case and spacing are free. Anything else is refused: money depends on the meaning."""
    parts = [_CLAUSE.fullmatch(part) for part in typed.lower().replace(" ", "").split("and")]
    if not all(parts) or re.search(r"[0-9] +[0-9]", typed):
        raise ValueError(
            f"'{typed[:_QUOTED]}' is not a condition: "
            "write won 2, lost 1 or bought at most 1, joined by and"
        )
    return tuple(Condition(_CLAUSES[part[1]], int(part[2])) for part in parts if part)


def write_conditions(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(str, conditions))
