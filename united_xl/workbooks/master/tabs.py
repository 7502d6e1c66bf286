"""All the master's visible tabs after the Desk, in their order."""

from collections.abc import Sequence
from dataclasses import dataclass

from united_xl.model.events import Match
from united_xl.reports.chapters import season_chapters
from united_xl.reports.renames import restated
from united_xl.sheets.table import Table
from united_xl.workbooks.master.inputs import (
    comments,
    deals,
    dispute,
    divisions,
    editorial,
    exceptions,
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
from united_xl.workbooks.master.outputs import (
    clubs,
    cup,
    findings,
    history,
    ledger,
    luck,
    matches,
    messages,
    season,
    transfers,
)
from united_xl.workbooks.master.view import MasterView


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    colour: str
    tabs: Sequence[Table]


def sections(view: MasterView) -> list[Section]:
    """Every tab is always there, if need be empty: a button can fill a tab, but not make one."""
    chronicle, league = view.chronicle, view.chronicle.league
    chapters = restated(chronicle.chapters)
    played = season_chapters(chronicle)
    this_season = [
        findings.table(view),
        messages.table(view),
        season.results(chronicle),
        *matches.tables(chronicle, played),
        season.tables(chronicle.season),
        cup.table(chronicle.season, [match for chapter in played for match in chapter.each(Match)]),
        season.fixtures(league),
        season.scorers(chronicle.season),
        clubs.discipline(league),
        season.fair_play(chronicle.season),
        transfers.transfers(chapters),
        transfers.auction(chapters),
        transfers.transfer_list(league),
    ]
    entries = [
        orders.table(view),
        post.mail_table(view.post),
        post.notice_table(view.post),
        editorial.table(view),
        press.table(view),
        comments.table(view),
        deals.table(view),
        market.table(view),
        managers.table(view),
        managers.waiting_table(view),
        starting_teams.table(view),
        support.table(view),
        divisions.table(view),
        renames.table(view),
        exceptions.table(view),
        scores.table(view),
        settings.table(view),
    ]
    the_clubs = [
        clubs.clubs(league),
        clubs.squads(league),
        ledger.table(chronicle, chapters),
        clubs.scouting(chapters, league.settings),
        *luck.tables(chronicle),
        dispute.table(),
    ]
    return [
        Section("The season", "#2F855A", this_season),
        Section("Your entries", "#E9B949", entries),
        Section("The clubs", "#3E6FA8", the_clubs),
        Section("History", "#8A949E", history.tables(league)),
    ]
