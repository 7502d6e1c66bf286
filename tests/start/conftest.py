"""Somebody at the menu, who chooses items by their names."""

import io
import re
import sys

import pytest

from tests.support.gm import command
from united_xl.cli.launch import LAUNCHED
from united_xl.office import desktop


class User:
    def __init__(self, home, monkeypatch):
        self.home = home
        self.opened = []
        self._monkeypatch = monkeypatch
        monkeypatch.setattr(desktop, "show", self.opened.append)

    def __call__(self, *steps, password="", status=0):
        """All that is shown, on one line. A step is an answer, an item, or a function to call."""
        steps = list(steps)

        def answer(prompt):
            print(prompt, end="")
            while steps and callable(steps[0]):
                steps.pop(0)()
            if not steps:
                raise EOFError
            step = str(steps.pop(0))
            listed = re.findall(rf"^ +(\d+)  {re.escape(step)}$", sys.stdout.getvalue(), re.M)
            return listed[-1] if listed else step

        self._monkeypatch.setattr("builtins.input", answer)
        self._monkeypatch.setattr("sys.stdin", io.StringIO(password))
        done = command("start")
        assert (done.status, steps) == (status, []), done
        faults = [path.read_text() for path in self.home.rglob("last-fault.txt")]
        assert not faults or "1 / 0" in faults[0], faults[0]
        return " ".join(done.out.split())


@pytest.fixture
def user(tmp_path, monkeypatch):
    home = tmp_path / "united [1] (é)"
    home.mkdir()
    monkeypatch.chdir(home)
    monkeypatch.delenv(LAUNCHED, raising=False)
    return User(home, monkeypatch)
