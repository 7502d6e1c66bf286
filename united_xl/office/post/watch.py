"""Running a league with nobody there: fetch, answer and remind, and after the deadline play.

It never decides for the GM. Where he would be asked, it mails him once and waits.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from time import sleep

from united_xl.model.correspondence.deadline import EXAMPLE
from united_xl.model.findings import Finding, Refusal
from united_xl.model.words import counted
from united_xl.office import jobs, summaries
from united_xl.office.context import JobContext
from united_xl.office.disk.folder import When
from united_xl.office.inbox.review import Review
from united_xl.office.open_league import OpenLeague, open_league
from united_xl.office.outdated import lost_bids
from united_xl.office.own_fault import own_fault
from united_xl.office.post import calendar
from united_xl.office.post.account import MailRefusal, account_of
from united_xl.office.post.courier import notify_gm
from united_xl.office.post.fetch import fetch_mail
from united_xl.office.post.plan import AS_DUE, REPLIES
from united_xl.office.post.send import send_due
from united_xl.office.record.chronicle import was_taken_back
from united_xl.office.result import Unfinished, quietly

_NO_DATE = (
    f"Without a date, no session is played. Type one such as {EXAMPLE} as the Deadline on the "
    "Desk, and press Refresh."
)
_GO_ON = (
    "Open the master and press Check orders to see it all. Then press Run session, or put it "
    "right and close the master: the next round tries again."
)


@dataclass(slots=True)
class Round:
    """What one round did, in sentences. A round in which nothing happened has none."""

    news: list[str] = field(default_factory=list)
    has_unsent: bool = False


def keep_watch(folder: Path, minutes: float, say: Callable[[str], None], *, run: bool) -> None:
    """Round after round, until the process is stopped. Only a league without an account ends it."""
    with open_league(folder) as opened:
        address = account_of(opened).address
    say(f"Watching {address} every {counted(minutes, 'minute')}. Ctrl-C stops it.")
    last: list[str] = []
    while True:
        try:
            news = one_round(folder, run=run).news
        except (Refusal, Unfinished) as trouble:
            news = [str(trouble)]
        except Exception as error:
            news = [own_fault(error, folder)]
        if news and news != last:
            say(summaries.lines(f"{calendar.now().astimezone():%Y-%m-%d %H:%M}", *news))
        last = news
        sleep(minutes * 60)


def one_round(folder: Path, *, run: bool) -> Round:
    """Raises Refusal if a server fails before the run: orders or receipts may be waiting."""
    with open_league(folder) as opened:
        watcher = _Watcher(opened, run)
        try:
            watcher.work()
        except MailRefusal as refusal:
            news = [*watcher.round.news, str(refusal), *_worded(refusal.findings)]
            if not watcher.has_played:
                raise Refusal(summaries.lines(*news)) from None
            return Round(news, has_unsent=True)
        except (Refusal, OSError, sqlite3.Error):
            raise
        except Exception as error:
            trouble = str(error) if isinstance(error, Unfinished) else own_fault(error, folder)
            with suppress(Exception):  # the first fault is the one to raise
                watcher.tell_gm("the league is stuck", [trouble])
            raise
        return watcher.round


class _Watcher:
    def __init__(self, opened: OpenLeague, run: bool) -> None:
        self.round = Round()
        self.has_played = False
        self._opened, self._run = opened, run
        self._context = JobContext(opened, None, quietly)
        # A GM who runs the sessions himself may want to read the zine before it goes.
        self._request = AS_DUE if run else REPLIES

    def work(self) -> None:
        started = calendar.now()
        self.fetch(started)
        self.send()
        self.has_played = self._run and self.play_if_due(started)
        if self.has_played:
            self.send()

    def fetch(self, now: datetime) -> None:
        report = fetch_mail(self._opened, now)
        if report.taken or report.strangers:
            self.round.news.append(report.summary)
        if report.findings:
            self.tell_gm("trouble with a mail", _worded(report.findings))

    def send(self) -> None:
        try:
            sending = send_due(self._context, calendar.now(), self._request)
        except MailRefusal:
            raise
        except Refusal as refusal:
            why = [str(refusal), *_worded(refusal.findings)]
            self.tell_gm("no mail goes out", why, self._opened.record.in_force()[-1].stamp)
            return
        self.round.has_unsent = bool(sending.left)
        if sending.sent or sending.left:
            self.round.news.append(sending.summary)
        if troubles := sending.result.view.post.agenda:
            self.tell_gm("some mail needs you", troubles)

    def play_if_due(self, fetched_at: datetime) -> bool:
        """Only a fetch that began after the deadline can have brought all that counts."""
        context = self._context
        league, _ = context.as_if_taken_in(context.master.entries)
        session, cutoff = summaries.session(league), calendar.cutoff_of(league)
        if cutoff is None:
            self.tell_gm(f"{session} needs a deadline", [_NO_DATE])
        if cutoff is None or fetched_at <= cutoff:
            return False
        try:
            seen, _ = context.review_files([context.folder.inbox])
            reasons = list(_reasons_to_wait(context, seen))
            played = None if reasons else jobs.run_session(context, unattended=True)
        except Refusal as refusal:
            reasons, played = [str(refusal), *_worded(refusal.findings, errors_only=True)], None
        if played is None:
            self.tell_gm(f"{session} waits for you", [*reasons, _GO_ON], cutoff.isoformat())
            return False
        self.round.news.append(played.summary)
        self._context = JobContext(self._opened, None, quietly)
        return True

    def tell_gm(self, about: str, sentences: Sequence[str], occasion: str = "") -> None:
        """In the terminal, and by mail unless he has had these words in this session.

        On another `occasion`, such as a deadline that he has put off, the same words are news.
        """
        league, text = self._opened.league, summaries.lines(*sentences)
        self.round.news.append(f"{about.capitalize()}. {text}")
        key = hashlib.sha256(ascii((When.of(league), about, text, occasion)).encode()).hexdigest()
        notify_gm(self._opened, key, f"{league.name}: {about}", text)


def _reasons_to_wait(context: JobContext, seen: Review) -> Iterator[str]:
    """What the Run button would ask about. All else that is amiss, the run itself refuses."""
    if was_taken_back(context.record, seen.league.deadline):
        yield "You have taken this session back, so it is yours to run, or to give a new deadline."
    yield from seen.undecided
    yield from _worded(list(lost_bids(context.league, seen.league, lambda: seen.inbox.orders)))


def _worded(findings: Sequence[Finding], *, errors_only: bool = False) -> list[str]:
    chosen = (finding for finding in findings if finding.is_error or not errors_only)
    return [f"{found.club}: {found}" if found.club else str(found) for found in chosen]
