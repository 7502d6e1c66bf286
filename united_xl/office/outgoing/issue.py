"""All that goes out before a session, as bytes: the zine, each club's workbook and its mail."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property, partial

from united_xl.model.briefing import Briefing
from united_xl.model.chronicle import Chronicle
from united_xl.model.league import League
from united_xl.office.disk.folder import (
    RESULTS,
    ZINE,
)
from united_xl.reports import letters
from united_xl.reports.club.gather import club_reports
from united_xl.reports.club.letter.facts import Facts
from united_xl.reports.club.letter.own_team import SHEET
from united_xl.reports.club.report import ClubReport
from united_xl.reports.club.season import ClubSeason, club_seasons
from united_xl.reports.handovers import Departure, departures, newcomers
from united_xl.reports.mail import Attachment, addresses
from united_xl.reports.public.gather import public_view
from united_xl.reports.public.view import PublicView
from united_xl.reports.public_letters import (
    Subscriber,
    has_zine,
    subscribers,
)
from united_xl.reports.zine.page import zine
from united_xl.rules.briefing import briefings
from united_xl.rules.gm.starting_teams import may_send_team
from united_xl.workbooks.form.write.report_sheet import write_report
from united_xl.workbooks.form.write.workbook import write_form
from united_xl.workbooks.league.team.write import blank_team
from united_xl.workbooks.results import results_workbook


@dataclass(frozen=True)
class Issue:
    """What goes out before the coming session. Each part is made when first asked for."""

    chronicle: Chronicle
    to_welcome: Collection[str] | None = None  # clubs, where the mail log knows better

    @cached_property
    def newcomers(self) -> Collection[str]:
        if self.to_welcome is not None:
            return self.to_welcome
        return newcomers(self.chronicle.league, self.chronicle.chapters)

    @cached_property
    def departures(self) -> list[Departure]:
        return departures(self.chronicle)

    def subscribers(self, league: League) -> list[Subscriber]:
        """Who gets the zine alone. There is none for them before the first session."""
        told = (
            a for gone in self.departures if has_zine(gone) for a in addresses(gone.change.email)
        )
        return subscribers(league, list(told)) if self.chronicle.last_played else []

    @cached_property
    def public(self) -> PublicView:
        return public_view(self.chronicle)

    @cached_property
    def zine(self) -> Attachment:
        return Attachment(ZINE, zine(self.public).encode())

    @cached_property
    def results(self) -> Attachment:
        return Attachment(RESULTS, results_workbook(self.public))

    @cached_property
    def reports(self) -> dict[str, ClubReport]:
        """A newcomer is not shown the last manager's orders, or the names of his files."""
        reports = club_reports(self.chronicle)
        return reports | {club: replace(reports[club], answers=()) for club in self.newcomers}

    @cached_property
    def briefings(self) -> dict[str, Briefing]:
        return briefings(self.chronicle.league)

    @cached_property
    def seasons(self) -> dict[str, ClubSeason]:
        return club_seasons(self.chronicle)

    @cached_property
    def workbook_tasks(self) -> dict[str, Callable[[], bytes]]:
        """Each writes a club's workbook, and is given only what that club may know."""
        return {
            club: partial(_workbook, briefing, self.reports[club], self.seasons[club])
            for club, briefing in self.briefings.items()
        }

    def workbook(self, club: str) -> bytes:
        return self.workbook_tasks[club]()

    def facts(self, briefing: Briefing) -> Facts:
        club = briefing.club.name
        is_new, calendar = club in self.newcomers, self.seasons[club].calendar
        return Facts(briefing, self.reports[club], self.public, is_new, calendar)

    def team_sheet(self, club: str) -> list[Attachment]:
        """The starting-team sheet, if the club's manager may send one."""
        briefing = self.briefings[club]
        if not may_send_team(briefing.club, briefing.is_close_season):
            return []
        return [Attachment(SHEET, blank_team(briefing.settings, briefing.club))]

    def mail(self, briefing: Briefing, workbook: Attachment) -> bytes:
        files = (self.zine, workbook, self.results, *self.team_sheet(briefing.club.name))
        return letters.session_mail(self.facts(briefing), *files)


def _workbook(briefing: Briefing, report: ClubReport, season: ClubSeason) -> bytes:
    advice = None
    if briefing.settings.advice and not briefing.club.computer:
        from united_xl.strategy.advice import suggestions  # which loads numpy

        advice = suggestions(briefing)
    return write_form(
        briefing,
        macros=briefing.settings.form_macros,
        report=partial(write_report, report=report),
        season=season,
        advice=advice,
    )
