"""The messages that a GM sends: the session's mail, a receipt, a reminder and a dismissal.

All but the last are addressed from the club's present briefing, so after a sacking they go to the
new manager.
"""

from united_xl.model.briefing import Briefing
from united_xl.model.chronicle import Chronicle
from united_xl.model.events import HandedOver
from united_xl.model.words import counted
from united_xl.reports.chapters import since_the_last_run
from united_xl.reports.club.report import ClubReport
from united_xl.reports.mail import Attachment, draft
from united_xl.reports.renames import restated
from united_xl.reports.wording import LAST_CHANCE, session_name
from united_xl.rules.season.nmr import one_from_the_sack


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
    text = (news, *report.news, faults or "", enclosed, _deadline(briefing))
    return _letter(briefing, about, text, zine, workbook)


def receipt_mail(briefing: Briefing, receipt: str) -> bytes:
    return _letter(briefing, f"receipt for {_coming(briefing)}", (receipt.rstrip(),))


def reminder_mail(briefing: Briefing, form: Attachment | None = None) -> bytes:
    """For a manager who has sent nothing (§7.2)."""
    missing = f"I have no orders from {briefing.club.name} for {_coming(briefing)} yet."
    again = "Your form is attached again." if form else ""
    text = (missing, _deadline(briefing), _at_stake(briefing), again)
    return _letter(briefing, f"reminder for {_coming(briefing)}", text, *filter(None, [form]))


def dismissal_mails(chronicle: Chronicle) -> dict[str, bytes]:
    """By club, for each manager sacked in or since the last run. It holds nothing of the club's."""
    chapters = restated(since_the_last_run(chronicle.chapters))
    sacked = (change for c in chapters for change in c.each(HandedOver) if change.sacked)
    return {change.club: _dismissal(chronicle.league.name, change) for change in sacked}


def _dismissal(league: str, change: HandedOver) -> bytes:
    text = (
        f"Dear {change.manager},\n\n"
        f"I am sorry to tell you that you are sacked as manager of {change.club} (rule 7.2). "
        "The forms that you have for the club no longer count.\n\n"
        "If you would like to play again, write to me for a place on the waiting list."
    )
    subject = f"{league}, {change.club}: you are no longer its manager"
    return draft(change.manager, change.email, subject, text)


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
