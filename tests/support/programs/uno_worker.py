"""The far end of libreoffice.py: takes one JSON request a line, and does it over UNO."""

import itertools
import json
import sys
import time
from contextlib import suppress

import uno
from com.sun.star.accessibility import AccessibleRole
from com.sun.star.awt import PosSize
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.document.MacroExecMode import ALWAYS_EXECUTE_NO_WARN, NEVER_EXECUTE
from com.sun.star.lang import DisposedException
from com.sun.star.sheet import CellFlags, TableFilterField
from com.sun.star.sheet.CellDeleteMode import UP
from com.sun.star.sheet.CellInsertMode import DOWN
from com.sun.star.sheet.FillDirection import TO_BOTTOM
from com.sun.star.sheet.FilterOperator import EQUAL
from com.sun.star.table import TableSortField
from com.sun.star.uno import RuntimeException
from com.sun.star.util import URL

DIALOGS = (AccessibleRole.DIALOG, AccessibleRole.ALERT)
CONTENTS = CellFlags.VALUE | CellFlags.DATETIME | CellFlags.STRING | CellFlags.FORMULA


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + 180
    while True:
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except (NoConnectException, DisposedException):  # a new profile makes it start twice
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def by_first_column():
    fields = uno.Any("[]com.sun.star.table.TableSortField", (TableSortField(IsAscending=True),))
    return properties(SortFields=fields, ContainsHeader=False)


class Book:
    def __init__(self, document):
        self.document = document

    def _range(self, where):
        if "!" not in where:
            return self.document.NamedRanges.getByName(where).ReferredCells
        sheet, _, address = where.rpartition("!")
        return self.document.Sheets.getByName(sheet.strip("'")).getCellRangeByName(address)

    def _cell(self, where, index):
        cells = self._range(where)
        row, column = divmod(index, cells.Columns.Count)
        return cells.getCellByPosition(column, row)

    def _input(self, where, index):
        cell = self._cell(where, index)
        if cell.Spreadsheet.isProtected() and cell.CellProtection.IsLocked:
            raise PermissionError("the cell is locked")
        return cell

    def set(self, where, value, index):
        cell = self._input(where, index)
        if value is None or value == "":
            cell.clearContents(CONTENTS)
        else:
            cell.setDataArray(((value if isinstance(value, str) else float(value),),))

    def type(self, where, text, index):
        self._input(where, index).FormulaLocal = text

    def rows(self, where):
        return values(self._range(where))

    def shown(self, where, index):
        return self._cell(where, index).String

    def sheet(self, name):
        cursor = self.document.Sheets.getByName(name).createCursor()
        cursor.gotoEndOfUsedArea(True)
        end = cursor.RangeAddress
        return values(cursor.Spreadsheet.getCellRangeByPosition(0, 0, end.EndColumn, end.EndRow))

    def sheet_names(self):
        return list(self.document.Sheets.ElementNames)

    def address(self, where, index):
        return address(self._cell(where, index))

    def selection(self):
        return address(self.document.CurrentSelection.getCellByPosition(0, 0))

    def select(self, where, index):
        self.document.CurrentController.select(self._cell(where, index))

    def filter(self, name, column, text):
        """Show only the rows that have this text, by the sheet's AutoFilter."""
        index = self.document.Sheets.getByName(name).RangeAddress.Sheet
        table = self.document.getPropertyValue("UnnamedDatabaseRanges").getByTable(index)
        condition = TableFilterField(Field=column, Operator=EQUAL, StringValue=text)
        table.getFilterDescriptor().setFilterFields((condition,))
        table.refresh()

    def edit(self, how, where, to=None):
        """Do to a range what a person does with the mouse and the menus.

        As at the screen, nothing happens where the sheet's protection forbids it.
        """
        cells = self._range(where)
        sheet, area = cells.Spreadsheet, cells.RangeAddress
        rows = area.StartRow, area.EndRow - area.StartRow + 1
        columns = area.StartColumn, area.EndColumn - area.StartColumn + 1
        target = to and self._cell(to, 0).CellAddress

        edits = {
            "move": lambda: sheet.moveRange(target, area),
            "copy": lambda: sheet.copyRange(target, area),
            "fill": lambda: cells.fillAuto(TO_BOTTOM, 1),
            "sort": lambda: cells.sort(by_first_column()),
            "clear": lambda: cells.clearContents(CONTENTS),
            "insert rows": lambda: sheet.Rows.insertByIndex(*rows),
            "delete rows": lambda: sheet.Rows.removeByIndex(*rows),
            "insert columns": lambda: sheet.Columns.insertByIndex(*columns),
            "delete columns": lambda: sheet.Columns.removeByIndex(*columns),
            "insert cells": lambda: sheet.insertCells(area, DOWN),
            "delete cells": lambda: sheet.removeRange(area, UP),
            "copy sheet": lambda: self.document.Sheets.copyByName(
                sheet.Name, f"{sheet.Name} (2)", 1
            ),
        }
        with suppress(RuntimeException):
            edits[how]()

    def undo(self):
        self.document.UndoManager.undo()

    def recalculate(self):
        """Ctrl+Shift+F9."""
        self.document.calculateAll()

    def unprotect(self, name):
        self.document.Sheets.getByName(name).unprotect("")

    def is_hidden(self, where):
        return not self._cell(where, 0).Rows.IsVisible

    def is_modified(self):
        return self.document.isModified()

    def run(self, macro, arguments):
        url = f"vnd.sun.star.script:VBAProject.{macro}?language=Basic&location=document"
        script = self.document.getScriptProvider().getScript(url)
        return script.invoke(tuple(arguments), (), ())[0]

    def fill_screen(self):
        window = self.document.CurrentController.Frame.ContainerWindow
        area = window.Toolkit.WorkArea
        window.setPosSize(0, 0, area.Width, area.Height, PosSize.POSSIZE)
        window.Toolkit.processEventsToIdle()

    def buttons(self):
        """Where on the screen each button of the visible sheet is, by caption."""
        view = self.document.CurrentController
        models = (shape.Control for shape in view.ActiveSheet.DrawPage if hasattr(shape, "Control"))
        return {model.Label: middle(view.getControl(model).AccessibleContext) for model in models}

    def point(self, where):
        """Where on the screen the left end of a cell is, in a sheet that is not scrolled."""
        cell, view = self._cell(where, 0), self.document.CurrentController
        view.select(cell)  # only the pane with the cursor tells where its cells are
        table = find_table(view.Frame.ComponentWindow.AccessibleContext)
        part = table.getAccessibleCellAt(cell.CellAddress.Row, cell.CellAddress.Column)
        return part.AccessibleContext.LocationOnScreen.X + 20, middle(part.AccessibleContext)[1]

    def dialog(self):
        """The text of each open message box, and where on the screen its buttons are."""
        toolkit = self.document.CurrentController.Frame.ContainerWindow.Toolkit
        windows = map(toolkit.getTopWindow, range(toolkit.TopWindowCount))
        boxes = [window.AccessibleContext for window in windows if window and window.isVisible()]
        return [describe(box) for box in boxes if box.AccessibleRole in DIALOGS]

    def menu(self, command):
        """Choose a command, and return without waiting for it: it may ask a question."""
        url = URL(
            Complete=f".uno:{command}", Main=f".uno:{command}", Protocol=".uno:", Path=command
        )
        frame = self.document.CurrentController.Frame
        frame.queryDispatch(url, "", 0).dispatch(url, properties(SynchronMode=False))

    def save(self):
        self.document.store()

    def save_copy(self, url, format):
        self.document.storeToURL(url, properties(FilterName=format))

    def close(self):
        self.document.close(True)


def address(cell):
    return f"{cell.Spreadsheet.Name}!{cell.AbsoluteName.rpartition('.')[2].replace('$', '')}"


def middle(part):
    corner, size = part.LocationOnScreen, part.Size
    return corner.X + size.Width // 2, corner.Y + size.Height // 2


def parts(whole):
    for index in range(whole.AccessibleChildCount):
        part = whole.getAccessibleChild(index).AccessibleContext
        yield part
        yield from parts(part)


def find_table(whole):
    """Unlike `parts`, this does not go through the table's millions of cells."""
    if whole.AccessibleRole == AccessibleRole.TABLE:
        return whole
    children = map(whole.getAccessibleChild, range(whole.AccessibleChildCount))
    return next(filter(None, (find_table(c.AccessibleContext) for c in children if c)), None)


def describe(box):
    texts, buttons = [], {}
    for part in parts(box):
        if part.AccessibleRole == AccessibleRole.PUSH_BUTTON:
            buttons[part.AccessibleName] = middle(part)
        elif hasattr(part, "getText") and not part.AccessibleChildCount:
            texts.append(part.getText())
    return {"text": "\n".join(filter(None, texts)), "buttons": buttons}


def values(cells):
    def plain(row, column, value, formula):
        if value is None:
            return cells.getCellByPosition(column, row).String
        if isinstance(value, float) and value.is_integer():
            return int(value)
        return value if formula else None

    formulas = cells.getFormulaArray()
    return [
        [plain(row, column, value, formulas[row][column]) for column, value in enumerate(line)]
        for row, line in enumerate(cells.getDataArray())
    ]


def serve(desktop):
    books, handles = {}, itertools.count()

    def open_book(url, macros, hidden):
        mode = ALWAYS_EXECUTE_NO_WARN if macros else NEVER_EXECUTE
        options = properties(Hidden=hidden, MacroExecutionMode=mode)
        document = desktop.loadComponentFromURL(url, "_blank", 0, options)
        if document is None:
            raise OSError("LibreOffice cannot open it")
        handle = next(handles)
        books[handle] = Book(document)
        return handle

    for line in sys.stdin:
        action, arguments = json.loads(line)
        try:
            do = open_book if action == "open" else getattr(books[arguments.pop("book")], action)
            answer = json.dumps({"result": do(**arguments)})
        except Exception as error:
            fatal = isinstance(error, DisposedException) and "bridge" in error.Message
            answer = json.dumps({"error": f"{type(error).__name__}: {error}", "fatal": fatal})
        print(answer, flush=True)
    desktop.terminate()  # the tests were killed, and nobody else will


if __name__ == "__main__":
    serve(connect(sys.argv[1]))
