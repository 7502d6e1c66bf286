import io
from pathlib import Path

import pytest

from united_xl.demo.house_samples import house_samples


@pytest.fixture(scope="session")
def samples():
    return house_samples()


@pytest.fixture
def table(tmp_path, monkeypatch, samples):
    """The current folder, with a race before its start and a league before its off-season."""
    monkeypatch.chdir(tmp_path)
    Path("race.xlsx").write_bytes(samples["house/race-start.xlsx"])
    Path("league.xlsx").write_bytes(samples["house/free-agency-by-need.xlsx"])


@pytest.fixture
def answers(monkeypatch):
    """Gives the answers to the coming prompts. A function among them is called in its turn."""

    def give(*lines):
        waiting = list(lines)

        def read(prompt):
            print(prompt, end="")
            while waiting and callable(waiting[0]):
                waiting.pop(0)()
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", read)
        monkeypatch.setattr("sys.stdin", io.StringIO())

    return give
