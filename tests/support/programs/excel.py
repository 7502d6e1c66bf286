"""A stand-in for Excel: pyopenvba's model of it, with an xlwings back end on top.

The model runs the master's real VBA, and takes what is written to a cell as typed, as Excel does.
Only xlwings' own VBA is left out. In its place, RunPython runs the command in this process.
"""

from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import xlwings as xw
from openpyxl.utils import get_column_letter, range_boundaries
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication, Workbook
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, method
from pyopenvba.interpreter._values import EMPTY, VBAArray, VBAErrorValue
from xlwings import base_classes
from xlwings.utils import fullname_url_to_local_path

from tests.support.programs import message_boxes
from united_xl.excel import dialogs

YES, NO = 6, 7  # what a message box returns

_XLWINGS = """
Public Engine As Object
Public Sub Attach(ByVal python As Object)
    Set Engine = python
End Sub
Public Function RunPython(PythonCommand As String)
    Engine.Execute PythonCommand
End Function
Public Function FileExists(ByVal FileSpec As String) As Boolean
    FileExists = Engine.Exists(FileSpec)
End Function
"""
_ERRORS = {2007: "#DIV/0!", 2015: "#VALUE!", 2023: "#REF!", 2029: "#NAME?", 2042: "#N/A"}

_LONGEST_FORMULA = 8221  # xlwings issue 887
_LONGEST_IN_AN_ARRAY = 8203

# The properties of Excel's that the macros use and the model lacks.
Workbook.vba_add_member(MemberSpec("AutoSaveOn", "property", lambda book: book.saves_by_itself))
Workbook.vba_add_member(MemberSpec("ReadOnly", "property", lambda book: book.is_read_only))


class Excel(VBAObject):
    """An open master. On a Mac, RunPython returns before Python has done anything."""

    def __init__(self, path, *, mac=False):
        self.path, self.mac = Path(path), mac
        self.model = ExcelApplication.open(path, with_vba=False)
        self.model.workbook.is_read_only = False
        self.commands = []  # all that RunPython was given
        self.python_starts = not mac  # otherwise the test calls `execute` when it likes
        self.alerts, self.alert_answer = [], "no"  # see message_boxes.py
        self.fitted = set()  # the sheets whose rows were fitted to their text
        self.address = None  # a web address, for a workbook on OneDrive
        with ExcelFile(path) as file:
            for name in ("Buttons", "Desk", "Dialogs", "Host"):
                source = f"#Const Mac = {mac}\r\n" + file.get_module(name)
                self.model.add_module(source, name=name)
        self.model.add_module(_XLWINGS, name="xlwings")
        self.model.run("Attach", self)

    def press(self, macro, *answers):
        """Press a button, give these answers to its questions, and return the Desk's message."""
        self.model.interpreter.answers.clear()
        self.model.answer_dialogs(*answers)
        self.model.run(macro)
        return self.message

    @property
    def message(self):
        return self.model.evaluate(
            'ThisWorkbook.Names("desk_message").RefersToRange.Cells(1).Value'
        )

    @property
    def questions(self):
        return [dialog[1] for dialog in self.model.dialogs]

    def type(self, sheet, cell, text):
        self.model.sheet(sheet).set_value(cell, text)

    @method(name="Execute")
    def _run_python(self, command):
        self.commands.append(command)
        if self.python_starts:
            self.execute(command)

    @method(name="Exists")
    def _exists(self, path):
        return Path(path).is_file()

    def as_xlwings(self):
        return xw.Book(impl=_Book(self))

    def execute(self, command):
        self.as_xlwings().set_mock_caller()
        boxes = message_boxes.of_a_mac(self) if self.mac else message_boxes.of_windows(self)
        system = SimpleNamespace(platform="darwin" if self.mac else "win32")
        try:
            with patch.multiple(dialogs, sys=system, import_module=boxes.__getitem__):
                exec(command, {})
        finally:
            del xw.Book._mock_caller


def open_form(path, *, autosave):
    """The model of Excel, with a macro form open."""
    model = ExcelApplication.open(path, with_vba=False)
    model.workbook.saves_by_itself = autosave
    with ExcelFile(path) as file:
        for name in ("FormButtons", "Dialogs", "LostButtons"):
            model.add_module(file.get_module(name), name=name)
    return model


class _Engine:
    """Converts as xlwings does on Windows: numbers to floats, errors to None unless asked for."""

    name, type = "excel", "desktop"

    @staticmethod
    def prepare_xl_data_element(value, options):
        return "" if value is None else value

    @staticmethod
    def clean_value_data(rows, datetime_builder, empty_as, number_builder, err_to_str):
        def clean(value):
            if isinstance(value, VBAErrorValue):
                return _ERRORS[value.number] if err_to_str else None
            if type(value) is int:
                return float(value)
            return empty_as if value in ("", None) else value

        return [list(map(clean, row)) for row in rows]


class _App(base_classes.App):
    engine = _Engine()
    screen_updating = display_alerts = True
    pid = hwnd = 1

    def __init__(self, excel):
        self._excel = excel

    def alert(self, prompt, title, buttons, mode, callback):
        self._excel.alerts.append(prompt)
        if self._excel.alert_answer == "silence":
            raise message_boxes.TimedOut
        return "ok"


class _Book(base_classes.Book):
    def __init__(self, excel):
        self.excel = excel

    app = property(lambda self: _App(self.excel))
    name = property(lambda self: self.excel.path.name)
    sheets = property(lambda self: _Sheets(self))

    @property
    def api(self):
        address = self.excel.address
        return SimpleNamespace(FullName=address, full_name=SimpleNamespace(get=lambda: address))

    @property
    def fullname(self):
        if self.excel.address:
            return fullname_url_to_local_path(self.excel.address)
        return str(self.excel.path)

    @property
    def names(self):
        def named(name):
            cells = f'ThisWorkbook.Names("{name}").RefersToRange'
            sheet = _Sheet(self, self.excel.model.evaluate(f"{cells}.Worksheet.Name"))
            address = self.excel.model.evaluate(f"{cells}.Address")
            return SimpleNamespace(refers_to_range=sheet.range(address))

        return named

    def save(self, path=None, password=None):
        self.excel.model.save()


class _Sheets(base_classes.Sheets):
    def __init__(self, book):
        self._sheets = [_Sheet(book, sheet.name) for sheet in book.excel.model.sheets()]

    def __call__(self, name_or_index):
        if isinstance(name_or_index, int):
            return self._sheets[name_or_index - 1]
        return {sheet.name: sheet for sheet in self._sheets}[name_or_index]

    def __len__(self):
        return len(self._sheets)

    def __iter__(self):
        return iter(self._sheets)


class _Sheet(base_classes.Sheet):
    book = name = None

    def __init__(self, book, name):
        self.book, self.name = book, name
        self.view = book.excel.model.sheet(name)

    def range(self, arg1, arg2=None):
        if isinstance(arg1, str):
            left, top, right, bottom = range_boundaries(arg1)
            return _Range(self, top, left, bottom, right)
        if len(arg1) == 4 and isinstance(arg1, tuple):  # xlwings' way to slice
            top, left, height, width = arg1
            return _Range(self, top, left, top + height - 1, left + width - 1)
        first, last = (
            (corner.row, corner.column) if isinstance(corner, _Range) else corner
            for corner in (arg1, arg1 if arg2 is None else arg2)
        )
        return _Range(self, *first, *last)

    @property
    def used_range(self):
        return self.range(self.view.sheet.vba_get("UsedRange").vba_get("Address"))


def _refuse_longer(limit, values):
    if any(isinstance(value, str) and len(value) > limit for value in values):
        raise OSError("com_error: Exception occurred.")


class _Range(base_classes.Range):
    row = column = shape = api = address = None

    def __init__(self, sheet, top, left, bottom, right):
        self.sheet, self.row, self.column = sheet, top, left
        self.shape = bottom - top + 1, right - left + 1
        self.address = f"{get_column_letter(left)}{top}:{get_column_letter(right)}{bottom}"
        self.api = sheet.view.sheet.vba_get("Range", [self.address])

    def __len__(self):
        return self.shape[0] * self.shape[1]

    def __call__(self, arg1, arg2=None):
        return self.sheet.range((self.row + arg1 - 1, self.column + arg2 - 1))

    @property
    def raw_value(self):
        values = self.sheet.view.value(self.address)
        if len(self) == 1:
            return values
        height, width = self.shape  # the model, unlike Excel, stops at the last cell in use
        return [[*row, *[None] * width][:width] for row in [*values, *[[]] * height][:height]]

    @raw_value.setter
    def raw_value(self, rows):
        if isinstance(rows, list):
            by_column = [
                EMPTY if value == "" else value if isinstance(value, str) else float(value)
                for column in zip(*rows, strict=True)
                for value in column
            ]
            _refuse_longer(_LONGEST_IN_AN_ARRAY, by_column)
            rows = VBAArray([(1, size) for size in self.shape], items=by_column)
        self.api.vba_set("Value", rows)

    @property
    def formula(self):
        formulas = self.api.vba_get("Formula")
        rows, columns = (range(1, size + 1) for size in self.shape)
        formulas = [[formulas.get([row, column]) for column in columns] for row in rows]
        _refuse_longer(_LONGEST_FORMULA, (formula for row in formulas for formula in row))
        return formulas

    @property
    def number_format(self):
        return self.api.vba_get("NumberFormat")

    def autofit(self, axis=None):
        self.sheet.book.excel.fitted.add(self.sheet.name)  # the model has no fonts to measure

    def clear_contents(self):
        self.api.vba_get("ClearContents")
