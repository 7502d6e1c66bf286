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
from united_xl.mail.bookmark import Bookmark

INBOX = "INBOX"

_JUNK_FLAG = b"\\junk"
# For a server that flags no folder. Unbekannt is where web.de puts mail from new senders.
_JUNK_NAMES = {"junk", "spam", "bulk", "bulk mail", "junk e-mail", "spamverdacht", "unbekannt"}
_AT_A_TIME = 200  # mails whose size and date are asked for in one command
_HEADER_BYTES = 65_536
_DAWN = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Listed:
    """A mail on the server, not yet downloaded."""

    uid: int
    size: int
    arrived: datetime  # by the server's clock, which the sender cannot set

    @property
    def arrived_in_order(self) -> datetime:
        """The server counts whole seconds. Within one, its numbers tell which mail came first."""
        return self.arrived + timedelta(microseconds=self.uid % 1_000_000)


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

    def new_mail(
        self, folder: str, after: Bookmark | None, since: datetime
    ) -> tuple[Iterator[Listed], Bookmark]:
        """Open a folder. Returns its mail beyond the bookmark, and the bookmark for its end.

        Without a bookmark that still holds, it is the mail that came no earlier than `since`.
        Download it before another folder is opened.
        """
        with _plainly(self._server):
            state = self._client.select_folder(folder, readonly=True)
            validity = int(state[b"UIDVALIDITY"])
            last = self._client.search(["UID", "*"]) if state[b"EXISTS"] else []
            end = self._bookmark(validity, max(last, default=0))
            if after and after == self._bookmark(validity, after.uid):
                first, since = after.uid + 1, _DAWN
                found = self._client.search(["UID", f"{first}:*"]) if end.uid >= first else []
            else:
                day = (since - timedelta(days=1)).date()  # the server's day may not be ours
                first, found = 1, self._client.search(["SINCE", day])
        uids = sorted(uid for uid in found if first <= uid <= end.uid)
        batches = (uids[at : at + _AT_A_TIME] for at in range(0, len(uids), _AT_A_TIME))
        listed = (mail for batch in batches for mail in self._listed(batch))
        return (mail for mail in listed if mail.arrived >= since), end

    def download(self, mail: Listed) -> bytes | None:
        """None if somebody has moved or deleted the mail meanwhile."""
        return self._section(mail, "BODY.PEEK[]")

    def header(self, mail: Listed) -> bytes | None:
        """The header alone, of a mail that is too large to download."""
        return self._section(mail, f"BODY.PEEK[HEADER]<0.{_HEADER_BYTES}>")

    def _bookmark(self, validity: int, uid: int) -> Bookmark:
        found = self._listed([uid]) if uid else []
        return Bookmark(validity, uid, found[0].arrived if found else None)

    def _listed(self, uids: list[int]) -> list[Listed]:
        with _plainly(self._server):
            facts = self._client.fetch(uids, ["RFC822.SIZE", "INTERNALDATE"])
        return [
            Listed(uid, int(mail[b"RFC822.SIZE"]), mail[b"INTERNALDATE"].astimezone(UTC))
            for uid in uids
            if (mail := facts.get(uid))
        ]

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
