"""league.db: backups, damage, other versions, and two commands at once."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.gm import GM, gm_after
from united_xl.office.open_league import open_league
from united_xl.office.record import backups, formats, store

JOBS = ["status", "check", "run", "undo", "refresh", "verify"]


def test_only_the_latest_copies_are_kept(gm):
    gm.folder.backups.mkdir(parents=True)
    for name in ("mine.db", *(f"league-{n:04}-before-x.db" for n in range(9989, 10001))):
        (gm.folder.backups / name).touch()
    gm.does("run")
    assert list(backups.backups(gm.folder)) == list(range(9990, 10002))
    assert (gm.folder.backups / "mine.db").exists()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
)
@pytest.mark.parametrize("job", JOBS)
def test_a_damaged_record_is_named_and_left_alone(played, spoil, job):
    played.folder.record.write_bytes(spoil(played.folder.record.read_bytes()))
    said = played.is_refused(job)
    assert "league.db is damaged" in said
    assert "archive/backups/" in said


@pytest.mark.parametrize("part", ["state", "events"])
def test_one_flipped_bit_in_a_stored_value_is_noticed(played, part):
    [(data,)] = played.sql("SELECT data FROM parts WHERE entry = 2 AND name = ?", part)
    spoilt = data[:500] + bytes([data[500] ^ 1]) + data[501:]
    played.sql("UPDATE parts SET data = ? WHERE entry = 2 AND name = ?", spoilt, part)
    assert "is damaged" in played.is_refused("run")


@pytest.mark.parametrize("job", JOBS)
def test_a_record_from_a_newer_version_is_refused_untouched(played, job):
    played.sql("PRAGMA user_version = 999")
    assert "newer version" in played.is_refused(job)


def test_an_older_format_is_copied_and_then_upgraded_in_one_transaction(played, later_format):
    league, old, today = played.league, played.folder.record.read_bytes(), len(formats.STEPS)
    later_format(sql=("ALTER TABLE journal ADD COLUMN more",))
    later_format(sql=("ALTER TABLE missing ADD COLUMN more",))
    assert played("status").status == 2
    assert played.folder.record.read_bytes() == old
    formats.STEPS.pop()
    assert played.league == league
    assert played.sql("PRAGMA user_version") == [(today + 1,)]
    assert list(backups.backups(played.folder).values())[-1].read_bytes() == old


def test_a_folder_without_a_league_is_left_as_it_is(tmp_path):
    for job in JOBS:
        assert "There is no league in" in GM(tmp_path / "nowhere").is_refused(job)
    assert list(tmp_path.iterdir()) == []


def test_of_two_commands_at_once_one_works_and_the_other_says_so(gm):
    with open_league(gm.root):
        words = [sys.executable, "-m", "united_xl", "run", gm.root]
        second = subprocess.run(words, capture_output=True, text=True)
    assert second.returncode == 2
    assert second.stderr.startswith("Another command is at work on this league.")
    gm.does("run")


def test_a_record_that_another_program_holds_is_not_called_damaged(gm, monkeypatch):
    monkeypatch.setattr(store, "_PATIENCE", 0)
    with closing(sqlite3.connect(gm.folder.record, isolation_level=None)) as browser:
        browser.execute("BEGIN EXCLUSIVE")
        answer = gm("run")
    assert answer.status == 2
    assert answer.err.startswith("Another program is using")


def test_a_session_reads_nothing_of_past_seasons(tmp_path):
    gm = gm_after(6, tmp_path / "league")
    gm.does("run")
    gm.sql("DELETE FROM parts WHERE entry < 7")
    gm.plays()
    assert "is damaged" in gm.is_refused("verify")
