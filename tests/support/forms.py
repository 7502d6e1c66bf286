"""Order forms in tests: calculated by ironcalc, edited as scripts do, and read back."""

import re
import zipfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import ironcalc
import openpyxl
from openpyxl.utils import range_boundaries

from united_xl.workbooks.files import read_book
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
        self.stored = self.shown()
        self.model.evaluate()

    def __getitem__(self, name):
        values = (self.model.get_cell_value(*cell) for cell in self.names[name])
        return [None if value == "" else value for value in values]

    def one(self, name):
        return self[name][0]

    def shown(self):
        """The value of every visible formula."""
        return {name: self[name] for name in self.formula_names}

    def errors(self):
        cells = self.model.get_all_cells()
        return [cell for cell in cells if str(self.model.get_cell_value(*cell)).startswith("#")]

    def row(self, player):
        return self["team_player"].index(player)

    def fill(self, **values):
        """Type values: one, a list from the top, or a dict by index or by player."""
        for name, index, value in _typing(values, self.row):
            cell = self.names[name][index]
            if value is None:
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


def orders_in(data, briefing):
    return read_orders(read_book("form.xlsx", data), briefing)


def _typing(values, row):
    for name, given in values.items():
        if not isinstance(given, dict):
            given = dict(enumerate(given if isinstance(given, list) else [given]))
        for where, value in given.items():
            yield name, row(where) if isinstance(where, str) else where, value
