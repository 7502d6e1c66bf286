"""The Exceptions tab: the GM sets a value, adds or removes a player, or excuses an NMR (§7.7)."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from united_xl.model.club import Came, Club, Player
from united_xl.model.decisions import (
    Addition,
    ClubChange,
    ClubValue,
    Decisions,
    Excuse,
    PlayerChange,
    PlayerValue,
    Removal,
)
from united_xl.model.names import name_key, suggestion
from united_xl.model.notation import write_positions
from united_xl.model.settings import SettingValue
from united_xl.sheets import cells
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import entered, name, prose, with_spare_rows, word
from united_xl.workbooks.master.inputs import lists
from united_xl.workbooks.master.inputs.lists import ADD, EXCUSE, EXCUSE_LAST, REMOVE, WITHDRAW
from united_xl.workbooks.master.inputs.master_reader import MasterReader, must_be_empty, player_of
from united_xl.workbooks.master.names import EXCEPTIONS
from united_xl.workbooks.master.view import MasterView

Entry = Addition | PlayerChange | Removal | ClubChange | Excuse


class _Line(NamedTuple):
    """A row whose club and kind are known."""

    row: Row
    club: Club
    change: str


COLUMNS = (
    entered(name("Club"), "Whose value or player it is.", lists.CLUB_LIST),
    entered(
        replace(name("Player"), strict=False),
        "Empty for a value of the club itself. For Add player, type the new name.",
        lists.PLAYER_LIST,
    ),
    entered(name("Change"), "What to set, or what to do.", lists.CHANGE_LIST),
    entered(
        word("New value", 16),
        "What it becomes, not the difference. For Add player: such as DF-I-7.",
    ),
    entered(prose("Reason", 36), "Required. It goes in the ledger."),
)

_HELP = """Overrule the record (rule 7.7): a row for each exception, with its reason.

For example:
Cash: no player; new value 900.
Level: a player; new value 7.
Injured: a player; Yes or No.
Position: a player; DF/MF.
Kicker: no player; the kicker's name.
Add player: a new name; DF-I-7.
Remove player: a player; no value.
Excuse coming NMR: only the club. For a holiday, new value 3 for the next three sessions, or \
7 to 9 for those sessions.

Present values are on the Clubs and Squads tabs. Scores go on the Hand scores tab."""


def table(view: MasterView) -> Table:
    pending = view.pending
    rows: list[tuple[Plain, ...]] = [
        *((a.club, a.player, ADD, str(a.details), a.reason) for a in pending.additions),
        *((c.club, c.player, c.what, c.value, c.reason) for c in pending.player_changes),
        *((r.club, r.player, REMOVE, None, r.reason) for r in pending.removals),
        *((c.club, None, c.what, c.value, c.reason) for c in pending.club_changes),
        *((e.club, None, _excuse(e), _holiday(e), e.reason) for e in pending.excuses),
    ]
    return Table(EXCEPTIONS, COLUMNS, rows, input_rows=with_spare_rows(), help=_HELP)


def _excuse(excuse: Excuse) -> str:
    if excuse.past:
        return EXCUSE_LAST
    return WITHDRAW if excuse.withdrawn else EXCUSE


def _holiday(excuse: Excuse) -> Plain:
    if excuse.span:
        return "{} to {}".format(*excuse.span)
    return None if excuse.sessions == 1 else excuse.sessions


def read(reader: MasterReader) -> Decisions:
    """Additions are read first, so that any other row may be about a newcomer."""
    rows = reader.each(reader.inputs(EXCEPTIONS, COLUMNS), partial(_kind, reader))
    additions = reader.each((r for r in rows if r.change == ADD), _addition)
    others = reader.each((r for r in rows if r.change != ADD), partial(_entry, additions))
    return Decisions(
        additions=additions,
        player_changes=tuple(e for e in others if isinstance(e, PlayerChange)),
        removals=tuple(e for e in others if isinstance(e, Removal)),
        club_changes=tuple(e for e in others if isinstance(e, ClubChange)),
        excuses=tuple(e for e in others if isinstance(e, Excuse)),
    )


def _kind(reader: MasterReader, row: Row) -> _Line | None:
    club, change = row.need("Club", reader.club), row.need("Change", _change)
    if club and change:
        return _Line(row, club, change)
    _reason(row)
    return None


def _change(value: Value) -> str:
    """Like `cells.choice`, whose message would recite the whole long list."""
    typed = cells.name(value)
    try:
        return cells.choice(typed, lists.CHANGES)
    except ValueError:
        near = suggestion(typed, lists.CHANGES)
        raise ValueError(f"'{typed}' is not in the dropdown's list{near}") from None


def _reason(row: Row) -> str:
    return row.need("Reason", cells.text) or ""


def _addition(line: _Line) -> Addition | None:
    row, club, _ = line
    player, details = row.need("Player", cells.name), row.need("New value", cells.details)
    reason = _reason(row)
    if player is None or details is None:
        return None
    row.once("Player", (club.name, name_key(player), ADD), player)
    return Addition(club.name, player, details, reason, place=row.place("Player"))


def _entry(additions: tuple[Addition, ...], line: _Line) -> Entry | None:
    row, club, change = line
    for new in (a for a in additions if a.club == club.name):
        club = club.plus(Player(new.player, new.details.positions, new.details.age, 0))
    player = None
    if isinstance(change, PlayerValue) or change == REMOVE:
        player = row.need("Player", partial(player_of, club))
        if player:
            row.once("Change", (club.name, player, change), f"{change} for {player}")
    else:
        must_be_empty(row, "Player", f"{change} is about the club")
        if change != EXCUSE:
            row.once("Change", (club.name, change), f"{change} for {club.name}")
    if isinstance(change, ClubValue | PlayerValue):
        return _value_change(row, club, player or "", change)
    if change == EXCUSE:
        sessions, span = row.get("New value", _sessions, (1, None))
        place = row.place("New value")
        row.once("Change", (club.name, change, span), f"{change} for {club.name}")
        return Excuse(club.name, _reason(row), sessions=sessions, span=span, place=place)
    must_be_empty(row, "New value", f"{change} takes none")
    if change == REMOVE:
        return Removal(club.name, player or "", _reason(row), place=row.place("Player"))
    past, withdrawn = change == EXCUSE_LAST, change == WITHDRAW
    return Excuse(club.name, _reason(row), past, withdrawn, place=row.place("Change"))


def _sessions(value: Value) -> tuple[int, tuple[int, int] | None]:
    """How many sessions from the coming one, or else the first and the last."""
    if span := re.fullmatch(r"(?i)([0-9]{1,3}) ?(?:to|-|–) ?([0-9]{1,3})", cells.when(value)):
        return 1, (int(span[1]), int(span[2]))
    try:
        return cells.whole(value), None
    except ValueError:
        raise ValueError("write how many sessions, such as 3, or which, such as 7 to 9") from None


def _value_change(
    row: Row, club: Club, player: str, what: ClubValue | PlayerValue
) -> ClubChange | PlayerChange | None:
    value, reason = row.need("New value", partial(_value, club, what)), _reason(row)
    if value is None:
        return None
    if isinstance(what, ClubValue):
        return ClubChange(club.name, what, value, reason, place=row.place("New value"))
    return PlayerChange(club.name, player, what, value, reason, place=row.place("New value"))


def _value(club: Club, what: ClubValue | PlayerValue, value: Value) -> SettingValue:
    match what:
        case ClubValue.KICKER:
            return player_of(club, value)
        case PlayerValue.POSITION:
            return write_positions(cells.positions(value))
        case PlayerValue.AGE:
            return cells.age(value).value
        case PlayerValue.CAME:
            return cells.choice(value, Came).value
        case PlayerValue.INJURED:
            return cells.yes(value)
    if cells.text(value).startswith(("+", "-", "−")):
        raise ValueError(f"write what {what} becomes, not a difference such as {cells.text(value)}")
    return cells.number(value) if what is ClubValue.VP else cells.whole(value)
