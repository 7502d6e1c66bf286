"""What both ways of founding a league give: from a league workbook, and from starting teams."""

import secrets
from dataclasses import dataclass

from united_xl.model.league import League


@dataclass(frozen=True, slots=True)
class Founding:
    """A league that is ready to play, and a sentence on each thing that its files left open."""

    league: League
    assumed: tuple[str, ...] = ()


def random_seed() -> str:
    return secrets.token_hex(16)
