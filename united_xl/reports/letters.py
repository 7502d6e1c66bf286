"""The messages to a club's manager: the session's mail or a welcome, a receipt and a reminder.

They are addressed from the club's present briefing, so after a sacking they go to the new manager.
"""

from united_xl.model.briefing import Briefing
from united_xl.reports.club.letter.contents import letter_body
from united_xl.reports.club.letter.facts import Facts
from united_xl.reports.mail import Attachment, draft
from united_xl.reports.wording import LAST_CHANCE, coming, deadline, greeting
from united_xl.rules.season.nmr import one_from_the_sack
from united_xl.text.frame import block_to_edit


def session_mail(facts: Facts, *attachments: Attachment) -> bytes:
    briefing, club, body = facts.briefing, facts.briefing.club, letter_body(facts)
    about = facts.report.title.lower() or f"your form for {coming(briefing)}"
    if facts.is_welcome:
        about = f"welcome, and your form for {coming(briefing)}"
    subject = _subject(briefing, about)
    return draft(club.manager, club.email, subject, body.plain, attachments, html=body.html)


def receipt_mail(briefing: Briefing, receipt: str) -> bytes:
    return _letter(briefing, f"receipt for {coming(briefing)}", (receipt.rstrip(),))


def reminder_mail(briefing: Briefing, form: Attachment | None = None) -> bytes:
    """For a manager who has sent nothing (§7.2)."""
    missing = f"I have no orders from {briefing.club.name} for {coming(briefing)} yet."
    again = "Your form is attached again." if form else ""
    typed = "You can reply to this mail, and type into the block below."
    text = (missing, deadline(briefing), _at_stake(briefing), again, typed, block_to_edit(briefing))
    return _letter(briefing, f"reminder for {coming(briefing)}", text, *filter(None, [form]))


def _at_stake(briefing: Briefing) -> str:
    if briefing.is_close_season:
        return "Without them, the choices of the close season are made for you."
    club = briefing.club
    ordered = club.manager and club.last_lineup
    lineup = "the last line-up that you ordered" if ordered else "your best legal line-up"
    plays = f"{lineup} plays, with no GPP, hardness, sales, deals or bids."
    if briefing.excused or not club.manager:
        return f"It is no strike if you send none. Then {plays}"
    text = f"Without them you get an NMR: {plays}"
    return f"{text} {LAST_CHANCE}" if one_from_the_sack(club, briefing.settings) else text


def _subject(briefing: Briefing, about: str) -> str:
    return f"{briefing.league}, {briefing.club.name}: {about}"


def _letter(
    briefing: Briefing, about: str, paragraphs: tuple[str, ...], *attachments: Attachment
) -> bytes:
    club = briefing.club
    text = "\n\n".join(filter(None, (greeting(club), *paragraphs)))
    return draft(club.manager, club.email, _subject(briefing, about), text, attachments)
