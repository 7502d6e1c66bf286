"""All that one club may know when it gives its orders.

Order forms are written from a briefing and judged against one, so neither a form nor a receipt
can hold another club's secrets.
"""

from dataclasses import dataclass
from enum import StrEnum

from united_xl.model.club import Club, Player
from united_xl.model.league import Fixture, ForSale, FreeAgent, Lot
from united_xl.model.names import same_name
from united_xl.model.notation import POSITIONS, Slot
from united_xl.model.orders import Asking, LineupOrder, Orders, Pick, ShowAddress
from united_xl.model.settings import Settings


class Venue(StrEnum):
    HOME = "home"
    AWAY = "away"
    NEUTRAL = "neutral"


@dataclass(frozen=True, slots=True)
class Appointment:
    """One of the club's matches in the coming session."""

    slot: Slot
    opponent: str
    venue: Venue
    golden_minutes: tuple[int, int] = (0, 0)  # how many the club has, and its opponent


@dataclass(frozen=True, slots=True)
class Briefing:
    league: str
    season: int
    session: int
    settings: Settings
    club: Club
    matches: tuple[Appointment, ...] = ()  # in the order of play
    deadline: str = ""
    clubs: tuple[str, ...] = ()  # every club's name
    former_names: tuple[tuple[str, str], ...] = ()  # (old, new), of clubs renamed this session
    fixtures: tuple[Fixture, ...] = ()  # every club's matches of this session, for the scout
    lots: tuple[Lot, ...] = ()
    excused: bool = False  # an NMR in this session is no strike
    transfer_list: tuple[ForSale, ...] = ()  # every club's offers, its own too
    offers_open: bool = False  # the next session has deals, so an offer made now is of use

    is_close_season: bool = False
    prizes: int = 0  # Kfl that the close season will pay before anything is spent (§5.3)
    topscorers: tuple[str, ...] = ()  # its players who top their division's list (§7.5)
    free_agents: tuple[FreeAgent, ...] = ()
    renamed_agents: tuple[tuple[str, FreeAgent], ...] = ()  # each after his former name
    dropped: tuple[str, ...] = ()  # the clubs that leave with a dropped division (§7.3)

    @property
    def squad(self) -> list[Player]:
        """From goal to attack, the strongest first: the order that gives the squad numbers."""
        return sorted(self.club.players, key=lambda p: (POSITIONS.index(p.positions[0]), -p.level))

    @property
    def standing_orders(self) -> Orders:
        """Last session's line-up for every match, without extras; and what the club has public."""
        club = self.club
        picks = tuple(Pick(name, at) for name, at in club.last_lineup.items() if club.player(name))
        lineup = LineupOrder(picks, offside=club.last_offside)
        offers = (Asking(p.name, p.asking) for p in self.squad if p.asking is not None)
        return Orders(
            lineups={match.slot: lineup for match in self.matches if picks},
            offers=tuple(offers) if self.offers_open else (),
            show_address=ShowAddress() if club.public_address else None,
        )

    def club_called(self, typed: str) -> str | None:
        """The present name of a club, which the GM may have changed since the forms went out."""
        known = (*((name, name) for name in self.clubs), *self.former_names)
        return next((new for old, new in known if same_name(old, typed)), None)

    def agents_called(self, typed: str) -> list[FreeAgent]:
        """The free agents who have that name, or had it when the forms went out."""
        known = (*((agent.player, agent) for agent in self.free_agents), *self.renamed_agents)
        return list(dict.fromkeys(agent for name, agent in known if same_name(name, typed)))

    @property
    def deals_open(self) -> bool:
        return not self.is_close_season and self.session <= self.settings.last_deal_session

    @property
    def nl_open(self) -> bool:
        return not self.is_close_season and self.session <= self.settings.last_nl_session

    def home_points(self, venue: Venue) -> int:
        """The home points that a club may place at that venue (§3.9)."""
        return {
            Venue.HOME: self.settings.home_points,
            Venue.AWAY: 0,
            Venue.NEUTRAL: self.settings.neutral_points,
        }[venue]
