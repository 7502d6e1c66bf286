"""Planning to add a bottom division, or to drop it (§7.3). `season/resizing.py` carries it out.

Whatever could stop the plan is a fault when it is entered, and whenever a later entry spoils it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from united_xl.model.decisions import Decisions, DivisionChange
from united_xl.model.dice import Dice
from united_xl.model.division_plan import DivisionPlan, NewClub, Resize
from united_xl.model.events import Announcement
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.model.made_up import club_names
from united_xl.model.movement import STANDARD, movement_table
from united_xl.model.names import name_key, same_name
from united_xl.rules.log import Illegal, Log
from united_xl.rules.season.resizing import RULE, drawn_teams

_Fault = tuple[Place, str]


def plan_divisions(league: League, decisions: Decisions, log: Log) -> League:
    """After all other entries, so that it meets the names and settings that they leave."""
    if entry := decisions.divisions:
        plan = entry.plan and _with_every_name(entry.plan, league)
        if news := _news(league.division_plan, plan, league):
            log.events.append(Announcement(news, RULE))
        league = replace(league, division_plan=plan)
        log.findings += plan_faults(league, entry)
        log.findings += _doubts(league, entry)
    elif spoilers := (*decisions.renames, *decisions.settings):
        log.findings += plan_faults(league, DivisionChange(None, place=spoilers[0].place))
    return league


def _with_every_name(plan: DivisionPlan, league: League) -> DivisionPlan:
    """The dice name each club that the GM has not, unlike any club of now or of the past."""
    if plan.change is not Resize.ADD:
        return plan
    clubs = (*plan.clubs, *[NewClub("")] * (league.division_size - len(plan.clubs)))
    known = (*(c.name for c in league.clubs), *(c.name for c in clubs), *league.history.clubs)
    taken = set(map(name_key, known))
    drawn = club_names(len(taken) + len(clubs), Dice(league.seed, "new clubs", league.season))
    free = (name for name in drawn if name_key(name) not in taken)
    return replace(plan, clubs=tuple(replace(c, name=c.name or next(free)) for c in clubs))


def _news(old: DivisionPlan | None, new: DivisionPlan | None, league: League) -> str:
    if (old and old.change) == (new and new.change):
        return ""
    bottom, season = league.divisions, league.season + 1
    if new is None:
        return f"The divisions stay as they are in season {season}, after all."
    instead = "A change of plan. " if old else ""
    if new.change is Resize.ADD:
        return instead + (
            f"Season {season} will have a Division {bottom + 1}, of new clubs. "
            "Nobody is relegated to it this season."
        )
    return instead + (
        f"Season {season} will have no Division {bottom}. Promotion and relegation hold as ever, "
        "and the clubs that would play in it leave the league. Their managers are first in line "
        "for another club."
    )


def plan_faults(league: League, typed: DivisionChange) -> list[Finding]:
    """Why the league's plan could not be carried out. `typed` gives the cells to name."""
    faults = _faults(league.division_plan, league, typed) if league.division_plan else ()
    return [Finding(message, place=place, rule=RULE) for place, message in faults]


def _faults(plan: DivisionPlan, league: League, typed: DivisionChange) -> Iterator[_Fault]:
    if plan.change is Resize.ADD:
        yield from _faults_of_new_clubs(plan, league, typed)
    elif league.divisions == 1:
        yield typed.place, "The only division cannot be dropped."
        return
    divisions = league.divisions + (1 if plan.change is Resize.ADD else -1)
    try:
        movement_table(plan.movement or league.settings.movement, divisions, league.division_size)
    except ValueError as error:
        yield (
            typed.movement_cell or typed.place,
            f"Next season's movement {error}. Give one that fits under Movement on Divisions, "
            f"such as {STANDARD}.",
        )


def _faults_of_new_clubs(
    plan: DivisionPlan, league: League, typed: DivisionChange
) -> Iterator[_Fault]:
    if len(plan.clubs) != league.division_size:
        yield typed.place, f"A division has {league.division_size} clubs, not {len(plan.clubs)}."
    seen = set()
    for club in plan.clubs:
        if league.club(club.name) or name_key(club.name) in seen:
            cell = typed.club_cells.get(club.name, typed.place)
            yield cell, f"The name {club.name} is taken, so a new club cannot have it."
        seen.add(name_key(club.name))
    try:
        drawn_teams(league)
    except Illegal as fault:
        yield typed.place, str(fault)


def _doubts(league: League, entry: DivisionChange) -> Iterator[Finding]:
    """What is allowed, but may not be meant."""
    plan = league.division_plan
    if plan is None or plan.change is not Resize.ADD:
        return

    def doubt(cell: Place | None, message: str, action: str) -> Finding:
        return Finding(message, action, cell or entry.place, RULE, Severity.WARNING)

    former = {name_key(name) for name in league.history.clubs if not league.club(name)}
    for club in (club for club in plan.clubs if name_key(club.name) in former):
        action = "The new club carries on its honours and its line in the all-time table."
        yield doubt(
            entry.club_cells.get(club.name), f"A former club was called {club.name}.", action
        )
    for new, old in product(plan.clubs, league.clubs):
        if new.manager and same_name(new.manager, old.manager) and old.name not in league.leaving:
            message = f"{old.manager} manages {old.name} already."
            yield doubt(entry.club_cells.get(new.name), message, f"He gets {new.name} as well.")
    if not plan.movement and league.settings.movement.strip().lower() not in (STANDARD, "none"):
        yield doubt(
            entry.movement_cell,
            f"The setting movement has no moves for Division {league.divisions + 1}.",
            "Nobody will go up from it or down to it, unless you give a table under Movement.",
        )
