"""However a mail was saved, all that is in it is read, or named with the true cause."""

import base64
import binascii
import quopri
import random
import struct
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.support.mail import outlook
from tests.support.variants import letter, mailed, workbook, zipped
from united_xl.mail.machine import Origin
from united_xl.office.inbox.unpack import ReceivedFile, unwrap
from united_xl.sheets.formats import kinds

FORM = workbook({"Orders": [["Player"]]})
MAIL = mailed({"Lê.xlsx": FORM})
PKCS7 = bytes.fromhex("06092a864886f70d0107")


def opened(data):
    return unwrap(ReceivedFile("m", Path("m"), data))


def part(kind, data, *headers):
    head = "\n".join([f"Content-Type: {kind}", "Content-Transfer-Encoding: base64", *headers])
    return f"{head}\n\n".encode() + base64.encodebytes(data)


def several(*parts, kind="mixed"):
    line = f"\n--{kind}".encode()
    head = f"Content-Type: multipart/{kind}; boundary={kind}\n".encode()
    return head + b"".join(line + b"\n" + each for each in parts) + line + b"--\n"


def sent(*parts):
    return b"From: Ann <ANN@example.org>\n" + several(*parts)


def signed(content):
    """As a program writes it that does not know the length beforehand."""
    pieces = (content[at : at + 1000] for at in range(0, len(content), 1000))
    octets = b"".join(b"\x04\x82" + len(piece).to_bytes(2) + piece for piece in pieces)
    start = b"\x30\x80" + PKCS7 + b"\x02\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80" + PKCS7
    return start + b"\x01\xa0\x80\x24\x80" + octets + bytes(6) + b"\x31\x00" + bytes(6)


def uuencoded(data):
    lines = b"".join(binascii.b2a_uu(data[at : at + 45]) for at in range(0, len(data), 45))
    return b"begin 644 a.xlsx\n" + lines + b"`\nend\n"


def msg(attachments):
    return outlook.compound_file(outlook.message("ann@example.org", "My orders.", attachments))


WORDS = part("text/plain", b"My orders.")
WINMAIL = outlook.winmail("Lê.xlsx", FORM)
QUOTED = b"Content-Type: message/rfc822\nContent-Transfer-Encoding: quoted-printable\n\n"
EMBEDDED = outlook.properties((0x3701, 0x0D, bytes(16) + WINMAIL))
SAVED = {
    "CR only": (MAIL.replace(b"\n", b"\r"), "Lê.xlsx"),
    "base64 forward": (sent(part("message/rfc822", MAIL)), "Lê.xlsx"),
    "quoted-printable forward": (sent(QUOTED + quopri.encodestring(MAIL)), "Lê.xlsx"),
    "false base64": (sent(part("message/rfc822", b"") + MAIL), "Lê.xlsx"),
    "emlx": (b"%d   \n" % len(MAIL) + MAIL + b'<?xml version="1.0"?><plist/>', "Lê.xlsx"),
    "signed": (sent(part("application/pkcs7-mime", signed(MAIL))), "Lê.xlsx"),
    "winmail.dat": (WINMAIL, "Lê.xlsx"),
    "winmail.dat attached": (sent(WORDS, part("application/ms-tnef", WINMAIL)), "Lê.xlsx"),
    "winmail.dat forward": (outlook.tnef((2, 0x9002, b""), (2, 0x9005, EMBEDDED)), "Lê.xlsx"),
    "msg": (msg({"Lê.xlsx": FORM}), "Lê.xlsx"),
    "msg forward": (
        msg({"x": outlook.message("b@example.org", "My orders.", {"a": FORM}, 24)}),
        "a",
    ),
    "msg signed": (
        msg({"a.eml": sent(part("application/pkcs7-mime", signed(MAIL)))}),
        "a.eml/Lê.xlsx",
    ),
    "uuencode": (b"From: a@example.org\n\nMy orders.\n" + uuencoded(FORM), "a.xlsx"),
    "no name": (
        sent(WORDS, part("application/x", FORM, "Content-Disposition: inline")),
        "attachment",
    ),
    "called text": (sent(WORDS, part("text/plain", FORM)), "attachment"),
    "raw name": (sent(WORDS, part("application/x; name=Lê.xlsx", FORM)), "Lê.xlsx"),
    "in an alternative": (
        sent(several(WORDS, several(part("a/b", FORM), kind="related"), kind="alternative")),
        "attachment",
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_the_form_and_the_words_are_found(how):
    data, name = SAVED[how]
    files, _, findings = opened(data)
    assert findings == []
    assert [(f.name, f.data, f.letter.text) for f in files] == [(f"m/{name}", FORM, "My orders.")]


def test_the_header_of_a_msg():
    [found] = opened(msg({})).letters
    assert (found.sender, found.subject) == ("ann@example.org", "Orders")
    assert found.sent == datetime(2030, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    "separator",
    [b"From ", b"From", b"From - Mon Mar 04 18:00:00 2030", b"From ann Mon Mar  4 18:00:00 2030"],
)
def test_every_mail_in_a_mailbox(separator, line_end):
    link = b"From: Bo@example.org\n\nhttps://example.org/a\n\nFrom now on\nGK: Lee\n>From here\n"
    box = b"\n".join(separator + b"\n" + mail for mail in (MAIL, link, MAIL))
    files, letters, findings = opened(box.replace(b"\n", line_end))
    assert [file.letter.name for file in files] == ["m", "m (e-mail 3)"]
    assert (letters[1].sender, letters[1].has_attachments, findings) == (
        "bo@example.org",
        False,
        [],
    )
    assert letters[1].text == "https://example.org/a\n\nFrom now on\nGK: Lee\nFrom here"


def test_what_lies_in_machine_mail_is_machine_mail():
    inside = mailed({"a.zip": zipped({"b.eml": MAIL}), "forward": letter({"a": FORM}, None)})
    assert [each.origin for each in opened(inside).letters] == [Origin.PERSON] * 3
    bounce = inside.replace(b"manager@", b"mailer-daemon@", 1)
    assert [each.origin for each in opened(bounce).letters] == [Origin.BOUNCE] * 3


UNREADABLE = {
    "kept elsewhere": b"9\n" + sent(part("a/b; name=a.xlsx", b"", "X-Apple-Content-Length: 99")),
    "S/MIME": sent(part("application/pkcs7-mime", b"\x30\x80" + PKCS7 + b"\x03")),
    "with PGP": b"From: ann@example.org\n" + several(WORDS, kind="encrypted"),
    "PGP": sent(part("text/plain", b"-----BEGIN PGP MESSAGE-----\n\nabc")),
    "split up": sent(part("message/partial; number=1", MAIL)),
    "cut off": sent(WORDS, WORDS)[:-12],
    "damaged": sent(WORDS, part("application/ms-tnef", WINMAIL[:500])),
    "Rich Text": sent(
        part("a/b", outlook.tnef((1, 0x9003, outlook.properties((0x1009, 0x102, b"x")))))
    ),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_has_its_cause_and_its_sender(cause):
    files, [found], [finding] = opened(UNREADABLE[cause])
    assert (files, found.sender) == ([], "ann@example.org")
    assert cause in finding.message


PHOTO, LOGO = b"\xff\xd8\xff" + bytes(90_000), b"\xff\xd8\xff" + bytes(4_000)
SCREENSHOT = b"\x89PNG" + bytes(12) + struct.pack(">II", 800, 600)


@pytest.mark.parametrize(
    ("data", "header", "cause"),
    [
        (PHOTO, "Content-ID: <a>", "picture"),
        (SCREENSHOT, "Content-ID: <a>", "picture"),
        (LOGO, "Content-Disposition: attachment", "picture"),
        (b"%PDF-1.7", "Content-Disposition: inline", "PDF"),
        (b"Rar!\x1a\x07", "Content-Disposition: attachment", ".rar"),
        (b"7z\xbc\xaf\x27\x1c", "Content-Disposition: attachment", ".7z"),
    ],
    ids=["photo", "screenshot", "small picture", "PDF", "rar", "7z"],
)
def test_what_came_in_place_of_a_form_is_named(data, header, cause):
    [file] = opened(sent(WORDS, part("application/x", data, header))).files
    assert cause in kinds.what_else(file.data)


def test_a_logo_in_the_text_is_no_file():
    files, _, findings = opened(sent(WORDS, part("image/jpeg", LOGO, "Content-ID: <a>")))
    assert (files, findings) == ([], [])


@pytest.mark.parametrize(
    ("charset", "actual"),
    [
        ("utf-8", "cp1252"),
        ("iso-8859-1", "utf-8"),
        ("iso-8859-1", "cp1252"),
        ("x-unknown", "cp1252"),
        ("utf-16", "utf-8"),
        ("us-ascii", "utf-16"),
        ("macintosh", "mac-roman"),
    ],
)
def test_any_character_set(charset, actual):
    body = part(f"text/plain; charset={charset}", "Söletti’s €".encode(actual))
    assert opened(sent(body)).letters[0].text == "Söletti’s €"


HTML = (
    b"<html><head><title>x</title><style>p {}</style></head><script>a<b</script><!-- c -->"
    b"<div>GK:\n <b>S&ouml;</b>letti<br>1 < 2</div><p>&nbsp;</p><ul><li>a<li>b</ul><![if x]>"
    b"<table><tr><td>DF:<td>Lee</table><blockquote>old<blockquote>older</blockquote></blockquote>"
    b'<pre>c\nd</pre><a href="https://example.org/a">form</a>'
)
BODIES = {
    "flowed": (
        [part("text/plain; format=flowed", b"DF: a, \nb\n>> c \n>> d \n> e\n From\n-- \nAnn")],
        "DF: a, b\n>> c d\n> e\nFrom\n-- \nAnn",
    ),
    "DelSp": (
        [part("text/plain; format=flowed; DelSp=Yes", b"Har \nlero,  \nLee")],
        "Harlero, Lee",
    ),
    "HTML": (
        [part("text/html", HTML)],
        "GK: Söletti\n1 < 2\n\na\nb\nDF: Lee\n> old\n>> older\nc\nd\nform <https://example.org/a>",
    ),
    "plain first": ([several(part("text/html", b"x"), WORDS, kind="alternative")], "My orders."),
    "empty plain": (
        [several(part("text/plain", b" "), part("text/html", b"x"), kind="alternative")],
        "x",
    ),
    "around a file": ([WORDS, part("a/b", FORM), part("text/plain", b"Bye")], "My orders.\nBye"),
}


@pytest.mark.parametrize("how", BODIES)
def test_the_body_as_plain_text(how):
    parts, text = BODIES[how]
    assert opened(sent(*parts)).letters[0].text == text


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("Yes\n\nOn 4 Mar 2030, GM <gm@example.org>\nwrote:\n\n> Well?", "Yes"),
        ("On form!\nOn 4 Mar 2030, GM wrote:\n> Well?", "On form!"),
        ("Am 04.03.30 um 18:00 schrieb GM:\n> A?\nJa\n> B?\nNein\n-- \nAnn", "Ja\nNein"),
        (
            "Ja\nVerstuurd vanaf mijn iPhone\nOp 4 mrt 2030 heeft GM het volgende geschreven:\n> A",
            "Ja",
        ),
        ("Yes\n-----Original Message-----\nFrom: GM\nSent: Monday\nSubject: A\n\nOld", "Yes"),
        ("Ja\n\nVon: GM\nGesendet: Montag\nAn: Ann\nBetreff: A\n\nAlt", "Ja"),
        ("Ja\nVan: GM\nVerzonden: maandag\nOnderwerp: A\n> Oud\nNee", "Ja\nNee"),
        ("From: GM\nSent: Monday\nSubject: A\n\nOld\nMy answer", "Old\nMy answer"),
        (
            "From: the bench\nThe paper wrote:\n> Bad\nWrong",
            "From: the bench\nThe paper wrote:\nWrong",
        ),
        ("Hi\n-- \nAnn\nPS: sell Lee", "Hi\n--\nAnn\nPS: sell Lee"),
        ("Sent from my phone, so no form", "Sent from my phone, so no form"),
    ],
)
def test_the_sender_s_own_words(text, own):
    [found] = opened(sent(part("text/plain", text.encode()))).letters
    assert (found.text, found.own_words) == (text, own)


@pytest.mark.parametrize("how", [*SAVED, "HTML"])
def test_a_damaged_mail_raises_nothing_and_is_never_passed_over(how):
    dice = random.Random(how)
    whole = SAVED[how][0] if how in SAVED else b"Content-Type: text/html\n\n" + HTML
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(dice.randint(1, 5)):
            at = dice.randrange(dice.choice([200, len(data)]))
            data[at : at + dice.choice([1, 1, 1, 30])] = dice.randbytes(1)
        files, letters, findings = opened(bytes(data))
        assert files or letters or findings
        for found in letters:
            assert f"{found.name}{found.sender}{found.subject}{found.text}".encode()
        assert all("cannot be opened" not in finding.message for finding in findings)
