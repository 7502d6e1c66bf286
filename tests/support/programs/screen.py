"""LibreOffice on a virtual screen, worked with a real mouse pointer and keyboard."""

import os
import subprocess
import time
from contextlib import contextmanager

from tests.support.programs.libreoffice import Office, wait_until


@contextmanager
def screen(home):
    """A display of our own, and a LibreOffice whose windows show on it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            with Office(home, display) as office:
                yield Screen(office, display)
        finally:
            server.terminate()


class Screen:
    def __init__(self, office, display):
        self._office = office
        self.display = display
        self.book = self._buttons = None

    @contextmanager
    def open(self, path):
        with self._office.open(path) as self.book:
            self.book.call("fill_screen")
            self._buttons = None
            yield self.book

    def buttons(self):
        """Where the sheet's buttons are. Found once: a cursor in another pane would shift them."""
        if not self._buttons:
            self._buttons = wait_until(lambda: self.book.call("buttons"), "the buttons show")
        return self._buttons

    def click(self, caption, times=1):
        self._click(self.buttons()[caption], times)

    def click_for_question(self, caption, times=1):
        _repeat(lambda: self.click(caption, times), self.dialogs, f"{caption} asks its question")

    def follow(self, link, leads_to):
        """Ctrl-click the link in that cell, as LibreOffice asks, until the cursor has moved."""

        def click():
            point = self.book.call("point", where=link)
            self._xdotool("mousemove", *point, "keydown", "ctrl", "click", 1, "keyup", "ctrl")

        _repeat(click, lambda: self.book.selection() == leads_to, f"{link} leads to {leads_to}")

    def save(self):
        """File > Save. Unlike `book.save`, this fires the workbook's own warning."""
        self.book.call("menu", command="Save")

    def dialogs(self):
        return self.book.call("dialog")

    def answer(self, button):
        """Wait for a message box, click that button of it or press Escape, and return its text."""
        (box,) = wait_until(self.dialogs, "a message box shows")

        def same():
            return [shown for shown in self.dialogs() if shown["text"] == box["text"]]

        def reply():
            for shown in same():
                if button == "Escape":
                    self._xdotool("search", "--onlyvisible", "--name", "^United$", "windowfocus")
                    self.keys("Escape")
                else:
                    self._click(shown["buttons"][button])

        _repeat(reply, lambda: not same(), "the message box has gone")
        return box["text"]

    def start_typing(self, text):
        self._xdotool(
            "search", "--onlyvisible", "--name", "LibreOffice Calc", "windowfocus", "--sync"
        )
        self._xdotool("type", text)

    def keys(self, *keys):
        self._xdotool("key", *keys)

    def _click(self, point, times=1):
        self._xdotool("mousemove", *point, "click", "--repeat", times, "--delay", 60, 1)

    def _xdotool(self, *arguments):
        environment = os.environ | {"DISPLAY": self.display}
        subprocess.run(["xdotool", *map(str, arguments)], env=environment, check=False)


def _repeat(action, condition, what):
    """A click is lost while a window is still opening or closing, so do as a person would."""
    again = 0

    def done():
        nonlocal again
        if not (met := condition()) and time.monotonic() > again:
            action()
            again = time.monotonic() + 3
        return met

    wait_until(done, what)
