"""The master as a file: saved by other programs, refilled in place, and edited by the GM."""

import zipfile
from io import BytesIO
from itertools import chain

import openpyxl
import pytest

from tests.support import builders as make
from tests.support.master import Tabs, decided, of_every_kind
from united_xl.model.decisions import Decisions, SettingChange
from united_xl.model.findings import Finding, Place
from united_xl.sheets.files import open_book, read_book
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.entries import read_entries
from united_xl.workbooks.master.inputs.lists import CHANGE_LIST, CLUB_LIST, PLAYER_LIST
from united_xl.workbooks.master.links import formula
from united_xl.workbooks.master.names import INPUT_TABS
from united_xl.workbooks.master.stamp import own_work, read_folder, read_stamp
from united_xl.workbooks.master.view import Button, Macros, MasterView
from united_xl.workbooks.master.write import widths, write_master

ODD_FILE = Place("{=1+1}\x07 café.xlsx")
FORMULAS_FROM = {"Exceptions": 6, "Lists": 26}  # the first column of the present values


@pytest.fixture(scope="module")
def view():
    """A league whose texts are all of the kind that a spreadsheet likes to retype."""
    story = make.chronicle(2)
    story = decided(story, of_every_kind(story.league))
    findings = [Finding("Two\nlines.", place=ODD_FILE)]
    return MasterView(story, "007", "C:\\Liga für alle", findings=findings, message="=Done")


@pytest.fixture(scope="module")
def data(view):
    return write_master(view)


@pytest.fixture(scope="module")
def loaded(data):
    return openpyxl.load_workbook(BytesIO(data))


def filled(rows):
    cells = ((r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
    return {(r, c): value for r, c, value in cells if value is not None}


def assert_untouched(book, view):
    assert read_entries(book, view.chronicle.league) == (Decisions(), [])
    assert (read_stamp(book), read_folder(book), own_work(book)) == ("007", view.folder, [])


def test_a_new_master_is_untouched(view, data):
    assert_untouched(read_book("master.xlsx", data), view)


def test_so_is_one_that_openpyxl_saved(view, loaded):
    saved = BytesIO()
    loaded.save(saved)
    assert_untouched(read_book("master.xlsx", saved.getvalue()), view)


def test_so_is_one_that_libreoffice_saved_until_something_is_typed(view, data, office, tmp_path):
    path = tmp_path / "master.xlsx"
    path.write_bytes(data)
    row = 2 + [r["Key"] for r in Tabs(view).records("Settings")].index("red_percent")
    with office.open(path) as book:
        assert_untouched(open_book(book.save(tmp_path / "saved.xlsx")), view)
        book.type(f"Settings!C{row}", "2%")
        book.type("Desk!D8", "1/2")
        book.type("Waiting list!A40", "0042")
        book.save()
    typed, findings = read_entries(open_book(path), view.chronicle.league)
    assert (findings, own_work(open_book(path))) == ([], [])
    assert (typed.settings, typed.next_deadline) == ((SettingChange("red_percent", 2),), "1/2")
    assert typed.waiting_list[-1].name == "0042"


def test_the_dropdowns_list_the_clubs_and_that_clubs_players(view, data, office, tmp_path):
    path = tmp_path / "master.xlsx"
    path.write_bytes(data)
    club = view.chronicle.league.club("3. FC Bodø")
    with office.open(path) as book:
        book.set("Exceptions!A2", club.name)
        for column, source in zip("KLM", (CLUB_LIST, PLAYER_LIST, CHANGE_LIST), strict=True):
            book.type(f"Exceptions!{column}2", f'=TEXTJOIN("|",0,{source[1:].replace("!", ".")})')
        clubs, players, changes = (text.split("|") for text in book.cells("Exceptions!K2:M2"))
    assert sorted(clubs) == sorted(c.name for c in view.chronicle.league.clubs)
    assert players == club.names
    assert (changes[0], changes[-1]) == ("Cash", "Move player")


def test_pending_entries_come_back_from_a_file():
    story = make.chronicle(2)
    pending = of_every_kind(story.league)
    book = read_book("master.xlsx", write_master(MasterView(story, pending=pending)))
    assert read_entries(book, story.league) == (pending, [])


@pytest.mark.parametrize(("first", "then"), [(0, 5), (5, 6), (6, 7)])
def test_refilling_leaves_what_a_new_file_holds(first, then):
    tabs, view = Tabs(MasterView(make.chronicle(first))), MasterView(make.chronicle(then), "2")
    tabs.refill(view)
    book = read_book("master.xlsx", write_master(view, Macros(b"VBA", [Button("Run", "Run")])))
    assert sorted(book.names) == sorted(tabs.sheets)
    for grid in book.grids():
        written = filled(grid.rows)
        if grid.sheet == "Desk":
            written = {at: value for at, value in written.items() if at[1] < 8}  # less its links
        if formulas := FORMULAS_FROM.get(grid.sheet):
            written = {at: value for at, value in written.items() if at[1] < formulas}
        assert filled(tabs.sheets[grid.sheet]) == written, grid.sheet
    assert own_work(tabs.book) == []


def test_text_stays_text_now_and_in_rows_to_come(loaded):
    for sheet in loaded:
        formats = {}
        for column in sheet.column_dimensions.values():
            formats |= dict.fromkeys(range(column.min, column.max + 1), column.number_format)
        for cell in (cell for row in sheet.iter_rows(min_row=2) for cell in row):
            if cell.column > FORMULAS_FROM.get(sheet.title, cell.column):
                continue
            if cell.data_type == "f":
                assert (sheet.title, cell.value) == ("Desk", formula(cell.row - 1))
            if isinstance(cell.value, str) and sheet.title != "Desk":
                assert formats[cell.column] == "@", (sheet.title, cell.coordinate)


def test_marks_and_dropdowns_reach_the_foot_of_every_table(loaded):
    for sheet in loaded.worksheets[1:]:
        rules = [*sheet.conditional_formatting]
        if sheet.title != "Settings":  # whose rows never change
            rules += sheet.data_validations.dataValidation
        assert all(area.max_row == 1_048_576 for rule in rules for area in rule.sqref.ranges)
    assert all(loaded[tab].data_validations.count for tab in INPUT_TABS)


def test_every_visible_tab_is_frozen_coloured_set_up_to_print_and_linked(loaded):
    visible = [sheet for sheet in loaded if sheet.sheet_state == "visible"]
    for sheet in visible:
        assert sheet.freeze_panes
        assert sheet.sheet_properties.tabColor
        assert sheet.sheet_properties.pageSetUpPr.fitToPage
    links = [cell.hyperlink.location for cell in chain(*loaded["Desk"].columns) if cell.hyperlink]
    assert [link.strip("'").split("'")[0].split("!")[0] for link in links] == [
        sheet.title for sheet in visible[1:]
    ]


def test_without_buttons_the_desk_names_the_commands(loaded):
    assert "united-xl check, run, undo or refresh" in loaded["Desk"]["C2"].value
    assert loaded.defined_names["desk_message"].value == "Desk!$C$3"
    assert loaded["Desk"]["C3"].value == "=Done"


def test_macros_bring_buttons_and_a_sheet_that_is_not_the_gms_own(view):
    macros = Macros(b"VBA", [Button("Run session", "RunSession")], [("INTERPRETER", "python")])
    data = write_master(view, macros)
    with zipfile.ZipFile(BytesIO(data)) as parts:
        assert parts.read("xl/vbaProject.bin") == b"VBA"
        assert b"RunSession" in parts.read("xl/drawings/vmlDrawing1.vml")
    book = read_book("master.xlsm", data)
    assert filled(book.sheet("xlwings.conf").rows) == {(0, 0): "INTERPRETER", (0, 1): "python"}
    assert_untouched(book, view)


@pytest.mark.parametrize(
    ("sheet", "row", "column", "remarks"),
    [
        ("Tables", 1, 10, ["The tab Tables was edited."]),
        ("Ledger", 900, 20, ["The tab Ledger was edited."]),
        ("Settings", 3, 6, ["The tab Settings was edited outside its input cells."]),
        ("Desk", 12, 8, ["The tab Desk was edited outside its input cells."]),
        ("Desk", 25, 11, ["The tab Desk was edited outside its input cells."]),
        ("Settings", 3, 2, []),
        ("Market", 30, 1, []),
        ("Desk", 6, 3, []),
        ("Desk", 2, 2, []),
    ],
)
def test_an_edit_outside_the_input_cells_is_noticed(view, sheet, row, column, remarks):
    tabs = Tabs(view)
    tabs.put(sheet, row, column, "Mine")
    assert own_work(tabs.book) == remarks


def test_an_own_sheet_is_noticed_and_sorting_is_not(view):
    tabs = Tabs(view)
    tabs.sheets["Squads"][1:] = tabs.sheets["Squads"][:0:-1]
    tabs.sheets["Dues"] = [["Kim", 10]]
    assert own_work(tabs.book) == ["The sheet 'Dues' is your own."]


def test_refilling_in_place_loses_only_what_was_typed_inside_a_table(view):
    tabs = Tabs(view)
    tabs.sheets["Dues"] = [["Kim", 10]]
    tabs.put("Managers", 2, 14, "Owes me a beer")
    tabs.put("Tables", 1, 10, 99)
    assert own_work(tabs.book, refilled=widths(tabs.league)) == ["The tab Tables was edited."]


def test_another_workbook_has_no_stamp():
    assert read_stamp(Book.of("dues.xlsx", {"Stamp": [["Penny Black", 1840]]})) is None
