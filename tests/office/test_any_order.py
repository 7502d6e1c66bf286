"""A GM types entries, drops files and presses Check, Refresh, Run and Undo in any order.

`UNITED_XL_WALKS` is the number of seeded walks, and `UNITED_XL_FIRST_WALK` the first seed.
"""

import os
from dataclasses import replace
from random import Random

import pytest

from tests.office.hurried.gm import ADDRESS, ENTRIES, ORDERS, OUTBOX, HurriedGM, outgoing_form
from tests.support.gm import remembered
from united_xl.model.decisions import Decisions
from united_xl.office import context, jobs, publish, undo
from united_xl.office.inbox import filing, review
from united_xl.office.outgoing import issue, outbox

FIRST = int(os.environ.get("UNITED_XL_FIRST_WALK", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("UNITED_XL_WALKS", "2")))
STEPS = 30
BUSY_CLUBS = 2  # so that steps meet
WEIGHTS = {
    **dict.fromkeys(("sack", "hand_over", "readdress", "rename", "set_cash", "change_lot"), 2),
    **dict.fromkeys(("drop_early", "drop_keyless", "drop_untouched", "save_old_master"), 2),
    **dict.fromkeys(("add_cash", "leave"), 2),
    "drop": 4,
    "accept": 4,
    "decline": 2,
    "check": 3,
    "refresh": 5,
    "run": 6,
    "undo": 4,
}


@pytest.fixture
def hurried(tmp_path, monkeypatch):
    def which_form(file, league, briefings, known, earlier):
        return file, repr((briefings, earlier))

    monkeypatch.setattr(issue, "write_form", outgoing_form)
    monkeypatch.setattr(issue, "results_workbook", lambda public: b"results")
    monkeypatch.setattr(outbox, "can_replace", lambda path, data: True)
    monkeypatch.setattr(review, "open_form", remembered(review.open_form, which_form))
    return HurriedGM(tmp_path / "league")


def follow(hurried, steps):
    """'sack:1 refresh' sacks the manager of the second club, and presses Refresh."""
    for word in steps.split():
        step, _, seat = word.partition(":")
        assert hurried.does(step, int(seat or 0)), f"{word} was not possible"


@pytest.mark.parametrize("seed", SEEDS)
def test_any_order(hurried, seed):
    random, done = Random(seed), []
    try:
        while len(done) < STEPS:
            [step] = random.choices(list(WEIGHTS), list(WEIGHTS.values()))
            seat = random.randrange(BUSY_CLUBS)
            done.append(f"{step}:{seat}")
            if not hurried.does(step, seat):
                done.pop()
    finally:
        print(*done)  # for `follow`, if it fails


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param(
            "run sack refresh readdress refresh rename refresh set_cash undo "
            "run run refresh refresh refresh run",
            id="entries that Undo brings back keep their order and meaning",
        ),
        pytest.param(
            "run drop undo drop_early run run",
            id="a form that Undo set aside does not beat a newer one",
        ),
        pytest.param(
            "run set_cash refresh set_cash undo run refresh refresh",
            id="two entries for one thing do not come back as a faulty master",
        ),
        pytest.param(
            "add_cash leave drop run add_cash refresh add_cash undo refresh run refresh",
            id="an amount counts once, and a leaver leaves once",
        ),
        pytest.param("drop_early rename run run", id="an early form outlives its club's name"),
        pytest.param("refresh hand_over undo", id="a refused job leaves the outbox on hold"),
        pytest.param(
            "drop_keyless drop check accept refresh save_old_master:1 run refresh run",
            id="an accepted form and a stale master",
        ),
    ],
)
def test_orders_of_steps_that_are_easily_got_wrong(hurried, steps):
    follow(hurried, steps)


def unchanging(value):
    return lambda real: lambda *args, **more: value


def to_the_gm(real):
    def write_replies(folder, seen, **more):
        briefings = {
            name: replace(briefing, club=replace(briefing.club, email="gm@example.org"))
            for name, briefing in seen.briefings.items()
        }
        real(folder, replace(seen, briefings=briefings), **more)

    return write_replies


def twice(real):
    def decide(league, entries):
        once = real(league, entries)
        return replace(once, events=once.events * 2)

    return decide


def deleting(real):
    return lambda staging, files, *more: [path.unlink() for path in files][:0]


@pytest.mark.parametrize(
    ("module", "name", "fault", "steps", "complaint"),
    [
        (context, "why_held", unchanging(""), "sack check", OUTBOX),
        (publish, "stage_outbox", unchanging([]), "set_cash refresh", OUTBOX),
        (jobs, "write_replies", to_the_gm, "check", ADDRESS),
        (jobs, "session_orders", unchanging({}), "drop run", ORDERS),
        (filing, "file_orders", deleting, "drop run", ORDERS),
        (context, "decide", twice, "set_cash refresh", ENTRIES),
        (undo, "gathered", unchanging([Decisions()]), "run set_cash undo run", ENTRIES),
    ],
    ids=lambda value: value if isinstance(value, str) and "_" in value else "",
)
def test_each_check_can_fail(hurried, monkeypatch, module, name, fault, steps, complaint):
    monkeypatch.setattr(module, name, fault(getattr(module, name)))
    with pytest.raises(AssertionError, match=complaint):
        follow(hurried, steps)
