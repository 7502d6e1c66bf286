"""Order forms in tests: calculated by ironcalc, edited as scripts do, and read back."""

import re
import zipfile
from copy import copy
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import ironcalc
import openpyxl
from openpyxl.utils import range_boundaries

from united_xl.sheets.files import read_book
from united_xl.workbooks.form import read_orders


def defined_names(data):
    """Each defined name's sheet and its cells' rows and columns, counted from 1."""
    xml = zipfile.ZipFile(BytesIO(data)).read("xl/workbook.xml").decode()
    names = {}
    for name, sheet, area in re.findall(r'<definedName name="([a-z]\w*)">(.*?)!(.*?)<', xml):
        column, top, _, bottom = range_boundaries(area)
        names[name] = sheet.strip("'"), [(row, column) for row in range(top, bottom + 1)]
    return names


class Calculated:
    """A form in ironcalc. `form["match1_total"]` is a list, and `form.one(name)` its first cell."""

    def __init__(self, data):
        self.data = data
        with TemporaryDirectory() as folder:
            path = Path(folder, "form.xlsx")
            path.write_bytes(data)
            self.model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
        sheets = [sheet["name"] for sheet in self.model.get_worksheets_properties()]
        self.names = {
            name: [(sheets.index(sheet), *cell) for cell in cells]
            for name, (sheet, cells) in defined_names(data).items()
        }
        self.formula_names = [
            name
            for name, cells in self.names.items()
            if sheets[cells[0][0]] != "Checks"
            and not name.endswith("_flags")
            and self.model.get_cell_formula(*cells[0])
        ]
        self.model.evaluate()

    def __getitem__(self, name):
        values = (self.model.get_cell_value(*cell) for cell in self.names[name])
        return [None if value == "" else value for value in values]

    def copy(self):
        twin = copy(self)
        twin.model = ironcalc.load_from_bytes(self.model.to_bytes())
        return twin

    def one(self, name):
        return self[name][0]

    def shown(self):
        """The value of every visible formula."""
        return {name: self[name] for name in self.formula_names}

    def stored(self):
        """What the file holds for those formulas: ironcalc calculates as soon as it loads."""
        book = read_book("form.xlsx", self.data)
        values = {
            name: [book.sheet(book.names[s]).at(row - 1, column - 1) for s, row, column in cells]
            for name, cells in self.names.items()
            if name in self.formula_names
        }
        return {name: [None if v == "" else v for v in own] for name, own in values.items()}

    def errors(self):
        cells = self.model.get_all_cells()
        return [cell for cell in cells if str(self.model.get_cell_value(*cell)).startswith("#")]

    def row(self, player):
        return self["team_player"].index(player)

    def fill(self, **values):
        """Type values: one, a list from the top, or a dict by index or by player."""
        for name, index, value in _typing(values, self.row):
            cell = self.names[name][index]
            if value is None or value == "":
                self.model.clear_cell_contents(*cell)
            elif isinstance(value, str):
                self.model.update_cell_with_text(*cell, value)
            else:
                self.model.update_cell_with_number(*cell, value)
        self.model.evaluate()
        return self


def scripted(data, change=None, **values):
    """The form after a script has filled it in with openpyxl, which erases all stored results."""
    book = openpyxl.load_workbook(BytesIO(data))
    names = defined_names(data)

    def cells(name):
        sheet, places = names[name]
        return [book[sheet].cell(*place) for place in places]

    def row(player):
        return [cell.value for cell in cells("team_player")].index(player)

    for name, index, value in _typing(values, row):
        cells(name)[index].value = value
    if change:
        change(book)
    book.save(saved := BytesIO())
    return saved.getvalue()


@cache
def _grids(data):
    book = read_book("form.xlsx", data)
    sheets = {name: book.sheet(name).rows for name in ("Orders", "Market", "Scout", "Close season")}
    return sheets, defined_names(data)


def sheets_of(data, **values):
    """A form's grids with values put under defined names: one, or a dict by index."""
    sheets, names = _grids(data)
    sheets = {
        name: [[*row, *[None] * (30 - len(row))] for row in [*rows, *[()] * 50]]
        for name, rows in sheets.items()
    }
    for name, given in values.items():
        sheet, places = names[name]
        for index, value in (given if isinstance(given, dict) else {0: given}).items():
            row, column = places[index]
            sheets[sheet][row - 1][column - 1] = value
    return sheets


def orders_in(data, briefing):
    return read_orders(read_book("form.xlsx", data), briefing)


def _typing(values, row):
    for name, given in values.items():
        if not isinstance(given, dict):
            given = dict(enumerate(given if isinstance(given, list) else [given]))
        for where, value in given.items():
            yield name, row(where) if isinstance(where, str) else where, value


def gist(shown):
    """Visible results, ready to compare. The words on a row at fault count only by their rule."""

    def plain(name, value):
        if isinstance(value, str) and (name == "team_notes" or name.endswith("_check")):
            return value.partition(":")[0] if value.startswith(("Rule", "Void")) else value
        return None if value == "" else value

    return {
        (name, index): plain(name, value)
        for name, values in shown.items()
        for index, value in enumerate(values)
        if value not in (None, "")
    }
