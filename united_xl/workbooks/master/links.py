"""The Desk's links, which follow the values that a button writes.

Each row of the Desk has a standing formula that reads the same row of the hidden tab Links: a
target and its words. Both are made of a tab's name and a cell's address, never of a user's text.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from united_xl.sheets.grid import label_key
from united_xl.workbooks.master.matters import Matter
from united_xl.workbooks.master.names import DESK, FINDINGS, LINKS

ARROW = "→ "
LINKED_ROWS = 120  # of the Desk; a sentence below them has no link

_CELL = re.compile("[A-Z]{1,3}[1-9][0-9]{0,6}")


class Link(NamedTuple):
    target: str | None = None
    words: str | None = None


def formula(row: int) -> str:
    """For that row of the Desk, counted from 0. It stays right if rows above it come or go."""
    number = f"ROWS(A$1:A{row + 1})"  # not ROW(), which Excel takes for an array
    target, words = (f"INDEX({LINKS}!${column}:${column},{number})" for column in "AB")
    return f'=IF({target}="","",HYPERLINK({target},{words}))'


def link_to(matter: Matter, tabs: Iterable[str]) -> Link:
    """A matter on a sheet that is none of the master's `tabs` leads to Findings."""
    if not matter.tab:
        return Link()
    tab = next((tab for tab in (DESK, *tabs) if label_key(tab) == label_key(matter.tab)), None)
    cell = matter.cell if tab and _CELL.fullmatch(matter.cell) else "A2"
    tab = tab or FINDINGS
    return Link(f"#'{tab}'!{cell}", ARROW + (f"Cell {cell}" if tab == DESK else tab))
