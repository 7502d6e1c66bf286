"""Whose next mail is a welcome: a newcomer's, and that of one whom his welcome never reached."""

from collections.abc import Sequence

from united_xl.model.chronicle import Chapter
from united_xl.model.league import League
from united_xl.office.disk.folder import When
from united_xl.office.post.messages import MANAGER, digest, reader_of
from united_xl.office.record.mail_log import MailKind, MailLog, MailStatus
from united_xl.reports.chapters import since_the_last_run
from united_xl.reports.handovers import newcomers
from united_xl.reports.mail import addresses
from united_xl.reports.renames import restated


def to_welcome(league: League, chapters: Sequence[Chapter], log: MailLog) -> set[str]:
    """Not one who has this session's form in a results mail, as an older version sent it."""
    results = (e for e in log.of_session(When.of(league)) if e.thread.kind is MailKind.RESULTS)
    had = {(e.thread.reader, e.thread.address) for e in results if e.status.may_have_arrived}
    served = (c for c in league.clubs for to in addresses(c.email) if (reader_of(c), to) in had)
    return _unwelcomed(league, chapters, log) - {club.name for club in served}


def _unwelcomed(league: League, chapters: Sequence[Chapter], log: MailLog) -> set[str]:
    """One who has given orders without it needs no welcome any more."""
    recent = restated(since_the_last_run(chapters))
    if not recent or not recent[0].played:
        return newcomers(league, recent)
    last = recent[0]
    logged = log.of_session(When(last.season, last.session))
    welcomes = [each for each in logged if each.thread.kind is MailKind.WELCOME]
    had = {e.thread.reader for e in welcomes if e.status in (MailStatus.SENT, MailStatus.DONE)}
    missed = {each.says.get(MANAGER) for each in welcomes if each.thread.reader not in had}
    silent = (club for club in league.clubs if club.manager and club.name not in last.orders)
    return newcomers(league, recent) | {club.name for club in silent if digest(club.key) in missed}
