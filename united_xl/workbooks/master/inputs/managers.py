"""The Managers and Waiting list tabs (§7.2)."""

from functools import partial

from united_xl.model.club import Club
from united_xl.model.decisions import ManagerChange, Sacking
from united_xl.model.league import Applicant
from united_xl.model.names import tidy
from united_xl.reports.mail import addresses
from united_xl.sheets import cells, style
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import (
    EVERY_ROW,
    count,
    entered,
    mark,
    name,
    with_spare_rows,
    word,
)
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import MANAGERS, WAITING_LIST
from united_xl.workbooks.master.places import by_division, strangers
from united_xl.workbooks.master.view import MasterView

_EMAIL = entered(Column("Email", width=30), "Where his mail goes.")

_COMPUTER = entered(word("Computer", 11), "Yes lets the computer manage the club.", YES_NO)

_FIRST_COLUMNS = (  # those of a master that release 1.0.0 wrote
    count("Division"),
    name("Club"),
    entered(name("Manager"), "Empty for a club without a manager. It plays on NMR orders."),
    _EMAIL,
    entered(word("Takeover"), "Yes if this is a new manager, not a corrected name.", YES_NO),
    count("NMRs"),
    count("In a row"),
    word("Flagged"),
    entered(word("Sack"), "For a flagged manager: Yes sacks him, No lets him stay.", YES_NO),
)
COLUMNS = (*_FIRST_COLUMNS, _COMPUTER)
WAITING_COLUMNS = (entered(name("Name"), "The first on the list gets the next club."), _EMAIL)

_HELP = """Type over a name or an address to correct it.

For a new manager, also set Takeover to Yes. He gets a clean record and a new form, and the old \
manager's form stops working.

Too many NMRs flag a manager (rule 7.2). Sack: Yes gives his club to the first on the waiting \
list. Sack: No lets him stay.

Computer: Yes gives the club to the computer, and its manager leaves. To give it to a person \
again, type his name and address."""

_WAITING_HELP = """Who is waiting for a club, first in line at the top.

When you confirm a sacking on the Managers tab, the first takes over and leaves this list."""


def table(view: MasterView) -> Table:
    changes = {change.club: change for change in view.pending.managers}
    sackings = {sacking.club: sacking.confirmed for sacking in view.pending.sackings}
    clubs = by_division(view.chronicle.league)
    clubs += [Club(club, 0, ()) for club in strangers(view.chronicle.league, [*changes, *sackings])]
    rows = [_shown(club, changes.get(club.name), sackings.get(club.name)) for club in clubs]
    flagged = [Mark('=$H2="Yes"', style.BAD)]
    return Table(
        MANAGERS, COLUMNS, rows, flagged, input_rows=EVERY_ROW, groups=["Division"], help=_HELP
    )


def _shown(club: Club, change: ManagerChange | None, sack: bool | None) -> tuple[Plain, ...]:
    change = change or ManagerChange(club.name, club.manager, club.email, computer=club.computer)
    who = (change.manager, change.email, mark(change.takeover))
    strikes = (club.nmrs, club.nmrs_in_a_row, mark(club.flagged))
    return club.division or None, club.name, *who, *strikes, sack, mark(change.computer)


def waiting_table(view: MasterView) -> Table:
    waiting = view.pending.waiting_list
    if waiting is None:
        waiting = view.chronicle.league.waiting_list
    rows = [(applicant.name, applicant.email) for applicant in waiting]
    return Table(
        WAITING_LIST, WAITING_COLUMNS, rows, input_rows=with_spare_rows(), help=_WAITING_HELP
    )


def read(reader: MasterReader) -> tuple[tuple[ManagerChange, ...], tuple[Sacking, ...]]:
    listing = reader.inputs(MANAGERS, _FIRST_COLUMNS, key="Club", optional=[_COMPUTER])
    rows = reader.each(listing, partial(_entries, reader))
    return (
        tuple(change for change, _ in rows if change),
        tuple(sacking for _, sacking in rows if sacking),
    )


def _entries(reader: MasterReader, row: Row) -> tuple[ManagerChange | None, Sacking | None] | None:
    if (club := row.need("Club", reader.club)) is None:
        return None
    row.once("Club", club.name, club.name)
    sack = row.get("Sack", cells.yes, None)
    sacking = None if sack is None else Sacking(club.name, sack, place=row.place("Sack"))
    return _change(club, row), sacking


def _change(club: Club, row: Row) -> ManagerChange | None:
    manager = row.get("Manager", cells.name, "")
    email = row.get("Email", partial(_email, {tidy(club.email)}), "")
    takeover = row.get("Takeover", cells.yes, False)
    has_column = _COMPUTER.heading in row.table.columns
    computer = row.get(_COMPUTER.heading, cells.yes, False) if has_column else club.computer
    is_same_person = (manager, email, takeover) == (tidy(club.manager), tidy(club.email), False)
    if is_same_person and computer == club.computer:
        return None
    if computer and not club.computer and (is_same_person or not manager):
        return ManagerChange(club.name, "", "", computer=True, place=row.place(_COMPUTER.heading))
    if club.computer and manager:  # the Yes beside his name is the one that was there before
        computer = False
    place = row.place("Manager" if email == tidy(club.email) else "Email")
    return ManagerChange(club.name, manager, email, takeover, computer, place=place)


def read_waiting_list(reader: MasterReader) -> tuple[Applicant, ...] | None:
    if (listing := reader.inputs(WAITING_LIST, WAITING_COLUMNS)) is None:
        return None
    rows = list(listing)
    stored = tuple(Applicant(tidy(a.name), tidy(a.email)) for a in reader.league.waiting_list)
    waiting = reader.each(rows, partial(_applicant, {a.email for a in stored}))
    return None if len(waiting) < len(rows) or waiting == stored else waiting


def _applicant(known: set[str], row: Row) -> Applicant | None:
    called, email = row.need("Name", cells.name), row.get("Email", partial(_email, known), "")
    return Applicant(called, email) if called else None


def _email(known: set[str], value: Value) -> str:
    """An e-mail address. One in `known` is not checked, so an untouched master has no fault."""
    typed = cells.text(value)
    if typed not in known and not addresses(typed):
        raise ValueError(f"'{typed}' is not an e-mail address")
    return typed
