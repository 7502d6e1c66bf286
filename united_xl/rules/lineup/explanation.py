"""A line-up's faults as findings: what is wrong, and what plays instead."""

from united_xl.model.club import Club
from united_xl.model.findings import Finding, Severity
from united_xl.model.notation import POSITIONS
from united_xl.model.orders import LineupOrder
from united_xl.model.team import Extra, TeamSheet
from united_xl.model.words import counted, listed
from united_xl.rules.lineup import faults
from united_xl.rules.lineup.faults import Bar, Fault, Limit
from united_xl.rules.lineup.selection import Lineup
from united_xl.rules.lineup.verdict import TOPIC, Verdict
from united_xl.rules.squad import not_in_squad

_BARS = {
    Bar.PICKED_TWICE: "is in the line-up twice",
    Bar.SOLD: "is sold to the NL before the matches",
    Bar.RETIRED: "retires before the Super Cup",
    Bar.SUPER_APPRENTICE: "is a Super Apprentice and cannot play this season",
    Bar.BANNED: "is banned for {ban}",
    Bar.INJURED: "is injured and misses this match",
    Bar.NOT_A_KEEPER: "is not a GK and cannot play in goal",
    Bar.ONLY_A_KEEPER: "is a GK and cannot play out of position",
    Bar.BEGAN_IN_GOAL: "began this session in goal and must stay there",
    Bar.BEGAN_IN_THE_FIELD: "began this session in the field and must stay there",
    Bar.APPRENTICE_OUT_OF_POSITION: "is a level-0 apprentice and cannot play out of position",
    Bar.APPRENTICE_BEGAN_ELSEWHERE: "must play all his apprentice matches at {began_at}",
}
_LIMITS = {
    Limit.MATCH_TOTAL: "The total of {extra} is {found}, and this match allows {at_most}.",
    Limit.OUTFIELD_ONLY: "Home points go to DF, MF or FW, not to the {position}.",
    Limit.NEEDS_A_SWEEPER: "There is no SW to take the {extra}.",
    Limit.WHOLE_LEVELS: "The {position} takes {extra} in steps of {allowed}, not {found}.",
    Limit.TOP_LEVEL: "Extras would lift the {position} to {found}, above {allowed}.",
}


def explained(order: LineupOrder, verdict: Verdict, sheet: TeamSheet) -> list[Finding]:
    """The verdict's faults, each with what happens instead."""
    if not order.picks:
        instead = "The previous line-up plays (else the strongest), without GPP or hardness."
        return [as_finding(fault, verdict, instead) for fault in verdict.faults]
    repair = repair_in_words(order, verdict, sheet) if verdict.errors else ""
    return [
        as_finding(fault, verdict, repair if faults.is_error(fault) else "The rest are lost.")
        for fault in verdict.told
    ]


def as_finding(fault: Fault, verdict: Verdict, action: str) -> Finding:
    club, topic = verdict.occasion.club, TOPIC[verdict.occasion.match.slot]
    severity = Severity.ERROR if faults.is_error(fault) else Severity.WARNING
    return Finding(
        _message(fault, club), action, fault.place, fault.rule, severity, club.name, topic
    )


def _message(fault: Fault, club: Club) -> str:
    match fault:
        case faults.Ineligible():
            return _ineligible(fault, club)
        case faults.Excess():
            return _excess(fault)
        case faults.Imbalance():
            return _imbalance(fault)
        case faults.PointsWithoutTeam(extra):
            return f"A match left blank takes no {extra}."
        case faults.UnplacedHomePoints(placed, due):
            return f"Only {placed} of the {due} home points are placed."
        case faults.BlankMatch():
            return "No line-up is given."
    return _shape(fault)


def _ineligible(fault: faults.Ineligible, club: Club) -> str:
    if fault.bar is Bar.NOT_IN_SQUAD:
        return not_in_squad(fault.player, club)
    ban = counted(fault.ban, "more match", "more matches")
    return f"{fault.player} {_BARS[fault.bar].format(ban=ban, began_at=fault.began_at)}."


def _shape(fault: faults.ShapeFault) -> str:
    match fault:
        case faults.TooMany(position, count):
            return f"The line-up has {count} {position}s."
        case faults.NoKeeper():
            return "The line-up has no GK."
        case faults.ThinLines(lines, minimum):
            return f"The line-up has fewer than {counted(minimum, 'player')} in {listed(lines)}."
        case faults.WrongSize(count, size):
            return f"The line-up has {counted(count, 'eligible player')} and must have {size}."
        case faults.OffsideWithSweeper():
            return "A team with a SW cannot play offside."


def _excess(fault: faults.Excess) -> str:
    return _LIMITS[fault.limit].format(
        extra=fault.extra,
        position=fault.position,
        found=fault.found,
        allowed=fault.allowed,
        at_most=f"at most {fault.allowed}" if fault.allowed else "none",
    )


def _imbalance(fault: faults.Imbalance) -> str:
    times = "three" if fault.ratio == 3 else fault.ratio
    gap = f"{fault.high} ({fault.most}) is more than {times} times {fault.low} ({fault.least})."
    return f"With extras, {gap}" if fault.with_extras else gap


def repair_in_words(order: LineupOrder, verdict: Verdict, sheet: TeamSheet) -> str:
    changes = _player_changes(order, sheet, verdict.occasion.club)
    changes += _other_changes(order, verdict, sheet)
    if changes:
        return f"Instead, {listed(changes)}."
    return "No legal line-up exists, so this one plays." if sheet.ntb else "The rest stands."


def _player_changes(order: LineupOrder, sheet: TeamSheet, club: Club) -> list[str]:
    picked: Lineup = {}
    for pick in order.picks:
        player = club.player(pick.player)
        picked.setdefault(player.name if player else pick.player, pick.position)
    playing = {player.name for player in sheet.players}
    changes = [f"{name} is left out" for name in picked if name not in playing]
    for on in sheet.players:
        if on.amateur:
            changes.append(f"an amateur plays at {on.position}")
        elif on.name not in picked:
            changes.append(f"{on.name} comes in at {on.position}")
        elif picked[on.name] is not on.position:
            changes.append(f"{on.name} moves to {on.position}")
    return changes


def _other_changes(order: LineupOrder, verdict: Verdict, sheet: TeamSheet) -> list[str]:
    changes = ["the offside trap is off"] if order.offside and not sheet.strength.offside else []
    for extra in Extra:
        before, after = verdict.strength.extras.of(extra), sheet.strength.extras.of(extra)
        changes += [
            f"{position} gets {_amount(now, extra)}"
            for position, was, now in zip(POSITIONS, before, after, strict=True)
            if now != was
        ]
    if sheet.capped:
        totals = "-".join(map(str, sheet.strength.total))
        changes.append(f"the strong lines are capped, leaving GK-SW-DF-MF-FW at {totals}")
    return changes


def _amount(points: int, extra: Extra) -> str:
    if not points:
        return f"no {extra}"
    return counted(points, "home point") if extra is Extra.HOME else f"{points} {extra}"
