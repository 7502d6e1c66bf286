"""A command that is typed wrongly. Some versions of typer and click fail here, and nowhere else."""

import pytest

from tests.support.gm import command


@pytest.mark.parametrize("words", ["run", "check", "demo", "template", "house race"])
def test_a_missing_argument_is_named(words):
    answer = command(*words.split())
    assert answer.status == 2
    assert "Missing argument" in answer.err
