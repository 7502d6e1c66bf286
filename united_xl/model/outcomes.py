"""What became of each order, as the rules recorded it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class OrderOutcome:
    club: str
    kind: Literal["order"] = "order"
