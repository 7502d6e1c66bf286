"""Files that cannot be opened or moved. test_windows.py has Windows' real locks."""

import errno
import os
from pathlib import Path

import pytest

from united_xl.sheets import disk

ORDERS = "archive/season-01/session-01/orders"


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0.5)


def failing(monkeypatch, owner, name, file, code, times=10**6):
    """Makes that function fail for that file, so many times. Returns the failures."""
    real, failures = getattr(owner, name), []

    def fail(path, *args, **more):
        if file(path) and len(failures) < times:
            failures.append(path)
            raise OSError(code, os.strerror(code), str(path), None, *map(str, args[:1]))
        return real(path, *args, **more)

    monkeypatch.setattr(owner, name, fail)
    return failures


@pytest.mark.parametrize("code", [errno.EACCES, errno.EIO, errno.EBUSY])
def test_a_form_that_cannot_be_opened_stops_even_a_forced_run(gm, monkeypatch, code):
    form = min(gm.inbox.iterdir())
    with monkeypatch.context() as patch:
        failing(patch, disk, "_open", form.__eq__, code)
        assert f"{form.name}: The file cannot be opened" in gm.is_refused("run", "--force")
        assert f"MEND  Inbox: {form.name}" in gm("doctor").out
    gm.does("run")
    assert form.name in gm.files(ORDERS)


def test_so_does_one_that_is_still_in_icloud(gm):
    (gm.inbox / ".Rovers.xlsx.icloud").write_bytes(b"bplist00")
    message = gm.is_refused("run", "--force")
    assert "Rovers.xlsx.icloud" in message
    assert "download it first" in message


def test_a_form_that_opens_only_at_the_second_try_is_played_and_archived(gm, monkeypatch):
    form = min(gm.inbox.iterdir())
    assert failing(monkeypatch, disk, "_open", form.__eq__, errno.EIO, times=1) == []
    gm.does("run")
    assert (form.name in gm.files(ORDERS), form.exists()) == (True, False)


@pytest.mark.parametrize(
    ("job", "name"),
    [
        ("run", "inbox/*.xlsx"),
        ("run", "master.xlsx"),
        ("refresh", "outbox/season-01/session-02/public/results.xlsx"),
        ("undo", "outbox/season-01/session-02/public/results.xlsx"),
        ("undo", f"{ORDERS}/*.xlsx"),
    ],
)
def test_a_file_that_cannot_be_moved_is_named_beforehand(played, monkeypatch, job, name):
    held = min(played.root.glob(name))
    failing(monkeypatch, disk, "must_be_movable", held.__eq__, errno.EBUSY)
    assert f"{played.folder.relative(held)} is open" in played.is_refused(job)


def test_a_file_where_a_folder_must_go_is_named_beforehand(gm):
    (gm.root / "outbox/season-01/session-02").write_text("my notes")
    assert "outbox/season-01/session-02 is in the way" in gm.is_refused("run")


def test_a_short_lock_is_waited_out_before_and_after_the_commit(gm, monkeypatch):
    form = min(gm.inbox.iterdir())
    waits = [
        failing(monkeypatch, owner, name, form.__eq__, errno.EBUSY, times=2)
        for owner, name in [(disk, "_open"), (disk, "must_be_movable"), (Path, "replace")]
    ]
    gm.does("run")
    assert [len(failures) for failures in waits] == [2, 2, 2]
    assert form.name in gm.files(ORDERS)


def test_a_lock_that_comes_after_the_commit_is_named_by_the_gm_s_own_file(gm, monkeypatch):
    def staged(path):
        return path.parent == gm.folder.staging and path.name.isdigit()

    with monkeypatch.context() as patch:
        failing(patch, Path, "replace", staged, errno.EBUSY)
        answer = gm("run")
    assert answer.status == 3
    assert "has it open (master.xlsx)" in answer.err
    assert "Finished the run" in gm.does("run").out


def test_no_message_names_the_staging_folder(gm, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(Path, "write_bytes", full)
    for job in ("run", "check"):
        message = gm.is_refused(job)
        assert "No space left" in message
        assert ".staging" not in message
        assert disk.TEMPORARY not in message
