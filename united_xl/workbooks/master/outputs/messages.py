"""The Messages tab: what managers wrote to the GM, for the coming session and the last."""

from collections.abc import Iterable

from united_xl.model.correspondence.arrivals import LONGEST_MESSAGE, Message
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import PAST, name, prose, quiet, word
from united_xl.workbooks.master.names import MESSAGES
from united_xl.workbooks.master.view import MasterView

_COLUMNS = (
    name("Club"),
    word("Arrived", 17),
    prose("Text", 72),
    Column("Session", width=17),
    quiet(prose("File", 26)),
)
_ABOUT = (
    "What managers wrote in their e-mails and on their forms. Empty until Check finds some. Grey "
    "rows came for the session already played."
)
_HELP = f"""Quotes and signatures are left out. None of it is taken for an order.

A text is cut at {LONGEST_MESSAGE:,} characters, and \
then says so.

Messages from before the last session are in their files in the archive."""


def table(view: MasterView) -> Table:
    rows = _rows("Coming", view.messages)
    if view.chronicle.last_played:
        earlier = (message for message in view.last_messages if message not in view.messages)
        rows += _rows(view.last_played_label, earlier)
    marks = [Mark('=LEFT($D2,6)="Played"', PAST)]
    groups = ["Session", "Club"]
    return Table(MESSAGES, _COLUMNS, rows, marks, groups=groups, about=_ABOUT, help=_HELP)


def _rows(session: str, messages: Iterable[Message]) -> list[tuple[Plain, ...]]:
    return [(m.club, m.arrived, m.text, session, m.where) for m in messages]
