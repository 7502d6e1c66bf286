"""Who can be picked for a match, and what a complete team of them looks like (§2.3)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from united_xl.model.club import Club, Player
from united_xl.model.names import name_key
from united_xl.model.notation import GK, OUTFIELD, POSITIONS, SW, Age, Position
from united_xl.model.settings import Settings
from united_xl.model.team import Lines
from united_xl.rules.lineup.balance import Balance
from united_xl.rules.lineup.faults import Bar, Ineligible
from united_xl.rules.lineup.positions import level_at, position_fault

Lineup = dict[str, Position]
Options = dict[Position, int]
"""Where a player may play, and his level there."""
Roles = Mapping[str, bool]
"""For each GK/SW who has played this session: was it in goal?"""

_SETS_OF_LINES = [lines for n in range(len(OUTFIELD) + 1) for lines in combinations(OUTFIELD, n)]


def pick_fault(player: Player, position: Position, roles: Roles) -> Ineligible | None:
    """Why he cannot play there in this match, or None if he can."""
    if player.age is Age.SA:
        return Ineligible(player.name, Bar.SUPER_APPRENTICE)
    if player.ban:
        return Ineligible(player.name, Bar.BANNED, ban=player.ban)
    if player.injured:
        return Ineligible(player.name, Bar.INJURED)
    in_goal = position is GK
    if SW in player.positions and roles.get(player.name, in_goal) != in_goal:
        return Ineligible(player.name, Bar.BEGAN_IN_THE_FIELD if in_goal else Bar.BEGAN_IN_GOAL)
    return position_fault(player, position)


@dataclass(frozen=True, slots=True)
class Selection:
    """The choice that a club has for one match."""

    pool: dict[str, Options]  # the eligible players
    size: int  # how many of them must play
    amateurs: int  # outfield places that no choice of them can fill
    has_keeper: bool
    balance: Balance

    @property
    def settings(self) -> Settings:
        return self.balance.settings

    def lines(self, lineup: Lineup) -> Lines:
        totals = dict.fromkeys(POSITIONS, 0)
        for name, position in lineup.items():
            totals[position] += self.pool[name][position]
        return Lines(*totals.values())

    def vacancies(self, lineup: Lineup) -> list[Position]:
        """The places that the line minimums demand and the line-up leaves open."""
        places, minimum = list(lineup.values()), self.settings.line_minimum
        return [line for line in OUTFIELD for _ in range(minimum - places.count(line))]

    def flaws(self, lineup: Lineup) -> tuple[int, int, int, int]:
        """Surplus GKs and SWs, a missing GK, open places, players over or under. All 0 is whole."""
        places = list(lineup.values())
        keepers, sweepers = places.count(GK), places.count(SW)
        return (
            max(0, keepers - 1) + max(0, sweepers - 1),
            self.has_keeper and not keepers,
            len(self.vacancies(lineup)) - self.amateurs,
            abs(len(lineup) - self.size),
        )

    def is_whole(self, lineup: Lineup) -> bool:
        return not any(self.flaws(lineup))

    def excess(self, lineup: Lineup) -> int:
        return self.balance.excess(self.lines(lineup))


def selection(club: Club, roles: Roles, settings: Settings) -> Selection:
    players = sorted(club.players, key=lambda player: name_key(player.name))  # ties go by name
    pool = {p.name: options for p in players if (options := _options(p, roles, settings))}
    keepers = [name for name in pool if GK in pool[name]]
    amateurs, outfielders = min(
        (_fullest_team(pool, keeper, settings) for keeper in keepers or [""]),
        key=lambda team: (team[0], -team[1]),
    )
    # Three times 0 would forbid every team, so a club with no real keeper is not tested on him.
    tests_keeper = settings.balance_lines == "all" and any(pool[name][GK] for name in keepers)
    size = bool(keepers) + outfielders
    return Selection(pool, size, amateurs, bool(keepers), Balance(settings, tests_keeper))


def _options(player: Player, roles: Roles, settings: Settings) -> Options:
    open_to_him = (at for at in POSITIONS if not pick_fault(player, at, roles))
    return {at: level_at(player, at, settings) for at in open_to_him}


def _fullest_team(pool: dict[str, Options], keeper: str, settings: Settings) -> tuple[int, int]:
    """With that keeper: the amateurs needed, and the most outfield players that can be fielded."""
    others = [options.keys() - {GK} for name, options in pool.items() if name != keeper]
    lined = [places for places in others if places - {SW}]
    # The places left open are those of the set of lines that is shortest of players (Hall).
    amateurs = max(
        settings.line_minimum * len(lines) - sum(not own.isdisjoint(lines) for own in lined)
        for lines in _SETS_OF_LINES
    )
    able = len(lined) + (1 if {SW} in others else 0)
    return amateurs, min(able, settings.team_size - 1 - amateurs)
