"""The way back from a damaged record, taken as the messages describe it."""

import re
import shutil
from pathlib import Path

import pytest

from tests.record.stored_league import rewrite
from united_xl.model.decisions import SettingChange
from united_xl.office.record import backups


@pytest.fixture
def rich(gm):
    """After a run that took in an entry, with the next session's forms in the inbox."""
    gm.does("refresh")  # which archives a master that has the same stamp, and no entries
    gm.types(settings=(SettingChange("income_session", 5000),))
    gm.does("run")
    gm.collects()
    return gm


def outcome(gm):
    sent = gm.files("archive/season-01/session-01/orders")
    return gm.league, gm.chronicle.last_played.events, sent, gm.files("inbox")


def follows(gm, message):
    """Gives the command that the message names, and so on. The everyday `Next:` is no repair."""
    given = []
    while named := re.search(r"[Uu]se '(\w+)'", message.partition("\nNext: ")[0]):
        assert named[1] not in given, f"The messages go round in a circle: {message}"
        given.append(named[1])
        message = gm.does(named[1]).out
    return given


def wipe(gm):
    gm.folder.record.write_bytes(b"not a database" * 100)


@pytest.mark.parametrize(
    ("spoil", "job"),
    [
        (wipe, "status"),
        (lambda gm: gm.folder.record.unlink(), "run"),
        (lambda gm: gm.sql("UPDATE parts SET data = x'00' WHERE entry = 2"), "run"),
        (lambda gm: rewrite(gm, "events", lambda text: text.replace("5000", "6000")), "verify"),
    ],
)
def test_following_the_message_gives_the_same_results(rich, spoil, job):
    before = outcome(rich)
    assert min(club.cash for club in before[0].clubs) >= 5000
    spoil(rich)
    damaged, answer = rich.files().get("league.db"), rich(job)
    assert follows(rich, answer.out + answer.err) == ["restore", "run"]
    assert outcome(rich) == before
    assert rich.files("archive/damaged").get("league.db") == damaged
    rich.does("verify")


def test_entries_made_after_the_session_are_pointed_out(rich):
    rich.types(deadline="Friday")
    typed = rich.master.read_bytes()
    wipe(rich)
    said = rich.does("restore").out
    assert "must be typed again. Look for it in archive/damaged/old-master.xlsx" in said
    assert rich.files("archive/damaged")["old-master.xlsx"] == typed


def test_a_damaged_backup_is_passed_over_and_the_steps_for_further_sessions_work(rich):
    rich.types(settings=(SettingChange("income_win", 700),))
    rich.does("run")
    before, archived = rich.league, rich.root / "archive/season-01/session-02"
    wipe(rich)
    backups.backups(rich.folder)[2].write_bytes(b"")
    assert "more than one session may be missing" in rich.does("restore").out
    rich.does("run")
    shutil.copytree(archived / "orders", rich.inbox, dirs_exist_ok=True)
    shutil.copy(archived / "master-season-01-session-02.xlsx", rich.master)
    rich.does("run")
    assert rich.league == before


def test_the_copy_from_before_an_upgrade_is_a_way_back_too(first):
    league = first.league
    wipe(first)
    assert follows(first, first.is_refused("status")) == ["restore", "refresh"]
    assert first.league.history == league.history
    assert "Newton" in first.league.club("Phoenix").names


def test_a_restore_that_is_cut_short_can_be_repeated(rich, monkeypatch):
    def fail_at_the_record(source, target, real=Path.replace):
        if target == rich.folder.record:
            raise OSError(5, "Input/output error")
        return real(source, target)

    before = outcome(rich)
    wipe(rich)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail_at_the_record)
        assert rich("restore").status == 2
    assert follows(rich, rich("status").err) == ["restore", "run"]
    assert outcome(rich) == before


def test_nothing_is_restored_over_an_intact_or_a_newer_record_or_an_open_master(played):
    assert "is intact" in played.is_refused("restore")
    played.sql("PRAGMA user_version = 999")
    assert "newer version" in played.is_refused("restore")
    wipe(played)
    (played.root / "~$master.xlsx").touch()
    with played.master.open("rb"):  # Windows goes by this, and not by the lock file
        assert "master.xlsx is open" in played.is_refused("restore")


@pytest.mark.parametrize("job", ["status", "restore"])
def test_without_a_backup_the_message_says_what_an_export_lacks(gm, job):
    wipe(gm)
    assert "an export has no reports" in gm.is_refused(job)
