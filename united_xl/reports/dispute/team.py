"""A club's team in one match, in words: who played at what level, the sums, and 3:1."""

from collections.abc import Iterator

from united_xl.model.notation import POSITIONS, write_positions
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Lines, Strength
from united_xl.model.words import listed
from united_xl.reports import wording
from united_xl.reports.body.parts import Item, Paragraph, Part, Table, Tone
from united_xl.reports.dispute.view import DisputedMatch
from united_xl.rules.lineup.balance import Balance

_NO_KEEPER = "Without an eligible keeper above level 0, GK/SW is left out of the test."


def team(match: DisputedMatch, settings: Settings) -> Iterator[Part]:
    sheet = match.sheet
    yield from _players(match)
    extras = sheet.strength.extras
    if sheet.capped or extras != Extras():
        yield _sums(sheet.strength)
    if any(points.gk or points.sw for points in (extras.gpp, extras.hardness)):
        per_level = f"A GK or SW gains a level for every {settings.extras_per_level} points."
        yield Paragraph(per_level, Tone.QUIET)
    yield from _balance(sheet.strength, settings)
    remarks = {
        wording.OFFSIDE: sheet.strength.offside,
        "The line-up as given broke rule 3.3, so the zine marks it NTB.": sheet.ntb,
        wording.CAPPED: sheet.capped,
    }
    kicker = f"Penalties were for {sheet.kicker or 'the keeper'} to take (rule 3.10)."
    yield Paragraph(" ".join([*(words for words, holds in remarks.items() if holds), kicker]))


def _players(match: DisputedMatch) -> Iterator[Item]:
    weakened = {player.name: player for player in match.out_of_position}
    for position in POSITIONS:
        line = [on for on in match.sheet.players if on.position is position]
        notes = [
            f"{on.name} is a {write_positions(own.positions)} of level {own.level}, "
            f"and counts {on.level} at {position} (rule 3.6)."
            for on in line
            if (own := weakened.get(on.name))
        ]
        notes += [f"{on.name} fills a place that no player could." for on in line if on.amateur]
        if line:
            names = ", ".join(f"{on.name} {on.level}" for on in line)
            yield Item(f"{position}: {names}", str(sum(on.level for on in line)), "\n".join(notes))


def _sums(strength: Strength) -> Table:
    extras = strength.extras
    added = {"GPP": extras.gpp, "Hardness": extras.hardness, "Home points": extras.home}
    rows = (
        ("Before extras", *map(str, strength.bare)),
        *(
            (extra, *(f"+{n}" if n else "" for n in points))
            for extra, points in added.items()
            if any(points)
        ),
        ("As played", *map(str, strength.total)),
    )
    return Table(("Totals", *POSITIONS), rows, "{}: {} {} {} {} {}", marked=len(rows) - 1)


def _balance(strength: Strength, settings: Settings) -> Iterator[Part]:
    balance, legend = Balance(settings), wording.gk_sw(settings)
    if settings.balance_lines != "all":
        balance, legend = Balance(settings, False), "This league tests DF, MF and FW alone."
    elif not strength.bare.gk and balance.excess(strength.bare):
        balance, legend = Balance(settings, False), _NO_KEEPER
    tests = [f"Before extras: {_test(strength.bare, balance)}"]
    if strength.total != strength.bare:
        tests.append(f"With extras: {_test(strength.total, balance)}")
    heading = f"The {settings.balance_ratio}:1 test (rule 3.3). {legend}"
    yield Paragraph("\n".join([heading, *tests]), Tone.QUIET)


def _test(lines: Lines, balance: Balance) -> str:
    totals = balance.tested(lines)
    figures = listed(f"{line} {total}" for line, total in totals.items())
    ratio, weakest = balance.settings.balance_ratio, min(totals.values())
    if not weakest:
        return f"{figures}. A line is 0, so the weakest of the others sets the limit."
    return f"{figures}; limit {ratio} × {weakest} = {balance.ceiling(lines)}."
