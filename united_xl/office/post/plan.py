"""Which messages are due: those that the log does not have, as they read now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property, partial

from united_xl.model.chronicle import Chronicle
from united_xl.model.correspondence.post import MailDecision, PostEntries
from united_xl.office.disk.folder import When
from united_xl.office.inbox.review import Review
from united_xl.office.open_league import OpenLeague
from united_xl.office.outgoing.issue import Issue
from united_xl.office.post import calendar
from united_xl.office.post.messages import FILES, Message, Messages, Says, changes, digest
from united_xl.office.post.missed import late_results
from united_xl.office.post.welcomes import to_welcome
from united_xl.office.record.chronicle import chronicle, last_session
from united_xl.office.record.mail_log import Logged, MailKind, MailStatus, Thread
from united_xl.office.record.notices import StoredNotice
from united_xl.reports import post_letters

MOST_ANSWERS = 10  # to one address in 24 hours, lest two machines answer each other for ever
NO_ADDRESS = "There is no usable address on the Managers tab."

_UNSENT = (MailStatus.DEFERRED, MailStatus.MISSED)


@dataclass(frozen=True, slots=True)
class Request:
    """What the GM asks of one sending, beyond what is due."""

    reminders: bool = False  # before their time
    again: bool = False  # every message whose fate is unknown
    clubs: Sequence[str] = ()  # their results, and whatever else did not reach them
    by_hand: bool = False  # he has sent all that is due himself
    replies_only: bool = False  # receipts and reminders, and nothing else


AS_DUE = Request()
REPLIES = Request(replies_only=True)


@dataclass(frozen=True, slots=True)
class Due:
    message: Message
    last: Logged | None  # in its thread
    is_correction: bool = False
    obstacle: str = ""  # why it cannot go now

    @property
    def reference(self) -> str:
        return reference(repr((self.message.thread, self.last and self.last.message_id)))

    @property
    def deferred(self) -> Logged | None:
        return self.last if self.last and self.last.status is MailStatus.DEFERRED else None


def reference(identifier: str) -> str:
    """Names a row of the Mail tab. It changes once that row is acted on, so nothing goes twice."""
    return "M" + digest(identifier)[1:9]


@dataclass(frozen=True)
class Plan:
    """Works out which messages are due. It changes nothing."""

    opened: OpenLeague
    chronicle: Chronicle
    seen: Review
    now: datetime
    entries: PostEntries
    notices: Sequence[StoredNotice]
    request: Request
    _earlier: dict[str, dict[Thread, Message]] = field(default_factory=dict, init=False)

    @cached_property
    def stamp(self) -> str:
        return self.opened.record.in_force()[-1].stamp

    @property
    def when(self) -> When:
        return When.of(self.chronicle.league)

    @cached_property
    def logged(self) -> list[Logged]:
        """The log of the last session and the coming one, and of notices that are still open."""
        log, played = self.opened.mail_log, last_session(self.opened.record.in_force())
        sessions = [played.when, self.when] if played else [self.when]
        others = (stored.key for stored in self.notices if stored.when not in sessions)
        return [
            *(logged for key in others for logged in log.of_notice(key)),
            *(logged for when in sessions for logged in log.of_session(when)),
        ]

    @cached_property
    def threads(self) -> dict[Thread, list[Logged]]:
        found = defaultdict(list)
        for logged in self.logged:
            found[logged.thread].append(logged)
        return dict(found)

    @cached_property
    def messages(self) -> list[Message]:
        """All that could go, in the order in which it would."""
        league, folder = self.chronicle.league, self.opened.folder
        every = self._messages_of(self.chronicle)
        known = {stored.key: stored for stored in self.opened.record.notices.of_session(self.when)}
        notices = (known | {stored.key: stored for stored in self.notices}).values()
        return [
            *late_results(folder, league, self.logged),
            *every.results(),
            *(message for stored in notices for message in every.notices(stored)),
            *every.partings(),
            *every.receipts(),
            *every.reminders(),
            *every.zines(),
        ]

    def _messages_of(self, story: Chronicle) -> Messages:
        new = to_welcome(story.league, story.chapters, self.opened.mail_log)
        return Messages(self.opened.folder, Issue(story, new), self.seen)

    @cached_property
    def due(self) -> list[Due]:
        """The messages to send. Deferred ones go last, so they cannot hold up the rest again."""
        replies = (MailKind.RECEIPT, MailKind.REMINDER)
        asked = (
            m for m in self.messages if m.thread.kind in replies or not self.request.replies_only
        )
        found = filter(None, map(self._due, asked))
        ordered = sorted(found, key=lambda due: due.deferred.at.timestamp() if due.deferred else 0)
        return list(self._with_obstacles(ordered))

    @property
    def unknown(self) -> list[Logged]:
        """Messages that still matter, may or may not have gone, and are not about to go again."""
        waiting = {due.message.thread for due in self.due}
        threads = (m.thread for m in self.messages if m.thread not in waiting)
        latest = (self.threads[thread][-1] for thread in threads if thread in self.threads)
        return [logged for logged in latest if logged.status is MailStatus.UNKNOWN]

    @property
    def unchanged(self) -> list[Logged]:
        """Results that were sent from an earlier state of the league, and still read the same."""
        if self.request.replies_only:
            return []
        quiet = {m.thread for m in self.messages} - {due.message.thread for due in self.due}
        return [
            last
            for thread, (*_, last) in self.threads.items()
            if thread.kind.is_results
            and thread.when == self.when
            and thread in quiet
            and last.status not in _UNSENT
            and last.stamp != self.stamp
        ]

    def decision(self, logged: Logged) -> MailDecision | None:
        """The GM's decision on a thread's latest message, in whichever of its rows he typed it."""
        thread = self.threads[logged.thread]
        typed = (self.entries.decisions.get(self.reference_of(each)) for each in thread)
        return next(filter(None, typed), None) if thread[-1] is logged else None

    def reference_of(self, logged: Logged) -> str:
        latest = self.threads[logged.thread][-1]
        return reference(f"{logged.message_id} {latest.message_id} {latest.status}")

    def _due(self, message: Message) -> Due | None:
        earlier = self.threads.get(message.thread, [])
        last = earlier[-1] if earlier else None
        if not (last and self._is_asked_for(message, last)) and not self._is_new(message, earlier):
            return None
        had = next((each for each in reversed(earlier) if each.status.may_have_arrived), None)
        if had is None or not self._corrects(message, had):
            return Due(message, last)
        return Due(replace(message, write=partial(self._corrected, message, had)), last, True)

    def _is_asked_for(self, message: Message, last: Logged) -> bool:
        if self.decision(last) is MailDecision.AGAIN:
            return True
        if self.request.again and last.status is MailStatus.UNKNOWN:
            return True
        is_results = last.thread.kind.is_results and last.thread.when == self.when
        has_gone = last.status in (MailStatus.SENT, MailStatus.DONE)
        return message.club in self.request.clubs and (is_results or not has_gone)

    def _is_new(self, message: Message, earlier: Sequence[Logged]) -> bool:
        if earlier and earlier[-1].status is MailStatus.DEFERRED:
            if self._reads_the_same(message, earlier[-1]):
                return True
        elif not self._is_its_time(message.thread):
            return False
        settled = [logged for logged in earlier if logged.status not in _UNSENT]
        return not settled or not self._reads_the_same(message, settled[-1])

    def _is_its_time(self, thread: Thread) -> bool:
        match thread.kind:
            case MailKind.REMINDER:
                return self._reminding
            case MailKind.DISMISSAL | MailKind.FAREWELL:
                return True
            case MailKind.NOTICE:
                return any(stored.key == thread.key for stored in self.notices)
        return thread.when == self.when

    @cached_property
    def _reminding(self) -> bool:
        """Whether reminders go now: they are asked for, due, or were cut short last time."""
        league = self.chronicle.league
        if self.request.reminders or calendar.reminders_due(league, self.now):
            return True
        return any(
            (thread.kind, thread.when) == (MailKind.REMINDER, self.when)
            and last.status in (MailStatus.DEFERRED, MailStatus.UNKNOWN)
            for thread, (*_, last) in self.threads.items()
        )

    def _reads_the_same(self, message: Message, logged: Logged) -> bool:
        """Whether it says what was logged. Results of the same state do, in any wording."""
        if message.thread.kind.is_results and logged.stamp == self.stamp:
            return True
        says = message.says()
        return logged.says == says or self._said(logged) == says

    def _said(self, logged: Logged) -> Says:
        """What it said, in this version's words: an upgrade changes digests, but corrects nothing.

        Only results can be written again for that, and only from an entry that is in force.
        """
        if not logged.thread.kind.is_results or logged.thread.when != self.when:
            return logged.says
        if logged.stamp not in self._earlier:
            record = self.opened.record
            source = record.stamped(logged.stamp)
            story = chronicle(record, source) if source in record.in_force() else None
            results = self._messages_of(story).results() if story else ()
            self._earlier[logged.stamp] = {message.thread: message for message in results}
        then = self._earlier[logged.stamp].get(logged.thread)
        return then.says() if then else logged.says

    def _corrects(self, message: Message, had: Logged) -> bool:
        """Whether the message is a correction: the league has changed, and no new file has come."""
        if had.stamp == self.stamp or self._reads_the_same(message, had):
            return False
        return set(message.says().get(FILES, "").split()) <= set(had.says.get(FILES, "").split())

    def _corrected(self, message: Message, had: Logged) -> bytes:
        source = self.opened.record.stamped(had.stamp)
        kind = message.thread.kind
        again = (kind.is_results or kind is MailKind.ZINE) and bool(source and source.undone)
        told = changes(self._said(had), message.says())
        return post_letters.corrected(message.write(), told, played_again=again)

    def _with_obstacles(self, found: Iterable[Due]) -> Iterator[Due]:
        recent = self.opened.mail_log.answers_since(self.now - timedelta(days=1))
        gone = (MailStatus.SENT, MailStatus.UNKNOWN, MailStatus.BOUNCED)
        answers = Counter(each.thread.address.lower() for each in recent if each.status in gone)
        for due in found:
            thread = due.message.thread
            obstacle = "" if thread.address else NO_ADDRESS
            if thread.kind is MailKind.RECEIPT:
                answers[thread.address.lower()] += 1
                if answers[thread.address.lower()] > MOST_ANSWERS:
                    obstacle = f"This address has had {MOST_ANSWERS} receipts in 24 hours."
            yield replace(due, obstacle=obstacle)
