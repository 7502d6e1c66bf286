"""An inbox, or a folder in it, that is a link: also to another disk, and through a crash."""

import errno
import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from united_xl.office.disk.folder import Folder, files_in
from united_xl.office.disk.staging import MoveKind, Staging, carry_out

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make such links")

ORDERS = "archive/season-01/session-01/orders"


@pytest.fixture
def other_disk(tmp_path, monkeypatch):
    """A folder into and out of which nothing can be renamed."""
    top, rename = tmp_path.resolve() / "other disk", os.replace
    top.mkdir()

    def replace(source, target):
        here, there = (Path(path).parent.resolve().is_relative_to(top) for path in (source, target))
        if here != there:
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV), source, None, target)
        rename(source, target)

    monkeypatch.setattr(os, "replace", replace)
    return top


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_in(folder)}


@pytest.mark.parametrize("link", ["inbox", "inbox/shared"])
def test_linked_forms_are_played_archived_and_brought_back(gm, other_disk, link):
    forms = gm.files("inbox")
    shutil.move(gm.inbox, other_disk / "forms")
    (gm.root / link).parent.mkdir(exist_ok=True)
    (gm.root / link).symlink_to(other_disk / "forms")
    assert f"{len(forms)} clubs sent orders" in gm.does("run").out
    assert gm.files(ORDERS + link.removeprefix("inbox")) == forms
    assert (contents(other_disk), (gm.root / link).is_symlink()) == ({}, True)
    gm.does("undo")
    assert (contents(other_disk / "forms"), gm.files(ORDERS)) == (forms, {})


def test_an_outbox_on_another_disk(gm, other_disk):
    shutil.move(gm.folder.outboxes, other_disk / "out")
    gm.folder.outboxes.symlink_to(other_disk / "out")
    gm.does("run")
    sent = contents(other_disk / "out/season-01/session-02")
    gm.does("undo")
    assert gm.files("archive/season-01/session-02/undone-outbox") == sent != {}
    assert not (other_disk / "out/season-01/session-02").exists()


def test_an_archive_on_another_disk(gm, other_disk):
    forms, record = gm.files("inbox"), gm.folder.record.read_bytes()
    gm.folder.archive.symlink_to(other_disk)
    gm.does("run")
    assert contents(other_disk / "season-01/session-01/orders") == forms
    assert list(contents(other_disk / "backups").values()) == [record]
    gm.does("undo")
    assert gm.files("inbox") == forms


def test_of_a_linked_file_the_archive_gets_the_content(gm, tmp_path):
    form = min(gm.inbox.iterdir())
    original = form.rename(tmp_path / "download.xlsx")
    form.symlink_to("../../download.xlsx")
    gm.does("run")
    assert gm.files(ORDERS)[form.name] == original.read_bytes()
    assert list(gm.inbox.iterdir()) == []


@pytest.mark.parametrize("link", ["inbox", "inbox/shared"])
def test_a_disk_that_is_not_connected_stops_the_run(gm, tmp_path, link):
    if link == "inbox":
        shutil.rmtree(gm.inbox)
    (gm.root / link).symlink_to(tmp_path / "stick")
    message = gm.is_refused("run", "--force")
    assert Path(link).name in message
    assert "not there" in message


@pytest.mark.parametrize("target", ["..", "../..", "../outbox"])
def test_the_league_s_own_files_are_never_filed_as_orders(gm, target):
    (gm.inbox / "up").symlink_to(target)
    for form in (gm.outbox / "clubs").iterdir():  # they would clash with the filled ones
        form.unlink()
    shutil.rmtree(gm.outbox / "mail")
    assert "inbox/up is a link that leads to the league's own" in gm.is_refused("run", "--force")


class Crash(BaseException):
    pass


@pytest.mark.parametrize("how", [MoveKind.AWAY, MoveKind.BESIDE])
def test_a_crash_at_any_step_across_disks_neither_loses_nor_doubles(tmp_path, other_disk, how):
    files = {"a.xlsx": b"a", "week/b.xlsx": b"b", "week/c.xlsx": b"c"}
    for steps in count():
        folder = Folder(tmp_path / str(steps))
        folder.root.mkdir()
        (other_disk / str(steps) / "week").mkdir(parents=True)
        folder.inbox.symlink_to(other_disk / str(steps))
        for name, data in files.items():
            (folder.inbox / name).write_bytes(data)
        staging = Staging(folder)
        for name in ("a.xlsx", "week"):
            staging.move(folder.inbox / name, folder.archive / name, how)
        crashed = crashes_after(steps, folder, staging.to_json())
        carry_out(folder, staging.to_json(), lambda path: False)
        assert (contents(folder.archive), contents(folder.inbox)) == (files, {})
        if not crashed:
            break
    assert steps > 10


def crashes_after(steps, folder, moves):
    taken = count()

    def counted(real):
        def step(*args, **more):
            if next(taken) == steps:
                raise Crash
            return real(*args, **more)

        return step

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in [(os, "replace"), (os, "unlink"), (shutil, "copyfileobj")]:
            patch.setattr(owner, name, counted(getattr(owner, name)))
        try:
            carry_out(folder, moves, lambda path: False)
        except Crash:
            return True
    return False
