"""Reading the sheets that only an export has: later excuses, leavers and work on the zine."""

from dataclasses import replace

from united_xl.model.correspondence.press import Comment, Edit
from united_xl.model.league import Excused, League
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.league_reader import LeagueReader
from united_xl.workbooks.league.lists import sound_rows


def with_what_is_laid_down(reader: LeagueReader, league: League) -> League:
    later = (Excused(**row.values) for row in sound_rows(reader, layout.EXCUSED_LATER))
    edits = (Edit(**row.values) for row in sound_rows(reader, layout.PRESS_EDITS))
    comments = (Comment(**row.values) for row in sound_rows(reader, layout.COMMENTS))
    league = league.with_excuses([*league.excuses, *later])
    leaving = dict.fromkeys(row.values["club"] for row in sound_rows(reader, layout.LEAVING))
    return replace(league, edits=tuple(edits), comments=tuple(comments), leaving=tuple(leaving))
