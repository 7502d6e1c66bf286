"""The Dispute tab: which club and session its two buttons are about. Nothing of it is stored."""

from dataclasses import dataclass

from united_xl.model.findings import Refusal
from united_xl.sheets import cells
from united_xl.sheets.grid import Book
from united_xl.sheets.reader import Reader
from united_xl.sheets.table import Column, Table
from united_xl.sheets.writer import Writer
from united_xl.workbooks.master.columns import entered
from united_xl.workbooks.master.inputs.lists import CLUB_LIST
from united_xl.workbooks.master.view import Button

NAME = "Dispute"
BUTTONS = (Button("Manager's page", "DisputePage"), Button("All rolls", "AllRolls"))

_BUTTON_ROW = 3
_MOST_SESSIONS = 20
_COLUMNS = (
    entered(Column("Club", width=40), "The club whose manager asks.", CLUB_LIST),
    entered(
        Column("Session", "0", width=12, centred=True),
        "Empty for the last one played. The close season has the number after the last session's.",
        tuple(str(number) for number in range(1, _MOST_SESSIONS + 1)),
    ),
    entered(Column("Season", "0", width=12, centred=True), "Empty for the latest."),
)
_HELP = """Manager's page shows what the club ordered, what was fielded and why, and each roll \
that gives away no secret of the other side. It opens, and a draft to him lies beside it.

All rolls is for you alone: it gives away both teams.

Without buttons: save, open the league in Start's menu, and choose A disputed session."""


@dataclass(frozen=True, slots=True)
class Case:
    club: str
    season: int | None = None  # None for the latest that fits
    session: int | None = None


def table() -> Table:
    about = "When a manager disputes a session, choose his club here."
    return Table(NAME, _COLUMNS, input_rows="=ROW()=2", ruled=False, about=about, help=_HELP)


def add_buttons(writer: Writer) -> None:
    """The defined name tells LibreOffice's macros where to draw them again."""
    sheet = writer.book.get_worksheet_by_name(NAME)
    for number, button in enumerate(BUTTONS):
        box = {"width": 124, "height": 34, "x_offset": 8 + 134 * number}
        words = {"macro": button.macro, "caption": button.caption, "description": button.caption}
        sheet.insert_button(_BUTTON_ROW, 0, box | words)
    writer.book.define_name("dispute_buttons", f"={NAME}!$A${_BUTTON_ROW + 1}")


def read(book: Book) -> Case:
    """Raises Refusal unless the tab names one club."""
    reader = Reader(book)
    if reader.sheet(NAME) is None:
        raise Refusal(f"There is no tab {NAME}. Refresh in Start's menu brings it back.")
    rows = reader.rows(NAME, [column.heading for column in _COLUMNS])
    number = cells.between(1, 9999)
    cases = [
        Case(
            row.get("Club", cells.text, ""),
            *(row.get(h, number, None) for h in ("Season", "Session")),
        )
        for row in rows
    ]
    if reader.findings:
        raise Refusal(str(reader.findings[0]))
    if len(cases) != 1 or not cases[0].club:
        raise Refusal(f"Choose one club in the yellow cells of the tab {NAME}, and try again.")
    return cases[0]
