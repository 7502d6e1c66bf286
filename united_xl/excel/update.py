"""Which of a master's values a button writes into the open workbook, and in what order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from united_xl.model.league import League
from united_xl.sheets.grid import Book
from united_xl.workbooks.macros.project import program_for, read_configuration
from united_xl.workbooks.master import desk
from united_xl.workbooks.master.desk import REWRITE
from united_xl.workbooks.master.desk_layout import MESSAGE_ROW
from united_xl.workbooks.master.names import (
    DEALS,
    DESK,
    FINDINGS,
    LINKS,
    MAIL,
    MESSAGES,
    NOTICE,
    ORDERS,
    PRESS,
    STAMP,
)
from united_xl.workbooks.master.stamp import (
    FOLDER,
    QUESTION,
    own_work,
    stamp_rows,
    was_written,
)
from united_xl.workbooks.master.view import Block, MasterView
from united_xl.workbooks.master.write import blocks, widths

_NEWS = (DESK, FINDINGS, MESSAGES, ORDERS, PRESS, DEALS, MAIL, NOTICE)  # on the inbox and the post


@dataclass(frozen=True, slots=True)
class Update:
    """What the open master is to show: first the blocks, in this order, then the message."""

    message: str
    blocks: Sequence[Block] = ()
    question: str = ""  # a yes to it forces the session, or sends the mail
    unattended: bool = False  # the answer where no person is there to give one


def everything(view: MasterView, master: Book) -> Update:
    return _update(view, master, _blocks(view, master))


def news(view: MasterView, master: Book) -> Update:
    """After a job that took nothing in: whatever the GM has typed on the other tabs stays."""
    return _update(view, master, list(_news(_blocks(view, master), stamp_rows(master))))


def stopped(message: str, master: Book) -> Update:
    """After a job that could not look at the league: the step that the Desk showed may be wrong."""
    return Update(message, desk.stopped() if {DESK, LINKS} <= set(master.names) else ())


def news_would_erase(master: Book, league: League) -> bool:
    """Whether the GM has written on a tab that `news` fills, outside its input cells."""
    grids = filter(None, map(master.sheet, (*_NEWS, STAMP)))
    part = Book.of(master.file, {grid.sheet: grid.rows for grid in grids})
    return bool(own_work(part, refilled=widths(league)))


def _blocks(view: MasterView, master: Book) -> list[Block]:
    return blocks(view, cache(partial(was_written, master)))


def _news(every: Sequence[Block], rows: Mapping[str, int]) -> Iterator[Block]:
    for block in every:
        if block.sheet in (*_NEWS, LINKS):
            yield block
        elif block.sheet == STAMP:  # only the checksums of the tabs that are written
            for values in block.rows:
                if (key := str(values[0])) in (*_NEWS, FOLDER, QUESTION) and key in rows:
                    yield Block(STAMP, rows[key], block.column, [values], grows=False)


def _update(view: MasterView, master: Book, wanted: Sequence[Block]) -> Update:
    wanted = [_as_spelt(block, master) for block in wanted]
    lost = sorted({block.sheet for block in wanted} - set(master.names))
    program = program_for(view.chronicle.league.settings.buttons)
    message = view.message
    if lost:
        message += f"\nThese tabs are missing or renamed: {', '.join(lost)}. {REWRITE}"
    elif read_configuration(master).get("BUTTONS") != program:
        message += f"\nThe setting buttons asks for another kind of master. {REWRITE}"
    writable = (block for block in wanted if block.sheet not in lost and not _is_message(block))
    stamps = master.spellings(STAMP)
    # The stamp goes last: a master left half done then counts as old, and no entry applies twice.
    return Update(message, sorted(writable, key=lambda block: block.sheet in stamps))


def _as_spelt(block: Block, master: Book) -> Block:
    """A tab that is read under another spelling must be refilled, or its entries apply again."""
    return replace(block, sheet=next(iter(master.spellings(block.sheet)), block.sheet))


def _is_message(block: Block) -> bool:
    """That cell says "Working" to the end, which bars a second click."""
    return (block.sheet, block.row) == (DESK, MESSAGE_ROW)
