"""Judging one line-up as it is given (§2.3, §3.3 to §3.9). Mending it is `repair`'s job."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from united_xl.model.briefing import Appointment, Briefing
from united_xl.model.club import Club
from united_xl.model.findings import Finding, Place, Severity, Topic
from united_xl.model.notation import GK, SW, Slot
from united_xl.model.orders import LineupOrder, Pick
from united_xl.model.team import Extra, Fielded, Strength
from united_xl.model.words import counted, listed
from united_xl.rules.lineup import extras
from united_xl.rules.lineup.selection import Lineup, Roles, Selection, check_pick, selection
from united_xl.rules.log import Illegal
from united_xl.rules.squad import own_player

TOPIC = {
    Slot.FIRST: Topic.MATCH_1,
    Slot.SECOND: Topic.MATCH_2,
    Slot.CUP: Topic.CUP,
    Slot.SUPER_CUP: Topic.SUPER_CUP,
}

Fault = tuple[str, str, Place]
"""A rule, a message and a place."""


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
    faults: tuple[Finding, ...]  # errors, then warnings; without an action as yet
    choice: Selection
    allowance: extras.Allowance

    @property
    def lineup(self) -> Lineup:
        return {player.name: player.position for player in self.players}

    @property
    def errors(self) -> list[Finding]:
        return [fault for fault in self.faults if fault.is_error]


def judge_lineup(order: LineupOrder, occasion: Occasion) -> Verdict:
    """Every fault at once. A match left blank is a warning, and has no players."""
    choice = selection(occasion.club, occasion.roles, occasion.briefing.settings)
    lineup, errors = standing_picks(order, occasion)
    given, allowance = extras.as_given(order.boosts), occasion.allowance(lineup)
    bare = choice.lines(lineup)
    offside = order.offside and SW not in lineup.values()
    strength = Strength(bare, extras.boosted(bare, given, choice.settings), given, offside)
    if order.picks:
        errors += _shape_faults(order, lineup, choice)
        errors += _extras_faults(order, strength, allowance, occasion)
        errors += _balance_faults(order, strength, choice)
        warnings = list(_unplaced_home_points(order, strength, allowance))
    else:
        errors += [
            ("7.2", f"A match left blank takes no {boost.extra}.", boost.place)
            for boost in order.boosts
            if boost.extra is not Extra.HOME
        ]
        warnings = [("7.2", "No line-up is given.", order.place)]
    club, topic = occasion.club.name, TOPIC[occasion.match.slot]
    faults = (
        Finding(message, "", place, rule, severity, club, topic)
        for severity, found in ((Severity.ERROR, errors), (Severity.WARNING, warnings))
        for rule, message, place in found
    )
    return Verdict(fielded(lineup, choice), strength, tuple(faults), choice, allowance)


def fielded(lineup: Lineup, choice: Selection) -> tuple[Fielded, ...]:
    return tuple(Fielded(name, at, choice.pool[name][at]) for name, at in lineup.items())


def standing_picks(order: LineupOrder, occasion: Occasion) -> tuple[Lineup, list[Fault]]:
    """The picks who can play where they are put, and why the others are struck."""
    lineup: Lineup = {}
    faults: list[Fault] = []
    for pick in order.picks:
        try:
            lineup[_eligible(pick, lineup, occasion)] = pick.position
        except Illegal as fault:
            faults.append((str(fault.rule), str(fault), pick.place))
    return lineup, faults


def _eligible(pick: Pick, lineup: Lineup, occasion: Occasion) -> str:
    if not occasion.club.player(pick.player) and occasion.briefing.club.player(pick.player):
        if occasion.briefing.is_close_season:
            raise Illegal("4.2", f"{pick.player} retires before the Super Cup.")
        raise Illegal("5.4.1", f"{pick.player} is sold to the NL before the matches.")
    player = own_player(occasion.club, pick.player, "2.3")
    if player.name in lineup:
        raise Illegal("2.3", f"{player.name} is in the line-up twice.")
    check_pick(player, pick.position, occasion.roles)
    return player.name


def _shape_faults(order: LineupOrder, lineup: Lineup, choice: Selection) -> Iterator[Fault]:
    places = list(lineup.values())
    for position in (GK, SW):
        if places.count(position) > 1:
            last = [pick for pick in order.picks if pick.position is position][-1]
            yield "2.3", f"The line-up has {places.count(position)} {position}s.", last.place
    if choice.has_keeper and GK not in places:
        yield "2.3", "The line-up has no GK.", order.place
    if len(vacancies := choice.vacancies(lineup)) > choice.amateurs:
        lines = listed(dict.fromkeys(vacancies))
        minimum = counted(choice.settings.line_minimum, "player")
        yield "2.3", f"The line-up has fewer than {minimum} in {lines}.", order.place
    if len(lineup) != choice.size:
        has = counted(len(lineup), "eligible player")
        yield "2.3", f"The line-up has {has} and must have {choice.size}.", order.place
    if order.offside and SW in places:
        yield "3.5", "A team with a SW cannot play offside.", order.offside_place


def _extras_faults(
    order: LineupOrder, strength: Strength, allowance: extras.Allowance, occasion: Occasion
) -> Iterator[Fault]:
    places = {(boost.extra, boost.position): boost.place for boost in order.boosts}
    for excess in extras.excesses(strength.bare, strength.extras, allowance):
        barred = excess.extra is Extra.GPP and occasion.match.slot is Slot.SUPER_CUP
        rule = "6.2" if barred else extras.RULE[excess.extra]
        yield rule, excess.message, places[excess.extra, excess.position]


def _balance_faults(order: LineupOrder, strength: Strength, choice: Selection) -> Iterator[Fault]:
    if fault := choice.balance.fault(strength.bare):
        yield "3.3", f"{fault}.", order.place
    elif fault := choice.balance.fault(strength.total):
        yield "3.3", f"With extras, {fault}.", order.place


def _unplaced_home_points(
    order: LineupOrder, strength: Strength, allowance: extras.Allowance
) -> Iterator[Fault]:
    due = allowance.limits[Extra.HOME]
    if (placed := sum(strength.extras.home)) < due:
        yield "3.9", f"Only {placed} of the {due} home points are placed.", order.place
