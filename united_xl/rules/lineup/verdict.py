"""Judging one line-up as it is given (§2.3, §3.3 to §3.9). Mending it is `repair`'s job."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from united_xl.model.briefing import Appointment, Briefing
from united_xl.model.club import Club
from united_xl.model.notation import GK, SW, Position, Slot
from united_xl.model.orders import LINEUP_KINDS, LineupOrder, Pick
from united_xl.model.team import Extra, Fielded, Strength
from united_xl.rules.lineup import extras, faults
from united_xl.rules.lineup.faults import Bar, Fault, Ineligible
from united_xl.rules.lineup.selection import Lineup, Roles, Selection, pick_fault, selection

TOPIC = {slot: kind.topic for slot, kind in LINEUP_KINDS.items()}


@dataclass(frozen=True, slots=True)
class Occasion:
    """A club just before one of its matches, with the session's earlier matches behind it."""

    briefing: Briefing
    match: Appointment
    club: Club
    roles: Roles = field(default_factory=dict)

    def allowance(self, lineup: Lineup) -> extras.Allowance:
        settings = self.briefing.settings
        gpp = 0 if self.match.slot is Slot.SUPER_CUP else min(settings.max_gpp, self.club.gpp)
        limits = {
            Extra.GPP: gpp,
            Extra.HARDNESS: settings.max_hardness,
            Extra.HOME: self.briefing.home_points(self.match.venue),
        }
        return extras.Allowance(limits, SW in lineup.values(), settings)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A line-up as given. Picks who cannot play count for nothing; all extras count."""

    players: tuple[Fielded, ...]
    strength: Strength
    faults: tuple[Fault, ...]  # errors, then warnings
    occasion: Occasion
    choice: Selection
    allowance: extras.Allowance

    @property
    def lineup(self) -> Lineup:
        return {player.name: player.position for player in self.players}

    @property
    def told(self) -> list[Fault]:
        """The faults that the manager hears of: one for each slip."""
        return [f for f in self.faults if not (isinstance(f, faults.Imbalance) and f.follows)]

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.told if faults.is_error(fault)]


def judge_lineup(order: LineupOrder, occasion: Occasion, unread: int = 0) -> Verdict:
    """Every fault at once. A match left blank is a warning, and has no players.

    With `unread` picks that could not be read, only the faults that they cannot account for.
    """
    choice = selection(occasion.club, occasion.roles, occasion.briefing.settings)
    lineup, found = standing_picks(order, occasion)
    given, allowance = extras.as_given(order.boosts), occasion.allowance(lineup)
    bare = choice.lines(lineup)
    offside = order.offside and SW not in lineup.values()
    strength = Strength(bare, extras.boosted(bare, given, choice.settings), given, offside)
    if order.picks:
        struck = Counter(pick.position for pick in order.picks) - Counter(lineup.values())
        found += _shape_faults(order, lineup, struck, choice, _is_keeper_astray(found), unread)
        is_whole = not found and not unread
        if order.offside and SW in lineup.values():
            found.append(faults.OffsideWithSweeper(place=order.offside_place))
        as_meant = replace(allowance, has_sweeper=True) if SW in struck or unread else allowance
        found += (excesses := list(_extras_faults(order, strength, as_meant, occasion)))
        for fault in _balance_faults(order, strength, choice):
            follows = not is_whole or (fault.with_extras and bool(excesses))
            found.append(replace(fault, follows=follows))
        found += _unplaced_home_points(order, strength, allowance)
    else:
        unused = (boost for boost in order.boosts if boost.extra is not Extra.HOME)
        found += (faults.PointsWithoutTeam(boost.extra, place=boost.place) for boost in unused)
        found.append(faults.BlankMatch(place=order.place))
    return Verdict(fielded(lineup, choice), strength, tuple(found), occasion, choice, allowance)


def fielded(lineup: Lineup, choice: Selection) -> tuple[Fielded, ...]:
    return tuple(Fielded(name, at, choice.pool[name][at]) for name, at in lineup.items())


def standing_picks(order: LineupOrder, occasion: Occasion) -> tuple[Lineup, list[Fault]]:
    """The picks who can play where they are put, and why the others are struck."""
    lineup: Lineup = {}
    struck: list[Fault] = []
    for pick in order.picks:
        player = occasion.club.player(pick.player)
        if player is None:
            struck.append(_absent(pick, occasion.briefing))
        elif player.name in lineup:
            struck.append(Ineligible(player.name, Bar.PICKED_TWICE, place=pick.place))
        elif fault := pick_fault(player, pick.position, occasion.roles):
            struck.append(replace(fault, place=pick.place))
        else:
            lineup[player.name] = pick.position
    return lineup, struck


def _absent(pick: Pick, briefing: Briefing) -> Ineligible:
    """A pick who is not at the club on the day: he never was, or he has left this session."""
    if not briefing.club.player(pick.player):
        bar = Bar.NOT_IN_SQUAD
    else:
        bar = Bar.RETIRED if briefing.is_close_season else Bar.SOLD
    return Ineligible(pick.player, bar, place=pick.place)


def _is_keeper_astray(struck: list[Fault]) -> bool:
    """Whether a GK was put in the field, which is why the goal may be empty."""
    return any(isinstance(f, Ineligible) and f.bar is Bar.ONLY_A_KEEPER for f in struck)


def _shape_faults(
    order: LineupOrder,
    lineup: Lineup,
    struck: Counter[Position],
    choice: Selection,
    keeper_astray: bool,
    unread: int,
) -> Iterator[Fault]:
    """The faults that would remain if each struck pick were replaced, or else dropped."""
    fewest, most = len(lineup), len(lineup) + struck.total() + unread
    places = list(lineup.values())
    for position in (GK, SW):
        if places.count(position) > 1:
            last = [pick for pick in order.picks if pick.position is position][-1]
            yield faults.TooMany(position, places.count(position), place=last.place)
            fewest -= places.count(position) - 1
    if choice.has_keeper and GK not in places and GK not in struck and not keeper_astray:
        if unread:
            unread -= 1
        else:
            yield faults.NoKeeper(place=order.place)
            most += 1
    vacancies = Counter(choice.vacancies(lineup)) - struck
    if vacancies.total() > choice.amateurs + unread:
        yield faults.ThinLines(tuple(vacancies), choice.settings.line_minimum, place=order.place)
        most += vacancies.total() - choice.amateurs - unread
    if not fewest <= choice.size <= most:
        yield faults.WrongSize(len(lineup), choice.size, place=order.place)


def _extras_faults(
    order: LineupOrder, strength: Strength, allowance: extras.Allowance, occasion: Occasion
) -> Iterator[Fault]:
    places = {(boost.extra, boost.position): boost.place for boost in order.boosts}
    for excess in extras.excesses(strength.bare, strength.extras, allowance):
        barred = excess.extra is Extra.GPP and occasion.match.slot is Slot.SUPER_CUP
        yield replace(excess, barred=barred, place=places[excess.extra, excess.position])


def _balance_faults(
    order: LineupOrder, strength: Strength, choice: Selection
) -> Iterator[faults.Imbalance]:
    if fault := choice.balance.fault(strength.bare):
        yield replace(fault, place=order.place)
    elif fault := choice.balance.fault(strength.total):
        yield replace(fault, with_extras=True, place=order.place)


def _unplaced_home_points(
    order: LineupOrder, strength: Strength, allowance: extras.Allowance
) -> Iterator[Fault]:
    due = allowance.limits[Extra.HOME]
    if (placed := sum(strength.extras.home)) < due:
        yield faults.UnplacedHomePoints(placed, due, place=order.place)
