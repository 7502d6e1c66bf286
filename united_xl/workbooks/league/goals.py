"""The column that says in which matches a player scored, so that a correction can find him."""

import re
from collections.abc import Iterable

from united_xl.model.club import Goal
from united_xl.model.notation import Slot
from united_xl.sheets import cells
from united_xl.sheets.fields import Blank, Field
from united_xl.sheets.grid import Value

_EXAMPLE = "3/2 for Alder FC"
_GOAL = re.compile(r"([0-9]{1,2})/([12]) for (.+)")
_BETWEEN = re.compile(r"; ?(?=[0-9]+/[0-9]+ for )")  # a club's name may hold a semicolon


def write_goals(goals: Iterable[Goal]) -> str:
    return "; ".join(f"{goal.session}/{goal.slot} for {goal.club}" for goal in goals)


def _read_goals(value: Value) -> tuple[Goal, ...]:
    return tuple(map(_read_goal, _BETWEEN.split(cells.text(value))))


def _read_goal(text: str) -> Goal:
    if not (found := _GOAL.fullmatch(text.strip())):
        raise ValueError(f"'{text}' is not a session, match and club such as {_EXAMPLE}")
    return Goal(int(found[1]), Slot(found[2]), found[3])


SCORED_IN = Field(
    "Scored in",
    "scored",
    _read_goals,
    f"May stay empty. Each league goal of this season as session/match and club: {_EXAMPLE}; "
    "and so on. A corrected score takes these back.",
    Blank.SILENT,
    width=24,
)
