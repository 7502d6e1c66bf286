"""The stored results of one match: the engine's verdict, in the form's own words."""

from collections.abc import Iterator
from typing import TypeVar

from united_xl.model.briefing import Briefing
from united_xl.model.notation import DF, FW, GK, MF, Position
from united_xl.model.orders import LineupOrder, Orders
from united_xl.model.settings import Settings
from united_xl.model.team import Extra
from united_xl.rules.judge import Judgement
from united_xl.rules.lineup import faults
from united_xl.rules.lineup.balance import KEEPER_LINE, four_lines
from united_xl.rules.lineup.faults import Bar, Limit
from united_xl.rules.lineup.verdict import Verdict
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.layout import Match
from united_xl.workbooks.form.write.canvas import Values

F = TypeVar("F")

# The form has a row for each player, so it has no words for one who is picked twice.
_BARS = {
    Bar.NOT_IN_SQUAD: words.NOT_IN_SQUAD,
    Bar.SOLD: words.SOLD,
    Bar.RETIRED: words.RETIRED,
    Bar.SUPER_APPRENTICE: words.SUPER_APPRENTICE,
    Bar.BANNED: words.BANNED,
    Bar.INJURED: words.INJURED,
    Bar.NOT_A_KEEPER: words.NO_KEEPER,
    Bar.ONLY_A_KEEPER: words.ONLY_KEEPER,
    Bar.BEGAN_IN_GOAL: words.ROLE,
    Bar.BEGAN_IN_THE_FIELD: words.ROLE,
    Bar.APPRENTICE_OUT_OF_POSITION: words.APPRENTICE,
    Bar.APPRENTICE_BEGAN_ELSEWHERE: words.APPRENTICE,
}


def match_results(
    match: Match, briefing: Briefing, orders: Orders, judgement: Judgement, names: list[str]
) -> Values:
    """`names` are the players of the squad list, row by row."""
    slot, settings = match.slot(briefing.is_close_season), briefing.settings
    order, verdict = orders.lineups.get(slot, LineupOrder()), judgement.verdicts.get(slot)
    if verdict is None:
        is_filled = order.picks or order.boosts
        return {match.name(form.VERDICT): [words.NO_MATCH_FILLED if is_filled else words.NO_MATCH]}
    strength = verdict.strength
    levels = {player.name: player.level for player in verdict.players}
    stored: Values = {
        match.level.name: [levels.get(name) for name in names],
        match.name(form.VERDICT): [_verdict(verdict)],
        match.name("risk"): [_risk(strength.hardness, settings)],
    }
    for name, lines in (("total", strength.total), ("bare", strength.bare)):
        stored[match.name(name)] = [*lines]
        stored[match.name(f"back_{name}")] = [four_lines(lines, settings)[KEEPER_LINE]]
    for extra, field in form.EXTRAS.items():
        points = strength.extras.of(extra)
        stored[match.name(f"back_{field.name}")] = [points.gk + points.sw]
        stored[match.name(f"{field.name}_left")] = [_left(verdict, extra)]
    return stored


def _left(verdict: Verdict, extra: Extra) -> int:
    return verdict.allowance.limits[extra] - sum(verdict.strength.extras.of(extra))


def _risk(hardness: int, settings: Settings) -> str | None:
    yellow, red, penalties = (
        f"{round(hardness * each, 2):g}"
        for each in (settings.yellow_percent, settings.red_percent, settings.penalty_percent / 100)
    )
    return words.RISK.format(yellow=yellow, red=red, penalties=penalties) if hardness else None


def _each(verdict: Verdict, kind: type[F]) -> list[F]:
    return [fault for fault in verdict.told if isinstance(fault, kind)]


def _verdict(verdict: Verdict) -> str:
    if _each(verdict, faults.BlankMatch):
        unused = {fault.extra for fault in _each(verdict, faults.PointsWithoutTeam)}
        said = (words.POINTS_WITHOUT_TEAM.format(extra=extra) for extra in Extra if extra in unused)
        return " ".join(said) or words.BLANK
    if verdict.errors:
        extras = (said for extra in Extra for said in _extra_faults(verdict, extra))
        imbalance = map(_imbalance, _each(verdict, faults.Imbalance))
        return " ".join([*_pick_faults(verdict), *_shape_faults(verdict), *extras, *imbalance])
    if unplaced := _each(verdict, faults.UnplacedHomePoints):
        return words.HOME_LEFT.format(left=unplaced[0].due - unplaced[0].placed)
    df, mf, fw = map([*verdict.lineup.values()].count, (DF, MF, FW))
    ceiling = verdict.choice.balance.ceiling(verdict.strength.total)
    return words.LEGAL.format(df=df, mf=mf, fw=fw, ceiling=ceiling)


def _pick_faults(verdict: Verdict) -> list[str]:
    """Each cause once, with the first player that it applies to."""
    culprits: dict[str, str] = {}
    for fault in _each(verdict, faults.Ineligible):
        if fault.bar in _BARS:
            culprits.setdefault(_BARS[fault.bar], fault.player)
    return [cause.format(who=culprits[cause]) for cause in words.PICK_FAULTS if cause in culprits]


def _shape_faults(verdict: Verdict) -> Iterator[str]:
    for fault in verdict.faults:
        match fault:
            case faults.TooMany(position, count):
                sentence = words.TWO_KEEPERS if position is GK else words.TWO_SWEEPERS
                yield sentence.format(count=count)
            case faults.NoKeeper():
                yield words.EMPTY_GOAL
            case faults.ThinLines(minimum=minimum):
                yield words.THIN_LINE.format(minimum=minimum)
            case faults.WrongSize(count, size):
                yield words.WRONG_SIZE.format(count=count, size=size)
            case faults.OffsideWithSweeper():
                yield words.SWEEPER_AND_OFFSIDE


def _extra_faults(verdict: Verdict, extra: Extra) -> list[str]:
    """The first fault on the GK, the first on the SW, and the total; no sentence twice."""
    first: dict[Position | None, faults.Excess] = {}
    for fault in _each(verdict, faults.Excess):
        if fault.extra is extra:
            first.setdefault(None if fault.limit is Limit.MATCH_TOTAL else fault.position, fault)
    return list(dict.fromkeys(_excess(fault, verdict.choice.settings) for fault in first.values()))


def _excess(fault: faults.Excess, settings: Settings) -> str:
    if fault.barred:
        return words.NO_GPP
    terms = {"rule": fault.rule, "extra": fault.extra}
    match fault.limit:
        case Limit.OUTFIELD_ONLY:
            return words.HOME_AT_THE_BACK
        case Limit.NEEDS_A_SWEEPER:
            return words.NO_SWEEPER.format(**terms)
        case Limit.WHOLE_LEVELS | Limit.TOP_LEVEL:
            step, top = settings.extras_per_level, settings.max_level
            return words.BACK_POINTS.format(line=fault.position, step=step, top=top, **terms)
        case Limit.MATCH_TOTAL:
            over = fault.found - fault.allowed
            return words.TOO_MANY_POINTS.format(limit=fault.allowed, over=over, **terms)


def _imbalance(fault: faults.Imbalance) -> str:
    sentence = words.UNBALANCED_BY_EXTRAS if fault.with_extras else words.UNBALANCED
    return sentence.format(
        high=fault.high, most=fault.most, low=fault.low, least=fault.least, ratio=fault.ratio
    )
