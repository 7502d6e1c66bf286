"""Where the mailbox's password is: the environment or the system's keyring, and nowhere else."""

import os

import keyring
from keyring.errors import KeyringError

from united_xl.mail.errors import NotAccepted

VARIABLE = "UNITED_XL_MAIL_PASSWORD"

_SERVICE = "united-xl"


def from_environment() -> str:
    return os.environ.get(VARIABLE, "")


def stored_password(address: str) -> str:
    """The environment's password, else the keyring's, else an empty string."""
    try:
        return from_environment() or keyring.get_password(_SERVICE, address) or ""
    except (KeyringError, OSError, RuntimeError):  # there is no keyring, or it is locked
        return ""


def password_for(address: str) -> str:
    if password := stored_password(address):
        return password
    raise NotAccepted(
        f"This computer's keyring has no password for {address}, or is locked. Choose Set up "
        f"mail in the Start menu ('mail setup'), or put the password in the variable {VARIABLE}."
    )


def keep_password(address: str, password: str) -> bool:
    """Put the password in the keyring. False if this computer has none that takes it."""
    try:
        keyring.set_password(_SERVICE, address, password)
    except (KeyringError, OSError, RuntimeError):
        return False
    return True
