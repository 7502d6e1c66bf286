"""Drafts are read back with the standard library's newer parser."""

import base64
from email.header import decode_header, make_header
from email.parser import BytesParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.builders import briefing, chronicle, club
from tests.support.publishing import letter_to, opened, with_league
from united_xl.model.names import tidy
from united_xl.reports import letters, mail
from united_xl.reports.mail import Attachment, address_faults, draft, has_reader
from united_xl.rules.briefing import briefings

HEADERS = ["To", "Subject", "X-Unsent", "MIME-Version", "Content-Type"]


def text_of(message):
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


def test_a_draft_is_addressed_unsent_and_carries_its_files_intact():
    files = [
        Attachment("zine.html", "<p>Bodø\n".encode()),
        Attachment("Bodø.xlsm", bytes(range(256))),
    ]
    message = opened(draft("Ann O'Neil", "ann@example.org", "Hello", "Grüße\n.\nFrom me", files))
    assert message.keys() == HEADERS
    assert (message["To"], message["X-Unsent"]) == ("Ann O'Neil <ann@example.org>", "1")
    assert text_of(message) == "Grüße\n.\nFrom me\n"
    assert [
        (part.get_filename(), part.get_content_type(), part.get_payload(decode=True))
        for part in message.iter_attachments()
    ] == [
        ("zine.html", "text/html", files[0].data),
        ("Bodø.xlsm", "application/vnd.ms-excel.sheet.macroenabled.12", files[1].data),
    ]


@given(st.text(max_size=70))
@example("Eve\r\nBcc: eve@example.org")
@example("=?utf-8?q?=0ABcc:_eve@example.org?=")
@example('Smith, "J" <eve@example.org>; \\')
@example("\n--=_united-xl--\n")
@example("a\u2028b\x85c")
@example("阮" * 60)
def test_any_name_stays_text_in_every_header(name):
    files = [Attachment(f"x{name}.xlsx", b"x")]
    data = draft(name, "ann@example.org", f"L, {name}: 1", name, files, html=name)
    message = opened(data)
    assert message.keys() == HEADERS
    assert [each.addr_spec for each in message["To"].addresses] == ["ann@example.org"]
    assert message["Subject"] == tidy(f"L, {name}: 1")
    assert [part.get_content() for part in message.iter_attachments()] == [b"x"]
    assert not any(part.defects for part in message.walk())
    assert data.isascii()
    assert all(len(line) <= 998 and b"\n" not in line for line in data.split(b"\r\n"))


def test_a_long_accented_name_is_shown_as_typed():
    name = "Nguyên Lê " * 5 + "Bodø"
    raw = BytesParser().parsebytes(draft(name, "n@example.org", "Hi", ""))["To"]
    assert str(make_header(decode_header(raw))) == f"{name} <n@example.org>"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" ann@example.org ", ["ann@example.org"]),
        ("mailto:o'neil+fc@example.org", ["o'neil+fc@example.org"]),
        ("Ann <ann@example.org>", ["ann@example.org"]),
        ("ann@example.org; bob@example.org,", ["ann@example.org", "bob@example.org"]),
        ("ann@bodø.example", ["ann@xn--bod-2na.example"]),
    ],
)
def test_addresses_as_people_type_them(typed, meant):
    assert [a.addr_spec for a in opened(draft("", typed, "Hi", ""))["To"].addresses] == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "by post",
        "ann@example",
        "ann@@example.org",
        "ann@example..org",
        "ann@example.org bob@example.org",
        "ann@example.org\nBcc: eve@example.org",
        "=?utf-8?q?eve?=@example.org",
        "a" * 300 + "@example.org",
    ],
)
def test_without_a_usable_address_the_gm_is_left_to_fill_it_in(typed):
    assert opened(draft("Ann", typed, "Hi", "")).keys() == HEADERS[1:]
    (warning,) = address_faults([club("Ajax", email=typed), club("B", email="b@example.org")])
    assert "Ajax" in warning.message
    assert not warning.is_error


def test_a_club_without_a_manager_gets_no_mail_and_no_warning():
    vacant = club(manager="")
    assert not has_reader(vacant)
    assert address_faults([vacant]) == []


def test_an_attachment_is_encoded_once_for_all_mails(monkeypatch):
    encoded, encode = [], base64.b64encode
    monkeypatch.setattr(mail.base64, "b64encode", lambda data: encoded.append(data) or encode(data))
    zine = Attachment("zine.html", b"zine")
    for name in "ABC":
        draft(name, "a@example.org", "Hi", "", [zine])
    assert encoded == [b"zine"]


def test_the_sessions_mail_has_the_results_the_deadline_and_both_files():
    story = with_league(chronicle(1), deadline="Friday at noon")
    fixture = story.league.fixtures[0]
    own = briefings(story.league)[fixture.home]
    files = Attachment("zine.html", b"z"), Attachment("club.xlsx", b"c")
    message = opened(letter_to(story, fixture.home, *files))
    assert message["To"].addresses[0].addr_spec == own.club.email
    assert message["Subject"] == f"{own.league}, {fixture.home}: season 1, session 1"
    assert "{}–{} at home to {}".format(*fixture.score, fixture.away) in text_of(message)
    assert "your form for session 2" in text_of(message)
    assert "Deadline: Friday at noon" in text_of(message)
    assert [part.get_filename() for part in message.iter_attachments()] == [
        "zine.html",
        "club.xlsx",
    ]


@pytest.mark.parametrize(
    ("record", "at_risk"),
    [
        ({}, False),
        ({"nmrs": 1}, False),
        ({"nmrs": 1, "nmrs_in_a_row": 1}, True),
        ({"nmrs": 2}, True),
    ],
)
def test_a_reminder_warns_a_manager_whose_job_is_at_stake(record, at_risk):
    text = text_of(opened(letters.reminder_mail(briefing(club(**record), session=4))))
    assert "no orders from A for session 4" in text
    assert ("cost you your job" in text) is at_risk


def test_a_missing_close_season_form_is_no_strike():
    own = briefing(club(nmrs=2), session=6, is_close_season=True)
    message = opened(letters.reminder_mail(own, Attachment("A.xlsx", b"form")))
    assert "NMR" not in text_of(message)
    assert [part.get_content() for part in message.iter_attachments()] == [b"form"]
