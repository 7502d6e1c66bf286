"""Reading the sheets that only an export has: later excuses, leavers and work on the zine."""

from dataclasses import replace

from united_xl.model.correspondence.press import Comment, Edit
from united_xl.model.decisions import DivisionChange
from united_xl.model.division_plan import DivisionPlan, NewClub
from united_xl.model.league import Excused, League
from united_xl.rules.gm.divisions import plan_faults
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.league_reader import LeagueReader
from united_xl.workbooks.league.lists import sound_rows


def with_what_is_laid_down(reader: LeagueReader, league: League) -> League:
    later = (Excused(**row.values) for row in sound_rows(reader, layout.EXCUSED_LATER))
    edits = (Edit(**row.values) for row in sound_rows(reader, layout.PRESS_EDITS))
    comments = (Comment(**row.values) for row in sound_rows(reader, layout.COMMENTS))
    league = _with_division_plan(reader, league)
    league = league.with_excuses([*league.excuses, *later])
    leaving = dict.fromkeys(row.values["club"] for row in sound_rows(reader, layout.LEAVING))
    return replace(league, edits=tuple(edits), comments=tuple(comments), leaving=tuple(leaving))


def _with_division_plan(reader: LeagueReader, league: League) -> League:
    """The first row says what holds for the whole plan."""
    if not (rows := sound_rows(reader, layout.DIVISIONS)):
        return league
    first = rows[0].values
    clubs = (
        NewClub(typed["name"], typed.get("manager", ""), typed.get("email", ""))
        for typed in (row.values for row in rows)
        if "name" in typed
    )
    plan = DivisionPlan(
        first["change"], tuple(clubs), first.get("computer", False), first.get("movement", "")
    )
    league = replace(league, division_plan=plan)
    if not reader.findings:  # else the league may have no shape to judge it by
        reader.findings += plan_faults(league, DivisionChange(plan, place=rows[0].place("change")))
    return league
