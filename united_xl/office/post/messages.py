"""The messages that a league could send now: to whom, what each says, and how it is written.

They are written from the record and not read from the outbox, so each is current and goes to the
address on record, whatever has happened to the drafts.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.settings import Settings
from united_xl.office.disk.folder import Folder, When
from united_xl.office.inbox.review import Review
from united_xl.office.outgoing.issue import Issue
from united_xl.office.outgoing.outbox import attachment_of, club_workbooks
from united_xl.office.record.mail_log import MailKind, Thread
from united_xl.office.record.notices import StoredNotice
from united_xl.reports import letters, post_letters
from united_xl.reports.club.letter.contents import letter_body
from united_xl.reports.handovers import Departure
from united_xl.reports.mail import Attachment, addresses, has_reader
from united_xl.reports.public_letters import Subscriber, on_the_list, parting_mail, waiting_mail

Says = dict[str, str]  # the name of each part of a message, and its words or their digest

FILES = "The files received"
MANAGER = "manager"  # of a missed mail: the digest of the key that it held

_TEXT = "The text below"  # all of it, so that no section can change unnoticed
_DIGEST = re.compile("#[0-9a-f]{12}")


@dataclass(frozen=True, slots=True)
class Message:
    """A message to one address. Both functions take time, and are called only if need be."""

    thread: Thread
    club: str
    write: Callable[[], bytes]
    says: Callable[[], Says] = dict  # one that says nothing here is never corrected


def digest(*values: object) -> str:
    return "#" + sha256(repr(values).encode()).hexdigest()[:12]


def reader_of(club: Club) -> str:
    return digest(club.key, club.draw)


def changes(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    """A line for each part that differs, with its words where they are short.

    The text as a whole is named only if no other part explains its change.
    """
    changed = {part: words for part, words in new.items() if old.get(part) != words}
    if len(changed) > 1:
        changed.pop(_TEXT, None)
    return [
        f"{part}." if _DIGEST.match(words) else f"{part}: {words} (before: {old.get(part, 'none')})"
        for part, words in changed.items()
    ]


class Messages:
    def __init__(self, folder: Folder, issue: Issue, seen: Review) -> None:
        self._folder, self._league, self._seen = folder, issue.chronicle.league, seen
        self._issue, self._when = issue, When.of(self._league)

    def results(self) -> Iterator[Message]:
        """Each manager's results or welcome. Without a usable address, its address is empty."""
        for club in filter(has_reader, self._league.clubs):
            says = partial(self._results_say, club.name)
            kind = MailKind.WELCOME if club.name in self._issue.newcomers else MailKind.RESULTS
            for address in addresses(club.email) or [""]:
                write = partial(self._results, self._briefing(club, address))
                yield Message(self._thread(kind, club, address), club.name, write, says)

    def notices(self, stored: StoredNotice) -> Iterator[Message]:
        """This notice to each manager. Its thread is the same in any session, so it goes once."""
        for club, address in self._addresses():
            thread = Thread(MailKind.NOTICE, stored.when, digest(club.key), address, stored.key)
            to = replace(club, email=address)
            write = partial(post_letters.notice_mail, self._league.name, to, stored.notice)
            yield Message(thread, club.name, write)

    def receipts(self) -> Iterator[Message]:
        for club, address in self._addresses():
            if club.name in self._seen.by_club:
                write = partial(self._receipt, self._briefing(club, address))
                says = partial(self._receipt_says, club.name)
                yield Message(self._thread(MailKind.RECEIPT, club, address), club.name, write, says)

    def reminders(self) -> Iterator[Message]:
        silent = {club.name for club in self._seen.to_remind}
        for club, address in self._addresses():
            if club.name in silent:
                write = partial(self._reminder, self._briefing(club, address))
                yield Message(self._thread(MailKind.REMINDER, club, address), club.name, write)

    def partings(self) -> Iterator[Message]:
        """A dismissal or farewell to each who has gone. Its thread survives Undo: it goes once."""
        times: Counter[tuple[MailKind, When, str]] = Counter()
        for gone in self._issue.departures:
            change, when = gone.change, When(*gone.before)
            kind = MailKind.DISMISSAL if change.sacked else MailKind.FAREWELL
            times[kind, when, change.manager] += 1
            reader, key = digest(change.manager), str(times[kind, when, change.manager])
            for address in addresses(change.email):
                write = partial(self._parting, gone, address)
                yield Message(Thread(kind, when, reader, address, key), change.club, write)

    def zines(self) -> Iterator[Message]:
        """To the waiting list as the GM has typed it, whether that is taken in or not."""
        for one in self._issue.subscribers(self._seen.league):
            thread = Thread(MailKind.ZINE, self._when, "", one.address)
            write = partial(self._waiting, one)
            yield Message(thread, on_the_list(one.name), write, self._zine_says)

    def _addresses(self) -> Iterator[tuple[Club, str]]:
        return ((club, each) for club in self._league.clubs for each in addresses(club.email))

    def _thread(self, kind: MailKind, club: Club, address: str) -> Thread:
        return Thread(kind, self._when, reader_of(club), address)

    def _briefing(self, club: Club, address: str) -> Briefing:
        return replace(self._issue.briefings[club.name], club=replace(club, email=address))

    @cached_property
    def _workbooks(self) -> dict[str, Path]:
        return club_workbooks(self._folder, self._league)

    def _workbook(self, club: str) -> Attachment:
        return attachment_of(self._workbooks[club], self._issue.workbook(club))

    def _results(self, briefing: Briefing) -> bytes:
        return self._issue.mail(briefing, self._workbook(briefing.club.name))

    def _receipt(self, briefing: Briefing) -> bytes:
        return letters.receipt_mail(briefing, self._seen.receipts[briefing.club.name])

    def _reminder(self, briefing: Briefing) -> bytes:
        return letters.reminder_mail(briefing, self._workbook(briefing.club.name))

    def _parting(self, gone: Departure, address: str) -> bytes:
        return parting_mail(self._issue.public, gone, address, self._issue.zine)

    def _waiting(self, subscriber: Subscriber) -> bytes:
        return waiting_mail(self._issue.public, subscriber, self._issue.zine)

    def _zine_says(self) -> Says:
        """Those who only read along are told again if a score changes, and for nothing less."""
        return {"The scores": digest([game.score for game in self._issue.public.games])}

    @cached_property
    def _zine(self) -> str:
        return digest(self._issue.zine.data)

    def _results_say(self, club: str) -> Says:
        briefing, report = self._issue.briefings[club], self._issue.reports[club]
        results = " ".join(match.summary for match in report.matches) or "none"
        return {
            **({} if club in self._issue.newcomers else {"Your results": results}),
            "The deadline": briefing.deadline or "none",
            "Your report": digest(replace(report, settings=Settings())),
            "Your club, on your form": digest(replace(briefing.club, email="")),
            "The lots, on your form": digest(briefing.lots),
            "The settings, on your form": digest(briefing.settings),
            "The coming matches": digest(briefing.fixtures),
            "The zine": self._zine,
            _TEXT: digest(letter_body(self._issue.facts(briefing)).plain),
        }

    def _receipt_says(self, club: str) -> Says:
        """Digests of a receipt's content, less the deadline: the results mail corrects that."""
        text = self._seen.receipts[club].partition("\nDeadline: ")[0]
        files = sorted(digest(item.name) for item in self._seen.inbox.items_of(club))
        return {FILES: " ".join(files), "What the league makes of your orders, below": digest(text)}
