"""Whatever a manager typed that is no order: comments, text boxes, and words in other cells.

The stamp tells which texts were on the form when it went out. Without one, only cells in which
release 1.0.0 wrote nothing count.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from united_xl.model.findings import Place, Severity
from united_xl.model.orders import Remark
from united_xl.sheets import cells
from united_xl.sheets.grid import Grid, Unreadable, Unusable, Value, label_key
from united_xl.sheets.headings import Listing, find_label, table_on
from united_xl.sheets.help import HELP
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.read.form_reader import FormReader
from united_xl.workbooks.form.read.identity import headings
from united_xl.workbooks.form.read.roster import is_remark
from united_xl.workbooks.form.read.unread import INPUT_HEADINGS, order_tables, visible_sheets
from united_xl.workbooks.form.stamp import fingerprint

Cells = set[tuple[int, int]]

_MOST, _LONGEST = 40, 2000
_REPORT_COLUMNS = 7
# How the results of the form's formulas begin.
_CALCULATED = re.compile(
    r"Rule \d[\d.]*: |OK[.,]|Void: |Risk: |No match this session|(Not r|R)eady to send"
    r"|For a later session: "
    r"|You have \S+ Kfl, |Not checked|(retires|must play|must train)$"
    r"|[A-Z/]+-[A-Z]+-\d+$"
    r"|((team_\w+|gpp|hardness|home|bare|total|offside) ?)+$"
)
# How the form's titles and advice begin.
_CAPTION = re.compile(
    r"(Order form|Market|Bids|Deals|Scout|Send a scout|What if\?|Close season|Your choices|Wishes"
    r"|Free agents|Record|Your players|Matches towards a position|Help)$"
    r"|Name each player that|Nothing is on offer|A row a player, with|No deals can be made"
    r"|For \S+ VP or \d+ Kfl your scout|Type the totals that|Topscorer: who gets|Other clubs' free"
    r"|There are no free agents|As the league has it|Type here what the checks"
    r"|(Press|Your own words|Your offers|The transfer list|To sell a player|You send"
    r"|The buyer sends|Nobody is on offer\.|See the zine\.)$|Further down: |Everyone then sees his"
    r"|The next session has no|Agree on a price with|Give the buyer his|A piece may have"
    r"|Your scout's reports$|This season's, the latest|Goals are the average to|Last chance for "
    r"|Deal: (sell|buy) .*, coached \d+\) "
)
# The tables that take no orders, by their headings.
_OTHER_TABLES = (
    headings((*form.IDENTITY, form.DEADLINE, *form.BUDGETS)),
    # Release 1.0.0 had the forecast in the same rows.
    ["Line-up", *headings((*form.WHAT_IF, *form.FORECAST))],
    ["As on Orders", *headings(form.ANSWERS)],
    headings(form.SCOUTED),
    headings(form.RECORDS),
    headings((*form.LOTS, *form.LOT_FACTS)),
    headings(form.FOR_SALE),
    headings(form.FREE_AGENTS),
)
# Columns in which words are expected. In the others, only those of the form itself are.
_WORDED = INPUT_HEADINGS | {
    *headings((*form.IDENTITY, form.PLAYER, form.POSITION, form.AGE)),
    *headings((form.THEIR_OFFSIDE, form.THEIR_REPORT, form.OUR_OFFSIDE)),
}


def read_remarks(reader: FormReader, squad: Listing) -> tuple[Remark, ...]:
    remarks: list[Remark] = []
    for grid, role in visible_sheets(reader):
        own = [*_notes(reader, grid), *_in_cells(reader, grid, role, squad)]
        if own and role is None and grid.sheet not in reader.unread:
            with reader.about(None, None, "Its words are passed on to the GM, and are no orders."):
                message = f"The sheet {grid.sheet} is no part of the form."
                reader.fault(message, grid.whole_sheet, severity=Severity.WARNING)
        remarks += own
    if len(remarks) > _MOST:
        more = f"({len(remarks) - _MOST} more remarks: open the file to read them.)"
        remarks[_MOST:] = [replace(remarks[_MOST], text=more)]
    return tuple(remarks)


def _remark(text: str, place: Place) -> Remark:
    return Remark(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…", place=place)


def _notes(reader: FormReader, grid: Grid) -> Iterator[Remark]:
    try:
        notes = reader.book.margins(grid.sheet).notes
    except Unusable:
        with reader.about(None, None, "They are not passed on to the GM."):
            message = "The comments and text boxes of this sheet cannot be read."
            reader.fault(message, grid.whole_sheet, severity=Severity.WARNING)
        return
    for cell, note in dict.fromkeys(notes):
        if (text := cells.prose(note)) and text not in form.BUTTON_CAPTIONS.values():
            yield _remark(text, Place(grid.file, grid.sheet, cell))


def _in_cells(reader: FormReader, grid: Grid, role: str | None, squad: Listing) -> Iterator[Remark]:
    """A remark for each row that holds something of the manager's own."""
    worded, figures = _tabled(reader, grid, role)
    if grid is squad.grid:
        player = squad.columns[form.PLAYER.heading]
        worded -= {(row.index, player) for row in squad if is_remark(reader, row)}
    written = set(reader.stamp.words.split()) if reader.stamp else set()

    def is_his(cell: tuple[int, int], value: Value) -> bool:
        if value is None or isinstance(value, Unreadable) or cell in worded:
            return False
        if not isinstance(value, str):
            return cell not in figures
        text = cells.text(value)
        if not text or _CALCULATED.match(text):
            return False
        return fingerprint(text) not in written if written else not _CAPTION.match(text)

    for index, row in enumerate(grid.rows):
        if own := [at for at, value in enumerate(row) if is_his((index, at), value)]:
            yield _remark(" | ".join(cells.prose(row[at]) for at in own), grid.place(index, own[0]))


def _tabled(reader: FormReader, grid: Grid, role: str | None) -> tuple[Cells, Cells]:
    """The cells in which words are no remark, and those in which a number is none."""
    if role == HELP:
        pairs = [n for n, row in enumerate(grid.rows) if len(row) > 1 and row[0] and row[1]]
        return set() if reader.stamp else {(n, at) for n in pairs for at in (0, 1)}, set()
    if role == form.REPORT:
        report = {(n, at) for n in range(_report_length(grid)) for at in range(_REPORT_COLUMNS)}
        return set() if reader.stamp else report, report
    if role in form.GUIDES:
        page = {(n, at) for n in range(len(grid.rows)) for at in range(form.GUIDES[role])}
        return set() if reader.stamp else page, set() if role == form.HOW_TO_PLAY else page
    worded: Cells = set()
    figures: Cells = set()
    knows_facts = bool(reader.stamp and reader.stamp.club)
    for table in _tables(grid):
        known = {label_key(heading): heading for heading in table.columns}
        for column, label in enumerate(grid.rows[table.heading_row]):
            if heading := isinstance(label, str) and known.get(label_key(label)):
                own = {(row, column) for row in range(table.heading_row, table.stop)}
                figures |= own
                worded |= own if heading in _WORDED or not knows_facts else set()
            elif not reader.stamp:
                worded.add((table.heading_row, column))
    if facts := find_label(grid, "Your club"):
        top, left = facts
        worded |= {(top + n, left + at) for n in range(len(form.CLUB_FACTS) + 1) for at in (0, 1)}
    return worded, figures


def _tables(grid: Grid) -> Iterator[Listing]:
    yield from (table for table, _, _ in order_tables(grid))
    for names in _OTHER_TABLES:
        if table := table_on(grid, names[:2], names):
            is_one_row = form.KEY.heading in names
            yield replace(table, stop=table.heading_row + 2) if is_one_row else table


def _report_length(grid: Grid) -> int:
    """The report ends with a table in which every row has a second cell."""
    return max((n + 1 for n in range(len(grid.rows)) if grid.at(n, 1) is not None), default=0)
