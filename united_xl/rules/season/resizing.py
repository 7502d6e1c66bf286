"""Carrying out the GM's plan for the bottom division, as the last step of the close season (§7.3).

Promotion and relegation come first, just as the tables have promised. So a new division starts
with new clubs alone, and a dropped one takes with it the clubs that would have played in it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from united_xl.model.club import Club, Player
from united_xl.model.decisions import ManagerChange
from united_xl.model.dice import Dice
from united_xl.model.division_plan import DivisionPlan, NewClub, Resize
from united_xl.model.events import Announcement, Disbanded, Founded, HandedOver
from united_xl.model.league import Applicant, League
from united_xl.model.names import name_key, same_name
from united_xl.model.words import listed
from united_xl.rules.founding import drawn_team, new_key, with_starting_team
from united_xl.rules.gm.managers import NOBODY, change_manager, succeed
from united_xl.rules.log import Log
from united_xl.rules.squad import leave_league

RULE = "7.3"

_GONE = "The club leaves the league"

Promises = Mapping[str, Applicant]  # who is to get each club whose manager leaves


def resize(league: League, dropped: Sequence[str], promised: Promises, log: Log) -> League:
    """`dropped` are the clubs of a dropped division, the best placed first."""
    if (plan := league.division_plan) is None:
        return league
    settings = league.settings.changed({"movement": plan.movement or league.settings.movement})
    league = replace(league, division_plan=None, settings=settings)
    if plan.change is Resize.ADD:
        return _add(league, plan, promised, log)
    return _drop(league, dropped, promised, log)


def drawn_teams(league: League) -> list[tuple[Player, ...]]:
    """A starting team for each club of a new division. Raises Illegal if the dice find none."""
    return [
        drawn_team(Dice(league.seed, "starting team", league.season, place), league.settings)
        for place in range(league.division_size)
    ]


def _add(league: League, plan: DivisionPlan, promised: Promises, log: Log) -> League:
    division, clubs = league.divisions + 1, []
    managers, waiting = _managers(plan.clubs, league, list(promised.values()))
    for new, who, team in zip(plan.clubs, managers, drawn_teams(league), strict=True):
        log.events.append(Founded(new.name, division))
        club = Club(new.name, division, (), who.name, who.email)
        club = with_starting_team(club, team, league.settings, log)
        # The season is part of what the key is made from: a former club may have had this name.
        key = new_key(league, replace(club, key=f"founded in {league.season}"))
        computer = plan.computer and not who.name
        clubs.append(replace(club, key=key, computer=computer, own_team=bool(who.name)))
        if who.name:
            log.events.append(HandedOver(club.name, "", "", after_session=True))
    named = listed(f"{c.name} ({c.manager})" if c.manager else c.name for c in clubs)
    log.events.append(Announcement(f"Division {division} is new, with {named}.", RULE))
    return replace(league, clubs=(*league.clubs, *clubs), waiting_list=waiting)


def _managers(
    clubs: Sequence[NewClub], league: League, promised: Sequence[Applicant]
) -> tuple[list[Applicant], tuple[Applicant, ...]]:
    """Each club's manager, and who is still waiting. One whom the GM names waits no longer.

    Those who are promised another club, or wait for one, are passed over.
    """
    waiting, named = list(league.waiting_list), {}
    for club in (club for club in clubs if club.manager):
        known = next((one for one in waiting if same_name(one.name, club.manager)), NOBODY)
        waiting = [one for one in waiting if one is not known]
        named[club.name] = Applicant(club.manager, club.email or known.email)
    free = (one for one in waiting if one not in promised and not league.club(one.waits_for))
    managers = [named.get(club.name) or next(free, NOBODY) for club in clubs]
    return managers, tuple(one for one in waiting if one not in managers)


def _drop(league: League, dropped: Sequence[str], promised: Promises, log: Log) -> League:
    """A club whose manager leaves now, with nobody promised to it, is as vacant as any."""
    by_name = {club.name: club for club in league.clubs}
    gone = [by_name[name] for name in dropped]
    text = f"Division {league.divisions} is dropped. {listed(dropped)} leave the league."
    log.events.append(Announcement(text, RULE))
    league = _without(league, set(dropped))
    vacant = sorted(
        (club for club in league.clubs if not club.managed_by or promised.get(club.name) == NOBODY),
        key=lambda club: (club.division, name_key(club.name)),
    )
    waiting = []
    for club in gone:
        _wind_up(club, log)
        plays_on = bool(club.manager) and club.name not in league.leaving
        instead = vacant.pop(0).name if plays_on and vacant else ""
        log.events.append(Disbanded(club.name, instead, waits=plays_on and not instead))
        if club.manager:
            change = HandedOver(club.name, club.manager, club.email, farewell=True)
            log.events.append(replace(change, after_session=True))
        if instead in promised:
            successor = Applicant(club.manager, club.email)
            league = succeed(league, by_name[instead], successor, log)
        elif instead:
            takeover = ManagerChange(instead, club.manager, club.email, takeover=True)
            league = change_manager(league, takeover, log)
        elif plays_on:
            waiting.append(Applicant(club.manager, club.email))
    others = (one for one in league.waiting_list if one not in waiting)
    return replace(league, waiting_list=(*waiting, *others))


def _without(league: League, gone: set[str]) -> League:
    return replace(
        league,
        clubs=tuple(club for club in league.clubs if club.name not in gone),
        waiting_list=tuple(
            replace(one, waits_for="") if one.waits_for in gone else one
            for one in league.waiting_list
        ),
        excused_later=tuple(one for one in league.excused_later if one.club not in gone),
    )


def _wind_up(club: Club, log: Log) -> None:
    """Close its accounts. Its scorers keep their places in the all-time list."""
    for player in club.players:
        leave_league(club, player, _GONE, RULE, log)
    log.kfl(club, -club.cash, _GONE, RULE)
    log.vp(club, -club.vp, _GONE, RULE)
    log.support_vp(club, -club.support_vp, _GONE)
    log.gpp(club, -club.gpp, _GONE)
