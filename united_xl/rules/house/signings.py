"""An off-season played out: the rolls, the signing order, every turn and the new rosters."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import inf

from united_xl.model.findings import Finding, Place
from united_xl.model.names import name_key, suggestion, unique_name
from united_xl.model.orders import Named
from united_xl.model.words import listed
from united_xl.rules.house import free_agency, needs
from united_xl.rules.house.free_agency import CAP_DICE, Agent, Choices, Go, Stage, Turn
from united_xl.rules.house.off_season import Card, OffSeason, OrderBy, Pick, Request
from united_xl.rules.house.own_dice import Throw, lot, nth, throw

_NOBODY = {"nobody", "none", "pass", "-", "–"}


class Why(StrEnum):
    """What decided a keep or a signing."""

    LIVE = "Picked live"
    WISH = "On Choices"
    NEED = "Need: best rating"
    LOT = "Need: by lot"


@dataclass(frozen=True, slots=True)
class Proposal:
    """A go that no pick has decided, and what the team's wishes or needs make of it."""

    go: Go
    agent: Agent | None = None
    why: Why | None = None


class Signings:
    """What an off-season comes to. Without choices, picks or signing by need, it has no turns."""

    def __init__(self, season: OffSeason) -> None:
        self.season = season
        self.findings: list[Finding] = []
        self.teams = {team.name: team for team in season.teams}
        self.player_throws = self._roll_players()
        self.free = [card for card in season.cards if self._is_free(card)]
        self._staying = Counter(card.team for card in season.cards if not self._is_free(card))
        self.team_throws: dict[str, list[Throw]] = defaultdict(list)
        self.order = self._signing_order()
        self.cards = {card.agent: card for card in season.cards}
        self.proposals: list[Proposal] = []
        self.reasons: dict[Agent, Why] = {}
        has_choices = any(r.keep or r.wishes for r in season.requests)
        self.is_second_pass = has_choices or season.by_need or bool(season.picks)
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

    def has_room(self, team: str, signings: Iterable[Turn]) -> bool:
        limit = self.teams[team].limit
        signed = sum(turn.team == team for turn in signings if turn.agent)
        return limit is None or self._staying[team] + signed < limit

    def lacking(self, team: str, signings: Iterable[Turn]) -> list[str]:
        """The positions of the team's free agents that these turns have not filled."""
        lost = (card.position for card in self.free if card.team == team)
        signed = (self.cards[t.agent].position for t in signings if t.agent and t.team == team)
        return needs.lacking(lost, signed)

    def needed(self, go: Go) -> list[Card]:
        """Those whom the team may take, and who would leave it lacking less."""
        before = len(self.lacking(go.team, go.signings))
        allowed = [card for card in self.free if go.allows(card.agent)]
        one_each = {card.position: Turn(go.stage, go.team, card.agent) for card in allowed}
        useful = {
            position
            for position, turn in one_each.items()
            if len(self.lacking(go.team, (*go.signings, turn))) < before
        }
        return [card for card in allowed if card.position in useful]

    def merit(self, card: Card) -> float:
        """The higher the better. An unrated player comes last, and Blind makes all of them so."""
        return -inf if self.season.blind or card.strength is None else card.strength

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
        picks = deque(self.season.picks)

        def decide(go: Go) -> Agent | None:
            if picks:
                return self._follow(picks, go)
            proposal = self._propose(choices.get(go.team, Choices(go.team)), go)
            self.proposals.append(proposal)
            if proposal.agent and proposal.why:
                self.reasons[proposal.agent] = proposal.why
            return proposal.agent

        turns = free_agency.take_turns(
            (c.agent for c in self.free), self.order, self.has_room, decide
        )
        if picks:
            fault = "Free agency is over before this pick."
            self.findings.append(Finding(fault, "Delete the rows from here on.", picks[0].place))
        return turns

    def _follow(self, picks: deque[Pick], go: Go) -> Agent | None:
        """Take the next pick. After one that is at fault, the later ones cannot be judged."""
        pick, faults = picks.popleft(), len(self.findings)
        agent = None
        if pick.team != go.team:
            fault = f"It is the turn of {go.team} here, not of {pick.team}."
            self.findings.append(Finding(fault, place=pick.place))
        elif pick.player and (agent := self._find(pick.player)) and not go.allows(agent):
            self.findings.append(Finding(why_not(go, agent), place=pick.player.place))
        if len(self.findings) > faults:
            picks.clear()
            return None
        if agent:
            self.reasons[agent] = Why.LIVE
        return agent

    def _propose(self, choices: Choices, go: Go) -> Proposal:
        """Step 4: a team whose wishes have run out signs the best player that it needs."""
        if agent := free_agency.wished(choices, go):
            return Proposal(go, agent, Why.WISH)
        is_wishing = any(wish in go.free for wish in choices.wishes)
        if not self.season.by_need or go.stage is Stage.KEEP or is_wishing:
            return Proposal(go)
        if not (cards := self.needed(go)):
            return Proposal(go)
        top = max(map(self.merit, cards))
        best = [card for card in cards if self.merit(card) == top]
        drawn = max(best, key=lambda card: self._ticket(go.team, card))
        is_by_lot = len(best) > 1 or top == -inf
        return Proposal(go, drawn.agent, Why.LOT if is_by_lot else Why.NEED)

    def _ticket(self, team: str, card: Card) -> int:
        season = self.season
        return lot(season.seed, *map(name_key, (season.season, team, card.team, card.name)))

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


def why_not(go: Go, agent: Agent) -> str:
    """Why the go does not allow this free agent."""
    if taken := next((turn for turn in go.signings if turn.agent == agent), None):
        return f"{agent.name} has signed for {taken.team} already."
    if go.stage is Stage.KEEP:
        return f"{go.team} can keep only one of its own, and not {agent.name}."
    return f"{go.team} let {agent.name} go, and cannot sign him again before the rounds."
