"""The footnote to a table whose points are not all from its results (§7.7)."""

from collections.abc import Iterable

from united_xl.model.history import Standing


def deducted(table: Iterable[Standing]) -> str:
    """Points deducted: Ajax 3, Bodø 1. Empty if none are."""
    clubs = [f"{line.club} {line.deducted}" for line in table if line.deducted]
    return f"Points deducted: {', '.join(clubs)}." if clubs else ""
