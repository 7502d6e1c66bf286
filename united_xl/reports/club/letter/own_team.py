"""The section for a manager who may make a starting team of his own (§2.4)."""

from united_xl.reports.body.parts import Paragraph, Section, Tone
from united_xl.reports.club.letter.facts import Facts

SHEET = "starting-team.xlsx"


def offer(facts: Facts) -> Section:
    briefing, settings = facts.briefing, facts.briefing.settings
    lead = "You may replace this squad by a starting team of your own (rule 2.4)."
    how = [
        f"Fill in the attached {SHEET} and send it back, before you send any orders. Its banner "
        "says when the team is legal. I will then send you a new order form.",
        f"All the present players then leave, and you start with {settings.start_cash} Kfl, "
        f"{settings.vp_session:g} VP and {settings.gpp_per_season} GPP, whatever the club has now. "
        "Its place and fixtures stay.",
        "To keep this squad, just send your orders: once they are played, the offer ends.",
    ]
    if briefing.is_close_season:
        how = ["The sheet for it comes with your first mail of the new season."]
    parts = (Paragraph(lead, Tone.ALERT), *map(Paragraph, how))
    return Section("A team of your own", parts if briefing.club.own_team else ())
