"""New clubs and their starting teams (§2.4), and what a league needs before it can play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from united_xl.model.club import Club, Player
from united_xl.model.dice import Dice, digest
from united_xl.model.league import League
from united_xl.model.made_up import surname
from united_xl.model.names import name_key
from united_xl.model.notation import DF, FW, GK, MF, OUTFIELD, POSITIONS, SW, Age, Position
from united_xl.model.settings import Settings
from united_xl.rules.lineup import repair
from united_xl.rules.lineup.selection import selection
from united_xl.rules.log import Illegal, Log
from united_xl.rules.season import cup
from united_xl.rules.season.calendar import league_fixtures
from united_xl.rules.squad import join, leave_league

_DRAWS = 2000  # under the rulebook's settings, a handful is enough
_DRAWN_AT_LEAST = {GK: 7, SW: 4}


@dataclass(frozen=True, slots=True)
class TeamFault:
    """A breach of §2.4, by one player or by the team as a whole."""

    message: str
    player: str = ""
    about: str = ""  # of a player's fault: his "positions", "age" or "level"


def new_club(
    name: str,
    division: int,
    players: Sequence[Player],
    settings: Settings,
    manager: str = "",
    email: str = "",
) -> Club:
    """A club with its starting cash, VP and GPP. Its apprentices count as discovered."""
    return Club(
        name,
        division,
        tuple(players),
        manager,
        email,
        cash=settings.start_cash,
        vp=settings.vp_session,
        gpp=settings.gpp_per_season,
        discoveries=sum(player.is_unqualified for player in players),
    )


def with_starting_team(club: Club, team: Sequence[Player], settings: Settings, log: Log) -> Club:
    """The club with the squad and balances of a new one. Its record in the season stays."""
    new, reason = new_club(club.name, club.division, team, settings), "A starting team"
    for player in club.players:
        club = leave_league(club, player, "Makes way for a starting team", "2.4", log)
    for player in team:
        club = join(club, player, reason, "2.4", log)
    club = log.kfl(club, new.cash - club.cash, reason, "2.4")
    club = log.vp(club, new.vp - club.vp, reason, "2.4")
    club = log.support_vp(club, -club.support_vp, reason)
    club = log.gpp(club, new.gpp - club.gpp, reason)
    return replace(club, coach=None, last_offside=False, nl_sales=0, discoveries=new.discoveries)


def drawn_team(dice: Dice, settings: Settings) -> tuple[Player, ...]:
    """Spread each age's points at random, until that gives a legal team."""
    for _ in range(_DRAWS):
        places = [GK, *dice.shuffled(_drawn_positions(dice, settings))]
        young, old = len(places) * 3 // 11, len(places) * 7 // 11
        groups = {Age.I: places[:young], Age.II: places[young:old], Age.III: places[old:]}
        team: list[Player] = []
        for age, points in starting_points(settings).items():
            for position in groups[age]:
                name = surname((player.name for player in team), dice)
                team.append(Player(name, (position,), age, _DRAWN_AT_LEAST.get(position, 2)))
            size = len(groups[age])
            team[-size:] = _spread(team[-size:], points, dice, settings)
        if not starting_team_faults(team, settings):
            return tuple(sorted(team, key=lambda player: POSITIONS.index(player.positions[0])))
    raise Illegal("2.4", "The dice find no starting team that the settings of rule 2.4 allow.")


def _drawn_positions(dice: Dice, settings: Settings) -> list[Position]:
    """Of all but the GK."""
    usual = [DF, DF, DF, MF, MF, MF, FW, FW, dice.choose((SW, SW, DF)), dice.choose((DF, FW))]
    others = settings.team_size - 1
    return usual if others == len(usual) else list(islice(cycle(OUTFIELD), others))


def _spread(group: list[Player], points: int, dice: Dice, settings: Settings) -> list[Player]:
    while sum(starting_cost(player, settings) for player in group) < points:
        index = dice.roll(len(group)) - 1
        group[index] = replace(group[index], level=group[index].level + 1)
    return group


def starting_cost(player: Player, settings: Settings) -> int:
    return player.level * (settings.start_cost_gk_sw if player.is_gk_or_sw else 1)


def starting_points(settings: Settings) -> dict[Age, int]:
    return {
        Age.I: settings.start_points_i,
        Age.II: settings.start_points_ii,
        Age.III: settings.start_points_iii,
    }


def highest_starting_level(age: Age, gk_or_sw: bool, settings: Settings) -> int:
    return {
        Age.A: (0, 0),
        Age.I: (settings.max_level, settings.max_level),
        Age.II: (settings.start_level_ii, settings.start_level_ii_gk_sw),
        Age.III: (settings.start_level_iii, settings.start_level_iii_gk_sw),
    }[age][gk_or_sw]


def starting_team_faults(players: Sequence[Player], settings: Settings) -> list[TeamFault]:
    faults = [
        TeamFault(text, p.name, about)
        for p in players
        for about, text in _player_faults(p, settings)
    ]
    faults += map(TeamFault, _team_faults(players, settings))
    if not faults:
        choice = selection(Club("", 1, tuple(players)), {}, settings)
        if repair.balanced(repair.made_whole({}, choice), choice) is None:
            faults.append(TeamFault("No line-up of these players keeps the 3:1 rule."))
    return faults


def _player_faults(player: Player, settings: Settings) -> Iterator[tuple[str, str]]:
    if len(player.positions) > 1:
        yield "positions", f"{player.name} must start with one position."
    if player.age not in (Age.A, *starting_points(settings)):
        yield "age", f"{player.name} must be age I, II or III, or an apprentice."
    elif player.level > (most := highest_starting_level(player.age, player.is_gk_or_sw, settings)):
        yield "level", f"{player.name} can start at level {most} at most, at age {player.age}."
    elif player.level < 1 and player.age is not Age.A:
        yield "level", f"{player.name} needs a level: only an apprentice starts at 0."


def _team_faults(players: Sequence[Player], settings: Settings) -> Iterator[str]:
    if len(players) != settings.team_size:
        yield f"A starting team has {settings.team_size} players, not {len(players)}."
    for age, points in starting_points(settings).items():
        spent = sum(starting_cost(player, settings) for player in players if player.age is age)
        if spent != points:
            yield f"The players of age {age} cost {spent} points, and must cost {points}."
    for position, least in {GK: 1, **dict.fromkeys(OUTFIELD, settings.line_minimum)}.items():
        if sum(position in player.positions for player in players) < least:
            yield f"A starting team needs at least {least} {position}."
    if sum(player.age is Age.A for player in players) > settings.max_discoveries:
        yield f"A starting team has at most {settings.max_discoveries} apprentices."


def new_key(league: League, club: Club, successor: str = "") -> str:
    """A form key that its club has not had before, and that no other key gives away."""
    address = ("key", club.name, club.manager, club.key)
    if league.key_secret:
        secret = digest(league.key_secret, *address, successor).hex()
    else:
        secret = digest(league.seed, *address).hex()
    return f"K-{secret[:4]}-{secret[4:8]}-{secret[8:12]}-{secret[12:16]}".upper()


def complete(league: League) -> League:
    """Add whatever is absent of form keys, the tie-break draw, fixtures and a cup draw."""
    league = league.with_clubs(
        replace(c, key=new_key(league, c)) for c in league.clubs if not c.key
    )
    if not all(club.draw for club in league.clubs):
        clubs = sorted(league.clubs, key=lambda club: name_key(club.name))
        hat = Dice(league.seed, "tie-break", league.season).shuffled(clubs)
        league = league.with_clubs(replace(club, draw=number) for number, club in enumerate(hat, 1))
    if not league.fixtures and not league.carried_sessions:
        league = replace(league, fixtures=league_fixtures(league))
    fixtures = sorted((*league.fixtures, *cup.draw(league)), key=lambda fixture: fixture.session)
    return replace(league, fixtures=tuple(fixtures))
