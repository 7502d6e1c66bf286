"""The letter's sections in their order, and its opening and its end."""

from united_xl.model.words import counted
from united_xl.reports import wording
from united_xl.reports.body.compose import Body, compose
from united_xl.reports.body.parts import Paragraph, Section, Tone
from united_xl.reports.club.letter import ahead, league, own_team, private, welcome
from united_xl.reports.club.letter.facts import Facts
from united_xl.text.frame import block_to_edit
from united_xl.text.syntax import CHECK


def _opening(facts: Facts) -> Section:
    report = facts.report
    parts = [
        Paragraph(wording.greeting(facts.briefing.club)),
        *(Paragraph(news, Tone.ALERT) for news in report.news),
        Paragraph(report.standing),
    ]
    if report.faults:
        faults = f"{counted(report.faults, 'order')} did not stand as given. See below for why."
        parts.append(Paragraph(faults, Tone.ALERT))
    if deadline := wording.deadline(facts.briefing):
        parts.append(Paragraph(deadline))
    return Section("", tuple(parts))


def _how_to_answer(facts: Facts) -> Section:
    coming = wording.coming(facts.briefing)
    texts = (
        wording.deadline(facts.briefing),
        "Reply to this mail, and change the block below: in the quote, or in a copy at the top. "
        "Type at the end of a line. Lines left blank and the hints in brackets order nothing. "
        f"To play the block just as it stands, delete its {CHECK} line.",
        f"Or fill in your form for {coming}, in the attached workbook, and send that back. "
        "The zine and the season's results are attached too.",
        "Show this mail and the workbook to nobody else. They hold your secrets, and let their "
        "holder act for your club.",
    )
    return Section("Your next move", tuple(Paragraph(text) for text in texts if text))


# Each makes a Section from the Facts. One without parts is left out.
SECTIONS = (
    _opening,
    own_team.offer,
    private.results,
    league.table,
    private.answers,
    private.exceptions,
    private.lineups,
    private.scouting,
    league.market,
    private.squad,
    private.accounts,
    league.from_the_gm,
    ahead.matches,
    ahead.absences,
    ahead.on_offer,
    ahead.transfer_list,
    league.past_prices,
    ahead.later_fixtures,
    _how_to_answer,
)
# In their place for a newcomer: nothing of matches or orders that were not his.
WELCOME = (
    welcome.opening,
    own_team.offer,
    league.table,
    private.squad,
    welcome.balances,
    league.from_the_gm,
    ahead.matches,
    ahead.absences,
    ahead.on_offer,
    ahead.transfer_list,
    ahead.later_fixtures,
    welcome.the_game,
    _how_to_answer,
)


def letter_body(facts: Facts) -> Body:
    sections = (section(facts) for section in (WELCOME if facts.is_welcome else SECTIONS))
    return compose(sections, block_to_edit(facts.briefing), facts.briefing.club.key)
