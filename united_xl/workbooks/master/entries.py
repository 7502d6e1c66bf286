"""The GM's entries, read from the master's input tabs."""

from dataclasses import replace

from united_xl.model.correspondence.post import PostEntries
from united_xl.model.decisions import Decisions
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Grid
from united_xl.sheets.headings import labelled
from united_xl.workbooks.master.inputs import (
    comments,
    deals,
    divisions,
    editorial,
    exception_rows,
    managers,
    market,
    orders,
    post,
    press,
    renames,
    scores,
    settings,
    starting_teams,
    support,
)
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import DEADLINE, DESK, NEXT_DEADLINE


def read_entries(book: Book, league: League) -> tuple[Decisions, list[Finding]]:
    """What differs from `league`, which is the league as this master showed it.

    A faulty entry is left out, and named in an error. Whether the rules allow the sound ones is
    for `rules.decide` to say.
    """
    reader = MasterReader(book, league)
    desk = reader.sheet(DESK)
    coming_editorial, last_editorial = editorial.read(reader)
    manager_changes, sackings, leavings = managers.read(reader)
    decisions = replace(
        exception_rows.read(reader),
        settings=settings.read(reader),
        deadline=_deadline(reader, desk, DEADLINE, league.deadline),
        next_deadline=_deadline(reader, desk, NEXT_DEADLINE, league.next_deadline),
        editorial=coming_editorial,
        last_editorial=last_editorial,
        waiting_list=managers.read_waiting_list(reader),
        market=market.read(reader),
        vetoes=deals.read(reader),
        acceptances=orders.read(reader),
        press_edits=press.read(reader),
        comments=comments.read(reader),
        managers=manager_changes,
        sackings=sackings,
        leavings=leavings,
        support=support.read(reader),
        hand_scores=scores.read(reader),
        renames=renames.read(reader),
        divisions=divisions.read(reader),
        own_teams=starting_teams.read(reader),
    )
    post.read(reader)  # for its findings
    return decisions, reader.findings


def read_post(book: Book, league: League) -> PostEntries:
    """What is typed on the tabs Mail and Notice. Its faults are among those of `read_entries`."""
    return post.read(MasterReader(book, league))


def _deadline(reader: MasterReader, desk: Grid | None, label: str, stored: str) -> str | None:
    if desk is None:
        return None
    if (cell := labelled(desk, label, findings=reader.findings)) is None:
        reader.missing(f"There is no cell labelled {label}.", desk.whole_sheet)
        return None
    typed = cell.parse(cells.when, "")
    return None if typed == cells.when(stored) else typed
