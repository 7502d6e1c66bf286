"""Showing a file or folder in the program that the system has for it."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path


def show(path: Path) -> None:
    """There may be no such program, so the caller also says where the file is."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL  # on a Mac, Excel shows any output as an error
            subprocess.Popen(
                [opener, path.resolve()],
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                start_new_session=True,  # or Ctrl-C in the terminal would end that program too
            )
