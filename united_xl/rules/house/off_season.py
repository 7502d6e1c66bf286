"""Free agency for any sport's league, from what its owner typed to the new rosters."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from united_xl.model.findings import NOWHERE, Finding, Place
from united_xl.model.names import name_key, suggestion, unique_name
from united_xl.model.orders import Named, Typed
from united_xl.model.words import listed
from united_xl.rules.house import free_agency
from united_xl.rules.house.free_agency import CAP_DICE, Agent, Choices, Turn
from united_xl.rules.house.own_dice import Throw, nth, throw

UNSIGNED = "Unsigned"  # what a workbook gives as the team of a player who has none
_NOBODY = {"nobody", "none", "pass", "-", "–"}


class OrderBy(StrEnum):
    RECORD = "Worst record"
    CAP = "Cap money"


@dataclass(frozen=True, slots=True)
class Team(Typed):
    """Its place is the cell for its dice."""

    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: float | None = None
    limit: int | None = None  # most players on its roster
    dice: tuple[int, ...] = ()  # totals of three dice: the first roll, then any after a tie

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def standing(self) -> float | Fraction:
        """Its points; without them, its share of games won, a draw counting half."""
        if self.points is not None:
            return self.points
        return Fraction(2 * self.won + self.drawn, 2 * self.games or 1)


@dataclass(frozen=True, slots=True)
class Card(Typed):
    """A player. His place is the cell for his die."""

    team: str  # empty for a rookie or anybody else without one, who is free without a roll
    name: str
    position: str = ""
    ratings: tuple[str | float, ...] = ()
    die: int | None = None

    @property
    def agent(self) -> Agent:
        return Agent(self.team, self.name)

    @property
    def full_name(self) -> str:
        """What tells him from a namesake: Smith (Boston)."""
        return f"{self.name} ({self.team or UNSIGNED})"


@dataclass(frozen=True, slots=True)
class Request:
    """A team's keep and wish list, as typed."""

    team: str
    keep: Named | None = None
    wishes: tuple[Named, ...] = ()


@dataclass(frozen=True, slots=True)
class OffSeason:
    """All that a free-agency workbook holds. Without a seed, every die must be typed in."""

    teams: tuple[Team, ...] = ()
    cards: tuple[Card, ...] = ()
    requests: tuple[Request, ...] = ()
    rating_names: tuple[str, ...] = ("Rating",)
    league: str = ""
    season: str = ""
    seed: str = ""
    order_by: OrderBy = OrderBy.RECORD
    blind: bool = False
    seed_place: Place = field(default=NOWHERE, compare=False)


class Signings:
    """What an off-season comes to. Until some team has chosen, there are no turns."""

    def __init__(self, season: OffSeason) -> None:
        self.season = season
        self.findings: list[Finding] = []
        self.teams = {team.name: team for team in season.teams}
        self.player_throws = self._roll_players()
        self.free = [card for card in season.cards if self._is_free(card)]
        self.team_throws: dict[str, list[Throw]] = defaultdict(list)
        self.order = self._signing_order()
        self.is_second_pass = any(r.keep or r.wishes for r in season.requests)
        self.turns = self._sign() if self.is_second_pass else []
        self.signed = {turn.agent: turn for turn in self.turns if turn.agent}

    def new_rosters(self) -> list[tuple[Card, Card]]:
        """Every player as he is now and as he was, team by team, the unsigned last."""
        rosters: dict[str, list[tuple[Card, Card]]] = {name: [] for name in (*self.teams, "")}
        for card in sorted(self.season.cards, key=lambda card: self._team_of(card) != card.team):
            team = self._team_of(card)
            name = unique_name(card.name, (now.name for now, _ in rosters[team]))
            rosters[team].append((replace(card, team=team, name=name), card))
        return [pair for roster in rosters.values() for pair in roster]

    def _team_of(self, card: Card) -> str:
        if card.agent in self.signed:
            return self.signed[card.agent].team
        return "" if self._is_free(card) else card.team

    def _is_free(self, card: Card) -> bool:
        return not card.team or free_agency.is_free(self.player_throws[card.agent].total)

    def _roll_players(self) -> dict[Agent, Throw]:
        season = self.season
        cards = [card for card in season.cards if card.team]
        unrolled = [] if season.seed else [card for card in cards if card.die is None]
        if cards and unrolled == cards:
            action = "Type any word or number, or give every player his die."
            self.findings.append(Finding("Seed is not filled in.", action, season.seed_place))
        else:
            for card in unrolled:
                self._no_dice(f"{card.name} has no die.", card.place)
        return {
            card.agent: throw(
                season.seed,
                *map(name_key, ("player", season.season, card.team, card.name)),
                typed=card.die,
            )
            for card in cards
        }

    def _signing_order(self) -> list[str]:
        if self.season.order_by is OrderBy.CAP:
            return free_agency.cap_order(self.teams, self._roll_team)
        standings = {name: team.standing for name, team in self.teams.items()}
        return free_agency.signing_order(self.teams, standings.__getitem__, self._roll_team)

    def _roll_team(self, name: str) -> int:
        season, team, so_far = self.season, self.teams[name], self.team_throws[name]
        typed = nth(team.dice, len(so_far))
        if not season.seed and len(so_far) == len(team.dice):
            is_tie = so_far or season.order_by is OrderBy.RECORD
            why = "to break a tie" if is_tie else "for its cap money"
            self._no_dice(f"{name} needs a total of three dice {why}.", team.place)
        address = map(name_key, ("team", season.season, name))
        so_far.append(throw(season.seed, *address, len(so_far), typed=typed, dice=CAP_DICE))
        return so_far[-1].total

    def _no_dice(self, message: str, place: Place) -> None:
        self.findings.append(Finding(message, "Type it in, or fill in Seed on Options.", place))

    def _sign(self) -> list[Turn]:
        choices = {request.team: self._choices(request) for request in self.season.requests}
        staying = Counter(card.team for card in self.season.cards if not self._is_free(card))

        def has_room(team: str, signings: Sequence[Turn]) -> bool:
            limit = self.teams[team].limit
            return limit is None or staying[team] + sum(t.team == team for t in signings) < limit

        order = [choices.get(team, Choices(team)) for team in self.order]
        return free_agency.sign((card.agent for card in self.free), order, has_room)

    def _choices(self, request: Request) -> Choices:
        keep = self._find(request.keep, of=request.team) if request.keep else None
        wishes = (self._find(wish) for wish in request.wishes)
        return Choices(request.team, keep, tuple(wish for wish in wishes if wish))

    def _find(self, typed: Named, of: str | None = None) -> Agent | None:
        """The one free agent that a cell names; with `of`, among that team's own."""
        key = name_key(typed.player)
        named = [c for c in self.season.cards if key in (name_key(c.name), name_key(c.full_name))]
        own = [card for card in named if of in (None, card.team)]
        free = [card for card in own if self._is_free(card)]
        if len(free) == 1:
            return free[0].agent
        if free:
            names = listed((card.full_name for card in free), "or")
            fault = f"More than one free agent is called {typed.player}: write {names}."
        elif own:
            die = self.player_throws[own[0].agent].total
            fault = f"{own[0].full_name} is not a free agent: his die shows {die}."
        elif named:
            fault = f"{of} can keep only one of its own, and not {named[0].full_name}."
        elif key in _NOBODY:
            return None
        else:
            hint = suggestion(typed.player, (card.name for card in self.free))
            fault = f"No roster has a player called {typed.player}{hint}."
        self.findings.append(Finding(fault, place=typed.place))
        return None
