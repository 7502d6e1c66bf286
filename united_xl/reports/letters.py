"""The three messages that a GM sends: the session's mail, a receipt and a reminder.

Each is addressed from the club's present briefing, so after a sacking it goes to the new manager.
"""

from united_xl.model.briefing import Briefing
from united_xl.model.words import counted
from united_xl.reports.club.report import ClubReport
from united_xl.reports.mail import Attachment, draft
from united_xl.reports.wording import session_name


def session_mail(
    briefing: Briefing, report: ClubReport, zine: Attachment, workbook: Attachment
) -> bytes:
    results = [f"{match.slot.label}: {match.summary}" for match in report.matches]
    news = "\n".join([*results, report.standing])
    faults = report.faults and (
        f"{counted(report.faults, 'order')} did not stand as given. Your report says why."
    )
    enclosed = (
        "Attached are the zine and your own workbook, which has your private report and your form "
        f"for {_coming(briefing)}. Fill the form in and send it back to me. Show it to nobody "
        "else: it holds your secrets, and lets its holder give orders for your club."
    )
    about = report.title.lower() or f"your form for {_coming(briefing)}"
    text = (news, faults or "", enclosed, _deadline(briefing))
    return _letter(briefing, about, text, zine, workbook)


def receipt_mail(briefing: Briefing, receipt: str) -> bytes:
    return _letter(briefing, f"receipt for {_coming(briefing)}", (receipt.rstrip(),))


def reminder_mail(briefing: Briefing, form: Attachment | None = None) -> bytes:
    """For a manager who has sent nothing (§7.2)."""
    missing = f"I have no orders from {briefing.club.name} for {_coming(briefing)} yet."
    again = "Your form is attached again." if form else ""
    text = (missing, _deadline(briefing), _at_stake(briefing), again)
    return _letter(briefing, f"reminder for {_coming(briefing)}", text, *filter(None, [form]))


def _at_stake(briefing: Briefing) -> str:
    if briefing.is_close_season:
        return "Without them, the choices of the close season are made for you."
    club, settings = briefing.club, briefing.settings
    text = (
        "Without them you get an NMR: your team plays as it last did, with no GPP, hardness, "
        "sales, deals or bids."
    )
    if (
        club.nmrs_in_a_row + 1 >= settings.nmrs_in_a_row
        or club.nmrs + 1 >= settings.nmrs_per_season
    ):
        text += " One more NMR can cost you your job (rule 7.2)."
    return text


def _coming(briefing: Briefing) -> str:
    name = session_name(briefing.session, briefing.is_close_season)
    return f"the {name}" if briefing.is_close_season else name


def _deadline(briefing: Briefing) -> str:
    return f"Deadline: {briefing.deadline}" if briefing.deadline else ""


def _letter(
    briefing: Briefing, about: str, paragraphs: tuple[str, ...], *attachments: Attachment
) -> bytes:
    club = briefing.club
    greeting = f"Dear {club.manager or f'manager of {club.name}'},"
    text = "\n\n".join(filter(None, (greeting, *paragraphs)))
    subject = f"{briefing.league}, {club.name}: {about}"
    return draft(club.manager, club.email, subject, text, attachments)
