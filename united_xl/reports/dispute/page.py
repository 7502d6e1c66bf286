"""A `Dispute` as one HTML file that loads nothing, in the look of a session's mail."""

from collections.abc import Iterator
from html import escape

from united_xl.model.correspondence.arrivals import Listed, Status
from united_xl.model.events import Happening
from united_xl.model.notation import Slot
from united_xl.reports.body.compose import compose
from united_xl.reports.body.parts import Item, Paragraph, Part, Section, Subheading, Tone
from united_xl.reports.club.letter.private import TONES
from united_xl.reports.club.report import Answer
from united_xl.reports.dispute.dice import dice, withheld
from united_xl.reports.dispute.team import team
from united_xl.reports.dispute.view import Dispute, DisputedMatch, Proof, Source
from united_xl.reports.rolls import RED_CARDS

_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>
body {{ margin: 0; padding: 16px; background: Canvas; color: CanvasText }}
h1 {{ max-width: 576px; margin: 8px auto; overflow-wrap: anywhere;
  font: bold 26px/1.2 -apple-system, Segoe UI, Roboto, Helvetica, Arial, sans-serif }}
h2, h3 {{ break-after: avoid }}
tr, table:not([role]) {{ break-inside: avoid }}
b, tr {{ print-color-adjust: exact; -webkit-print-color-adjust: exact }}
@media print {{ :root {{ color-scheme: light }} body {{ padding: 0 }} }}
</style></head>
<body><main><h1>{title}</h1>
{body}
</main></body></html>
"""
_NMR = "No orders that could be used had come when the session was played (rule 7.2)."
_SOURCES = {
    Source.NMR: f"NMR. {_NMR}",
    Source.EXCUSED: f"NMR, excused and so no strike. {_NMR}",
    Source.UNTOUCHED: "The form came back unchanged, so it played as an NMR would, with no strike.",
    Source.VACANT: "The club had no manager, so its best legal line-up played (rule 7.2).",
    Source.COMPUTER: "The computer managed the club, and gave its orders.",
}
_STATUSES = {Status.COUNTS: Tone.GOOD, Status.HELD: Tone.BAD, Status.NOT_USED: Tone.BAD}
_INHERITED = (
    "The last line-up that you had ordered, or else the best legal one. Whoever could not play was "
    "replaced, and home points were placed for you (rule 7.2)."
)
_REPLAY = "A replay has the same players and offside, and no extras (rule 6.1)."


def dispute_page(dispute: Dispute, key: str) -> str:
    """`key` is the club's, to be struck out wherever its manager typed it."""
    exceptions = (Item(player or dispute.club, note=what) for player, what in dispute.exceptions)
    sections = [
        Section("", tuple(_opening(dispute))),
        Section("What came", tuple(_came(dispute))),
        Section("The GM's exceptions for your club (rule 7.7)", tuple(exceptions)),
        Section("Your orders, apart from the line-ups", tuple(map(_answer, dispute.answers))),
        *(_match(match, dispute) for match in dispute.matches),
        withheld(dispute),
    ]
    title = escape(f"{dispute.club}: {dispute.title}")
    return _PAGE.format(title=title, body=compose(sections, "", key).html)


def _opening(dispute: Dispute) -> Iterator[Part]:
    yield Paragraph(
        f"From the record of {dispute.league}: what the club ordered, what was fielded and why, "
        "and the rolls. It shows the club's secrets, so it is for its manager alone."
    )
    if dispute.handed_over:
        then = f"{dispute.manager} managed it then" if dispute.manager else "It had no manager then"
        yield Paragraph(
            f"The club has changed hands since. {then}, so these are not its present manager's "
            "orders. On this page, “you” means the club.",
            Tone.ALERT,
        )
    if dispute.name_now != dispute.club:
        yield Paragraph(f"The club is now called {dispute.name_now}.", Tone.ALERT)
    remarks = ["Names and rules are those of that session."]
    if not dispute.matches:
        remarks.append("The club had no match in it.")
    yield Paragraph(" ".join(remarks), Tone.QUIET)


def _came(dispute: Dispute) -> Iterator[Part]:
    if dispute.deadline:
        yield Paragraph(f"Deadline: {dispute.deadline}")
    yield from map(_arrival, dispute.came)
    if dispute.source is not Source.MANAGER:
        yield Paragraph(_SOURCES[dispute.source], Tone.ALERT)
    elif dispute.handed_over:
        yield Paragraph("Orders came. The files and e-mails of a former manager are not listed.")
    elif not dispute.came:
        yield from (Item(file, Status.COUNTS, tone=Tone.GOOD) for file in dispute.files)
        yield Paragraph("Orders came. The record of this session does not say when.")


def _arrival(item: Listed) -> Item:
    when = f"E-mail of {item.arrived}." if item.arrived else "The GM put it in the inbox himself."
    note = f"{when} {item.reason}".rstrip()
    return Item(item.file, item.status, note, _STATUSES.get(item.status, Tone.PLAIN))


def _answer(answer: Answer) -> Item:
    order = answer.order or answer.topic or "General"
    return Item(order, answer.fate, answer.why, TONES.get(answer.fate, Tone.PLAIN))


def _match(match: DisputedMatch, dispute: Dispute) -> Section:
    parts: list[Part] = []
    if match.corrected:
        since = "The GM has since set the score to {}–{}, which stands.".format(*match.corrected)
        parts.append(Paragraph(f"{since} This is the match as first decided.", Tone.ALERT))
    if match.answers:
        parts += [Subheading("What you ordered"), *map(_answer, match.answers)]
    parts.append(Subheading("What was fielded"))
    if match.slot is Slot.REPLAY:
        parts.append(Paragraph(_REPLAY))
    elif dispute.source in (Source.NMR, Source.EXCUSED, Source.UNTOUCHED):
        parts.append(Paragraph(_INHERITED))
    parts += team(match, dispute.settings)
    if match.proof is not Proof.BY_HAND:
        parts += [Subheading("What happened"), *_events(match)]
    (home, away), (ours, theirs) = match.clubs, match.score
    return Section(f"{match.slot.label}: {home} {ours}–{theirs} {away}", (*parts, *dice(match)))


def _events(match: DisputedMatch) -> Iterator[Part]:
    for incident, club, score in match.moments:
        what = incident.what.capitalize()
        yield Item(f"{incident.minute}′ {what}: {incident.player} ({club})", score)
    if not match.moments:
        yield Paragraph("No goals, cards or injuries.")
    if any(moment.incident.what is Happening.RED for moment in match.moments):
        yield Paragraph(RED_CARDS, Tone.QUIET)
    if kicks := match.shootout:
        how = "by lot" if kicks[0] == kicks[1] else f"{max(kicks)}–{min(kicks)} on penalties"
        yield Paragraph(f"{match.winner} won {how}.")
    if odds := match.odds:
        home, away = match.clubs
        yield Paragraph(
            f"Shots: {odds.shots[0]}–{odds.shots[1]}. Odds: {home} {odds.win:.0%}, "
            f"a draw {odds.draw:.0%}, {away} {odds.loss:.0%}."
        )
