"""Reading a mailbox over IMAP without changing it: a person reads the same mailbox."""

import imaplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from united_xl.mail import errors
from united_xl.mail.account import TIMEOUT, Account

INBOX = "INBOX"

_JUNK_FLAG = b"\\junk"
# For a server that flags no folder. Unbekannt is where web.de puts mail from new senders.
_JUNK_NAMES = {"junk", "spam", "bulk", "bulk mail", "junk e-mail", "spamverdacht", "unbekannt"}
_AT_A_TIME = 200  # mails whose size and date are asked for in one command
_HEADER_BYTES = 65_536


@dataclass(frozen=True, slots=True)
class Bookmark:
    """How far a folder has been read. It only saves downloads: a mail is known by its bytes."""

    validity: int = 0  # the server changes this when it numbers the folder's mails anew
    uid: int = 0
    arrived: datetime | None = None  # of that mail, to notice a renumbering that was not announced


@dataclass(frozen=True, slots=True)
class Listed:
    """A mail on the server, not yet downloaded."""

    uid: int
    size: int
    arrived: datetime  # by the server's clock, which the sender cannot set
    bookmark: Bookmark  # for when this mail and all before it are dealt with


class Mailbox:
    """Every method raises MailError if the server fails."""

    def __init__(self, client: IMAPClient, server: str) -> None:
        self._client = client
        self._server = server

    def folders(self) -> list[str]:
        """The inbox, and wherever the provider puts mail that it takes for junk."""
        with _plainly(self._server):
            listing = self._client.list_folders()
        junk = []
        for flags, separator, name in listing:
            lowered = {flag.lower() for flag in flags}
            leaf = name.rpartition(separator.decode())[2] if separator else name
            is_junk = _JUNK_FLAG in lowered or leaf.lower() in _JUNK_NAMES
            if is_junk and b"\\noselect" not in lowered:
                junk.append(name)
        return [INBOX, *junk]

    def new_mail(self, folder: str, after: Bookmark, since: datetime) -> Iterator[Listed]:
        """Open a folder, and list what lies beyond the bookmark and came no earlier than `since`.

        Download each mail before another folder is opened.
        """
        with _plainly(self._server):
            validity = int(self._client.select_folder(folder, readonly=True)[b"UIDVALIDITY"])
            last = after.uid if self._still_holds(after, validity) else 0
            day = (since - timedelta(days=1)).date()  # the server's day may not be ours
            found = self._client.search(["UID", f"{last + 1}:*", "SINCE", day])
        uids = sorted(uid for uid in found if uid > last)  # n:* has the last mail even below n
        for start in range(0, len(uids), _AT_A_TIME):
            batch = self._listed(uids[start : start + _AT_A_TIME], validity)
            yield from (mail for mail in batch if mail.arrived >= since)

    def download(self, mail: Listed) -> bytes | None:
        """None if somebody has moved or deleted the mail meanwhile."""
        return self._section(mail, "BODY.PEEK[]")

    def header(self, mail: Listed) -> bytes | None:
        """The header alone, of a mail that is too large to download."""
        return self._section(mail, f"BODY.PEEK[HEADER]<0.{_HEADER_BYTES}>")

    def _still_holds(self, bookmark: Bookmark, validity: int) -> bool:
        """A folder that was deleted and made again within a second can have its old validity."""
        if bookmark.validity != validity or not bookmark.uid:
            return False
        return [mail.bookmark for mail in self._listed([bookmark.uid], validity)] == [bookmark]

    def _listed(self, uids: list[int], validity: int) -> list[Listed]:
        with _plainly(self._server):
            facts = self._client.fetch(uids, ["RFC822.SIZE", "INTERNALDATE"])
        listed = []
        for uid in filter(facts.__contains__, uids):
            arrived = facts[uid][b"INTERNALDATE"].astimezone(UTC)
            size = int(facts[uid][b"RFC822.SIZE"])
            listed.append(Listed(uid, size, arrived, Bookmark(validity, uid, arrived)))
        return listed

    def _section(self, mail: Listed, section: str) -> bytes | None:
        with _plainly(self._server):
            answer = self._client.fetch([mail.uid], [section]).get(mail.uid, {})
        return next((data for name, data in answer.items() if name.startswith(b"BODY[")), None)


@contextmanager
def open_mailbox(account: Account, password: str, timeout: float = TIMEOUT) -> Iterator[Mailbox]:
    server, tls = account.imap, account.tls()
    name = f"The IMAP server {server}"
    with _plainly(name):
        client = IMAPClient(
            server.host, server.port, ssl=not server.starttls, ssl_context=tls, timeout=timeout
        )
    try:
        client.normalise_times = False  # or arrival times would lose their time zone
        with _plainly(name):
            if server.starttls:
                if not client.has_capability("STARTTLS"):
                    raise errors.no_encryption(name)
                client.starttls(tls)
            _log_in(client, name, account.imap_user, password)
        yield Mailbox(client, name)
        with suppress(OSError, imaplib.IMAP4.error):
            client.logout()
    finally:
        with suppress(OSError, imaplib.IMAP4.error):
            client.shutdown()


def _log_in(client: IMAPClient, server: str, user: str, password: str) -> None:
    """PLAIN goes first, since LOGIN cannot carry a password with an umlaut."""
    log_in = client.plain_login if client.has_capability("AUTH=PLAIN") else client.login
    try:
        log_in(user, password)
    except LoginError as error:
        if isinstance(error.__context__, imaplib.IMAP4.abort) or "[UNAVAILABLE]" in str(error):
            raise errors.broken_off(server) from None
        raise errors.wrong_login(server, user) from None
    except UnicodeEncodeError:
        raise errors.NotAccepted(f"{server} takes only passwords of plain ASCII signs.") from None


@contextmanager
def _plainly(server: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise errors.connection_error(server, error) from None
    except imaplib.IMAP4.abort:
        raise errors.broken_off(server) from None
    except imaplib.IMAP4.error as error:
        raise errors.Unreachable(f"{server} answered: {errors.quoted(str(error))}") from None
