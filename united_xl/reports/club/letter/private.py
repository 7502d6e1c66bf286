"""The sections that word the club's report. The Report sheet shows the same one."""

from collections.abc import Iterator

from united_xl.model.settings import Settings
from united_xl.model.team import Extra, Strength
from united_xl.model.words import counted, listed
from united_xl.reports import wording
from united_xl.reports.body.parts import Item, Paragraph, Part, Section, Subheading, Table, Tone
from united_xl.reports.club.letter.facts import WORKBOOK, Facts
from united_xl.reports.club.report import Answer, Fate, Played, Progress, Statement
from united_xl.reports.tables.scouting import SCOUTED_PLACES, scouted_lines

TONES = {Fate.DONE: Tone.GOOD, Fate.CHANGED: Tone.CAUTION, Fate.VOID: Tone.BAD}


def results(facts: Facts) -> Section:
    items = (Item(f"{m.slot.label}: {m.summary}", note=m.incidents) for m in facts.report.matches)
    return Section(facts.report.title, tuple(items))


def answers(facts: Facts) -> Section:
    items = tuple(map(_answer, facts.report.answers))
    return Section("What became of each order", items, WORKBOOK)


def _answer(answer: Answer) -> Item:
    order = answer.order or answer.topic or "General"
    if answer.fate is Fate.DONE and answer.topic and order.startswith(f"{answer.topic}\n"):
        order = answer.topic  # a line-up, which is shown below as it played
    return Item(order, answer.fate, answer.why, TONES.get(answer.fate, Tone.PLAIN))


def exceptions(facts: Facts) -> Section:
    report = facts.report
    items = (Item(player or report.club, note=what) for player, what in report.exceptions)
    return Section("The GM's exceptions for your club (rule 7.7)", tuple(items), WORKBOOK)


def lineups(facts: Facts) -> Section:
    settings = facts.report.settings
    parts = [part for match in facts.report.matches for part in _lineup(match, settings)]
    if parts:
        legend = f"Each player's level there, and each line's total. {wording.gk_sw(settings)}"
        parts.insert(0, Paragraph(legend, Tone.QUIET))
    return Section("Your line-ups as played", tuple(parts), WORKBOOK)


def _lineup(match: Played, settings: Settings) -> Iterator[Part]:
    sheet = match.sheet
    yield Subheading(match.slot.label)
    lines = scouted_lines(sheet.strength, settings.balance_gk_sw_weight).items()
    for (line, (total, bare, *points)), positions in zip(lines, SCOUTED_PLACES, strict=True):
        note = wording.fielded(sheet, positions)
        if extras := [f"{n} {extra}" for n, extra in zip(points, Extra, strict=True) if n]:
            note += f"\n{bare} before {listed(extras)}"
        yield Item(line, str(total), note)
    if sheet.strength.offside:
        yield Paragraph(wording.OFFSIDE)
    if sheet.capped:
        yield Paragraph(wording.CAPPED)


def scouting(facts: Facts) -> Section:
    settings = facts.report.settings
    parts: list[Part] = []
    for seen in facts.report.scouted:
        parts.append(Paragraph(f"{seen.slot.label}: {seen.home} against {seen.away}."))
        parts += _scouted(seen.home, seen.home_strength, settings)
        parts += _scouted(seen.away, seen.away_strength, settings)
        parts.append(Paragraph(f"Bare: without extras. {wording.gk_sw(settings)}", Tone.QUIET))
    return Section("Your scout's report", tuple(parts))


def _scouted(club: str, strength: Strength, settings: Settings) -> Iterator[Part]:
    lines = scouted_lines(strength, settings.balance_gk_sw_weight)
    yield Subheading(club)
    yield Table(
        ("Line", "Total", "Bare", "GPP", "Hardness", "Home"),
        tuple((line, *map(str, figures)) for line, figures in lines.items()),
        "- {0}: {1} (bare {2}, GPP {3}, hardness {4}, home {5})",
    )
    if strength.offside:
        yield Paragraph(wording.OFFSIDE)


def squad(facts: Facts) -> Section:
    report = facts.report
    gone = (Item(name, "has left", why) for name, why in report.departures)
    items = [*map(_player, report.squad), *gone]
    if coach := facts.briefing.club.coach:
        items.append(Item(coach.name or "Your coach", note=wording.offer(coach)))
    return Section("Your squad", tuple(items), WORKBOOK)


def _player(progress: Progress) -> Item:
    player, notes = progress.player, []
    if player.goals:
        notes.append(f"{counted(player.goals, 'goal')}.")
    if player.dp:
        notes.append(f"{player.dp} DP.")
    return Item(player.name, str(player.details), " ".join([*notes, progress.remarks]).strip())


def accounts(facts: Facts) -> Section:
    parts = (part for statement in facts.report.statements for part in _statement(statement))
    return Section("Your accounts", tuple(parts), WORKBOOK)


def _statement(statement: Statement) -> Iterator[Part]:
    yield Subheading(f"{statement.account} in hand: {statement.closing:.12g}")
    if statement.entries:
        yield Item("Brought forward", f"{statement.opening:.12g}")
    for entry in statement.entries:
        who = f" ({entry.player})" if entry.player else ""
        rule = f", rule {entry.rule}" if entry.rule else ""
        yield Item(entry.reason.removesuffix(".") + who + rule, f"{entry.amount:+.12g}")
