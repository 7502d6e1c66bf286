"""The season in which a club gives its next orders: public facts, and its own scout's reports."""

from collections.abc import Iterable
from dataclasses import dataclass

from united_xl.model.briefing import Briefing
from united_xl.model.chronicle import Chronicle
from united_xl.model.club import Came
from united_xl.model.events import Hammer, ScoutReport
from united_xl.model.history import Standing
from united_xl.model.league import Fixture, League, Lot
from united_xl.model.notation import GK, SW, Details, Slot
from united_xl.model.words import counted
from united_xl.reports.chapters import grouped
from united_xl.reports.renames import restated
from united_xl.rules.ageing import aged
from united_xl.rules.market.non_league import price
from united_xl.rules.season import cup
from united_xl.rules.season.standings import tables

SIMILAR = "same age, within one level, and likewise GK/SW or field player"


@dataclass(frozen=True, slots=True)
class Calendar:
    last_session: int  # with league matches
    cup: range  # the sessions with a round of it


@dataclass(frozen=True, slots=True)
class ClubSeason:
    calendar: Calendar
    table: tuple[Standing, ...]  # of its division
    fixtures: tuple[Fixture, ...]  # its own, in the order of play
    scouted: tuple[tuple[int, ScoutReport], ...]  # by session, the latest first
    fetched: dict[int, tuple[int, ...]]  # for each lot, the winning bids for similar players
    fetched_in: int  # the season of those bids


def club_seasons(chronicle: Chronicle) -> dict[str, ClubSeason]:
    """For every club, under the name that it has now."""
    league, chapters = chronicle.league, restated(chronicle.chapters)
    calendar = Calendar(league.last_session, cup.plan(league).sessions)
    standings = {division: tuple(table) for division, table in tables(league).items()}
    scouted = grouped(
        (
            (chapter.session, report)
            for chapter in reversed(chapters)
            if chapter.season == league.season
            for report in chapter.each(ScoutReport)
        ),
        lambda dated: dated[1].club,
    )
    sold = [hammer for chapter in chapters for hammer in chapter.each(Hammer) if hammer.buyer]
    fetched = {lot.number: _winning_bids(lot, sold) for lot in league.lots}
    fixtures = _fixtures_by_club(league)
    return {
        club.name: ClubSeason(
            calendar,
            standings[club.division],
            tuple(fixtures[club.name]),
            tuple(scouted[club.name]),
            fetched,
            chronicle.season.season,
        )
        for club in league.clubs
    }


def _fixtures_by_club(league: League) -> dict[str, list[Fixture]]:
    fixtures: dict[str, list[Fixture]] = {club.name: [] for club in league.clubs}
    for fixture in sorted(league.fixtures, key=lambda f: (f.session, list(Slot).index(f.slot))):
        for club in fixture.clubs:
            fixtures[club].append(fixture)
    return fixtures


def _winning_bids(lot: Lot, sold: Iterable[Hammer]) -> tuple[int, ...]:
    """From the lowest up. The other bids are secret."""
    return tuple(sorted(sale.bids[0][1] for sale in sold if _are_similar(lot, sale.lot)))


def _are_similar(one: Lot, other: Lot) -> bool:
    a, b = one.offer, other.offer
    if not (isinstance(a, Details) and isinstance(b, Details)):
        return False
    return a.age is b.age and abs(a.level - b.level) <= 1 and _is_back(a) == _is_back(b)


def _is_back(details: Details) -> bool:
    return GK in details.positions or SW in details.positions


def gpp_of_use_later(briefing: Briefing, calendar: Calendar) -> int:
    """The most that a club could spend after this session, or carry over (§3.8)."""
    league_matches = 2 * (calendar.last_session - briefing.session)
    cup_ties = sum(session > briefing.session for session in calendar.cup)
    return briefing.settings.gpp_carried + briefing.settings.max_gpp * (league_matches + cup_ties)


def last_chances(briefing: Briefing, calendar: Calendar) -> list[str]:
    """What the club can do in this session and in no later one (§3.8, §5.6)."""
    if briefing.is_close_season:
        return []
    settings, club, notes = briefing.settings, briefing.club, []
    if briefing.session == min(settings.last_deal_session, calendar.last_session):
        notes.append("Last chance for deals with other clubs.")
    if briefing.session == min(settings.last_nl_session, calendar.last_session):
        sellable = (p for p in club.players if p.came is not Came.DEAL and price(p, settings))
        leaving = sum(aged(player, settings) is None for player in sellable)
        unsold = f" Unsold, {counted(leaving, 'player')} will retire." if leaving else ""
        notes.append(f"Last chance for NL sales.{unsold}")
    if club.gpp > (kept := gpp_of_use_later(briefing, calendar)):
        notes.append(f"Last chance for {club.gpp - kept} GPP: any left over {kept} will be lost.")
    return notes
