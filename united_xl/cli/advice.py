"""What `advise` does with a workbook, and its answer in words and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from united_xl.cli.odds import parse_totals
from united_xl.model.briefing import Appointment, Briefing
from united_xl.model.findings import Finding, Place, Refusal, Severity, Topic
from united_xl.model.notation import POSITIONS, Slot
from united_xl.model.orders import Orders
from united_xl.model.team import Extra
from united_xl.model.words import counted, listed
from united_xl.rules.judge import judge
from united_xl.rules.lineup.verdict import Verdict
from united_xl.sheets import cells
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Unusable
from united_xl.strategy.advice import advise, before_match, budget
from united_xl.strategy.lineup.search import Plan
from united_xl.workbooks.form.read.orders import read_inputs
from united_xl.workbooks.form.read.own_briefing import holds_all_rules, read_briefing

_CHANGE_THE_SQUAD = (Topic.APPRENTICES, Topic.COACHING, Topic.SALES, None)


@dataclass(frozen=True, slots=True)
class Advice:
    match: Verdict
    plan: Plan
    against: Sequence[str]  # as typed
    findings: Sequence[Finding]  # what it had to assume or leave out


def for_form(
    path: Path, which: str | None, against: Sequence[str], gpp: int, hardness: int
) -> Advice:
    """Raises Refusal if the workbook cannot be read, or its squad has no legal line-up."""
    opponents = [parse_totals(text) for text in against]
    try:
        book = open_book(path)
        briefing = read_briefing(book)
        orders = read_inputs(book, briefing)
    except Unusable as unusable:
        raise Refusal(f"There is no advice for {path.name}.", [unusable.finding]) from None
    match = before_match(briefing, orders, _appointment(briefing, which).slot)
    findings = [*_void_orders(briefing, orders), *_over_the_limits(match, gpp, hardness)]
    if not holds_all_rules(book):
        message = "This form holds only some of the league's settings."
        findings.append(
            _warning(message, "The others are taken from the rulebook.", Place(book.file))
        )
    if (plan := advise(match, opponents, gpp, hardness)) is None:
        raise Refusal(_why_none(match), findings)
    return Advice(match, plan, against, findings)


def _appointment(briefing: Briefing, which: str | None) -> Appointment:
    if not briefing.matches:
        raise Refusal("The form shows no match. On a blank form, choose the match's venue.")
    if which is None:
        return briefing.matches[0]
    try:
        slot = cells.slot(which)
    except ValueError:
        raise Refusal(f"'{which}' is not a match. Give --match 1, 2 or Cup.") from None
    if slot is Slot.CUP and briefing.is_close_season:
        slot = Slot.SUPER_CUP
    if found := next((match for match in briefing.matches if match.slot is slot), None):
        return found
    others = listed(match.slot.label for match in briefing.matches)
    raise Refusal(f"The club has no {slot.label} fixture this session, only {others}.")


def _void_orders(briefing: Briefing, orders: Orders) -> list[Finding]:
    """The orders that were meant to change the squad, and don't."""
    found = judge(briefing, orders).findings
    return [finding for finding in found if finding.is_error and finding.topic in _CHANGE_THE_SQUAD]


def _over_the_limits(match: Verdict, gpp: int, hardness: int) -> Iterator[Finding]:
    allowed = budget(match, gpp, hardness)
    for extra, asked, most in (
        (Extra.GPP, gpp, allowed.gpp),
        (Extra.HARDNESS, hardness, allowed.hardness),
    ):
        if asked > most:
            yield _warning(
                f"The most {extra} for this match is {most}.", "No more is used.", Place()
            )


def _warning(message: str, action: str, place: Place) -> Finding:
    return Finding(message, action, place, severity=Severity.WARNING)


def _why_none(match: Verdict) -> str:
    if not match.choice.pool:
        return "Nobody in the squad can play in this match."
    return (
        f"No line-up of this squad keeps {match.choice.settings.balance_ratio}:1 (rule 3.3). "
        "Whatever you order, the strong lines will be capped."
    )


def as_json(plan: Plan) -> dict[str, object]:
    extras = plan.strength.extras
    return {
        "points": plan.points,
        "win": plan.win,
        "draw": plan.draw,
        "loss": plan.loss,
        "lineup": plan.lineup,
        "offside": plan.strength.offside,
        "totals": plan.strength.total,
        "gpp": extras.gpp,
        "hardness": extras.hardness,
        "home": extras.home,
    }


def in_words(advice: Advice) -> str:
    plan, occasion = advice.plan, advice.match.occasion
    match, extras = occasion.match, plan.strength.extras
    opponent = f" against {match.opponent}" if match.opponent else ""
    expected = listed(advice.against, "or") or "ordinary teams as strong as yours"
    lines = [
        f"{occasion.club.name}, {match.slot.label}{opponent} ({match.venue})",
        "",
        "Line  Total  GPP  Hardness  Home  Players, at their levels there",
    ]
    for at in POSITIONS:
        pool = advice.match.choice.pool
        players = [f"{name} {pool[name][at]}" for name, own in plan.lineup.items() if own is at]
        gpp, hardness, home = (extras.of(extra).at(at) or "-" for extra in Extra)
        total = plan.strength.total.at(at)
        lines.append(f"{at:4}{total:7}{gpp:>5}{hardness:>10}{home:>6}  {', '.join(players) or '-'}")
    lines += [
        f"Offside: {'Yes' if plan.strength.offside else 'No'}",
        "",
        f"Against {expected}:",
        f"{plan.points:.2f} points expected, from {plan.win:.1%} to win, {plan.draw:.1%} to draw "
        f"and {plan.loss:.1%} to lose.",
    ]
    if points := plan.strength.hardness:
        lines.append(
            f"That counts the penalties for {counted(points, 'point')} of hardness, but not the "
            "cards and bans."
        )
    return "\n".join(lines)
