"""A league with a mail account on the test servers, and managers who write to it."""

from email.message import EmailMessage

from tests.support.gm import command
from tests.support.mail_servers import HOST

NOTICES = "gm@example.org"


def setup_words(root, mailbox, smtp, *, imap_port=None, smtp_port=None):
    """The `mail setup` command for these servers, or for relays to them."""
    authority = root.parent / "authority.pem"
    authority.write_text(mailbox.server.certificates.authority)
    return [
        *("mail", "setup", root, "--address", mailbox.address, "--gm", NOTICES),
        *("--imap", f"imaps://{HOST}:{imap_port or mailbox.server.port}"),
        *("--smtp", f"smtp://{HOST}:{smtp_port or smtp.port}"),
        *("--ca-file", authority, "--pause", 0),
    ]


def set_up(gm, mailbox, smtp, **ports):
    """The password must be in the environment: see the fixture `password`."""
    answer = command(*setup_words(gm.root, mailbox, smtp, **ports))
    assert answer.status == 0, answer


def letter(sender, *attachments, text="Orders attached.", **headers):
    message = EmailMessage()
    for name, value in {"From": sender, "Subject": "Orders", **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    for data in attachments:
        message.add_attachment(data, "application", "octet-stream", filename="orders.xlsx")
    return message
