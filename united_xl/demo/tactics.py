"""How one of the demo's stand-ins picks his teams.

He sketches each one: the apprentices who need matches, and where he wants his extras. A dry run
of the engine's own repair fills in the rest, so what he writes down is legal.
"""

from dataclasses import dataclass, replace

from united_xl.model.briefing import Appointment, Briefing
from united_xl.model.club import Club
from united_xl.model.dice import Dice
from united_xl.model.notation import DF, FW, GK, MF, OUTFIELD, SW, Age, Position
from united_xl.model.orders import Boost, LineupOrder, Named, Orders, Pick
from united_xl.model.team import Extra, TeamSheet
from united_xl.rules.judge import as_ordered
from united_xl.rules.lineup.extras import as_boosts
from united_xl.rules.lineup.matchday import field_teams
from united_xl.rules.log import Log


@dataclass(frozen=True, slots=True)
class Style:
    sweeper: bool
    favourite: Position  # the line that gets his extras
    hardness: int  # his usual most
    offside: bool
    retrains: bool  # teaches a young player the line where the squad is thinnest


def style(dice: Dice) -> Style:
    sweeper = dice.chance(55)
    favourite = dice.choose((FW, MF, DF), (6, 3, 1))
    offside = not sweeper and dice.chance(50)
    return Style(sweeper, favourite, dice.choose((0, 2, 3, 5)), offside, dice.chance(30))


def with_lineups(briefing: Briefing, orders: Orders, style: Style, dice: Dice) -> Orders:
    club = as_ordered(briefing, orders)
    sketches = {
        match.slot: _sketch(club, match, briefing, style, dice) for match in briefing.matches
    }
    sheets = field_teams(club, replace(orders, lineups=sketches), briefing, Log()).sheets
    lineups = {slot: _written_down(sheet) for slot, sheet in sheets.items()}
    regulars = [
        player
        for player in club.players
        if lineups and all(player.name in {p.player for p in x.picks} for x in lineups.values())
    ]
    kicker = max(regulars, key=lambda player: (player.goals, player.level), default=None)
    return replace(orders, lineups=lineups, kickers=(Named(kicker.name),) if kicker else ())


def _sketch(
    club: Club, match: Appointment, briefing: Briefing, style: Style, dice: Dice
) -> LineupOrder:
    playing = [player for player in club.players if player.age is not Age.SA]
    keeper = max((p for p in playing if GK in p.positions), key=lambda p: p.level, default=None)
    picks = [Pick(keeper.name, GK)] if keeper else []
    others = [player for player in playing if player is not keeper]
    picks += [
        Pick(p.name, p.positions[-1]) for p in others if p.is_unqualified and p.positions != (GK,)
    ]
    learners = [p for p in others if p.age is Age.I and p.positions in ((DF,), (MF,), (FW,))]
    thinnest = min(OUTFIELD, key=lambda at: sum(p.level for p in playing if at in p.positions))
    picks += [Pick(p.name, thinnest) for p in learners[:1] if style.retrains]
    sweepers = [p for p in others if SW in p.positions and p.level]
    picks += [Pick(p.name, DF) for p in sweepers if not style.sweeper]

    boosts = [Boost(Extra.HOME, style.favourite, briefing.home_points(match.venue))]
    if style.hardness and dice.chance(50):
        boosts.append(Boost(Extra.HARDNESS, dice.choose(OUTFIELD), dice.roll(style.hardness)))
    if dice.chance(25):
        line = dice.choose((GK, SW, DF, MF, FW), (1, 1, 1, 3, 3))
        boosts.append(Boost(Extra.GPP, line, 2 * dice.roll(4)))
    return LineupOrder(tuple(picks), tuple(b for b in boosts if b.points), style.offside)


def _written_down(sheet: TeamSheet) -> LineupOrder:
    picks = (Pick(player.name, player.position) for player in sheet.players if not player.amateur)
    return LineupOrder(tuple(picks), as_boosts(sheet.strength.extras), sheet.strength.offside)


def blunder(orders: Orders, dice: Dice) -> Orders:
    """The same orders with one illegal line-up."""
    if not orders.lineups:
        return orders
    slot = dice.choose(list(orders.lineups))
    lineup = orders.lineups[slot]
    all_out = tuple(replace(p, position=FW) if p.position is MF else p for p in lineup.picks)
    gentle = (boost for boost in lineup.boosts if boost.extra is not Extra.HARDNESS)
    slips = (
        replace(lineup, picks=lineup.picks[:-1]),
        replace(lineup, picks=all_out),
        replace(lineup, boosts=(*gentle, Boost(Extra.HARDNESS, FW, 12))),
    )
    return replace(orders, lineups=orders.lineups | {slot: dice.choose(slips)})
