"""Reading the rows of the Exceptions tab as the GM's entries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from united_xl.model.club import Came, Club, Player
from united_xl.model.decisions import (
    Addition,
    Adjustment,
    Balance,
    ClubChange,
    ClubValue,
    Decisions,
    Excuse,
    PlayerChange,
    PlayerMove,
    PlayerValue,
    Removal,
)
from united_xl.model.names import name_key, same_name, suggestion
from united_xl.model.notation import write_positions
from united_xl.model.settings import SettingValue
from united_xl.model.words import listed
from united_xl.sheets import cells
from united_xl.sheets.grid import Value
from united_xl.sheets.headings import Row
from united_xl.workbooks.master.inputs.changes import (
    ADD,
    CHANGES,
    EXCUSE,
    EXCUSE_LAST,
    MOVE,
    RELATIVE,
    REMOVE,
    WITHDRAW,
    relative,
)
from united_xl.workbooks.master.inputs.exceptions import AMOUNT, REQUIRED
from united_xl.workbooks.master.inputs.master_reader import MasterReader, must_be_empty, player_of
from united_xl.workbooks.master.names import EXCEPTIONS

Entry = PlayerChange | Removal | ClubChange | Adjustment | Excuse

_SIGN = re.compile(r"(?i)(?:Kfl|VP)?[. ]*([-+−‐‑‒–—])")


class _Line(NamedTuple):
    """A row whose club and kind are known."""

    row: Row
    club: Club
    change: str


def read(reader: MasterReader) -> Decisions:
    """Additions and moves are read first, as any other row may be about those players."""
    listing = reader.inputs(EXCEPTIONS, REQUIRED, optional=[AMOUNT])
    rows = reader.each(listing, partial(_kind, reader))
    additions = reader.each((r for r in rows if r.change == ADD), _addition)
    rest = [_with_newcomers(line, additions) for line in rows if line.change != ADD]
    moves = reader.each((r for r in rest if r.change == MOVE), partial(_move, reader))
    others = reader.each((r for r in rest if r.change != MOVE), partial(_entry, moves))
    return Decisions(
        additions=additions,
        moves=moves,
        adjustments=tuple(_numbered(e for e in others if isinstance(e, Adjustment))),
        player_changes=tuple(e for e in others if isinstance(e, PlayerChange)),
        removals=tuple(e for e in others if isinstance(e, Removal)),
        club_changes=tuple(e for e in others if isinstance(e, ClubChange)),
        excuses=tuple(e for e in others if isinstance(e, Excuse)),
    )


def _kind(reader: MasterReader, row: Row) -> _Line | None:
    club, change = row.need("Club", reader.club), row.need("Change", _change)
    if club and change:
        if change not in RELATIVE:
            must_be_empty(row, "Amount", _instead(change) or f"{change} takes none")
        return _Line(row, club, change)
    _reason(row)
    return None


def _change(value: Value) -> str:
    """Like `cells.choice`, whose message would recite the whole long list."""
    typed = cells.name(value)
    try:
        return cells.choice(typed, CHANGES)
    except ValueError:
        near = suggestion(typed, CHANGES)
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


def _with_newcomers(line: _Line, additions: Iterable[Addition]) -> _Line:
    club = line.club
    for new in (a for a in additions if a.club == line.club.name):
        club = club.plus(Player(new.player, new.details.positions, new.details.age, 0))
    return line._replace(club=club)


def _player(line: _Line, moves: Sequence[PlayerMove] = ()) -> str | None:
    row, club, change = line
    player = row.need("Player", partial(_own_player, club, moves))
    if player and change in (MOVE, REMOVE):
        row.once("Change", (club.name, player), f"A move or removal of {player}")
    elif player:
        row.once("Change", (club.name, player, change), f"{change} for {player}")
    return player


def _own_player(club: Club, moves: Sequence[PlayerMove], value: Value) -> str:
    typed = cells.name(value)
    for move in moves:
        if move.to == club.name and same_name(move.player, typed) and not club.player(typed):
            raise ValueError(
                f"{move.player} is not at {club.name} yet: choose his present club, {move.club}, "
                "and the change goes with him"
            )
    return player_of(club, value)


def _move(reader: MasterReader, line: _Line) -> PlayerMove | None:
    row, club, _ = line
    player, to, reason = _player(line), row.need("New value", reader.club), _reason(row)
    if player is None or to is None:
        return None
    return PlayerMove(club.name, player, to.name, reason, place=row.place("New value"))


def _adjustment(line: _Line) -> Adjustment | None:
    row, club, change = line
    (what, sign), reason = RELATIVE[change], _reason(row)
    if AMOUNT.heading not in row.table.columns:
        row.cell("Change").fault(
            f"{change} needs the column Amount. Refresh in the Start menu adds it."
        )
    elif not cells.is_blank(row.value("New value")):
        must_be_empty(row, "New value", f"for {change}, say how much under Amount")
    elif amount := row.need("Amount", partial(_amount, what)):
        return Adjustment(club.name, what, sign * amount, reason, place=row.place("Amount"))
    return None


def _amount(what: Balance, value: Value) -> float:
    if _SIGN.match(cells.text(value)):
        choices = f"{relative(what, 1)} or {relative(what, -1)}"
        raise ValueError(f"write it without a sign: the Change, {choices}, says which way it goes")
    amount = cells.half_vp(value) if what is Balance.VP else cells.whole(value)
    if not amount:
        raise ValueError("0 would change nothing")
    return amount


def _numbered(entries: Iterable[Adjustment]) -> Iterator[Adjustment]:
    earlier: Counter[Adjustment] = Counter()
    for entry in entries:
        yield replace(entry, repeat=earlier[entry])
        earlier[entry] += 1


def _instead(what: str, signs: Sequence[int] = (1, -1)) -> str:
    """Which Change to choose for a difference in that value. Empty if there is none."""
    found = [change for sign in signs if (change := relative(what, sign))]
    return f"for a difference, choose {listed(found, 'or')} and give an Amount" if found else ""


def _entry(moves: Sequence[PlayerMove], line: _Line) -> Entry | None:
    row, club, change = line
    player = None
    if isinstance(change, PlayerValue) or change == REMOVE:
        player = _player(line, moves)
    else:
        must_be_empty(row, "Player", f"{change} is about the club")
        if change in RELATIVE:
            return _adjustment(line)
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
    if sign := _SIGN.match(typed := cells.text(value)):
        cause = f"write what {what} becomes, not a difference such as {typed[:20]}"
        instead = _instead(what, [1 if sign[1] == "+" else -1])
        raise ValueError(f"{cause}; {instead}" if instead else cause)
    return cells.number(value) if what is ClubValue.VP else cells.whole(value)
