"""No stored class or table changes without a format step that carries the old values."""

import sqlite3
from contextlib import closing
from dataclasses import field, make_dataclass, replace
from typing import Annotated, Literal

import pytest
from pydantic import Field

from tests.record import write
from tests.record.shapes import shape
from tests.record.steps import not_carried
from united_xl.office.record import formats
from united_xl.office.record.changes import Convert, Drop, Fill, Rename

NUMBERS = range(1, formats.current_format() + 1)


def test_the_stored_classes_have_the_shape_of_the_newest_format():
    committed, today = write.committed_shape(NUMBERS[-1]), write.todays_shape()
    differences = [f"- {line}" for line in committed - today]
    differences += [f"+ {line}" for line in today - committed]
    assert sorted(differences) == [], "Run `python -m tests.record.write shape`: see docs/record.md"


@pytest.mark.parametrize("number", NUMBERS[1:])
def test_each_step_carries_all_that_the_format_before_it_stored(number):
    old, new = write.committed_shape(number - 1), write.committed_shape(number)
    assert not_carried(old, new, formats.STEPS[number - 1].changes) == []


def test_each_step_still_makes_the_tables_of_its_format():
    with closing(sqlite3.connect(":memory:")) as db:
        for number, step in enumerate(formats.STEPS, 1):
            for statement in step.sql:
                db.execute(statement)
            committed = write.committed_shape(number)
            assert shape(db, {}) == {line for line in committed if line.startswith("sql ")}


@pytest.mark.parametrize("command", write.COMMANDS)
def test_the_files_of_a_released_format_are_not_written_again(monkeypatch, tmp_path, command):
    monkeypatch.setattr(write, "HERE", tmp_path)
    monkeypatch.setattr(formats, "STEPS", [replace(s, released_in="9.0") for s in formats.STEPS])
    with pytest.raises(SystemExit, match=r"was released in 9\.0"):
        write.COMMANDS[command]()
    assert list(tmp_path.iterdir()) == []


def lines(class_name="Club", **fields):
    """The shape of a list of objects. Each field is given as its type and its default, if any."""
    specs = [
        (name, spec[0], field(default=spec[1]) if spec[1:] else field())
        for name, spec in fields.items()
    ]
    with closing(sqlite3.connect(":memory:")) as db:
        return shape(db, {"clubs": tuple[make_dataclass(class_name, specs, kw_only=True), ...]})


def up_to(most):
    return Annotated[int, Field(le=most)]


def test_a_shape_says_what_is_stored_and_names_no_class():
    fields = {"cash": (up_to(9), 5), "came": (Literal["Own", "Deal"] | None,)}
    assert lines(**fields) == {
        "clubs: is list",
        "clubs[]: is object",
        "clubs[].cash: is integer",
        "clubs[].cash: at most 9",
        "clubs[].cash: default 5",
        "clubs[].came: required",
        'clubs[].came: is "Own"',
        'clubs[].came: is "Deal"',
        "clubs[].came: is null",
    }
    assert lines("Team", **fields) == lines(**fields)


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ({"a": (int, 0)}, {"b": (int, 0)}, Rename("clubs[].a", "b")),
        ({"a": (tuple[int, ...], ())}, {"b": (tuple[int, ...], ())}, Rename("clubs[].a", "b")),
        ({"a": (int, 0)}, {}, Drop("clubs[].a")),
        ({"a": (up_to(9),)}, {"a": (up_to(8),)}, Convert("clubs[].a", abs)),
        ({"a": (int,)}, {"a": (up_to(8),)}, Convert("clubs[].a", abs)),
        ({"a": (float,)}, {"a": (int,)}, Convert("clubs[].a", round)),
        ({"a": (int | None,)}, {"a": (int,)}, Convert("clubs[].a", bool)),
        ({"a": (Literal["x", "y"],)}, {"a": (Literal["x", "z"],)}, Convert("clubs[].a", str)),
        ({"a": (int, 0)}, {"a": (int, 1)}, Fill("clubs[].a", 0)),
        ({"a": (int, 0)}, {"a": (int,)}, Fill("clubs[].a", 0)),
        ({}, {"a": (int,)}, Fill("clubs[].a", 0)),
    ],
)
def test_writing_the_shape_again_hides_no_loss(old, new, change):
    assert not_carried(lines(**old), lines(**new), [])[0].startswith("clubs[].a: ")
    assert not_carried(lines(**old), lines(**new), [change]) == []
    assert not_carried(lines(**old), lines(**new), [replace(change, path="clubs[].typo")])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({}, {"a": (int, 0)}),
        ({"a": (up_to(8),)}, {"a": (up_to(10),)}),
        ({"a": (int,)}, {"a": (float | None, None)}),
        ({"a": (Literal["x"],)}, {"a": (Literal["x", "y"],)}),
    ],
)
def test_what_only_adds_needs_no_change(old, new):
    assert not_carried(lines(**old), lines(**new), []) == []


def test_a_rename_excuses_no_narrowing():
    old, new = lines(a=(up_to(9),)), lines(b=(up_to(8),))
    faults = not_carried(old, new, [Rename("clubs[].a", "b")])
    assert faults == ["clubs[].b: is narrower, and needs a Convert"]
