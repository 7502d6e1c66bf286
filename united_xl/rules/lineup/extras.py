"""GPP, hardness and home points: their limits, and trimming what is over them (§3.7 to §3.9)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from united_xl.model.notation import GK, OUTFIELD, POSITIONS, SW, Position
from united_xl.model.orders import Boost
from united_xl.model.settings import Settings
from united_xl.model.team import Extra, Extras, Lines
from united_xl.rules.lineup.balance import KEEPER_LINE, Balance, four_lines
from united_xl.rules.lineup.faults import Excess, Limit

_ABSURD = 200  # twice the highest limit that can be set: not worth trimming point by point


@dataclass(frozen=True, slots=True)
class Allowance:
    """What a team may add in one match."""

    limits: dict[Extra, int]
    has_sweeper: bool
    settings: Settings


def as_given(boosts: Iterable[Boost]) -> Extras:
    extras = Extras()
    for boost in boosts:
        extras = extras.plus(boost.extra, boost.position, boost.points)
    return extras


def as_boosts(extras: Extras) -> tuple[Boost, ...]:
    """The orders that give these extras."""
    return tuple(
        Boost(extra, position, points)
        for extra in Extra
        for position, points in zip(POSITIONS, extras.of(extra), strict=True)
        if points
    )


def boosted(bare: Lines, extras: Extras, settings: Settings) -> Lines:
    """A point is a level for a line; a GK or SW needs two, and cannot take home points."""
    per_level = settings.extras_per_level
    columns = zip(POSITIONS, bare, extras.gpp, extras.hardness, extras.home, strict=True)
    return Lines(
        *(
            level + (gpp + hard + home if at in OUTFIELD else gpp // per_level + hard // per_level)
            for at, level, gpp, hard, home in columns
        )
    )


def excesses(bare: Lines, extras: Extras, allowance: Allowance) -> Iterator[Excess]:
    """Every limit that the extras break, each with the first step towards keeping it."""
    for position in (GK, SW):
        yield from _on_keeper_or_sweeper(bare, extras, position, allowance)
    for extra, limit in allowance.limits.items():
        if (used := sum(extras.of(extra))) > limit:
            holders = [at for at in POSITIONS if extras.of(extra).at(at)]
            strongest = _strongest(holders, bare, extras, allowance.settings)
            step = _step(strongest, allowance.settings)
            yield Excess(Limit.MATCH_TOTAL, extra, strongest, step, found=used, allowed=limit)


def _on_keeper_or_sweeper(
    bare: Lines, extras: Extras, position: Position, allowance: Allowance
) -> Iterator[Excess]:
    settings = allowance.settings
    per_level = settings.extras_per_level
    if home := extras.home.at(position):
        yield Excess(Limit.OUTFIELD_ONLY, Extra.HOME, position, home)
    given = {e: n for e in (Extra.GPP, Extra.HARDNESS) if (n := extras.of(e).at(position))}
    for extra, points in given.items():
        if position is SW and not allowance.has_sweeper:
            yield Excess(Limit.NEEDS_A_SWEEPER, extra, SW, points)
        elif odd := points % per_level:
            yield Excess(Limit.WHOLE_LEVELS, extra, position, odd, found=points, allowed=per_level)
    level = boosted(bare, extras, settings).at(position)
    if level > max(settings.max_level, bare.at(position)):
        extra = next(extra for extra, points in given.items() if points >= per_level)
        yield Excess(
            Limit.TOP_LEVEL, extra, position, per_level, found=level, allowed=settings.max_level
        )


def trimmed(bare: Lines, extras: Extras, allowance: Allowance) -> Extras:
    """The extras within every limit. Excess comes off the strongest line."""
    for extra in Extra:
        for position, points in zip(POSITIONS, extras.of(extra), strict=True):
            if points > _ABSURD:
                extras = extras.plus(extra, position, _ABSURD - points)
    while excess := next(excesses(bare, extras, allowance), None):
        extras = extras.plus(excess.extra, excess.position, -excess.points)
    return extras


def rebalanced(bare: Lines, extras: Extras, balance: Balance) -> Extras:
    """Bring a team that is legal bare back within 3:1 by taking points off its strong lines.

    Home points move to the weakest line first; then GPP are dropped, and then hardness.
    """
    settings = balance.settings
    while balance.excess(total := boosted(bare, extras, settings)):
        ceiling = balance.ceiling(total)
        strong = [at for at in POSITIONS if balance.tested(total).get(_line(at), 0) > ceiling]
        extra, holders = next(
            (extra, holders)
            for extra in (Extra.HOME, Extra.GPP, Extra.HARDNESS)
            if (holders := [at for at in strong if extras.of(extra).at(at)])
        )
        position = _strongest(holders, bare, extras, settings)
        extras = extras.plus(extra, position, -_step(position, settings))
        weakest = min(OUTFIELD, key=total.at)
        if extra is Extra.HOME and total.at(weakest) < ceiling:
            extras = extras.plus(extra, weakest, 1)
    return extras


def with_home_points(bare: Lines, extras: Extras, points: int, settings: Settings) -> Extras:
    """Place home points for a manager who did not: one by one on the weakest line."""
    # A line of 0 is in a team that must be capped, where lifting it would only lower the cap.
    lines = [line for line in OUTFIELD if bare.at(line)] or OUTFIELD
    for _ in range(points - sum(extras.home)):
        weakest = min(lines, key=boosted(bare, extras, settings).at)
        extras = extras.plus(Extra.HOME, weakest, 1)
    return extras


def _strongest(
    positions: list[Position], bare: Lines, extras: Extras, settings: Settings
) -> Position:
    """The one in the strongest line; the furthest forward among equals."""
    totals = four_lines(boosted(bare, extras, settings), settings)
    return max(reversed(positions), key=lambda position: totals[_line(position)])


def _line(position: Position) -> str:
    return position.value if position in OUTFIELD else KEEPER_LINE


def _step(position: Position, settings: Settings) -> int:
    return 1 if position in OUTFIELD else settings.extras_per_level
