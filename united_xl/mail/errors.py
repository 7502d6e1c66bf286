"""What can go wrong with a mail server, as sentences for somebody who has never heard of TLS."""

import socket
import ssl

_LONGEST_REPLY = 300


class MailError(Exception):
    """The message is for the user, and never holds the password."""


class Unreachable(MailError):
    """The network or the server is down, or the connection broke. Another try may work."""


class NotAccepted(MailError):
    """The server is not to be trusted, or refuses the login. Somebody has to mend the account."""


def connection_error(server: str, error: OSError) -> MailError:
    """The sentence for a failure of the connection itself."""
    if isinstance(error, ssl.SSLCertVerificationError):
        why = (getattr(error, "verify_message", "") or str(error)).rstrip(".")
        return NotAccepted(
            f"{server} could not prove who it is ({why}), so the password was not sent. Check the "
            "server's name and this computer's clock. For a server of your own, give its "
            "certificate when you set up mail (--ca-file)."
        )
    if isinstance(error, ssl.SSLError) and getattr(error, "reason", "") in _NOT_TLS:
        return NotAccepted(
            f"{server} does not start with encryption on that port. Check the port, or write "
            "imap:// or smtp:// in place of imaps:// or smtps://."
        )
    if isinstance(error, socket.gaierror):
        return Unreachable(f"{server} was not found. Check the network, and the server's name.")
    if isinstance(error, TimeoutError):
        return Unreachable(f"{server} did not answer in time. Check the network, and try again.")
    if isinstance(error, ConnectionRefusedError):
        return Unreachable(f"{server} takes no connections. Check the port, or try again later.")
    return broken_off(server)


_NOT_TLS = ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "PACKET_LENGTH_TOO_LONG")


def broken_off(server: str) -> Unreachable:
    return Unreachable(f"{server} broke off the connection. Check the network, and try again.")


def no_encryption(server: str) -> NotAccepted:
    return NotAccepted(f"{server} offers no encryption, so the password was not sent.")


def wrong_login(server: str, user: str) -> NotAccepted:
    """The server's own words are left out, since some servers repeat what they were sent."""
    return NotAccepted(
        f"{server} did not accept the password for {user}. Most providers want an app password, "
        "not the one for their web site. Give that when you set up mail."
    )


def quoted(reply: bytes | str) -> str:
    """A server's words on one line, short and printable."""
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    printable = "".join(char if char.isprintable() else " " for char in text)
    return " ".join(printable.split())[:_LONGEST_REPLY]
