"""How a computer manager picks his teams, and where he sends his scout."""

from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.model.dice import Dice
from united_xl.model.notation import GK, SW, Slot
from united_xl.model.orders import Currency, Named, Orders, Scout
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Lines, Strength
from united_xl.rules.lineup.extras import boosted, with_home_points
from united_xl.rules.lineup.selection import Selection
from united_xl.rules.lineup.verdict import Verdict
from united_xl.strategy.advice import before_match, budget, their_home_points
from united_xl.strategy.lineup.opponents import ordinary_teams
from united_xl.strategy.lineup.search import Plan, best_lineup
from united_xl.strategy.manager.notebook import Notebook, Sighting

_EXPECTED = 4  # of the ordinary teams, drawn anew for each match
_CAUTION = {"points_win": 3, "points_draw": 2, "points_loss": 0}
_GPP_AT_ONCE = (4, 6, 8)
_SCOUTING_PERCENT = 75
_FEES_IN_HAND = 4


def with_lineups(
    briefing: Briefing, orders: Orders, notebook: Notebook, temper: int, dice: Dice
) -> Orders:
    """`temper` is the most hardness that he uses. With no legal line-up, a match is left blank."""
    for slot in (match.slot for match in briefing.matches):
        match = before_match(briefing, orders, slot)
        if plan := _plan(match, notebook, temper, dice):
            orders = replace(orders, lineups=orders.lineups | {slot: plan.order})
    return replace(orders, kickers=_kicker(briefing, orders))


def _plan(match: Verdict, notebook: Notebook, temper: int, dice: Dice) -> Plan | None:
    """The best one with the apprentices who need matches, or with as many of them as can be."""
    opponents = _expected(match, notebook, dice)
    extras = budget(match, _gpp(match, notebook, dice), dice.roll(temper + 1) - 1)
    choice, learners = _cautious(_without_trial_keepers(match)), _learners(match)
    for count in range(len(learners), -1, -1):
        if plan := best_lineup(choice, opponents, extras, must_play=learners[:count]):
            return plan
    return None


def _cautious(choice: Selection) -> Selection:
    """He fears a defeat more than he wants a win. Without that, all would field all-out attacks."""
    balance = choice.balance
    return replace(
        choice, balance=replace(balance, settings=balance.settings.model_copy(update=_CAUTION))
    )


def _learners(match: Verdict) -> list[str]:
    """Those who are nearest to qualifying come first. The Super Cup counts for nobody (§6.2)."""
    if match.occasion.match.slot is Slot.SUPER_CUP:
        return []
    squad = match.occasion.club.players
    learners = (p for p in squad if p.is_unqualified and p.name in match.choice.pool)
    return [p.name for p in sorted(learners, key=lambda p: -sum(p.practice.values()))]


def _without_trial_keepers(match: Verdict) -> Selection:
    """A new GK/SW learns at SW if there is a real keeper: where he begins, he stays (§3.6)."""
    pool = match.choice.pool
    if not any(options.get(GK) for options in pool.values()):
        return match.choice
    sweepers = {name: {SW: 0} for name in _learners(match) if SW in pool[name]}
    return replace(match.choice, pool=pool | sweepers)


def _expected(match: Verdict, notebook: Notebook, dice: Dice) -> list[Strength]:
    """Some ordinary teams, which varies his line-ups; for half of them, what his scout saw."""
    home_points = their_home_points(match)
    teams = dice.shuffled(ordinary_teams(match.choice, home_points))[:_EXPECTED]
    if sighting := notebook.sightings.get(match.occasion.match.opponent):
        half = _EXPECTED // 2
        teams[:half] = [_as_seen(sighting, home_points, match.choice.settings)] * half
    return teams


def _as_seen(sighting: Sighting, home_points: int, settings: Settings) -> Strength:
    """A figure that is too high for a GK alone is taken for a GK and a slightly weaker SW."""
    gk = sighting.gk_and_sw
    if gk > settings.max_level and not sighting.offside:
        gk = min(settings.max_level, gk // 2 + 1)
    bare = Lines(gk, sighting.gk_and_sw - gk, *sighting.outfield)
    total = boosted(bare, with_home_points(bare, Extras(), home_points, settings), settings)
    return Strength(bare, total, offside=sighting.offside)


def _gpp(match: Verdict, notebook: Notebook, dice: Dice) -> int:
    """A few at a time, in matches that cannot be foreseen, so that they last the season."""
    briefing, gpp = match.occasion.briefing, match.occasion.club.gpp
    later = 2 * (notebook.last_session - briefing.session)
    matches = max(1, later + (2 if match.occasion.match.slot is Slot.FIRST else 1))
    at_once = max(dice.choose(_GPP_AT_ONCE), -(-gpp // matches))
    return at_once if dice.chance(100 * gpp / (at_once * matches)) else 0


def _kicker(briefing: Briefing, orders: Orders) -> tuple[Named, ...]:
    """The best scorer of those who play every match: penalties count for the topscorer (§7.5)."""
    teams = [{pick.player for pick in order.picks} for order in orders.lineups.values()]
    regulars = [p for p in briefing.club.players if teams and all(p.name in t for t in teams)]
    best = max(regulars, key=lambda player: (player.goals, player.level), default=None)
    return (Named(best.name),) if best else ()


def scout(briefing: Briefing, notebook: Notebook, dice: Dice) -> Scout | None:
    """To a match of a club that he meets next session, if he has cash to spare."""
    own = briefing.club
    if own.cash < _FEES_IN_HAND * briefing.settings.scout_kfl or not dice.chance(_SCOUTING_PERCENT):
        return None
    matches = [
        Scout(club, fixture.slot, Currency.KFL)
        for fixture in briefing.fixtures
        for club in fixture.clubs
        if club in notebook.next_opponents and fixture.slot.is_league
    ]
    return dice.choose(matches) if matches else None
