"""The command at a real terminal of 80 by 24, typed at as a person would.

    with Terminal("house", "race", path, "--live") as terminal:
        screen = terminal.type("4t")
        terminal.press(CTRL_C)

Mark such a test with `needs_terminal`.
"""

import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

COLUMNS, ROWS = 80, 24
CTRL_C, CTRL_D = b"\x03", b"\x04"
PATIENCE = 120  # seconds; only a hang takes this long

needs_terminal = pytest.mark.skipif(os.name != "posix", reason="Windows has no pseudo-terminals")

_CLEAR = "\x1b[2J"
_STYLE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r")
_PROMPT = re.compile(r"[:.?\]] \Z")
# Takes the terminal as its own, so that Ctrl-C reaches it, and runs the command.
_LAUNCH = (
    "import os, runpy, signal; os.login_tty(os.dup(0)); "
    "signal.signal(signal.SIGINT, signal.default_int_handler); "
    "runpy.run_module('united_xl', run_name='__main__')"
)


class Terminal:
    def __init__(self, *words):
        import termios

        self._keyboard, device = os.openpty()
        termios.tcsetwinsize(device, (ROWS, COLUMNS))
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        environment |= {"TERM": "xterm", "PYTHONPATH": str(Path(__file__).parents[2])}
        command = [sys.executable, "-c", _LAUNCH, *map(str, words)]
        self.process = subprocess.Popen(
            command, stdin=device, stdout=device, stderr=device, env=environment
        )
        os.close(device)
        self._output = b""
        self._wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)

    @property
    def screen(self):
        """All that was shown since the screen was last cleared, without colours."""
        return _STYLE.sub("", self._output.decode(errors="replace").rpartition(_CLEAR)[2])

    @property
    def fits(self):
        lines = self.screen.split("\n")
        return len(lines) <= ROWS and max(map(len, lines)) < COLUMNS

    def type(self, *lines):
        """Answer a prompt with each line, and return the screen at the next prompt or the end."""
        for line in lines:
            os.write(self._keyboard, f"{line}\n".encode())
            self._wait(echo=len(line.encode()) + len("\r\n"))
        return self.screen

    def press(self, key):
        time.sleep(0.3)  # Python misses a Ctrl-C between showing a prompt and reading
        os.write(self._keyboard, key)
        self._wait()
        return self.screen

    def _wait(self, echo=0):
        start = len(self._output) + echo
        while len(self._output) <= start or not _PROMPT.search(self.screen) or self._has_more(0.02):
            assert self._has_more(PATIENCE), f"No prompt came:\n{self.screen}"
            try:
                more = os.read(self._keyboard, 65536)
            except OSError:  # how Linux says that the other end is closed
                more = b""
            if not more:
                self.process.wait(PATIENCE)
                return
            self._output += more

    def _has_more(self, seconds):
        return bool(select.select([self._keyboard], [], [], seconds)[0])
