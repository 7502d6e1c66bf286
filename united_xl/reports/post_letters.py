"""The letters that the post adds to the session's three: notices, corrections and late results."""

from collections.abc import Sequence

from united_xl.model.club import Club
from united_xl.model.correspondence.post import Notice
from united_xl.reports.mail import Attachment, amended, draft


def notice_mail(league: str, club: Club, notice: Notice) -> bytes:
    subject = f"{league}, {club.name}: {notice.subject or 'a notice from the GM'}"
    paragraphs = filter(str.strip, notice.text.splitlines())
    return draft(club.manager, club.email, subject, "\n\n".join(paragraphs))


def corrected(letter: bytes, changes: Sequence[str], *, played_again: bool) -> bytes:
    """The letter as one that replaces an earlier one."""
    lines = ["This is a correction, and replaces the message that you had before."]
    if played_again:
        lines.append("The session was taken back after that message went out, and played again.")
    lines += ["", "What has changed:", *(f"- {change}" for change in changes)]
    return amended(letter, "Correction:", "\n".join(lines))


def late_results_mail(league: str, club: Club, when: str, files: Sequence[Attachment]) -> bytes:
    text = (
        f"Attached are the zine, your workbook and the results from before {when}, which did not "
        "reach you at the time. They are only for you to read: that session has been played, so "
        "do not use the form in this workbook."
    )
    subject = f"{league}, {club.name}: your mail from before {when}"
    return draft(club.manager, club.email, subject, text, files)
