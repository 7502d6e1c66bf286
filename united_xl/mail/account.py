"""The league's mailbox: its address and servers. The password is kept apart: see `password`."""

import re
import ssl
from dataclasses import dataclass
from typing import Literal, Self

from united_xl.mail.errors import MailError

Protocol = Literal["imap", "smtp"]

TIMEOUT = 60.0  # seconds, for each exchange with a server
PAUSE = 2.0  # seconds between two messages, so that a provider does not take them for spam

_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}
_URL = re.compile(r"(?P<scheme>\w+)://(?P<host>[\w.-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?/?")


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int
    starttls: bool  # the connection is encrypted after the greeting, rather than at once

    @classmethod
    def parse(cls, url: str, protocol: Protocol) -> Self:
        """From `imaps://HOST:PORT` (TLS at once) or `imap://HOST:PORT` (STARTTLS); SMTP alike."""
        found = _URL.fullmatch(url.strip().lower())
        if found and found["scheme"] in (protocol, f"{protocol}s"):
            host, port = found["host"].strip("[]"), int(found["port"] or _PORTS[found["scheme"]])
            if 0 < port < 2**16 and _is_host(host):
                return cls(host, port, starttls=found["scheme"] == protocol)
        # The text is not repeated: a URL that was copied from elsewhere may hold a password.
        raise MailError(
            f"Give the {protocol.upper()} server as {protocol}s://HOST:PORT, or as "
            f"{protocol}://HOST:PORT if it uses STARTTLS, with no user or password in it."
        )

    def url(self, protocol: Protocol) -> str:
        return f"{protocol}://{self}" if self.starttls else f"{protocol}s://{self}"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _is_host(name: str) -> bool:
    try:
        return bool(name.encode("idna"))
    except UnicodeError:
        return False


@dataclass(frozen=True, slots=True)
class Account:
    address: str
    imap: Server
    smtp: Server
    imap_user: str
    smtp_user: str
    gm: str = ""  # where notices for the GM go; empty for the mailbox itself
    certificates: str = ""  # PEM: authorities to trust beside the system's own
    pause: float = PAUSE

    def tls(self) -> ssl.SSLContext:
        """A context that verifies the server. The standard library's mail classes use none.

        It asks the operating system whom to trust, as python.org's Mac build has no list.
        """
        import truststore

        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if self.certificates:
            try:
                context.load_verify_locations(cadata=self.certificates)
            except (ssl.SSLError, TypeError, ValueError):
                raise MailError("The certificate file holds no PEM certificate.") from None
        return context
