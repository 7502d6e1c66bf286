"""The Managers and Waiting list tabs (§7.2)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from united_xl.model.club import Club
from united_xl.model.decisions import Leaving, ManagerChange, Sacking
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
    DIVISION,
    EVEN_DIVISIONS,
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
    DIVISION,
    name("Club"),
    entered(name("Manager"), "Empty for a club without a manager. It plays on NMR orders."),
    _EMAIL,
    entered(word("Takeover"), "Yes if this is a new manager, not a corrected name.", YES_NO),
    count("NMRs"),
    count("In a row"),
    word("Flagged"),
    entered(word("Sack"), "For a flagged manager: Yes sacks him, No lets him stay.", YES_NO),
)
_LEAVES = entered(
    word("Leaves after this session", 12),
    "Yes: his orders count once more, and then the waiting list gives his successor.",
    YES_NO,
)
COLUMNS = (*_FIRST_COLUMNS, _COMPUTER, _LEAVES)

_FIRST_WAITING_COLUMNS = (
    entered(name("Name"), "The first on the list gets the next club."),
    _EMAIL,
)
_ZINE = entered(word("Zine", 8), "No stops his zine. Empty means Yes.", YES_NO)
_WAITS_FOR = entered(
    name("Waits for"),
    "The one club that he is to get. Empty: whichever is free first.",
    f"={MANAGERS}!$B$2:$B$1000",
)
WAITING_COLUMNS = (*_FIRST_WAITING_COLUMNS, _ZINE, _WAITS_FOR)

_ABOUT = "A row for each club. Type over a name or an address to correct it."
_HELP = """Leaves after this session: his orders still count. Then the next on the waiting list \
takes over.

Takeover: type the new name and address too. The old form stops working at once.

Sack: Yes gives a flagged manager's club to the next on the waiting list. No lets him stay.

Computer: Yes gives it the club at once. To give that to a person again, type his name."""

_WAITING_ABOUT = "A row for each person who waits for a club, first in line at the top."
_WAITING_HELP = """When a manager leaves or is sacked, the first takes over and leaves this list.

To choose a club's successor, name the club under Waits for. He then gets that club, and no other.

Everybody with an address gets the zine each session, unless Zine is No."""


def table(view: MasterView) -> Table:
    league, pending = view.chronicle.league, view.pending
    changes = {change.club: change for change in pending.managers}
    sackings = {sacking.club: sacking.confirmed for sacking in pending.sackings}
    leaving = leavers(view)
    clubs = by_division(league)
    clubs += [
        Club(club, 0, ()) for club in strangers(league, [*changes, *sackings, *sorted(leaving)])
    ]
    rows = [
        (*_shown(c, changes.get(c.name), sackings.get(c.name)), mark(c.name in leaving))
        for c in clubs
    ]
    flagged = [Mark('=$H2="Yes"', style.BAD)]
    return Table(
        *(MANAGERS, COLUMNS, rows, flagged),
        input_rows=EVERY_ROW,
        groups=["Division"],
        bands=EVEN_DIVISIONS,
        about=_ABOUT,
        help=_HELP,
    )


def leavers(view: MasterView) -> set[str]:
    """The clubs whose manager leaves after this session, by the record and the GM's entries."""
    typed = {entry.club: entry.leaves for entry in view.pending.leavings}
    leaves = dict.fromkeys(view.chronicle.league.leaving, True) | typed
    return {club for club in leaves if leaves[club]}


def _shown(club: Club, change: ManagerChange | None, sack: bool | None) -> tuple[Plain, ...]:
    change = change or ManagerChange(club.name, club.manager, club.email, computer=club.computer)
    who = (change.manager, change.email, mark(change.takeover))
    strikes = (club.nmrs, club.nmrs_in_a_row, mark(club.flagged))
    return club.division or None, club.name, *who, *strikes, sack, mark(change.computer)


def waiting_table(view: MasterView) -> Table:
    waiting = view.pending.waiting_list
    if waiting is None:
        waiting = view.chronicle.league.waiting_list
    rows = [(one.name, one.email, "" if one.zine else "No", one.waits_for) for one in waiting]
    return Table(
        *(WAITING_LIST, WAITING_COLUMNS, rows),
        input_rows=with_spare_rows(),
        about=_WAITING_ABOUT,
        help=_WAITING_HELP,
    )


def read(
    reader: MasterReader,
) -> tuple[tuple[ManagerChange, ...], tuple[Sacking, ...], tuple[Leaving, ...]]:
    listing = reader.inputs(MANAGERS, _FIRST_COLUMNS, key="Club", optional=[_COMPUTER, _LEAVES])
    rows = reader.each(listing, partial(_entries, reader))
    return (
        tuple(change for change, _, _ in rows if change),
        tuple(sacking for _, sacking, _ in rows if sacking),
        tuple(leaving for _, _, leaving in rows if leaving),
    )


def _entries(
    reader: MasterReader, row: Row
) -> tuple[ManagerChange | None, Sacking | None, Leaving | None] | None:
    if (club := reader.club_of(row, COLUMNS)) is None:
        return None
    row.once("Club", club.name, club.name)
    sack = row.get("Sack", cells.yes, None)
    sacking = None if sack is None else Sacking(club.name, sack, place=row.place("Sack"))
    return _change(club, row), sacking, _leaving(club, row, club.name in reader.league.leaving)


def _leaving(club: Club, row: Row, on_record: bool) -> Leaving | None:
    if _LEAVES.heading not in row.table.columns:
        return None
    leaves = row.get(_LEAVES.heading, cells.yes, False)
    if leaves == on_record:
        return None
    return Leaving(club.name, leaves, place=row.place(_LEAVES.heading))


def _change(club: Club, row: Row) -> ManagerChange | None:
    manager = row.get("Manager", cells.name, "")
    email = row.get("Email", partial(email_address, {tidy(club.email)}), "")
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
    listing = reader.inputs(WAITING_LIST, _FIRST_WAITING_COLUMNS, optional=[_ZINE, _WAITS_FOR])
    if listing is None:
        return None
    rows = list(listing)
    stored = tuple(
        replace(one, name=tidy(one.name), email=tidy(one.email))
        for one in reader.league.waiting_list
    )
    waiting = reader.each(rows, partial(_applicant, reader, stored))
    return None if len(waiting) < len(rows) or waiting == stored else waiting


def _applicant(reader: MasterReader, stored: Sequence[Applicant], row: Row) -> Applicant | None:
    """Where an older master lacks a column, he keeps what is on record."""
    called = row.need("Name", cells.name)
    email = row.get("Email", partial(email_address, {one.email for one in stored}), "")
    known = next((one for one in stored if one.name == called), Applicant(""))
    zine, waits_for = known.zine, known.waits_for
    if _ZINE.heading in row.table.columns:
        zine = row.get(_ZINE.heading, cells.yes, True)
    if _WAITS_FOR.heading in row.table.columns and row.value(_WAITS_FOR.heading) != waits_for:
        club = row.get(_WAITS_FOR.heading, reader.club, None)
        waits_for = club.name if club else ""
    return Applicant(called, email, zine, waits_for) if called else None


def email_address(known: set[str], value: Value) -> str:
    """An e-mail address. One in `known` is not checked, so an untouched master has no fault."""
    typed = cells.text(value)
    if typed not in known and not addresses(typed):
        raise ValueError(f"'{typed}' is not an e-mail address")
    return typed
