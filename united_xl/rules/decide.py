"""Taking in the GM's decisions: all of them, or, if one is faulty, none."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from united_xl.model.decisions import Acceptance, Decisions
from united_xl.model.events import Outcome
from united_xl.model.findings import Finding, Refusal
from united_xl.model.league import Answer, League
from united_xl.model.orders import Typed
from united_xl.model.words import counted
from united_xl.rules.gm import (
    administration,
    balances,
    divisions,
    editing,
    exceptions,
    excuses,
    managers,
    moves,
    renaming,
    rule_changes,
    scores,
    starting_teams,
)
from united_xl.rules.log import Illegal, Log

E = TypeVar("E", bound=Typed)
T = TypeVar("T")


def decide(league: League, decisions: Decisions) -> Outcome:
    """Raises Refusal, with a finding for every faulty entry."""
    log = Log()

    def take(entries: Iterable[E], power: Callable[[League, E, Log], League]) -> None:
        nonlocal league
        for entry in entries:
            try:
                league = power(league, entry, log)
            except Illegal as fault:
                log.findings.append(Finding(str(fault), place=entry.place, rule=fault.rule))

    league = rule_changes.change_settings(league, decisions.settings, log)
    league = _with_notices(league, decisions)
    take([decisions.market] if decisions.market else [], administration.set_market)
    take(decisions.vetoes, administration.veto)
    take(decisions.acceptances, _answer)
    take(decisions.press_edits, editing.edit_piece)
    take(decisions.comments, editing.comment_on)
    take(decisions.managers, managers.change_manager)
    take(decisions.sackings, managers.sack)
    take(decisions.leavings, managers.give_notice)
    take(decisions.own_teams, starting_teams.own_team)
    take(decisions.support, administration.support)
    take(decisions.additions, exceptions.add_player)
    of_moved = [c for c in decisions.player_changes if moves.is_moved(c, decisions.moves)]
    take((c for c in decisions.player_changes if c not in of_moved), exceptions.change_player)
    take(decisions.removals, exceptions.remove_player)
    league, whereabouts = moves.move_players(league, decisions.moves, log)
    take(map(whereabouts.follow, of_moved), exceptions.change_player)
    take(decisions.club_changes, exceptions.change_club)
    take(balances.in_order(decisions.adjustments), balances.adjust)
    take(decisions.excuses, excuses.excuse)
    take(decisions.hand_scores, scores.set_score)
    take(map(whereabouts.follow, decisions.renames), renaming.rename)
    league = divisions.plan_divisions(league, decisions, log)
    if errors := [finding for finding in log.findings if finding.is_error]:
        faults = counted(len(errors), "faulty entry", "faulty entries")
        errors = [starting_teams.explained(error, decisions) for error in errors]
        raise Refusal(f"The master has {faults}. Nothing has changed.", errors)
    return log.outcome(league, league.season)


def _with_notices(league: League, decisions: Decisions) -> League:
    """What needs no checking: deadlines, the GM's own words and the waiting list."""
    return replace(
        league,
        deadline=_either(decisions.deadline, league.deadline),
        next_deadline=_either(decisions.next_deadline, league.next_deadline),
        editorial=_either(decisions.editorial, league.editorial),
        last_editorial=_either(decisions.last_editorial, league.last_editorial),
        waiting_list=_either(decisions.waiting_list, league.waiting_list),
    )


def _answer(league: League, entry: Acceptance, log: Log) -> League:
    """The GM's Yes or No to a set of orders, in place of his earlier one."""
    others = tuple(answer for answer in league.answers if answer.code.mark != entry.code.mark)
    given = () if entry.accepted is None else (Answer(entry.code, entry.accepted),)
    return replace(league, answers=(*given, *others))


def _either(new: T | None, old: T) -> T:
    return old if new is None else new
