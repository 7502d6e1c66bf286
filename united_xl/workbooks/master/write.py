"""The master as a new file, or as values to write into the open one."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO

from united_xl.model.chronicle import Chronicle
from united_xl.model.league import League
from united_xl.sheets import style
from united_xl.sheets.table import Table, write_table
from united_xl.sheets.writer import Plain, Writer, put, writing
from united_xl.workbooks.master import desk, names
from united_xl.workbooks.master.desk_layout import STEP_ROW
from united_xl.workbooks.master.desk_sheet import write_desk
from united_xl.workbooks.master.inputs import dispute, lists, present, settings
from united_xl.workbooks.master.next_step import Means
from united_xl.workbooks.master.stamp import (
    FOLDER,
    QUESTION,
    STATE,
    Line,
    checksum_line,
    links_line,
)
from united_xl.workbooks.master.tabs import sections
from united_xl.workbooks.master.view import Block, Macros, MasterView, Shown
from united_xl.workbooks.settings_sheet import add_dropdowns


def _every_tab(tab: str) -> bool:
    return True


def write_master(view: MasterView, macros: Macros | None = None) -> bytes:
    """An .xlsx, or with `macros` an .xlsm."""
    content = _Content(view, Means.BUTTONS if macros else Means.MENU, _every_tab)
    index = {section.title: [tab.name for tab in section.tabs] for section in content.sections}
    with writing(view.chronicle.league.name) as writer:
        writer.book.set_tab_ratio(85)
        buttons = macros.buttons if macros else ()
        sheet = write_desk(writer, content.desk, content.deadlines, index, buttons)
        sheet.set_tab_color(style.INK)
        for section in content.sections:
            for tab in section.tabs:
                write_table(writer, tab, home=names.DESK).set_tab_color(section.colour)
        add_dropdowns(writer.book.get_worksheet_by_name(names.SETTINGS), settings.HEADINGS)
        write_table(writer, content.lists, home=names.DESK).hide()
        present.add_formulas(writer, next(t for t in content.inputs if t.name == names.EXCEPTIONS))
        _write_hidden(writer, names.STAMP, [*content.output_stamps, *content.input_stamps])
        _write_hidden(writer, names.LINKS, content.desk.links)
        writer.book.define_name("desk_folder", f"={names.STAMP}!$B$1")
        writer.book.define_name("desk_question", f"={names.STAMP}!$B$2")
        if macros:
            dispute.add_buttons(writer)
            writer.book.add_vba_project(BytesIO(macros.project), is_stream=True)
            if macros.config:
                _write_hidden(writer, names.CONFIG, macros.config)
    return writer.data


def blocks(view: MasterView, has_tab: Callable[[str], bool] = _every_tab) -> list[Block]:
    """Every value of the master, to write into an open one whose tabs are formatted already.

    While an entry is faulty, all that the GM typed stays as it is, and so does the stamp that says
    which state he typed it against. A master from an earlier version gets nothing of the tabs
    that it never had.
    """
    content = _Content(view, Means.BUTTONS, has_tab)
    on_desk = [*content.desk.blocks, Block(names.LINKS, 0, 0, content.desk.links)]
    if not has_tab(names.LINKS):  # nor has its Desk a row for the next step
        on_desk = [block for block in content.desk.blocks if block.row != STEP_ROW]
    outputs = [
        *on_desk,
        *map(_block, [*content.outputs, content.lists]),
        Block(names.STAMP, 0, 0, _shown(content.output_stamps), grows=False),
    ]
    if any(finding.is_error for finding in view.entry_findings):
        return outputs
    stamps = Block(names.STAMP, len(content.output_stamps), 0, _shown(content.input_stamps))
    return [*outputs, content.deadlines, *map(_block, content.inputs), stamps]


def widths(league: League) -> dict[str, int]:
    """How many columns a button writes on each tab. An older master has had fewer on some."""
    view = MasterView(Chronicle(league, league, league))
    return {tab.name: _width(tab) for section in sections(view) for tab in section.tabs}


class _Content:
    def __init__(self, view: MasterView, means: Means, has_tab: Callable[[str], bool]) -> None:
        self.sections = sections(view)
        every = [tab for section in self.sections for tab in section.tabs]
        tabs = [tab for tab in every if has_tab(tab.name)]
        has_links = has_tab(names.LINKS)
        self.inputs = [tab for tab in tabs if tab.name in names.INPUT_TABS]
        self.outputs = [tab for tab in tabs if tab.name not in names.INPUT_TABS]
        self.lists = lists.table(view.chronicle.league)
        is_older = len(tabs) < len(every) or not has_links
        self.desk = desk.desk(view, means, [tab.name for tab in tabs], is_older=is_older)
        self.deadlines = desk.deadlines(view)
        self.output_stamps = [
            Line(FOLDER, view.folder),
            Line(QUESTION, view.question),
            checksum_line(names.DESK, _laid_out(self.desk.blocks)),
            *([links_line(section.title for section in self.sections)] if has_links else []),
            *map(_stamp, self.outputs),
        ]
        self.input_stamps = [Line(STATE, view.stamp), *map(_stamp, self.inputs)]


def _width(tab: Table) -> int:
    return len(tab.columns) - len(names.LIVE_COLUMNS.get(tab.name, ()))


def _block(tab: Table) -> Block:
    width = _width(tab)
    rows = _shown(row[:width] for row in ([column.heading for column in tab.columns], *tab.rows))
    return Block(tab.name, 0, 0, rows, wraps=any(column.wrap for column in tab.columns))


def _stamp(tab: Table) -> Line:
    inputs = [column.heading for column in tab.columns if column.is_input or column.follows_input]
    return checksum_line(tab.name, _block(tab).rows, inputs)


def _shown(rows: Iterable[Sequence[Plain]]) -> list[list[Shown]]:
    """The values that `put` would leave in the cells."""
    return [[_cell(value) for value in row] for row in rows]


def _cell(value: Plain) -> Shown:
    if isinstance(value, str):
        return str(value) or None
    return ("Yes" if value else "No") if isinstance(value, bool) else value


def _laid_out(parts: Sequence[Block]) -> list[list[Shown]]:
    width = max(part.column + len(part.rows[0]) for part in parts)
    height = max(part.row + len(part.rows) for part in parts)
    grid: list[list[Shown]] = [[None] * width for _ in range(height)]
    for part in parts:
        for row, values in enumerate(part.rows, part.row):
            grid[row][part.column : part.column + len(values)] = values
    return grid


def _write_hidden(writer: Writer, name: str, rows: Iterable[Sequence[str | None]]) -> None:
    sheet = writer.sheet(name)
    sheet.set_column(0, 3, 30, writer.format(style.TEXT))
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            put(sheet, row, column, value, writer.format(style.TEXT))
    sheet.hide()
