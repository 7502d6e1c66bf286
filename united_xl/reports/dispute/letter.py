"""The mail that carries a dispute page."""

from united_xl.model.club import Club
from united_xl.reports.dispute.view import Dispute
from united_xl.reports.mail import Attachment, draft
from united_xl.reports.wording import greeting


def dispute_mail(dispute: Dispute, club: Club, page: Attachment) -> bytes:
    """To the manager of `club`, which is the club as it is today."""
    text = (
        f"{greeting(club)}\n\n"
        f"The attached page shows what the record has on {club.name} in {dispute.title}: what was "
        "ordered, what was fielded and why, and each roll that gives away no secret of the other "
        "side. It opens in any browser."
    )
    if dispute.handed_over:
        text += "\n\nThat session was before your time, so the orders in it are not yours."
    subject = f"{dispute.league}, {club.name}: the record of {dispute.title}"
    return draft(club.manager, club.email, subject, text, [page])
