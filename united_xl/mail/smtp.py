"""Handing messages to an SMTP server, and knowing for each whether it has gone."""

import re
import smtplib
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from united_xl.mail import errors
from united_xl.mail.account import TIMEOUT, Account

_OK, _AUTHENTICATED, _CHALLENGE, _GO_AHEAD = 250, 235, 334, 354
# Some providers give their daily limit a 5xx code, as if the message could never go.
_LIMIT = re.compile(r"\b5\.4\.5\b|(daily|sending|relay|rate) (\w+ )?(limit|quota)|too many m", re.I)


class Fate(Enum):
    SENT = auto()  # to one recipient at least
    REFUSED = auto()  # it did not go, and trying again will not help
    DEFERRED = auto()  # it did not go, and neither will any other for now
    UNKNOWN = auto()  # the connection broke between its last byte and the server's answer


@dataclass(frozen=True, slots=True)
class Delivery:
    fate: Fate
    reason: str = ""  # a sentence, unless all went well
    refused: Mapping[str, str] = field(default_factory=dict)  # addresses, with the server's words


class _Declined(Exception):
    def __init__(self, code: int, reply: bytes) -> None:
        super().__init__(f"{code} {errors.quoted(reply)}")
        self.is_final = code >= 500 and not _LIMIT.search(str(self))


class Sender:
    def __init__(self, client: smtplib.SMTP, server: str, address: str) -> None:
        self._client = client
        self._server = server
        self._address = address

    def send(self, message: bytes, recipients: Sequence[str]) -> Delivery:
        """Never raises. After DEFERRED or UNKNOWN, send nothing more on this connection."""
        try:
            self._start()
            refused = self._name(recipients)
            if len(refused) == len(recipients):
                self._reset()
                return Delivery(Fate.REFUSED, self._about(refused), refused)
            self._transmit(message)
        except _Declined as declined:
            return self._declined(declined)
        except OSError:
            return Delivery(Fate.DEFERRED, str(errors.broken_off(self._server)))
        return self._verdict(refused)

    def _start(self) -> None:
        """A refusal of the sender concerns every message, so it is never final for this one."""
        try:
            _expect(_OK, self._client.mail(self._address))
        except _Declined as declined:
            declined.is_final = False
            raise

    def _name(self, recipients: Sequence[str]) -> dict[str, str]:
        refused = {}
        for address in recipients:
            try:
                _expect(_OK, self._client.rcpt(address))
            except _Declined as declined:
                if not declined.is_final:
                    raise
                refused[address] = str(declined)
        return refused

    def _transmit(self, message: bytes) -> None:
        """Not `SMTP.data`, whose failure does not tell whether the last byte had gone."""
        _expect(_GO_AHEAD, self._client.docmd("DATA"))
        lines = (b"." + line if line.startswith(b".") else line for line in message.splitlines())
        self._client.send(b"\r\n".join((*lines, b".", b"")))

    def _verdict(self, refused: Mapping[str, str]) -> Delivery:
        try:
            _expect(_OK, self._client.getreply())
        except _Declined as declined:
            return self._declined(declined)
        except OSError:
            return Delivery(Fate.UNKNOWN, f"{self._server} broke off before it confirmed this.")
        return Delivery(Fate.SENT, self._about(refused), refused)

    def _declined(self, declined: _Declined) -> Delivery:
        if not declined.is_final:
            return Delivery(Fate.DEFERRED, f"{self._server} takes no more for now: {declined}")
        self._reset()
        return Delivery(Fate.REFUSED, f"{self._server} refused the message: {declined}")

    def _about(self, refused: Mapping[str, str]) -> str:
        return " ".join(f"{self._server} refused {to}: {why}" for to, why in refused.items())

    def _reset(self) -> None:
        with suppress(OSError):  # the next message finds out
            self._client.rset()


def _expect(code: int, answer: tuple[int, bytes]) -> None:
    """Any code of the same hundred will do: 251 is as good as 250."""
    if answer[0] < 0:  # half a line, from a connection that is breaking
        raise ConnectionResetError
    if answer[0] // 100 != code // 100:
        raise _Declined(*answer)


@contextmanager
def open_sender(account: Account, password: str, timeout: float = TIMEOUT) -> Iterator[Sender]:
    name = f"The SMTP server {account.smtp}"
    with _plainly(name):
        client = _connect(account, timeout)
    try:
        with _plainly(name):
            client.ehlo()
            if account.smtp.starttls:
                if not client.has_extn("starttls"):
                    raise errors.no_encryption(name)
                client.starttls(context=account.tls())
                client.ehlo()
            _log_in(client, name, account.smtp_user, password)
        yield Sender(client, name, account.address)
        with suppress(OSError):
            client.quit()
    finally:
        client.close()


def _connect(account: Account, timeout: float) -> smtplib.SMTP:
    """The greeting names the mailbox's domain: this computer's name is nobody's business."""
    server, domain = account.smtp, account.address.rpartition("@")[2]
    if server.starttls:
        return smtplib.SMTP(server.host, server.port, domain, timeout)
    return smtplib.SMTP_SSL(
        server.host, server.port, domain, timeout=timeout, context=account.tls()
    )


def _log_in(client: smtplib.SMTP, server: str, user: str, password: str) -> None:
    """Not `SMTP.login`, which cannot send a password with an umlaut."""
    offered = client.esmtp_features.get("auth", "").upper().split()
    if "PLAIN" in offered:
        code, _ = client.docmd("AUTH", "PLAIN " + _base64(f"\0{user}\0{password}"))
    elif "LOGIN" in offered:
        code, _ = client.docmd("AUTH", "LOGIN")
        for answer in (user, password):
            if code == _CHALLENGE:
                code, _ = client.docmd(_base64(answer))
    else:
        raise errors.NotAccepted(f"{server} takes no login with a password on that port.")
    if code >= 500:
        raise errors.wrong_login(server, user)
    if code != _AUTHENTICATED:
        raise errors.Unreachable(f"{server} takes no login just now. Try again later.")


def _base64(text: str) -> str:
    return b64encode(text.encode(errors="surrogateescape")).decode()


@contextmanager
def _plainly(server: str) -> Iterator[None]:
    try:
        yield
    except smtplib.SMTPResponseException as error:
        words = errors.quoted(error.smtp_error)
        raise errors.Unreachable(f"{server} answered: {error.smtp_code} {words}") from None
    except smtplib.SMTPServerDisconnected as error:
        cause = error.__context__ if isinstance(error.__context__, OSError) else error
        raise errors.connection_error(server, cause) from None
    except OSError as error:
        raise errors.connection_error(server, error) from None
