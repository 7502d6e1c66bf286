"""Sending, against aiosmtpd."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.support.mail.servers import HOST, PASSWORD, Certificates, FlakyLine, Smtp, account
from united_xl.mail.account import Server
from united_xl.mail.errors import NotAccepted, Unreachable
from united_xl.mail.outgoing import message_id, ready_to_send
from united_xl.mail.smtp import Fate, open_sender

ANN, BOB = "ann@example.org", "bob@example.org"
LETTER = b"To: ann@example.org\r\nSubject: Dots\r\n\r\n.\r\n..two\r\nend\r\n"


def send(own, *recipients, password=PASSWORD):
    """One message for each list of recipients, on one connection."""
    with open_sender(own, password) as sender:
        return [sender.send(LETTER, to) for to in recipients]


@pytest.mark.parametrize("how", [{}, {"starttls": False}, {"without": ["PLAIN"]}], ids=str)
def test_a_message_arrives_as_it_was_with_an_umlaut_in_the_password(certificates, how):
    with Smtp(certificates, **how).running() as smtp:
        (delivery,) = send(account(certificates, smtp=smtp), [ANN])
    assert (delivery.fate, delivery.reason) == (Fate.SENT, "")
    assert [(each.recipients, each.data) for each in smtp.received] == [([ANN], LETTER)]


def test_a_refused_address_stops_nobody_elses_mail(certificates, smtp):
    smtp.refusals[ANN] = "552 5.2.2 Mailbox over quota"
    alone, shared = send(account(certificates, smtp=smtp), [ANN], [ANN, BOB])
    assert (alone.fate, shared.fate) == (Fate.REFUSED, Fate.SENT)
    assert alone.refused == shared.refused == {ANN: "552 5.2.2 Mailbox over quota"}
    assert [each.recipients for each in smtp.received] == [[BOB]]


@pytest.mark.parametrize(
    ("answer", "fate"),
    [
        ("451 4.3.0 Try later", Fate.DEFERRED),
        ("550 5.4.5 Daily user sending limit exceeded", Fate.DEFERRED),
        ("552 5.3.4 Message too big", Fate.REFUSED),
        (Smtp.HANG_UP, Fate.UNKNOWN),
    ],
)
def test_the_servers_answer_decides_a_messages_fate(certificates, smtp, answer, fate):
    smtp.answers = [answer]
    (delivery,) = send(account(certificates, smtp=smtp), [ANN])
    assert delivery.fate is fate
    assert fate is Fate.UNKNOWN or answer in delivery.reason


def test_a_line_cut_at_any_step_never_calls_a_message_unsent_that_went(certificates, smtp):
    fates = []
    with FlakyLine(smtp.port) as line:
        own = replace(account(certificates, smtp=smtp), smtp=Server(HOST, line.port, True))
        for line.cut_after in range(30):
            try:
                fates += [delivery.fate for delivery in send(own, [ANN])]
            except Unreachable:
                continue
            assert len(smtp.received) == (fates[-1] is Fate.SENT)
            if fates[-1] is Fate.SENT:
                break
    assert set(fates) == {Fate.DEFERRED, Fate.UNKNOWN, Fate.SENT}


def test_a_wrong_password(certificates, smtp):
    with pytest.raises(NotAccepted, match="did not accept the password"):
        send(account(certificates, smtp=smtp), password="hunter2")


@pytest.mark.parametrize("starttls", [False, True])
def test_a_certificate_for_another_name_or_from_nobody_gets_no_password(starttls):
    for served, is_trusted in ((Certificates("other.example.org"), True), (Certificates(), False)):
        with Smtp(served, starttls=starttls).running() as smtp:
            own = account(served, smtp=smtp)
            with pytest.raises(NotAccepted, match="could not prove who it is"):
                send(own if is_trusted else replace(own, certificates=""))


def test_a_server_without_encryption_gets_no_password(certificates):
    with Smtp(None).running() as smtp, pytest.raises(NotAccepted, match="offers no encryption"):
        send(account(certificates, smtp=smtp))


def test_a_draft_gets_the_headers_of_a_sent_message():
    draft = b"To: ann@example.org\r\nX-Unsent: 1\r\n\r\nX-Unsent: stays in the text\r\n"
    noon = datetime(2026, 3, 2, 12, tzinfo=UTC)
    head, body = ready_to_send(draft, BOB, "<1@example.org>", noon, is_reply=True).split(
        b"\r\n\r\n"
    )
    assert body == b"X-Unsent: stays in the text\r\n"
    assert b"X-Unsent" not in head
    assert {
        b"From: bob@example.org",
        b"To: ann@example.org",
        b"Date: Mon, 02 Mar 2026 12:00:00 +0000",
        b"Message-ID: <1@example.org>",
        b"Auto-Submitted: auto-replied",
    } <= set(head.split(b"\r\n"))
    assert message_id(BOB) != message_id(BOB)
