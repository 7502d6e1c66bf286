"""Reading the Deductions sheet: the points that the GM has taken off this season (§7.7)."""

from dataclasses import replace

from united_xl.model.club import Deduction
from united_xl.model.league import League
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.league_reader import LeagueReader


def with_deductions(reader: LeagueReader, league: League) -> League:
    """Without a Session, a deduction is in every table of the season."""
    for row in reader.parsed(layout.DEDUCTIONS):
        if not row.sound or (club := league.club(row.values["club"])) is None:
            continue
        deduction = Deduction(row.values.get("session", 1), row.values["points"])
        if deduction.session > league.session:
            row.fault("session", f"The coming session is {league.session}, and none can be later.")
        elif club.deducted + deduction.points < 0:
            cause = "Write the points deducted without a sign: below 0 gives back an earlier row's."
            row.fault("points", cause)
        else:
            league = league.with_clubs([replace(club, deductions=(*club.deductions, deduction))])
    return league
