"""The Divisions tab: a bottom division added or dropped when the close season is played (§7.3)."""

from itertools import zip_longest

from united_xl.model.decisions import DivisionChange
from united_xl.model.division_plan import DivisionPlan, NewClub, Resize
from united_xl.model.names import name_key, same_name
from united_xl.sheets import cells
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import entered, mark, name, word
from united_xl.workbooks.master.inputs.managers import email_address
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import DIVISIONS
from united_xl.workbooks.master.stamp import was_written
from united_xl.workbooks.master.view import MasterView

_NO_CHANGE = "No change"
_CHANGE, _COMPUTER, _MOVEMENT = _OF_THE_PLAN = ("Next season", "Computer", "Movement")

COLUMNS = (
    entered(Column(_CHANGE, width=25), "This cell is all that is needed.", (*Resize, _NO_CHANGE)),
    entered(word(_COMPUTER, 11), "Yes gives it the new clubs for which nobody is waiting.", YES_NO),
    entered(
        Column(_MOVEMENT, width=12, widest=12, wrap=True),
        "The setting movement from next season on. Empty keeps it.",
    ),
    entered(name("Club"), "A new club. Empty: the dice name it."),
    entered(Column("Manager", width=18), "Empty: the next on the waiting list."),
    entered(Column("Email", width=24), "Where his mail goes."),
)

_ABOUT = "Row 2 says what happens to the bottom division. With Add, each row is a new club."
_HELP = """Choose under Next season, in any session. The zine announces it, and it happens when \
you run the close season. Until then you can change it.

Add: the new clubs get starting teams from the dice. Type only the names and managers that you \
want to choose.

Drop: promotion and relegation hold as ever. The clubs that would then play in the bottom division \
leave. Their managers take the vacant clubs, or head the waiting list."""


def table(view: MasterView) -> Table:
    league, typed = view.chronicle.league, view.pending.divisions
    plan = typed.plan if typed else league.division_plan
    rows: list[tuple[Plain, ...]] = [(_NO_CHANGE, None, None, None, None, None)]
    if plan:
        head = [(plan.change.value, mark(plan.computer), plan.movement)]
        clubs = ((club.name, club.manager, club.email) for club in plan.clubs)
        rows = [(*a, *b) for a, b in zip_longest(head, clubs, fillvalue=("", "", ""))]
    of_clubs = f'AND($A$2="{Resize.ADD}",ROW()<={league.division_size + 1})'
    input_rows = f"=IF(COLUMN()>{len(_OF_THE_PLAN)},{of_clubs},ROW()=2)"
    return Table(DIVISIONS, COLUMNS, rows, input_rows=input_rows, about=_ABOUT, help=_HELP)


def read(reader: MasterReader) -> DivisionChange | None:
    if not was_written(reader.book, DIVISIONS):
        return None
    if (listing := reader.inputs(DIVISIONS, COLUMNS)) is None:
        return None
    faults, rows, stored = len(reader.findings), list(listing), reader.league.division_plan
    said = {heading: _only_row(rows, heading) for heading in _OF_THE_PLAN}
    change = row.get(_CHANGE, _change, None) if (row := said[_CHANGE]) else None
    computer = row.get(_COMPUTER, cells.yes, False) if (row := said[_COMPUTER]) else False
    movement = row.get(_MOVEMENT, cells.text, "") if (row := said[_MOVEMENT]) else ""
    known = stored.clubs if stored else ()
    clubs = [(club, row) for row in rows if (club := _club(row, known))]
    if change is not Resize.ADD and len(reader.findings) == faults:
        # Rows that an earlier Add has left need not be cleared.
        for row in [row for club, row in clubs if club not in known][:1]:
            row.cell("Club").fault(f"A new club needs '{Resize.ADD}' under {_CHANGE}.")
        clubs, computer = [], False
    new = tuple(club for club, _ in clubs)
    plan = DivisionPlan(change, new, computer, movement) if change else None
    if len(reader.findings) > faults or plan == stored:
        return None
    if (first := said[_CHANGE]) is None:
        return DivisionChange(None, place=reader.place(DIVISIONS))
    places = {club.name: row.place("Club") for club, row in clubs if club.name}
    movement_cell = (said[_MOVEMENT] or first).place(_MOVEMENT)
    return DivisionChange(plan, places, movement_cell, place=first.place(_CHANGE))


def _only_row(rows: list[Row], heading: str) -> Row | None:
    """The row that fills a column which is about the whole plan. Others may only repeat it."""
    filled = [row for row in rows if not cells.is_blank(row.value(heading))]
    for row in filled[1:]:
        if not same_name(str(row.value(heading)), str(filled[0].value(heading))):
            row.cell(heading).fault(f"{heading} is for the whole division: give it only once.")
    return filled[0] if filled else None


def _change(value: Value) -> Resize | None:
    """Its first word is enough."""
    words = {option.split()[0].casefold(): option for option in Resize}
    typed = cells.text(value)
    first = typed.casefold().split()[0]
    if first != "no" and first not in words:
        raise ValueError(f"'{typed}' should be {Resize.ADD}, {Resize.DROP} or {_NO_CHANGE}")
    return words.get(first)


def _club(row: Row, known: tuple[NewClub, ...]) -> NewClub | None:
    called, manager = row.get("Club", cells.name, ""), row.get("Manager", cells.name, "")
    email = row.get("Email", lambda value: email_address({c.email for c in known}, value), "")
    if called:
        row.once("Club", name_key(called), called)
    if email and not manager:
        row.cell("Manager").fault("An address needs its Manager.")
    return NewClub(called, manager, email) if called or manager else None
