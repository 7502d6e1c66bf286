"""The Orders tab: all that came, what becomes of it and why, and the GM's Yes or No."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from united_xl.model.correspondence.arrivals import Code, Listed, Status
from united_xl.model.decisions import Acceptance
from united_xl.model.league import Answer
from united_xl.sheets import cells, style
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import entered, name, prose, quiet, word
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import ORDERS
from united_xl.workbooks.master.stamp import was_written
from united_xl.workbooks.master.view import MasterView

_GREY = style.SHADED | {"font_color": style.INK}
_LOOKS = {
    Status.COUNTS: style.GOOD,
    Status.HELD: style.BAD,
    Status.KEPT: style.CAUTION,
    Status.REPLACED: _GREY,
    Status.NOT_USED: _GREY,
}
_HINT = "Yes makes these orders count. No turns them down. Empty leaves it to the rules."
_GONE = "You accepted these orders, but they are no longer in the inbox."

COLUMNS = (
    name("Club"),
    prose("File", 42),
    word("Arrived", 16),
    replace(word("Status", 11), marks=[Mark(f'=$D2="{s}"', look) for s, look in _LOOKS.items()]),
    prose("Reason", 36),
    entered(word("Accept"), _HINT, YES_NO),
    quiet(prose("Code", 21)),
)

_ABOUT = (
    "All that is in the inbox, and whether it counts. Empty until Check, or Refresh, finds "
    "something there."
)
_HELP = """Set Accept to Yes to make orders count that would not, or to No to turn them down.

Good orders that come after your Yes replace those that you accepted, and the Desk tells you.

Arrived is the time of a file's e-mail. Code ties your answer to the file's content: leave it as \
it is."""


def table(view: MasterView) -> Table:
    listed = sorted(view.listed, key=_position)
    answers = {a.code.mark: (a.code, a.accepted) for a in view.chronicle.league.answers}
    typed = {a.code.mark: (a.code, a.accepted) for a in view.pending.acceptances}
    rows = list(_rows(listed, {**answers, **typed}))
    return Table(ORDERS, COLUMNS, rows, input_rows='=$G2<>""', about=_ABOUT, help=_HELP)


def _position(row: Listed) -> tuple[bool, str, int, str]:
    return bool(row.club), (row.club or "").casefold(), list(Status).index(row.status), row.file


def _rows(
    listed: Sequence[Listed], answers: Mapping[str, tuple[Code, bool | None]]
) -> Iterator[tuple[Plain, ...]]:
    """Of two copies of a file, the first shows the answer, so that one cell takes it back.

    A Yes keeps the code that it was given with, until newer orders overtake it.
    """
    unshown = dict(answers)
    for row in listed:
        code, accepted = row.code, None
        if code and code.mark in unshown:
            given_with, accepted = unshown.pop(code.mark)
            if row.overtaken:
                accepted = None
            elif accepted is not False:
                code = given_with
        shown = str(code) if code else None
        yield row.club, row.file, row.arrived, row.status, row.reason, accepted, shown
    for code, accepted in unshown.values():
        if accepted is not False:
            reason = _GONE if accepted else "These orders are no longer in the inbox."
            yield None, None, None, Status.NOT_USED, reason, accepted, str(code)


def read(reader: MasterReader) -> tuple[Acceptance, ...]:
    """The answers that are new, changed or taken back. A deleted row changes nothing."""
    if not was_written(reader.book, ORDERS):
        return ()
    listing = reader.table(ORDERS, ["Club", "File", "Accept", "Code"])
    standing = {answer.code.mark: answer for answer in reader.league.answers}
    said: dict[str, Acceptance] = {}
    for entry in reader.each(listing, _entry):
        first = said.get(entry.code.mark)
        if first is None or first.accepted is None:
            if entry.accepted is not None or _takes_back(entry, standing.get(entry.code.mark)):
                said[entry.code.mark] = entry
        elif entry.accepted not in (None, first.accepted):
            message = f"Accept: cell {first.place.cell} says otherwise of the same file."
            reader.fault(message, entry.place)
    new = [entry for mark, entry in said.items() if not _is_standing(entry, standing.get(mark))]
    return (*_given_up(reader, list(said.values()), new), *new)


def _entry(row: Row) -> Acceptance | None:
    accepted, code = row.get("Accept", cells.yes, None), row.get("Code", cells.text, "")
    if accepted and not code:
        row.cell("Accept").fault("Accept: this row has no orders that could count.")
    if not code:
        return None
    club, file = row.get("Club", cells.text, ""), row.get("File", cells.text, "")
    return Acceptance(Code.parse(code), accepted, club, file, place=row.place("Accept"))


def _takes_back(entry: Acceptance, standing: Answer | None) -> bool:
    """Whether an empty cell was emptied. That of an overtaken Yes is empty, with a new code."""
    return standing is not None and (not standing.accepted or standing.code == entry.code)


def _is_standing(entry: Acceptance, standing: Answer | None) -> bool:
    if standing is None or standing.accepted != entry.accepted:
        return False
    return not standing.accepted or standing.code == entry.code


def _given_up(
    reader: MasterReader, said: Sequence[Acceptance], new: Sequence[Acceptance]
) -> Iterator[Acceptance]:
    """A club has one Yes: a new one takes back the old. Two new ones are a fault."""
    chosen: dict[str, Acceptance] = {}
    for entry in new:
        if entry.accepted and entry.club:
            first = chosen.setdefault(entry.club, entry)
            if first is not entry:
                message = f"Accept: cell {first.place.cell} accepts other orders of {entry.club}."
                reader.fault(message, entry.place)
    for entry in said:
        if entry.accepted and entry.club in chosen and entry not in new:
            yield replace(entry, accepted=None)
