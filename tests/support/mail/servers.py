"""Real mail servers for one test, on 127.0.0.1 alone: Dovecot for IMAP and aiosmtpd for SMTP.

Nothing is relayed. What the SMTP server accepts stays in `Smtp.received`.
"""

import imaplib
import logging
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
import warnings
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from functools import cache
from itertools import count
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from united_xl.mail.account import Account, Server

HOST = "127.0.0.1"
PASSWORD = "Schlüssel-for-tests"
JUNK = "Verdacht"  # known by its flag alone

_SETTINGS = """
protocols = imap
listen = {host}
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
mail_location = maildir:{home}/boxes/%n
mail_fsync = never
ssl = required
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
auth_failure_delay = 0
first_valid_uid = 1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/boxes/%n
}}
namespace inbox {{
  inbox = yes
  mailbox {junk} {{
    special_use = \\Junk
    auto = create
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""


def _dovecot():
    return shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")


@cache
def missing():
    """Why the IMAP server cannot be started here, if so. Its settings are those of Dovecot 2.3."""
    if program := _dovecot():
        version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        return None if version.startswith("2.3") else f"Dovecot is {version.strip()}, not 2.3"
    return "Dovecot is not installed (Debian: dovecot-imapd)"


def unused_ports(number):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((HOST, 0))) for _ in range(number)]
        return [each.getsockname()[1] for each in sockets]


class Certificates:
    """An authority of our own, and a certificate from it for the servers."""

    def __init__(self, name=HOST):
        authority = trustme.CA()
        self.authority = authority.cert_pem.bytes().decode()
        self.issued = authority.issue_cert(name)

    def for_server(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.issued.configure_cert(context)
        return context

    def for_client(self):
        return ssl.create_default_context(cadata=self.authority)


class Dovecot:
    """One server, in which any user has a mailbox, all with the same password."""

    def __init__(self, certificates):
        self.certificates = certificates
        self.port, self.starttls_port = unused_ports(2)
        self._users = count(1)

    def new_mailbox(self):
        return Mailbox(self, f"league{next(self._users)}@example.org")

    @contextmanager
    def running(self):
        import grp
        import pwd

        is_root = os.geteuid() == 0  # as whom Dovecot refuses to handle mail
        user = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.geteuid())
        ids = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if is_root else {}
        # Not under pytest's folder, whose path is too long for a Unix socket.
        with tempfile.TemporaryDirectory(prefix="imap", ignore_cleanup_errors=True) as name:
            home = Path(name)
            os.chown(home, user.pw_uid, user.pw_gid)
            self.certificates.issued.private_key_and_cert_chain_pem.write_to_path(
                home / "server.pem"
            )
            settings = _SETTINGS.format(
                host=HOST,
                home=home,
                user=user.pw_name,
                group=grp.getgrgid(user.pw_gid).gr_name,
                password=PASSWORD,
                junk=JUNK,
                port=self.port,
                starttls_port=self.starttls_port,
            )
            (home / "settings").write_text(settings, encoding="utf-8")
            command = [_dovecot(), "-F", "-c", home / "settings"]
            with subprocess.Popen(command, cwd=home, **ids) as process:
                try:
                    self._await(process)
                    yield self
                finally:
                    process.terminate()

    def _await(self, process):
        for _ in range(3000):
            assert process.poll() is None, "Dovecot did not start"
            with suppress(OSError), self.new_mailbox().client():
                return
            time.sleep(0.02)
        raise TimeoutError("Dovecot does not answer")


@dataclass
class Mailbox:
    server: Dovecot
    address: str

    @contextmanager
    def client(self):
        """The mailbox as its owner's own mail program has it."""
        tls = self.server.certificates.for_client()
        with imaplib.IMAP4_SSL(HOST, self.server.port, ssl_context=tls, timeout=60) as client:
            client.authenticate("PLAIN", lambda _: f"\0{self.address}\0{PASSWORD}".encode())
            yield client

    def deliver(self, mail, arrived=None, folder="INBOX"):
        """A mail reaches the server, at that time by the server's clock."""
        with self.client() as client:
            status, _ = client.append(folder, None, arrived or datetime.now(UTC), bytes(mail))
        assert status == "OK"

    def flags(self, folder="INBOX"):
        """Of each mail in the folder, such as whether it has been read."""
        with self.client() as client:
            _, (number,) = client.select(folder, readonly=True)
            lines = client.fetch("1:*", "FLAGS")[1] if int(number) else []
        return [set(imaplib.ParseFlags(line)) - {b"\\Recent"} for line in lines]


@dataclass
class Received:
    recipients: list
    data: bytes

    @property
    def message(self):
        return message_from_bytes(self.data, policy=policy.default)


class Smtp:
    """Takes every message after a login, unless told otherwise.

    `refusals` has an answer for an address. `answers` has one for each of the next messages: None
    to take it, a reply such as "451 Later", or HANG_UP to take it and not say so.
    """

    HANG_UP = "hang up"

    def __init__(self, certificates, *, starttls=True, without=()):
        self.received, self.refusals, self.answers = [], {}, []
        (self.port,) = unused_ports(1)
        self.starttls = starttls
        self._options = {"auth_exclude_mechanism": without, "auth_required": True}
        if certificates and starttls:
            self._options |= {"tls_context": certificates.for_server(), "require_starttls": True}
        else:
            tls = certificates and certificates.for_server()
            self._options |= {"ssl_context": tls, "auth_require_tls": False}

    @contextmanager
    def running(self):
        logging.getLogger("mail.log").disabled = True  # the server's own, which shows logins
        server = Controller(
            self,
            HOST,
            self.port,
            server_hostname="smtp.example.org",
            ready_timeout=60,
            authenticator=self._log_in,
            **self._options,
        )
        with warnings.catch_warnings():  # it does not know that TLS came before the greeting
            warnings.filterwarnings("ignore", "Requiring AUTH while not requiring TLS")
            server.start()
            try:
                yield self
            finally:
                server.stop()

    def _log_in(self, server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        answer = self.answers.pop(0) if self.answers else None
        if answer in (None, self.HANG_UP):
            self.received.append(Received(list(envelope.rcpt_tos), envelope.original_content))
        if answer == self.HANG_UP:
            server.transport.abort()
        return answer or "250 OK"


class FlakyLine:
    """A relay to one of these servers, which cuts the line after so many writes by the client."""

    def __init__(self, port):
        self.cut_after = None  # None for never
        self.writes = 0  # on the latest connection
        self.downloaded = 0  # bytes, in all
        self._target = (HOST, port)
        self._listener = socket.create_server((HOST, 0))
        self.port = self._listener.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server, self.writes = socket.create_connection(self._target), 0
                for ends in ((client, server, True), (server, client, False)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, target, is_from_client):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                if not is_from_client:
                    self.downloaded += len(data)
                elif self.writes == self.cut_after:
                    break
                else:
                    self.writes += 1
                target.sendall(data)
        _hang_up(source)
        _hang_up(target)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


def account(certificates, mailbox=None, smtp=None):
    """The account for these servers. One that is not given is a port where nobody listens."""
    (closed,) = unused_ports(1)
    address = mailbox.address if mailbox else "league@example.org"
    return Account(
        address,
        Server(HOST, mailbox.server.port if mailbox else closed, starttls=False),
        Server(HOST, smtp.port if smtp else closed, starttls=smtp.starttls if smtp else True),
        address,
        address,
        certificates=certificates.authority,
        pause=0,
    )
