"""Each club's report, from a session's events grouped by club."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from united_xl.model import events as ev
from united_xl.model.briefing import Appointment
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.club import Club
from united_xl.model.history import Standing
from united_xl.model.league import Fixture, League
from united_xl.model.orders import NMR
from united_xl.model.outcomes import OrderOutcome
from united_xl.reports import wording
from united_xl.reports.chapters import (
    grouped,
    is_corrected,
    latest,
    season_is_over,
    since_the_last_run,
)
from united_xl.reports.club.answers import answers
from united_xl.reports.club.news import club_news, fresh_honours, standing_sentence
from united_xl.reports.club.report import ClubReport, Played, Statement
from united_xl.reports.club.squad import departures, squad_progress
from united_xl.reports.renames import restated
from united_xl.reports.takeover import new_way
from united_xl.rules.briefing import appointments
from united_xl.rules.gm import exceptions
from united_xl.rules.match.play import GOALS, as_told
from united_xl.rules.season.nmr import as_played
from united_xl.rules.season.standings import tables


def club_reports(chronicle: Chronicle) -> dict[str, ClubReport]:
    """A report for every club, under the name that it has now."""
    league = chronicle.league
    chapters = restated(latest(chronicle.chapters))
    nothing = Chapter(league.season, league.session, played=False)
    session = next((chapter for chapter in chapters if chapter.played), nothing)

    entries = grouped(
        (e for c in chapters for e in c.each(ev.LedgerLine)), lambda entry: entry.club
    )
    notes = grouped((n for c in chapters for n in c.each(ev.Note)), lambda note: note.club)
    scouted = grouped(session.each(ev.ScoutReport), lambda report: report.club)
    matches = _matches(session, league.fixtures)
    outcomes = grouped(session.each(OrderOutcome), lambda outcome: outcome.club)
    findings = grouped(session.findings, lambda finding: finding.club)
    standings, honours = _standings(chronicle), fresh_honours(chronicle)
    later = _later_matches(league)
    recent = since_the_last_run(chapters)
    name = wording.session_name(session.session, season_is_over(chronicle))

    def report(club: Club) -> ClubReport:
        own, played = entries[club.name], matches[club.name]
        orders = as_played(session.orders.get(club.name, NMR))
        return ClubReport(
            club.name,
            title=f"Season {session.season}, {name}" if session.played else "",
            standing=standing_sentence(club, standings.get(club.name), league),
            news=(*new_way(chronicle), *club_news(club, honours, recent, league.settings)),
            settings=league.settings,
            answers=answers(orders, outcomes[club.name], findings[club.name], notes[club.name]),
            exceptions=tuple(
                dict.fromkeys((e.player, e.reason) for e in own if e.rule == exceptions.RULE)
            ),
            matches=tuple(played),
            scouted=tuple(scouted[club.name]),
            statements=tuple(_statements(club, own)),
            squad=squad_progress(club, own, league.settings),
            departures=departures(own),
            later_fixtures=tuple((n, tuple(by_club[club.name])) for n, by_club in later),
        )

    return {club.name: report(club) for club in league.clubs}


def _matches(session: Chapter, fixtures: Sequence[Fixture]) -> dict[str, list[Played]]:
    """The league's fixtures have the scores as they stand, after any correction."""
    standing = {(f.slot, f.home): f for f in fixtures if f.session == session.session}
    matches = defaultdict(list)
    for match in session.each(ev.Match):
        fixture = match.fixture
        now = standing.get((fixture.slot, fixture.home))
        corrected = now is not None and now.score is not None and is_corrected(fixture, now)
        score = (now and now.score) or fixture.score or (0, 0)
        for side in (match.home, match.away):
            club = side.sheet.club
            summary = _summary(match, score, club)
            summary += " (score set by the GM)." if match.by_hand or corrected else "."
            incidents = _incidents(as_told(side), with_goals=not corrected)
            matches[club].append(Played(fixture.slot, summary, side.sheet, incidents))
    return matches


def _later_matches(league: League) -> list[tuple[int, dict[str, list[Appointment]]]]:
    """Each session after the coming one, with every club's league matches in it."""
    later = (f for f in league.fixtures if f.session > league.session and f.slot.is_league)
    sessions = grouped(sorted(later, key=lambda f: (f.session, f.slot)), lambda f: f.session)
    return [(session, appointments(league, fixtures)) for session, fixtures in sessions.items()]


def _summary(match: ev.Match, score: tuple[int, int], club: str) -> str:
    fixture = match.fixture
    at_home = club == fixture.home
    ours, theirs = score if at_home else score[::-1]
    verb = "Won" if ours > theirs else "Lost" if ours < theirs else "Drew"
    where = ("at home to" if at_home else "away to") if fixture.slot.is_league else "against"
    text = f"{verb} {ours}–{theirs} {where} {fixture.opponent(club)}"
    end = "won" if fixture.winner == club else "lost"
    if kicks := match.shootout:
        own, other = kicks if at_home else kicks[::-1]
        text += f", and {end} " + ("by lot" if own == other else f"{own}–{other} on penalties")
    elif match.by_hand and ours == theirs and fixture.winner:
        text += f", and {end} the tie"
    return text


def _incidents(side: ev.Side, with_goals: bool) -> str:
    told = (i for i in side.incidents if with_goals or i.what not in GOALS)
    return " · ".join(f"{i.minute}′ {i.player}, {i.what}" for i in told)


def _standings(chronicle: Chronicle) -> dict[str, Standing]:
    """The tables now; after a close season, the final ones."""
    league = chronicle.league
    if season_is_over(chronicle):
        return {s.club: s for s in league.history.standings if s.season == chronicle.season.season}
    return {s.club: s for table in tables(league).values() for s in table if s.played}


def _statements(club: Club, entries: Sequence[ev.LedgerLine]) -> Iterator[Statement]:
    balances = {
        ev.Account.KFL: club.cash,
        ev.Account.VP: club.vp,
        ev.Account.GPP: club.gpp,
        ev.Account.SUPPORT_VP: club.support_vp,
    }
    for account, closing in balances.items():
        own = tuple(entry for entry in entries if entry.account is account)
        if own or closing or account is not ev.Account.SUPPORT_VP:
            yield Statement(account, closing - sum(entry.amount for entry in own), own, closing)
