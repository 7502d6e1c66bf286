"""Drive LibreOffice Calc as a person would. Tests get one through the `office` fixture.

    ods = office.convert(path, "ods")
    with office.open(path) as book:
        book.set("team_match1", "GK", index=3)    # the fourth cell of a defined name
        book.type("Orders!K14", "1/2")            # as at the keyboard: this becomes a date
        book.get("match1_verdict")
        book.run("Checks.CheckLineUps")
        book.save()

Nothing forces a recalculation, so a wrong stored result shows here as it would on a screen.
UNO belongs to LibreOffice's own Python and hooks `import`, so it runs apart, in uno_worker.py.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

PATIENCE = 180  # seconds; only a hang takes this long, however busy the machine

FILTERS = {
    "xlsx": "Calc MS Excel 2007 XML",
    "xlsm": "Calc MS Excel 2007 VBA XML",
    "xls": "MS Excel 97",
    "ods": "calc8",
    "csv": "Text - txt - csv (StarCalc)",
    "pdf": "calc_pdf_Export",
}

# No "Keep this format?" or tip of the day, so the only dialogs are the workbook's own.
# No spell checker, which keeps a processor busy.
_NO_PROMPTS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Save/Document">
<prop oor:name="WarnAlienFormat"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Linguistic/SpellChecking">
<prop oor:name="IsSpellAuto"><value>false</value></prop></item>
</oor:items>
"""


class OfficeError(Exception):
    pass


@cache
def _uno_python():
    program = Path(shutil.which("soffice")).resolve().parent
    bundled = (program / "python", program / "python.exe", program.parent / "Resources/python")
    for python in (*bundled, Path("/usr/bin/python3"), Path(sys.executable)):
        if python.is_file():
            trial = subprocess.run([python, "-c", "import uno"], capture_output=True, check=False)
            if trial.returncode == 0:
                return python
    return None


def missing():
    """Why LibreOffice cannot be driven here, or None if it can."""
    if not shutil.which("soffice"):
        return "LibreOffice is not installed (Debian: libreoffice-calc)"
    if not _uno_python():
        return "No Python here has LibreOffice's uno module (Debian: python3-uno)"
    return None


def wait_until(condition, what):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting until {what}")
        time.sleep(0.05)
    return value


class Office:
    """A LibreOffice of our own, with its profile in `home`; headless unless given a display."""

    def __init__(self, home, display=None):
        self._home = Path(home).resolve()
        self._display = display
        self._processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stop()

    def open(self, path, *, macros=True, hidden=True):
        if not self._processes:
            self._start()
        url = Path(path).resolve().as_uri()
        handle = self.call("open", url=url, macros=macros, hidden=hidden and not self._display)
        return Workbook(self, handle, Path(path))

    def convert(self, path, extension, folder=None):
        """Save a copy in another format (see FILTERS), beside the file or in `folder`."""
        path = Path(path)
        target = Path(folder or path.parent) / f"{path.stem}.{extension}"
        with self.open(path, macros=False) as book:
            return book.save(target)

    def call(self, action, **arguments):
        if not self._processes:
            raise OfficeError("LibreOffice was stopped, and its workbooks with it")
        self._worker.stdin.write(json.dumps([action, arguments]) + "\n")
        self._worker.stdin.flush()
        try:
            line = self._answers.get(timeout=PATIENCE)
        except queue.Empty:
            line = None
        answer = json.loads(line) if line else {"error": "no answer", "fatal": True}
        if answer.get("fatal"):
            self._stop()  # the next `open` starts afresh, so one crash fails one test
        if "error" in answer:
            raise OfficeError(f"{action} {arguments}: {answer['error']}")
        return answer["result"]

    def _start(self):
        pipe = f"united-xl-{uuid.uuid4().hex}"
        command = [
            "soffice",
            f"-env:UserInstallation={(self._home / 'profile').as_uri()}",
            f"--accept=pipe,name={pipe};urp;",
            *("--norestore", "--nologo", "--nodefault", "--nolockcheck"),
        ]
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        if self._display:
            environment |= {"DISPLAY": self._display, "SAL_USE_VCLPLUGIN": "gen"}
        else:
            command.append("--headless")
        profile = self._home / "profile" / "user"
        profile.mkdir(parents=True, exist_ok=True)
        (profile / "registrymodifications.xcu").write_text(_NO_PROMPTS)
        with (self._home / "soffice.log").open("ab") as log:
            soffice = subprocess.Popen(
                command, env=environment, stdout=log, stderr=log, start_new_session=True
            )
        self._worker = subprocess.Popen(
            [_uno_python(), "-I", Path(__file__).with_name("uno_worker.py"), pipe],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self._processes = [self._worker, soffice]
        self._answers = queue.Queue()
        relay = threading.Thread(target=_relay, args=(self._worker, self._answers), daemon=True)
        relay.start()

    def _stop(self):
        while self._processes:
            process = self._processes.pop()
            with suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)  # soffice is a script with children
                process.kill()
                if process.stdin:
                    process.stdin.close()
            process.wait()


def _relay(worker, answers):
    with worker.stdout:
        for line in worker.stdout:
            answers.put(line)
    answers.put(None)


class Workbook:
    """An open workbook. `where` is a defined name, or an address such as `Desk!B2:C9`.

    `index` counts a range's cells from 0, row by row. Values come back as str, int or float;
    an empty cell is None, a formula's empty text "", and an error its text, such as `#REF!`.
    """

    def __init__(self, office, handle, path):
        self._office = office
        self._handle = handle
        self.path = path

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        with suppress(*([OfficeError] if kind else [])):
            self.call("close")

    def call(self, action, **arguments):
        return self._office.call(action, book=self._handle, **arguments)

    def set(self, where, value, index=0):
        """Put a number or literal text in a cell; None empties it. A locked cell raises."""
        self.call("set", where=where, value=value, index=index)

    def type(self, where, text, index=0):
        """Type into a cell, leaving it to LibreOffice to make a number, date or formula of it."""
        self.call("type", where=where, text=text, index=index)

    def get(self, where, index=0):
        return self.cells(where)[index]

    def cells(self, where):
        return [value for row in self.rows(where) for value in row]

    def rows(self, where):
        return self.call("rows", where=where)

    def shown(self, where, index=0):
        """A cell's text as it is displayed."""
        return self.call("shown", where=where, index=index)

    def sheet(self, name):
        """A sheet's rows, from A1 to the last cell in use."""
        return self.call("sheet", name=name)

    def sheet_names(self):
        return self.call("sheet_names")

    def address(self, where, index=0):
        """Such as `Orders!K14`."""
        return self.call("address", where=where, index=index)

    def selection(self):
        """The address of the first selected cell."""
        return self.call("selection")

    def select(self, where, index=0):
        self.call("select", where=where, index=index)

    def is_modified(self):
        return self.call("is_modified")

    def run(self, macro, *arguments):
        """Run `Module.Name` of the workbook's VBA to its end. Returns a function's value."""
        return self.call("run", macro=macro, arguments=arguments)

    def save(self, path=None):
        """Save in place, or save a copy in the format that the extension names."""
        if path is None or Path(path) == self.path:
            self.call("save")
            return self.path
        path = Path(path)
        self.call("save_copy", url=path.resolve().as_uri(), format=FILTERS[path.suffix[1:]])
        return path
