"""From one match's orders to the team that plays."""

from united_xl.model.club import Club
from united_xl.model.names import name_key, unique_name
from united_xl.model.notation import DF, GK, POSITIONS, SW
from united_xl.model.orders import LineupOrder
from united_xl.model.team import Extra, Extras, Fielded, Lines, Strength, TeamSheet
from united_xl.rules.lineup import extras, repair
from united_xl.rules.lineup.faults import Imbalance
from united_xl.rules.lineup.selection import Lineup, Selection
from united_xl.rules.lineup.verdict import Occasion, Verdict, fielded, standing_picks


def team_sheet(
    order: LineupOrder, verdict: Verdict, previous: LineupOrder, occasion: Occasion
) -> TeamSheet:
    """The match is always played: a faulty line-up is repaired, a blank one is the previous."""
    choice, settings = verdict.choice, verdict.choice.settings
    intended, given, offside = _intention(order, verdict, previous, occasion)

    whole = repair.made_whole(intended, choice)
    if offside and SW not in intended.values():
        whole = _keeping_the_trap(whole, choice)
    has_empty_line = not choice.balance.ceiling(choice.lines(whole))  # which no cap can mend
    rearranges = settings.balance_repair == "rearrange" or has_empty_line
    lineup = (rearranges and repair.balanced(whole, choice)) or whole

    bare, allowance = choice.lines(lineup), occasion.allowance(lineup)
    added = extras.trimmed(bare, given, allowance)
    if not order.picks:
        added = extras.with_home_points(bare, added, allowance.limits[Extra.HOME], settings)
    broke = choice.excess(whole) or choice.balance.excess(extras.boosted(bare, added, settings))
    if (rearranges or not order.picks) and not choice.excess(lineup):
        added = extras.rebalanced(bare, added, choice.balance)

    strength = _within_the_cap(bare, added, offside and SW not in lineup.values(), choice)
    return TeamSheet(
        occasion.club.name,
        _players(lineup, choice, occasion.club),
        strength,
        ntb=bool(broke) and any(isinstance(fault, Imbalance) for fault in verdict.faults),
        capped=strength.total != extras.boosted(bare, added, settings),
    )


def _intention(
    order: LineupOrder, verdict: Verdict, previous: LineupOrder, occasion: Occasion
) -> tuple[Lineup, Extras, bool]:
    """The picks, extras and offside to start from. A blank match has no GPP or hardness."""
    given = verdict.strength.extras
    if order.picks:
        return verdict.lineup, given, order.offside
    inherited, _ = standing_picks(previous, occasion)
    lineup = inherited or repair.strongest_lineup(verdict.choice)
    return lineup, Extras(home=given.home), order.offside or previous.offside


def _within_the_cap(bare: Lines, added: Extras, offside: bool, choice: Selection) -> Strength:
    """3:1 holds before extras and after them (§3.3). Capping changes nothing in a legal team."""
    bare = choice.balance.capped(bare)
    total = choice.balance.capped(extras.boosted(bare, added, choice.settings))
    return Strength(bare, total, added, offside)


def _players(lineup: Lineup, choice: Selection, club: Club) -> tuple[Fielded, ...]:
    """Dice are rolled down the sheet, so its order must not depend on how the orders came."""
    players = fielded(lineup, choice) + _amateurs(lineup, choice, club)
    return tuple(sorted(players, key=lambda on: (POSITIONS.index(on.position), name_key(on.name))))


def _keeping_the_trap(lineup: Lineup, choice: Selection) -> Lineup:
    """A SW who is brought in plays in DF if he can, so that the order for offside stands."""
    return {
        name: DF if position is SW and DF in choice.pool[name] else position
        for name, position in lineup.items()
    }


def _amateurs(lineup: Lineup, choice: Selection, club: Club) -> tuple[Fielded, ...]:
    """Level-0 stand-ins for the places that must be filled and cannot be (§2.3, §6.2)."""
    amateurs: list[Fielded] = []
    empty_goal = [] if choice.has_keeper else [GK]
    for position in empty_goal + choice.vacancies(lineup):
        name = unique_name("Amateur", [*club.names, *(amateur.name for amateur in amateurs)])
        amateurs.append(Fielded(name, position, 0, amateur=True))
    return tuple(amateurs)
