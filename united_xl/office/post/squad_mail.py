"""Carrying a takeover's squad sheets by mail: out to the managers, and back for the GM's review.

The league does not exist yet. Its papers wait in a folder, with the answers in one of their own.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from email import message_from_bytes
from pathlib import Path, PurePath
from time import sleep

from united_xl.mail.imap import open_mailbox
from united_xl.mail.machine import Origin, read_bounce
from united_xl.mail.outgoing import message_id, ready_to_send
from united_xl.mail.password import password_for
from united_xl.mail.smtp import open_sender
from united_xl.model.findings import Refusal
from united_xl.model.names import name_key
from united_xl.model.words import counted, listed, some_of
from united_xl.office import summaries
from united_xl.office.disk.folder import Folder, free_path, safe_name
from united_xl.office.disk.saving import write_whole
from united_xl.office.inbox.postmarks import mail_digest
from united_xl.office.inbox.unpack import ReceivedFile, unpack, unwrap
from united_xl.office.open_league import locked, open_league, plain_failures
from united_xl.office.post import account, calendar
from united_xl.office.post.account import AccountRequest, refusing_mail_errors
from united_xl.office.post.courier import CUT_OFF, STATUS
from united_xl.office.post.squad_log import Asked, SquadLog, read_log, write_log
from united_xl.office.record.mail_log import MailStatus
from united_xl.office.result import Progress, quietly, tracked
from united_xl.office.takeover import SquadRequest
from united_xl.reports.mail import mailbox
from united_xl.sheets import limits
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.league.squads.sheet import SquadSheet, is_squad_sheet, read_squad_sheet

_LOOK_BACK = timedelta(days=60)  # the GM may have sent the drafts himself, before he had an account
_NAMED = 12  # clubs in one sentence, before the rest are only counted


def has_account(papers: Path) -> bool:
    with plain_failures(Folder(papers)):
        return read_log(papers) is not None


def set_up(papers: Path, request: AccountRequest, ask_password: Callable[[str], str]) -> str:
    """Like `account.set_up`, for a league that is yet to be made."""
    tried, said = account.try_account(request, ask_password)
    with plain_failures(Folder(papers)), locked(Folder(papers)):
        log = read_log(papers) or SquadLog(tried, calendar.now() - _LOOK_BACK)
        write_log(papers, replace(log, account=tried))
    return said


def hand_on(papers: Path, league: Path) -> bool:
    """Give the new league the takeover's account, if it had one. No answer is fetched again."""
    with plain_failures(Folder(papers)):
        log = read_log(papers)
    if log is None:
        return False
    with open_league(league) as opened:
        with opened.record.transaction():
            opened.record.mailbox.set_account(log.account)
            for digest, arrived in log.taken.items():
                opened.record.mailbox.add_fetched(digest, arrived)
        opened.mail_log.open_with_the_league(log.account.address, calendar.now())
    return True


@dataclass(frozen=True, slots=True)
class SquadMail:
    papers: Path
    answers: Path
    requests: Sequence[SquadRequest]  # one for each club

    def unanswered(self) -> list[SquadRequest]:
        """The clubs without a filled sheet among the answers, however those came there."""
        answered = {name_key(sheet.club) for _, sheet in _filled(unpack(self.answers).files)}
        return [each for each in self.requests if name_key(each.club) not in answered]

    def to_ask(self, *, again: bool = False) -> list[SquadRequest]:
        """Those not yet asked at their present address; with `again`, all who can be reached."""
        with self._log() as log:
            silent = (each for each in self.unanswered() if each.addresses)
            return [each for each in silent if again or _last_asked(each, log) is None]

    def standing(self) -> str:
        with self._log() as log:
            return summaries.lines(*self._standing(log))

    def send(self, requests: Sequence[SquadRequest], progress: Progress = quietly) -> str:
        """Each message is in the log before it goes, so none is repeated unasked."""
        sent, stopped = 0, ""
        with self._log() as log, refusing_mail_errors():
            own = log.account
            with open_sender(own, password_for(own.address)) as sender:
                for number, each in enumerate(tracked(requests, "Sending", progress)):
                    if number:
                        sleep(own.pause)
                    asked = Asked(each.addresses, message_id(own.address), MailStatus.UNKNOWN)
                    self._note(log, each.club, replace(asked, reason=CUT_OFF))
                    origin = mailbox(each.league, own.address)
                    data = ready_to_send(each.mail, origin, asked.message_id, calendar.now())
                    delivery = sender.send(data, each.addresses)
                    asked = replace(asked, status=STATUS[delivery.fate], reason=delivery.reason)
                    self._note(log, each.club, asked)
                    sent += asked.status is MailStatus.SENT
                    if asked.status in (MailStatus.DEFERRED, MailStatus.UNKNOWN):
                        stopped = f"{asked.reason} Choose this again later, for the rest."
                        break
            return summaries.lines(
                f"Sent {counted(sent, 'squad sheet')}.", stopped, *self._standing(log)
            )

    def fetch(self) -> str:
        """Save each filled sheet that has come. All other mail stays on the server alone."""
        with self._log() as log, refusing_mail_errors():
            before = len(log.taken)
            said = [line for at, data in _all_mail(log) for line in self._take(log, at, data)]
            new = len(log.taken) - before
            fetched = f"Fetched {counted(new, 'new answer')}." if new else "No new answer."
            return summaries.lines(fetched, *dict.fromkeys(said), *self._standing(log))

    def _take(self, log: SquadLog, arrived: datetime, data: bytes) -> list[str]:
        """Returns what the GM should know of this mail."""
        if (digest := mail_digest(data)) in log.taken:
            return []
        found = unwrap(ReceivedFile("mail", Path(), data))
        if not found.letters:
            return []
        sender, origin = found.letters[0].sender, found.letters[0].origin
        if origin is Origin.BOUNCE:
            self._note_bounce(log, data)
        if origin is not Origin.PERSON:
            return []
        own = [each.club for each in self.requests if sender in map(str.lower, each.addresses)]
        if not (sheets := list(_filled(found.files))):
            wrote = (
                f"{sender} ({listed(own)}) wrote without a filled sheet: read it in the mailbox."
            )
            return [wrote] if own else []
        for file, sheet in sheets:  # the review shows the file's name, and so who sent it
            name = safe_name(f"{sheet.club} from {sender}") + _suffix(file)
            write_whole(free_path(self.answers / name), file.data)
        log.taken[digest] = arrived
        write_log(self.papers, log)
        return [
            f"The sheet of {sheet.club} came from {sender}, which is not that club's address."
            for _, sheet in sheets
            if name_key(sheet.club) not in map(name_key, own)
        ]

    def _note_bounce(self, log: SquadLog, data: bytes) -> None:
        bounce = read_bounce(message_from_bytes(data))
        for club, asked in log.asked.items():
            if bounce.is_final and asked.message_id in bounce.message_ids:
                reason = f"It came back: {bounce.reason or 'no reason was given'}"
                self._note(log, club, replace(asked, status=MailStatus.BOUNCED, reason=reason))

    def _standing(self, log: SquadLog) -> Iterator[str]:
        silent = self.unanswered()
        yield f"{len(self.requests) - len(silent)} of {len(self.requests)} clubs have answered."
        awaited = []
        for each in silent:
            asked = _last_asked(each, log)
            if asked and asked.status is MailStatus.SENT:
                awaited.append(each.club)
            elif asked:
                yield f"The mail for {each.club} may not have arrived. {asked.reason}"
        if awaited:
            yield f"Waiting for {some_of(awaited, _NAMED)}."
        if unreachable := [each.club for each in silent if not each.addresses]:
            yield (
                f"There is no e-mail address for {some_of(unreachable, _NAMED)}. Type one on "
                "Clubs, or type the squad yourself: on Players, or on the club's squad sheet."
            )

    def _note(self, log: SquadLog, club: str, asked: Asked) -> None:
        log.asked[club] = asked
        write_log(self.papers, log)

    @contextmanager
    def _log(self) -> Iterator[SquadLog]:
        with plain_failures(Folder(self.papers)), locked(Folder(self.papers)):
            if (log := read_log(self.papers)) is None:
                raise Refusal("This takeover has no mail account yet.")
            yield log


def _last_asked(request: SquadRequest, log: SquadLog) -> Asked | None:
    """None unless a mail to the club's present address went, or may have, or failed for good."""
    asked = log.asked.get(request.club)
    if asked and asked.addresses == request.addresses and asked.status is not MailStatus.DEFERRED:
        return asked
    return None


def _all_mail(log: SquadLog) -> Iterator[tuple[datetime, bytes]]:
    """A takeover's mailbox is small, so it is read whole each time, and needs no bookmark."""
    with open_mailbox(log.account, password_for(log.account.address)) as server:
        for folder in server.folders():
            for mail in server.new_mail(folder, None, log.since)[0]:
                is_too_large = mail.size > limits.MAIL_BYTES
                if data := server.header(mail) if is_too_large else server.download(mail):
                    yield mail.arrived_in_order, data


def _filled(files: Iterable[ReceivedFile]) -> Iterator[tuple[ReceivedFile, SquadSheet]]:
    for file in files:
        with suppress(Unusable):  # a signature's picture, say
            book = read_book(file.name, file.data)
            if is_squad_sheet(book) and not (sheet := read_squad_sheet(book)).is_untouched:
                yield file, sheet


def _suffix(file: ReceivedFile) -> str:
    """One by which a spreadsheet opens the file, and never one that the sender could make run."""
    suffix = PurePath(file.name).suffix.lower()
    return suffix if suffix in (".xls", ".ods", ".xlsm") else ".xlsx"
