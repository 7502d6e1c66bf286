"""What an ordinary session and the close season share: all clubs' orders, and moving on."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.events import Match
from united_xl.model.league import Editorial, League, Lot
from united_xl.model.orders import NMR, Orders
from united_xl.rules.briefing import briefings
from united_xl.rules.founding import complete
from united_xl.rules.lineup.matchday import field_teams
from united_xl.rules.log import Log
from united_xl.rules.market.free_agents import roll_free_agents
from united_xl.rules.market.lots import new_lots
from united_xl.rules.market.transfer_list import without_offers
from united_xl.rules.match.fixtures import play_fixtures
from united_xl.rules.season.nmr import as_played, untouched_notice

T = TypeVar("T")
Step = Callable[[Club, Orders, Briefing, Log], T]
"""A rule that needs nothing but one club's own orders."""


@dataclass(frozen=True, slots=True)
class Turn:
    orders: dict[str, Orders]
    briefings: dict[str, Briefing]
    log: Log

    @classmethod
    def begin(cls, league: League, received: Mapping[str, Orders]) -> "Turn":
        orders = {club.name: as_played(received.get(club.name, NMR)) for club in league.clubs}
        unreadable = [finding for own in orders.values() for finding in own.unreadable]
        untouched = (club for club in league.clubs if orders[club.name].untouched)
        notices = [untouched_notice(club, league.is_close_season) for club in untouched]
        return cls(orders, briefings(league), Log(findings=unreadable + notices))

    def for_each_club(self, league: League, step: Step[T]) -> list[T]:
        return [
            step(c, self.orders[c.name], self.briefings[c.name], self.log) for c in league.clubs
        ]

    def each_club(self, league: League, step: Step[Club]) -> League:
        return league.with_clubs(self.for_each_club(league, step))

    def play_matches(self, league: League) -> tuple[League, list[Match]]:
        days = self.for_each_club(league, field_teams)
        sheets = {day.club.name: day.sheets for day in days}
        return play_fixtures(league.with_clubs(day.club for day in days), sheets, self.log)


def next_session(league: League, session: int, tied_lots: Iterable[Lot] = ()) -> League:
    """Use up what held for one session only, and publish the next one's draw and lists."""
    league = replace(
        league,
        session=session,
        clubs=tuple(map(_without_former_names, league.clubs)),
        deadline=league.next_deadline,
        next_deadline="",
        last_editorial=league.editorial,
        editorial=Editorial(),
        vetoes=(),
        veto_reasons=(),
        hand_scores=(),
        answers=(),
        edits=tuple(edit for edit in league.edits if edit.session == league.session),
        comments=tuple(words for words in league.comments if words.session == league.session),
    ).with_excuses(league.excused_later)
    if not league.has_deals(session):
        league = league.with_clubs(map(without_offers, league.clubs))
    has_free_agents = league.is_close_season and league.settings.free_agency
    free_agents = roll_free_agents(league) if has_free_agents else ()
    return complete(replace(league, lots=new_lots(league, tied_lots), free_agents=free_agents))


def _without_former_names(club: Club) -> Club:
    renamed = (replace(player, former_name="") for player in club.players if player.former_name)
    return replace(club.with_players(*renamed), former_name="")
