"""A league with a mail account on the test servers, and managers who write to it."""

from dataclasses import replace
from email.message import EmailMessage

from tests.support.gm import GM, command, form, remembered, small_league
from tests.support.mail.servers import HOST
from united_xl.demo.managers import all_orders
from united_xl.model.orders import Coaching, Orders
from united_xl.office.founding import found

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


def bounce_of(message):
    """What the manager's provider sends back, with our keyed form inside."""
    head = (
        "From: MAILER-DAEMON@example.org\r\nSubject: Undelivered\r\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=cut\r\n\r\n"
        "--cut\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; example.org\r\n"
        f"\r\nFinal-Recipient: rfc822; {message['To'].addresses[0].addr_spec}\r\nAction: failed\r\n"
        "Diagnostic-Code: smtp; 552 Mailbox full\r\n\r\n"
        "--cut\r\nContent-Type: message/rfc822\r\n\r\n"
    )
    return head.encode() + message.as_bytes() + b"\r\n--cut--\r\n"


def with_account(root, mailbox, smtp, deadline="", **settings):
    """A new league of six clubs in the time zone UTC, whose inbox is empty."""
    league = small_league(time_zone="UTC", **settings)
    found(root, replace(league, deadline=f"{deadline:%Y-%m-%d %H:%M}" if deadline else ""))
    gm = GM(root)
    set_up(gm, mailbox, smtp)
    return gm


def filled(league, club, **said):
    """The club's form, with a computer manager's orders."""
    orders = _all_orders(league).get(club.name) or Orders(coaching=(Coaching(club.names[-1]),))
    return form(league, club, orders, **said)


_all_orders = remembered(all_orders, lambda league: repr(league.clubs) + repr(league.lots))
