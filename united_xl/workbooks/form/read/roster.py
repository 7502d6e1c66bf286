"""Who each row of the squad list is: one of the club's players, a discovery, or nobody.

A misspelt name must not use up one of the season's discoveries, and a level typed on the form must
never count. So age and level are read only as a sign that a player of the squad was meant.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from united_xl.model.findings import Severity, Topic
from united_xl.model.names import suggestion, unique_name
from united_xl.model.notation import Age
from united_xl.model.orders import Discovery
from united_xl.sheets import cells
from united_xl.sheets.grid import Value, label_key
from united_xl.sheets.headings import Listing, Row
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.read.form_reader import FormReader, is_off, is_unused
from united_xl.workbooks.form.read.notation import TRAP, says_offside, without_count

_IGNORED = "The row is ignored, with everything marked in it."


@dataclass(frozen=True, slots=True)
class Roster:
    rows: list[tuple[str, Row]] = field(default_factory=list)  # each with its present name
    discoveries: list[Discovery] = field(default_factory=list)


def read_roster(reader: FormReader, squad: Listing) -> Roster:
    club = reader.briefing.club
    rows = (row for row in squad if not is_remark(reader, row) and not is_trap_row(row))
    named = [(name, row) for row in rows if (name := _name(reader, row))]
    named = [(name, row) for name, row in named if _means_what_it_did(reader, name, row)]
    own_rows: dict[str, Row] = {}
    for name, row in sorted(named, key=lambda pair: not claims_a_player(pair[1])):
        if player := club.player(name):
            own_rows.setdefault(player.name, row)
    owners = {row.index: name for name, row in own_rows.items()}
    unlisted = [name for name in club.names if name not in own_rows]

    roster = Roster()
    for name, row in named:
        if row.index in owners:
            roster.rows.append((owners[row.index], row))
        elif cause := _why_nobody(reader, name, row, unlisted):
            with reader.about(None, "7.4", _IGNORED):
                matters = _is_marked(row) or not claims_a_player(row)
                severity = Severity.ERROR if matters else Severity.WARNING
                reader.fault(cause, row.place(form.PLAYER.heading), severity=severity)
        else:
            _discover(reader, roster, name, row)
    return roster


def is_remark(reader: FormReader, row: Row) -> bool:
    """Words under the list of a form that the league made, where each row has a number or `new`."""
    if reader.shown is None or not cells.is_blank(row.value(form.NUMBER.heading)):
        return False
    return is_unused(row, (form.POSITION, form.AGE, form.LEVEL)) and not _is_marked(row)


def is_trap_row(row: Row) -> bool:
    """*OFFSIDE* in place of a name: the trap is on in each match that is marked in this row."""
    name = row.value(form.PLAYER.heading)
    is_trap = isinstance(name, str) and cells.text(name).upper() == TRAP
    return is_trap and is_unused(row, (form.COACH, form.SELL, form.PENALTIES))


def _means_what_it_did(reader: FormReader, name: str, row: Row) -> bool:
    """False for a row that would now be about another player than its manager had in mind."""
    player, place = reader.briefing.club.player(name), row.place(form.PLAYER.heading)
    if reader.shown is None or player is None:
        return True
    with reader.about(None, "7.4", _IGNORED):
        if reader.shown.lists(name) or claims_a_player(row):
            return not _is_marked(row) or reader.is_same_player(name, place)
        typed = row.value(form.POSITION.heading)
        with suppress(ValueError):
            if not is_off(typed) and cells.positions(typed) != player.positions:
                reader.fault(f"Another {name} has joined since this form was made.", place)
                return False
    return True


def _name(reader: FormReader, row: Row) -> str | None:
    cell = row.cell(form.PLAYER.heading)
    if not (isinstance(cell.value, str) and reader.briefing.club.player(cell.value)):
        # A 0 is what a copied formula leaves in an empty row.
        cell = replace(cell, value=without_count(cell.value) or None)
    with reader.about(None, "7.4", _IGNORED):
        if _is_marked(row) or not is_off(row.value(form.POSITION.heading)):
            return cell.need(cells.name)
        return cell.parse(cells.name, "")


def _why_nobody(reader: FormReader, name: str, row: Row, unlisted: list[str]) -> str:
    """For a row that matches no player: why it is not a discovery either, or '' if it is."""
    club = reader.briefing.club
    if claims_a_player(row):
        if player := club.player(name):
            return f"{player.name} is listed twice."
        return f"{name} is not in the squad{suggestion(name, unlisted or club.names)}."
    if hint := suggestion(name, unlisted):
        return f"{name} is not in the squad{hint}. To discover {name}, list both players."
    return ""


def _discover(reader: FormReader, roster: Roster, typed: str, row: Row) -> None:
    with reader.about(Topic.APPRENTICES, "4.3", f"{typed} is not discovered."):
        positions = row.need(form.POSITION.heading, cells.positions)
    if positions is None:
        return
    taken = [*reader.briefing.club.names, *(found.name for found in roster.discoveries)]
    name, place = unique_name(typed, taken), row.place(form.PLAYER.heading)
    if name != typed:
        with reader.about(Topic.APPRENTICES, "4.3", f"The apprentice is called {name}."):
            reader.fault(
                f"The club already has a player called {typed}.", place, severity=Severity.WARNING
            )
    roster.discoveries.append(Discovery(name, positions, place=place))
    roster.rows.append((name, row))


def _is_marked(row: Row) -> bool:
    marks = (*(field.heading for field in form.MARKS), form.MATCHES[-1].slot(True).label)
    return not all(is_off(value) or says_offside(value) for value in map(row.value, marks))


def claims_a_player(row: Row) -> bool:
    """Whether the row has a squad number, or an age or level that no new apprentice has."""
    number, age = row.value(form.NUMBER.heading), row.value(form.AGE.heading)
    level = row.value(form.LEVEL.heading)
    return not (_is_off_or(form.SPARE, number) and _is_off_or(Age.A, age) and is_off(level))


def _is_off_or(word: str, value: Value) -> bool:
    return is_off(value) or (isinstance(value, str) and label_key(value) == label_key(word))
