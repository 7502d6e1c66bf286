"""What the Desk says: where the league stands, what to do next, and what waits for the GM."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from united_xl.model.chronicle import Chronicle
from united_xl.model.club import COMPUTER
from united_xl.model.correspondence.arrivals import Arrival
from united_xl.reports.chapters import season_is_over
from united_xl.workbooks.master import desk_layout as at
from united_xl.workbooks.master.agenda import agenda
from united_xl.workbooks.master.links import Link, link_to
from united_xl.workbooks.master.matters import Matter
from united_xl.workbooks.master.names import DEADLINE, DESK, LINKS, NEXT_DEADLINE
from united_xl.workbooks.master.next_step import Means, next_step
from united_xl.workbooks.master.places import by_division
from united_xl.workbooks.master.view import Block, MasterView, Shown
from united_xl.workbooks.master.waiting import described_entries, in_force

HEADINGS = (
    "Needs your decision",
    "Your entries, waiting for Run or Refresh",
    "Laid down for this session",
)
BULLET, _INDENT = "•  ", "    "

REWRITE = (
    "Save and close this workbook. Double-click Start.cmd (Windows) or Start.command (Mac), "
    "and choose Open a league, then Refresh."
)

_OLDER = Matter(f"An earlier version wrote this master, so it lacks what is new. {REWRITE}")
_LINE = 70  # characters that fit the agenda's column
_LONGEST_MESSAGE = 2000
_NO_MANAGER = "No manager"


@dataclass(frozen=True, slots=True)
class Desk:
    blocks: Sequence[Block]  # all its values but the deadlines
    links: Sequence[Link]  # for each of its rows, from the first
    message: str


def desk(view: MasterView, means: Means, tabs: Collection[str], *, is_older: bool = False) -> Desk:
    """`tabs` are those that a link may lead to. A master that `is_older` lacks some."""
    league, clubs = view.chronicle.league, _clubs(view)
    message, step = _message(view.message), next_step(view, means)
    notices = list(_notices(view, [_OLDER] if is_older else []))
    facts: list[list[Shown]] = [["Season", league.season], ["Session", league.session]]
    left = at.LABEL_COLUMN
    blocks = [
        Block(DESK, at.TITLE_ROW, left, [[league.name]], grows=False),
        Block(DESK, at.TITLE_ROW, at.AGENDA_COLUMN, [[_stage(view.chronicle)]], grows=False),
        Block(DESK, at.MESSAGE_ROW, left, [[message or None]], grows=False),
        Block(DESK, at.STEP_ROW, left, [[step.text]], grows=False),
        Block(DESK, at.FACTS_ROW, left, facts, grows=False),
        Block(DESK, at.DEADLINE_ROW, left, [[DEADLINE], [NEXT_DEADLINE]], grows=False),
        Block(DESK, at.TALLY_ROW, left, [["Orders", _tally(clubs)]], grows=False),
        Block(DESK, at.CLUBS_ROW, left, [["Club", "Manager", "Division", "Orders"], *clubs]),
        Block(DESK, at.FACTS_ROW, at.AGENDA_COLUMN, [[line.text or None] for line in notices]),
    ]
    links = [*[Link()] * at.STEP_ROW, *(link_to(line, tabs) for line in (step, *notices))]
    return Desk(blocks, links, message)


def deadlines(view: MasterView) -> Block:
    rows = [[deadline or None] for deadline in view.deadlines]
    return Block(DESK, at.DEADLINE_ROW, at.VALUE_COLUMN, rows, grows=False)


def stopped() -> list[Block]:
    """The next step after a job that could not even look at the league."""
    return [
        Block(DESK, at.STEP_ROW, at.LABEL_COLUMN, [["Next: do what the message says."]], False),
        Block(LINKS, at.STEP_ROW, 0, [Link()], grows=False),
    ]


def _stage(chronicle: Chronicle) -> str:
    league = chronicle.league
    if league.is_close_season:
        return f"Coming up: the close season of season {league.season}"
    coming = f"Coming up: session {league.session} of {league.last_session}"
    if season_is_over(chronicle):
        return f"{coming}. The results are still those of season {chronicle.season.season}."
    return coming


def _message(text: str) -> str:
    return f"{text[:_LONGEST_MESSAGE]}…" if len(text) > _LONGEST_MESSAGE else text


def _clubs(view: MasterView) -> list[list[Shown]]:
    """A row for each club, with those whose orders need attention first."""
    rows: dict[str, list[list[Shown]]] = {state: [] for state in (*Arrival, _NO_MANAGER, COMPUTER)}
    for club in by_division(view.chronicle.league):
        state = view.inbox.get(club.name, Arrival.MISSING).value
        if state == Arrival.MISSING and not club.manager:
            state = COMPUTER if club.computer else _NO_MANAGER
        rows[state].append([club.name, club.managed_by or None, club.division, state])
    return [row for group in rows.values() for row in group]


def _tally(clubs: Sequence[Sequence[Shown]]) -> str:
    states = Counter(row[-1] for row in clubs)
    order = (Arrival.IN, Arrival.FAULTY, Arrival.MISSING)
    tally = ", ".join(f"{states[state]} {state.lower()}" for state in order)
    return f"{tally}, {states[COMPUTER]} by the computer" if states[COMPUTER] else tally


def _notices(view: MasterView, more: Sequence[Matter]) -> Iterator[Matter]:
    """The agenda, a row a line: a wrapped cell would stretch the list of clubs beside it."""
    league = view.chronicle.league
    sections = (
        [*agenda(view), *more] or [Matter("Nothing.")],
        [*map(Matter, described_entries(view.pending, league))],
        [*map(Matter, in_force(league))],
    )
    for heading, matters in zip(HEADINGS, sections, strict=True):
        if matters and heading != HEADINGS[0]:
            yield Matter("")
        if matters:
            yield Matter(heading)
        for matter in matters:
            yield from _lines(matter)


def _lines(matter: Matter) -> Iterator[Matter]:
    """The first line has the link."""
    first, *rest = textwrap.wrap(
        matter.text, _LINE, initial_indent=BULLET, subsequent_indent=_INDENT
    )
    yield Matter(first, matter.tab, matter.cell)
    yield from map(Matter, rest)
