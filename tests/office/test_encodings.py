"""A computer whose file names are ASCII plays a league whose names are not."""

import os
import subprocess
import sys
from email import message_from_bytes, policy

import pytest

from united_xl.model.decisions import Rename

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def in_ascii(*words):
    done = subprocess.run(
        [sys.executable, *map(str, words)], env=os.environ | ASCII, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="Windows and macOS always have Unicode names")
def test_a_club_lodz_gets_the_same_files_as_anywhere(gm):
    assert in_ascii("-c", "import sys; print(sys.getfilesystemencoding())") == "ascii\n"
    club = next(club for club in gm.league.clubs if club.email)
    gm.types(renames=(Rename(club.name, "Łódź"),))
    min(gm.inbox.iterdir()).rename(gm.inbox / "Żółć.xlsx")
    in_ascii("-m", "united_xl", "run", gm.root)
    assert "Żółć.xlsx" in gm.files("archive/season-01/session-01/orders")

    (gm.outbox / "clubs/Łódź.xlsx").write_bytes(b"saved over")
    for job in ("refresh", "check"):
        in_ascii("-m", "united_xl", job, gm.root)
    for part in ("mail", "reminders"):
        mail = message_from_bytes(
            gm.files()[gm.folder.relative(gm.outbox / part / "Łódź.eml")], policy=policy.default
        )
        assert "Łódź.xlsx" in [file.get_filename() for file in mail.iter_attachments()]
    in_ascii("-m", "united_xl", "undo", gm.root)
    assert "Żółć.xlsx" in gm.files("inbox")
