"""Message boxes that Python shows in Excel.

xlwings' own box has Yes as its default button, and on a Mac it raises an error after a minute
without an answer. So a question goes to the system's box, through the libraries that xlwings uses.
"""

import sys
from importlib import import_module

import xlwings as xw

_TITLE = "United"
_MAC_PATIENCE = 55  # seconds; an Apple event fails after 60
_MAC_TIMED_OUT = -1712


def agrees(app: xw.App, question: str) -> bool:
    """Yes or no. Enter, and on a Mac silence, mean no."""
    ask = {"win32": _ask_on_windows, "darwin": _ask_on_a_mac}.get(
        sys.platform, _ask_through_xlwings
    )
    return ask(app, question)


def tell(app: xw.App, message: str) -> None:
    try:
        app.alert(message, _TITLE)
    except Exception as error:
        if getattr(error, "errornumber", None) != _MAC_TIMED_OUT:  # then the box is still there
            raise


def _ask_on_windows(app: xw.App, question: str) -> bool:
    api, constants = import_module("win32api"), import_module("win32con")
    style = constants.MB_YESNO | constants.MB_ICONQUESTION | constants.MB_DEFBUTTON2
    return bool(api.MessageBox(app.hwnd, question, _TITLE, style) == constants.IDYES)


def _ask_on_a_mac(app: xw.App, question: str) -> bool:
    osax = import_module("osax")
    additions = osax.OSAX(pid=app.pid)
    additions.activate()
    reply = additions.display_alert(
        _TITLE,
        message=question,
        buttons=["Yes", "No"],
        default_button="No",
        giving_up_after=_MAC_PATIENCE,
    )
    return bool(reply[osax.k.button_returned] == "Yes")


def _ask_through_xlwings(app: xw.App, question: str) -> bool:
    return bool(app.alert(question, _TITLE, buttons="yes_no") == "yes")
