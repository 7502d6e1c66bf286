"""Forms are found in folders, archives and e-mails, and one bad file spares the rest."""

import os
from datetime import UTC, datetime
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from tests.support.variants import letter, mailed, workbook, zipped
from united_xl.office.inbox.unpack import unpack, without_workbook

FORM = workbook({"Orders": [["Player"]]})
MONDAY, TUESDAY = "Mon, 04 Mar 2030 18:00:00 +0100", "Tue, 05 Mar 2030 09:00:00 -0000"


@pytest.fixture
def inbox(tmp_path):
    def fill(files):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
        return tmp_path

    return fill


def names(folder):
    received, letters, findings = unpack(folder)
    findings += without_workbook(letters)
    assert all(file.data == FORM for file in received)
    return [file.name for file in received], [str(finding) for finding in findings]


def test_any_name_in_any_wrapping(inbox):
    files = {
        ".hidden": FORM,
        "a/b/form.zip": FORM,
        "all.xlsx": zipped({"week/": "", "week/Lê.xlsx": FORM, "m": mailed({"Bodø.ods": FORM})}),
        "mail.txt": mailed({"two.zip": zipped({"1": FORM, "2": FORM})}).replace(b"\n", b"\r\n"),
    }
    found = [".hidden", "a/b/form.zip", "all.xlsx/week/Lê.xlsx", "all.xlsx/m/Bodø.ods"]
    assert names(inbox(files)) == ([*found, "mail.txt/two.zip/1", "mail.txt/two.zip/2"], [])


def test_litter_is_passed_over_silently(inbox):
    litter = ["~$a.xlsx", ".~lock.a.ods#", "._a.xlsx", ".DS_Store", "Thumbs.db", "sub/Desktop.ini"]
    files = dict.fromkeys([*litter, "__MACOSX/a.xlsx"], b"junk") | {"a.xlsx": FORM}
    assert names(inbox(files | {"z.zip": zipped(files)})) == (["a.xlsx", "z.zip/a.xlsx"], [])


def test_named_files_and_their_sources(inbox):
    folder = inbox({"a.zip": zipped({"b.xlsx": FORM}), "other.xlsx": FORM})
    [file], _, [finding] = unpack([folder / "a.zip", folder / "gone.xlsx"])
    assert (file.name, file.source, file.sent) == ("a.zip/b.xlsx", folder / "a.zip", None)
    assert str(finding).startswith("gone.xlsx: There is no such file.")


def test_the_date_is_that_of_the_manager_s_own_mail(inbox):
    files = {
        "1.eml": mailed({"a.zip": zipped({"a.xlsx": FORM})}, TUESDAY),
        "2.eml": mailed({"forwarded": letter({"a.xlsx": FORM}, MONDAY)}, TUESDAY),
        "3.eml": b"Date: some day\n" + mailed({"a.xlsx": FORM}, None),
    }
    dates = [datetime(2030, 3, 5, 9, tzinfo=UTC), datetime(2030, 3, 4, 17, tzinfo=UTC), None]
    assert [file.sent for file in unpack(inbox(files))[0]] == dates


def test_every_mail_in_a_mailbox_and_names_that_repeat(inbox):
    mail = b"From a@example.org Mon Mar  4 18:00:00 2030\n" + mailed({"a.xlsx": FORM})
    assert names(inbox({"box": mail + b"\n" + mail})) == (["box/a.xlsx", "box/a.xlsx (2)"], [])


def test_a_logo_and_a_signature_are_part_of_the_letter(inbox):
    mail = letter({"logo.png": b"\x89PNG\r\n", "a.xlsx": FORM}, MONDAY)
    mail.add_attachment(b"0", "application", "pkcs7-signature", filename="smime.p7s")
    assert names(inbox({"m.eml": mail.as_bytes()})) == (["m.eml/a.xlsx"], [])


def with_password(archive):
    flags = archive.rindex(b"PK\x01\x02") + 8
    return archive[:flags] + b"\x01" + archive[flags + 1 :]


BAD = [
    ("no workbook attached", mailed({})),
    ("cut off", zipped({"a.xlsx": FORM})[:-40]),
    ("damaged", zipped({"a.xlsx": b"abcdef"}, ZIP_STORED).replace(b"abcdef", b"abcdeg")),
    ("empty", zipped({})),
    ("password", with_password(zipped({"a.xlsx": FORM}))),
    ("unusual method", zipped({"a.xlsx": FORM}, ZIP_BZIP2)),
]


@pytest.mark.parametrize(("cause", "data"), BAD, ids=[case[0] for case in BAD])
def test_a_bad_file_is_named_and_spares_the_others(inbox, cause, data):
    found, [finding] = names(inbox({"all.zip": zipped({"bad": data, "good": FORM})}))
    assert found == ["all.zip/good"]
    assert finding.startswith("all.zip/bad")
    assert cause in finding


def test_what_a_mac_leaves_in_place_of_a_file(inbox):
    _, findings = names(inbox({".a.xlsx.icloud": b"bplist00", "b.numbers/Index.zip": b""}))
    assert ["iCloud" in findings[0], "Export To" in findings[1]] == [True, True]


def test_nothing_in_an_archive_is_written_to_disk(inbox, tmp_path, monkeypatch):
    escapes = {"../out.xlsx": FORM, f"{tmp_path}/absolute.xlsx": FORM}
    folder = inbox({"inbox/a.zip": zipped(escapes), "inbox/b.eml": mailed(escapes)}) / "inbox"
    monkeypatch.chdir(folder)
    before = sorted(tmp_path.rglob("*"))
    assert len(names(folder)[0]) == 4
    assert sorted(tmp_path.rglob("*")) == before


def test_a_name_cannot_steer_the_terminal(inbox):
    assert names(inbox({"a.zip": zipped({"\x1b[2J\n": FORM})}))[0] == ["a.zip/\ufffd[2J\ufffd"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such links and pipes")
def test_a_link_to_itself_and_a_pipe_hold_nothing_up(inbox):
    folder = inbox({"a.xlsx": FORM})
    (folder / "again").symlink_to(folder)
    os.mkfifo(folder / "pipe")
    found, findings = names(folder)
    assert (found, len(findings)) == (["a.xlsx"], 1)
