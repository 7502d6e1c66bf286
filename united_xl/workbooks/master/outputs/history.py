"""The Honours, Hall of fame, All-time table and All-time scorers tabs."""

from typing import TYPE_CHECKING

from united_xl.model.history import Title
from united_xl.model.league import League
from united_xl.reports.tables import history
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.workbooks.master.columns import count, name, tally

if TYPE_CHECKING:
    from pandas import DataFrame

_PODIUM = [Mark('=AND($A2<>"",$A2<=3)', style.GOOD)]
_WON = [Mark(f'=OR($B2="{Title.CHAMPION}",$B2="{Title.CUP}")', style.GOOD)]
_ABOUT = {
    "Honours": (
        "Every title and award, the latest season first. Empty until a season has been closed."
    ),
    "Hall of fame": (
        "What each club has won, ranked by the columns from left to right. Empty until a season "
        "has been closed."
    ),
    "All-time table": (
        "The final tables added up, whatever the division. Empty until a season has been closed."
    ),
    "All-time scorers": (
        "The best careers in league goals, from the first goal on. Last season is empty while he "
        "still plays."
    ),
}


def tables(league: League) -> list[Table]:
    past = league.history
    scorers = history.all_time_scorers(past, history.careers(league))
    return [
        _table("Honours", history.honours(past), _WON, ("Season", "Division")),
        _table("Hall of fame", history.hall_of_fame(past), _PODIUM),
        _table("All-time table", history.all_time_table(past), _PODIUM),
        _table("All-time scorers", scorers, _PODIUM),
    ]


def _table(
    title: str, frame: "DataFrame", marks: list[Mark], groups: tuple[str, ...] = ()
) -> Table:
    columns = [_column(heading) for heading in frame.columns]
    rows = history.plain_rows(frame)
    return Table(title, columns, rows, marks, groups=groups, filters=True, about=_ABOUT[title])


def _column(heading: str) -> Column:
    if heading in ("Club", "Player", "Honour"):
        return name(heading)
    if heading in history.FAME:
        return tally(heading)
    return count(heading, bold=heading in ("Points", "Goals"))
