"""The Cup tab: the bracket, with two columns a round.

Its boxes are conditional formats, so they follow the names wherever a new draw moves them.
"""

from collections.abc import Iterable, Iterator

from xlsxwriter.utility import xl_col_to_name

from united_xl.model.events import Match
from united_xl.model.league import League
from united_xl.reports.tables.bracket import Round, Tie, cup_tree
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain

_THROUGH = "✓"
_PITCH = 3  # rows from one tie of the first round to the next
_SHRINKS = {"shrink": True}  # six rounds leave no room for a long name
_BOX = {"border": 1, "border_color": "#9AA5B1"}


def table(season: League, matches: Iterable[Match]) -> Table:
    rounds = cup_tree(season, matches)
    cells = {
        (_top(depth, number) + line, 2 * depth + across): value
        for depth, stage in enumerate(rounds)
        for number, tie in enumerate(stage.ties)
        for line, side in enumerate(_sides(tie) if tie else ())
        for across, value in enumerate(side)
    }
    columns = list(_columns(rounds, _most_rounds(season)))
    height = max((row + 1 for row, _ in cells), default=0)
    rows: list[list[Plain]] = [
        [cells.get((row, column)) for column in range(len(columns))] for row in range(height)
    ]
    about = (
        f"The bracket, as far as it is drawn. {_THROUGH} 1 (0) 4p went through after 1 goal, 0 in "
        "the replay and 4 penalties."
    )
    return Table("Cup", columns, rows, ruled=False, about=about)


def _most_rounds(league: League) -> int:
    """The most cup rounds that a league of this shape can have, under any settings."""
    return min((len(league.clubs) - 1).bit_length(), league.last_session - 1)


def _top(depth: int, number: int) -> int:
    """A tie's first row: midway between the two ties that lead to it."""
    span = _PITCH << depth
    return span * number + (span - _PITCH) // 2


def _columns(rounds: list[Round], least: int) -> Iterator[Column]:
    for depth in range(max(len(rounds), least)):
        club, goals = xl_col_to_name(2 * depth), xl_col_to_name(2 * depth + 1)
        marks = [
            Mark(f'=LEFT(${goals}2,1)="{_THROUGH}"', style.GOOD | _BOX | {"bold": True}),
            Mark(f'=${club}2<>""', _BOX),
        ]
        stage = rounds[depth] if depth < len(rounds) else None
        yield Column(stage.name if stage else "", width=19, widest=19, marks=marks, look=_SHRINKS)
        yield Column(
            f"Session {stage.session}" if stage else "",
            width=10,
            widest=10,
            marks=marks,
            look=_SHRINKS,
        )


def _sides(tie: Tie) -> Iterator[tuple[str, str]]:
    """Each club with its goals: ✓ 1 (0) 4p is through, on penalties, after a drawn replay."""
    if not tie.away:
        yield tie.home, f"{_THROUGH} bye"
        return
    for side, club in enumerate((tie.home, tie.away)):
        parts = (
            _THROUGH if club == tie.winner else None,
            tie.score and f"{tie.score[side]}",
            tie.replay and f"({tie.replay[side]})",
            tie.shootout and f"{tie.shootout[side]}p",
        )
        yield club, " ".join(part for part in parts if part)
