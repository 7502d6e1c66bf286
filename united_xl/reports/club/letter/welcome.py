"""The sections that only a newcomer's first letter has."""

from united_xl.reports import wording
from united_xl.reports.body.parts import Item, Paragraph, Section, Tone
from united_xl.reports.club.how_to_play import how_to_play
from united_xl.reports.club.letter.facts import WORKBOOK, Facts
from united_xl.reports.public.clubs import where_it_stands


def opening(facts: Facts) -> Section:
    briefing, club = facts.briefing, facts.briefing.club
    parts = (
        Paragraph(wording.greeting(club)),
        Paragraph(
            f"Welcome to {briefing.league}! You are now the manager of {club.name}.", Tone.ALERT
        ),
        Paragraph(where_it_stands(facts.public, club.name)),
        Paragraph("You start with a clean record: no deadline missed before counts against you."),
        Paragraph(
            "Each session you get a mail with the zine, your report and your next order form. "
            f"Your first orders are for {wording.coming(briefing)}: the end of this mail says "
            "how to send them."
        ),
        Paragraph(wording.deadline(briefing)),
    )
    return Section("", tuple(part for part in parts if part.text))


def balances(facts: Facts) -> Section:
    items = (Item(str(each.account), f"{each.closing:.12g}") for each in facts.report.statements)
    return Section("What you have to spend", tuple(items), WORKBOOK)


def the_game(facts: Facts) -> Section:
    topics = how_to_play(facts.briefing.settings, facts.calendar)
    return Section("How to play", tuple(Item(topic, note=text) for topic, text in topics), WORKBOOK)
