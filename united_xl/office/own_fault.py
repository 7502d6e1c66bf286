"""A bug of ours, where there is no terminal for its traceback: behind a button, or in `watch`."""

import traceback
from contextlib import suppress
from pathlib import Path

from united_xl.office.disk.folder import Folder
from united_xl.office.disk.saving import write_whole


def own_fault(error: Exception, folder: Path) -> str:
    """Keep the traceback in the archive, and return what to tell the GM."""
    sentence = (
        f"United-xl has met a fault of its own ({type(error).__name__}). A job is recorded whole "
        "or not at all: press Refresh to see how the league stands."
    )
    log = Folder(folder).archive / "last-fault.txt"
    with suppress(OSError):
        write_whole(log, "".join(traceback.format_exception(error)).encode(errors="replace"))
        return f"{sentence} The details, for a bug report, are in {log}"
    return sentence
