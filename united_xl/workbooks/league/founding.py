"""What both ways of founding a league give: from a league workbook, and from starting teams."""

import math
import re
import secrets
from dataclasses import dataclass

from united_xl.model.league import League

_SAFE_BITS = 64
_BITS_OF_A_WORD = 14  # one of some 16,000
_FEWEST_SIGNS = 6


@dataclass(frozen=True, slots=True)
class Founding:
    """A league that is ready to play, and a sentence on each thing that its files left open."""

    league: League
    assumed: tuple[str, ...] = ()


def random_seed() -> str:
    return secrets.token_hex(16)


def is_guessable(seed: str) -> bool:
    """Whether a computer might try its way to this seed: a number, a date or a few words."""
    words = re.findall(r"[^\W\d_]+", seed)
    bits = sum(min(len(word) * math.log2(26), _BITS_OF_A_WORD) for word in words)
    bits += sum(map(str.isdigit, seed)) * math.log2(10)
    return bits < _SAFE_BITS or len(set(seed)) < _FEWEST_SIGNS
