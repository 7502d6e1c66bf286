"""The fixtures that give a test its mail servers and a keyring of its own."""

import keyring
import pytest
from keyring.backend import KeyringBackend

from tests.support.mail.servers import PASSWORD, Certificates, Dovecot, Smtp
from united_xl.mail.password import VARIABLE


@pytest.fixture(scope="session")
def certificates():
    return Certificates()


@pytest.fixture(scope="session")
def dovecot(certificates):
    with Dovecot(certificates).running() as server:
        yield server


@pytest.fixture
def mailbox(dovecot):
    """An empty one."""
    return dovecot.new_mailbox()


@pytest.fixture
def smtp(certificates):
    with Smtp(certificates).running() as server:
        yield server


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        super().__init__()
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password


@pytest.fixture(autouse=True)
def own_keyring(monkeypatch):
    """No test sees the real keyring, or a password in the developer's environment."""
    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    ring = MemoryKeyring()
    keyring.set_keyring(ring)
    return ring


@pytest.fixture
def password(own_keyring, monkeypatch):
    """The test servers' password, in the environment."""
    monkeypatch.setenv(VARIABLE, PASSWORD)
    return PASSWORD
