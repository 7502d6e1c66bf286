"""The league workbook and the starting-team sheet: how a league comes in and goes out."""

from united_xl.workbooks.league.founding import Founding
from united_xl.workbooks.league.read import read_league
from united_xl.workbooks.league.team.read import is_team_sheet
from united_xl.workbooks.league.team.write import blank_team
from united_xl.workbooks.league.teams import read_teams
from united_xl.workbooks.league.write import blank_league, write_league

__all__ = [
    "Founding",
    "blank_league",
    "blank_team",
    "is_team_sheet",
    "read_league",
    "read_teams",
    "write_league",
]
