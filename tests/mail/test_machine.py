"""Telling machine mail. All of these mails are made up."""

from datetime import UTC, datetime
from email import message_from_bytes, message_from_string

import pytest

from united_xl.mail.machine import Bounce, Origin, origin, read_bounce, senders
from united_xl.mail.outgoing import ready_to_send

REPORT = """\
From: MAILER-DAEMON@mx.example.org
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

Sorry.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.org

Final-Recipient: rfc822; Ann@example.org
Action: {action}
Diagnostic-Code: smtp; 550 5.1.1
 no such user

--b
Content-Type: {returned}

Message-ID: <ours@example.org>

--b--
"""


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Subject: Out of office next week, so here are my orders", Origin.PERSON),
        ("Auto-Submitted: no", Origin.PERSON),
        ("Precedence: list", Origin.PERSON),
        ("From: postmasters-united@example.org", Origin.PERSON),
        ("Auto-Submitted: auto-replied (vacation)", Origin.ROBOT),
        ("Return-Path: <>", Origin.ROBOT),
        ("Precedence: Bulk", Origin.ROBOT),
        ("X-Autoreply: yes", Origin.ROBOT),
        ("Subject: Automatic reply: results", Origin.ROBOT),
        ("Content-Type: multipart/report; report-type=disposition-notification", Origin.ROBOT),
        ("Content-Type: multipart/report; report-type=delivery-status", Origin.BOUNCE),
        ("From: Mail Delivery System <MAILER-DAEMON>", Origin.BOUNCE),
        ("From: postmaster@example.org", Origin.BOUNCE),
        ("X-Failed-Recipients: ann@example.org", Origin.BOUNCE),
    ],
)
def test_each_sign_of_a_machine(header, expected):
    assert origin(message_from_string(f"{header}\n\nText")) is expected


@pytest.mark.parametrize(
    "name", ["Visser, Ann", "ann@example.org", "Postmaster, A.", "(" * 3000], ids=len
)
def test_the_sender_is_found_behind_any_name(name):
    mail = message_from_string(f"From: {name} <Ann@example.org>\n\n")
    assert set(senders(mail)) == {"ann@example.org"}


def test_our_own_mail_is_known_again():
    sent = ready_to_send(b"To: a@example.org\r\n\r\n", "b@example.org", "<1@b>", datetime.now(UTC))
    assert origin(message_from_bytes(sent)) is Origin.OURSELVES


@pytest.mark.parametrize("returned", ["message/rfc822", "text/rfc822-headers"])
def test_a_bounce_names_the_message_the_address_and_the_cause(returned):
    mail = message_from_string(REPORT.format(action="failed", returned=returned))
    assert read_bounce(mail) == Bounce(
        ("<ours@example.org>",), ("ann@example.org",), "550 5.1.1 no such user", is_final=True
    )


def test_a_server_that_is_still_trying_has_not_failed():
    mail = message_from_string(REPORT.format(action="delayed", returned="message/rfc822"))
    assert not read_bounce(mail).is_final


def test_a_bounce_in_plain_words():
    text = "X-Failed-Recipients: ann@example.org\n\nNo luck.\n\nMessage-Id: <ours@example.org>\n"
    bounce = read_bounce(message_from_string(text))
    assert bounce == Bounce(("<ours@example.org>",), ("ann@example.org",), "", is_final=True)
