"""What the buttons run in Excel. Every master calls these functions by name, through xlwings.

Excel locks the open file, so they read it and refill it through its cells.
"""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import xlwings as xw

from united_xl.excel.cells import as_book, refill
from united_xl.excel.dialogs import agrees, tell
from united_xl.excel.press import Job, press
from united_xl.excel.update import Update
from united_xl.workbooks.master.desk import REWRITE
from united_xl.workbooks.master.desk_layout import message_height
from united_xl.workbooks.master.stamp import read_folder

_SENDING = "Sending... There is a pause after each message, so this may take some minutes."
_NO_FOLDER = (
    "Excel knows this workbook only by a web address, and the league's folder is not where it "
    f"was. Nothing was changed. {REWRITE}"
)


def check() -> None:
    _handle(Job.CHECK)


def run() -> None:
    _handle(Job.RUN)


def undo() -> None:
    _handle(Job.UNDO)


def refresh() -> None:
    _handle(Job.REFRESH)


def fetch() -> None:
    _handle(Job.FETCH)


def send() -> None:
    _handle(Job.SEND)


def outbox() -> None:
    _handle(Job.OUTBOX)


def dispute() -> None:
    _handle(Job.DISPUTE)


def rolls() -> None:
    _handle(Job.ROLLS)


def _handle(job: Job) -> None:
    master = xw.Book.caller()
    folder = _folder(master)
    update = press(job, folder, partial(as_book, master)) if folder else Update(_NO_FOLDER)
    _show(master, update)
    # Asked from here, since on a Mac the macro has long ended.
    if not (update.question and agrees(master.app, update.question)):
        return
    if job is Job.SEND:
        _say(master, _SENDING)
        _handle(Job.DISPATCH)
    else:
        _handle(Job.FORCE)


def _show(master: xw.Book, update: Update) -> None:
    try:
        with master.app.properties(screen_updating=False):
            refill(master, update.blocks)
        _say(master, update.message)
        master.save()
    except Exception as error:  # COM and AppleScript errors have no base class in common
        cause = f"But this workbook could not be updated and saved ({error})."
        _say(master, f"{update.message}\n{cause} {REWRITE}")


def _say(master: xw.Book, message: str) -> None:
    try:
        cell = master.names["desk_message"].refers_to_range[0, 0]
        cell.value = f"'{message}"
    except Exception:  # the Desk is deleted or protected
        tell(master.app, message)
    else:
        with suppress(Exception):  # a protected Desk may take the value, and not the height
            cell.row_height = message_height(message)


def _folder(master: xw.Book) -> Path | None:
    """The folder that the workbook is in.

    On OneDrive or SharePoint, xlwings may be unable to tell it from the web address. Then it is the
    folder that the master remembers, unless the address shows that this is a copy somewhere else.
    """
    with suppress(Exception):  # not only XlwingsError: its search for SharePoint can break
        if "://" not in (path := master.fullname):
            return Path(path).parent
    address = master.api.full_name.get() if sys.platform == "darwin" else master.api.FullName
    folder = Path(read_folder(as_book(master)))
    here, there = folder.name.casefold(), unquote(address.split("/")[-2]).casefold()
    is_same = here == there or here.endswith(f" - {there}")  # SharePoint puts the site's name first
    return folder if is_same and folder.is_dir() else None
