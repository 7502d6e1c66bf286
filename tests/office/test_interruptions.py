"""`run`, `undo` and `new`, stopped at each of their writes in turn.

The writes are found by Python's audit hooks and SQLite's trace, not by knowing the code. A kill is
a copy of the folder as it is at that moment: no handler has run, as none would.
"""

import errno
import shutil
import sqlite3
from itertools import count

import pytest

from tests.support.gm import GM, gm_after, remembered, small_league
from tests.support.writes import connect, watching
from united_xl.model.decisions import Rename
from united_xl.model.findings import Refusal
from united_xl.office import jobs, master_state
from united_xl.office.founding import found
from united_xl.office.inbox import review
from united_xl.office.open_league import open_league
from united_xl.office.outgoing import outbox
from united_xl.office.record import store
from united_xl.office.result import Unfinished


@pytest.fixture(autouse=True)
def _watched_and_quick(monkeypatch):
    """The same job is done a hundred times here, so its slow, pure parts are done once."""

    def outputs(*args, slow=outbox._outputs):
        return list(slow(*args))

    def which_issue(folder, issue, *_):
        return issue.chronicle.league.session

    def which_form(file, league, briefings, *_):
        return file, league.session, league.clubs[0].name

    monkeypatch.setattr(store, "_connect", connect)
    monkeypatch.setattr(outbox, "_outputs", remembered(outputs, which_issue))
    monkeypatch.setattr(
        master_state, "write_master", remembered(master_state.write_master, lambda v, m: v.stamp)
    )
    monkeypatch.setattr(review, "open_form", remembered(review.open_form, which_form))
    monkeypatch.setattr(
        jobs, "play_session", remembered(jobs.play_session, lambda now, _: now.session)
    )


def prepare(job, root):
    """The folder before the job, and the job."""
    if job == "new":
        league = small_league()
        return GM(root), lambda: found(root, league)
    gm = gm_after(1, root)
    gm.types(renames=(Rename(gm.league.clubs[0].name, "Phoenix"),))
    return gm, lambda: getattr(jobs, job)(root)


def state(gm):
    """The league and its files once the next command has opened it; None if there is none."""
    if not gm.folder.record.exists():
        assert [name for name in gm.files() if not name.startswith(".staging/")] == []
        return None
    with open_league(gm.root) as opened:
        league, stamp = opened.league, opened.record.head.stamp
    files = {name: data for name, data in gm.files().items() if ".db" not in name}
    return league, stamp, files


def restore(gm, copy):
    shutil.rmtree(gm.root, ignore_errors=True)
    if copy.exists():
        shutil.copytree(copy, gm.root)


@pytest.mark.parametrize("job", ["run", "undo", "new"])
def test_a_kill_at_any_write_leaves_the_old_league_or_the_new(job, tmp_path):
    gm, do = prepare(job, tmp_path / "league")
    old, moments = state(gm), []

    def photograph(kind):
        moments.append(GM(tmp_path / str(len(moments))))
        restore(moments[-1], gm.root)

    with watching(photograph):
        do()
    new, states = state(gm), [state(moment) for moment in moments]
    turn = states.index(new)
    assert 3 < turn < len(states) - 3
    assert states == [old] * turn + [new] * (len(states) - turn)
    if job == "new":  # what the last attempt left behind is not in the way of the next
        restore(gm, moments[turn - 1].root)
        do()
        assert state(gm) == new


@pytest.mark.parametrize("job", ["run", "undo", "new"])
def test_a_full_disk_at_any_write_is_said_plainly_and_loses_nothing(job, tmp_path):
    gm, do = prepare(job, tmp_path / "league")
    restore(GM(tmp_path / "before"), gm.root)
    old = state(gm)
    do()
    new, seen = state(gm), set()
    for room in count():
        restore(gm, tmp_path / "before")
        writes = count()

        def fill_up(kind, writes=writes, room=room):
            if next(writes) != room:
                return
            if kind == "file":
                raise OSError(errno.ENOSPC, "No space left on device")
            full = sqlite3.OperationalError("database or disk is full")
            full.sqlite_errorname = "SQLITE_FULL"
            raise full

        try:
            with watching(fill_up):
                do()
            ending = None
        except (Refusal, Unfinished) as trouble:
            ending = trouble
        assert ending is None or "No space" in str(ending) or "disk is full" in str(ending)
        assert state(gm) == (old if isinstance(ending, Refusal) else new), room
        seen.add(type(ending))
        if next(writes) <= room:
            break
    assert {Refusal, Unfinished} < seen


def interrupted(job, gm, monkeypatch):
    """Do the job up to the moment at which the record has taken it."""

    def locked(*args, **more):
        raise PermissionError(errno.EACCES, "Permission denied", "a.xlsx")

    with monkeypatch.context() as patch:
        patch.setattr("united_xl.office.open_league.carry_out", locked)
        answer = gm(job)
    assert answer.status == 3
    assert "safely in the record" in answer.err


@pytest.mark.parametrize(("job", "words", "session"), [("run", ["--force"], 4), ("undo", [], 2)])
def test_repeating_an_interrupted_job_finishes_it_and_no_more(
    job, words, session, tmp_path, monkeypatch
):
    gm = gm_after(2, tmp_path / "league")
    interrupted(job, gm, monkeypatch)
    assert f"Finished the {job} that was interrupted" in gm.does(job, *words).out
    assert gm.league.session == session


def test_what_changed_after_the_interruption_is_not_filed_away_or_overwritten(gm, monkeypatch):
    interrupted("run", gm, monkeypatch)
    newer = next(gm.inbox.iterdir())
    newer.write_bytes(b"a newer file of the same name")
    gm.edits(lambda book: book.create_sheet("My notes"))
    his = gm.master.read_bytes()
    assert "older than the record" in gm.does("status").out
    assert gm.files("inbox") == {newer.name: b"a newer file of the same name"}
    assert gm.master.read_bytes() == his
