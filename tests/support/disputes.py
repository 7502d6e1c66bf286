"""Dispute pages from sessions in memory."""

from united_xl.model.chronicle import Chapter
from united_xl.reports.dispute.gather import PastSession, Since, dispute
from united_xl.reports.dispute.page import dispute_page
from united_xl.rules.session import play_session


def past_of(league, orders, outcome=None, **more):
    outcome = outcome or play_session(league, orders)
    chapter = Chapter(league.season, league.session, True, outcome.events, outcome.findings, orders)
    return PastSession(league, chapter, **more)


def view_for(past, name="A"):
    club = past.league.club(name)
    return dispute(past, club, Since(club))


def page_for(past, name="A"):
    return dispute_page(view_for(past, name), past.league.club(name).key)
