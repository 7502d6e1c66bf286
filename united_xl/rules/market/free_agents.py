"""Free agency in United's close season (the setting `free_agency`).

A club signs at most as many players as it lets go, and takes the strongest once its wishes run
out. So whoever is left unsigned belongs to the one club that still has a place for him, and every
squad ends at the size that it had: the limits of §2.3 need no test here.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Player
from united_xl.model.dice import Dice
from united_xl.model.events import Route, Transfer
from united_xl.model.findings import Topic
from united_xl.model.league import FreeAgent, League
from united_xl.model.names import name_key, suggestion
from united_xl.model.notation import Age
from united_xl.model.orders import NMR, Named, OrderId, OrderKind, Orders, Wish, numbered
from united_xl.model.outcomes import Result
from united_xl.rules.ageing import aged
from united_xl.rules.briefing import check_stays, club_named
from united_xl.rules.house.free_agency import Agent, Choices, Stage, Turn, is_free, sign
from united_xl.rules.house.own_dice import DIE
from united_xl.rules.log import Illegal, Log
from united_xl.rules.squad import join, leave, own_player

_TOPIC = Topic.FREE_AGENCY
_KEEP = OrderId(OrderKind.KEEP)
_NO_SECTION = ""  # a house rule is not in the rulebook


def roll_free_agents(league: League) -> tuple[FreeAgent, ...]:
    """A die for each player but the SA. The list is public, so its order tells nothing."""
    agents = (
        FreeAgent(club.name, player.name, player.positions)
        for club in league.clubs
        for player in club.players
        if player.age is not Age.SA and is_free(_die(league, club, player))
    )
    return tuple(sorted(agents, key=lambda agent: (name_key(agent.club), name_key(agent.player))))


def _die(league: League, club: Club, player: Player) -> int:
    return Dice(league.seed, "free agency", league.season, club.name, player.name).roll(DIE)


def check_choices(briefing: Briefing, orders: Orders, log: Log) -> None:
    """Name each keep or wish that `sign_free_agents` will pass over, from one form alone."""
    club, kept = briefing.club, None
    if keep := orders.keep:
        with log.voiding(club, _KEEP, keep.place, "The club keeps nobody."):
            kept = _check_keep(keep, briefing)
            if aged(kept, briefing.settings) is None:
                message = f"As he stands now, {kept.name} retires at ageing, before free agency."
                action = "If he does, the club keeps nobody."
                log.warn(club, _TOPIC, _NO_SECTION, message, action, keep.place, _KEEP)
    sound = []
    for key, wish in numbered(OrderKind.WISH, orders.wishes):
        with log.voiding(club, key, wish.place, "The wish is passed over."):
            _check_wish(wish, briefing)
            sound.append((key, wish))
    if sound and len(_own_agents(briefing)) == (1 if kept else 0):
        message = "The club lets no free agent go, so it can sign none."
        key, first = sound[0]
        log.warn(club, _TOPIC, _NO_SECTION, message, "The wishes lapse.", first.place, key)


def _own_agents(briefing: Briefing) -> list[str]:
    return [agent.player for agent in briefing.free_agents if agent.club == briefing.club.name]


def _check_open(briefing: Briefing) -> None:
    if not (briefing.is_close_season and briefing.settings.free_agency):
        raise Illegal(None, "There is no free agency in this session.")
    check_stays(briefing.club.name, briefing, "free agency")


def _check_keep(keep: Named, briefing: Briefing) -> Player:
    _check_open(briefing)
    player = own_player(briefing.club, keep.player, _NO_SECTION)
    if player.name not in _own_agents(briefing):
        raise Illegal(None, f"{player.name} is not a free agent, and stays in any case.")
    return player


def _check_wish(wish: Wish, briefing: Briefing) -> None:
    """A wish has no club where the form's reader found no free agent of that name."""
    _check_open(briefing)
    club = wish.club and club_named(wish.club, briefing, _NO_SECTION)
    if club == briefing.club.name:
        raise Illegal(None, f"{wish.player} is the club's own player: keep him instead.")
    check_stays(club, briefing, "free agency")
    listed = [agent.player for agent in briefing.free_agents if club in ("", agent.club)]
    if not any(agent.club == club for agent in briefing.agents_called(wish.player)):
        who = f"{wish.player}{suggestion(wish.player, listed)}"
        raise Illegal(None, f"{who} is not a free agent{f' of {club}' if club else ''}.")


def sign_free_agents(
    league: League, orders: Mapping[str, Orders], worst_first: Sequence[str], log: Log
) -> League:
    """After ageing, so a listed player who has retired is neither kept, lost nor signed."""
    market = _market(league)
    strongest = sorted(market, key=lambda agent: _strongest_first(agent, market[agent]))
    order = [_choices(league, club, orders.get(club, NMR), strongest) for club in worst_first]
    places = Counter(agent.team for agent in market)

    def has_room(club: str, signings: Sequence[Turn]) -> bool:
        return sum(turn.team == club for turn in signings) < places[club]  # a keep takes one

    signed = {turn.agent: turn for turn in sign(market, order, has_room) if turn.agent}
    clubs = {club.name: club for club in league.clubs}
    moves = {agent: turn.team for agent, turn in signed.items() if turn.stage is not Stage.KEEP}
    for agent, player in market.items():
        club = clubs[agent.team]
        if agent in moves:
            reason = f"Free agent, signed by {moves[agent]}"
            clubs[club.name] = leave(club, player, reason, _NO_SECTION, log)
        else:
            why = "you kept him" if agent in signed else "no other club signed him"
            log.note(club, _TOPIC, _NO_SECTION, f"{player.name} stays, as {why}.")
    # Everybody has left by now, so nobody is renamed for a namesake who is going.
    for agent, buyer in moves.items():
        player = market[agent]
        clubs[buyer] = join(clubs[buyer], player, f"Free agent from {agent.team}", _NO_SECTION, log)
        log.events.append(
            Transfer(Route.FREE_AGENCY, player.name, agent.team, buyer, 0, player.details)
        )
    for name in worst_first:
        _record_choices(league, name, orders.get(name, NMR), moves, log)
    return league.with_clubs(clubs.values())


def _record_choices(
    league: League, club: str, orders: Orders, moves: Mapping[Agent, str], log: Log
) -> None:
    """`check_choices` has recorded the void ones. A listed player who is gone has retired."""
    if orders.keep:
        stays = _find(league, club, orders.keep.player)
        log.record(club, _KEEP, Result.DONE if stays else Result.RETIRED)
    for key, wish in numbered(OrderKind.WISH, orders.wishes):
        found = _find(league, wish.club, wish.player)
        buyer = moves.get(found[0]) if found else None
        if not found:
            log.record(club, key, Result.RETIRED)
        elif buyer == club:
            log.record(club, key)
        elif buyer:
            log.record(club, key, Result.SIGNED_ELSEWHERE, other=buyer)
        else:
            log.record(club, key, Result.STAYED, other=found[0].team)


def _market(league: League) -> dict[Agent, Player]:
    found = (_find(league, listed.club, listed.player) for listed in league.free_agents)
    return dict(filter(None, found))


def _find(league: League, club_name: str, name: str) -> tuple[Agent, Player] | None:
    club = league.club(club_name)
    player = club.player(name) if club else None
    return (Agent(club.name, player.name), player) if club and player else None


def _strongest_first(agent: Agent, player: Player) -> tuple[int, int, str, str]:
    return -player.level, player.age.years, name_key(agent.name), name_key(agent.team)


def _choices(league: League, club: str, orders: Orders, strongest: Sequence[Agent]) -> Choices:
    keep = _find(league, club, orders.keep.player) if orders.keep else None
    found = (_find(league, wish.club, wish.player) for wish in orders.wishes)
    wanted = (*(agent for agent, _ in filter(None, found)), *strongest)
    return Choices(club, keep[0] if keep else None, tuple(a for a in wanted if a.team != club))
