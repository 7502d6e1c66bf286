"""The GM's plan to add a bottom division, or to drop it, when the close season is played (§7.3)."""

from dataclasses import dataclass
from enum import StrEnum


class Resize(StrEnum):
    ADD = "Add a division"
    DROP = "Drop the bottom division"


@dataclass(frozen=True, slots=True)
class NewClub:
    """A club of the division to come. Without a manager, it goes to the waiting list."""

    name: str
    manager: str = ""
    email: str = ""


@dataclass(frozen=True, slots=True)
class DivisionPlan:
    change: Resize
    clubs: tuple[NewClub, ...] = ()
    computer: bool = False  # it manages the new clubs for which nobody is waiting
    movement: str = ""  # that setting from the next season on; empty keeps it
