"""The stored results of one match: the engine's verdict, in the form's own words."""

from collections.abc import Iterator

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.notation import DF, FW, GK, MF, SW, Slot
from united_xl.model.orders import LineupOrder, Orders, Pick
from united_xl.model.settings import Settings
from united_xl.model.team import Extra
from united_xl.rules.judge import Judgement
from united_xl.rules.lineup.balance import KEEPER_LINE, four_lines
from united_xl.rules.lineup.extras import RULE, excesses
from united_xl.rules.lineup.verdict import Verdict
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.layout import Match
from united_xl.workbooks.form.write.canvas import Values

_BY_RULE = {
    "2.3": words.NOT_IN_SQUAD,
    "5.4.1": words.SOLD,
    "4.2": words.RETIRED,
    "4.4": words.SUPER_APPRENTICE,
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
        match.name(form.VERDICT): [_verdict(slot, order, judgement)],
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


def _verdict(slot: Slot, order: LineupOrder, judgement: Judgement) -> str:
    verdict = judgement.verdicts[slot]
    if not order.picks:
        unused = (e for e in (Extra.GPP, Extra.HARDNESS) if any(verdict.strength.extras.of(e)))
        return " ".join(words.POINTS_WITHOUT_TEAM.format(extra=e) for e in unused) or words.BLANK
    if verdict.errors:
        extras = (said for extra in Extra for said in _extra_faults(slot, verdict, extra))
        picks = _pick_faults(slot, order, judgement)
        return " ".join([*picks, *_shape_faults(order, verdict), *extras, *_imbalance(verdict)])
    if left := _left(verdict, Extra.HOME):
        return words.HOME_LEFT.format(left=left)
    df, mf, fw = map([*verdict.lineup.values()].count, (DF, MF, FW))
    ceiling = verdict.choice.balance.ceiling(verdict.strength.total)
    return words.LEGAL.format(df=df, mf=mf, fw=fw, ceiling=ceiling)


def _pick_faults(slot: Slot, order: LineupOrder, judgement: Judgement) -> list[str]:
    """Each cause once, with the first player that it applies to."""
    verdicts = judgement.verdicts
    earlier = [*verdicts.values()][: [*verdicts].index(slot)]
    lineup = verdicts[slot].lineup
    culprits: dict[str, str] = {}
    for pick in order.picks:
        if pick.player not in lineup:
            rule = next(f.rule for f in verdicts[slot].errors if f.place == pick.place)
            culprits.setdefault(_cause(pick, str(rule), judgement.club, earlier), pick.player)
    return [cause.format(who=culprits[cause]) for cause in words.PICK_FAULTS if cause in culprits]


def _cause(pick: Pick, rule: str, club: Club, earlier: list[Verdict]) -> str:
    player = club.player(pick.player)
    if player is None or rule in _BY_RULE:
        return _BY_RULE[rule]
    if rule == "3.7":
        return words.BANNED if player.ban > len(earlier) else words.INJURED
    if pick.position is GK and GK not in player.positions:
        return words.NO_KEEPER
    if player.positions == (GK,):
        return words.ONLY_KEEPER
    began = next((v.lineup[player.name] for v in earlier if player.name in v.lineup), pick.position)
    return words.APPRENTICE if (began is GK) == (pick.position is GK) else words.ROLE


def _shape_faults(order: LineupOrder, verdict: Verdict) -> Iterator[str]:
    lineup, choice = verdict.lineup, verdict.choice
    places = [*lineup.values()]
    for position, sentence in ((GK, words.TWO_KEEPERS), (SW, words.TWO_SWEEPERS)):
        if places.count(position) > 1:
            yield sentence.format(count=places.count(position))
    _, no_keeper, open_places, wrong_size = choice.flaws(lineup)
    if no_keeper:
        yield words.EMPTY_GOAL
    if open_places > 0:
        yield words.THIN_LINE.format(minimum=choice.settings.line_minimum)
    if wrong_size:
        yield words.WRONG_SIZE.format(count=len(lineup), size=choice.size)
    if order.offside and SW in places:
        yield words.SWEEPER_AND_OFFSIDE


def _extra_faults(slot: Slot, verdict: Verdict, extra: Extra) -> Iterator[str]:
    strength, allowance, settings = verdict.strength, verdict.allowance, verdict.choice.settings
    found = [e for e in excesses(strength.bare, strength.extras, allowance) if e.extra is extra]
    if found and extra is Extra.GPP and slot is Slot.SUPER_CUP:
        yield words.NO_GPP
        return
    over = max(0, -_left(verdict, extra))
    at_the_back = dict.fromkeys(excess.position for excess in (found[:-1] if over else found))
    terms = {"rule": RULE[extra], "extra": extra, "step": settings.extras_per_level}
    if extra is Extra.HOME and at_the_back:
        yield words.HOME_AT_THE_BACK
    for line in () if extra is Extra.HOME else at_the_back:
        sentence = (
            words.NO_SWEEPER if line is SW and not allowance.has_sweeper else words.BACK_POINTS
        )
        yield sentence.format(line=line, top=settings.max_level, **terms)
    if over:
        yield words.TOO_MANY_POINTS.format(limit=allowance.limits[extra], over=over, **terms)


def _imbalance(verdict: Verdict) -> Iterator[str]:
    balance, strength = verdict.choice.balance, verdict.strength
    for lines, sentence in (
        (strength.bare, words.UNBALANCED),
        (strength.total, words.UNBALANCED_BY_EXTRAS),
    ):
        if balance.excess(lines):
            totals = balance.tested(lines)
            high, low = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
            ratio = balance.settings.balance_ratio
            yield sentence.format(
                high=high, most=totals[high], low=low, least=totals[low], ratio=ratio
            )
            return
