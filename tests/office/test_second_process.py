"""The second process saves time, and nothing depends on it."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial

import pytest

from tests.support import builders
from united_xl.office import second_process
from united_xl.office.inbox import review
from united_xl.office.outgoing.issue import Issue
from united_xl.office.result import quietly
from united_xl.office.second_process import worked_ahead
from united_xl.workbooks.form.write.workbook import write_form


def whose(home):
    return b"the job's" if os.getpid() == home else b"the second's"


def only_at(home):
    if os.getpid() != home:
        raise ValueError
    return b"the job's"


@pytest.fixture
def processes(monkeypatch, tmp_path):
    """Those that get started, for two tasks or more, with tmp_path as the temporary folder."""
    started, start = [], subprocess.Popen

    def noting(*args, **more):
        started.append(start(*args, **more))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", noting)
    monkeypatch.setattr(second_process, "FEWEST_TASKS", 2)
    monkeypatch.setattr(second_process, "usable_cores", lambda: 2)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return started


def tasks(function, names="abc"):
    return dict.fromkeys(names, partial(function, os.getpid()))


def test_it_works_from_the_end_until_it_meets_the_job(processes, tmp_path):
    with worked_ahead(tasks(whose)) as results:
        assert next(results) == ("a", b"the job's")
        processes[0].wait()
        assert list(results) == [("c", b"the second's"), ("b", b"the second's")]
    assert list(tmp_path.iterdir()) == []


def test_a_task_that_fails_there_is_done_by_the_job(processes, capfd):
    with worked_ahead(tasks(only_at)) as results:
        assert processes[0].wait() == 1
        assert dict(results) == dict.fromkeys("abc", b"the job's")
    assert capfd.readouterr() == ("", "")


def test_the_job_does_it_all_if_no_process_can_be_started(processes, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    with worked_ahead(tasks(whose)) as results:
        assert dict(results) == dict.fromkeys("abc", b"the job's")
    assert list(tmp_path.iterdir()) == []


def test_it_ends_with_a_job_that_fails(processes, tmp_path):
    slow = dict.fromkeys("ab", partial(time.sleep, 600))
    with pytest.raises(KeyboardInterrupt), worked_ahead(slow):
        raise KeyboardInterrupt
    assert processes[0].poll() is not None
    assert list(tmp_path.iterdir()) == []


def test_none_is_started_for_few_tasks_or_on_one_core(processes, monkeypatch):
    with worked_ahead(tasks(whose, "a")):
        monkeypatch.setattr(second_process, "usable_cores", lambda: 1)
        with worked_ahead(tasks(whose)):
            assert processes == []


def test_it_imports_nothing_from_the_current_folder(processes, monkeypatch, tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    with worked_ahead(tasks(whose)):
        assert processes[0].wait() == 0


def test_its_workbooks_are_the_same_to_the_byte(processes, monkeypatch):
    monkeypatch.setattr("united_xl.office.outgoing.issue.write_form", write_form)
    issue = Issue(builders.chronicle(3))
    some = dict(list(issue.workbook_tasks.items())[:2])
    with worked_ahead(some) as workbooks:
        assert processes[0].wait() == 0
        assert dict(workbooks) == {club: issue.workbook(club) for club in some}


def test_forms_that_it_reads_are_read_alike(processes, gm, monkeypatch):
    def late(items, *_):
        for process in processes:
            assert process.wait() == 0
        return items

    processes.clear()  # those that founded the league
    (gm.inbox / "damaged.xlsx").write_bytes(b"PK\x03\x04")
    monkeypatch.setattr(review, "tracked", late)
    there = review.review(gm.league, [gm.inbox], quietly).inbox
    monkeypatch.setattr(second_process, "usable_cores", lambda: 1)
    here = review.review(gm.league, [gm.inbox], quietly).inbox
    assert len(processes) == 1
    assert there.counted
    assert repr(there) == repr(here)
