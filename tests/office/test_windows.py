"""Files held open as Excel, OneDrive and a virus scanner hold them on Windows."""

import ctypes
import stat
import sys
import threading
from contextlib import contextmanager

import pytest

from united_xl.office import jobs, open_league
from united_xl.office.disk import obstacles
from united_xl.office.record.journal import ORDERS
from united_xl.sheets import disk
from united_xl.sheets.files import open_book

pytestmark = pytest.mark.skipif(
    sys.platform != "win32", reason="needs Windows' locks: .ci/windows runs it under Wine"
)

READ, WRITE, DELETE = 0x80000000, 0x40000000, 0x10000
# What a program asks of a file, and what it lets others do: 1 is reading.
EXCEL, EXCEL_ON_ONEDRIVE, SCANNER = (READ | WRITE, 1), (READ | WRITE | DELETE, 1), (READ, 0)
RESULTS = "outbox/season-01/session-02/public/results.xlsx"


def hold(path, way):
    """Opens the file, and returns the function that closes it."""
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateFileW.restype = ctypes.c_ssize_t
    access, share = way
    handle = kernel.CreateFileW(str(path), ctypes.c_uint32(access), share, None, 3, 0, None)
    assert handle != -1
    return lambda: kernel.CloseHandle(ctypes.c_ssize_t(handle))


@contextmanager
def held(path, way):
    close = hold(path, way)
    try:
        yield
    finally:
        close()


def hold_briefly(path):
    threading.Timer(0.7, hold(path, SCANNER)).start()


def refused(gm, path, way, *words):
    """The message of a command that changed nothing while the file was held."""
    before = gm.files()
    with held(path, way):
        answer = gm(*words)
    assert (answer.status, gm.files() == before) == (2, True), answer
    assert ".staging" not in answer.err
    return answer.err


def senders(gm):
    with open_league.open_league(gm.root) as opened:
        return len(opened.record.read(opened.record.head, ORDERS))


def test_python_s_own_open_fails_where_ours_does_not(tmp_path):
    path = tmp_path / "Łódź.xlsx"
    path.write_bytes(b"a\r\n\x1ab")
    with held(path, EXCEL_ON_ONEDRIVE):
        with pytest.raises(PermissionError):
            path.read_bytes()
        assert disk.read(path) == b"a\r\n\x1ab"


@pytest.mark.parametrize("way", [EXCEL, EXCEL_ON_ONEDRIVE])
def test_the_buttons_work_in_the_open_master(gm, way):
    saved = gm.master.read_bytes()
    with held(gm.master, way):
        jobs.check(gm.root, open_master=open_book(gm.master))
        jobs.run(gm.root, force=True, open_master=open_book(gm.master))
    assert gm.league.session == 2
    assert gm.files("archive/season-01/session-01")["master-season-01-session-01.xlsx"] == saved


def test_a_command_asks_for_the_master_to_be_closed(gm):
    assert "master.xlsx is open" in refused(gm, gm.master, EXCEL_ON_ONEDRIVE, "run")


@pytest.mark.parametrize("way", [EXCEL, EXCEL_ON_ONEDRIVE])
def test_an_open_form_is_checked_and_must_be_closed_for_the_run(gm, way):
    forms, expected = sorted(gm.inbox.iterdir()), gm("check", "--json").json
    with held(forms[0], way):
        assert gm("check", "--json").json == expected
        assert f"MEND  Files: inbox/{forms[0].name} is open" in gm("doctor").out
    assert f"inbox/{forms[0].name} is open" in refused(gm, forms[0], way, "run")
    gm.does("run")
    assert senders(gm) == len(forms)


def test_a_form_that_cannot_even_be_read_stops_the_run(gm):
    form = min(gm.inbox.iterdir())
    message = refused(gm, form, SCANNER, "run", "--force")
    assert f"{form.name}: The file cannot be opened" in message


@pytest.mark.parametrize("job", ["refresh", "undo"])
def test_open_results_are_named_beforehand(played, job):
    assert f"{RESULTS} is open" in refused(played, played.root / RESULTS, EXCEL, job)
    played.does(job)


def test_a_reminder_gets_the_workbook_that_is_open(gm):
    form = min(gm.inbox.iterdir())
    form.unlink()
    with held(gm.outbox / "clubs" / form.name, EXCEL_ON_ONEDRIVE):
        gm("check")
    assert b"spreadsheetml" in (gm.outbox / "reminders" / f"{form.stem}.eml").read_bytes()


def test_a_scanner_is_waited_for_before_and_after_the_commit(gm, monkeypatch):
    forms, carry_out = sorted(gm.inbox.iterdir()), open_league.carry_out

    def scanned_first(*args):
        for path in (forms[-1], gm.master, max(gm.folder.staging.iterdir())):
            hold_briefly(path)
        carry_out(*args)

    monkeypatch.setattr(open_league, "carry_out", scanned_first)
    hold_briefly(gm.master)
    hold_briefly(forms[0])
    gm.does("run")
    assert (senders(gm), gm.files("inbox")) == (len(forms), {})
    assert "older than the record" not in gm.does("status").out


def test_a_name_too_long_for_the_archive_is_named_beforehand(gm):
    if obstacles.long_paths_work():
        pytest.skip("this Windows has long paths switched on")
    form = gm.inbox / f"{'x' * (250 - len(str(gm.inbox)))}.xlsx"
    min(gm.inbox.iterdir()).rename(form)
    assert f"{form.name} would be too long" in gm.is_refused("run")


def test_a_read_only_output_is_named_beforehand(played):
    zine = played.outbox / "public/zine.html"
    zine.chmod(stat.S_IREAD)
    if zine.stat().st_mode & stat.S_IWRITE:
        pytest.skip("this disk has no read-only mark")
    assert "public/zine.html" in played.is_refused("refresh")
