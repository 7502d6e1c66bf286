"""Stand-ins for the message boxes of Windows (pywin32) and of a Mac (appscript).

The GM's reply is `excel.alert_answer`: "yes", "no", "enter" for the default button, or "silence".
"""

from types import SimpleNamespace

_WIN32CON = SimpleNamespace(MB_YESNO=4, MB_ICONQUESTION=0x20, MB_DEFBUTTON2=0x100, IDYES=6, IDNO=7)
_APPLE_EVENT_SECONDS = 60


class TimedOut(Exception):
    """appscript's CommandError, when an Apple event gets no reply."""

    errornumber = -1712


def of_windows(excel):
    """The modules to import, by name."""

    def message_box(window, text, title, style):
        excel.alerts.append(text)
        default = "no" if style & _WIN32CON.MB_DEFBUTTON2 else "yes"
        answer = default if excel.alert_answer == "enter" else excel.alert_answer
        return {"yes": _WIN32CON.IDYES, "no": _WIN32CON.IDNO}[answer]

    return {"win32api": SimpleNamespace(MessageBox=message_box), "win32con": _WIN32CON}


def of_a_mac(excel):
    def display_alert(title, *, message, buttons, default_button=None, giving_up_after=None):
        excel.alerts.append(message)
        if excel.alert_answer == "silence" and (giving_up_after or 1e9) >= _APPLE_EVENT_SECONDS:
            raise TimedOut
        replies = {button.lower(): button for button in buttons}
        replies |= {"enter": default_button or buttons[-1], "silence": ""}
        return {"button returned": replies[excel.alert_answer]}

    additions = SimpleNamespace(activate=lambda: None, display_alert=display_alert)
    keywords = SimpleNamespace(button_returned="button returned")
    return {"osax": SimpleNamespace(OSAX=lambda pid: additions, k=keywords)}
